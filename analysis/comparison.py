"""Comparing finished runs."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wuglet.analysis.english.brown import SUFFIX_RANKS
from wuglet.analysis.findings import subject
from wuglet.analysis.runs import INCIDENTAL, Run, flatten
from wuglet.analysis.sweep_folders import run_folders
from wuglet.analysis.tables import write_table
from wuglet.corpora.errors import InputError

#: Runs that differ only in these are repeats, and give a condition its spread.
REPEATS = ("corpus.child", "seed")
BUDGET = "learner.n_suffixes"
_SCORES = (
    "valid",
    "spurious",
    "pair_precision",
    "pair_recall",
    "precision",
    "recall",
    "f",
    "baseline_f",
)
_ORDER = ("spearman", "kendall", "p_value", "spearman_by_tokens", "spearman_by_types")
_SUMMARIZED = ("transforms", "valid", "spurious", "pair_precision", "f", "spearman")
#: With this many runs, a condition's spread is the middle 95% and not the whole range.
_RUNS_FOR_INTERVAL = 20


@dataclass
class Comparison:
    #: A row for each run, failed ones included.
    table: pd.DataFrame
    #: The settings that differ between runs, other than child and seed.
    conditions: list[str]
    summaries: list[dict[str, Any]]

    @property
    def finished(self) -> pd.DataFrame:
        return self.table[self.table["status"] == "finished"]

    @property
    def failures(self) -> list[str]:
        return list(self.table.loc[self.table["status"] != "finished", "error"])

    @property
    def synthetic(self) -> bool:
        return any(summary["synthetic"] for summary in self.summaries)

    @cached_property
    def by_condition(self) -> pd.DataFrame:
        """Each measure's mean and spread over children and seeds."""
        runs = self.finished
        keys = self.conditions + (["child"] if self._resampled else [])
        groups = runs.groupby(keys, dropna=False, sort=False) if keys else [((), runs)]
        rows = []
        for values, group in groups:
            row: dict[str, Any] = dict(zip(keys, values, strict=True)) | {"runs": len(group)}
            tail = 0.025 * (len(group) >= _RUNS_FOR_INTERVAL)
            for name in _SUMMARIZED:
                measured = group[name].dropna().astype(float)
                row |= {
                    name: measured.mean(),
                    f"{name}_low": measured.quantile(tail),
                    f"{name}_high": measured.quantile(1 - tail),
                }
            rows.append(row)
        return pd.DataFrame(rows)

    @property
    def _resampled(self) -> bool:
        """An interval from resampled input belongs to one child."""
        return any(
            summary["config"]["corpus"]["order"] == "resampled" for summary in self.summaries
        )

    def findings(self) -> list[str]:
        said = (
            [next(s["notice"] for s in self.summaries if s["synthetic"])] if self.synthetic else []
        )
        said.append(f"{len(self.finished)} of {len(self.table)} runs finished.")
        names = {
            "f": "Word-family F",
            "valid": "The count of valid transforms",
            "spearman": "Spearman with Brown's order",
        }
        for measure, name in names.items():
            means = self.by_condition.dropna(subset=measure).sort_values(measure, kind="stable")
            if len(means) > 1 and means[measure].nunique() > 1:
                low, high = (
                    f"{row[measure]:.3g} ({self._name(row)})"
                    for row in (means.iloc[0], means.iloc[-1])
                )
                said.append(f"{name} runs from {low} to {high}.")
            elif len(means):
                low, high = means[f"{measure}_low"].min(), means[f"{measure}_high"].max()
                spread = f" ({low:.3g} to {high:.3g})" * bool(low != high)
                said.append(f"{name} is {means[measure].mean():.3g} on average{spread}.")
        return said + [f"Failed: {failure}" for failure in self.failures]

    def _name(self, row: "pd.Series[Any]") -> str:
        keys = row.index[: list(row.index).index("runs")]
        return ", ".join(
            f"{key}={row[key]:g}" if isinstance(row[key], float) else f"{key}={row[key]}"
            for key in keys
        ).replace("=nan", "=null")

    def write(self, folder: Path, report: bool = True) -> None:
        for name, frame in (("comparison", self.table), ("conditions", self.by_condition)):
            cells = frame.astype(object).where(frame.notna(), None)
            write_table(folder / f"{name}.csv", {str(column): cells[column] for column in cells})
        if report:
            from wuglet.analysis.report.sweep_page import write_sweep_report

            write_sweep_report(self, folder)


