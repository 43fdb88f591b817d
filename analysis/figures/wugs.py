"""The built-in wug test through time."""

from matplotlib.axes import Axes

from wuglet.analysis.english.brown import readable
from wuglet.analysis.figures.style import (
    age_axis,
    legend_beside,
    line,
    of_morpheme,
    series,
)
from wuglet.analysis.runs import Run


def wug_curves(run: Run, axes: Axes, morpheme: str | None = None) -> None:
    """The share of novel stems right: by morpheme, or by allomorph within one morpheme."""
    marks = run["wug_test"].query("allomorph != 'irregular'")
    if morpheme:
        marks = marks[marks["morpheme"] == morpheme]
    for number, (name, group) in enumerate(
        marks.groupby("allomorph" if morpheme else "morpheme", sort=False)
    ):
        totals = group.groupby("age_months")[["correct", "items"]].sum()
        # Curves often coincide, so each has smaller marks than the one beneath it.
        style = series(number if morpheme else of_morpheme(str(name)), size=7 - number)
        label = f"/{name}/" if morpheme else readable(str(name))
        axes.plot(totals.index, 100 * totals["correct"] / totals["items"], label=label, **style)
    axes.set(ylim=(-4, 104), ylabel="Novel stems right (%)")
    age_axis(axes.xaxis)
    legend_beside(axes, morpheme and readable(morpheme))


def overregularization(run: Run, axes: Axes) -> None:
    """What the learner says for irregular words such as go and foot."""
    outcomes = {
        "correct": "irregular form (fell)",
        "overregularized": "overregularized (falled)",
        "other": "another form",
        "no_answer": "no answer",
    }
    marks = run["wug_test"].query("allomorph == 'irregular'")
    totals = marks.groupby("age_months")[["items", *outcomes]].sum()
    dot = "o" if len(totals) == 1 else None
    for number, (outcome, label) in enumerate(outcomes.items()):
        axes.plot(
            totals.index,
            100 * totals[outcome] / totals["items"],
            label=label,
            marker=dot,
            **line(number),
        )
    axes.set(ylim=(-4, 104), ylabel="Irregular words (%)")
    age_axis(axes.xaxis)
    legend_beside(axes)
