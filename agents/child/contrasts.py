"""Pairs of words that differ by two affixes, and what a rule for them would save."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wuglet.agents.grouping import at, earlier_equals, logistic, rows_of, softplus, stable_order
from wuglet.agents.word_index import WordIndex
from wuglet.corpora.arrays import Array

_ROUNDS = 4


class Rule(NamedTuple):
    """A transform in the learner's own sound numbers, read from the word's edge inwards.

    The shorter affix comes first, which keeps chains of links from closing.
    """

    side: str
    s1: str
    s2: str


def in_order(affixes: Sequence[str]) -> list[str]:
    return sorted(set(affixes), key=lambda affix: (len(affix), affix))


class Contrasts(NamedTuple):
    """Pairs of words, the sounds that they share, and the places of their affixes in a list."""

    base: Array
    derived: Array
    kept: Array
    s1: Array
    s2: Array
    #: How many words have each affix.
    having: Array

    def where(self, rows: Array) -> "Contrasts":
        rows = rows_of(rows)
        return Contrasts(*(column[rows] for column in self[:-1]), self.having)  # type: ignore[call-arg]


def find_contrasts(
    index: WordIndex,
    side: str,
    affixes: list[str],
    words: Array,
    least_kept: int,
    within: Array | None = None,
) -> Contrasts:
    """Pairs of these words that part ways just at two affixes, which must be `in_order`.

    `within` gives each word's group, and keeps pairs inside groups.
    """
    edge, other = index.edges(side)
    place = np.full(edge.n_ids + 1, -1)
    place[edge.find(affixes)] = np.arange(len(affixes))
    words, lengths = edge.cuts(words, max(map(len, affixes), default=0), least_kept)
    places = place.take(at(edge.ids, words, lengths))
    rows = np.flatnonzero(places >= 0)
    words, lengths, places = words[rows], lengths[rows], places[rows]
    kept = index.lengths[words] - lengths
    keys = at(other.ids, words, kept).astype(np.int64)
    if within is not None:
        keys = keys * len(index) + within[words]
    order = stable_order(keys * len(affixes) + places)
    second, first = order[np.array(earlier_equals(keys[order]))]
    # A word's last column is zero, and is what follows an empty affix's stem.
    following = edge.sounds[words, lengths - 1]
    part = (places[first] < places[second]) & (following[first] != following[second])
    first, second = first.compress(part), second.compress(part)
    having = np.bincount(places, minlength=len(affixes))
    return Contrasts(
        words[first], words[second], kept[first], places[first], places[second], having
    )


def pairs_of(
    index: WordIndex,
    rules: Sequence[Rule],
    side: str,
    words: Array,
    least_kept: int,
    within: Array | None = None,
) -> tuple[Contrasts, Array]:
    """The pairs that these rules fit at one side, and each pair's place among the rules."""
    own = [number for number, rule in enumerate(rules) if rule.side == side]
    affixes = in_order([affix for number in own for affix in rules[number][1:]])
    place = {affix: number for number, affix in enumerate(affixes)}
    rule = np.full((len(affixes), len(affixes)), -1)
    for number in own:
        rule[place[rules[number].s1], place[rules[number].s2]] = number
    contrasts = find_contrasts(index, side, affixes, words, least_kept, within)
    found = at(rule, contrasts.s1, contrasts.s2)
    rows = np.flatnonzero(found >= 0)
    return contrasts.where(rows), found[rows]


class Saving(NamedTuple):
    #: For each rule: the nats that it saves, and the share of its chances that it takes.
    nats: Array
    rate: Array
    #: For each pair, that the rule made it.
    log_odds: Array


def saving(surprise: Array, rule: Array, chances: Array) -> Saving:
    """How much more briefly the words are described with each rule than without it.

    A rule takes each of its `chances` at some rate, and so makes a word that would otherwise be
    a coincidence with this `surprise`. It pays for the chances that it does not take.
    """
    rate = np.bincount(rule, minlength=len(chances)) / chances / 2 + 1e-12
    for _ in range(_ROUNDS):
        made = logistic(surprise + np.log(rate)[rule])
        rate = np.bincount(rule, made, len(chances)) / chances + 1e-12
    log_odds = surprise + np.log(rate)[rule]
    nats = np.bincount(rule, softplus(log_odds), len(chances)) - rate * chances
    return Saving(nats, rate, log_odds)
