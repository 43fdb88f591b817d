"""Marcus's rate of overregularization, for the child and for the model in the child's place."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from wuglet.analysis.acquisition import marcus
from wuglet.analysis.figures.style import age_axis, legend_above, literal, series
from wuglet.analysis.runs.run import Run

MAX_VERBS = 30
#: A rate from fewer attempts is not drawn.
MIN_SHOWN = 5


def _attempts(source: Run | pd.DataFrame) -> pd.DataFrame:
    return source if isinstance(source, pd.DataFrame) else source["child_attempts"]


def _percent(rates: pd.DataFrame, speaker: str) -> pd.Series:
    return 100 * rates[f"{speaker}_rate"].where(rates[f"{speaker}_attempts"] >= MIN_SHOWN)


def overregularization_by_age(source: Run | pd.DataFrame, axes: Axes, slot: str = "past") -> None:
    """`source` is a run, or the rows of child_attempts.csv for any number of children."""
    by_age = marcus.rates_by_age(_attempts(source), slot)
    rates = pd.DataFrame(by_age, dtype=float)
    for number, speaker in enumerate(("model", "child")):
        label = f"{speaker} ({marcus.u_shape(by_age, speaker)})"
        axes.plot(rates["age_months"], _percent(rates, speaker), label=label, **series(number))
    top = max(axes.get_ylim()[1], 10)
    axes.set(ylabel="Overregularized (%)", ylim=(-0.03 * top, top))
    age_axis(axes.xaxis)
    legend_above(axes)


def overregularization_by_verb(source: Run | pd.DataFrame, axes: Axes, slot: str = "past") -> None:
    """The lemmas that the child tried most often, with the number of attempts."""
    rates = pd.DataFrame(marcus.rates_by_verb(_attempts(source), slot))
    rates = rates[rates["child_attempts"] >= MIN_SHOWN].nlargest(MAX_VERBS, "child_attempts")
    places = np.arange(len(rates))
    ends = [100 * rates[f"{speaker}_rate"] for speaker in ("model", "child")]
    axes.vlines(places, ends[0], ends[1], color="#cccccc", linewidth=1, zorder=0)
    for number, speaker in enumerate(("model", "child")):
        axes.plot(places, ends[number], linestyle="", label=speaker, **series(number, 6 - number))
    names = zip(rates["lemma"], rates["child_attempts"], strict=True)
    axes.set_xticks(places, [literal(f"{lemma} ({n:.0f})") for lemma, n in names], rotation=90)
    axes.set(ylabel="Overregularized (%)", ylim=(-4, 104))
    legend_above(axes)
