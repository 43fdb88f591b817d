"""Which settings tell the runs of a comparison apart."""

import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from wuglet.analysis.comparing.columns import ATTENTION, CHILD, SEED
from wuglet.analysis.runs.run import INCIDENTAL, flatten

Settings = dict[str, Any]

_GROUPS = ("learner", "embedding")


def settings_of(summary: dict[str, Any]) -> Settings:
    # Learners and measures change between formats, so such runs are never averaged together.
    settings = {"format_version": summary["format_version"]}
    for key, value in flatten(summary["config"]):
        if key.endswith("._target_"):
            key, value = key.removesuffix("._target_"), _kind(value, summary["config"])
        settings[key] = json.dumps(value) if isinstance(value, list) else value
    return {key: value for key, value in settings.items() if key not in INCIDENTAL}


def _kind(target: str, config: dict[str, Any]) -> str:
    name = (
        target.rpartition(".")[2].removesuffix("Learner").removesuffix("Meaning").lower() or "none"
    )
    return "lignos" if name == "tenenbaum" and config["learner"]["permitted"] == "lignos" else name


def _varying(runs: Sequence[Settings]) -> list[str]:
    """A key that only some learners have follows from the learner, and does not vary by itself."""
    keys = dict.fromkeys(key for own in runs for key in own)
    return [key for key in keys if len({own[key] for own in runs if key in own}) > 1]


def settings_table(runs: Sequence[Settings]) -> pd.DataFrame:
    """A row for each run, with the settings that vary and those that are always wanted."""
    table, varying = pd.DataFrame(runs), _varying(runs)
    table = table[[key for key in table if key in (*varying, "learner", ATTENTION, SEED)]]
    return table.assign(**{key: _without_common_folder(table[key]) for key in varying})


def conditions_of(runs: Sequence[Settings]) -> list[str]:
    """The settings that make runs different, and not repeats over children and seeds."""
    keys = [key for key in _varying(runs) if key not in (CHILD, SEED)]
    table = pd.DataFrame(runs)
    if "corpus.path" in keys and _each_child_has_its_own(table, "corpus.path"):
        keys.remove("corpus.path")
    if not (groups := [key for key in _GROUPS if key in keys]):
        return keys
    # A learner's or an embedding's own defaults come with it, and are no further condition.
    within = table.groupby(groups)[keys].nunique(dropna=False).max()
    return groups + [key for key in keys if within[key] > 1 or key.split(".")[0] not in _GROUPS]


def _each_child_has_its_own(table: pd.DataFrame, key: str) -> bool:
    """Then the corpora together are one cohort."""
    return bool(table[CHILD].notna().all() and table.groupby(CHILD)[key].nunique().max() == 1)


def _without_common_folder(values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Paths are shown from where they differ."""
    paths = [value for value in values if isinstance(value, str) and os.path.isabs(value)]
    if not paths:
        return values
    common = os.path.commonpath(list(map(os.path.dirname, paths)))
    return values.replace({path: os.path.relpath(path, common) for path in paths})


def each_condition(
    table: pd.DataFrame, keys: Sequence[str]
) -> Iterator[tuple[Settings, pd.DataFrame]]:
    """The rows of each combination of these settings; all the rows if there are no settings."""
    if not keys:
        yield {}, table
        return
    for values, rows in table.groupby(list(keys), dropna=False, sort=False):
        yield dict(zip(keys, values, strict=True)), rows


def name_value(value: Any) -> str:
    """As it would be typed."""
    return "null" if pd.isna(value) else f"{value:g}" if isinstance(value, float) else str(value)


def name_condition(condition: Settings) -> str:
    return ", ".join(f"{key}={name_value(value)}" for key, value in condition.items())
