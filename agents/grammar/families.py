"""Families: the words that a learner takes to share a stem, sound for sound."""

import numpy as np

from wuglet.agents.grouping import best_first, ranges, run_starts, stable_order
from wuglet.agents.word_index import WordIndex
from wuglet.corpora.arrays import Array


class Families:
    """A family is named by its head, which is its commonest word. A lone word is a family too.

    What belongs to a family is found at its head's number.
    """

    def __init__(self, labels: Array, counts: Array, index: WordIndex) -> None:
        size = len(labels)
        by_count, rank = best_first(counts), np.empty(size, np.int64)
        rank[by_count] = np.arange(size)
        self._order = by_count[stable_order(labels[by_count])]
        starts = run_starts(labels[self._order])
        heads = self._order.compress(starts)
        #: Each word's head.
        self.head = np.empty(size, np.int64)
        self.head[self._order] = heads[np.cumsum(starts) - 1]
        self._place = np.empty(size, np.int64)
        self._place[self._order] = np.arange(size)
        self.size = np.bincount(self.head, minlength=size)
        self.tokens = np.bincount(self.head, counts, size)
        #: The heads that have sounds.
        self.heads = np.flatnonzero((self.size > 0) & (index.lengths > 0))
        #: Whether each word has relatives.
        self.related = self.size[self.head] > 1
        #: How many sounds all the family's words begin with.
        self.shared = index.lengths.copy()
        others = np.flatnonzero(self.head != np.arange(size))
        np.minimum.at(self.shared, self.head[others], index.shared(others, self.head[others]))
        #: An order of the families, by words and then by tokens, in which no two tie.
        self.weight = self.size + (self.tokens - rank / size / 2) / (self.tokens.max(initial=0) + 1)

    def members(self, heads: Array, most: int | None = None) -> tuple[Array, Array]:
        """For each member, commonest first: which of these families it is in, and its number."""
        sizes = self.size[heads] if most is None else np.minimum(self.size[heads], most)
        owners, places = ranges(self._place[heads], sizes)
        return owners, self._order[places]

    def nth(self, heads: Array, places: Array) -> Array:
        """Members by rank. A word that heads no family stands for itself alone."""
        return self._order[self._place[heads] + places]
