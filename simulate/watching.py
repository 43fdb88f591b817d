"""Watching over a simulation: its progress bar, its checkpoints, and Ctrl-C."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wuglet.corpora.terms.ages import format_age
from wuglet.simulate.engine.clock import Simulation


class Progress:
    """A bar of the words heard, which names what is being done once they all have been."""

    def __init__(self, total: int, done: int, shown: bool) -> None:
        self.bar = None
        if shown:
            from tqdm import tqdm

            self.bar = tqdm(
                total=total,
                initial=done,
                unit=" words",
                unit_scale=True,
                mininterval=0.5,
                miniters=1,
            )

    def heard(self, simulation: Simulation) -> None:
        if self.bar is not None:
            # Plain text has no ages.
            doing = f"age {format_age(simulation.age)}" if simulation.age else "hearing"
            self.bar.set_description(doing, refresh=False)
            self.bar.update(simulation.learner.tokens_heard - self.bar.n)

    def begin(self, task: str) -> None:
        if self.bar is not None:
            self.bar.set_description(task)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()


def watch(
    simulation: Simulation,
    transcripts: int,
    progress: Progress,
    save: Callable[[], None],
    seconds: float,
) -> bool:
    """Run it, saving every so many seconds. If Ctrl-C stops it, save and return False."""
    position, last_saved = simulation.position, time.monotonic()
    with _stopping_gently() as stopped:
        for _ in simulation.steps(transcripts):
            if stopped.is_set():
                break
            if simulation.position > position:
                position = simulation.position
                progress.heard(simulation)
                if time.monotonic() - last_saved >= seconds:
                    save()
                    last_saved = time.monotonic()
        if stopped.is_set():
            save()
        return not stopped.is_set()


@contextmanager
def _stopping_gently() -> Iterator[threading.Event]:
    """Ctrl-C waits for the current step, so that the state is whole. A second one does not."""
    stopped = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield stopped
        return

    def interrupt(*_: object) -> None:
        stopped.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, interrupt)
    try:
        yield stopped
    finally:
        signal.signal(signal.SIGINT, previous)
