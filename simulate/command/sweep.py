"""Sweeps: each run on its own, and a comparison at the end."""

import logging
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hydra.experimental.callback import Callback
from omegaconf import DictConfig

from wuglet.corpora.errors import InputError


def run_in_sweep(
    config: DictConfig, given: list[str], folder: Path, explain: Callable[[Exception], str | None]
) -> None:
    from wuglet.analysis.runs import FAILURE_FILE, SUMMARY_FILE
    from wuglet.corpora.storage import write_text
    from wuglet.simulate.running import execute

    # The sweep gets one report; a page for each run is made only on request.
    config.report = config.report and any(key.partition("=")[0] == "report" for key in given)
    name = f"{folder.name} ({' '.join(given)})"
    try:
        summary = execute(config, given, folder, progress=False).summary
        print(
            f"Run {name}: {summary['transforms']} transforms"
            + ", on synthetic speech" * summary["synthetic"],
            flush=True,
        )
    except Exception as error:
        message = explain(error) or traceback.format_exc()
        print(f"Run {name} failed: {message}", file=sys.stderr, flush=True)
        if not (folder / SUMMARY_FILE).exists():
            write_text(folder / FAILURE_FILE, f"{' '.join(given)} failed: {message}\n")


def check_no_comparison(folder: Path, key: str) -> None:
    if taken := [
        name
        for name in ("comparison.csv", "conditions.csv", "report.html", "figures")
        if (folder / name).exists()
    ]:
        raise InputError(
            f"{folder}: its {taken[0]} would be overwritten. Name a new folder with {key}."
        )


def compare_and_tell(runs: Sequence[Path], folder: Path, report: bool = True) -> None:
    from wuglet.analysis.comparison import compare_runs

    comparison = compare_runs(runs)
    comparison.write(folder, report)
    print(
        "\n".join(
            [
                "",
                *comparison.findings(),
                f"Results: {folder / ('report.html' if report else 'comparison.csv')}",
            ]
        )
    )


class SweepComparison(Callback):
    """Hydra turns a callback's exception into a warning, so these exit instead."""

    def on_multirun_start(self, config: DictConfig, **kwargs: Any) -> None:
        try:
            check_no_comparison(Path(config.hydra.sweep.dir), "hydra.sweep.dir")
        except InputError as error:
            sys.exit(f"wuglet: {error}")
        logging.getLogger("HYDRA").setLevel(logging.WARNING)

    def on_multirun_end(self, config: DictConfig, **kwargs: Any) -> None:
        folder = Path(config.hydra.sweep.dir)
        try:
            compare_and_tell([folder], folder, config.report)
        except (InputError, OSError) as error:
            sys.exit(f"wuglet: {error}")
