"""How well groups that were found without labels match labels from %mor."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb


def cluster_agreement(groups: Sequence[Hashable], labels: Sequence[Hashable]) -> dict[str, float]:
    """Purity, the purity of one single group, and the adjusted Rand index, where 0 is chance.

    Every run needs the index, and importing scikit-learn's would take as long as a small run.
    """
    if len(labels) < 2:
        return {}
    cells = Counter(zip(groups, labels, strict=True))
    best: dict[Hashable, int] = {}
    for (group, _), count in cells.items():
        best[group] = max(best.get(group, 0), count)
    both, by_group, by_label = (
        sum(comb(count, 2) for count in tally.values())
        for tally in (cells, Counter(groups), Counter(labels))
    )
    chance = by_group * by_label / comb(len(labels), 2)
    room = (by_group + by_label) / 2 - chance
    return {
        "pairs": len(labels),
        "purity": sum(best.values()) / len(labels),
        "one_group_purity": max(Counter(labels).values()) / len(labels),
        "adjusted_rand": (both - chance) / room if room else 1.0,
    }
