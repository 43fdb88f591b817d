"""The array type, and the operations on spans and links that every package needs."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def spans(starts: Array, lengths: Array) -> Array:
    """The indices start, start + 1, ... of each span, end to end."""
    ends = lengths.cumsum(dtype=np.int64)
    indices = (starts - ends + lengths).repeat(lengths)
    indices += np.arange(len(indices))
    return indices


def offsets(lengths: Array) -> Array:
    """Where each span starts, and then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    starts[1:] = lengths
    return starts.cumsum(out=starts)


def components(first: Array, second: Array, size: int) -> Array:
    """Label each of `size` nodes with the lowest node that the edges connect it to."""
    # scipy.sparse.csgraph does this too, but importing it adds 0.15 s to a run of about a second.
    labels = np.arange(size)
    while ((a := labels[first]) != (b := labels[second])).any():
        np.minimum.at(labels, np.maximum(a, b), np.minimum(a, b))
        while ((higher := labels[labels]) != labels).any():
            labels = higher
    return labels
