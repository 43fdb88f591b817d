"""Time Wuglet beside its peers, each in a process of its own, and print a Markdown table."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from peers import PEERS

WUGLET = str(Path(sys.executable).with_name("wuglet"))
CORPORA = {
    "Eve": ("brown-plus/Brown.zip", "Eve"),
    "Brown+": ("brown-plus", None),
    "Spanish": ("spanish", None),
    "eng-na": ("eng-na", None),
}
VARIANTS = (
    *("learner=child", "embedding=none", "embedding=lsa", "embedding=word2vec"),
    *("learner=lignos", "learner=tenenbaum", "learner=schone"),
)
API = """
import sys, time, wuglet
run = wuglet.run
start = time.perf_counter()
tokens = run(overrides=sys.argv[1:]).summary["tokens"]
print(time.perf_counter() - start, tokens)
"""
#: Anything slower than this is timed once.
REPEAT_BELOW_SECONDS = 8


class Timing(NamedTuple):
    seconds: float
    tokens: int
    mebibytes: float


def spawn(command: list[str], cache: Path, succeeds: bool = True) -> tuple[Timing, str]:
    env = os.environ | {"WUGLET_CACHE_DIR": str(cache)}
    start = time.perf_counter()
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if bool(status) == succeeds:
        sys.exit(f"unexpected exit status {status}: {' '.join(command)}")
    mebibytes = usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return Timing(time.perf_counter() - start, 0, mebibytes), output


def self_timed(command: list[str], cache: Path) -> Timing:
    timing, output = spawn([sys.executable, *command], cache)
    seconds, tokens = output.split()[-2:]
    return Timing(float(seconds), int(tokens), timing.mebibytes)


def whole_command(arguments: list[str], cache: Path | None) -> Timing:
    """With no cache given, it starts from an empty one."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = f"hydra.{'sweep' if '-m' in arguments else 'run'}.dir={scratch}/out"
        timing, _ = spawn([WUGLET, *arguments, folder], cache or Path(scratch))
        summaries = Path(scratch).rglob("summary.json")
        return timing._replace(
            tokens=sum(json.loads(path.read_bytes())["tokens"] for path in summaries)
        )


def cases(
    options: argparse.Namespace, cache: Path
) -> Iterator[tuple[str, str, Callable[[], Timing]]]:
    yield "", "`wuglet --help`", lambda: spawn([WUGLET, "--help"], cache)[0]
    yield "", "a mistyped key", lambda: spawn([WUGLET, "learner.n_sufixes=3"], cache, False)[0]
    variants = [
        *VARIANTS,
        *[f"embedding=pretrained embedding.path={options.vectors}"] * bool(options.vectors),
    ]
    for name, (relative, child) in CORPORA.items():
        path = str(options.data / relative)
        corpus = [f"corpus.path='{path}'", *[f"corpus.child={child}"] * bool(child)]
        for peer in PEERS:
            command = [
                str(Path(__file__).with_name("peers.py")),
                peer,
                path,
                *filter(None, [child]),
            ]
            yield name, peer, partial(self_timed, command, cache)
        quiet = [*corpus, "report=false"]
        yield name, "learner=child, cold", partial(whole_command, quiet, None)
        for variant in variants:
            label = variant.split()[0]
            yield (
                name,
                f"{label}, command",
                partial(whole_command, [*quiet, *variant.split()], cache),
            )
            yield (
                name,
                f"{label}, API",
                partial(self_timed, ["-c", API, *quiet, *variant.split()], cache),
            )
        yield name, "learner=child, with report", partial(whole_command, corpus, cache)
        sweep = ["-m", *corpus, "learner.n_suffixes=3,5,10,15,20,50", "hydra/launcher=joblib"]
        yield name, "sweep of six N, in parallel", partial(whole_command, sweep, cache)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("WUGLET_DATA"),
        required="WUGLET_DATA" not in os.environ,
    )
    parser.add_argument("--vectors", help="a GloVe or word2vec file, to time embedding=pretrained")
    parser.add_argument("--only", default="", help="a regular expression for 'corpus case'")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| corpus | case | seconds | tokens a second | × Morfessor online | peak MiB |")
    print("| --- | --- | --: | --: | --: | --: |")
    morfessor: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as cache:
        for corpus, case, measure in cases(options, Path(cache)):
            if not re.search(options.only, f"{corpus} {case}"):
                continue
            # The first run also fills the cache, so the best of several is the cached time.
            timings = [measure()]
            while len(timings) < options.repeats and timings[-1].seconds < REPEAT_BELOW_SECONDS:
                timings.append(measure())
            if len(timings) == 1 and case.startswith("learner") and case.endswith("command"):
                timings.append(measure())
            seconds, tokens, mebibytes = min(timings)
            rate = tokens / seconds
            if case == "Morfessor online":
                morfessor[corpus] = rate
            ratio = f"{rate / morfessor[corpus]:.1f}" if corpus in morfessor else ""
            shown = f"{rate:,.0f}" if tokens else ""
            print(
                f"| {corpus} | {case} | {seconds:.2f} | {shown} | {ratio} | {mebibytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
