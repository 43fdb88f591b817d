"""Syntactic frames: the word just before and the word just after."""

import numpy as np

from wuglet.agents.contexts import Cells, ContextCounts, strongest
from wuglet.agents.grouping import padded
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array

# Frequent words are heard early, so they have low numbers and seldom share a column.
_SIDE = 256
COLUMNS = 2 * _SIDE
_KEPT = 12
_SHIFT = 10
#: A group's frames are smoothed with this many average words.
PRIOR_WORDS = 10


def trust(counts: Array) -> Array:
    """How far a word's frames can be relied on, from 0 to 1."""
    return np.minimum(counts, 4) / 4


class Frames(Stateful):
    """Each word's commonest neighbours, with shares that sum to one."""

    saved = ("counts", "columns", "shares")

    def __init__(self) -> None:
        self.counts = ContextCounts()
        self.columns: Array = np.zeros((0, _KEPT), np.int16)
        self.shares: Array = np.zeros((0, _KEPT), np.float32)

    def hear(self, tokens: Array, lengths: Array, size: int) -> None:
        column = (tokens % (_SIDE - 1) + 1).astype(np.uint32)
        before, after = np.roll(column, 1), np.roll(column, -1)
        ends = np.cumsum(lengths)[lengths > 0]
        before[ends - lengths[lengths > 0]] = after[ends - 1] = 0
        rows = tokens.astype(np.uint32) << _SHIFT
        self.counts.add(np.concatenate([rows | before, rows | after + _SIDE]), _SHIFT, size)
        self.columns, self.shares = padded(self.columns, size), padded(self.shares, size)

    def refresh(self, words: Array) -> None:
        rows, columns, counts = self.counts.cells(words)
        # The square root keeps one set phrase from standing for the word.
        columns, weights = strongest(Cells(rows, columns, np.sqrt(counts)), len(words), _KEPT)
        self.columns[words] = columns
        self.shares[words] = weights / np.maximum(weights.sum(1, keepdims=True), 1e-9)

    def fade(self, factor: float, known: Array) -> None:
        self.counts.fade(factor, known)
        self.shares[~known] = 0

    def profiles(self, words: Array, groups: Array, weights: Array, count: int) -> Array:
        """For each of `count` groups, the weighted sum of its words' frames."""
        cells = groups[:, None] * COLUMNS + self.columns[words]
        shares = self.shares[words] * weights[:, None]
        return np.bincount(cells.ravel(), shares.ravel(), count * COLUMNS).reshape(count, COLUMNS)

    def fit(
        self, words: Array, weights: Array, background: Array, judged: Array | slice = slice(None)
    ) -> Array:
        """How much better `words` predict each judged word's frames than any word does."""
        profile = self.profiles(words, np.zeros(len(words), int), weights, 1)[0]
        lift = np.log((profile / background + PRIOR_WORDS) / (profile.sum() + PRIOR_WORDS))
        return np.einsum(
            "ij,ij->i", lift.astype(np.float32)[self.columns[judged]], self.shares[judged]
        )

    def fit_to_others(
        self, words: Array, groups: Array, weights: Array, background: Array
    ) -> Array:
        """Like `fit`, for each word against the other words of its group."""
        columns, shares = self.columns[words], self.shares[words]
        cells = groups[:, None] * COLUMNS + columns
        own = shares * weights[:, None]
        others = np.bincount(cells.ravel(), own.ravel())[cells] - own
        lift = np.log((others / background[columns] + PRIOR_WORDS).astype(np.float32))
        mass = np.bincount(groups, weights)[groups] - weights + PRIOR_WORDS
        return np.einsum("ij,ij->i", shares, lift) - np.log(mass)

    def background(self) -> Array:
        """The frames of the average word."""
        total = np.bincount(self.columns.ravel(), self.shares.ravel(), COLUMNS) + 0.01
        return total / total.sum()
