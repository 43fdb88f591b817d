"""Naming a learner's slots and transforms by the %mor of their forms. No learner sees the names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wuglet.analysis.annotations import Annotations
from wuglet.analysis.english.brown import REGULAR_OF
from wuglet.analysis.history import Analyses
from wuglet.corpora.arrays import Array


class Labelled(NamedTuple):
    """The learner's paradigms at one consolidation, as the analysis sees them."""

    analyses: Analyses
    #: For each word: whether it fills a slot of a lexeme that %mor agrees it belongs to.
    placed: Array
    #: For each slot and morpheme: whether the slot's forms have that label, and whether the
    #: citation forms that they are made from have it.
    of_slot: Array
    of_bases: Array


class Labeller:
    def __init__(self, words: Sequence[str], annotations: Annotations) -> None:
        self.words, self.annotations = words, annotations
        self.names = list(dict.fromkeys([*annotations.morphemes, *REGULAR_OF.values()]))
        numbers = {word: number for number, word in enumerate(words)}
        #: For each word and morpheme: how often the word carried it, and its first such token.
        self.counts = np.zeros((len(words), len(self.names)), int)
        self.firsts = np.full(self.counts.shape, np.inf)
        for column, carriers in enumerate(annotations.morphemes.values()):
            for word, seen in carriers.items():
                if (row := numbers.get(word)) is not None:
                    self.counts[row, column], self.firsts[row, column] = seen
        #: The same, with irregular forms under the morpheme whose slot they share.
        self._slot_firsts = self.firsts.copy()
        for irregular in REGULAR_OF.keys() & self.names:
            own, shared = (self.names.index(name) for name in (irregular, REGULAR_OF[irregular]))
            self._slot_firsts[:, shared] = self.firsts[:, [own, shared]].min(1)
            self._slot_firsts[:, own] = np.inf
        self._annotated = np.array([word in annotations.lemmas for word in words], bool)

    def related(self, bases: Array, forms: Array) -> Array:
        pairs = zip(bases.tolist(), forms.tolist(), strict=True)
        same, words = self.annotations.same_lexeme, self.words
        return np.array([same(words[base], words[form]) for base, form in pairs], bool)

    def label(
        self, forms: Array, groups: Array, right: Array, size: int, tokens: float = np.inf
    ) -> Array:
        """For each group and morpheme, whether the group has that label after so many tokens.

        A group is named for the morpheme that most of its forms carry, and for any that at least
        half as many carry, since one form may serve several. Together these must account for
        most of its forms. A form that is not `right`, being tied to the wrong word, carries none.
        """
        member, morpheme = np.nonzero((self._slot_firsts[forms] < tokens) & right[:, None])
        width = len(self.names)
        tally = np.bincount(groups[member] * width + morpheme, minlength=size * width)
        tally = tally.reshape(size, width)
        labels = (2 * tally >= tally.max(1, keepdims=True)) & (tally > 0)
        explained = np.zeros(len(forms), bool)
        explained[member[labels[groups[member], morpheme]]] = True
        members = np.bincount(groups[self._annotated[forms]], minlength=size)
        return labels & (2 * np.bincount(groups[explained], minlength=size) > members)[:, None]

    def through_time(self, history: Iterable[Analyses], tokens: Array) -> Iterator[Labelled]:
        known = np.arange(len(self.words))
        right = np.ones(len(self.words), bool)
        for analyses, heard in zip(history, tokens.tolist(), strict=True):
            lexeme, slot, productive = analyses
            moved = np.flatnonzero(lexeme != known[: len(lexeme)])
            known[moved] = lexeme[moved]
            right[moved] = (lexeme[moved] == moved) | self.related(lexeme[moved], moved)
            placed = right[: len(slot)] & (slot >= 0)
            forms = np.flatnonzero(slot >= 0)
            # A citation form fills no slot, but a productive slot leads back to it as well.
            cited = forms[slot[lexeme[forms]] < 0]
            yield Labelled(
                analyses,
                placed,
                self.label(forms, slot[forms], placed[forms], len(productive), heard),
                self.label(lexeme[cited], slot[cited], placed[cited], len(productive), heard),
            )
