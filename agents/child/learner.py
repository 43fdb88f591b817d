"""Hypothesize, select and update (Tenenbaum, Braginsky and Levy), made online."""

from typing import Any

import numpy as np

from wuglet.agents.child import cues
from wuglet.agents.child.adoption import Selector
from wuglet.agents.child.candidates import Candidates
from wuglet.agents.child.chance import GRADES, Chance, bands
from wuglet.agents.child.evidence import Evidence
from wuglet.agents.child.explanation import evidence_table, hypotheses_table
from wuglet.agents.child.suffix_memory import SuffixMemory
from wuglet.agents.contexts import FADED
from wuglet.agents.grouping import distinct, find, logistic
from wuglet.agents.interface import WHOLE, Columns, Learner, Links, Transform
from wuglet.agents.meaning.base import Meaning
from wuglet.agents.settings import ChildSettings
from wuglet.agents.splits import (
    CUTS,
    EMPTY,
    Contrasts,
    Splits,
    oriented,
    transform_between,
    transform_codes,
)
from wuglet.agents.word_sets import close_in_meaning
from wuglet.corpora.arrays import Array

#: The fewest and most tokens between two consolidations.
SHORTEST_WAIT, LONGEST_WAIT = 250, 200_000
#: A word is looked at again when its count has grown by this factor.
_REVIEW_GROWTH = 1.7
#: The share of unexplained words that come to mind unprompted in a consolidation.
_REHEARSED = 0.1
_CHANCE_PAIRS = 1024
# A contrast is noticed when its grade in meaning and half its stem's rarity add up to this.
_STRIKING = 4.25
# A whole word inside another is this many nats more striking than a shared fragment.
_WHOLE_WORD_BONUS = 3
_ATTENTION, _REHEARSAL, _CHANCE = range(3)


