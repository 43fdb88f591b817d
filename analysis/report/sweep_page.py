"""The report of a sweep, or of any runs compared."""

from functools import partial
from pathlib import Path

import pandas as pd

from wuglet.analysis import figures
from wuglet.analysis.comparison import BUDGET, Comparison
from wuglet.analysis.figures.sweeps import LABELS
from wuglet.analysis.report.page import HALF, WIDE, Page

_MOST_LINES = 7
#: The settings that Tenenbaum et al. let vary within one colour of their figures.
_SCATTERED = ("learner.threshold", "learner.level", "learner.min_pairs", "learner.permitted")


def write_sweep_report(comparison: Comparison, folder: Path) -> None:
    runs = comparison.finished.astype(
        {name: float for name, kind in comparison.finished.dtypes.items() if kind == "Int64"}
    )
    conditions = comparison.conditions
    page = Page(folder, f"Wuglet: {len(runs)} runs compared", comparison.synthetic)
    by_interest = sorted(
        conditions, key=lambda key: (key != BUDGET, key in _SCATTERED, key != _SCATTERED[0])
    )
    x = next(iter(by_interest), "child")
    lines = [key for key in conditions if key != x]
    if len(lines) >= len(runs) - 1 > 0:
        # Unrelated runs differ in too many ways for any one setting to be the axis.
        x, lines, runs = "run", [], runs.assign(run=_names(runs))
    if lines and len(runs[lines].drop_duplicates()) > _MOST_LINES:
        lines = []
    plot = partial(figures.measure_against, runs, setting=x, lines=lines)
    size = WIDE if lines else HALF

    def against(measure: str, keys: list[str]) -> None:
        for key in keys:
            name = f"{measure}_by_{key.rpartition('.')[2]}"
            along = LABELS.get(key, key)
            caption = f"{LABELS[measure]}, by {along[0].lower()}{along[1:]}."
            page.figure(name, caption, partial(plot, measure=measure, x=key), size)

    budgets = [x, "peak_hypotheses"] if x == BUDGET else [x]
    page.section(
        "Accuracy",
        "Each faint dot is a run, and solid marks are means over the runs that share a setting.",
    )
    if runs["f"].notna().any():
        against("f", budgets)
        against("valid", budgets)
        _hits(page, runs, conditions)
    else:
        page.sections[-1].paragraphs.append(
            "There are no scores: the corpus has no %mor, and analysis.gold was not given."
        )
        against("transforms", budgets)

    page.section("Brown's order")
    if runs["spearman"].notna().any():
        against("spearman", budgets)
        caption = "Median age of acquisition and quartiles, where most runs acquire the suffix."
        page.figure("acquisition_ages", caption, partial(figures.acquisition_ages, runs, x=x))
    else:
        page.sections[-1].paragraphs.append(
            "No run has an order to compare: that needs English with %mor, and some suffix "
            "acquired."
        )

    page.section("Memory")
    against("peak_suffix_counters", [x])
    against("peak_megabytes", [x])

    section = page.section("Runs")
    section.table(
        "Each condition's mean, with its range or, from 20 runs, its middle 95%",
        _with_spread(comparison.by_condition),
    )
    columns = [
        "run",
        "child",
        *conditions,
        "seed",
        "tokens",
        "valid",
        "spurious",
        "pair_precision",
        "f",
        "spearman",
        "spearman_by_tokens",
        "spearman_by_types",
    ]
    section.table(
        "Every run (comparison.csv has more)",
        runs[columns].assign(run=_names(runs)),
        folded=True,
    )
    page.write(comparison.findings(), comparison.summaries)


def _names(runs: pd.DataFrame) -> "pd.Series[str]":
    names = runs["run"].map(lambda path: Path(path).name)
    return names if names.is_unique else runs["run"]


def _hits(page: Page, runs: pd.DataFrame, conditions: list[str]) -> None:
    colour = next((key for key in conditions if key not in _SCATTERED), None)
    shape = "learner.level" if "learner.level" in conditions else None
    draw = partial(
        figures.hits_and_false_alarms, runs, colour=colour or shape, shape=colour and shape
    )
    page.figure(
        "hits_and_false_alarms",
        "Valid against spurious transforms; the top left is best.",
        draw,
        (WIDE[0], 4),
    )


def _with_spread(table: pd.DataFrame) -> pd.DataFrame:
    measures = [str(name).removesuffix("_low") for name in table if str(name).endswith("_low")]
    shown = table.iloc[:, : list(table).index("runs") + 1].copy()
    for name in measures:
        rows = zip(table[name], table[f"{name}_low"], table[f"{name}_high"], strict=True)
        shown[name] = [
            None if pd.isna(mean) else f"{mean:.3g}" + f" ({low:.3g} to {high:.3g})" * (low != high)
            for mean, low, high in rows
        ]
    return shown
