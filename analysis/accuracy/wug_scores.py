"""Marking the built-in wug test."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from wuglet.analysis.tables import Table, from_rows
from wuglet.corpora.probes import Probe
from wuglet.corpora.speech import Sounds

_OUTCOMES = ("correct", "overregularized", "other", "no_answer")


def mark(
    probes: Sequence[Probe], sittings: Sequence[tuple[float, int, Sequence[Sounds | None]]]
) -> Table:
    """Outcomes by age, morpheme and allomorph, where irregular words are an allomorph too."""
    rows = []
    for age, tokens, answers in sittings:
        tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for probe, answer in zip(probes, answers, strict=True):
            if probe.morpheme:
                tallies[probe.morpheme, probe.kind][_outcome(probe, answer)] += 1
        rows += [
            (age, tokens, *group, tally.total(), *(tally[outcome] for outcome in _OUTCOMES))
            for group, tally in tallies.items()
        ]
    return from_rows(
        ("age_months", "tokens_heard", "morpheme", "allomorph", "items", *_OUTCOMES), rows
    )


def final_marks(marks: Table) -> dict[str, int]:
    """The novel stems of the last sitting, and how many were right."""
    rows = zip(marks["age_months"], marks["allomorph"], strict=True)
    last = [
        n
        for n, (age, kind) in enumerate(rows)
        if age == marks["age_months"][-1] and kind != "irregular"
    ]
    return {name: sum(marks[name][n] for n in last) for name in ("items", "correct")}


def _outcome(probe: Probe, answer: Sounds | None) -> str:
    if answer is None:
        return "no_answer"
    if answer in probe.correct:
        return "correct"
    return "overregularized" if answer in probe.regularized else "other"
