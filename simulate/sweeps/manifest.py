"""A sweep's record of itself, by which the same command finishes it and another is refused."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from wuglet.analysis.comparing.sweep_folders import (
    COMPARISON_FILES,
    MANIFEST_FILE,
    SKIP_FILE,
    read_manifest,
)
from wuglet.analysis.runs.run import FAILURE_FILE, INCIDENTAL, SUMMARY_FILE, flatten
from wuglet.conf.schema import PATH_KEYS
from wuglet.conf.values import as_list
from wuglet.corpora.disk.cache import digest, file_digest
from wuglet.corpora.disk.storage import write_text
from wuglet.corpora.errors import InputError
from wuglet.simulate.output.run_folder import locked
from wuglet.simulate.settings.overrides import key_of, value_of
from wuglet.simulate.settings.plan import absolute, typed_settings
from wuglet.simulate.settings.request import Request
from wuglet.simulate.sweeps.jobs import Job

_ELSEWHERE = "Name a new folder with hydra.sweep.dir."
_NOTES = (FAILURE_FILE, SKIP_FILE)


@contextmanager
def claim_sweep(folder: Path, request: Request, jobs: list[Job]) -> Iterator[list[Job]]:
    """Hold the folder, and give the jobs, each with the folder that it had before if it had one."""
    record = _record(folder, request, jobs)
    with locked(folder, f"{folder}: another sweep is writing to it. {_ELSEWHERE}"):
        earlier = read_manifest(folder)
        if earlier and any(_has_work(folder / run["folder"]) for run in earlier["runs"]):
            _continue(folder, earlier, record)
        else:
            _check_unused(folder, jobs)
            for run in earlier["runs"] if earlier else ():
                _clear(folder / run["folder"])
        write_text(folder / MANIFEST_FILE, json.dumps(record, indent=1, ensure_ascii=False) + "\n")
        yield [
            replace(job, folder=folder / run["folder"])
            for job, run in zip(jobs, record["runs"], strict=True)
        ]


def _record(folder: Path, request: Request, jobs: list[Job]) -> dict[str, Any]:
    settings = dict(flatten(asdict(typed_settings(request.config))))
    value, content = cache(value_of), cache(lambda path: _content(Path(path), folder))

    def inputs(job: Job) -> dict[str, str]:
        """Files may move, so they are known by content."""
        own = settings | {key_of(word): value(word) for word in job.swept}
        return {
            key: digest([content(absolute(path)) for path in as_list(own[key])])[:16]
            for key in PATH_KEYS
            if own.get(key)
        }

    free = {*INCIDENTAL, *PATH_KEYS, *(key_of(word) for job in jobs for word in job.swept)}
    shared = {key: value for key, value in settings.items() if key not in free - {"resume"}}
    return {
        "settings": json.loads(json.dumps(shared)) | {"Wuglet's version": version("wuglet")},
        "runs": [
            {
                "folder": job.folder.relative_to(folder).as_posix(),
                "swept": sorted(job.swept),
                "inputs": inputs(job),
            }
            for job in jobs
        ],
    }


def _content(path: Path, sweep: Path) -> list[str]:
    """The digests of a file or of a folder's files, but for hidden ones and the sweep's own."""
    if not path.is_dir():
        return [file_digest(path)] if path.is_file() else []
    own = sweep.resolve()
    return [
        part
        for inner in sorted(path.iterdir())
        if not inner.name.startswith(".") and inner.resolve() != own
        if not (inner.is_symlink() and inner.is_dir())
        for part in _content(inner, sweep)
    ]


def _continue(folder: Path, earlier: dict[str, Any], record: dict[str, Any]) -> None:
    def refuse(why: str) -> InputError:
        return InputError(
            f"{folder}: it holds a different sweep, which is never overwritten: {why}. {_ELSEWHERE}"
        )

    before = {tuple(run["swept"]): run for run in earlier["runs"]}
    now = {tuple(run["swept"]): run for run in record["runs"]}
    if missing := [swept for swept in before if swept not in now]:
        raise refuse(f"that one has a run with {' '.join(missing[0]) or 'nothing swept'}")
    if added := [swept for swept in now if swept not in before]:
        raise refuse(f"that one has no run with {' '.join(added[0])}")
    old, new = earlier["settings"], record["settings"]
    for key in sorted(old | new, key=lambda key: "_target_" not in key):
        if old.get(key) != new.get(key):
            name = key.removesuffix("._target_")
            raise refuse(f"{name} was {old.get(key)} there and is {new.get(key)} now")
    for swept, run in now.items():
        run["folder"], inputs = before[swept]["folder"], before[swept]["inputs"]
        changed = sorted(key for key, _ in inputs.items() ^ run["inputs"].items())
        if changed and (folder / run["folder"] / SUMMARY_FILE).exists():
            raise refuse(f"its finished runs read other files as {changed[0]}")


def _has_work(run: Path) -> bool:
    return run.is_dir() and any(
        one.name not in _NOTES and not one.name.startswith(".") for one in run.iterdir()
    )


def _clear(run: Path) -> None:
    """Of a sweep in which nothing ran there are only the notes that say why."""
    for name in _NOTES:
        (run / name).unlink(missing_ok=True)
    if run.is_dir() and not any(run.iterdir()):
        run.rmdir()


def _check_unused(folder: Path, jobs: list[Job]) -> None:
    if (folder / "multirun.yaml").exists():
        raise InputError(
            f"{folder}: it holds a sweep by an earlier Wuglet, whose runs would not match new "
            f"ones. `wuglet compare` reads it, and resume= finishes any one run. {_ELSEWHERE}"
        )
    taken = [name for name in (*COMPARISON_FILES, "config.yaml") if (folder / name).exists()]
    taken += [f"{job.folder.name}/" for job in jobs if _has_work(job.folder)]
    if taken:
        raise InputError(f"{folder}: its {taken[0]} would be overwritten. {_ELSEWHERE}")
