"""Tenenbaum, Braginsky and Levy's rule for pairs, shared by the batch and online learners."""

import numpy as np

from wuglet.corpora.arrays import Array

UNMODELED, BASE, DERIVED = range(3)
_PERMITTED = {"lignos": "UU BU", "static": "UU BU UB", "nonstatic": "UU BU UB BB DU UD"}


class WordSets:
    """Which of the Unmodeled, Base and Derived sets each word is in."""

    def __init__(self, size: int, permitted: str) -> None:
        self.of_word = np.full(size, UNMODELED, np.int8)
        allowed = _PERMITTED[permitted].split()
        self._table = np.array([[a + b in allowed for b in "UBD"] for a in "UBD"])

    def permits(self, base: Array, derived: Array) -> Array:
        """The paper's P."""
        return self._table[self.of_word[base], self.of_word[derived]]

    def update(self, base: Array, derived: Array) -> None:
        self.of_word[base] = np.maximum(self.of_word[base], BASE)
        self.of_word[derived] = DERIVED


def close_in_meaning(similarity: Array, rule: Array, threshold: float, level: str) -> Array:
    """The paper's T and L: cosine distance below T, for each pair or on average for its rule.

    A pair with a word of unknown meaning fails the fine test and is left out of the average.
    """
    distance = 1 - similarity
    if level == "coarse":
        known = ~np.isnan(distance)
        sizes = np.bincount(rule, known)
        totals = np.bincount(rule, np.where(known, distance, 0))
        distance = (totals / np.where(sizes, sizes, np.nan))[rule]
    return distance < threshold
