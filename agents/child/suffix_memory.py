"""Bounded counts of the affixes that unexplained words end or begin with."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from wuglet.agents.splits import EMPTY
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array

COUNTERS_PER_SUFFIX = 8
#: What is left of a suffix's count after a turn in play, so that others get theirs.
_LEFT_AFTER_TURN = 0.7


class SuffixMemory(Stateful):
    """A Misra-Gries summary: never more than 8N counters, of which the top N are in play."""

    def __init__(self) -> None:
        self.counters: dict[int, float] = {}

    def notice(self, affixes: Iterable[int], n_suffixes: int) -> None:
        capacity = COUNTERS_PER_SUFFIX * n_suffixes
        # A new stage may have lowered the budget.
        counters = {affix: self.counters[affix] for affix in self._ranked()[:capacity]}
        for affix in affixes:
            if affix in counters:
                counters[affix] += 1
            elif len(counters) < capacity:
                counters[affix] = 1
            else:
                counters = {kept: count - 1 for kept, count in counters.items() if count > 1}
        self.counters = counters

    def take_turn(self, n_suffixes: int) -> Array:
        """The codes now in play, sorted. Every word has the empty suffix, so it is one."""
        chosen = self._ranked()[: n_suffixes - 1]
        for affix in chosen:
            self.counters[affix] *= _LEFT_AFTER_TURN
        return np.sort(np.array([EMPTY, *chosen], np.int64))

    def _ranked(self) -> list[int]:
        return sorted(self.counters, key=self.counters.__getitem__, reverse=True)

    def state(self) -> dict[str, Any]:
        return {
            "affixes": np.array(list(self.counters), np.int64),
            "counts": np.array(list(self.counters.values()), float),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.counters = dict(zip(state["affixes"].tolist(), state["counts"].tolist(), strict=True))
