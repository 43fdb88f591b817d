"""The order of acquisition, beside Brown's and the child's own."""

import numpy as np
from matplotlib.axes import Axes

from wuglet.analysis.english.brown import SUFFIX_RANKS, readable
from wuglet.analysis.figures.style import (
    COLOURS,
    GREY,
    age_axis,
    count_axis,
    legend_beside,
    line,
    over_time,
    series,
    time_axis,
)
from wuglet.analysis.runs import Run


def _stage_bands(run: Run, axes: Axes) -> None:
    if "child_mlu" not in run:
        return
    mlu = run["child_mlu"]
    starts = mlu.drop_duplicates("stage")
    ends = [*starts["age_months"][1:], mlu["age_months"].iloc[-1]]
    for number, (stage, start, end) in enumerate(
        zip(starts["stage"], starts["age_months"], ends, strict=True)
    ):
        axes.axvspan(
            start, end, color="#e4e4e4" if number % 2 else "#f5f5f5", zorder=0, linewidth=0
        )
        axes.text(
            (start + end) / 2,
            0.99,
            stage,
            transform=axes.get_xaxis_transform(),
            ha="center",
            va="top",
            color="#444444",
        )


def acquisition_timeline(run: Run, axes: Axes) -> None:
    """When the model and the child acquire each suffix, over the child's stages."""
    model = run["morphemes"].set_index("morpheme").loc[list(SUFFIX_RANKS)]
    rows, last = np.arange(len(model)), run.summary["last_age_months"]
    _stage_bands(run, axes)
    learners = {"model": model}
    if "child_morphemes" in run:
        learners["child"] = run["child_morphemes"].set_index("morpheme").loc[list(SUFFIX_RANKS)]
    for number, (name, table) in enumerate(learners.items()):
        ages, places = (
            table["age_months"].to_numpy(float),
            rows + 0.16 * (2 * number - len(learners) + 1),
        )
        axes.plot(ages, places, linestyle="", label=name, **series(number, size=6))
        if (censored := np.isnan(ages)).any():
            end = last if name == "model" else run["child_mlu"]["age_months"].iloc[-1]
            axes.plot(
                [end] * censored.sum(),
                places[censored],
                ">",
                color=COLOURS[number],
                markerfacecolor="none",
                label=f"{name}: not by the end",
            )
    axes.update_datalim([(run.summary["first_age_months"], 0), (last, 0)])
    labels = [
        readable(name) + ("" if np.isnan(tokens) else f" ({tokens:,.0f} words)")
        for name, tokens in zip(SUFFIX_RANKS, model["tokens_heard"], strict=True)
    ]
    axes.set_yticks(rows, labels)
    axes.set_ylim(len(rows) - 0.4, -1.1)
    axes.autoscale(axis="x")
    age_axis(axes.xaxis)
    legend_beside(axes)


def morpheme_stems(run: Run, axes: Axes, by: str = "age_months") -> None:
    stems = over_time(run["morpheme_stems"], by)
    for number, name in enumerate(SUFFIX_RANKS):
        axes.plot(
            stems[by],
            stems[name],
            label=readable(name),
            markevery=0.2 if len(stems) > 2 else 1,
            **series(number),
        )
    axes.axhline(
        run.summary["config"]["analysis"]["acquisition_stems"],
        color=GREY,
        linestyle=":",
        label="criterion",
    )
    axes.set_yscale("symlog", linthresh=10)
    axes.set(ylabel="Stems linked", ylim=(0, None))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    time_axis(axes, by)
    legend_beside(axes)


def rank_comparison(run: Run, axes: Axes) -> None:
    """Each order's ranks against Brown's, which run along the diagonal."""
    orders = run["orders"].query("order != 'model, other threshold'")
    brown = np.arange(1, len(SUFFIX_RANKS) + 1)
    axes.plot(brown, brown, color=GREY, linestyle=":", linewidth=1)
    for number, row in enumerate(orders.to_dict("records")):
        fit = "all tied" if np.isnan(row["spearman"]) else f"ρ = {row['spearman']:.2f}"
        style = series(number) | (
            {"markersize": 7}
            if number == 0
            else {"linestyle": "", "markerfacecolor": "none", "markersize": 6}
        )
        axes.plot(
            brown + 0.1 * ((number + 1) // 2) * (-1) ** number,
            [row[name] for name in SUFFIX_RANKS],
            label=f"{row['order']} ({fit})",
            **style,
        )
    axes.set_xticks(
        brown, [readable(name).replace(" ", "\n") for name in SUFFIX_RANKS], fontsize=7.5
    )
    axes.set(xlabel="Brown's order", ylabel="Rank", yticks=brown)
    legend_beside(axes)


def order_sensitivity(run: Run, axes: Axes) -> None:
    """How the fit to Brown's order moves with the criterion's threshold."""
    orders = run["orders"]
    model = orders.dropna(subset="threshold").sort_values("threshold")
    axes.plot(model["threshold"], model["spearman"], label="model", **series(0))
    for number, name in enumerate(("input token frequency", "input type frequency"), 1):
        axes.axhline(orders.set_index("order")["spearman"][name], label=name, **line(number))
    axes.set(ylim=(-1.05, 1.05), ylabel="Spearman with Brown's order")
    count_axis(axes.xaxis, "Stems needed to count as acquired")
    axes.legend(loc="lower right")


def child_mlu(run: Run, axes: Axes) -> None:
    mlu = run["child_mlu"]
    _stage_bands(run, axes)
    axes.plot(
        mlu["age_months"], mlu["mlu"], linestyle="", alpha=0.6, label="each transcript", **series(1)
    )
    axes.plot(mlu["age_months"], mlu["mlu_smoothed"], label="smoothed", **line(0))
    axes.set(ylabel="MLU in morphemes", ylim=(1, 1.15 * mlu["mlu"].max() + 0.1))
    age_axis(axes.xaxis)
    axes.legend(loc="lower right")
