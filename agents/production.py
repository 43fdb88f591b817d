"""Saying a form of a stem, from paradigms alone."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wuglet.agents.grammar.examples import Example, Examples, Slots
from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import Rewrite, rewrite_between
from wuglet.agents.grammar.rules import Rules
from wuglet.agents.paradigms import Paradigms
from wuglet.corpora.speech import Sounds, WordForm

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


class _Lesson(NamedTuple):
    """What an example shows: its slots, then others that differ as it does, and its rewrite."""

    between: list[Slots]
    rewrite: Rewrite
    #: For the slot that a stem is in: the slot wanted, and the rules that lead there.
    ways: dict[int, tuple[int, Rules]]


class Speaker:
    """A stored form blocks the rules as far as it is remembered. The rules share what is left."""

    def __init__(self, paradigms: Paradigms, index: FormIndex | None = None) -> None:
        """An `index` that has served the learner's earlier speakers saves this one time."""
        self.paradigms, self._index = paradigms, index or FormIndex()
        self._index.extend(paradigms.forms)
        recall = paradigms.recall if len(paradigms.recall) else np.ones(len(paradigms.slot))
        self._recall = np.minimum(recall, 0.999, dtype=float)
        self._rules: dict[frozenset[Slots], Rules] = {}
        self._examples = Examples(paradigms, self._index)
        self._lessons: dict[Example, _Lesson | None] = {}
        self._answers: dict[Question, Production] = {}

    @cached_property
    def _deriving(self) -> "Speaker | None":
        """For an example that is no inflection, such as sing, singer."""
        family = self.paradigms.family
        wider = replace(self.paradigms, lexeme=family, family=family[:0])
        return Speaker(wider, self._index) if len(family) else None

    def answer(self, questions: Iterable[Question]) -> list[Production]:
        known = self._answers
        return [known.get(one) or known.setdefault(one, self._answer(one)) for one in questions]

    def _answer(self, question: Question) -> Production:
        example = question.like_base, question.like_derived
        if example not in self._lessons:
            self._lessons[example] = self._lesson(example)
        if not (lesson := self._lessons[example]):
            return self._deriving._answer(question) if self._deriving else _NOT_YET
        source = lesson.between[0][0]
        if (word := self._examples.stem_number(question.stem, source)) is not None:
            source = int(self.paradigms.slot[word])
        if source not in lesson.ways:
            slots = self._examples.way_from(source, lesson.between)
            lesson.ways[source] = slots[1], self.rules(slots, *lesson.between)
        target, rules = lesson.ways[source]
        by_rule = rules.outputs(question.stem.sounds, lesson.rewrite)
        stored = {} if word is None else self._stored(word, target, by_rule)
        said, left = dict(stored), 1 - sum(stored.values())
        for sounds, share in by_rule.items():
            said[sounds] = said.get(sounds, 0) + share * left
        if not said:
            return Production(None, "no allomorph for this stem", 0.0)
        sounds = max(said, key=said.__getitem__)
        if sounds in stored and sounds != max(by_rule, key=by_rule.__getitem__, default=None):
            how = "by rote"
        else:
            how = "by rule" if self.paradigms.productive[target] else "by analogy"
        return Production(sounds, how, float(said.get(question.candidate or sounds, 0)))

    def _lesson(self, example: Example) -> _Lesson | None:
        if (slots := self._examples.slots_shown(*example)) is None:
            return None
        rewrite = rewrite_between(*(one.sounds for one in example))
        return _Lesson([slots, *self._examples.parallels(example)], rewrite, {})

    def _stored(self, word: int, slot: int, by_rule: dict[Sounds, float]) -> dict[Sounds, float]:
        """The probability that each of the lexeme's forms comes to mind for this slot.

        A form filed under another slot does so too if the rules would give it, since a rare
        form's slot is unsure.
        """
        paradigms, odds = self.paradigms, dict[Sounds, float]()
        for form in self._examples.forms_of(paradigms.lexeme[word]):
            sounds, recall = self._index.sounds[form], self._recall.item(form)
            fits = by_rule.get(sounds, 0)
            if paradigms.slot.item(form) == slot and (form != word or fits):
                strength = recall / (1 - recall) * (1 + _AGREEMENT * fits**2)
            else:
                strength = 3 * _AGREEMENT * fits**2 * recall
            odds[sounds] = odds.get(sounds, 0) + strength
        total = 1 + sum(odds.values())
        return {sounds: one / total for sounds, one in odds.items() if one}

    def rules(self, *between: Slots) -> Rules:
        """From the lexemes' forms in one slot, or their citation forms, to those in another."""
        if (key := frozenset(between)) not in self._rules:
            base, derived = np.hstack([self._examples.pairs(*slots) for slots in sorted(key)])
            self._rules[key] = Rules(base, derived, self._index, self.paradigms.counts)
        return self._rules[key]
