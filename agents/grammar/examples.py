"""Understanding a question: which words it names, and which two slots its example shows."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np

from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import MIN_LEXEMES, Rewrite, rewrite_between
from wuglet.agents.grouping import best_of_each, stable_order
from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import WordForm

#: An example's slots are trusted if this many pairs fill them,
_ENOUGH = 3
#: and unless other slots differ as it does this many times as often.
_OUTNUMBERED = 8
#: The slots of a base and of the form made from it.
Slots: TypeAlias = tuple[int, int]
Example: TypeAlias = tuple[WordForm, WordForm]


class Examples:
    def __init__(self, paradigms: Paradigms, index: FormIndex) -> None:
        self.paradigms, self._index = paradigms, index
        self._sources: dict[int, tuple[Array, Counter[int]]] = {}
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
            if (typical or commonest < _ENOUGH) and self._n_pairs(own) >= _ENOUGH:
                return own
        # Of two that are as usual, the smaller is the more its own.
        best = min(usual, key=lambda s: (-usual[s], self._n_pairs(s)), default=None)
        return best if commonest >= MIN_LEXEMES else None

    def parallels(self, example: Example) -> list[Slots]:
        """The pairs of slots that often differ as the example does, the commonest first."""
        usual = self._usual(*example).most_common()
        return [
            slots
            for slots, n in usual
            if n >= max(MIN_LEXEMES, usual[0][1] / _OUTNUMBERED)
            and n * _OUTNUMBERED >= self._n_pairs(slots)
        ]

    def way_from(self, source: int, between: list[Slots]) -> Slots:
        """For a stem in this slot, which may not be the example's: the way to a like target."""
        if alike := [slots for slots in between if slots[0] == source]:
            return alike[0]
        best = max(((source, target) for _, target in between), key=self._n_pairs)
        return best if source != NO_SLOT and self._n_pairs(best) >= _ENOUGH else between[0]

    def pairs(self, source: int, target: int) -> Array:
        """A row of bases, and one of their forms in the target."""
        pairs = self._from(source)[0]
        return pairs.compress(self.paradigms.slot[pairs[1]] == target, 1)

    def _n_pairs(self, slots: Slots) -> int:
        return self._from(slots[0])[1][slots[1]]

    def _from(self, source: int) -> tuple[Array, Counter[int]]:
        """Each lexeme's commonest form in this slot beside its others, and their slots' counts."""
        if source not in self._sources:
            lexeme, slot, words = self.paradigms.lexeme, self.paradigms.slot, self._inflected
            base = lexeme[words]
            if source != NO_SLOT:
                own, commonest = words[slot[words] == source], np.full(len(lexeme), -1)
                own = own[best_of_each(lexeme[own], self.paradigms.counts[own])]
                commonest[lexeme[own]] = own
                base = commonest[base]
            pairs = np.array([base, words]).compress((base >= 0) & (base != words), 1)
            self._sources[source] = pairs, Counter(slot[pairs[1]].tolist())
        return self._sources[source]

    def _usual(self, base: WordForm, derived: WordForm) -> Counter[Slots]:
        rewrite = rewrite_between(base.sounds, derived.sounds)
        if rewrite not in self._shown:
            self._shown[rewrite] = Counter(self._differing_by(rewrite))
        return self._shown[rewrite]

    def _differing_by(self, rewrite: Rewrite) -> Iterable[Slots]:
        """The slots of each two forms of a lexeme that differ so, the oldest lexeme first."""
        lexeme, slot, (words, lexemes) = self.paradigms.lexeme, self.paradigms.slot, self._members
        made = self._sounding[self._index.rewritten(rewrite, words)]
        found = np.flatnonzero((made >= 0) & (lexeme[made] == lexemes) & (slot[made] != NO_SLOT))
        found = found[stable_order(words[lexemes.searchsorted(lexemes[found])])]
        return zip(slot[words[found]].tolist(), slot[made[found]].tolist(), strict=True)

    @cached_property
    def _sounding(self) -> Array:
        """For the key of some sounds: the commonest known word that has them, or -1."""
        counts, keys = self.paradigms.counts, self._index.keys
        words = np.flatnonzero(counts)[::-1]
        words = words[best_of_each(keys[words], counts[words])]
        commonest = np.full(keys.max(initial=0) + 1, -1)
        commonest[keys[words]] = words
        return commonest

    @cached_property
    def _inflected(self) -> Array:
        """The forms of the lexemes that have several."""
        return np.flatnonzero(np.bincount(self.paradigms.lexeme)[self.paradigms.lexeme] > 1)

    @cached_property
    def _members(self) -> tuple[Array, Array]:
        """Those forms in order of lexeme, and their lexemes."""
        lexeme = self.paradigms.lexeme
        words = self._inflected[stable_order(lexeme[self._inflected])]
        return words, lexeme[words]

    def forms_of(self, lexeme: int) -> list[int]:
        words, lexemes = self._members
        return words[lexemes.searchsorted(lexeme) : lexemes.searchsorted(lexeme, "right")].tolist()

    def _number(self, form: WordForm) -> int | None:
        return self._sounded(form) if (word := self._known(form)) is None else word

    def _sounded(self, form: WordForm) -> int | None:
        """A spelled word is not taken for its homophone, but typed sounds are looked up."""
        key = self._index.key_of.get(form.sounds, len(self._sounding))
        if key >= len(self._sounding) or form.spelling.replace(".", "") != "".join(form.sounds):
            return None
        return None if (word := int(self._sounding[key])) < 0 else word

    def _known(self, form: WordForm) -> int | None:
        word = self._index.numbers.get(form)
        return word if word is not None and self.paradigms.counts[word] else None

    def stem_number(self, stem: WordForm, source: int) -> int | None:
        """A novel stem is not taken for an inflected word that it sounds like: bize is not buys."""
        if (word := self._known(stem)) is not None or (word := self._sounded(stem)) is None:
            return word
        is_stem = self.paradigms.lexeme[word] == word or self.paradigms.slot[word] == source
        return word if is_stem else None
