"""The report of a sweep, or of any runs compared."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from wuglet.analysis import figures
from wuglet.analysis.comparing.columns import ATTENTION, CAP, FIT, HOLDER, LABELS, PRODUCTION
from wuglet.analysis.comparing.comparison import Comparison
from wuglet.analysis.figures.sweeps import holders_at_peak
from wuglet.analysis.report.cohort_sections import add_cohort_sections
from wuglet.analysis.report.page import HALF, WIDE, Page

_MOST_LINES = 7
_MOST_BARS = 40
#: The settings that Tenenbaum et al. let vary within one colour of their figures.
_SCATTERED = ("learner.threshold", "learner.level", "learner.min_pairs", "learner.permitted")
_DOTS = "Each faint dot is a run, and solid marks are means over the runs that share a setting."


@dataclass
class _Plots:
    """The runs, with the setting that goes along the x axis and those that get a line each."""

    page: Page
    runs: pd.DataFrame
    x: str
    lines: list[str]

    def has(self, measure: str) -> bool:
        return measure in self.runs and bool(self.runs[measure].notna().any())

    def against(self, measure: str, key: str, setting: str, lines: list[str]) -> None:
        along = LABELS.get(key, key)
        self.page.figure(
            f"{measure}_by_{key.rpartition('.')[2]}",
            f"{LABELS[measure]}, by {along[0].lower()}{along[1:]}.",
            partial(
                figures.measure_against,
                self.runs,
                measure=measure,
                x=key,
                setting=setting,
                lines=lines,
            ),
            WIDE if lines else HALF,
        )

    def draw(self, measure: str) -> None:
        """Against the setting and, if that is a budget, against the bytes that were really held."""
        if not self.has(measure):
            return
        self.against(measure, self.x, self.x, self.lines)
        if CAP in self.lines:
            lines = [self.x, *(key for key in self.lines if key != CAP)]
            self.against(measure, "peak_megabytes", CAP, _if_few(self.runs, lines))
        elif self.x in (ATTENTION, CAP):
            self.against(measure, "peak_megabytes", self.x, self.lines)


def write_sweep_report(comparison: Comparison, folder: Path) -> None:
    cohort, count = comparison.cohort, len(comparison.finished)
    title = f"{len(cohort.children)} children" if cohort else f"{count} run{'s' * (count > 1)}"
    page = Page(folder, f"Wuglet: {title} compared", comparison.synthetic)
    plots = _plots(page, comparison)
    if cohort:
        add_cohort_sections(page, cohort)
    if cohort and not comparison.conditions:
        _by_input(plots)
    else:
        _accuracy(plots, comparison.conditions)
        _order(plots)
        _memory(plots, comparison.conditions)
    _tables(page, comparison)
    page.write(comparison.findings(), comparison.summaries)


def _plots(page: Page, comparison: Comparison) -> _Plots:
    runs, conditions = comparison.measured, comparison.conditions
    by_interest = sorted(
        conditions,
        key=lambda key: (key != ATTENTION, key != CAP, key in _SCATTERED, key != _SCATTERED[0]),
    )
    x = next(iter(by_interest), "child")
    lines = [key for key in conditions if key != x]
    if len(lines) >= len(runs) - 1 > 0:
        # Unrelated runs differ in too many ways for any one setting to be the axis.
        return _Plots(page, runs.assign(run=_names(runs)), "run", [])
    return _Plots(page, runs, x, _if_few(runs, lines))


def _if_few(runs: pd.DataFrame, lines: list[str]) -> list[str]:
    return lines if len(runs[lines].drop_duplicates()) <= _MOST_LINES else []


def _by_input(plots: _Plots) -> None:
    plots.page.section("Accuracy", "Each dot is a child's learner, over its seeds, at the end.")
    for measure in ("f" if plots.has("f") else "transforms", *PRODUCTION):
        if plots.has(measure):
            plots.against(measure, "tokens", "child", [])


def _accuracy(plots: _Plots, conditions: list[str]) -> None:
    section = plots.page.section("Accuracy", _DOTS)
    if plots.has("f"):
        plots.draw("f")
        _hits(plots.page, plots.runs, conditions)
    else:
        section.paragraphs.append(
            "There are no scores: the corpus has no %mor, and analysis.gold was not given."
        )
        plots.draw("transforms")
    if tests := list(filter(plots.has, PRODUCTION)):
        plots.page.section("Production")
        for measure in tests:
            plots.draw(measure)


def _order(plots: _Plots) -> None:
    section = plots.page.section("Fit to children")
    if not (plots.has(FIT) or plots.has("spearman")):
        section.paragraphs.append(
            "No run has an order to compare: that needs %mor, and some morpheme acquired."
        )
        return
    section.paragraphs.append("The baselines are in grey.")
    plots.draw(FIT)
    plots.draw("spearman")
    if plots.has("spearman"):
        plots.page.figure(
            "acquisition_ages",
            "Median age of acquisition and quartiles, where most runs acquire the morpheme.",
            partial(figures.acquisition_ages, plots.runs, x=plots.x),
        )


def _memory(plots: _Plots, conditions: list[str]) -> None:
    plots.page.section(
        "Memory",
        "N limits attention: how many suffixes are in play at once. It is learner.memory_mb that "
        "limits what is held.",
    )
    plots.against("peak_megabytes", plots.x, plots.x, plots.lines)
    keys = sorted(conditions, key=lambda key: key != CAP) if plots.lines else [plots.x]
    runs = plots.runs.sort_values(CAP, kind="stable") if CAP in keys else plots.runs
    bars = len(runs[keys].drop_duplicates())
    if any(str(name).startswith(HOLDER) for name in runs) and bars <= _MOST_BARS:
        plots.page.figure(
            "memory_by_holder",
            "What holds the memory when the learner is fullest, as means over runs.",
            partial(holders_at_peak, runs, keys=keys),
            (WIDE[0], max(2.4, 1 + 0.2 * bars)),
        )


def _tables(page: Page, comparison: Comparison) -> None:
    runs, section = comparison.measured, page.section("Runs")
    section.table(
        "Each condition's mean, with its range or, from 20 runs, its middle 95%",
        _with_spread(comparison.by_condition).dropna(axis="columns", how="all"),
    )
    columns = ["run", "child", *comparison.conditions, "seed", "tokens", "valid", "spurious"]
    columns += ["pair_precision", "f", "spearman", "spearman_by_tokens", "spearman_by_types"]
    section.table(
        "Every run (comparison.csv has more)", runs[columns].assign(run=_names(runs)), folded=True
    )
    if len(others := comparison.table.query("status != 'finished'")):
        section.table("The runs that did not finish", others[["status", "error"]], folded=True)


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
