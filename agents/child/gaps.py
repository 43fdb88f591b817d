"""A slot's gaps, the words that might fill them, and all that speaks for a match but their use."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.review import Review
from wuglet.agents.grammar.expectations import LEAST_FORMS, TYPICAL_FIT, WELL_HEARD, Expectations
from wuglet.agents.grouping import best_first
from wuglet.agents.paradigms import MISSED, NO_SLOT
from wuglet.corpora.arrays import Array

#: At most this many gaps and fillers, and this many regular pairs, are compared for a slot.
_MOST_WORDS, _MOST_REGULAR = 450, 40
#: A gap is as sure as it can be once its form should have been heard this often.
_OVERDUE = 60
#: Shares of all speech. A rarer form seldom stays irregular, or a rarer lexeme suppletive.
_COMMON_FORM, _COMMONEST = 1e-4, 1e-2
#: Two words are collocates if one is beside the other in this share of its hearings.
_COLLOCATE = 1 / 30
#: A match this far behind, in nats, is dropped before the dearer evidence is measured.
_HOPELESS = -5
#: And a word this far behind is not compared with the gaps at all.
_UNPROMISING = -3.5
_COMPARED_SOUNDS = 8


class Gaps(NamedTuple):
    """One slot's regular forms, the lexemes that lack it, and the words that might fill it."""

    slot: int
    regular: Array
    lexemes: Array
    fillers: Array


class Matches(NamedTuple):
    base: Array
    form: Array
    slot: Array
    log_odds: Array


def find_gaps(review: Review, expectations: Expectations, slot: int) -> Gaps | None:
    """None if there is nothing to find, or too little to learn from, or it is the citation slot."""
    counts, lexeme, sounded = review.counts, expectations.lexeme, review.index.lengths > 0

    def best(words: Array, scores: Array, least: float) -> Array:
        order = best_first(scores)[:_MOST_WORDS]
        return words[order[scores[order] > least]]

    forms = np.flatnonzero((expectations.slot == slot) & (counts >= WELL_HEARD))
    regular = forms[(lexeme[forms] != forms) & (counts[lexeme[forms]] >= WELL_HEARD)]
    if 2 * len(regular) < max(LEAST_FORMS, 2 * int(np.sum(lexeme[forms] == forms))):
        return None
    expected, lexemes = expectations.expected[:, slot], expectations.lexemes
    # A slip such as flied, heard once beside a thousand flies, leaves the gap open.
    lacking = (expectations.heard[:, slot] * MISSED < expected) & expectations.has(slot)
    rows = np.flatnonzero(lacking & (expectations.standing[lexemes] != NO_SLOT) & sounded[lexemes])
    gaps = best(lexemes[rows], expectations.takes[rows, slot] * expected[rows], 0.5)
    words = np.flatnonzero((expectations.fits[:, slot] > -0.2) & (counts >= WELL_HEARD) & sounded)
    promise = _as_filler(review, expectations, slot, words) + np.log(counts[words]) / 4
    promise -= _resistance(review, words) + (expectations.slot[words] == slot)
    fillers = best(words, promise, _UNPROMISING)
    if not len(gaps) or not len(fillers):
        return None
    return Gaps(slot, best(regular, counts[regular], 0)[:_MOST_REGULAR], gaps, fillers)


def likely_matches(review: Review, expectations: Expectations, gaps: Gaps, usage: Array) -> Matches:
    """`usage` has a row for each lexeme and a column for each filler."""
    settings, slot, lexeme = review.settings, gaps.slot, expectations.lexeme
    log_odds = usage + settings.irregularity + _as_filler(review, expectations, slot, gaps.fillers)
    log_odds += _as_gap(review, expectations, slot, gaps.lexemes)[:, None]
    # Few pairs begin alike, and the rest have much less to gain by their sounds.
    initial = review.index.start.sounds[:, 0]
    unlike = initial[gaps.lexemes, None] != initial[gaps.fillers]
    hopeful = np.flatnonzero(log_odds - settings.onset_credit * unlike > _HOPELESS)
    rows, columns = np.divmod(hopeful, len(gaps.fillers))
    base, form, log_odds = gaps.lexemes[rows], gaps.fillers[columns], log_odds.take(hopeful)
    own, new = expectations.row[lexeme[form]], expectations.row[base]
    possible = (own != new) & (review.counts[form] > MISSED * expectations.heard[new, slot])
    log_odds += _kept_sounds(review, expectations, base, form, slot)
    rows = np.flatnonzero(possible & (log_odds > _HOPELESS))
    base, form, own, new = (words[rows] for words in (base, form, own, new))
    # A form leaves its own lexeme, unless that is a second stem, whose forms all fill gaps here.
    leaving, joined = expectations.filled[own], expectations.filled[new]
    size = expectations.n_filled[own]
    fitting = (leaving & ~joined & expectations.has(rows=new)).sum(1)
    is_stem = (size > 1) & (3 * fitting > 2 * size) & (2 * size <= 3 * expectations.n_filled[new])
    is_stem &= expectations.slot[form] == slot
    leaves = _resistance(review, form) * ~is_stem + (leaving & joined).sum(1)
    log_odds = log_odds[rows] - leaves / 2
    log_odds -= _false_friends(review, expectations, slot, base, form)
    form = np.where(is_stem, lexeme[form], form)
    return Matches(base, form, np.where(is_stem, expectations.slot[form], slot), log_odds)


