"""Measuring a learner from outside as it goes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wuglet.agents.grammar.grammar import Grammar
from wuglet.agents.grouping import find
from wuglet.agents.interface import WHOLE, Learner, Links, Transform
from wuglet.agents.state import Stateful
from wuglet.analysis.history import LinkHistory
from wuglet.corpora.arrays import Array
from wuglet.corpora.probes import Probe
from wuglet.simulate.engine.probing import answer

# A link's key packs its transform, base and derived form in this many bits each.
_BITS = 21
_MASK = (1 << _BITS) - 1


class Recorder(Stateful):
    saved = ("transforms", "held", "events", "trajectory", "keys", "starts", "spells", "sittings")

    def __init__(self) -> None:
        #: Every transform ever held, and for each measurement the numbers of those then held.
        self.transforms: list[Transform] = []
        self.held: list[list[int]] = []
        #: The measurement, `adopted` or `retracted`, the transform's number, and its pairs.
        self.events: list[tuple[int, str, int, int]] = []
        self.trajectory: list[dict[str, Any]] = []
        #: The sorted keys of the links now held, and the measurements since which they have been.
        self.keys: Array = np.zeros(0, np.int64)
        self.starts: Array = np.zeros(0, np.int64)
        #: The key, start and stop of each link that was given up.
        self.spells: Array = np.zeros((3, 0), np.int64)
        #: For each wug test: the age, the tokens heard, and each probe's answer.
        self.sittings: list[tuple[float, int, list[Any]]] = []
        self.grammar: Grammar | None = None
        self._answers: list[Any] | None = None

    def record(self, age: float, learner: Learner, closing: bool = False) -> None:
        """Note what a consolidation changed. The last one also takes in the forms kept by rote."""
        self.grammar = Grammar(learner) if closing else None
        self._answers = None
        links = self.grammar.links() if self.grammar else learner.links()
        step = len(self.trajectory)
        numbers = {transform: number for number, transform in enumerate(self.transforms)}
        held = [numbers.setdefault(transform, len(numbers)) for transform in learner.transforms()]
        self.transforms = list(numbers)
        before = self.held[-1] if self.held else []
        sizes = np.bincount(links.transform[links.transform != WHOLE], minlength=len(held)).tolist()
        self.events += [(step, "retracted", number, 0) for number in before if number not in held]
        self.events += [
            (step, "adopted", n, size)
            for n, size in zip(held, sizes, strict=True)
            if n not in before
        ]
        self.held.append(held)
        self._track(links, held, step)
        counts = {"types": len(learner.forms), "transforms": len(held), "pairs": len(links.base)}
        self.trajectory.append(
            {"age_months": age, "tokens_heard": learner.tokens_heard} | counts | learner.footprint()
        )

    def _track(self, links: Links, held: list[int], step: int) -> None:
        numbers = np.array([*held, WHOLE], np.int64)[links.transform] + 1
        keys = np.sort((numbers << _BITS | links.base) << _BITS | links.derived)
        ended = find(keys, self.keys) < 0
        closed = (self.keys[ended], self.starts[ended], np.full(ended.sum(), step))
        self.spells = np.hstack([self.spells, closed])
        self.keys, self.starts = keys, np.r_[self.starts, step][find(self.keys, keys)]

    def probe(self, age: float, learner: Learner, probes: Sequence[Probe]) -> None:
        if not probes:
            return
        if self._answers is None:
            self._answers = answer(self.grammar or Grammar(learner), probes)
        # The end of a run can fall on a test's own moment, and then has the later word.
        self.sittings = [sitting for sitting in self.sittings if sitting[0] != age]
        self.sittings.append((age, learner.tokens_heard, self._answers))

    def learner_changed(self) -> None:
        self._answers = None

    def link_history(self, words: list[str]) -> LinkHistory:
        still_held = (self.keys, self.starts, np.full(len(self.keys), len(self.trajectory)))
        keys, start, stop = np.hstack([self.spells, still_held])
        ages, tokens = (
            np.array([row[name] for row in self.trajectory])
            for name in ("age_months", "tokens_heard")
        )
        transform = (keys >> 2 * _BITS) - 1
        return LinkHistory(
            ages,
            tokens,
            self.held,
            words,
            keys >> _BITS & _MASK,
            keys & _MASK,
            transform,
            start,
            stop,
        )

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.transforms = [Transform.of(*parts) for parts in self.transforms]
        self.sittings = [
            (age, tokens, [(sounds and tuple(sounds), how) for sounds, how in answers])
            for age, tokens, answers in self.sittings
        ]
