"""When a hypothesis is adopted as a transform, and when it is retracted."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from wuglet.agents.arrays import find, run_starts
from wuglet.agents.child.candidates import Candidates
from wuglet.agents.child.linking import SURE, link_by_confidence, link_by_sets
from wuglet.agents.settings import ChildSettings
from wuglet.agents.splits import AFFIX_LENGTH, CUTS, Splits
from wuglet.agents.word_sets import WordSets
from wuglet.corpora.arrays import Array

#: The share of a rule's pairs that must be believed, counting ten unrelated ones extra.
MIN_RELIABILITY = 0.28
_DOUBT = 10
#: A held transform may fall this far below what adoption needs.
_SLACK = 0.9
#: Accidents grow with the square of the lexicon. At this many words, one more pair is needed.
WORDS_PER_PAIR = 4500
#: Two known affixes only link a stem's other forms, so they need this share of the extra pairs.
_FAMILIAR_SHARE = 0.33
#: However small the lexicon, a new affix needs this many pairs beyond `min_pairs`.
_NEW_AFFIX_PAIRS = 2
#: An "affix" this long that is also a word makes compounds, as in bed-time.
_COMPOUND_LENGTH = 3


class Standing(NamedTuple):
    """For each rule: the stems that it would newly explain, and how many it needs."""

    support: Array
    needed: Array


class Selector:
    """One consolidation's judgement of the rules. `held` lists places in `pairs.rules`."""

    def __init__(self, pairs: Candidates, splits: Splits, settings: ChildSettings, known: Array):
        self.pairs, self.splits, self.settings = pairs, splits, settings
        self.size = len(known)
        self.s1, self.s2 = pairs.affixes(splits)
        self.only_adds = pairs.only_adds(splits)
        self.exact = ~pairs.accent_differs(splits)
        self.reliability = pairs.per_rule(pairs.confidence) / (pairs.per_rule() + _DOUBT)
        self.by_evidence = settings.threshold is None
        words = np.flatnonzero(known & (splits.lengths > 0))
        self.extra_pairs = (len(words) / WORDS_PER_PAIR) ** 2 * self.by_evidence
        self.compound = self._compounds(words) & self.by_evidence
        self.unreliable = (self.reliability < MIN_RELIABILITY) & self.by_evidence
        self.sets: WordSets | None = None

    def _compounds(self, words: Array) -> Array:
        pairs = self.pairs
        base_cut, derived_cut = pairs.base_cut[pairs.example], pairs.derived_cut[pairs.example]
        adds_a_word = find(self.splits.as_affixes(words), self.s2) >= 0
        lengths = AFFIX_LENGTH[derived_cut % CUTS] * (AFFIX_LENGTH[base_cut % CUTS] == 0)
        result: Array = adds_a_word & (lengths >= _COMPOUND_LENGTH)
        return result

    def update(self, held: list[int]) -> None:
        """Link the pairs that the held transforms explain."""
        pairs, least, rules = self.pairs, self.settings.min_confidence, np.array(held, int)
        if self.by_evidence and self.settings.permitted is None:
            pairs.linked = link_by_confidence(pairs, rules, self.splits, least)
        else:
            self.sets = WordSets(self.size, self.settings.permitted or "nonstatic")
            pairs.linked = link_by_sets(pairs, rules, self.sets, least)

    def survivors(self, held: list[int]) -> list[int]:
        links = self.pairs.per_rule(self.pairs.linked & self.exact)
        enough = links >= np.maximum(self.settings.min_pairs, self._needed(held) * _SLACK)
        reliable = (self.reliability >= MIN_RELIABILITY * _SLACK) | (not self.by_evidence)
        return [
            rule for rule in held if enough[rule] and reliable[rule] and not self.compound[rule]
        ]

    def _familiar(self, held: list[int]) -> Array:
        """Whether both of a rule's affixes are in held transforms other than itself."""
        affixes = np.sort(np.r_[self.s1[held], self.s2[held]])
        own = np.zeros(len(self.s1), int)
        own[held] = 1
        uses = [
            affixes.searchsorted(s, "right") - affixes.searchsorted(s) for s in (self.s1, self.s2)
        ]
        result: Array = np.minimum(*uses) > own
        return result

    def _needed(self, held: list[int]) -> Array:
        least, extra = self.settings.min_pairs, self.extra_pairs
        for_new = least + max(extra, _NEW_AFFIX_PAIRS * self.by_evidence)
        return np.where(self._familiar(held), max(least, extra * _FAMILIAR_SHARE), for_new)

    def standing(self, held: list[int], eligible: Array) -> Standing:
        pairs, least = self.pairs, self.settings.min_confidence
        familiar = self._familiar(held)
        confident = pairs.confidence >= np.where(familiar, least, max(least, SURE))[pairs.rule]
        rows = np.flatnonzero(eligible & self.exact & confident)
        if self.sets is not None:
            rows = rows[self.sets.permits(pairs.base[rows], pairs.derived[rows])]
        else:
            # A link to a sister form, tastes to tasted, still leaves room for one to taste.
            linked, rooted = (
                pairs.derived_words(links, self.size)[pairs.derived[rows]]
                for links in (pairs.linked, pairs.linked & self.only_adds)
            )
            rows = rows[~np.where(self.only_adds[rows], rooted, linked)]
        # Homophones make several pairs of one stem, which count once.
        keys = self.splits.stems[pairs.base_cut[rows]] + pairs.rule[rows]
        order = np.argsort(keys, kind="stable")
        stems = pairs.rule[rows[order][run_starts(keys[order])]]
        needed = np.ceil(self._needed(held))
        return Standing(np.bincount(stems, minlength=len(pairs.rules)), needed)

    def select(self, held: list[int], eligible: Array, barred: Set[int]) -> int | None:
        """The hypothesis that explains most new stems, if any explains enough."""
        support, needed = self.standing(held, eligible)
        scores = support * ((support >= needed) & ~self.unreliable & ~self.compound)
        scores[[*held, *barred]] = 0
        return int(scores.argmax()) if scores.any() else None