def _misfit(review: Review, shortfall: Array) -> Array:
    return review.settings.misfit_cost * review.uses("frames") * np.maximum(shortfall, 0)


def _as_gap(review: Review, expectations: Expectations, slot: int, bases: Array) -> Array:
    """The lexeme is surely of the right kind, has other forms, and should have had this one."""
    row = expectations.row[bases]
    overdue = np.sqrt(np.minimum(expectations.expected[row, slot], _OVERDUE))
    forms = expectations.n_filled[row].clip(1, 3) / 2
    typical = expectations.fits[bases, expectations.standing[bases]]
    odds = expectations.takes[row, slot] * overdue * forms
    return (
        np.log(odds) - expectations.filled[row, slot] - _misfit(review, TYPICAL_FIT - typical) / 2
    )


def _as_filler(review: Review, expectations: Expectations, slot: int, words: Array) -> Array:
    """The word stands where the slot's forms stand, and is common enough to stay irregular."""
    common = np.minimum(review.counts[words] / review.counts.sum() / _COMMON_FORM, 1)
    shortfall = expectations.best_fit[words] - expectations.fits[words, slot]
    return np.log(common) / 2 - _misfit(review, shortfall)


def _resistance(review: Review, words: Array) -> Array:
    """What a word's own analysis is worth. It is little if its base is far rarer, as toll is."""
    store, families, counts = review.learner.words, review.families, review.counts
    joined = families.related[words] & (store.lexeme[words] != words)
    rarer = np.minimum(counts[store.lexeme[words]] / counts[words], 1)
    worth = np.maximum(store.log_odds[words], 0) / 2 * rarer
    return np.where(joined, worth, np.log(families.size[families.head[words]]))


def _false_friends(
    review: Review, expectations: Expectations, slot: int, base: Array, form: Array
) -> Array:
    """Words are also alike in use if they stand side by side, or in each other's place."""
    fits, standing = expectations.fits, expectations.standing[base]
    beside = sum(review.frames.neighbours.count(form, 2 * base + side) for side in (2, 3))
    collocation = np.log1p(beside / review.counts[form] / _COLLOCATE)
    as_base = _misfit(review, fits[form, standing] - fits[form, slot] - TYPICAL_FIT / 2)
    as_form = _misfit(review, fits[base, slot] - fits[base, standing] + TYPICAL_FIT / 2)
    return review.settings.collocate_cost * collocation + (as_base + as_form) / 2


def _kept_sounds(
    review: Review, expectations: Expectations, base: Array, filler: Array, slot: int
) -> Array:
    """The log odds that the form is the stem with a few sounds changed, or else suppletive."""
    index, settings, width = review.index, review.settings, _COMPARED_SOUNDS
    stem, form = sounds = np.zeros((2, width + 2, len(base)), np.uint32)
    for table, words in zip(sounds, (base, filler), strict=True):
        first = index.start.sounds.take(words, axis=0).T[: width + 1]
        table[1 : len(first) + 1] = first
    length = np.where(review.families.related[base], review.cuts[base], index.lengths[base])
    found = np.any([stem[1 : width + 1] == form[n : n + width] for n in range(3)], axis=0)
    kept = (found & (np.arange(width)[:, None] < length)).sum(0)
    changed = length - kept + np.maximum(index.lengths[filler] - kept - 1, 0)
    onset = np.minimum(index.shared(base, filler), 3)
    common = np.minimum(expectations.tokens[base] / review.counts.sum() / _COMMONEST, 1)
    # Only a lexeme that is known to inflect can be suppletive.
    inflects = expectations.n_filled[expectations.row[base]].clip(1, 2) / 2
    suppletive = settings.suppletion + 2 * np.log(common * inflects**2)
    # With no sounds to go on, a synonym is told apart only by its standing where the base does.
    as_base = expectations.fits[filler, expectations.standing[base]]
    suppletive -= _misfit(review, as_base - expectations.fits[filler, slot] + TYPICAL_FIT)
    by_sound = settings.onset_credit * (onset > 0) + onset - changed
    return np.logaddexp(by_sound, suppletive) * review.uses("stem")
