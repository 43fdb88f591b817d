"""A word's signature: the few contexts that mark it most strongly, as a sparse unit vector."""

import numpy as np

from wuglet.agents.contexts import CONTEXT_BITS, Cells, strongest
from wuglet.corpora.arrays import Array

#: Each entry packs a context above its weight.
WEIGHT_BITS = 32 - CONTEXT_BITS
UNIT = (1 << WEIGHT_BITS) - 1
_PAIRS_AT_ONCE = 512


def association(cells: Cells, seen: Array, shares: Array) -> Cells:
    """PPMI, scaled by the log count so that a chance meeting of rare words counts little.

    `seen` is how many contexts each row's word was heard with, and `shares` each context's share.
    """
    rows, contexts, counts = cells
    expected = np.maximum(seen, 1).astype(np.float32)[rows] * shares.astype(np.float32)[contexts]
    return Cells(rows, contexts, np.log(counts / expected) * np.log1p(counts))


def signatures_of(cells: Cells, rows: int, width: int) -> Array:
    contexts, weights = strongest(cells, rows, width)
    norms = np.sqrt(np.einsum("ij,ij->i", weights, weights))[:, None]
    levels = np.rint(weights * (UNIT / np.maximum(norms, 1e-9))).astype(np.uint32)
    return contexts.astype(np.uint32) << WEIGHT_BITS | levels


def cosines(signatures: Array, first: Array, second: Array) -> Array:
    """NaN where either word has no signature."""
    result, pairs = np.empty(len(first), np.float32), np.stack([first, second], axis=1)
    for start in range(0, len(first), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        # Sorting two signatures together puts each shared context's entries side by side.
        both = signatures.take(pairs[part], axis=0).reshape(-1, 2 * signatures.shape[1])
        both.sort(axis=1)
        entries, width = both.ravel(), both.shape[1]
        meet = np.flatnonzero(((entries[1:] ^ entries[:-1]) <= UNIT) & (entries[:-1] > 0))
        meet = meet[meet % width != width - 1]
        products = (entries[meet] & UNIT) * (entries[meet + 1] & UNIT)
        result[part] = np.bincount(meet // width, products, len(both)) / UNIT**2
    return np.where((signatures[first, 0] > 0) & (signatures[second, 0] > 0), result, np.nan)
