"""Sparse counts of the contexts that words were heard in."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wuglet.agents.grouping import find, ranges, ranks_within, run_starts
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array, offsets, spans

#: A context's number fits in this many bits, which limits the vocabulary.
CONTEXT_BITS = 20
_CONTEXT_MASK = (1 << CONTEXT_BITS) - 1
_WEIGHT_BITS = 22
_PAIRS_AT_ONCE = 4_000_000
#: A count that decays below this is forgotten.
FADED = 0.5


class Cells(NamedTuple):
    """Some rows of a sparse table. `rows` counts from 0 among the rows asked for."""

    rows: Array
    contexts: Array
    values: Array


class ContextCounts(Stateful):
    """Sorted keys, each a word above a context, with their counts.

    scipy.sparse would do, but importing it takes a sixth of a run on Brown+.
    """

    saved = ("keys", "counts")

    def __init__(self) -> None:
        self.keys: Array = np.zeros(0, np.uint32)
        self.counts: Array = np.zeros(0, np.float32)

    @property
    def _shift(self) -> int:
        return 4 * self.keys.itemsize

    def _keys(self, words: Array, contexts: Array | int) -> Array:
        keys = words.astype(self.keys.dtype) << self._shift
        return keys | np.asarray(contexts).astype(keys.dtype, copy=False)

    def _make_room(self, size: int) -> None:
        if size >= (1 << self._shift) - 1:
            words, contexts, _ = self.all()
            self.keys = np.zeros(0, np.uint64)
            self.keys = self._keys(words, contexts)

    def add(self, words: Array, contexts: Array, size: int) -> None:
        """Count each word with each context in its row. All are numbered below `size`."""
        self._make_room(size)
        keys = self._keys(words[:, None], contexts).ravel()
        keys.sort()
        firsts = np.flatnonzero(run_starts(keys))
        counts, keys = np.diff(firsts, append=len(keys)).astype(np.float32), keys[firsts]
        places = self.keys.searchsorted(keys)
        old = self.keys.take(places, mode="clip") == keys if len(self.keys) else places < 0
        # Taking rows by their numbers is several times as fast as by a mask.
        again, new = np.flatnonzero(old), np.flatnonzero(~old)
        self.counts[places.take(again)] += counts.take(again)
        fresh = np.zeros(len(self.keys) + len(new), bool)
        places = places.take(new) + np.arange(len(new))
        fresh[places] = True
        kept = np.flatnonzero(~fresh)
        for name, heard in (("keys", keys), ("counts", counts)):
            merged = np.empty(len(fresh), heard.dtype)
            merged[kept], merged[places] = getattr(self, name), heard.take(new)
            setattr(self, name, merged)

    def add_windows(self, heard: Array, places: Array, gaps: Array, size: int) -> None:
        """Count, for the word at each of these places, the words at these distances from it."""
        heard = heard.astype(np.uint32)
        step = _PAIRS_AT_ONCE // len(gaps)
        for start in range(0, len(places), step):
            some = places[start : start + step]
            self.add(heard[some], heard.take(some[:, None] + gaps, mode="clip"), size)

    def count(self, words: Array, contexts: Array) -> Array:
        places = find(self.keys, self._keys(words, contexts))
        return self.counts[places] * (places >= 0) if len(self.keys) else np.zeros(len(words))

    def places(self, words: Array) -> tuple[Array, Array]:
        """For each cell of these words: which of them it belongs to, and where it is."""
        starts, stops = (self.keys.searchsorted(self._keys(words + n, 0)) for n in (0, 1))
        return ranges(starts, stops - starts)

    def cells(self, words: Array) -> Cells:
        return self.at(*self.places(words))

    def at(self, rows: Array, places: Array | slice) -> Cells:
        contexts = self.keys[places] & self.keys.dtype.type((1 << self._shift) - 1)
        return Cells(rows, contexts.astype(np.int64), self.counts[places])

    def all(self) -> Cells:
        return self.at((self.keys >> self._shift).astype(np.int64), slice(None))

    def keep(self, wanted: Array) -> None:
        self.keys, self.counts = self.keys[wanted], self.counts[wanted]

    def prune(self, most: int, weigh: Callable[[Array, Cells], Array]) -> None:
        """Leave each word its `most` weightiest contexts. `weigh` gets words and their cells."""
        words = np.flatnonzero(np.bincount((self.keys >> self._shift).astype(np.int64)) > most)
        rows, places = self.places(words)
        weights = weigh(words, self.at(rows, places)).astype(np.float64)
        # Sorting is much faster than lexsort, so each weight becomes a fraction below its row.
        order = np.argsort(rows - weights / (2 * np.abs(weights).max(initial=0) + 1), kind="stable")
        wanted = np.ones(len(self.keys), bool)
        wanted[places[order[ranks_within(rows) >= most]]] = False
        self.keep(wanted)

    def fade(self, factor: float, words: Array, contexts: Array) -> None:
        """Scale every count. Drop the faint ones, and those not of these words and contexts."""
        self.counts = self.counts * np.float32(factor)
        cells = self.all()
        self.keep((cells.values >= FADED) & words[cells.rows] & contexts[cells.contexts])


def strongest(cells: Cells, rows: int, count: int) -> tuple[Array, Array]:
    """Each row's `count` largest positive cells, as contexts and values padded with zeros."""
    keep = np.flatnonzero(cells.values > 0)
    owners = cells.rows.take(keep)
    # Row, weight and context share one integer, since sorting is much faster than argsort.
    weights = cells.values.take(keep).astype(np.float32, copy=False).view(np.int32) >> (
        31 - _WEIGHT_BITS
    )
    keys = (owners << _WEIGHT_BITS | weights) << CONTEXT_BITS | cells.contexts.take(keep)
    keys.sort()
    sizes = np.bincount(owners, minlength=rows)
    taken = np.minimum(sizes, count)
    top = np.zeros((rows, count), np.int64)
    top[np.arange(count) < taken[:, None]] = keys[spans(offsets(sizes)[1:] - taken, taken)]
    weights = (top >> CONTEXT_BITS & ((1 << _WEIGHT_BITS) - 1)).astype(np.int32)
    return top & _CONTEXT_MASK, (weights << (31 - _WEIGHT_BITS)).view(np.float32)