class ChildLearner(Learner):
    """The online learner. docs/model.md describes each step."""

    saved = (*Learner.saved, "splits", "memory", "pairs", "chance", "evidence", "in_play", "held")
    keeps_exceptions = True
    settings: ChildSettings

    def __init__(self, settings: ChildSettings, meaning: Meaning, seed: int = 0) -> None:
        super().__init__(settings, meaning, seed)
        self.splits = Splits()
        self.memory = SuffixMemory()
        self.pairs = Candidates()
        self.chance = Chance()
        self.evidence = Evidence()
        #: The sorted codes of the N affixes in play.
        self.in_play: Array = np.zeros(0, np.int64)
        #: For each transform held: its code, its sounds, and whether it runs long to short.
        self.held: list[tuple[int, Transform, bool]] = []
        #: Each cue's part in each pair's log odds, as last weighed.
        self.parts: dict[str, Array] = {}
        #: At the end of the input: the links, with the forms kept by rote.
        self._last_links: Links | None = None

    def tokens_due(self) -> int:
        """Consolidation comes ever more seldom, since the more is known, the less is new."""
        wait = int(self.tokens_consolidated * self.settings.growth)
        return self.tokens_consolidated + min(max(wait, SHORTEST_WAIT), LONGEST_WAIT)

    def attend(self, tokens: Array, lengths: Array) -> tuple[Array, Array]:
        if self.settings.attention == 1:
            return tokens, lengths
        attended = self.random(_ATTENTION).random(len(lengths)) < self.settings.attention
        return tokens[np.repeat(attended, lengths)], lengths[attended]

    def learn(self, closing: bool) -> None:
        self._last_links = None
        self.splits.extend(self.forms)
        self._limit_lexicon()
        was_known = self.reviewed > 0
        changed = self.review(_REVIEW_GROWTH)
        self.splits.index(changed[~was_known[changed]])
        self.hypothesize(changed)
        unweighed = np.isnan(self.pairs.confidence)
        self.weigh(changed)
        if closing:
            # The end of the input is no event in the child's life, so the transforms held
            # reach the last words heard, and nothing is adopted or given up.
            selector, held = self.selector()
            self.pairs.linked |= selector.links(held)
            self._last_links = self.grammar().links()
        else:
            self.select_and_update(~unweighed)

    def hypothesize(self, changed: Array) -> None:
        """Count the affixes that the changed words suggest, and put the top N in play."""
        splits = self.splits
        unexplained = (self.reviewed > 0) & ~self.pairs.rooted_words(splits, len(self.reviewed))
        in_mind = unexplained & (self.random(_REHEARSAL).random(len(unexplained)) < _REHEARSED)
        in_mind[changed] = True
        contrasts = oriented(splits.contrasts(splits.cuts(np.flatnonzero(in_mind))), splits)
        self.memory.notice(self._striking_affixes(contrasts, unexplained), self.settings.n_suffixes)
        self.put_in_play(self.memory.take_turn(self.settings.n_suffixes), contrasts)

    def _striking_affixes(self, contrasts: Contrasts, unexplained: Array) -> list[int]:
        splits, counts = self.splits, self.lexicon.counts
        own, other = contrasts
        rarity = cues.stem_rarity(splits, other, counts)
        rarity += _WHOLE_WORD_BONUS * (splits.affixes[own] == EMPTY)
        keep = unexplained[own // CUTS] & unexplained[other // CUTS] & (rarity > 1)
        own, other, rarity = own[keep], other[keep], rarity[keep]
        base, derived = own // CUTS, other // CUTS
        similarity = self.meaning.similarity(base, derived)
        grades = self.chance.grades(similarity, bands(counts, base, derived))
        striking = (grades + rarity / 2 >= _STRIKING) | np.isnan(similarity)
        affixes = splits.affixes[distinct(np.r_[own[striking], other[striking]])]
        return list(affixes[affixes != EMPTY].tolist())

    def put_in_play(self, affixes: Array, contrasts: Contrasts) -> None:
        """Keep the pairs of these affixes and of held transforms, and find those still missing."""
        splits, pairs = self.splits, self.pairs
        entering = affixes[find(self.in_play, affixes) < 0]
        self.in_play = affixes
        found = oriented(splits.contrasts(splits.cuts_with(entering)), splits)
        own, other = np.r_[contrasts.own, found.own], np.r_[contrasts.other, found.other]
        held = np.sort(self.held_codes())

        def alive(s1: Array, s2: Array) -> Array:
            both_in_play = (find(affixes, s1) >= 0) & (find(affixes, s2) >= 0)
            return both_in_play | (find(held, transform_codes(s1, s2)) >= 0)

        new = alive(splits.affixes[own], splits.affixes[other])
        known = self.lexicon.counts > 0
        keep = alive(*pairs.affixes(splits))[pairs.rule] & known[pairs.base] & known[pairs.derived]
        pairs.revise(keep, Contrasts(own[new], other[new]), splits)

    def weigh(self, changed: Array) -> None:
        """Give each pair a confidence. Only pairs with a changed word are compared afresh."""
        pairs, counts, settings = self.pairs, self.lexicon.counts, self.settings
        if not len(pairs):
            return
        is_changed = np.zeros(len(counts), bool)
        is_changed[changed] = True
        unweighed = np.isnan(pairs.confidence)
        stale = unweighed | is_changed[pairs.base] | is_changed[pairs.derived]
        pairs.similarity[stale] = self.meaning.similarity(pairs.base[stale], pairs.derived[stale])
        self._sample_chance()
        if settings.threshold is not None:
            close = close_in_meaning(
                pairs.similarity, pairs.rule, settings.threshold, settings.level
            )
            pairs.confidence, self.parts = close.astype(float), {}
            return
        pair_bands = bands(counts, pairs.base, pairs.derived)
        grades = self.chance.grades(pairs.similarity, pair_bands)
        # A new pair starts from a cautious guess, so that it cannot sway its rule's other pairs.
        rarity = cues.stem_rarity(self.splits, pairs.derived_cut, counts)
        belief = np.where(unweighed, logistic(rarity - 2 * (grades < 3)) / 2, pairs.confidence)
        self.parts = self.evidence.weigh(
            cues.measure(pairs, belief, self.splits, self.frames, counts),
            pair_bands * GRADES + grades,
            ~np.isnan(pairs.similarity),
            self.chance,
            settings.ignore,
        )
        pairs.confidence = logistic(np.sum(list(self.parts.values()), axis=0))

    def _sample_chance(self) -> None:
        pairs = self.pairs
        rows = self.random(_CHANCE).integers(len(pairs), size=(2, min(len(pairs), _CHANCE_PAIRS)))
        base, derived = pairs.base[rows[0]], pairs.derived[rows[1]]
        base, derived = base[base != derived], derived[base != derived]
        similarity = self.meaning.similarity(base, derived)
        self.chance.observe(similarity, bands(self.lexicon.counts, base, derived))

    def selector(self) -> tuple[Selector, list[int]]:
        """A judge of the rules, and the places among them of held transforms that have pairs."""
        held = [rule for rule in find(self.pairs.rules, self.held_codes()).tolist() if rule >= 0]
        return Selector(self.pairs, self.splits, self.settings, self.lexicon.counts > 0), held

    def select_and_update(self, eligible: Array) -> None:
        """Retract what the evidence has left, then adopt what the eligible pairs support."""
        selector, held = self.selector()
        before = set(held)
        while True:
            self.pairs.linked = selector.links(held)
            if (survivors := selector.survivors(held)) != held:
                held = survivors
            elif (best := selector.select(held, eligible, before)) is not None:
                held.append(best)
                before.add(best)
            else:
                break
        kept = {entry[0]: entry for entry in self.held}
        self.held = [kept.get(int(self.pairs.rules[rule])) or self._adopt(rule) for rule in held]

    def _adopt(self, rule: int) -> tuple[int, Transform, bool]:
        """Between a replacement and its inverse, the one with the commoner bases wins."""
        pairs, counts = self.pairs, self.lexicon.counts
        transform = self.transform_of(pairs.example[rule])
        rows = np.flatnonzero(pairs.linked & (pairs.rule == rule))
        lean = np.log(counts[pairs.derived[rows]] / counts[pairs.base[rows]]).sum()
        inverted = bool(transform.s1) and bool(lean > 0)
        return int(pairs.rules[rule]), transform.inverse() if inverted else transform, inverted

    def transform_of(self, row: int) -> Transform:
        return transform_between(self.forms, self.pairs.base_cut[row], self.pairs.derived_cut[row])

    def held_codes(self) -> Array:
        return np.array([code for code, _, _ in self.held], np.int64)

    def transforms(self) -> list[Transform]:
        return [transform for _, transform, _ in self.held]

    def tables(self) -> dict[str, Columns]:
        return {"evidence": evidence_table(self), "hypotheses": hypotheses_table(self)}

    def links(self) -> Links:
        if self._last_links is not None:
            return self._last_links
        pairs, codes = self.pairs, self.held_codes()
        order = np.argsort(codes)
        rows = np.flatnonzero(pairs.linked)
        places = order[find(codes[order], pairs.code[rows])]
        inverted = np.array([inverted for _, _, inverted in self.held], bool)[places]
        return Links(
            np.where(inverted, pairs.derived[rows], pairs.base[rows]),
            np.where(inverted, pairs.base[rows], pairs.derived[rows]),
            np.where(pairs.accent_differs(self.splits)[rows], WHOLE, places),
            pairs.confidence[rows],
        )

    def _limit_lexicon(self) -> None:
        """Over budget, the rarest words go, and of those the oldest."""
        counts, limit = self.lexicon.counts, self.settings.max_words
        if limit is not None and np.count_nonzero(counts) > limit:
            counts[np.argsort(counts, kind="stable")[:-limit]] = 0
            self._fade(1)

    def forget(self, months: float) -> bool:
        if self.settings.half_life is None:
            return False
        self._grammar = None
        self._fade(0.5 ** (months / self.settings.half_life))
        return True

    def _fade(self, factor: float) -> None:
        counts = self.lexicon.counts
        counts *= factor
        counts[counts < FADED] = 0
        known = counts > 0
        self.reviewed *= factor * known
        self.meaning.fade(factor, known)
        self.frames.fade(factor, known)
        self.splits.keep_only(known)
        self.pairs.linked &= known[self.pairs.base] & known[self.pairs.derived]

    def footprint(self) -> dict[str, int]:
        # A rule just retracted still has pairs, but is dropped unweighed unless it is in play.
        in_play = np.isin(self.pairs.affixes(self.splits), self.in_play).all(0)
        hypotheses = np.count_nonzero(in_play & ~np.isin(self.pairs.rules, self.held_codes()))
        return super().footprint() | {
            "suffix_counters": len(self.memory.counters),
            "hypotheses": int(hypotheses),
            "candidate_pairs": len(self.pairs),
        }

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.held = [(code, Transform.of(*parts), inverted) for code, parts, inverted in self.held]
