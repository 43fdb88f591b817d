"""Hearing, consolidating, forgetting, changing stage, probing and checkpointing."""

import time
from collections.abc import Callable, Sequence
from typing import Literal

from wuglet.corpora.probes import Probe
from wuglet.simulate.engine.clock import Moment, Periodic, Process, Simulation
from wuglet.simulate.settings.stages import Stage


class Hearing(Process):
    """Brings each transcript to its end. Other processes hear up to their own moments first."""

    saved = ("transcripts",)

    def __init__(self) -> None:
        self.on_progress: Callable[[], None] = lambda: None
        self.transcripts = 0

    def due(self, simulation: Simulation) -> Moment | None:
        stream, next_one = simulation.stream, self.transcripts
        if next_one == len(stream.ages):
            return None
        return Moment(float(stream.ages[next_one]), int(stream.ends[next_one]))

    def act(self, simulation: Simulation) -> None:
        self.transcripts += 1
        self.on_progress()


class Consolidating(Process):
    """At the end of the utterance that brings the learner to the tokens it asks for."""

    def due(self, simulation: Simulation) -> Moment | None:
        tokens, stream = simulation.learner.tokens_due(), simulation.stream
        if tokens is None or tokens > len(stream.tokens):
            return None
        position = int(stream.tokens_before.searchsorted(tokens))
        return Moment(stream.age_at(position), position)

    def act(self, simulation: Simulation) -> None:
        simulation.consolidate()


class AtAges(Process):
    """Consolidates at each of some ages, if there is anything new to learn from."""

    saved = ("done",)
    #: Whether it acts before or after the transcripts of exactly that age.
    side: Literal["left", "right"] = "right"

    def __init__(self, ages: Sequence[float]) -> None:
        self.ages = ages
        self.done = 0

    def due(self, simulation: Simulation) -> Moment | None:
        if self.done == len(self.ages):
            return None
        age, stream = self.ages[self.done], simulation.stream
        return Moment(age, stream.position_after(int(stream.ages.searchsorted(age, self.side))))

    def act(self, simulation: Simulation) -> None:
        self.done += 1
        if simulation.learner.tokens_heard > simulation.learner.tokens_consolidated:
            simulation.consolidate()


class Staging(AtAges):
    """Changes the learner's settings just before the first transcript of each stage."""

    side = "left"

    def __init__(self, stages: Sequence[Stage], ages: Sequence[float]) -> None:
        super().__init__(ages)
        self.stages = stages

    def act(self, simulation: Simulation) -> None:
        # Consolidating first gives even a short stage a result of its own.
        super().act(simulation)
        self.apply(simulation)

    def apply(self, simulation: Simulation) -> None:
        if self.done:
            self.stages[self.done - 1].apply(simulation.learner)


class Forgetting(Periodic):
    saved = (*Periodic.saved, "last_age")

    def __init__(self) -> None:
        super().__init__(every=1)
        self.last_age: float | None = None

    def tick(self, simulation: Simulation) -> None:
        if self.last_age is not None and simulation.learner.forget(simulation.now - self.last_age):
            simulation.recorder.learner_changed()
        self.last_age = simulation.now


class Probing(Periodic):
    def __init__(self, probes: Sequence[Probe], every: float) -> None:
        super().__init__(every)
        self.probes = probes

    def tick(self, simulation: Simulation) -> None:
        simulation.recorder.probe(simulation.age, simulation.learner, self.probes)


class Checkpointing(Periodic):
    """Saves at most once in so many seconds, so that short runs spend no time on it."""

    def __init__(self, save: Callable[[Simulation], None], seconds: float) -> None:
        super().__init__(every=1 / 4)
        self.save, self.seconds = save, seconds
        self.last_saved = time.monotonic()

    def tick(self, simulation: Simulation) -> None:
        if time.monotonic() - self.last_saved >= self.seconds:
            self.save(simulation)
            self.last_saved = time.monotonic()
