"""The words heard so far, and how often."""

from typing import Any

import numpy as np

from wuglet.agents.grouping import tallied
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import WordForm


class Lexicon(Stateful):
    """A word is known while its count is above zero. Homophones are separate words."""

    saved = ("forms", "counts")

    def __init__(self) -> None:
        self.forms: list[WordForm] = []
        self.counts: Array = np.zeros(0)

    def count(self, tokens: Array) -> None:
        self.counts = tallied(self.counts, tokens, len(self.forms))

    def number(self, spelling: str) -> int | None:
        """The number of a known word."""
        known = np.flatnonzero(self.counts).tolist()
        return next((word for word in known if self.forms[word].spelling == spelling), None)

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.forms = [WordForm(spelling, tuple(sounds)) for spelling, sounds in self.forms]
