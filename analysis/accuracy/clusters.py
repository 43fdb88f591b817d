"""Tenenbaum et al.'s model extension: Ward clustering of the pairs' difference vectors."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from wuglet.analysis.accuracy.agreement import cluster_agreement
from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.measuring.study import Measured, Study, measure
from wuglet.analysis.mor.annotations import Annotations
from wuglet.analysis.runs.tables import Table
from wuglet.corpora.arrays import Array

#: The paper's three clusters.
_KINDS = ("plural", "third_regular", "spurious")
MIN_PAIRS = 10
#: The paper's Figure 1 shows this many pairs of each kind.
_SHOWN = 17


@measure(tables=["clusters", "word_map"])
def clusters(study: Study) -> Measured:
    if not (wanted := study.options.cluster_suffixes):
        return Measured()
    table, numbers, vectors = study.tables["pairs"], study.model.numbers, study.model.dense_vectors
    rows = zip(*(table[name] for name in ("base", "derived", "side", "s1", "s2")), strict=True)
    pairs = [
        (base, derived)
        for base, derived, side, s1, s2 in rows
        if (side, s1) == ("suffix", "$")
        and s2 in wanted
        and all(word in numbers and vectors[numbers[word]].any() for word in (base, derived))
    ]
    if len(pairs) < MIN_PAIRS:
        return Measured(
            unavailable=f"There are no clusters: fewer than {MIN_PAIRS} pairs with vectors add "
            f"{', '.join(wanted)}."
        )
    labels = [label(*pair, study.gold, study.annotations) for pair in pairs]
    base, derived = (vectors[[numbers[word] for word in side]] for side in zip(*pairs, strict=True))
    tables = cluster_pairs(pairs, labels, base, derived, study.seed)
    found = tables["clusters"]["cluster"]
    scored = [n for n, name in enumerate(labels) if name in _KINDS]
    agreement = cluster_agreement([found[n] for n in scored], [labels[n] for n in scored])
    return Measured(agreement, tables)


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
    found = fcluster(ward(derived - base), len(_KINDS), "maxclust")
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
        "clusters": columns | {"cluster": found.tolist(), "x": x, "y": y},
        "word_map": word_map,
    }


def _plane(points: Array, seed: int) -> list[list[float]]:
    from sklearn.manifold import TSNE

    tsne = TSNE(perplexity=min(30, len(points) / 4), init="random", random_state=seed)
    with threadpool_limits(1):
        return list(tsne.fit_transform(points).T.tolist())
