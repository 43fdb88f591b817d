"""How alike unrelated words are, by the learner's own measure of meaning."""

import numpy as np

from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array

#: The less a word has been heard, the less its similarity tells, so each band is kept apart.
_COUNT_EDGES = np.array([2, 4, 10, 30])
_QUANTILES = np.array([0.5, 0.75, 0.9, 0.97, 0.99, 0.997])
BANDS, GRADES = len(_COUNT_EDGES) + 1, len(_QUANTILES) + 1
_REMEMBERED = 8192


def bands(counts: Array, first: Array, second: Array) -> Array:
    """Each pair's band, by its rarer word."""
    of_word = np.searchsorted(_COUNT_EDGES, counts, "right")
    return np.minimum(of_word[first], of_word[second])


class Chance(Stateful):
    """Recent similarities of mismatched pairs, which grade any embedding on one scale."""

    saved = ("similarities", "bands", "edges", "shares")

    def __init__(self) -> None:
        self.similarities: Array = np.zeros(0, np.float32)
        self.bands: Array = np.zeros(0, np.int8)
        self.edges: Array = np.full((BANDS, GRADES - 1), np.inf, np.float32)
        #: The share of chance pairs in each grade of each band.
        self.shares: Array = np.full((BANDS, GRADES), 1 / GRADES)

    def observe(self, similarities: Array, their_bands: Array) -> None:
        known = ~np.isnan(similarities)
        self.similarities = np.r_[self.similarities, similarities[known]][-_REMEMBERED:]
        self.bands = np.r_[self.bands, their_bands[known].astype(np.int8)][-_REMEMBERED:]
        for band in range(BANDS):
            ordered = np.sort(self.similarities[self.bands == band])
            if len(ordered):
                self.edges[band] = ordered[(_QUANTILES * len(ordered)).astype(int)]
                below = np.searchsorted(ordered, self.edges[band], "right")
                sizes = np.diff(below, prepend=0, append=len(ordered)) + 0.5
                self.shares[band] = sizes / sizes.sum()

    def grades(self, similarities: Array, their_bands: Array) -> Array:
        grades = np.zeros(len(similarities), np.int64)
        for edges in self.edges.T:
            grades += similarities > edges[their_bands]
        return grades
