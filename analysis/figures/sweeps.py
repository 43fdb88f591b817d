"""Figures of a comparison table, which has a row for each run."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter, LogLocator

from wuglet.analysis.comparing.columns import BASELINES, CAP, HOLDER, LABELS, PRODUCTION
from wuglet.analysis.comparing.conditions import each_condition, name_value
from wuglet.analysis.english.brown import BROWN_RANKS, readable
from wuglet.analysis.figures.style import (
    COLOURS,
    DASHES,
    GREY,
    MARKERS,
    age_axis,
    count_axis,
    dashes,
    legend_above,
    legend_beside,
    literal,
    series,
)

_WIDE_RANGE = 8
#: How the columns begin whose values were found, not chosen, and so make no ticks.
_MEASURED = ("peak_", "tokens")
_LONGEST_LABEL = 30
_BASELINE_MARKS = "x+1"
#: Counts often coincide, so each colour stands this far beside the last.
_DODGE = 0.1


def short_label(text: str) -> str:
    """A list of stages or paths would crowd out the plot; the tables have it whole."""
    half = _LONGEST_LABEL // 2
    return literal(text if len(text) <= _LONGEST_LABEL else f"{text[:half]}…{text[-half:]}")


def _groups(table: pd.DataFrame, keys: Sequence[str]) -> Iterator[tuple[str, pd.DataFrame]]:
    for condition, group in each_condition(table, keys):
        yield short_label(name_values(condition)), group


def name_values(condition: dict[str, Any]) -> str:
    return ", ".join(_name(key, value) for key, value in condition.items())


def _name(key: str, value: Any) -> str:
    return "no cap" if key == CAP and pd.isna(value) else name_value(value)


def _places(table: pd.DataFrame, key: str, axes: Axes) -> "pd.Series[float]":
    """Where each run goes along the x axis, which this also labels."""
    values = table[key]
    axes.set_xlabel(LABELS.get(key, key))
    if not pd.api.types.is_numeric_dtype(values) or values.isna().any():
        codes, names = pd.factorize(values.astype(object).map(lambda value: _name(key, value)))
        rotation = 90 if len(names) > 8 else 30 * (sum(map(len, names)) > 35)
        axes.set_xticks(range(len(names)), list(map(short_label, names)), rotation=rotation)
        axes.set_xlim(-0.5, len(names) - 0.5)
        return pd.Series(codes, table.index, float)
    axes.xaxis.set_major_formatter(EngFormatter(sep="") if values.max() >= 10_000 else "{x:g}")
    if values.min() > 0 and values.max() / values.min() >= _WIDE_RANGE:
        axes.set_xscale("log")
        axes.minorticks_off()
        axes.xaxis.set_major_formatter(EngFormatter(sep="") if values.min() >= 1 else "{x:g}")
        if key.startswith(_MEASURED) and values.max() / values.min() < 1000:
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    if not key.startswith(_MEASURED) and values.nunique() <= 12:
        axes.set_xticks(sorted(values.unique()))
    if key.startswith(_MEASURED) and axes.get_xscale() == "linear":
        axes.set_xlim(0, 1.05 * values.max() or 1)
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
        means = means.sort_values("place")
        axes.plot(
            means["place"],
            means[measure],
            label=name or None,
            linestyle="-" * joined,
            **style,
        )
    for number, (name, column) in enumerate(BASELINES.get(measure, {}).items()):
        means = table.groupby(setting or x, dropna=False)[["place", column]].mean().dropna()
        if means[column].round(6).nunique() == 1:
            level = means[column].mean()
            axes.axhline(level, color=GREY, linestyle=DASHES[1 + number], linewidth=1, label=name)
        elif len(means):
            # Other input has another baseline.
            mark = _BASELINE_MARKS[number]
            axes.plot(means["place"], means[column], mark, color=GREY, markersize=4, label=name)
    if measure in ("valid", "spurious", "transforms"):
        count_axis(axes.yaxis, "")
    elif measure in PRODUCTION:
        axes.set_ylim(-0.04, 1.04)
    axes.set_ylabel(LABELS.get(measure, measure))
    if lines:
        legend_beside(axes, "\n".join(LABELS.get(key, key) for key in lines))
    else:
        legend_above(axes, 2)


def holders_at_peak(table: pd.DataFrame, axes: Axes, keys: Sequence[str] = ()) -> None:
    """For each combination of these settings, what holds the memory when the learner is fullest."""
    holders = table.filter(regex=f"^{HOLDER}").fillna(0)
    holders = holders[holders.sum().sort_values(ascending=False, kind="stable").index]
    names, groups = zip(*_groups(table, keys), strict=True)
    places, left = np.arange(len(names)), np.zeros(len(names))
    for number, (holder, column) in enumerate(holders.items()):
        held = np.array([column[group.index].mean() for group in groups])
        name = str(holder).removeprefix(HOLDER).replace("_", " ")
        axes.barh(
            places,
            held,
            left=left,
            label=literal(name),
            color=COLOURS[number % len(COLOURS)],
            hatch="///" * (number >= len(COLOURS)),
            edgecolor="white",
            linewidth=0.5,
        )
        left += held
    if CAP in table and table[CAP].notna().any():
        caps = [group[CAP].astype(float).mean() for group in groups]
        caps = [cap if cap < 1.5 * left.max() else np.nan for cap in caps]
        axes.plot(caps, places, "|", color="black", markersize=12, label="the cap")
    axes.set_yticks(places, names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.set_xlabel("Megabytes held at the peak")
    axes.set_ylabel(", ".join(LABELS.get(key, key) for key in keys))
    legend_beside(axes)


def acquisition_ages(table: pd.DataFrame, axes: Axes, x: str) -> None:
    """Each morpheme's median age and quartiles, where more than half the runs acquire it."""
    table = table.assign(place=_places(table, x, axes))
    never = 10 * table["last_age_months"].max()
    for number, name in enumerate(BROWN_RANKS):
        ages = table[f"age_{name}"].fillna(never).groupby(table["place"])
        low, middle, high = (
            ages.quantile(q, "higher").replace(never, np.nan) for q in (0.25, 0.5, 0.75)
        )
        axes.plot(
            middle.index,
            middle,
            label=readable(name) + " (not acquired)" * bool(middle.isna().all()),
            linestyle=dashes(number) * pd.api.types.is_numeric_dtype(table[x]),
            # Morphemes that share a slot share an age, so each mark is smaller than the last.
            **series(number, 9 - 0.7 * number),
        )
        axes.vlines(
            middle.index,
            low.where(middle.notna()),
            high.fillna(middle),
            color=series(number)["color"],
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
    legend_beside(axes, "\n".join(LABELS.get(key, key) for key in keys))
