"""What the online learner learns, and what each of its parts contributes."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import islice
from pathlib import Path
from typing import Any

from manual import Rows
from trials import Overrides, Trials

from wuglet.agents.settings import CUES, ChildSettings

#: McCurdy et al.'s best-match F1, rescored from the output that the task published.
WINNER = {"Portuguese": 90.0, "Turkish": 73.3, "Persian": 53.6, "Maltese": 29.6}
NAMES = {"brown-plus": "Brown+", "spanish": "Spanish", "eng-na": "eng-na"}
_GROUPS = ("regular, heard", "regular, unheard", "irregular")
#: What a change is judged by, on each corpus.
_JUDGED = {
    "brown-plus": {"f": "F", "spurious": "spurious", "right: irregular": "irregular"},
    "spanish": {"f": "F", "right: regular, unheard": "unheard", "right: irregular": "irregular"},
}
#: These are budgets and the child's own lot, not constants of the model.
_NOT_ABLATED = ("n_suffixes", "attention")


class Learning:
    """Each public method is a section of docs/results.md."""

    def __init__(self, trials: Trials, vectors: Path | None) -> None:
        self._trials, self._vectors = trials, vectors

    def paradigms(self) -> Rows:
        yield "Bible", "word types", "Wuglet", "the task's winner"
        found = self._trials.means(map(self._trials.bible, WINNER))
        for (language, winner), one in zip(WINNER.items(), found, strict=True):
            yield language, f"{one['types']:,.0f}", f"{one['best_match']:.1f}", f"{winner:.1f}"

    def families(self) -> Rows:
        yield (
            *("corpus", "N", "F", "F, derivations too", "F, no analysis"),
            *("pair precision", "affixes", "spurious transforms"),
        )
        cases = [*(("brown-plus", n) for n in (50, 15, 3)), ("spanish", 50), ("eng-na", 50)]
        runs = (self._trials.on(corpus, _unless_default("n_suffixes", n)) for corpus, n in cases)
        for (corpus, n), one in zip(cases, self._trials.means(runs), strict=True):
            yield (
                *(NAMES[corpus], n, *(f"{one[name]:.1f}" for name in ("f", "f_all", "baseline_f"))),
                f"{one['pair_precision']:.3f}",
                *(f"{one[name]:.1f}" for name in ("affixes", "spurious")),
            )

    def cells(self) -> Rows:
        yield "corpus", "forms", "items", "right (%)", "wrong (%)"
        found = self._trials.means(map(self._trials.on, _JUDGED))
        for corpus, one in zip(_JUDGED, found, strict=True):
            for group in _GROUPS:
                shares = (f"{one[f'{mark}: {group}']:.1f}" for mark in ("right", "wrong"))
                yield NAMES[corpus], group, f"{one[f'items: {group}']:,.0f}", *shares

    def irregulars(self) -> Rows:
        yield "input", "forms found for a gap", "of those, related (%)"
        inputs = {name: self._trials.on(corpus) for corpus, name in NAMES.items()}
        inputs["Adam's alone"] = self._trials.on("brown-plus", {"corpus.child": "Adam"})
        for name, one in zip(inputs, self._trials.means(inputs.values()), strict=True):
            yield name, f"{one['gaps_filled']:.0f}", f"{one['gaps_right']:.0f}"

    def ratings(self) -> Rows:
        groups = ("all", "regular", "irregular")
        yield "Pearson's r", *groups
        probes = {"probes.path": self._trials.gold / "albright-hayes.csv"}
        (one,) = self._trials.means([self._trials.on("eng-na", probes)])
        for name, column in (
            ("Wuglet, after eng-na", "probability"),
            ("their rule model", "rule_model"),
            ("their analogical model", "analogical_model"),
        ):
            yield name, *(f"{one[f'{column}: {group}']:.2f}" for group in groups)

    def memory(self) -> Rows:
        yield "`learner.memory_mb`", "most held (MB)", "F", *(f"{g} (%)" for g in _GROUPS)
        caps = (None, 8, 3, 2, 1, 0.5)
        runs = (self._trials.on("brown-plus", _unless_default("memory_mb", cap)) for cap in caps)
        for cap, one in zip(caps, self._trials.means(runs), strict=True):
            shares = (f"{one[f'right: {group}']:.1f}" for group in _GROUPS)
            yield cap or "none", f"{one['megabytes']:.2f}", f"{one['f']:.1f}", *shares

    def embeddings(self) -> Rows:
        kinds = {f"`{kind}`": {"embedding": kind} for kind in ("none", "lsa", "word2vec")}
        if self._vectors:
            glove = {"embedding": "pretrained", "embedding.path": self._vectors}
            kinds["`pretrained` (English GloVe)"] = glove
        yield "embedding", *_HEADER
        for name, figures in zip(
            ("`counts`", *kinds), self._judge([{}, *kinds.values()]), strict=True
        ):
            yield name, *(f"{figure:.1f}" for figure in figures)

    def cues(self) -> Rows:
        yield "`learner.ignore`", *_HEADER
        found = self._judge([{}, *({"learner.ignore": [cue]} for cue in CUES)])
        base = next(found)
        yield "defaults", *(f"{figure:.1f}" for figure in base)
        for cue, figures in zip(CUES, found, strict=True):
            yield f"`{cue}`", *(_change(*both) for both in zip(figures, base, strict=True))

    def settings(self) -> Rows:
        yield "`learner.`", "default", "tried", *_HEADER
        tried = dict(_halved_and_doubled())
        changes = [{f"learner.{name}": value} for name in tried for value in tried[name]]
        found = self._judge([{}, *changes])
        base = next(found)
        for name, values in tried.items():
            columns = zip(base, *islice(found, len(values)), strict=True)
            cells = (" / ".join(_change(one, old) for one in new) for old, *new in columns)
            default = f"{getattr(ChildSettings, name):g}"
            yield f"`{name}`", default, " / ".join(f"{value:g}" for value in values), *cells

    def _judge(self, changes: list[Overrides]) -> Iterator[list[float]]:
        runs = [self._trials.on(corpus, change) for change in changes for corpus in _JUDGED]
        found = self._trials.means(runs)
        for _ in changes:
            on_each = zip(_JUDGED.values(), islice(found, len(_JUDGED)), strict=True)
            yield [one[name] for names, one in on_each for name in names]


_HEADER = [f"{NAMES[corpus]} {name}" for corpus in _JUDGED for name in _JUDGED[corpus].values()]


def _unless_default(name: str, value: Any) -> Overrides:
    """So that the run with the defaults is made only once."""
    return {} if getattr(ChildSettings, name) == value else {f"learner.{name}": value}


def _change(new: float, old: float) -> str:
    return f"{new - old:+.1f}" if abs(new - old) >= 0.05 else "0"


def _halved_and_doubled() -> Iterator[tuple[str, list[float]]]:
    """Each number among the learner's settings, as far as its bounds allow."""
    for one in fields(ChildSettings):
        if one.type in (int, float) and one.name not in _NOT_ABLATED:
            default: Any = one.default
            low, high = one.metadata.get("bounds", (-float("inf"), float("inf")))
            values = (one.type(min(max(default * by, low), high)) for by in (0.5, 2))
            if different := [value for value in values if value != default]:
                yield one.name, different
