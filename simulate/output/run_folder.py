"""Writing a run folder, and never over someone's results."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from wuglet.analysis.runs import FAILURE_FILE, SUMMARY_FILE
from wuglet.analysis.tables import Table, write_table
from wuglet.conf.schema import RunSettings
from wuglet.corpora.errors import InputError
from wuglet.corpora.storage import write_text
from wuglet.simulate.output.checkpoint import FILE_NAME

_OUR_TABLES = (
    *("events", "transforms", "pairs", "trajectory", "wugs", "affixes", "allomorphy", "paradigms"),
    *("induced_morphemes", "evidence", "hypotheses", "scores", "morphemes", "morpheme_stems"),
    *("orders", "wug_test", "child_mlu", "child_morphemes", "child_errors", "stages"),
    *("clusters", "word_map", "comparison"),
)
_OUR_FILES = (
    "config.yaml",
    "report.html",
    "figures",
    "vectors.txt",
    *(f"{t}.csv" for t in _OUR_TABLES),
)
_ELSEWHERE = "Name a new folder with hydra.run.dir."


def check_unused(folder: Path, resuming: Path | None) -> None:
    if (folder / SUMMARY_FILE).exists():
        raise InputError(
            f"{folder}: it holds a finished run, which is never overwritten. {_ELSEWHERE}"
        )
    if resuming and folder.exists() and resuming.exists() and folder.samefile(resuming):
        return
    if (folder / FILE_NAME).exists():
        raise InputError(
            f"{folder}: it holds an unfinished run. Continue it with resume={folder}, or name a "
            "new folder."
        )
    if taken := [name for name in _OUR_FILES if (folder / name).exists()]:
        raise InputError(f"{folder}: a run would overwrite its {taken[0]}. {_ELSEWHERE}")


@contextmanager
def claim(folder: Path, resuming: Path | None) -> Iterator[None]:
    """Hold the folder against other runs. The lock dies with the process."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"{folder}: another run is writing to it. {_ELSEWHERE}") from None
    try:
        check_unused(folder, resuming)
        (folder / FAILURE_FILE).unlink(missing_ok=True)
        yield
    finally:
        (folder / ".lock").unlink(missing_ok=True)
        lock.release()


def write_config(folder: Path, settings: RunSettings) -> None:
    write_text(
        folder / "config.yaml",
        yaml.safe_dump(asdict(settings), sort_keys=False, allow_unicode=True),
    )


def write_tables(folder: Path, tables: dict[str, Table]) -> None:
    for name, table in tables.items():
        write_table(folder / f"{name}.csv", table)


def write_summary(folder: Path, summary: dict[str, Any]) -> None:
    """This comes last, since it is what marks a run as finished."""
    write_text(folder / SUMMARY_FILE, json.dumps(summary, indent=2, ensure_ascii=False) + "\n")
