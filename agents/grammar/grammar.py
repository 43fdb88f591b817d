"""What a learner's transforms amount to: affixes, morphemes, paradigms and production."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import trust
from wuglet.agents.grammar.affix import Affix
from wuglet.agents.grammar.allomorphs import consonant_skeleton, merge_allomorphs
from wuglet.agents.grammar.exceptions import find_exceptions
from wuglet.agents.grammar.morphemes import split_by_frames
from wuglet.agents.grouping import best_of_each
from wuglet.agents.interface import WHOLE, Learner, Links
from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.agents.production import Production, Question, Speaker
from wuglet.corpora.arrays import Array, components
from wuglet.corpora.speech import Sounds


class Morpheme(NamedTuple):
    affix: Affix
    links: Links


class Paradigm(NamedTuple):
    """A stem, with the numbers of the morphemes it was heard with and is expected to take."""

    stem: int
    heard: list[int]
    predicted: list[int]


class Grammar:
    """A reading of any learner as it last consolidated. Building it teaches the learner nothing."""

    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        links, transforms = learner.links(), learner.transforms()
        self._links = links
        regular = links.where(links.transform != WHOLE)
        groups = merge_allomorphs(transforms, regular, learner.frames, learner.lexicon.counts)
        self.affixes = [
            Affix({place: transforms[place] for place in group}, regular.where(own), learner.forms)
            for group in groups
            if (own := np.isin(regular.transform, group)).any()
        ]
        if learner.keeps_exceptions:
            find_exceptions(self.affixes, links, learner)
        self._models: dict[tuple[Sounds, Sounds], Affix | None] = {}

    def affix_between(self, base: Sounds, derived: Sounds) -> Affix | None:
        """The affix that turns one form into the other, by rule or by rote."""
        if (base, derived) not in self._models:
            self._models[base, derived] = next(self._explaining(base, derived), None)
        return self._models[base, derived]

    def _explaining(self, base: Sounds, derived: Sounds) -> Iterator[Affix]:
        """Exact matches first, then those where the stem's vowel shifts, as in say and says."""
        forms = self.learner.forms
        made = [
            (affix, one.apply(base)) for affix in self.affixes for one in affix.allomorphs.values()
        ]
        yield from (affix for affix, form in made if form == derived)
        for affix in self.affixes:
            if any(
                (forms[b].sounds, forms[d].sounds) == (base, derived) for b, d in affix.rote.items()
            ):
                yield affix
        skeleton = consonant_skeleton(derived)
        for affix, form in made:
            if form and form[-1] == derived[-1] and consonant_skeleton(form) == skeleton:
                yield affix

    def inflect(self, stem: Sounds, like_base: Sounds, like_derived: Sounds) -> Production:
        """Inflect a stem, known or not, in the way that `like_base` becomes `like_derived`."""
        affix = self.affix_between(like_base, like_derived)
        if affix is None:
            return Production(None, "no such transform yet", 0.0)
        forms = self.learner.forms
        for base, derived in affix.rote.items():
            if forms[base].sounds == stem:
                return Production(forms[derived].sounds, "by rote", 1.0)
        if sounds := affix.inflect(stem):
            return Production(sounds, "by rule", 1.0)
        return Production(
            None, "no allomorph for this stem" if affix.productive else "unproductive", 0.0
        )

    def links(self) -> Links:
        """The learner's links and, as whole links of unmeasured confidence, its rote forms."""
        rote = sorted({pair for affix in self.affixes for pair in affix.rote.items()})
        base, derived = np.array(rote, int).reshape(-1, 2).T
        extra = (base, derived, np.full(len(rote), WHOLE), np.full(len(rote), np.nan))
        return Links(*map(np.concatenate, zip(self._links, extra, strict=True)))

    @cached_property
    def lexemes_and_slots(self) -> Paradigms:
        """Linked words are one lexeme, cited by its commonest underived form. Affixes are slots."""
        counts, links = self.learner.lexicon.counts, self.links()
        slot = np.full(len(counts), NO_SLOT)
        for number, affix in reversed(list(enumerate(self.affixes))):
            slot[[*affix.rote.values()]] = slot[affix.links.derived] = number
        forms = self.learner.forms[: len(counts)]
        whole = self._links.where(self._links.transform == WHOLE)
        for base, derived in zip(whole.base.tolist(), whole.derived.tolist(), strict=True):
            if found := self.affix_between(forms[base].sounds, forms[derived].sounds):
                slot[derived] = next(n for n, one in enumerate(self.affixes) if one is found)
        family = components(links.base, links.derived, len(counts))
        citation = np.zeros(len(counts), int)
        best = best_of_each(family, counts + (slot == NO_SLOT) * counts.sum())
        citation[family[best]] = best
        productive = np.array([affix.productive for affix in self.affixes], bool)
        return Paradigms(forms, counts.copy(), citation[family], slot, productive)

    @cached_property
    def morphemes(self) -> list[Morpheme]:
        found = []
        for affix in self.affixes:
            labels = split_by_frames(affix.links, self.learner.frames, self.learner.lexicon.counts)
            found += [
                Morpheme(affix, affix.links.where(labels == n)) for n in range(labels.max() + 1)
            ]
        return found

    def paradigms(self) -> list[Paradigm]:
        """A stem is expected to take a morpheme if most well-known stems like it do.

        Stems are alike when they share a morpheme. The well-known are the commoner half of each
        morpheme's stems, since a rare stem's missing forms say little. The stem's own frames must
        also suit the morpheme.
        """
        counts = self.learner.lexicon.counts
        heard: dict[int, list[int]] = {}
        for number, (affix, links) in enumerate(self.morphemes):
            # Rote forms count with their affix's main morpheme, which comes first.
            is_main = number == 0 or self.morphemes[number - 1].affix is not affix
            for stem in {*links.base.tolist(), *(affix.rote if is_main else ())}:
                heard.setdefault(stem, []).append(number)
        implied = [self._implied(links.base, counts, heard) for _, links in self.morphemes]
        frames, background = self.learner.frames, self.learner.frames.background()
        fits = {}
        for number in {number for numbers in implied for number in numbers}:
            stems = self.morphemes[number].links.base
            fits[number] = frames.fit(stems, trust(counts[stems]), background) > 0
        paradigms = []
        for stem, own in sorted(heard.items()):
            have = {id(self.morphemes[number].affix) for number in own}
            expected = sorted({other for number in own for other in implied[number]})
            new = [n for n in expected if id(self.morphemes[n].affix) not in have and fits[n][stem]]
            paradigms.append(Paradigm(stem, own, new))
        return paradigms

    def _implied(self, stems: Array, counts: Array, heard: dict[int, list[int]]) -> list[int]:
        """For each productive affix that most of these stems take, its likeliest morpheme."""
        common = set(stems[counts[stems] >= np.median(counts[stems])].tolist())
        tally = Counter(number for stem in sorted(common) for number in heard[stem])
        implied = []
        for affix in self.affixes:
            own = [number for number in tally if self.morphemes[number].affix is affix]
            if affix.productive and 2 * sum(tally[number] for number in own) > len(common):
                implied.append(max(own, key=tally.__getitem__))
        return implied


class GrammarSpeaker(Speaker):
    def __init__(self, grammar: Grammar) -> None:
        self.grammar, self.paradigms = grammar, grammar.lexemes_and_slots

    def answer(self, questions: Iterable[Question]) -> list[Production]:
        answers = []
        for stem, base, derived, candidate in questions:
            said = self.grammar.inflect(stem.sounds, base.sounds, derived.sounds)
            answers.append(
                said if candidate in (None, said.sounds) else said._replace(probability=0.0)
            )
        return answers
