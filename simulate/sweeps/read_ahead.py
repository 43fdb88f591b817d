"""Getting a sweep's comparison ready while its workers are still busy."""

from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wuglet.analysis.comparing.gathering import Finished, Unfinished


class ReadAhead:
    """Loads the libraries and reads each run on a thread, so that no worker waits for its job."""

    def __init__(self, cohort: bool, report: bool) -> None:
        self._modules = ["comparing.gathering", *["comparing.cohort"] * cohort]
        self._modules += ["report.sweep_page"] * report
        self._thread: ThreadPoolExecutor | None = None
        self._runs: dict[Path, Future[Finished | Unfinished]] = {}

    def start(self) -> None:
        """Only after the workers have started, since a process with threads cannot fork."""
        if not self._thread:
            self._thread = ThreadPoolExecutor(1)
            for name in self._modules:
                self._thread.submit(import_module, f"wuglet.analysis.{name}")

    def run_ended(self, folder: Path) -> None:
        if self._thread:
            self._runs[folder] = self._thread.submit(_read_run, folder)

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(cancel_futures=True)

    def read_run(self, folder: Path) -> "Finished | Unfinished":
        """Once it is closed."""
        ahead = self._runs.get(folder)
        return ahead.result() if ahead and not ahead.cancelled() else _read_run(folder)


def _read_run(folder: Path) -> "Finished | Unfinished":
    from wuglet.analysis.comparing.gathering import read_run

    return read_run(folder)
