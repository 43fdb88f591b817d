"""What a pair's closeness in meaning says of whether it is related, for any embedding."""

from typing import Protocol

import numpy as np

from wuglet.agents.grammar.families import Families
from wuglet.agents.grouping import ranges
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array

#: The less a word has been heard, the less its similarity tells, so each band is kept apart.
_COUNT_EDGES = np.array([2, 4, 10, 30])
#: A similarity is graded by the share of chance pairs that it beats.
_QUANTILES = np.array([0.25, 0.5, 0.75, 0.9, 0.97, 0.99, 0.997])
_BANDS, _GRADES = len(_COUNT_EDGES) + 1, len(_QUANTILES) + 1
_SAMPLE, _REMEMBERED = 800, 6400
#: The one assumption about meaning, worth a few pairs: related words lean to higher grades.
_LEANING = 8 * np.exp(0.6 * np.arange(_GRADES))


class Similar(Protocol):
    def similarity(self, first: Array, second: Array) -> Array: ...


class Likeness(Stateful):
    """Compares the grades of the pairs believed related with those of chance pairs."""

    saved = ("chance", "chance_bands", "edges", "related", "log_odds")

    def __init__(self) -> None:
        self.chance: Array = np.zeros(0, np.float32)
        self.chance_bands: Array = np.zeros(0, np.int8)
        self.edges: Array = np.full((_BANDS, _GRADES - 1), np.inf, np.float32)
        self.related: Array = np.zeros((_BANDS, _GRADES))
        self.log_odds: Array = np.zeros((_BANDS, _GRADES))

    def calibrate(
        self,
        meaning: Similar,
        counts: Array,
        head: Array,
        strays: float,
        random: np.random.Generator,
    ) -> None:
        """`strays` is the share of related pairs that are no closer than chance."""
        members = np.flatnonzero(head != np.arange(len(head)))
        pool = members if len(members) > _GRADES**2 else np.flatnonzero(counts)
        if not len(pool):
            return
        first, second = random.choice(pool, (2, min(_SAMPLE, 2 * len(pool))))
        apart = head[first] != head[second]
        some = random.permutation(members)[:_SAMPLE]
        first = np.concatenate([first[apart], some])
        second = head[np.concatenate([second[apart], some])]
        similarity, bands = meaning.similarity(first, second), _bands(counts, first, second)
        known = np.flatnonzero(~np.isnan(similarity))
        by_chance, believed = np.split(known, [known.searchsorted(len(first) - len(some))])
        shares = self._observe_chance(similarity[by_chance], bands[by_chance])
        cells = self._cells(similarity[believed], bands[believed])
        heard = np.bincount(cells, minlength=_BANDS * _GRADES).reshape(_BANDS, _GRADES)
        self.related = self.related * (1 - _SAMPLE / _REMEMBERED * 2) + heard
        related = self.related + shares * _LEANING
        ratios = related / related.sum(1, keepdims=True) / shares
        self.log_odds = np.log((1 - strays) * ratios + strays)

    def _observe_chance(self, similarity: Array, bands: Array) -> Array:
        """Set each band's grades, and give the share of its chance pairs that are in each."""
        self.chance = np.concatenate([self.chance, similarity], dtype=np.float32)[-_REMEMBERED:]
        self.chance_bands = np.concatenate([self.chance_bands, bands], dtype=np.int8)[-_REMEMBERED:]
        below = np.zeros((_BANDS, _GRADES + 1))
        for band in range(_BANDS):
            if len(ordered := np.sort(self.chance.compress(self.chance_bands == band))):
                self.edges[band] = ordered[(_QUANTILES * len(ordered)).astype(int)]
                below[band, 1:-1] = ordered.searchsorted(self.edges[band], "right")
                below[band, -1] = len(ordered)
        sizes = below[:, 1:] - below[:, :-1] + 0.5
        return sizes / sizes.sum(1, keepdims=True)

    def _cells(self, similarity: Array, bands: Array) -> Array:
        return bands * _GRADES + (similarity > self.edges.T.take(bands, axis=1)).sum(0)

    def of_words(self, meaning: Similar, counts: Array, first: Array, second: Array) -> Array:
        """The log odds for each pair; 0 where a meaning is unknown."""
        similarity = meaning.similarity(first, second)
        cells = self._cells(similarity, _bands(counts, first, second))
        return self.log_odds.take(cells) * ~np.isnan(similarity)

    def of_families(
        self,
        meaning: Similar,
        counts: Array,
        families: Families,
        first: Array,
        second: Array,
        most: int,
    ) -> Array:
        """The same over the commonest words of two families, whose votes partly overlap."""
        across, down = (
            np.maximum(np.minimum(families.size[heads], most), 1) for heads in (first, second)
        )
        owners, places = ranges(0, across * down)
        rows, columns = np.divmod(places, down[owners])
        words = families.nth(first[owners], rows), families.nth(second[owners], columns)
        votes = np.bincount(owners, self.of_words(meaning, counts, *words), len(first))
        return votes / np.sqrt(across * down)


def _bands(counts: Array, first: Array, second: Array) -> Array:
    return (np.minimum(counts[first], counts[second]) >= _COUNT_EDGES[:, None]).sum(0)
