"""What a learner held at each measurement, as the analysis receives it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wuglet.corpora.arrays import Array


@dataclass
class LinkHistory:
    """Each row is a spell for which a link was held: from one measurement up to another."""

    #: For each measurement.
    ages: Array
    tokens: Array
    held_transforms: list[list[int]]
    #: Spellings by word number.
    words: list[str]
    #: For each spell. Transforms are numbered across the whole run, and whole links are -1.
    base: Array
    derived: Array
    transform: Array
    start: Array
    stop: Array
    #: Whether the two words were forms of one lexeme.
    inflection: Array | bool = True

    def held_at(self, measurement: int) -> Array:
        return (self.start <= measurement) & (measurement < self.stop)


class Analyses(NamedTuple):
    """For each word heard by then, its citation form and slot (-1 for none)."""

    lexeme: Array
    slot: Array
    #: For each slot of the whole run.
    productive: Array


@dataclass
class ParadigmHistory:
    """Yields the `Analyses` of each measurement in turn.

    A slot keeps one number for as long as it keeps its forms. Those that last to the end have the
    numbers that they have in the model.
    """

    #: How many slots there ever were.
    slots: int
    #: For each measurement: the words heard, the slots that were productive, and three rows with
    #: the words whose analysis changed, their lexemes and their slots.
    sizes: list[int]
    productive: list[Array]
    changes: list[Array]

    def __len__(self) -> int:
        return len(self.sizes)

    def __iter__(self) -> Iterator[Analyses]:
        words = max(self.sizes, default=0)
        lexeme, slot = np.arange(words), np.full(words, -1)
        for size, numbers, change in zip(self.sizes, self.productive, self.changes, strict=True):
            lexeme[change[0]], slot[change[0]] = change[1:]
            productive = np.zeros(self.slots, bool)
            productive[numbers] = True
            yield Analyses(lexeme[:size].copy(), slot[:size].copy(), productive)
