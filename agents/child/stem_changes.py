"""Stems that differ by a sound or two inside, as poder and puede do."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.contrasts import Rule, saving
from wuglet.agents.child.cues import Proposals
from wuglet.agents.child.joining import rivals, weigh
from wuglet.agents.child.review import Review
from wuglet.agents.child.ties import Ties
from wuglet.agents.child.transforms import Hypothesis
from wuglet.agents.grouping import at, best_first, distinct, find, marked, numbered, pair_keys
from wuglet.agents.interface import WHOLE
from wuglet.corpora.arrays import Array

#: A change replaces up to two sounds, and has up to three more of the stem after it.
LONGEST_CHANGE, _LONGEST_CODA = 2, 3
#: Changes are looked for only in readings with this log probability.
_LIKELY = -3
#: A change's rate will cost each pair about this much, which counts in dropping the hopeless.
_USUAL_RATE = -4


class _Stretches(NamedTuple):
    """Every short stretch inside every likely stem: its reading, its word and where it lies."""

    reading: Array
    word: Array
    start: Array
    size: Array
    coda: Array


def find_changes(review: Review) -> tuple[Ties, list[Hypothesis]]:
    """The stems that the changes held would join, and the best changes that are not held."""
    settings, held, bits = review.settings, review.learner.rules, review.index.sound_bits
    stretches = _stretches(review)
    first, second = _alike_around(review, stretches)
    packed = _packed(review, stretches.word, stretches.start, stretches.size, LONGEST_CHANGE)
    parts, part = numbered(packed)
    sides, having = (part[first], part[second]), np.bincount(part)
    changes, change = numbered(np.minimum(*sides) * len(parts) + np.maximum(*sides))
    s1, s2 = np.divmod(changes, len(parts))
    chances = np.maximum(having[s1], having[s2])

    proposals = Proposals(review, stretches.reading[first], stretches.reading[second])
    by_sound, as_cue = _surprise(proposals, _Stretches(*(column[first] for column in stretches)))
    cut_there = review.readings.share[proposals.joining] + review.readings.share[proposals.joined]
    promise = saving(by_sound + cut_there, change, chances).nats
    in_play = best_first(promise)[: settings.n_suffixes]
    place = _places_held(held, parts, changes, bits)
    rows = np.flatnonzero(((place != WHOLE) | marked(in_play, len(changes)))[change])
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
        rule = Rule("stem", *(_unpacked(int(parts[s[n]]), bits) for s in (s1, s2)))
        own = np.flatnonzero(change == n)
        costs = settings.transform_cost + review.spelling_cost(len(rule.s1 + rule.s2))
        hypotheses.append(
            Hypothesis(rule, saved.nats[n], costs, base[own], derived[own], saved.log_odds[own])
        )
    ties = Ties(base, derived, place[change], saved.log_odds)
    return ties.where(ties.rule != WHOLE), hypotheses


def _stretches(review: Review) -> _Stretches:
    readings, shapes = review.readings, LONGEST_CHANGE * (_LONGEST_CODA + 1)
    likely = np.flatnonzero(readings.share > _LIKELY)
    longer, coda = np.divmod(np.arange(shapes), _LONGEST_CODA + 1)
    start = readings.cut[likely, None] - longer - 1 - coda
    fits = np.flatnonzero((start > 0) & (start + coda > 1))
    rows, shape = likely[fits // shapes], fits % shapes
    return _Stretches(rows, readings.head[rows], start.take(fits), longer[shape] + 1, coda[shape])


def _alike_around(review: Review, stretches: _Stretches) -> tuple[Array, Array]:
    """The pairs of stretches that have the same sounds before and after them."""
    reading, word, start, size, coda = stretches
    codas, after = numbered(_packed(review, word, start + size, coda, _LONGEST_CODA))
    around = review.index.stem_ids(word, start) * np.int64(len(codas)) + after
    first, second = rivals(review, reading, around)
    # A change is as short as it can be, but has a sound on each side: o/ue, e/ie and g/gu.
    begins, ends = (
        at(review.index.start.sounds, word, place) for place in (start, start + size - 1)
    )
    least = (begins[first] != begins[second]) & (ends[first] != ends[second])
    least |= size[first] != size[second]
    # What two familiar endings would explain is no change in the stem.
    familiar = review.endings.columns(word, start) > 0
    least &= ~(familiar[first] & familiar[second])
    return first.compress(least), second.compress(least)


def _surprise(proposals: Proposals, changed: _Stretches) -> tuple[Array, Array]:
    """The log odds against an accident, by sounds alone, and what the stem cue will make them."""
    review, (word, start, size) = proposals.review, changed[1:4]
    stem = review.as_stem[word, review.readings.cut[changed.reading]]
    spelled = review.beginning[word, start + size] - review.beginning[word, start]
    as_cue = review.settings.weight("stem") * review.rarity(stem)
    return review.rarity(stem - spelled) - spelled, as_cue


def _places_held(held: list[Rule], parts: Array, changes: Array, bits: int) -> Array:
    """Each change's place among the rules held, or `WHOLE`."""
    own = [place for place, rule in enumerate(held) if rule.side == "stem"]
    packed = [
        [sum(ord(sound) << bits * n for n, sound in enumerate(part)) for part in held[place][1:]]
        for place in own
    ]
    s1, s2 = find(parts, np.array(packed, np.int64).reshape(-1, 2).T)
    found = find(changes, np.where(np.minimum(s1, s2) < 0, -1, s1 * len(parts) + s2))
    places = np.full(len(changes), WHOLE)
    places[found[found >= 0]] = np.array(own, int)[found >= 0]
    return places


def _packed(review: Review, words: Array, start: Array, sizes: Array, most: int) -> Array:
    """Short stretches of sounds as exact numbers, of which the shorter are the lower."""
    sounds, bits = review.index.start.sounds, review.index.sound_bits
    packed, first = np.zeros(len(words), np.int64), words * sounds.shape[1] + start
    for n in range(most):
        packed |= sounds.take(first + n, mode="clip").astype(np.int64) << bits * n
    return packed & (1 << bits * sizes) - 1


def _unpacked(packed: int, bits: int) -> str:
    sounds = (packed >> bits * n & (1 << bits) - 1 for n in range(LONGEST_CHANGE))
    return "".join(chr(sound) for sound in sounds if sound)


def _overlap(proposals: Proposals) -> Array:
    """How many endings the two stems both take. A lexeme's stems divide its endings up."""
    review, keys = proposals.review, []
    for heads, cuts in zip(*proposals.both(), strict=True):
        owners, words = review.families.members(heads)
        keys.append(distinct(pair_keys(owners, review.index.ending_ids(words, cuts[owners]))))
    return np.bincount(keys[0][find(keys[1], keys[0]) >= 0] >> 32, minlength=len(proposals.joining))
