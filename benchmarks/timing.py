"""Timing a command, a call of the API or a peer, each in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

WUGLET = str(Path(sys.executable).with_name("wuglet"))
#: Each argument is a run's overrides, as JSON. The imports are not timed.
_API = """
import json, sys, time, wuglet
run = wuglet.run
start = time.perf_counter()
tokens = sum(run(overrides=json.loads(one)).summary["tokens"] for one in sys.argv[1:])
print(time.perf_counter() - start, tokens)
"""
#: Anything slower than this is not timed again, once the cache is full.
_REPEAT_BELOW_SECONDS = 8


class Timing(NamedTuple):
    seconds: float
    tokens: int
    mebibytes: float

    @property
    def rate(self) -> float:
        return self.tokens / self.seconds


class Stopwatch:
    """A timing is the best of `repeats`."""

    def __init__(self, cache: Path, repeats: int) -> None:
        self._cache, self._repeats = cache, repeats

    def bare(self, arguments: list[str], succeeds: bool = True) -> Timing:
        return self._best(lambda: _spawn([WUGLET, *arguments], self._cache, succeeds)[0])

    def command(self, arguments: list[str], cold: bool = False) -> Timing:
        def once() -> Timing:
            with tempfile.TemporaryDirectory() as scratch:
                words = [WUGLET, *arguments, f"hydra.run.dir={scratch}/out"]
                timing, _ = _spawn(words, Path(scratch) if cold else self._cache)
                summaries = (
                    json.loads(p.read_bytes()) for p in Path(scratch).rglob("summary.json")
                )
                return timing._replace(tokens=sum(summary["tokens"] for summary in summaries))

        return self._best(once)

    def api(self, *runs: list[str]) -> Timing:
        return self._self_timed(["-c", _API, *map(json.dumps, runs)])

    def peer(self, name: str, *corpus: str) -> Timing:
        return self._self_timed([str(Path(__file__).with_name("peers.py")), name, *corpus])

    def sweep_and_api(self, sweep: list[str], runs: list[list[str]]) -> tuple[Timing, Timing]:
        """They take turns, since the machine's speed drifts. This is the pair of median ratio."""
        once = Stopwatch(self._cache, 1)
        pairs = [(once.command(sweep), once.api(*runs)) for _ in range(2 * self._repeats - 1)]
        return sorted(pairs, key=lambda pair: pair[0].seconds / pair[1].seconds)[len(pairs) // 2]

    def _self_timed(self, arguments: list[str]) -> Timing:
        def once() -> Timing:
            timing, output = _spawn([sys.executable, *arguments], self._cache)
            seconds, tokens = output.split()[-2:]
            return Timing(float(seconds), int(tokens), timing.mebibytes)

        return self._best(once)

    def _best(self, once: Callable[[], Timing]) -> Timing:
        """A run that had to fill the cache is always followed by another."""
        entries = len(os.listdir(self._cache))
        timings = [once()]
        if len(os.listdir(self._cache)) > entries:
            timings = [min(timings[0], once())]
        while len(timings) < self._repeats and timings[-1].seconds < _REPEAT_BELOW_SECONDS:
            timings.append(once())
        return min(timings)


def _spawn(command: list[str], cache: Path, succeeds: bool = True) -> tuple[Timing, str]:
    env = os.environ | {"WUGLET_CACHE_DIR": str(cache)}
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        with subprocess.Popen(
            command, env=env, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as child:
            output = child.stdout.read() if child.stdout else ""
            _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if bool(status) == succeeds:
            errors.seek(0)
            sys.exit(f"{errors.read()}\nUnexpected exit status {status}: {' '.join(command)}")
    return Timing(
        seconds, 0, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    ), output