def _settings(summary: dict[str, Any]) -> dict[str, Any]:
    settings = {}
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


def _measures(run: Run) -> dict[str, Any]:
    summary = run.summary
    scores, brown = summary.get("scores", {}), summary.get("brown", {})
    ages = run["morphemes"].set_index("morpheme")
    wugs = summary.get("wug_test")
    return {
        **{
            name: summary[name]
            for name in ("synthetic", "tokens", "last_age_months", "transforms", "pairs")
        },
        **{name: scores.get(name, np.nan) for name in _SCORES},
        **{name: brown.get(name, np.nan) for name in _ORDER},
        "wugs_correct": wugs["correct"] / wugs["items"] if wugs else np.nan,
        **{f"peak_{name}": value for name, value in summary["peak"].items() if name != "bytes"},
        "peak_megabytes": summary["peak"]["bytes"] / 1e6,
        **{f"age_{name}": ages["age_months"].get(name, np.nan) for name in SUFFIX_RANKS},
        **{f"tokens_{name}": ages["tokens_heard"].get(name, np.nan) for name in SUFFIX_RANKS},
    }


def compare_runs(paths: Sequence[Path]) -> Comparison:
    rows, settings, summaries = [], [], []
    for folder in dict.fromkeys(folder for path in paths for folder in run_folders(path)):
        try:
            run = Run.open(folder)
            measures, own = _measures(run), _settings(run.summary)
        except (ValueError, KeyError) as error:
            why = (
                str(error)
                if isinstance(error, InputError)
                else f"{folder}: its tables are damaged."
            )
            rows.append({"run": str(folder), "status": "failed", "error": why})
            continue
        rows.append(
            {
                "run": str(folder),
                "status": "finished",
                "child": subject(run.summary),
                **own,
                **measures,
                "error": "",
            }
        )
        settings.append(own)
        summaries.append(run.summary)
    if not settings:
        raise InputError(
            f"no run finished, so there is nothing to compare. {rows[0]['error'] if rows else ''}"
        )
    # A key that only some learners have follows from the learner, and is no condition of its own.
    keys = dict.fromkeys(key for own in settings for key in own)
    varying = [key for key in keys if len({own[key] for own in settings if key in own}) > 1]
    conditions = _independent(
        pd.DataFrame(settings), [key for key in varying if key not in REPEATS]
    )
    table = pd.DataFrame(rows).drop(
        columns=[k for k in keys if k not in (*varying, "learner", BUDGET, "seed")]
    )
    for key in varying:
        table[key] = _without_common_folder(table[key])
    first = ["run", "status", "child"]
    table = table[[*first, *(name for name in table if name not in (*first, "error")), "error"]]
    for name in table:
        values = table[name].dropna()
        if (
            table[name].isna().any()
            and name in (BUDGET, "seed", "tokens", "valid", "spurious", "transforms", "pairs")
            and len(values)
        ):
            table[name] = table[name].astype("Int64")
    return Comparison(table, conditions, summaries)


def _without_common_folder(values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Paths are shown from where they differ."""
    paths = [value for value in values if isinstance(value, str) and os.path.isabs(value)]
    if not paths:
        return values
    common = os.path.commonpath(list(map(os.path.dirname, paths)))
    return values.replace({path: os.path.relpath(path, common) for path in paths})


def _independent(settings: pd.DataFrame, keys: list[str]) -> list[str]:
    """Drop the keys whose values follow from the choice of learner or embedding."""
    groups = [key for key in ("learner", "embedding") if key in keys]
    if not groups:
        return keys
    within = settings.groupby(groups)[keys].nunique(dropna=False).max()
    return groups + [key for key in keys if within[key] > 1]
