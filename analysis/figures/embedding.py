"""Tenenbaum et al.'s t-SNE plots."""

from matplotlib.axes import Axes

from wuglet.analysis.english.brown import readable
from wuglet.analysis.figures.style import COLOURS, GREY, MARKERS, legend_beside, literal
from wuglet.analysis.runs.run import Run

_COLOUR_OF = {"plural": COLOURS[0], "third_regular": COLOURS[2], "spurious": COLOURS[1]}


def difference_clusters(run: Run, axes: Axes) -> None:
    """Their Figure 6: each pair's difference vector, by its label in %mor and its Ward cluster."""
    points = run["clusters"]
    kinds = points["label"].where(points["label"].isin(_COLOUR_OF), "other")
    for (kind, cluster), group in points.groupby([kinds, "cluster"]):
        label = f"{readable(str(kind))}, cluster {cluster} ({len(group)})"
        marker = MARKERS[int(str(cluster)) - 1]
        axes.scatter(
            group["x"],
            group["y"],
            14,
            _COLOUR_OF.get(str(kind), GREY),
            marker=marker,
            alpha=0.7,
            linewidths=0,
            label=label,
        )
    axes.set(xticks=[], yticks=[], xlabel="t-SNE 1", ylabel="t-SNE 2")
    legend_beside(axes)


def word_map(run: Run, axes: Axes, spurious: bool = False) -> None:
    """Their Figure 1: related pairs lie close together, and spurious pairs less so."""
    pairs, colour = run["word_map"], _COLOUR_OF["spurious" if spurious else "plural"]
    for pair in pairs[(pairs["label"] == "spurious") == spurious].to_dict("records"):
        xs, ys = ([pair[f"{side}_{axis}"] for side in ("base", "derived")] for axis in "xy")
        axes.plot(xs, ys, "o-", color=colour, markersize=3, linewidth=0.8)
        for side, x, y, shift in zip(("base", "derived"), xs, ys, (3, -8), strict=True):
            axes.annotate(
                literal(pair[side]),
                (x, y),
                (0, shift),
                textcoords="offset points",
                ha="center",
                fontsize=6.5,
            )
    axes.update_datalim(pairs[["base_x", "base_y"]].to_numpy())
    axes.autoscale()
    axes.set(xticks=[], yticks=[], xlabel="t-SNE 1", ylabel="t-SNE 2")
