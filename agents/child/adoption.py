"""When a hypothesis is adopted as a transform, and when it is retracted."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from wuglet.agents.child.candidates import Candidates
from wuglet.agents.child.linking import SURE, link_by_confidence, link_by_sets
from wuglet.agents.grouping import find, run_starts
from wuglet.agents.settings import ChildSettings
from wuglet.agents.splits import AFFIX_LENGTH, CUTS, EMPTY, Splits
from wuglet.agents.word_sets import WordSets
from wuglet.corpora.arrays import Array

#: Reliability is the share of a rule's pairs that are believed, with ten unrelated ones added.
_DOUBT = 10
#: The least reliability of a rule that adds an affix, and of one that replaces an affix.
_ADDING_RELIABILITY, _REPLACING_RELIABILITY = 0.25, 0.33
#: Accidents multiply with the lexicon, so a rule needs a stem for every so many words known...
_WORDS_PER_STEM = 2500
#: ...and below this reliability, stems in proportion to the lexicon's square.
_TRUSTED, _WORDS_PER_ROOT_STEM = 0.37, 4200
#: A trusted rule between two known affixes needs only this share of those stems.
_SISTER_SHARE = 0.8
#: However small the lexicon, a new affix needs this many stems beyond `min_pairs`.
_NEW_AFFIX_STEMS = 2
#: A held transform may fall to this share of what adoption needs.
_SLACK = 0.9
#: An "affix" this long that is also a word makes compounds, as in bed-time.
_COMPOUND_LENGTH = 3


class Standing(NamedTuple):
    """For each rule: the summed confidence of the stems that it would newly explain.

    What it needs is a number of sure stems, or as much from more that are less sure.
    """

    support: Array
    needed: Array


class Selector:
    """One consolidation's judgement of the rules. `held` lists places in `pairs.rules`.

    With the paper's threshold T, only the paper's tests apply: T, L, W and P.
    """

    def __init__(self, pairs: Candidates, splits: Splits, settings: ChildSettings, known: Array):
        self.pairs, self.splits, self.settings = pairs, splits, settings
        self.size = len(known)
        self.s1, self.s2 = pairs.affixes(splits)
        self.only_adds = pairs.only_adds(splits)
        self.exact = ~pairs.accent_differs(splits)
        self.reliability = pairs.per_rule(pairs.confidence) / (pairs.per_rule() + _DOUBT)
        self.by_evidence = settings.threshold is None
        words = np.flatnonzero(known & (splits.lengths > 0))
        squared = (len(words) / _WORDS_PER_ROOT_STEM) ** 2 * (self.reliability < _TRUSTED)
        self.against_accident = np.maximum(len(words) / _WORDS_PER_STEM, squared) * self.by_evidence
        least = np.where(self.s1 == EMPTY, _ADDING_RELIABILITY, _REPLACING_RELIABILITY)
        self.needed_reliability = least * self.by_evidence
        self.unreliable = self.reliability < self.needed_reliability
        self.compound = self._compounds(words) & self.by_evidence
        self.sets: WordSets | None = None

    def _compounds(self, words: Array) -> Array:
        adds_a_word = (self.s1 == EMPTY) & (find(self.splits.as_affixes(words), self.s2) >= 0)
        lengths = AFFIX_LENGTH[self.pairs.derived_cut[self.pairs.example] % CUTS]
        return adds_a_word & (lengths >= _COMPOUND_LENGTH)

    def links(self, held: list[int]) -> Array:
        """Whether the held transforms link each pair. This comes before any other question."""
        pairs, least, rules = self.pairs, self.settings.min_confidence, np.array(held, int)
        if self.by_evidence and self.settings.permitted is None:
            return link_by_confidence(pairs, rules, self.splits, least)
        self.sets = WordSets(self.size, self.settings.permitted or "nonstatic")
        return link_by_sets(pairs, rules, self.sets, least)

    def survivors(self, held: list[int]) -> list[int]:
        links = self.pairs.per_rule(self.pairs.linked & self.exact)
        needed = np.maximum(self.settings.min_pairs, self._needed(self._familiar(held)) * _SLACK)
        reliable = self.reliability >= self.needed_reliability * _SLACK
        keep = (links >= needed) & reliable & ~self.compound
        return [rule for rule in held if keep[rule]]

    def select(self, held: list[int], eligible: Array, barred: Set[int]) -> int | None:
        """The hypothesis that explains most new stems, if any explains enough."""
        support, needed = self.standing(held, eligible)
        scores = support * ((support >= needed) & ~self.unreliable & ~self.compound)
        scores[[*held, *barred]] = 0
        return int(scores.argmax()) if scores.any() else None

    def standing(self, held: list[int], eligible: Array) -> Standing:
        pairs, least = self.pairs, self.settings.min_confidence
        familiar = self._familiar(held)
        enough = np.where(familiar, least, max(least, SURE))
        rows = np.flatnonzero(eligible & self.exact & (pairs.confidence >= enough[pairs.rule]))
        if self.sets is None:
            rows = rows[self._adds_something(rows)]
        else:
            rows = rows[self.sets.permits(pairs.base[rows], pairs.derived[rows])]
        # Homophones make several pairs of one stem, which count once.
        keys = self.splits.stems[pairs.base_cut[rows]] + pairs.rule[rows]
        order = np.argsort(keys, kind="stable")
        rows = rows[order][run_starts(keys[order])]
        support = np.bincount(pairs.rule[rows], pairs.confidence[rows], len(pairs.rules))
        return Standing(
            support, np.ceil(self._needed(familiar)) * (SURE if self.by_evidence else 1)
        )

    def _familiar(self, held: list[int]) -> Array:
        """How many of each rule's two affixes are in other held transforms.

        A rule that only adds has one affix, which counts twice.
        """
        affixes = np.sort(np.r_[self.s1[held], self.s2[held]])
        own = np.zeros(len(self.s1), int)
        own[held] = 1
        first, second = (
            affixes.searchsorted(side, "right") - affixes.searchsorted(side) > own
            for side in (self.s1, self.s2)
        )
        return np.where(self.s1 == EMPTY, 2 * second, first * 1 + second)

    def _needed(self, familiar: Array) -> Array:
        least, extra = self.settings.min_pairs, self.against_accident
        for_new = least + np.maximum(extra, _NEW_AFFIX_STEMS * self.by_evidence)
        extra = np.where(
            (familiar == 2) & (self.reliability >= _TRUSTED), extra * _SISTER_SHARE, extra
        )
        return np.where(familiar, np.maximum(least, extra), for_new)

    def _adds_something(self, rows: Array) -> Array:
        """Whether each pair would give a word its base, or else give a lone word a relative."""
        pairs = self.pairs
        base, derived = pairs.base[rows], pairs.derived[rows]
        # A link to a sister form, tastes to tasted, still leaves room for one to taste.
        rooted = pairs.rooted_words(self.splits, self.size)
        has_base = pairs.derived_words(pairs.linked, self.size)
        alone = ~has_base
        alone[pairs.base[pairs.linked]] = False
        return np.where(self.only_adds[rows], ~rooted[derived], ~has_base[derived] | alone[base])
