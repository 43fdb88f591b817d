"""A lexeme's other stems: those with a prefix (tie, untie) or a changed sound (poder, puede)."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.contrasts import Rule, pairs_of, saving
from wuglet.agents.child.cues import Proposals
from wuglet.agents.child.joining import rivals, weigh
from wuglet.agents.child.review import Review
from wuglet.agents.child.transforms import MIN_REST, Hypothesis, once_per_family, surprise
from wuglet.agents.grouping import distinct, find, pair_keys
from wuglet.corpora.arrays import Array

#: A change replaces up to two sounds, and has up to three more of the stem after it.
LONGEST_CHANGE, LONGEST_CODA = 2, 3
#: Changes are looked for only in readings with this log probability.
_LIKELY = -3
_BITS = 21


class Ties(NamedTuple):
    """Pairs of words in different families, with the place of the rule between them."""

    base: Array
    derived: Array
    rule: Array
    log_odds: Array

    def where(self, rows: Array) -> "Ties":
        return Ties(*(column[rows] for column in self))

    def among(self, words: Array) -> "Ties":
        return self.where(words[self.base] & words[self.derived])

    def of_rule(self, place: int) -> tuple[Array, Array, Array]:
        own = self.where(self.rule == place)
        return own.base, own.derived, own.log_odds

    @classmethod
    def of(cls, *parts: "Ties") -> "Ties":
        none = (np.zeros(0, np.int32),) * 3 + (np.zeros(0, np.float32),)
        return cls(*(np.concatenate(c).astype(c[0].dtype) for c in zip(none, *parts, strict=True)))


def prefixed(review: Review) -> Ties:
    """The pairs that the prefixes held could make."""
    rules = review.learner.rules
    if not any(rule.side == "prefix" for rule in rules):
        return Ties.of()
    pairs, rule = pairs_of(review.index, rules, "prefix", review.index.words, MIN_REST)
    rows = once_per_family(review, pairs, rule)
    pairs, rule, chances = pairs.where(rows), rule[rows], np.ones(len(rules))
    chances[rule] = np.maximum(pairs.having[pairs.s1], pairs.having[pairs.s2])
    closeness = review.settings.weight("meaning") * review.closeness(pairs.base, pairs.derived)
    saved = saving(surprise(review, "prefix", pairs) + closeness, rule, chances)
    return Ties(pairs.base, pairs.derived, rule, saved.log_odds)


def _packed(sounds: Array, words: Array, start: Array, sizes: Array, most: int) -> Array:
    """Short stretches of sounds as exact numbers, of which the shorter are the lower."""
    packed = np.zeros(len(words), np.int64)
    for n in range(most):
        packed |= sounds[words, start + n * (n < sizes)].astype(np.int64) * (n < sizes) << _BITS * n
    return packed


def _unpacked(number: int) -> str:
    return "".join(
        chr(s) for n in range(LONGEST_CHANGE) if (s := number >> _BITS * n & (1 << _BITS) - 1)
    )


def changed(review: Review) -> tuple[Ties, list[Hypothesis]]:
    """The stems that the changes held would join, and the best changes that are not held."""
    readings, index, settings = review.readings, review.index, review.settings
    likely = np.flatnonzero(readings.share > _LIKELY)
    shapes = LONGEST_CHANGE * (LONGEST_CODA + 1)
    rows = np.repeat(likely, shapes)
    size, coda = np.divmod(np.tile(np.arange(shapes), len(likely)), LONGEST_CODA + 1)
    size += 1
    onset = readings.cut[rows] - size - coda
    fits = (onset > 0) & (onset + coda > 1)
    rows, size, coda, onset = rows[fits], size[fits], coda[fits], onset[fits]
    words, sounds = readings.head[rows], index.start.sounds
    codas = np.unique(
        _packed(sounds, words, onset + size, coda, LONGEST_CODA), return_inverse=True
    )[1]
    first, second = rivals(review, rows, pair_keys(index.stem_ids(words, onset), codas))
    parts = _packed(sounds, words, onset, size, LONGEST_CHANGE)
    # A change is as short as it can be, but has a sound on each side: o/ue, e/ie and g/gu.
    begins, ends = sounds[words, onset], sounds[words, onset + size - 1]
    alike = (begins[first] == begins[second]) | (ends[first] == ends[second])
    least = ~alike | (size[first] != size[second])
    # What two familiar endings would explain is no change in the stem.
    familiar = review.endings.columns(words, onset) > 0
    least &= ~(familiar[first] & familiar[second])
    first, second = first[least], second[least]
    kinds, part, having = np.unique(parts, return_inverse=True, return_counts=True)
    low, high = np.minimum(part[first], part[second]), np.maximum(part[first], part[second])
    changes, change = np.unique(pair_keys(low, high), return_inverse=True)
    s1, s2 = changes >> 32, changes & 0xFFFFFFFF
    chances = np.maximum(having[s1], having[s2]) * settings.change_chances
    proposals = Proposals(review, rows[first], rows[second])
    heads, cuts = proposals.both()
    rough = (
        readings.share[rows[first]] + readings.share[rows[second]] - np.log(review.endings.n_stems)
    )
    kept = review.endings.as_stem[heads[0], cuts[0]]
    spelled = (
        review.endings.beginning[words, onset + size] - review.endings.beginning[words, onset]
    )[first]
    rough = rough + np.log(review.endings.n_stems) + review.rarity(kept - spelled) - spelled
    promise = saving(rough, change, chances).nats

    rules = review.learner.rules
    in_play = set(np.argsort(-promise)[: settings.n_suffixes].tolist())
    names = {
        n: Rule("stem", _unpacked(int(kinds[s1[n]])), _unpacked(int(kinds[s2[n]]))) for n in in_play
    }
    place = np.full(len(changes), -1)
    for number, rule in enumerate(rules):
        if rule.side == "stem":
            ends = find(
                kinds,
                np.array([sum(ord(s) << _BITS * n for n, s in enumerate(a)) for a in rule[1:]]),
            )
            if ends.min() >= 0 and (n := int(find(changes, pair_keys(ends[:1], ends[1:]))[0])) >= 0:
                place[n] = number
    wanted = np.flatnonzero((place[change] >= 0) | np.isin(change, list(in_play)))
    proposals = proposals.where(wanted)
    start = (
        settings.prior
        + settings.change_prior
        + (review.rarity(kept - spelled) - spelled - settings.weight("stem") * review.rarity(kept))[
            wanted
        ]
    )
    start = start - settings.overlap_cost * _overlap(proposals)
    weighed = weigh(proposals, start - 4)
    wanted = wanted[weighed.rows]
    change = change[wanted]
    saved = saving(weighed.log_odds + 4, change, chances)
    forward = part[second[wanted]] == s1[change]
    base = np.where(forward, weighed.proposals.base, weighed.proposals.derived)
    derived = np.where(forward, weighed.proposals.derived, weighed.proposals.base)
    ties = Ties(base, derived, place[change], saved.log_odds)
    cost = settings.transform_cost
    hypotheses = [
        Hypothesis(
            rule,
            saved.nats[n],
            cost + np.log(index.n_rows) * len(rule.s1 + rule.s2),
            base[own],
            derived[own],
            saved.log_odds[own],
        )
        for n, rule in sorted(names.items())
        if place[n] < 0
        for own in [change == n]
    ]
    return ties.where(ties.rule >= 0), hypotheses


def _overlap(proposals: Proposals) -> Array:
    """How many endings the two stems both take. A lexeme's stems divide its endings up."""
    review, keys = proposals.review, []
    for heads, cuts in zip(*proposals.both(), strict=True):
        owners, words = review.families.members(heads)
        keys.append(distinct(pair_keys(owners, review.index.ending_ids(words, cuts[owners]))))
    return np.bincount(keys[0][find(keys[1], keys[0]) >= 0] >> 32, minlength=len(proposals.joining))
