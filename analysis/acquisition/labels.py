"""Naming a learner's slots and transforms by the %mor of their forms. No learner sees the names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wuglet.analysis.english.brown import REGULAR_OF
from wuglet.analysis.measuring.history import Analyses
from wuglet.analysis.mor.annotations import Annotations
from wuglet.corpora.arrays import Array


class Labelled(NamedTuple):
    """The learner's paradigms at one consolidation, as the analysis sees them."""

    analyses: Analyses
    #: For each word: whether it fills a slot of a lexeme that %mor agrees it belongs to.
    placed: Array
    #: For each slot and morpheme: whether the slot's forms have that label, and whether the
    #: citation forms that they are made from have it, where those fill no slot of their own.
    of_slot: Array
    of_bases: Array


class Labeller:
    def __init__(self, words: Sequence[str], annotations: Annotations) -> None:
        self.words, self.annotations = words, annotations
        self.names = list(dict.fromkeys([*annotations.morphemes, *REGULAR_OF.values()]))
        self.numbers = numbers = {word: number for number, word in enumerate(words)}
        #: For each word and morpheme, how often the word carried it.
        self.counts = np.zeros((len(words), len(self.names)), int)
        for column, carriers in enumerate(annotations.morphemes.values()):
            known = [word for word in carriers if word in numbers]
            self.counts[[numbers[word] for word in known], column] = [carriers[w] for w in known]
        #: Whether it did, with irregular forms under the morpheme whose slot they share.
        self._carries = self.counts > 0
        for irregular in REGULAR_OF.keys() & self.names:
            own, shared = (self.names.index(name) for name in (irregular, REGULAR_OF[irregular]))
            self._carries[:, shared] |= self._carries[:, own]
            self._carries[:, own] = False
        self._annotated = np.array([word in annotations.lemmas for word in words], bool)

    def related(self, bases: Array, forms: Array) -> Array:
        pairs = zip(bases.tolist(), forms.tolist(), strict=True)
        same, words = self.annotations.same_lexeme, self.words
        return np.array([same(words[base], words[form]) for base, form in pairs], bool)

    def label(self, forms: Array, groups: Array, right: Array, size: int) -> Array:
        """For each group and morpheme, whether the group has that label.

        A group is named for the commonest morpheme among its forms, and for any other that
        most of them carry, since one form may serve several. It has no name unless most of its
        forms carry some morpheme. One that is not `right`, being tied to the wrong word, has none.
        """
        member, morpheme = np.nonzero(self._carries[forms] & right[:, None])
        width = len(self.names)
        tally = np.bincount(groups[member] * width + morpheme, minlength=size * width)
        tally = tally.reshape(size, width)
        inflected = np.zeros(len(forms), bool)
        inflected[member] = True
        members = np.bincount(groups[self._annotated[forms]], minlength=size)
        labels = (tally == tally.max(1, keepdims=True)) | (2 * tally > members[:, None])
        named = 2 * np.bincount(groups[inflected], minlength=size) > members
        return labels & (tally > 0) & named[:, None]

    def through_time(self, history: Iterable[Analyses]) -> Iterator[Labelled]:
        known = np.arange(len(self.words))
        linked = np.zeros(len(self.words), bool)
        for analyses in history:
            lexeme, slot, productive = analyses
            moved = np.flatnonzero(lexeme != known[: len(lexeme)])
            known[moved] = lexeme[moved]
            linked[moved] = (lexeme[moved] != moved) & self.related(lexeme[moved], moved)
            # A citation form is rightly placed only if something is rightly linked to it.
            right = linked[: len(slot)].copy()
            right[lexeme[right]] = True
            forms = np.flatnonzero(slot >= 0)
            # Where a citation form fills no slot, a productive slot leads back to it as well.
            cited = forms[slot[lexeme[forms]] < 0]
            yield Labelled(
                analyses,
                right & (slot >= 0),
                self.label(forms, slot[forms], right[forms], len(productive)),
                self.label(lexeme[cited], slot[cited], right[cited], len(productive)),
            )
