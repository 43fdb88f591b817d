"""Running a sweep's jobs on this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from concurrent.futures.process import ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from joblib.externals import loky

from wuglet.simulate.failures import OUT_OF_MEMORY
from wuglet.simulate.sweeps.attempt import Outcome, attempt, failure
from wuglet.simulate.sweeps.jobs import Job

_PATIENCE_SECONDS = 0.3


def run_here(
    jobs: list[Job], workers: int | None, meanwhile: Callable[[], None]
) -> Iterator[Outcome]:
    """Each job's outcome as it ends. A worker keeps its libraries and corpora from job to job.

    `meanwhile` is called whenever other processes have the work, and this one is free.
    """
    workers = min(workers or loky.cpu_count(), len(jobs))
    if workers <= 1:
        yield from map(attempt, jobs)
        return
    # A long run that started last would leave the other cores idle.
    waiting = deque(sorted(jobs, key=lambda job: -job.size))
    while waiting:
        yield from _until_a_worker_dies(waiting, workers, meanwhile)


def _until_a_worker_dies(
    waiting: deque[Job], workers: int, meanwhile: Callable[[], None]
) -> Iterator[Outcome]:
    others = set(multiprocessing.active_children())
    running: dict[Future[Outcome], Job] = {}
    broken = False
    with _pool(workers) as pool:
        try:
            while running or (waiting and not broken):
                # Nothing is queued ahead, so that an interruption starts nothing new.
                while waiting and len(running) < workers and not broken:
                    running[pool.submit(_interruptibly, waiting[0])] = waiting[0]
                    waiting.popleft()
                meanwhile()
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    job = running.pop(future)
                    if isinstance(future.exception(), BrokenExecutor):
                        broken = True
                        yield failure(job, f"a worker was killed, most likely as {OUT_OF_MEMORY}")
                    else:
                        yield future.result()
        except BaseException:
            # A terminal's Ctrl-C has reached the workers too, but a notebook's has not.
            if wait(running, _PATIENCE_SECONDS).not_done:
                for worker in set(multiprocessing.active_children()) - others:
                    assert worker.pid
                    with suppress(ProcessLookupError):
                        os.kill(worker.pid, signal.SIGINT)
            raise


def _pool(workers: int) -> Executor:
    """A fork starts with all that is loaded, but is safe only from a process of one thread."""
    options: dict[str, Any] = {"initializer": _start_worker, "initargs": (os.getpid(),)}
    threads = "/proc/self/task"
    if os.path.isdir(threads) and len(os.listdir(threads)) == 1:
        return ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), **options)
    return loky.ProcessPoolExecutor(workers, env={"OPENBLAS_NUM_THREADS": "1"}, **options)


def _start_worker(parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(_PATIENCE_SECONDS)
        os._exit(1)

    # Searching what was inherited for cycles would copy every page of it.
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()


def _interruptibly(job: Job) -> Outcome:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return attempt(job)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
