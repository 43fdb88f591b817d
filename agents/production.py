"""Saying a form of a stem, from paradigms alone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain, starmap
from typing import NamedTuple, TypeAlias

import numpy as np

from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import MIN_LEXEMES, Rewrite, Rules, rewrite_between
from wuglet.agents.grouping import best_of_each, find
from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds, WordForm, alphabet_of

#: A form that the rules would give too comes to mind this many times as readily.
_AGREEMENT = 30
#: An example's slots are trusted if this many pairs fill them,
_ENOUGH = 3
#: and unless other slots differ as it does this many times as often.
_OUTNUMBERED = 8
#: The slots of a base and of the form made from it.
Slots: TypeAlias = tuple[int, int]
Example: TypeAlias = tuple[WordForm, WordForm]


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
        self._between: dict[Slots, list[tuple[Sounds, Sounds]]] = {}
        self._shown: dict[Rewrite, Counter[tuple[int, int]]] = {}
        self._slots: dict[Example, tuple[Slots | None, list[Slots]]] = {}

    @cached_property
    def _by_sounds(self) -> tuple[Array, Array]:
        """The sorted keys of the known words' sounds, and the commonest word of each."""
        counts = self.paradigms.counts
        words = np.flatnonzero(counts)[::-1]
        keys, homophones = np.unique(self._index.keys[words], return_inverse=True)
        return keys, words[best_of_each(homophones, counts[words])]

    def _sounding(self, keys: Array) -> Array:
        """The commonest word with each of these sounds, or -1."""
        known, words = self._by_sounds
        places = find(known, keys)
        return np.where(places < 0, -1, words[places]) if len(words) else places

    @cached_property
    def _members(self) -> tuple[Array, Array]:
        """The forms of the lexemes that have several, in order of lexeme, and those lexemes."""
        lexeme = self.paradigms.lexeme
        words = np.flatnonzero(np.bincount(lexeme)[lexeme] > 1)
        words = words[np.argsort(lexeme[words], kind="stable")]
        return words, lexeme[words]

    @cached_property
    def _deriving(self) -> "Speaker | None":
        """For an example that is no inflection, such as sing, singer."""
        family = self.paradigms.family
        wider = replace(self.paradigms, lexeme=family, family=family[:0])
        return Speaker(wider, self._index) if len(family) else None

    def _forms_of(self, lexeme: int) -> list[int]:
        words, lexemes = self._members
        return words[lexemes.searchsorted(lexeme) : lexemes.searchsorted(lexeme, "right")].tolist()

    def answer(self, questions: Iterable[Question]) -> list[Production]:
        return [self._answer(question) for question in questions]

    def _number(self, form: WordForm) -> int | None:
        """A spelled word is not taken for its homophone, but typed sounds are looked up."""
        word = self._known(form)
        if word is None and form.spelling.replace(".", "") == "".join(form.sounds):
            [word] = self._sounding(self._index.keys_of([form.sounds])).tolist()
        return None if word == -1 else word

    def _known(self, form: WordForm) -> int | None:
        word = self._index.numbers.get(form)
        return word if word is not None and self.paradigms.counts[word] else None

    def _stem_number(self, stem: WordForm, source: int) -> int | None:
        """A novel stem is not taken for an inflected word that it sounds like: bize is not buys."""
        if (word := self._number(stem)) is None or self._known(stem) is not None:
            return word
        is_stem = self.paradigms.lexeme[word] == word or self.paradigms.slot[word] == source
        return word if is_stem else None

    def _answer(self, question: Question) -> Production:
        example = question.like_base, question.like_derived
        if example not in self._slots:
            self._slots[example] = self._slots_shown(*example), self._parallels(example)
        slots, parallels = self._slots[example]
        if slots is None:
            return self._deriving._answer(question) if self._deriving else _NOT_YET
        word = self._stem_number(question.stem, slots[0])
        between = [slots, *parallels]
        if word is not None and (own := int(self.paradigms.slot[word])) != slots[0]:
            slots = self._for_another_kind(own, between)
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

    def _for_another_kind(self, source: int, between: list[Slots]) -> Slots:
        """For a stem in another slot than the example's: the way from there to a like target."""
        if alike := [slots for slots in between if slots[0] == source]:
            return alike[0]
        best = max(((source, target) for _, target in between), key=lambda s: len(self._pairs(*s)))
        return best if source != NO_SLOT and len(self._pairs(*best)) >= _ENOUGH else between[0]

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
        for form in self._forms_of(paradigms.lexeme[word]):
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
            pairs = chain.from_iterable(starmap(self._pairs, sorted(key)))
            self._rules[key] = Rules(pairs, self._alphabet)
        return self._rules[key]

    def _pairs(self, source: int, target: int) -> list[tuple[Sounds, Sounds]]:
        if (source, target) not in self._between:
            lexeme, slot, forms = self.paradigms.lexeme, self.paradigms.slot, self._forms
            base = np.arange(len(lexeme)) if source == NO_SLOT else np.full(len(lexeme), -1)
            if source != NO_SLOT:
                words = np.flatnonzero(slot == source)
                words = words[best_of_each(lexeme[words], self.paradigms.counts[words])]
                base[lexeme[words]] = words
            derived = np.flatnonzero((slot == target) & (base[lexeme] >= 0))
            pairs = zip(base[lexeme[derived]].tolist(), derived.tolist(), strict=True)
            self._between[source, target] = [
                (forms[a].sounds, forms[b].sounds) for a, b in pairs if a != b
            ]
        return self._between[source, target]

    def _slots_shown(self, base: WordForm, derived: WordForm) -> Slots | None:
        """The example's own slots or, if it is not understood, those that usually differ so."""
        lexeme, slot = self.paradigms.lexeme, self.paradigms.slot
        a, b = self._number(base), self._number(derived)
        usual = self._usual(base, derived)
        commonest = max(usual.values(), default=0)
        if a is not None and b is not None and lexeme[a] == lexeme[b] and slot[b] != NO_SLOT:
            own = int(slot[a]), int(slot[b])
            typical = usual[own] >= max(MIN_LEXEMES, commonest / _OUTNUMBERED)
            if (typical or commonest < _ENOUGH) and len(self._pairs(*own)) >= _ENOUGH:
                return own
        # Of two that are as usual, the smaller is the more its own.
        best = min(usual, key=lambda s: (-usual[s], len(self._pairs(*s))), default=None)
        return best if commonest >= MIN_LEXEMES else None

    def _parallels(self, example: Example) -> list[Slots]:
        """The pairs of slots that often differ as the example does, the commonest first."""
        usual = self._usual(*example).most_common()
        return [
            slots
            for slots, n in usual
            if n >= max(MIN_LEXEMES, usual[0][1] / _OUTNUMBERED)
            and n * _OUTNUMBERED >= len(self._pairs(*slots))
        ]

    def _usual(self, base: WordForm, derived: WordForm) -> Counter[tuple[int, int]]:
        rewrite = rewrite_between(base.sounds, derived.sounds)
        if rewrite not in self._shown:
            self._shown[rewrite] = Counter(self._differing_by(rewrite))
        return self._shown[rewrite]

    def _differing_by(self, rewrite: Rewrite) -> Iterable[Slots]:
        """The slots of each two forms of a lexeme that differ so, the oldest lexeme first."""
        lexeme, slot, (words, lexemes) = self.paradigms.lexeme, self.paradigms.slot, self._members
        made = self._sounding(self._index.rewritten(rewrite, words))
        found = np.flatnonzero((made >= 0) & (lexeme[made] == lexemes) & (slot[made] != NO_SLOT))
        found = found[np.argsort(words[lexemes.searchsorted(lexemes[found])], kind="stable")]
        return zip(slot[words[found]].tolist(), slot[made[found]].tolist(), strict=True)
