"""Understanding a question: which words it names, and which two slots its example shows."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np

from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import MIN_LEXEMES, Rewrite, rewrite_between
from wuglet.agents.grouping import best_of_each, find
from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds, WordForm

#: An example's slots are trusted if this many pairs fill them,
_ENOUGH = 3
#: and unless other slots differ as it does this many times as often.
_OUTNUMBERED = 8
#: The slots of a base and of the form made from it.
Slots: TypeAlias = tuple[int, int]
Example: TypeAlias = tuple[WordForm, WordForm]


class Examples:
    def __init__(self, paradigms: Paradigms, index: FormIndex) -> None:
        self.paradigms, self._index, self._forms = paradigms, index, paradigms.forms
        self._between: dict[Slots, list[tuple[Sounds, Sounds]]] = {}
        self._shown: dict[Rewrite, Counter[Slots]] = {}

    def slots_shown(self, base: WordForm, derived: WordForm) -> Slots | None:
        """The example's own slots or, if it is not understood, those that usually differ so."""
        lexeme, slot = self.paradigms.lexeme, self.paradigms.slot
        a, b = self._number(base), self._number(derived)
        usual = self._usual(base, derived)
        commonest = max(usual.values(), default=0)
        if a is not None and b is not None and lexeme[a] == lexeme[b] and slot[b] != NO_SLOT:
            own = int(slot[a]), int(slot[b])
            typical = usual[own] >= max(MIN_LEXEMES, commonest / _OUTNUMBERED)
            if (typical or commonest < _ENOUGH) and len(self.pairs(*own)) >= _ENOUGH:
                return own
        # Of two that are as usual, the smaller is the more its own.
        best = min(usual, key=lambda s: (-usual[s], len(self.pairs(*s))), default=None)
        return best if commonest >= MIN_LEXEMES else None

    def parallels(self, example: Example) -> list[Slots]:
        """The pairs of slots that often differ as the example does, the commonest first."""
        usual = self._usual(*example).most_common()
        return [
            slots
            for slots, n in usual
            if n >= max(MIN_LEXEMES, usual[0][1] / _OUTNUMBERED)
            and n * _OUTNUMBERED >= len(self.pairs(*slots))
        ]

    def for_another_kind(self, source: int, between: list[Slots]) -> Slots:
        """For a stem in another slot than the example's: the way from there to a like target."""
        if alike := [slots for slots in between if slots[0] == source]:
            return alike[0]
        best = max(((source, target) for _, target in between), key=lambda s: len(self.pairs(*s)))
        return best if source != NO_SLOT and len(self.pairs(*best)) >= _ENOUGH else between[0]

    def pairs(self, source: int, target: int) -> list[tuple[Sounds, Sounds]]:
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

    def _usual(self, base: WordForm, derived: WordForm) -> Counter[Slots]:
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

    def forms_of(self, lexeme: int) -> list[int]:
        words, lexemes = self._members
        return words[lexemes.searchsorted(lexeme) : lexemes.searchsorted(lexeme, "right")].tolist()

    def _number(self, form: WordForm) -> int | None:
        """A spelled word is not taken for its homophone, but typed sounds are looked up."""
        word = self._known(form)
        if word is None and form.spelling.replace(".", "") == "".join(form.sounds):
            [word] = self._sounding(self._index.keys_of([form.sounds])).tolist()
        return None if word == -1 else word

    def _known(self, form: WordForm) -> int | None:
        word = self._index.numbers.get(form)
        return word if word is not None and self.paradigms.counts[word] else None

    def stem_number(self, stem: WordForm, source: int) -> int | None:
        """A novel stem is not taken for an inflected word that it sounds like: bize is not buys."""
        if (word := self._number(stem)) is None or self._known(stem) is not None:
            return word
        is_stem = self.paradigms.lexeme[word] == word or self.paradigms.slot[word] == source
        return word if is_stem else None
