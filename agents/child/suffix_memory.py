"""Bounded counts of the affixes that unexplained words end or begin with."""

from collections.abc import Iterable

from wuglet.agents.state import Stateful

COUNTERS_PER_SUFFIX = 8
#: What is left of an affix's count after a turn in play, so that others get theirs.
_LEFT_AFTER_TURN = 0.7


class SuffixMemory(Stateful):
    """A Misra-Gries summary: never more than 8N counters, of which the top N are in play."""

    saved = ("counters",)

    def __init__(self) -> None:
        self.counters: dict[str, float] = {}

    def notice(self, affixes: Iterable[str], n_suffixes: int) -> None:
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

    def take_turn(self, n_suffixes: int) -> list[str]:
        """The affixes now in play. Every word has the empty one, so that is the Nth."""
        chosen = self._ranked()[: n_suffixes - 1]
        for affix in chosen:
            self.counters[affix] *= _LEFT_AFTER_TURN
        return chosen

    def _ranked(self) -> list[str]:
        return sorted(self.counters, key=self.counters.__getitem__, reverse=True)
