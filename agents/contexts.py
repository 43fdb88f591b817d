"""Sparse counts of the contexts that words were heard in."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from wuglet.agents.grouping import run_starts
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array, offsets, spans

#: A context's number fits in this many bits, which limits the vocabulary.
CONTEXT_BITS = 20
_CONTEXT_MASK = (1 << CONTEXT_BITS) - 1
_WEIGHT_BITS = 22
_PAIRS_AT_ONCE = 8_000_000
#: A count that decays below this is forgotten.
FADED = 0.5


class Cells(NamedTuple):
    """Some rows of a sparse table. `rows` counts from 0 among the rows asked for."""

    rows: Array
    contexts: Array
    values: Array


class ContextCounts(Stateful):
    def __init__(self) -> None:
        self.table = sparse.csr_array((0, 1 << CONTEXT_BITS), dtype=np.float32)

    def add(self, keys: Array, shift: int, size: int) -> None:
        """Count each `word << shift | context`, sorting `keys` in place. `size` words exist."""
        keys.sort()
        firsts = np.flatnonzero(run_starts(keys))
        counts = np.diff(firsts, append=len(keys)).astype(np.float32)
        keys = keys[firsts]
        starts = np.searchsorted(keys, np.arange(size, dtype=keys.dtype) << shift)
        contexts = (keys & ((1 << shift) - 1)).astype(np.int32)
        shape = (size, 1 << CONTEXT_BITS)
        heard = sparse.csr_array((counts, contexts, np.r_[starts, len(keys)].astype("i4")), shape)
        self.table.resize(shape)
        self.table.has_canonical_format = heard.has_canonical_format = True
        self.table = self.table + heard

    def add_window(
        self, tail: Array, tokens: Array, window: int, size: int, both_ways: bool
    ) -> Array:
        """Count the words before each token, or on both sides. Return the next call's `tail`."""
        shift, kind = (16, np.uint32) if size < 1 << 16 else (CONTEXT_BITS, np.uint64)
        step = _PAIRS_AT_ONCE // window
        for start in range(0, max(len(tokens), 1), step):
            old = len(tail)
            heard: Array = np.concatenate([tail, tokens[start : start + step]]).astype(kind)
            rows = heard << shift
            # A word is also its own context, so words that occur together are alike.
            keys = [rows[old:] | heard[old:]]
            for gap in range(1, min(window + 1, len(heard))):
                later, earlier = slice(max(old, gap), None), slice(max(old, gap) - gap, -gap)
                keys.append(rows[later] | heard[earlier])
                if both_ways:
                    keys.append(rows[earlier] | heard[later])
            self.add(np.concatenate(keys), shift, size)
            tail = heard[-window:].astype(np.int32)
        return tail

    def cells(self, words: Array) -> Cells:
        starts = self.table.indptr
        sizes = starts[words + 1] - starts[words]
        places = spans(starts[words], sizes)
        rows = np.repeat(np.arange(len(words)), sizes)
        return Cells(rows, self.table.indices[places], self.table.data[places])

    def replace(self, cells: Cells) -> None:
        """Hold only these cells, whose rows are word numbers."""
        places = (cells.rows.astype(np.int32), cells.contexts.astype(np.int32))
        self.table = sparse.csr_array((cells.values, places), self.table.shape, np.float32)

    def fade(self, factor: float, known: Array) -> None:
        """Scale every count, and drop the faint ones and those of forgotten words."""
        data = self.table.data
        data *= np.repeat(known[: self.table.shape[0]] * factor, np.diff(self.table.indptr))
        data[data < FADED] = 0
        self.table.eliminate_zeros()

    def state(self) -> dict[str, Any]:
        table = self.table
        return {"counts": table.data, "contexts": table.indices, "starts": table.indptr}

    def restore(self, state: dict[str, Any]) -> None:
        shape = (len(state["starts"]) - 1, 1 << CONTEXT_BITS)
        self.table = sparse.csr_array((state["counts"], state["contexts"], state["starts"]), shape)


def strongest(cells: Cells, rows: int, count: int) -> tuple[Array, Array]:
    """Each row's `count` largest positive cells, as contexts and values padded with zeros."""
    keep = cells.values > 0
    owners = cells.rows[keep]
    # Row, weight and context share one integer, since sorting is much faster than argsort.
    weights = cells.values[keep].astype(np.float32).view(np.int32) >> (31 - _WEIGHT_BITS)
    keys = (owners << _WEIGHT_BITS | weights) << CONTEXT_BITS | cells.contexts[keep]
    keys.sort()
    sizes = np.bincount(owners, minlength=rows)
    taken = np.minimum(sizes, count)
    top = np.zeros((rows, count), np.int64)
    top[np.arange(count) < taken[:, None]] = keys[spans(offsets(sizes)[1:] - taken, taken)]
    weights = (top >> CONTEXT_BITS & ((1 << _WEIGHT_BITS) - 1)).astype(np.int32)
    return top & _CONTEXT_MASK, (weights << (31 - _WEIGHT_BITS)).view(np.float32)
