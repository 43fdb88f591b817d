"""Which cells are allomorphs of one slot: they stand in the same frames, and no lexeme has both."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import COLUMNS, Frames, trust
from wuglet.agents.grouping import distinct, numbered, table_of
from wuglet.agents.settings import GrammarSettings
from wuglet.corpora.arrays import Array

#: How much of a cell's chance likeness to itself is held against it: a little in judging whether
#: two may be merged, and more in choosing which are first, so that the surest are.
_LENIENT, _STRICT = 0.35, 0.7
#: A cell is a corner of a slot this many times as large, in which its affix has this share.
_FAR_LARGER, _COMMON = 3, 0.05
#: Any two cells are credited with this many pairs of stems that end alike.
_PRIOR_PAIRS = 10


class Inflected(NamedTuple):
    """Forms, each with its lexeme, its class, its affix and the affix's outermost sound."""

    words: Array
    lexeme: Array
    inflection_class: Array
    affix: Array
    edge: Array
    #: The stem's last sound.
    last_sound: Array
    #: The same for two forms just if they sound the same.
    sound: Array


def merge_cells(
    forms: Inflected, cell: Array, frames: Frames, counts: Array, settings: GrammarSettings
) -> Array:
    """Each cell's slot. Cells that are each other's best match are merged, until none may be."""
    cells, slot = _Cells.of(forms, cell, frames, counts, settings), np.arange(cell.max() + 1)
    while (alike := _likeness(cells, settings)).max() > -np.inf:
        each, match = np.arange(len(alike)), alike.argmax(1)
        merging = (match[match] == each) & (alike[each, match] > -np.inf)
        merged = numbered(np.where(merging, np.minimum(each, match), each))[1]
        cells, slot = cells.pooled(merged), merged[slot]
    return slot


class _Cells(NamedTuple):
    """What is added up when cells are merged."""

    #: For each two: their frames' product, the lexemes with both, how alike their affixes sound,
    #: and the pairs of their stems that end in one sound.
    between: Array
    #: For each: what its forms' frames have in common with themselves, and its forms of each affix.
    selves: Array
    taken: Array

    @classmethod
    def of(
        cls, forms: Inflected, cell: Array, frames: Frames, counts: Array, settings: GrammarSettings
    ) -> "_Cells":
        products, selves = _frame_products(forms.words, cell, frames, counts)
        (lexemes, row), n = numbered(forms.lexeme), np.bincount(cell).astype(float)
        has = np.zeros((len(lexemes), len(n)), np.float32)
        has[row, cell] = 1
        affix, edge = np.zeros((2, len(n)), np.int64)
        affix[cell], edge[cell] = forms.affix, forms.edge
        sounds = ((affix[:, None] == affix) * 0.5 + (edge[:, None] == edge) * 0.5) * np.outer(n, n)
        after = table_of(cell, forms.last_sound, (len(n), forms.last_sound.max() + 1))
        products *= settings.uses_frames
        between = np.array([products, has.T @ has, sounds, after @ after.T], np.float32)
        taken = (affix[:, None] == distinct(affix)) * n[:, None]
        return cls(between, selves.astype(np.float32), taken.astype(np.float32))

    def pooled(self, merged: Array) -> "_Cells":
        pool = (np.arange(merged.max() + 1)[:, None] == merged).astype(np.float32)
        return _Cells(pool @ self.between @ pool.T, pool @ self.selves, pool @ self.taken)


def _likeness(cells: _Cells, settings: GrammarSettings) -> Array:
    """How surely each two cells are one slot; minus infinity if they may not be."""
    (products, both, sounds, after_one_sound), selves, taken = cells
    n = taken.sum(1)
    own, apart = n[:, None], np.maximum(products.diagonal() - selves, 0) + 1e-9
    lenient, strict = (np.sqrt(apart + share * selves) for share in (_LENIENT, _STRICT))
    alike = products / (lenient[:, None] * lenient)
    by_sound = settings.slot_sounds * (sounds / (own * n) + _complementary(after_one_sound, n))
    corner = taken @ (taken > _COMMON * own).T.astype(np.float32) / own * (own * _FAR_LARGER < n)
    unlike = alike + by_sound < settings.slot_likeness
    barred = unlike & (alike + settings.slot_corner * (corner + corner.T) < settings.slot_likeness)
    barred |= both > settings.slot_overlap * np.minimum(own, n)
    np.fill_diagonal(barred, True)
    surely = products / (strict[:, None] * strict) + by_sound / 2
    # A corner is absorbed only when neither has another match.
    scores = np.where(barred, -np.inf, surely - unlike)
    # Rounding must not make two cells disagree about each other.
    return np.minimum(scores, scores.T)


def _complementary(pairs: Array, sizes: Array) -> Array:
    """How far each two cells follow different sounds, as the /z/ and /s/ of a plural do.

    `pairs` counts the stems that end alike, which two cells of one kind share as each does alone.
    """
    alone = np.sqrt(np.maximum(pairs.diagonal() - sizes, 0))
    return np.maximum(1 - (pairs + _PRIOR_PAIRS) / (alone[:, None] * alone + _PRIOR_PAIRS), 0)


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
