"""Figures of a comparison table, which has a row for each run."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from wuglet.analysis.english.brown import SUFFIX_RANKS, readable
from wuglet.analysis.figures.style import (
    COLOURS,
    GREY,
    MARKERS,
    age_axis,
    count_axis,
    legend_beside,
    literal,
    series,
)

LABELS = {
    "f": "Word-family F",
    "valid": "Valid transforms",
    "spurious": "Spurious transforms",
    "transforms": "Transforms held",
    "pair_precision": "Pair precision",
    "spearman": "Spearman with Brown's order",
    "learner.n_suffixes": "Suffixes in play (N)",
    "peak_hypotheses": "Most hypotheses held (measured)",
    "peak_suffix_counters": "Most suffix counters held (measured)",
    "peak_megabytes": "Most megabytes held (measured)",
}
_WIDE_RANGE = 8
_LONGEST_LABEL = 30
#: Counts often coincide, so each colour stands this far beside the last.
_DODGE = 0.1


def _label(text: str) -> str:
    """A list of stages or paths would crowd out the plot; the tables have it whole."""
    half = _LONGEST_LABEL // 2
    return literal(text if len(text) <= _LONGEST_LABEL else f"{text[:half]}…{text[-half:]}")


def _groups(table: pd.DataFrame, keys: Sequence[str]) -> Iterator[tuple[str, pd.DataFrame]]:
    if not keys:
        yield "", table
        return
    for values, group in table.groupby(list(keys), dropna=False, sort=False):
        yield _label(", ".join(map(str, values))), group


def _places(table: pd.DataFrame, key: str, axes: Axes) -> "pd.Series[float]":
    """Where each run goes along the x axis, which this also labels."""
    values = table[key]
    axes.set_xlabel(LABELS.get(key, key))
    if not pd.api.types.is_numeric_dtype(values) or values.isna().any():
        codes, names = pd.factorize(values.astype(object).fillna("null").astype(str))
        axes.set_xticks(
            range(len(names)), list(map(_label, names)), rotation=30 * (sum(map(len, names)) > 35)
        )
        axes.set_xlim(-0.5, len(names) - 0.5)
        return pd.Series(codes, table.index, float)
    if values.min() > 0 and values.max() / values.min() >= _WIDE_RANGE:
        axes.set_xscale("log")
        axes.minorticks_off()
        axes.xaxis.set_major_formatter(EngFormatter(sep="") if values.min() >= 1 else "{x:g}")
    if not key.startswith("peak_") and values.nunique() <= 12:
        axes.set_xticks(sorted(values.unique()))
    return values.astype(float)


def measure_against(
    table: pd.DataFrame,
    axes: Axes,
    measure: str,
    x: str,
    setting: str | None = None,
    lines: Sequence[str] = (),
) -> None:
    """A measure against a setting or a measured budget.

    Each run is a faint dot. Lines join the means of the runs with one value of `setting`.
    """
    table = table.assign(place=_places(table, x, axes))
    joined = pd.api.types.is_numeric_dtype(table[setting or x])
    for number, (name, group) in enumerate(_groups(table, lines)):
        style = series(number, size=6)
        axes.plot(group["place"], group[measure], ".", color=style["color"], alpha=0.3)
        means = group.groupby(setting or x, dropna=False)[["place", measure]].mean()
        means = means if joined else means.sort_values("place")
        axes.plot(
            means["place"],
            means[measure],
            label=name or None,
            linestyle="-" * joined,
            **style,
        )
    if measure == "f":
        axes.axhline(
            table["baseline_f"].mean(), color=GREY, linestyle=":", label="no analysis (mean)"
        )
    if measure == "spearman":
        for by, dashes in (("type", "--"), ("token", ":")):
            baseline = table[f"spearman_by_{by}s"].mean()
            axes.axhline(baseline, color=GREY, linestyle=dashes, label=f"input {by} frequency")
        axes.set_ylim(None, 1.02)
    if measure in ("valid", "spurious", "transforms"):
        count_axis(axes.yaxis, "")
    axes.set_ylabel(LABELS.get(measure, measure))
    if lines:
        legend_beside(axes, "\n".join(lines))
    elif measure in ("f", "spearman"):
        axes.legend(loc="center right")


def acquisition_ages(table: pd.DataFrame, axes: Axes, x: str) -> None:
    """Each suffix's median age and quartiles, where more than half the runs acquire it."""
    table = table.assign(place=_places(table, x, axes))
    never = 10 * table["last_age_months"].max()
    for number, name in enumerate(SUFFIX_RANKS):
        ages = table[f"age_{name}"].fillna(never).groupby(table["place"])
        low, middle, high = (
            ages.quantile(q, "higher").replace(never, np.nan) for q in (0.25, 0.5, 0.75)
        )
        axes.plot(
            middle.index,
            middle,
            label=readable(name),
            linestyle="-" * pd.api.types.is_numeric_dtype(table[x]),
            **series(number),
        )
        axes.vlines(
            middle.index,
            low.where(middle.notna()),
            high.fillna(middle),
            color=COLOURS[number],
            alpha=0.35,
        )
    age_axis(axes.yaxis, "Age of acquisition (years;months)")
    legend_beside(axes)


def hits_and_false_alarms(
    table: pd.DataFrame, axes: Axes, colour: str | None = None, shape: str | None = None
) -> None:
    """Tenenbaum et al.'s Figures 3 and 4: each run's valid against its spurious transforms."""
    keys = [key for key in (colour, shape) if key]
    tints = table[colour].nunique(dropna=False) if colour else 1
    for tint, (name, group) in enumerate(_groups(table, [colour] if colour else [])):
        for form, (other, points) in enumerate(_groups(group, [shape] if shape else [])):
            marker = MARKERS[(form if shape else tint) % len(MARKERS)]
            label = ", ".join(filter(None, (name, other)))
            axes.scatter(
                points["spurious"] + _DODGE * (tint - (tints - 1) / 2),
                points["valid"],
                22,
                COLOURS[tint % len(COLOURS)],
                marker=marker,
                alpha=0.6,
                linewidths=0,
                label=label or None,
            )
    if table["spurious"].max() > 20:
        axes.set_xscale("symlog", linthresh=10)
        axes.set_xticks(
            [
                tick
                for tick in (0, 2, 4, 6, 8, 10, 20, 50, 100, 200, 500)
                if tick <= 1.2 * table["spurious"].max()
            ]
        )
        axes.xaxis.set_major_formatter("{x:,g}")
        axes.set_xlabel("False alarms (spurious transforms; log scale above 10)")
    else:
        axes.set_xlim(-0.5, max(table["spurious"].max(), 2) + 0.5)
        count_axis(axes.xaxis, "False alarms (spurious transforms)")
    count_axis(axes.yaxis, "Hits (valid transforms)")
    legend_beside(axes, "\n".join(keys))
