"""The SimPy clock, which is the child's age in months."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from fractions import Fraction
from math import ceil
from typing import Any, ClassVar, NamedTuple

import simpy
from threadpoolctl import threadpool_limits

from wuglet.agents.interface import Learner
from wuglet.agents.state import Stateful
from wuglet.corpora.stream import Stream
from wuglet.simulate.engine.recorder import Recorder

# What happens at one age is kept an instant apart, by utterance and then by process. SimPy
# would otherwise order it by when it was scheduled, which differs in a resumed run.
_INSTANT = Fraction(1, 10**30)


class Moment(NamedTuple):
    """An age, and how many utterances have been heard by then."""

    age: float
    position: int


class Process(Stateful, ABC):
    """Something that happens at times of its own. All its state is in `saved` attributes."""

    @abstractmethod
    def due(self, simulation: "Simulation") -> Moment | None:
        """When it next acts, or None if it never will. `act` must move this on."""

    @abstractmethod
    def act(self, simulation: "Simulation") -> None: ...


class Periodic(Process):
    """Calls `tick` every so many months, skipping the periods in which nothing was heard."""

    saved: ClassVar[tuple[str, ...]] = ("transcripts_seen",)

    def __init__(self, every: float = 1) -> None:
        self.every = every
        self.transcripts_seen = 0

    def due(self, simulation: "Simulation") -> Moment | None:
        stream = simulation.stream
        if self.transcripts_seen == len(stream.ages):
            return None
        next_age = float(stream.ages[self.transcripts_seen])
        age = max(ceil(next_age / self.every) * self.every, next_age)
        return Moment(age, stream.position_after(stream.transcripts_until(age)))

    def act(self, simulation: "Simulation") -> None:
        self.transcripts_seen = simulation.stream.transcripts_until(simulation.now)
        self.tick(simulation)

    @abstractmethod
    def tick(self, simulation: "Simulation") -> None: ...


class Simulation:
    def __init__(
        self, stream: Stream, learner: Learner, recorder: Recorder, processes: dict[str, Process]
    ):
        self.stream, self.learner, self.recorder = stream, learner, recorder
        self.processes = processes
        self.position = 0
        #: The clock's age, which between transcripts is past `age`.
        self.now = 0.0
        #: Set this to stop after the current step, with a state that can be resumed.
        self.interrupted = False

    @property
    def age(self) -> float:
        """The child's age at the last utterance heard."""
        return self.stream.age_at(self.position)

    def hear_until(self, position: int) -> None:
        if position > self.position:
            self.learner.hear(self.stream.speech(self.position, position))
            self.position = position

    def consolidate(self, closing: bool = False) -> None:
        self.learner.consolidate(closing)
        self.recorder.record(self.age, self.learner, closing)

    def run(self, transcripts: int) -> None:
        """Run until this many of the stream's transcripts have been heard."""
        end = Moment(
            float(self.stream.ages[transcripts - 1]), self.stream.position_after(transcripts)
        )
        clock = simpy.Environment()
        for order, process in enumerate(self.processes.values()):
            clock.process(self._live(clock, process, order, end))
        # Sums split over threads round differently, which would tie results to the core count.
        with threadpool_limits(1):
            while not self.interrupted and clock.peek() != simpy.core.Infinity:
                clock.step()

    def _live(
        self, clock: simpy.Environment, process: Process, order: int, end: Moment
    ) -> Generator[simpy.Event, None, None]:
        while (moment := process.due(self)) is not None and moment <= end:
            time = Fraction(moment.age) + (moment.position * len(self.processes) + order) * _INSTANT
            delay: Any = time - clock.now
            yield clock.timeout(delay)
            self.now = moment.age
            self.hear_until(moment.position)
            process.act(self)

    def state(self) -> dict[str, Any]:
        return {
            "position": self.position,
            "learner": self.learner.state(),
            "recorder": self.recorder.state(),
            "processes": {name: process.state() for name, process in self.processes.items()},
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.position = state["position"]
        self.learner.restore(state["learner"])
        self.recorder.restore(state["recorder"])
        for name, process in self.processes.items():
            process.restore(state["processes"][name])
