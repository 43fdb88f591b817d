"""The array type, and the operations on spans and links that every package needs."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def spans(starts: Array, lengths: Array) -> Array:
    """The indices start, start + 1, ... of each span, end to end."""
    ends = np.cumsum(lengths, dtype=np.int64)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


def offsets(lengths: Array) -> Array:
    """Where each span starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def components(first: Array, second: Array, size: int) -> Array:
    """Label each of `size` nodes with the lowest node that the edges connect it to."""
    labels = np.arange(size)
    while (apart := labels[first] != labels[second]).any():
        a, b = labels[first[apart]], labels[second[apart]]
        np.minimum.at(labels, np.maximum(a, b), np.minimum(a, b))
        while ((higher := labels[labels]) != labels).any():
            labels = higher
    return labels
