"""The published learners, beside their papers."""

from collections.abc import Sequence
from pathlib import Path

from manual import Rows
from trials import Figures, Overrides, Trials

_CHILDREN = ("Adam", "Eve", "Sarah", "Naomi", "Nina", "Peter")
#: Tenenbaum et al.'s Table 2: each column's corpus, and its valid and spurious transforms.
_COLUMNS = {
    "h1": ("brown-plus", "24 / 0"),
    "h2": ("eng-na", "28 / 0"),
    "h3": ("eng-na", "31 / 2"),
    "l1": ("eng-na", "17 / 2"),
    "l2": ("eng-na", "14 / 0"),
    "l3": ("brown-plus", "8 / 0"),
}
_SCHONE = {0.5: "85.0 / 81.8 / 83.4", 0.7: "90.0 / 79.3 / 84.3", 0.9: "92.6 / 76.6 / 83.9"}
_UNPROBED = {"probes.path": None}


class Published:
    """Each public method is a section of docs/reproductions.md."""

    def __init__(self, trials: Trials, vectors: Path | None) -> None:
        self._trials, self._vectors = trials, vectors

    def _run(self, corpus: str, changes: Sequence[Overrides]) -> list[Figures]:
        runs = (self._trials.on(corpus, _UNPROBED | change) for change in changes)
        return list(self._trials.means(runs, seeded=False))

    def lignos(self) -> Rows:
        yield "input", "first three, with pairs", "valid / spurious"
        yield "Brown+, as published", "z 518, ih.ng 284, s 195", "18 / 5"
        children = (None, *_CHILDREN)
        runs = [{"learner": "lignos", "corpus.child": child} for child in children]
        for child, one in zip(children, self._run("brown-plus", runs), strict=True):
            yield child or "Brown+", one["first"], _counts(one)

    def tenenbaum(self) -> Rows:
        return self._columns("l", {"embedding.corpus": self._trials.data / "eng-na"})

    def glove(self) -> Rows:
        if self._vectors:
            yield from self._columns("h", {"embedding.path": self._vectors})

    def _columns(self, kind: str, source: Overrides) -> Rows:
        yield "name", "corpus", "published", "here", "no meaning", "at T − 0.02", "at T + 0.02"
        for name, (corpus, published) in _COLUMNS.items():
            if name.startswith(kind):
                own = source | {"experiment": name}
                (here,) = self._run(corpus, [own])
                others = (None, here["threshold"] - 0.02, here["threshold"] + 0.02)
                near = self._run(corpus, [own | {"learner.threshold": one} for one in others])
                yield name, corpus, published, *map(_counts, (here, *near))

    def clusters(self) -> Rows:
        yield "vectors", "pairs", "purity", "purity of one cluster", "adjusted Rand index"
        kinds: dict[str, Overrides] = {"counts": {}}
        if self._vectors:
            kinds["GloVe"] = {"embedding": "pretrained", "embedding.path": self._vectors}
        found = self._run(
            "brown-plus", [one | {"experiment": "clusters"} for one in kinds.values()]
        )
        for name, one in zip(kinds, found, strict=True):
            fits = (f"{one[key]:.2f}" for key in ("purity", "one_group_purity", "adjusted_rand"))
            yield name, f"{one['pairs']:.0f}", *fits

    def schone(self) -> Rows:
        yield "Pr(true) at least", "published P / R / F", "here", "F here with no analysis"
        runs = [{"learner": "schone", "learner.threshold": threshold} for threshold in _SCHONE]
        for row, one in zip(_SCHONE.items(), self._run("brown-plus", runs), strict=True):
            here = " / ".join(f"{one[name]:.1f}" for name in ("precision", "recall", "f"))
            yield *row, here, f"{one['baseline_f']:.1f}"


def _counts(figures: Figures) -> str:
    return f"{figures['valid']:.0f} / {figures['spurious']:.0f}"
