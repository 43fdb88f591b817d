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
    #: For each word: one that stands for all that share its stem, derived words included.
    family: Array = field(default_factory=lambda: np.zeros(0, int))

    @classmethod
    def of(
        cls,
        forms: Sequence[WordForm],
        counts: Array,
        lexeme: Array,
        slot: Array,
        recall: Array,
        tolerance: Array,
        failure_rate: float,
    ) -> "Paradigms":
        """A slot is productive by Yang's Tolerance Principle, e <= N / ln N.

        It must also have been seen to work, in enough forms for this `failure_rate` to have shown.
        """
        items, exceptions = tolerance
        tolerable = exceptions <= items / np.log(np.maximum(items, 3))
        productive = tolerable & (items - exceptions >= MISSED / failure_rate)
        return cls(
            forms[: len(counts)], counts, lexeme, slot, productive, recall, items, exceptions
        )
