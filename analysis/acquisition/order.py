"""Agreement between two orders of a few items.

These few lines stand in for scipy.stats, which takes longer to import than a small run takes.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from wuglet.corpora.arrays import Array


class Agreement(NamedTuple):
    spearman: float
    #: Kendall's tau-b, which allows for ties.
    kendall: float
    #: Exact and one-sided: the share of all orderings whose Spearman is at least as high.
    p_value: float


def ranks(values: Array) -> Array:
    """1 for the lowest value; ties share their mean rank."""
    return (values[:, None] > values).sum(1) + ((values[:, None] == values).sum(1) + 1) / 2


@cache
def _orderings(size: int) -> Array:
    return np.array(list(permutations(range(size))))


def _cosine(first: Array, second: Array) -> float:
    return float((first * second).sum() / np.sqrt((first**2).sum() * (second**2).sum()))


def agreement(first: Array, second: Array) -> Agreement:
    """Compare two arrays of ranks. All is NaN if either is one big tie."""
    a, b = first - first.mean(), second - second.mean()
    if not (a.any() and b.any()):
        return Agreement(np.nan, np.nan, np.nan)
    kendall = _cosine(np.sign(a[:, None] - a), np.sign(b[:, None] - b))
    return Agreement(_cosine(a, b), kendall, float((a[_orderings(len(a))] @ b >= a @ b).mean()))
