"""Tenenbaum et al.'s model extension: Ward clustering of the pairs' difference vectors."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.annotations import Annotations
from wuglet.analysis.tables import Table
from wuglet.corpora.arrays import Array

#: The paper's three: plural, third person and spurious.
CLUSTERS = 3
MIN_PAIRS = 10
#: The paper's Figure 1 shows this many pairs of each kind.
_SHOWN = 17


def label(base: str, derived: str, gold: Gold | None, annotations: Annotations) -> str:
    if gold and gold.related(base, derived) is False:
        return "spurious"
    return annotations.inflected.get(derived, "unlabelled")


def cluster_pairs(
    pairs: Sequence[tuple[str, str]], labels: Sequence[str], base: Array, derived: Array, seed: int
) -> dict[str, Table]:
    """The tables clusters (the paper's Figure 6) and word_map (its Figure 1)."""
    from scipy.cluster.hierarchy import fcluster, ward

    base, derived = (side / np.linalg.norm(side, axis=1, keepdims=True) for side in (base, derived))
    clusters = fcluster(ward(derived - base), CLUSTERS, "maxclust")
    x, y = _plane(derived - base, seed)
    columns = {
        "base": [a for a, _ in pairs],
        "derived": [b for _, b in pairs],
        "label": list(labels),
    }
    spurious = [n for n, name in enumerate(labels) if name == "spurious"][:_SHOWN]
    shown = [n for n, name in enumerate(labels) if name != "spurious"][:_SHOWN] + spurious
    across, up = _plane(np.r_[base[shown], derived[shown]], seed)
    word_map = {name: [values[n] for n in shown] for name, values in columns.items()} | {
        "base_x": across[: len(shown)],
        "base_y": up[: len(shown)],
        "derived_x": across[len(shown) :],
        "derived_y": up[len(shown) :],
    }
    return {
        "clusters": columns | {"cluster": clusters.tolist(), "x": x, "y": y},
        "word_map": word_map,
    }


def _plane(points: Array, seed: int) -> list[list[float]]:
    from sklearn.manifold import TSNE

    tsne = TSNE(perplexity=min(30, len(points) / 4), init="random", random_state=seed)
    with threadpool_limits(1):
        return list(tsne.fit_transform(points).T.tolist())
