"""Small array operations that several parts share."""

import numpy as np

from wuglet.corpora.arrays import Array, spans


def padded(array: Array, rows: int) -> Array:
    """The array with rows of zeros added, up to `rows`."""
    if rows <= len(array):
        return array
    return np.concatenate([array, np.zeros((rows - len(array), *array.shape[1:]), array.dtype)])


def tallied(counts: Array, tokens: Array, size: int) -> Array:
    """The counts of `size` words, with these tokens added."""
    return padded(counts, size) + np.bincount(tokens, minlength=size)


def run_starts(ordered: Array) -> Array:
    """Whether each value differs from the one before."""
    starts = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts


def distinct(values: Array) -> Array:
    """Like `np.unique`, which is slower for integers."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def pair_keys(first: Array, second: Array) -> Array:
    """One integer for each ordered pair of numbers below 2**31."""
    return first.astype(np.int64) << 32 | second


def find(ordered: Array, values: Array) -> Array:
    """Each value's index in a sorted array, or -1."""
    if not len(ordered):
        return np.full(values.shape, -1)
    places = np.searchsorted(ordered, values)
    return np.where(ordered.take(places, mode="clip") == values, places, -1)


def join(ordered: Array, values: Array) -> tuple[Array, Array]:
    """Indices into `values` and into a sorted array, for every match between the two."""
    first = np.searchsorted(ordered, values)
    matches = np.searchsorted(ordered, values, "right") - first
    return np.repeat(np.arange(len(values)), matches), spans(first, matches)


def best_of_each(groups: Array, scores: Array) -> Array:
    """The index of each group's highest score; the earliest wins a tie."""
    size = int(groups.max(initial=-1)) + 1
    top = np.full(size, -np.inf)
    np.maximum.at(top, groups, scores.astype(np.float64, copy=False))
    winners = np.flatnonzero(scores == top[groups])
    first = np.full(size, len(groups))
    np.minimum.at(first, groups[winners], winners)
    return first[first < len(groups)]


def logistic(log_odds: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
