"""Slots: the places in a paradigm, such as plural or past, found from how forms are used.

A cell is the forms of one inflection class with one affix. Cells that stand in the same frames,
and that no lexeme needs both of, are allomorphs of one slot. Each form then takes the slot that
suits its class and its own frames, so one sound may serve several.
"""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import COLUMNS, Frames, lifts, trust
from wuglet.agents.grouping import softmax, table_of
from wuglet.agents.paradigms import NO_SLOT
from wuglet.agents.settings import GrammarSettings
from wuglet.corpora.arrays import Array

#: Only this many cells, the largest, found slots.
_MOST_CELLS = 250
#: A form's frames count for at most this many independent hearings.
_HEARINGS = 6


class Inflected(NamedTuple):
    """Forms, each with its lexeme, its class, its affix and the affix's outermost sound."""

    words: Array
    lexeme: Array
    inflection_class: Array
    affix: Array
    edge: Array


class Slots(NamedTuple):
    #: For each form: its slot or `NO_SLOT`, and the probability of that.
    of_form: Array
    confidence: Array
    n_slots: int


def find_slots(forms: Inflected, frames: Frames, counts: Array, settings: GrammarSettings) -> Slots:
    affixes, affix = np.unique(forms.affix, return_inverse=True)
    n_classes = int(forms.inflection_class.max(initial=0)) + 2
    keys = affix * n_classes + forms.inflection_class
    # An affix's stragglers in other classes make one cell.
    keys = np.where(
        np.bincount(keys)[keys] < settings.min_pairs, affix * n_classes + n_classes - 1, keys
    )
    sizes = np.bincount(keys)
    founding = np.argsort(-sizes, kind="stable")[:_MOST_CELLS]
    founding = founding[sizes[founding] >= settings.min_pairs]
    if not len(founding):
        return Slots(np.full(len(keys), NO_SLOT), np.zeros(len(keys)), 0)
    place = np.full(len(sizes), -1)
    place[founding] = np.arange(len(founding))
    rows = np.flatnonzero(place[keys] >= 0)
    founders = Inflected(*(column[rows] for column in forms))
    slot = _merge_cells(founders, place[keys[rows]], frames, counts, settings)[place[keys[rows]]]
    count = int(slot.max()) + 1

    by_affix = table_of(affix[rows], slot, (len(affixes), count))
    open_ = np.flatnonzero(by_affix.sum(1)[affix])
    cells, cell = np.unique(keys, return_inverse=True)
    by_cell = table_of(cell[rows], slot, (len(cells), count))
    by_cell = by_cell / np.maximum(by_cell.sum(1, keepdims=True), 1)
    by_affix /= np.maximum(by_affix.sum(1, keepdims=True), 1)
    prior = by_cell[cell[open_]] + settings.slot_leak * by_affix[affix[open_]]
    profiles = frames.profiles(founders.words, slot, trust(counts[founders.words]), count)
    words = forms.words[open_]
    fits = (
        frames.fits(words, lifts(profiles, frames.background())) * hearings(counts[words])[:, None]
    )
    shares = softmax(np.log(prior + 1e-30) + fits * settings.uses_frames)
    of_form, confidence = np.full(len(keys), NO_SLOT), np.zeros(len(keys))
    used, of_form[open_] = np.unique(shares.argmax(1), return_inverse=True)
    confidence[open_] = shares.max(1)
    return Slots(of_form, confidence, len(used))


def hearings(counts: Array) -> Array:
    return np.minimum(1 + np.sqrt(counts), _HEARINGS)


def _merge_cells(
    forms: Inflected, cell: Array, frames: Frames, counts: Array, settings: GrammarSettings
) -> Array:
    """Each cell's slot. The two most alike that may be merged are, until none are alike enough."""
    size = int(cell.max()) + 1
    weights, roots = trust(counts[forms.words]), np.sqrt(frames.shares[forms.words])
    columns = frames.columns[forms.words]
    sums = table_of(cell[:, None], columns, (size, COLUMNS), roots * weights[:, None])
    mean = np.bincount(
        frames.columns.ravel(), np.sqrt(frames.shares).ravel(), COLUMNS
    ) / np.count_nonzero(counts)
    mass = np.bincount(cell, weights, size)
    sums -= mass[:, None] * mean
    products = sums @ sums.T * settings.uses_frames
    # What each form has in common with itself would make a small cell look distinct.
    own = (roots**2).sum(1) - 2 * (roots * mean[columns]).sum(1) + mean @ mean
    selves = np.bincount(cell, own * weights**2, size)
    lexemes, row = np.unique(forms.lexeme, return_inverse=True)
    has = (table_of(row, cell, (len(lexemes), size)) > 0).astype(np.float32)
    both = (has.T @ has).astype(float)
    n = np.bincount(cell, minlength=size).astype(float)
    affix, edge = np.zeros((2, size), np.int64)
    affix[cell], edge[cell] = forms.affix, forms.edge
    sounds = ((affix[:, None] == affix) * 0.5 + (edge[:, None] == edge) * 0.5) * np.outer(n, n)
    slot, alive = np.arange(size), np.ones(size, bool)

    def likeness(cells: Array) -> Array:
        distinct = np.maximum(products.diagonal() - selves, 0) + 1e-9
        alike, surely = (
            products[cells] / np.outer(norms[cells], norms)
            for noise in (0.2, settings.slot_noise)
            for norms in [np.sqrt(distinct + noise * selves)]
        )
        by_sound = sounds[cells] / np.outer(n[cells], n)
        rivals = both[cells] > settings.slot_overlap * np.minimum.outer(n[cells], n)
        barred = rivals | ~alive | (cells[:, None] == np.arange(size))
        barred |= alike + settings.slot_sounds * by_sound < settings.slot_likeness
        return np.where(barred, -np.inf, surely + settings.slot_order * by_sound)

    alike = likeness(np.arange(size))
    while alike.max() > -np.inf:
        kept, gone = sorted(divmod(int(alike.argmax()), size))
        for table in (products, both, sounds):
            table[kept] += table[gone]
            table[:, kept] += table[:, gone]
        n[kept] += n[gone]
        selves[kept] += selves[gone]
        slot[slot == gone], alive[gone] = kept, False
        alike[gone] = alike[:, gone] = -np.inf
        alike[kept] = alike[:, kept] = likeness(np.array([kept]))[0]
    return np.unique(slot, return_inverse=True)[1]
