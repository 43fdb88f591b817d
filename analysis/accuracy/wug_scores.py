"""Marking answers to probes."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from wuglet.corpora.probes import Probe
from wuglet.corpora.speech import Sounds

OUTCOMES = ("correct", "other", "no_answer")


def outcome(probe: Probe, answer: Sounds | None) -> str:
    if answer is None:
        return "no_answer"
    return "correct" if answer in probe.expected else "other"


def tally(
    groups: Iterable[Hashable], outcomes: Iterable[str], kinds: Sequence[str] = OUTCOMES
) -> dict[Any, dict[str, int]]:
    """For each group, in order of appearance: its `items`, and how many had each outcome."""
    counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
    for pair, times in Counter(zip(groups, outcomes, strict=True)).items():
        counts[pair[0]][pair[1]] = times
    return {
        group: {"items": own.total()} | {kind: own[kind] for kind in kinds}
        for group, own in counts.items()
    }
