"""What the learner keeps of each word between consolidations."""

import numpy as np

from wuglet.agents.grouping import padded
from wuglet.agents.lexicon import LONGEST_WORD
from wuglet.agents.paradigms import NO_SLOT
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array


class WordStore(Stateful):
    saved = (
        *("family", "lexeme", "cut", "inflection_class", "slot", "confidence"),
        *("rival", "log_odds", "parts"),
    )

    def __init__(self) -> None:
        #: The head of its family, and the citation form of its lexeme.
        self.family: Array = np.zeros(0, np.int32)
        self.lexeme: Array = np.zeros(0, np.int32)
        #: The length of its stem.
        self.cut: Array = np.zeros(0, np.uint8)
        self.inflection_class: Array = np.zeros(0, np.uint8)
        self.slot: Array = np.zeros(0, np.int16)
        #: That it is the form of its lexeme for that slot.
        self.confidence: Array = np.zeros(0, np.float16)
        #: Its best proposal: the word that it would join, the log odds, and each cue's part.
        self.rival: Array = np.zeros(0, np.int32)
        self.log_odds: Array = np.zeros(0, np.float16)
        self.parts: Array = np.zeros((0, 0), np.float16)

    def extend(self, lengths: Array, n_cues: int) -> None:
        """Each new word starts alone, as a bare stem."""
        old, size = len(self.family), len(lengths)
        for name in ("family", "lexeme", "rival"):
            setattr(self, name, np.r_[getattr(self, name), np.arange(old, size, dtype=np.int32)])
        self.cut = np.r_[self.cut, lengths[old:]]
        self.slot = np.r_[self.slot, np.full(size - old, NO_SLOT, np.int16)]
        self.parts = self.parts.reshape(old, n_cues)
        for name in ("inflection_class", "confidence", "log_odds", "parts"):
            setattr(self, name, padded(getattr(self, name), size))

    def reset(self, forgotten: Array) -> None:
        """Make these words as new, with a stem as long as any that they may prove to have."""
        blank = WordStore()
        blank.extend(np.full(len(forgotten), LONGEST_WORD, np.uint8), self.parts.shape[1])
        for name in self.saved:
            values = getattr(self, name).copy()
            values[forgotten] = getattr(blank, name)[forgotten]
            setattr(self, name, values)

    def note(self, words: Array, rivals: Array, log_odds: Array, parts: Array | float) -> None:
        self.rival[words], self.log_odds[words], self.parts[words] = rivals, log_odds, parts
