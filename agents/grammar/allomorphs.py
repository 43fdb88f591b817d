"""Which cells are allomorphs of one slot: they stand in the same frames, and no lexeme has both."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import COLUMNS, Frames, trust
from wuglet.agents.grouping import numbered, table_of
from wuglet.agents.settings import GrammarSettings
from wuglet.corpora.arrays import Array

#: How much of a cell's chance likeness to itself is held against it: a little in judging whether
#: two may be merged, and more in choosing which are first, so that the surest are.
_LENIENT, _STRICT = 0.35, 0.7
#: A cell is a corner of a slot this many times as large, in which its affix has this share.
_FAR_LARGER, _COMMON = 3, 0.05


class Inflected(NamedTuple):
    """Forms, each with its lexeme, its class, its affix and the affix's outermost sound."""

    words: Array
    lexeme: Array
    inflection_class: Array
    affix: Array
    edge: Array
    #: The same for two forms just if they sound the same.
    sound: Array


def merge_cells(
    forms: Inflected, cell: Array, frames: Frames, counts: Array, settings: GrammarSettings
) -> Array:
    """Each cell's slot. The two most alike that may be merged are, until none are alike enough."""
    size = int(cell.max()) + 1
    products, selves = _frame_products(forms.words, cell, frames, counts)
    products *= settings.uses_frames
    lexemes, row = numbered(forms.lexeme)
    has = np.zeros((len(lexemes), size), np.float32)
    has[row, cell] = 1
    both, n = (has.T @ has).astype(float), np.bincount(cell).astype(float)
    affix, edge = np.zeros((2, size), np.int64)
    affix[cell], edge[cell] = forms.affix, forms.edge
    sounds = ((affix[:, None] == affix) * 0.5 + (edge[:, None] == edge) * 0.5) * np.outer(n, n)
    taken = (affix[:, None] == np.unique(affix)) * n[:, None]
    common = (taken > 0).astype(float)
    slot, alive = np.arange(size), np.ones(size, bool)

    def likeness(cells: Array) -> Array:
        distinct, own = np.maximum(products.diagonal() - selves, 0) + 1e-9, n[cells, None]
        lenient, strict = (np.sqrt(distinct + share * selves) for share in (_LENIENT, _STRICT))
        alike = products[cells] / (lenient[cells, None] * lenient)
        by_sound = settings.slot_sounds * sounds[cells] / (own * n)
        corner = taken[cells] @ common.T / own * (own * _FAR_LARGER < n)
        corner += common[cells] @ taken.T / n * (own > n * _FAR_LARGER)
        unlike = alike + by_sound < settings.slot_likeness
        barred = unlike & (alike + settings.slot_corner * corner < settings.slot_likeness)
        barred |= (both[cells] > settings.slot_overlap * np.minimum(own, n)) | ~alive
        barred[np.arange(len(cells)), cells] = True
        surely = products[cells] / (strict[cells, None] * strict) + by_sound / 2
        # Corners are absorbed only when nothing else is left to merge.
        return np.where(barred, -np.inf, surely - unlike)

    alike = likeness(np.arange(size))
    while alike.flat[best := int(alike.argmax())] > -np.inf:
        kept, gone = sorted(divmod(best, size))
        for table in (products, both, sounds):
            table[kept] += table[gone]
            table[:, kept] += table[:, gone]
        for values in (n, selves, taken):
            values[kept] += values[gone]
        common[kept] = taken[kept] > _COMMON * n[kept]
        slot[slot == gone], alive[gone] = kept, False
        alike[gone] = alike[:, gone] = -np.inf
        alike[kept] = alike[:, kept] = likeness(np.array([kept]))[0]
    return numbered(slot)[1]


def _frame_products(
    words: Array, cell: Array, frames: Frames, counts: Array
) -> tuple[Array, Array]:
    """The products of the cells' frames, less the average word's, and each form's with itself.

    What each form has in common with itself would make a small cell look distinct.
    """
    size, weights = int(cell.max()) + 1, trust(counts[words])
    columns, shares = frames.of(words)
    roots = np.sqrt(shares)
    sums = table_of(cell[:, None], columns, (size, COLUMNS), roots * weights[:, None])
    total = np.bincount(frames.columns.ravel(), np.sqrt(frames.shares).ravel(), COLUMNS)
    mean = total / np.count_nonzero(counts)
    sums -= np.bincount(cell, weights)[:, None] * mean
    own = np.einsum("ij,ij->i", roots, roots - 2 * mean.take(columns)) + mean @ mean
    return sums @ sums.T, np.bincount(cell, own * weights**2)
