"""Small array operations that several parts share."""

from typing import Any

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


def ranks_within(groups: Array) -> Array:
    """Each value's place among its equals in a sorted array, from 0."""
    places = np.arange(len(groups))
    return places - np.maximum.accumulate(np.where(run_starts(groups), places, 0))


def ranges(starts: Array, sizes: Array) -> tuple[Array, Array]:
    """For spans laid end to end: the span that each place is in, and its value."""
    return np.repeat(np.arange(len(sizes)), sizes), spans(starts, sizes)


def log_sums(groups: Array, logs: Array, size: int) -> Array:
    """The log of each group's sum of exponentials."""
    top = np.full(size, -1e9)
    np.maximum.at(top, groups, logs)
    return top + np.log(np.bincount(groups, np.exp(logs - top[groups]), size) + 1e-300)


def table_of(rows: Array, columns: Array, shape: tuple[int, int], weights: Any = None) -> Array:
    """A dense table of counts, or of summed weights."""
    cells = (rows * np.int64(shape[1]) + columns).ravel()
    weights = None if weights is None else weights.ravel()
    return np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape).astype(float, copy=False)


def softmax(logs: Array) -> Array:
    """Each row as probabilities."""
    odds = np.exp(logs - logs.max(1, keepdims=True, initial=-np.inf))
    return odds / odds.sum(1, keepdims=True)
