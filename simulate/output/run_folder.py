"""Reading and writing a run folder, and never over someone's results."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock, Timeout

from wuglet.analysis.runs.run import FAILURE_FILE, SUMMARY_FILE
from wuglet.analysis.runs.tables import Table, write_table
from wuglet.conf.schema import RunSettings
from wuglet.corpora.disk.storage import DAMAGE, write_text
from wuglet.corpora.errors import InputError
from wuglet.simulate.output.archives import CHECKPOINT_FILE, MODEL_FILE, damaged, read_archive
from wuglet.simulate.output.model import Model

_OUR_FILES = ("config.yaml", "report.html", "figures", "vectors.txt", MODEL_FILE)
_ELSEWHERE = "Name a new folder with hydra.run.dir."


def _in_place(folder: Path, resuming: Path | None) -> bool:
    return bool(resuming and folder.exists() and resuming.exists() and folder.samefile(resuming))


def _refuse_to_overwrite(folder: Path, names: Iterable[str]) -> None:
    if taken := [name for name in names if (folder / name).exists()]:
        raise InputError(f"{folder}: a run would overwrite its {taken[0]}. {_ELSEWHERE}")


def check_unused(folder: Path, resuming: Path | None, tables: Sequence[str]) -> None:
    if (folder / SUMMARY_FILE).exists():
        raise InputError(
            f"{folder}: it holds a finished run, which is never overwritten. {_ELSEWHERE}"
        )
    if _in_place(folder, resuming):
        return
    if (folder / CHECKPOINT_FILE).exists():
        raise InputError(
            f"{folder}: it holds an unfinished run. Continue it with resume={folder}, or name a "
            "new folder."
        )
    _refuse_to_overwrite(folder, [*_OUR_FILES, *(f"{name}.csv" for name in tables)])


@contextmanager
def locked(folder: Path, if_taken: str) -> Iterator[None]:
    """Hold the folder against other writers. The lock dies with the process."""
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(if_taken) from None
    try:
        yield
    finally:
        (folder / ".lock").unlink(missing_ok=True)
        lock.release()


@contextmanager
def claim(folder: Path, resuming: Path | None, tables: Sequence[str]) -> Iterator[None]:
    with locked(folder, f"{folder}: another run is writing to it. {_ELSEWHERE}"):
        check_unused(folder, resuming, tables)
        (folder / FAILURE_FILE).unlink(missing_ok=True)
        yield


def write_config(folder: Path, settings: RunSettings) -> None:
    write_text(
        folder / "config.yaml",
        yaml.safe_dump(asdict(settings), sort_keys=False, allow_unicode=True),
    )


def write_tables(folder: Path, tables: dict[str, Table], resuming: Path | None) -> None:
    # A learner's own tables were not known by name when the folder was claimed.
    if not _in_place(folder, resuming):
        _refuse_to_overwrite(folder, (f"{name}.csv" for name in tables))
    for name, table in tables.items():
        write_table(folder / f"{name}.csv", table)


def write_summary(folder: Path, summary: dict[str, Any]) -> None:
    """This comes last, since it is what marks a run as finished."""
    write_text(folder / SUMMARY_FILE, json.dumps(summary, indent=2, ensure_ascii=False) + "\n")


def read_model(folder: Path) -> Model:
    """Format 1 had only a checkpoint."""
    found = [folder / name for name in (MODEL_FILE, CHECKPOINT_FILE) if (folder / name).is_file()]
    if not found:
        raise InputError(f"{folder}: it has no {MODEL_FILE}. Name the folder of an earlier run.")
    path, tree = found[0], read_archive(found[0])
    try:
        if path.name == MODEL_FILE:
            return Model.from_tree(tree)
        if tree["format_version"] == 1:
            from wuglet.simulate.output.format1 import model_from_checkpoint
            from wuglet.simulate.output.format1_replay import completed

            finished = (folder / SUMMARY_FILE).is_file()
            return completed(model_from_checkpoint(tree, folder), tree, finished)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"{error.filename}: it is missing. Put it back, or run again.") from None
    except DAMAGE:
        raise damaged(path) from None
    raise InputError(
        f"{folder}: it has no {MODEL_FILE}, as when a run stops before it has learned anything. "
        f"Make one with resume={folder}."
    )
