"""What a learner knows of words: which are forms of one lexeme, and which slot each fills."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import WordForm

#: In place of a slot, for a word that fills none.
NO_SLOT = -1
#: A form never heard is missed once it should have been heard this often. It is also how many
#: exceptions could still lie unmet, at 95% confidence, when none has been.
MISSED = 3


@dataclass(frozen=True)
class Paradigms:
    """Every field but `forms` is a plain array, which the learner does not change afterwards.

    Slots have no labels, and their numbers may change from one consolidation to the next.
    """

    forms: Sequence[WordForm]
    #: For each word: how often it was heard, 0 once forgotten.
    counts: Array
    #: For each word: the number of its lexeme's citation form. A lone word has its own.
    lexeme: Array
    #: For each word: its slot, or `NO_SLOT`. Irregular forms share the slot of regular ones.
    slot: Array
    #: For each slot: whether the learner would extend it to a new stem.
    productive: Array
    #: For each word: the probability that it comes to mind when its slot is wanted.
    recall: Array = field(default_factory=lambda: np.zeros(0))
    #: For each slot: the Tolerance Principle's N and e.
    items: Array = field(default_factory=lambda: np.zeros(0, int))
    exceptions: Array = field(default_factory=lambda: np.zeros(0, int))

    @classmethod
    def of(
        cls,
        forms: Sequence[WordForm],
        counts: Array,
        lexeme: Array,
        slot: Array,
        recall: Array,
        tolerance: Array,
    ) -> "Paradigms":
        """A slot is productive by Yang's Tolerance Principle, e <= N / ln N.

        It must also have passed enough tests that a higher rate of exceptions would have shown.
        """
        items, exceptions, passed = tolerance
        bearable = 1 / np.log(np.maximum(items, 3))
        productive = (exceptions <= items * bearable) & (passed * bearable >= MISSED)
        return cls(
            forms[: len(counts)], counts, lexeme, slot, productive, recall, items, exceptions
        )
