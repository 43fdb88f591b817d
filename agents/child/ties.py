"""The learner's own record of which words are linked."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.grouping import rows_of
from wuglet.corpora.arrays import Array


class Ties(NamedTuple):
    """Pairs of words, each with the place of the rule between them, or `WHOLE`."""

    base: Array
    derived: Array
    rule: Array
    log_odds: Array

    def where(self, rows: Array) -> "Ties":
        rows = rows_of(rows)
        return Ties(*(column[rows] for column in self))

    def among(self, words: Array) -> "Ties":
        return self.where(words[self.base] & words[self.derived])

    def of_rule(self, place: int) -> tuple[Array, Array, Array]:
        own = self.where(self.rule == place)
        return own.base, own.derived, own.log_odds

    @classmethod
    def of(cls, *parts: "Ties") -> "Ties":
        none = (np.zeros(0, np.int32),) * 3 + (np.zeros(0, np.float32),)
        return cls(*(np.concatenate(c, dtype=c[0].dtype) for c in zip(none, *parts, strict=True)))
