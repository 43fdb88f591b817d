"""Saying a form of a stem, from paradigms alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from wuglet.agents.interface import Transform
from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.corpora.speech import PHONEME_FEATURES, Sounds, WordForm

#: A change is a rule once this many stems show it.
_MIN_STEMS = 3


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


class Speaker:
    """Says a stored form if there is one, and otherwise follows the stems that end alike."""

    def __init__(self, paradigms: Paradigms) -> None:
        self.paradigms = paradigms
        known = np.flatnonzero(paradigms.counts)
        by_count = known[np.argsort(paradigms.counts[known], kind="stable")].tolist()
        self._numbers = {paradigms.forms[word]: word for word in by_count}
        self._by_sound = {form.sounds: word for form, word in self._numbers.items()}
        self._changes: dict[int, dict[Sounds, Counter[Transform]]] = {}

    def answer(self, questions: Iterable[Question]) -> list[Production]:
        return [self._answer(question) for question in questions]

    def _number(self, form: WordForm) -> int | None:
        return self._numbers.get(form, self._by_sound.get(form.sounds))

    def _answer(self, question: Question) -> Production:
        forms, lexeme, slots = self.paradigms.forms, self.paradigms.lexeme, self.paradigms.slot
        stem, base, derived = map(self._number, question[:3])
        if None in (base, derived) or lexeme[base] != lexeme[derived] or slots[derived] == NO_SLOT:
            return self._by_analogy(question)
        slot = int(slots[derived])
        changes = self._likely_changes(slot, question.stem.sounds)
        said = Counter({change.apply(question.stem.sounds): n for change, n in changes.items()})
        how = "by rule"
        stored = np.flatnonzero(
            (lexeme == (-1 if stem is None else lexeme[stem])) & (slots == slot)
        )
        if len(stored) and forms[stored[0]].sounds not in said:
            said, how = Counter([forms[stored[0]].sounds]), "by rote"
        elif not self.paradigms.productive[slot]:
            return Production(None, "unproductive", 0.0)
        elif not said:
            return Production(None, "no allomorph for this stem", 0.0)
        sounds = said.most_common(1)[0][0]
        return Production(sounds, how, said[question.candidate or sounds] / said.total())

    def _by_analogy(self, question: Question) -> Production:
        """An example that was never heard still shows a change, which other lexemes may share."""
        change = _change(question.like_base.sounds, question.like_derived.sounds)
        lexeme, words = self.paradigms.lexeme, self._by_sound
        made = ((word, words.get(change.apply(sounds) or ("",))) for sounds, word in words.items())
        shown = sum(a != b and lexeme[a] == lexeme[b] for a, b in made if b is not None)
        if shown < _MIN_STEMS or not (sounds := change.apply(question.stem.sounds)):
            return Production(None, "no such transform yet", 0.0)
        return Production(sounds, "by rule", float(question.candidate in (None, sounds)))

    def _likely_changes(self, slot: int, stem: Sounds) -> dict[Transform, int]:
        """What the slot's stems with this last sound do, or failing that all its stems."""
        if slot not in self._changes:
            forms, lexeme = self.paradigms.forms, self.paradigms.lexeme
            tally: dict[Sounds, Counter[Transform]] = defaultdict(Counter)
            self._changes[slot] = tally
            for word in np.flatnonzero(self.paradigms.slot == slot).tolist():
                base = forms[lexeme[word]].sounds
                for ending in _endings(base):
                    tally[ending][_change(base, forms[word].sounds)] += 1
        for ending in _endings(stem):
            seen = self._changes[slot][ending].items()
            if rules := {one: n for one, n in seen if n >= _MIN_STEMS and one.apply(stem)}:
                return rules
        return {}


def _endings(stem: Sounds) -> list[Sounds]:
    """Ever wider descriptions of its last sound."""
    voiceless = any("voiceless" in PHONEME_FEATURES.get(sound, ()) for sound in stem[-1:])
    return [stem[-1:], ("voiceless" if voiceless else "voiced",), ()]


def _change(base: Sounds, derived: Sounds) -> Transform:
    start, end = (
        sum(takewhile(bool, map(str.__eq__, base[::way], derived[::way]))) for way in (1, -1)
    )
    if end > start:
        return Transform("prefix", base[:-end], derived[:-end])
    return Transform("suffix", base[start:], derived[start:])
