"""The words heard so far, their sounds, and how often each was heard."""

from itertools import chain
from typing import Any

import numpy as np

from wuglet.agents.grouping import tallied
from wuglet.agents.state import Stateful
from wuglet.agents.word_index import WordIndex
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds, WordForm, unstressed

#: A longer word is heard as context but not analysed, so that one freak cannot slow a whole run.
LONGEST_WORD = 48


class Lexicon(Stateful):
    """A word is known while its count is above zero. Homophones are separate words."""

    saved = ("forms", "counts", "alphabet", "sounds", "lengths")

    def __init__(self) -> None:
        self.forms: list[WordForm] = []
        self.counts: Array = np.zeros(0)
        #: Sounds are numbered from 1 as they are first heard.
        self.alphabet: dict[str, int] = {}
        self.sounds: Array = np.zeros(0, np.uint8)
        self.lengths: Array = np.zeros(0, np.uint8)

    def count(self, tokens: Array) -> None:
        self.counts = tallied(self.counts, tokens, len(self.forms))
        new = [f.sounds * (len(f.sounds) <= LONGEST_WORD) for f in self.forms[len(self.lengths) :]]
        alphabet = self.alphabet
        numbers = [alphabet.setdefault(s, len(alphabet) + 1) for s in chain.from_iterable(new)]
        self.sounds = np.r_[self.sounds, np.array(numbers, np.min_scalar_type(len(alphabet)))]
        self.lengths = np.r_[self.lengths, np.fromiter(map(len, new), np.uint8)]

    def index(self, exact: bool = False) -> WordIndex:
        """Unless `exact`, stems are alike whichever of their vowels bears the accent."""
        numbers = self.alphabet
        plains = [n if exact else numbers.get(unstressed(s), n) for s, n in numbers.items()]
        return WordIndex(self.sounds, self.lengths, self.counts > 0, np.array([0, *plains]))

    def spell(self, affix: str) -> Sounds:
        """The sounds of a string of sound numbers."""
        names = list(self.alphabet)
        return tuple(names[ord(number) - 1] for number in affix)

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.forms = [WordForm(spelling, tuple(sounds)) for spelling, sounds in self.forms]
