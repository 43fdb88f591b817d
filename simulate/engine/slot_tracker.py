"""Following lexemes and slots from one consolidation to the next."""

import numpy as np

from wuglet.agents.paradigms import NO_SLOT, Paradigms
from wuglet.agents.state import Stateful
from wuglet.analysis.measuring.history import ParadigmHistory
from wuglet.corpora.arrays import Array


class SlotTracker(Stateful):
    """A learner may renumber its slots, so they get lasting numbers here. Only changes are kept."""

    saved = ("lexeme", "slot", "numbers", "slots", "sizes", "productive", "changes")

    def __init__(self) -> None:
        #: Each word's last analysis, and the lasting number of each slot that the learner has.
        self.lexeme: Array = np.zeros(0, np.int32)
        self.slot: Array = np.zeros(0, np.int32)
        self.numbers: Array = np.zeros(0, np.int32)
        #: See `ParadigmHistory`.
        self.slots = 0
        self.sizes: list[int] = []
        self.productive: list[Array] = []
        self.changes: list[Array] = []

    def note(self, paradigms: Paradigms) -> None:
        size, known = len(paradigms.lexeme), len(self.lexeme)
        lexeme = np.r_[self.lexeme, np.arange(known, size)]
        slot = np.r_[self.slot, np.full(size - known, NO_SLOT)]
        self.numbers = self._lasting_numbers(slot, paradigms.slot, len(paradigms.productive))
        self.lexeme = paradigms.lexeme.astype(np.int32)
        self.slot = _renumbered(paradigms.slot, self.numbers)
        words = np.flatnonzero((self.lexeme != lexeme) | (self.slot != slot))
        self.changes.append(np.array([words, self.lexeme[words], self.slot[words]], np.int32))
        self.productive.append(self.numbers[paradigms.productive.astype(bool)])
        self.sizes.append(size)

    def _lasting_numbers(self, before: Array, now: Array, slots: int) -> Array:
        """A slot continues the one with which it shares most forms, if half of either's."""
        both = (before != NO_SLOT) & (now != NO_SLOT)
        keys, shared = np.unique(before[both] * np.int64(slots) + now[both], return_counts=True)
        old, new = np.divmod(keys, max(slots, 1))
        smaller = np.minimum(np.bincount(before + 1)[old + 1], np.bincount(now + 1)[new + 1])
        order = np.argsort(-shared, kind="stable")
        order = order[(2 * shared >= smaller)[order]]
        numbers, continued = [NO_SLOT] * slots, set()
        for earlier, later in zip(old[order].tolist(), new[order].tolist(), strict=True):
            if numbers[later] == NO_SLOT and earlier not in continued:
                numbers[later] = earlier
                continued.add(earlier)
        lasting = np.array(numbers, np.int32)
        fresh = np.flatnonzero(lasting == NO_SLOT)
        lasting[fresh] = self.slots + np.arange(len(fresh))
        self.slots += len(fresh)
        return lasting

    def history(self) -> ParadigmHistory:
        gone = np.ones(self.slots, bool)
        gone[self.numbers] = False
        final = np.argsort(np.r_[self.numbers, np.flatnonzero(gone)])
        changes = [np.array([*rows[:2], _renumbered(rows[2], final)]) for rows in self.changes]
        productive = [final[numbers] for numbers in self.productive]
        return ParadigmHistory(self.slots, list(self.sizes), productive, changes)


def _renumbered(slots: Array, numbers: Array) -> Array:
    return np.r_[numbers, NO_SLOT].astype(np.int32)[slots]
