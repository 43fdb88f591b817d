"""Running, sweeping, loading and comparing from Python, without Hydra's working directory."""

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from wuglet.simulate.result import Result, load_result
from wuglet.simulate.running import run_plan
from wuglet.simulate.settings.composing import Composer
from wuglet.simulate.settings.overrides import from_values, sweep_over
from wuglet.simulate.settings.plan import make_plan
from wuglet.simulate.settings.request import Request, read_request

if TYPE_CHECKING:
    import pandas as pd
    from pylangacq import CHAT

    from wuglet.analysis.comparing.comparison import Comparison

AnyPath = str | os.PathLike[str]
Corpus: TypeAlias = "AnyPath | CHAT | Sequence[AnyPath | CHAT] | None"
Overrides = Sequence[str] | dict[str, Any]


@overload
def run(corpus: Corpus, child: Literal["each"], **options: Any) -> "Comparison": ...
@overload
def run(
    corpus: Corpus = None,
    child: str | None = None,
    *,
    overrides: Overrides = (),
    folder: AnyPath | None = None,
    progress: bool = False,
    **settings: Any,
) -> Result: ...
def run(
    corpus: Corpus = None,
    child: str | None = None,
    *,
    overrides: Overrides = (),
    folder: AnyPath | None = None,
    progress: bool = False,
    **settings: Any,
) -> "Result | Comparison":
    """Run one simulation. Nothing is written unless `folder` is given.

    Top-level settings are keywords (`learner="lignos"`, `stop_age=30`). Any setting can go in
    `overrides`, as a dict (`{"learner.n_suffixes": 15}`) or as the command's own strings.
    With `child="each"`, or an experiment that sweeps, this does what `sweep` does.
    """
    request = read_request(_words(corpus, child, overrides, settings), Composer())
    if request.sweeps:
        return _sweep(request, folder, progress)
    plan = make_plan(request.config, request.composer)
    return run_plan(plan, _path(folder) if folder else None, progress)


def sweep(
    corpus: Corpus = None,
    child: str | None = None,
    *,
    over: Mapping[str, Iterable[Any]] | None = None,
    overrides: Overrides = (),
    folder: AnyPath | None = None,
    progress: bool = False,
    **settings: Any,
) -> "Comparison":
    """Run every combination of the values in `over`, on every core, and compare the runs.

    `child="each"` sweeps the corpus's children too. The rest is as for `run`. A run that fails
    is a row of the result's `table`, and is named in its `failures`.
    """
    words = _words(corpus, child, overrides, settings)
    words += [sweep_over(key, values) for key, values in (over or {}).items()]
    return _sweep(read_request(words, Composer(), multirun=True), folder, progress)


def load(folder: AnyPath) -> Result:
    """Open a run folder: its tables, and its learner for probing."""
    return load_result(_path(folder))


def compare(folders: AnyPath | Sequence[AnyPath], to: AnyPath | None = None) -> "pd.DataFrame":
    """A row for each run in these folders. With `to`, also write the tables and a report."""
    from wuglet.analysis.comparing.gathering import compare_runs
    from wuglet.analysis.comparing.sweep_folders import check_no_comparison

    paths = [folders] if isinstance(folders, str | os.PathLike) else folders
    comparison = compare_runs(list(map(_path, paths)))
    if to is not None:
        check_no_comparison(_path(to), "to=")
        comparison.write(_path(to))
    return comparison.table


def _path(path: AnyPath) -> Path:
    return Path(os.path.expanduser(path))


def _words(
    corpus: Corpus, child: str | None, overrides: Overrides, settings: dict[str, Any]
) -> list[str]:
    named = {"corpus.path": corpus, "corpus.child": child}
    values = {key: value for key, value in named.items() if value is not None} | settings
    if isinstance(overrides, dict):
        return list(from_values(values | overrides))
    return [*from_values(values), *([overrides] if isinstance(overrides, str) else overrides)]


def _sweep(request: Request, folder: AnyPath | None, progress: bool) -> "Comparison":
    from wuglet.simulate.sweeps.sweeping import run_sweep

    def tell(line: str) -> None:
        if progress:
            print(line, file=sys.stderr)

    if folder:
        return run_sweep(request, _path(folder), tell)
    with TemporaryDirectory() as scratch:
        comparison = run_sweep(request, Path(scratch), tell, keep=False)
    for table in (comparison.table, comparison.morphemes, comparison.attempts):
        table["run"] = table["run"].map(os.path.basename)
    return comparison
