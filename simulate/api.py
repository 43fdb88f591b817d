"""Running, loading and comparing from Python, without Hydra's working directory."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wuglet.simulate.result import Result, load_result
from wuglet.simulate.running import execute
from wuglet.simulate.settings.config import compose_config
from wuglet.simulate.settings.overrides import from_values

if TYPE_CHECKING:
    import pandas as pd

AnyPath = str | os.PathLike[str]


def run(
    corpus: AnyPath | Sequence[AnyPath] | None = None,
    child: str | None = None,
    *,
    overrides: Sequence[str] | dict[str, Any] = (),
    folder: AnyPath | None = None,
    progress: bool = False,
    **settings: Any,
) -> Result:
    """Run one simulation. Nothing is written unless `folder` is given.

    Top-level settings are keywords (`learner="lignos"`, `stop_age=30`). Any setting can go in
    `overrides`, as a dict (`{"learner.n_suffixes": 15}`) or as the command's own strings.
    """
    named = {"corpus.path": corpus, "corpus.child": child}
    values = {key: value for key, value in named.items() if value is not None} | settings
    if isinstance(overrides, dict):
        given = list(from_values(values | overrides))
    else:
        given = [*from_values(values), *([overrides] if isinstance(overrides, str) else overrides)]
    return execute(compose_config(given), given, Path(folder) if folder else None, progress)


def load(folder: AnyPath) -> Result:
    """Open a run folder: its tables, and its learner for probing."""
    return load_result(Path(folder))


def compare(folders: Sequence[AnyPath], to: AnyPath | None = None) -> "pd.DataFrame":
    """A row for each run in these folders. With `to`, also write comparison.csv and a report."""
    from wuglet.analysis.comparison import compare_runs
    from wuglet.simulate.command.sweep import check_no_comparison

    paths = [folders] if isinstance(folders, str | os.PathLike) else folders
    comparison = compare_runs([Path(path) for path in paths])
    if to is not None:
        check_no_comparison(Path(to), "to=")
        comparison.write(Path(to))
    return comparison.table
