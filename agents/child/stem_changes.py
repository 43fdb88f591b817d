"""Stems that differ by a sound or two inside, as poder and puede do."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.contrasts import Rule, saving
from wuglet.agents.child.cues import Proposals
from wuglet.agents.child.joining import rivals, weigh
from wuglet.agents.child.review import Review
from wuglet.agents.child.ties import Ties
from wuglet.agents.child.transforms import Hypothesis
from wuglet.agents.grouping import distinct, find, pair_keys
from wuglet.agents.interface import WHOLE
from wuglet.corpora.arrays import Array

#: A change replaces up to two sounds, and has up to three more of the stem after it.
LONGEST_CHANGE, _LONGEST_CODA = 2, 3
#: Changes are looked for only in readings with this log probability.
_LIKELY = -3
#: A change's rate will cost each pair about this much, which counts in dropping the hopeless.
_USUAL_RATE = -4
_BITS = 21


class _Stretches(NamedTuple):
    """Every short stretch inside every likely stem: its reading, its word and where it lies."""

    reading: Array
    word: Array
    start: Array
    size: Array
    coda: Array


def find_changes(review: Review) -> tuple[Ties, list[Hypothesis]]:
    """The stems that the changes held would join, and the best changes that are not held."""
    settings, held = review.settings, review.learner.rules
    stretches = _stretches(review)
    first, second = _alike_around(review, stretches)
    packed = _packed(review, stretches.word, stretches.start, stretches.size, LONGEST_CHANGE)
    parts, part, having = np.unique(packed, return_inverse=True, return_counts=True)
    keys = pair_keys(*np.sort([part[first], part[second]], axis=0))
    changes, change = np.unique(keys, return_inverse=True)
    s1, s2 = changes >> 32, changes & 0xFFFFFFFF
    chances = np.maximum(having[s1], having[s2])

    proposals = Proposals(review, stretches.reading[first], stretches.reading[second])
    by_sound, as_cue = _surprise(proposals, _Stretches(*(column[first] for column in stretches)))
    cut_there = review.readings.share[proposals.joining] + review.readings.share[proposals.joined]
    promise = saving(by_sound + cut_there, change, chances).nats
    in_play = np.argsort(-promise, kind="stable")[: settings.n_suffixes]
    place = _places_held(held, parts, changes)
    rows = np.flatnonzero((place[change] != WHOLE) | np.isin(change, in_play))
    proposals = proposals.where(rows)
    start = settings.prior + settings.change_prior + (by_sound - as_cue)[rows]
    weighed = weigh(proposals, start - settings.overlap_cost * _overlap(proposals) + _USUAL_RATE)

    rows = rows[weighed.rows]
    change = change[rows]
    saved = saving(weighed.log_odds - _USUAL_RATE, change, chances)
    pairs = np.array([weighed.proposals.base, weighed.proposals.derived])
    base, derived = np.where(part[second[rows]] == s1[change], pairs, pairs[::-1])
    hypotheses = []
    for n in np.sort(in_play[place[in_play] == WHOLE]).tolist():
        rule, own = Rule("stem", _unpacked(parts[s1[n]]), _unpacked(parts[s2[n]])), change == n
        costs = settings.transform_cost + review.spelling_cost(len(rule.s1 + rule.s2))
        hypotheses.append(
            Hypothesis(rule, saved.nats[n], costs, base[own], derived[own], saved.log_odds[own])
        )
    ties = Ties(base, derived, place[change], saved.log_odds)
    return ties.where(ties.rule != WHOLE), hypotheses


def _stretches(review: Review) -> _Stretches:
    readings, shapes = review.readings, LONGEST_CHANGE * (_LONGEST_CODA + 1)
    likely = np.flatnonzero(readings.share > _LIKELY)
    rows = np.repeat(likely, shapes)
    longer, coda = np.divmod(np.tile(np.arange(shapes), len(likely)), _LONGEST_CODA + 1)
    start = readings.cut[rows] - longer - 1 - coda
    fits = np.flatnonzero((start > 0) & (start + coda > 1))
    return _Stretches(
        rows[fits], readings.head[rows[fits]], start[fits], longer[fits] + 1, coda[fits]
    )


def _alike_around(review: Review, stretches: _Stretches) -> tuple[Array, Array]:
    """The pairs of stretches that have the same sounds before and after them."""
    reading, word, start, size, coda = stretches
    after = np.unique(_packed(review, word, start + size, coda, _LONGEST_CODA), return_inverse=True)
    first, second = rivals(review, reading, pair_keys(review.index.stem_ids(word, start), after[1]))
    # A change is as short as it can be, but has a sound on each side: o/ue, e/ie and g/gu.
    begins, ends = (review.index.start.sounds[word, place] for place in (start, start + size - 1))
    least = (begins[first] != begins[second]) & (ends[first] != ends[second])
    least |= size[first] != size[second]
    # What two familiar endings would explain is no change in the stem.
    familiar = review.endings.columns(word, start) > 0
    least &= ~(familiar[first] & familiar[second])
    return first[least], second[least]


def _surprise(proposals: Proposals, changed: _Stretches) -> tuple[Array, Array]:
    """The log odds against an accident, by sounds alone, and what the stem cue will make them."""
    review, (word, start, size) = proposals.review, changed[1:4]
    stem = review.endings.as_stem[word, review.readings.cut[changed.reading]]
    spelled = review.endings.beginning[word, start + size] - review.endings.beginning[word, start]
    as_cue = review.settings.weight("stem") * review.rarity(stem)
    return review.rarity(stem - spelled) - spelled, as_cue


def _places_held(held: list[Rule], parts: Array, changes: Array) -> Array:
    """Each change's place among the rules held, or `WHOLE`."""
    own = [place for place, rule in enumerate(held) if rule.side == "stem"]
    packed = [
        [sum(ord(sound) << _BITS * n for n, sound in enumerate(part)) for part in held[place][1:]]
        for place in own
    ]
    s1, s2 = find(parts, np.array(packed, np.int64).reshape(-1, 2).T)
    found, places = find(changes, pair_keys(s1, s2)), np.full(len(changes), WHOLE)
    places[found[found >= 0]] = np.array(own, int)[found >= 0]
    return places


def _packed(review: Review, words: Array, start: Array, sizes: Array, most: int) -> Array:
    """Short stretches of sounds as exact numbers, of which the shorter are the lower."""
    sounds, packed = review.index.start.sounds, np.zeros(len(words), np.int64)
    for n in range(most):
        packed |= sounds[words, start + n * (n < sizes)].astype(np.int64) * (n < sizes) << _BITS * n
    return packed


def _unpacked(packed: int) -> str:
    sounds = (int(packed) >> _BITS * n & (1 << _BITS) - 1 for n in range(LONGEST_CHANGE))
    return "".join(chr(sound) for sound in sounds if sound)


def _overlap(proposals: Proposals) -> Array:
    """How many endings the two stems both take. A lexeme's stems divide its endings up."""
    review, keys = proposals.review, []
    for heads, cuts in zip(*proposals.both(), strict=True):
        owners, words = review.families.members(heads)
        keys.append(distinct(pair_keys(owners, review.index.ending_ids(words, cuts[owners]))))
    return np.bincount(keys[0][find(keys[1], keys[0]) >= 0] >> 32, minlength=len(proposals.joining))
