"""What a learner knows of words: which are forms of one lexeme, and which slot each fills."""

from collections.abc import Sequence
from dataclasses import dataclass

from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import WordForm

#: In place of a slot, for a word that fills none.
NO_SLOT = -1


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
