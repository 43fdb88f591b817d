"""Saying a form of a stem, from paradigms alone."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain, starmap
from typing import NamedTuple

import numpy as np

from wuglet.agents.grammar.examples import Example, Examples, Slots
from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import Rules, rewrite_between
from wuglet.agents.paradigms import Paradigms
from wuglet.corpora.speech import Sounds, WordForm, alphabet_of

#: A form that the rules would give too comes to mind this many times as readily.
_AGREEMENT = 30


class Question(NamedTuple):
    """Inflect `stem` in the way that `like_base` becomes `like_derived`."""

    stem: WordForm
    like_base: WordForm
    like_derived: WordForm
    #: A form to be rated.
    candidate: Sounds | None = None


class Production(NamedTuple):
    """A form, or None, and how it came about or why it did not."""

    sounds: Sounds | None
    how: str
    #: That of the candidate, or else of `sounds`. It is 0 with no answer.
    probability: float


_NOT_YET = Production(None, "no such transform yet", 0.0)


class Speaker:
    """A stored form blocks the rules as far as it is remembered. The rules share what is left."""

    def __init__(self, paradigms: Paradigms, index: FormIndex | None = None) -> None:
        """An `index` that has served the learner's earlier speakers saves this one time."""
        self.paradigms, self._index = paradigms, index or FormIndex()
        self._index.extend(paradigms.forms)
        self._forms, self._alphabet = paradigms.forms, alphabet_of(paradigms.forms)
        self._recall = paradigms.recall if len(paradigms.recall) else np.ones(len(paradigms.slot))
        self._rules: dict[frozenset[Slots], Rules] = {}
        self._examples = Examples(paradigms, self._index)
        self._slots: dict[Example, tuple[Slots | None, list[Slots]]] = {}

    @cached_property
    def _deriving(self) -> "Speaker | None":
        """For an example that is no inflection, such as sing, singer."""
        family = self.paradigms.family
        wider = replace(self.paradigms, lexeme=family, family=family[:0])
        return Speaker(wider, self._index) if len(family) else None

    def answer(self, questions: Iterable[Question]) -> list[Production]:
        return [self._answer(question) for question in questions]

    def _answer(self, question: Question) -> Production:
        example = question.like_base, question.like_derived
        examples = self._examples
        if example not in self._slots:
            self._slots[example] = examples.slots_shown(*example), examples.parallels(example)
        slots, parallels = self._slots[example]
        if slots is None:
            return self._deriving._answer(question) if self._deriving else _NOT_YET
        word = examples.stem_number(question.stem, slots[0])
        between = [slots, *parallels]
        if word is not None and (own := int(self.paradigms.slot[word])) != slots[0]:
            slots = examples.for_another_kind(own, between)
        primed = rewrite_between(*(one.sounds for one in example))
        by_rule = self.rules(slots, *between).outputs(question.stem.sounds, primed)
        stored = self._stored(word, slots[1], by_rule)
        said = dict(stored)
        for sounds, share in by_rule.items():
            said[sounds] = said.get(sounds, 0) + share * (1 - sum(stored.values()))
        if not said:
            return Production(None, "no allomorph for this stem", 0.0)
        sounds = max(said, key=said.__getitem__)
        if sounds in stored and sounds != max(by_rule, key=by_rule.__getitem__, default=None):
            how = "by rote"
        else:
            how = "by rule" if self.paradigms.productive[slots[1]] else "by analogy"
        return Production(sounds, how, float(said.get(question.candidate or sounds, 0)))

    def _stored(
        self, word: int | None, slot: int, by_rule: dict[Sounds, float]
    ) -> dict[Sounds, float]:
        """The probability that each of the lexeme's forms comes to mind for this slot.

        A form filed under another slot does so too if the rules would give it, since a rare
        form's slot is unsure.
        """
        if word is None:
            return {}
        paradigms, odds = self.paradigms, dict[Sounds, float]()
        for form in self._examples.forms_of(paradigms.lexeme[word]):
            sounds, recall = self._forms[form].sounds, min(float(self._recall[form]), 0.999)
            fits = by_rule.get(sounds, 0)
            if paradigms.slot[form] == slot and (form != word or fits):
                strength = recall / (1 - recall) * (1 + _AGREEMENT * fits**2)
            else:
                strength = 3 * _AGREEMENT * fits**2 * recall
            odds[sounds] = odds.get(sounds, 0) + strength
        return {sounds: one / (1 + sum(odds.values())) for sounds, one in odds.items() if one}

    def rules(self, *between: Slots) -> Rules:
        """From the lexemes' forms in one slot, or their citation forms, to those in another."""
        if (key := frozenset(between)) not in self._rules:
            pairs = chain.from_iterable(starmap(self._examples.pairs, sorted(key)))
            self._rules[key] = Rules(pairs, self._alphabet)
        return self._rules[key]
