"""Slots: the places in a paradigm, such as plural or past, found from how forms are used.

A cell is the forms of one inflection class with one affix. Cells that stand in the same frames,
and that no lexeme needs both of, are allomorphs of one slot. Each form then takes the slot that
suits its class and its own frames, so one sound may serve several.
"""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.grammar.allomorphs import Inflected, merge_cells
from wuglet.agents.grouping import best_of_each, log_sums, numbered, ranges, stable_order, table_of
from wuglet.agents.paradigms import NO_SLOT
from wuglet.agents.settings import GrammarSettings
from wuglet.corpora.arrays import Array, offsets

#: Only this many cells, the largest, found slots.
_MOST_CELLS = 250
#: A form's frames count for at most this many independent hearings.
_HEARINGS = 6
#: The odds that a form is in the slot which its affix has in another class.
_OTHER_CLASS = 0.1
_SPLIT_ROUNDS, _POWER_ROUNDS = 4, 10


class Slots(NamedTuple):
    #: For each form: its slot or `NO_SLOT`, and the probability of that.
    of_form: Array
    confidence: Array
    n_slots: int


def find_slots(forms: Inflected, frames: Frames, counts: Array, settings: GrammarSettings) -> Slots:
    affixes, affix = numbered(forms.affix)
    n_classes = int(forms.inflection_class.max(initial=0)) + 2
    keys = affix * n_classes + forms.inflection_class
    # An affix's stragglers in other classes make one cell.
    keys = np.where(
        np.bincount(keys)[keys] < settings.min_pairs, affix * n_classes + n_classes - 1, keys
    )
    sizes = np.bincount(keys)
    founding = stable_order(-sizes)[:_MOST_CELLS]
    founding = founding[sizes[founding] >= settings.min_pairs]
    if not len(founding):
        return Slots(np.full(len(keys), NO_SLOT), np.zeros(len(keys)), 0)
    place = np.full(len(sizes), -1)
    place[founding] = np.arange(len(founding))
    rows = np.flatnonzero(place[keys] >= 0)
    founders = Inflected(*(column[rows] for column in forms))
    slot = merge_cells(founders, place[keys[rows]], frames, counts, settings)[place[keys[rows]]]
    count = int(slot.max()) + 1

    by_affix = table_of(affix[rows], slot, (len(affixes), count))
    by_affix /= np.maximum(by_affix.sum(1, keepdims=True), 1)
    # Each form is tried in every slot that has its affix.
    of_affix, slots = np.nonzero(by_affix)
    sizes = np.bincount(of_affix, minlength=len(affixes))
    form, places = ranges(offsets(sizes)[affix], sizes[affix])
    own, tried, words = np.full(len(keys), NO_SLOT), slots[places], forms.words[form]
    own[rows] = slot
    prior = (own[form] == tried) + _OTHER_CLASS * by_affix[of_affix, slots][places]
    profiles = frames.profiles(founders.words, slot, trust(counts[founders.words]), count)
    fits = frames.fit_of_each(words, tried, frames.lifts(profiles)) * hearings(counts[words])
    logs = np.log(prior) + fits * settings.uses_frames
    best = best_of_each(form, logs)
    of_form, confidence = np.full(len(keys), NO_SLOT), np.zeros(len(keys))
    used, of_form[form[best]] = numbered(tried[best])
    confidence[form[best]] = np.exp(logs[best] - log_sums(form, logs, len(keys))[form[best]])
    count = len(used)
    twins = _twins(forms, of_form)
    for slot in np.flatnonzero(np.bincount(of_form[twins[0]]) >= settings.min_pairs).tolist():
        rows, own = np.flatnonzero(of_form == slot), twins[:, of_form[twins[0]] == slot]
        apart = _split(forms.words[rows], rows.searchsorted(own), frames, counts, settings)
        of_form[rows[apart]] = count
        count += int(apart.any())
    return Slots(of_form, confidence, count)


def _twins(forms: Inflected, slot: Array) -> Array:
    """Pairs of forms that sound the same, and have one lexeme and one slot, as two rows."""
    keys = forms.lexeme * (forms.sound.max() + np.int64(1)) + forms.sound
    keys = keys * (slot.max() + 2) + slot
    order = stable_order(keys)
    same = np.flatnonzero((keys[order[1:]] == keys[order[:-1]]) & (slot[order[1:]] != NO_SLOT))
    return order[np.array([same, same + 1])]


def _split(
    words: Array, twins: Array, frames: Frames, counts: Array, settings: GrammarSettings
) -> Array:
    """Which of a slot's words belong to another, if its twins differ in frames in one way.

    No lexeme needs two forms for one purpose, so dogs and dog's show that there are two.
    """
    none, weights = np.zeros(len(words), bool), trust(counts[words])
    pairs, heard = np.arange(twins.shape[1]), hearings(counts[words])
    if len(pairs) < settings.slot_overlap**2 * len(words) or not settings.uses_frames:
        return none
    first, second = (
        np.sqrt(frames.profiles(words[t], pairs, weights[t], len(pairs))) for t in twins
    )
    way = _main_direction(first - second) > 0
    rows, side = twins.ravel(), np.concatenate([way, ~way])
    for _ in range(_SPLIT_ROUNDS):
        profiles = frames.profiles(words[rows], side, weights[rows], 2)
        fits = frames.fit_of_each(words, 0 * words, np.diff(frames.lifts(profiles), axis=0)) * heard
        odds = fits + np.log((side.sum() + 1) / ((~side).sum() + 1))
        rows, side = np.arange(len(words)), odds > 0
        side[twins] = odds[twins] > odds[twins[::-1]]
    side = side if side.mean() < 0.5 else ~side
    enough = len(pairs) > 2 * settings.slot_overlap * side.sum()
    return side if enough and side.sum() >= 2 * settings.min_pairs else none


def _main_direction(rows: Array) -> Array:
    """Each row's place along the first singular vector, by power iteration."""
    places = rows @ rows[np.einsum("ij,ij->i", rows, rows).argmax()]
    for _ in range(_POWER_ROUNDS):
        places = rows @ (places / (np.abs(places).max() + 1e-9) @ rows)
    return places


def hearings(counts: Array) -> Array:
    return np.minimum(1 + np.sqrt(counts), _HEARINGS)
