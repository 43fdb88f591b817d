"""Agreement between two orders of a few items, either of which may be partly unknown.

An item that came before observation began is at minus infinity, and one that never came at plus
infinity. Items with one value are in no known order, and earn what guessing would. scipy.stats
has only the statistics that forgive such ties, and takes longer to import than a run takes.
"""

from typing import NamedTuple

import numpy as np

from wuglet.corpora.arrays import Array


class Agreement(NamedTuple):
    #: Spearman's and Kendall's correlations, as means over every way to break the ties.
    spearman: float
    kendall: float
    #: Of the pairs that the reference orders, the share in the same order. Chance is one half.
    concordance: float
    pairs: int


def ranks(values: Array) -> Array:
    """1 for the lowest value; ties share their mean rank."""
    return (values[:, None] > values).sum(1) + ((values[:, None] == values).sum(1) + 1) / 2


def agreement(values: Array, reference: Array) -> Agreement:
    """All is NaN if the reference orders no pair, or either side is missing."""
    size, a, b = len(values), ranks(values), ranks(reference)
    signs, reference_signs = np.sign(a[:, None] - a), np.sign(b[:, None] - b)
    pairs = int(np.count_nonzero(reference_signs)) // 2
    if not pairs or np.isnan(values).any() or np.isnan(reference).any():
        return Agreement(np.nan, np.nan, np.nan, 0)
    net = float((signs * reference_signs).sum()) / 2
    spearman = 12 * float((a - a.mean()) @ (b - b.mean())) / (size**3 - size)
    return Agreement(spearman, 2 * net / (size**2 - size), (1 + net / pairs) / 2, pairs)


def _whole_ranks(values: Array) -> Array:
    """The smallest whole numbers that are spaced as the ranks are."""
    doubled = (2 * ranks(values)).astype(int)
    doubled -= doubled.min()
    return doubled // (np.gcd.reduce(doubled) or 1)


def exact_p_value(values: Array, reference: Array) -> float:
    """One-sided: the share of all orderings of the values whose Spearman is at least as high."""
    a, b = _whole_ranks(values), _whole_ranks(reference)
    # For each set of values already placed, how many ways give each sum of products.
    width = np.sort(a) @ np.sort(b) + 1
    ways = np.zeros((1 << len(a), width))
    ways[0, 0] = 1
    sets = np.arange(len(ways))
    sizes = np.bitwise_count(sets)
    for place, weight in enumerate(b):
        for item, rank in enumerate(a):
            before = sets[(sizes == place) & (sets >> item & 1 == 0)]
            ways[before | 1 << item, rank * weight :] += ways[before, : width - rank * weight]
    return float(ways[-1, a @ b :].sum() / ways[-1].sum())
