"""When the child acquires each morpheme, by the best criterion that the transcripts allow."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from wuglet.analysis.english.brown import MORPHEMES, OFTEN_OMITTED
from wuglet.analysis.english.morphemes import is_on_host
from wuglet.analysis.mor.token_uses import Usage
from wuglet.analysis.runs.tables import Table, from_rows
from wuglet.corpora.arrays import Array, offsets

#: Without coded omissions, a morpheme is acquired once used with this many different words.
PRODUCTIVE_TYPES = 10
#: Brown's criterion: this share of obligatory contexts, in so many successive samples.
SUPPLIED_SHARE, SUCCESSIVE_SAMPLES = 0.9, 3
#: A sample has this many contexts: the fewest in which nine tenths is not the same as all.
SAMPLE_CONTEXTS = 10
BY_CONTEXTS, BY_TYPES = f"{SUPPLIED_SHARE:.0%} of contexts", f"{PRODUCTIVE_TYPES} words"
#: Omissions are coded if articles and be are marked as left out in this share of their
#: contexts, and at least so many times. Stray codes stay below one or the other.
_CODED_SHARE, _CODED_TIMES = 0.01, 3
#: Recording begins with the transcripts that give this many utterances, within a month.
_OPENING_UTTERANCES = 500
COLUMNS = (
    *("morpheme", "age_months", "censored", "criterion", "first_use_months"),
    *("types", "tokens", "omitted"),
)


class _Record:
    """One morpheme's history."""

    def __init__(self) -> None:
        #: The age of its first use with each word.
        self.partners: dict[str, float] = {}
        #: At each age, how often it was said and how often it was missing.
        self.supplied: Counter[float] = Counter()
        self.missing: Counter[float] = Counter()

    def by_types(self) -> float | None:
        ages = list(self.partners.values())
        return ages[PRODUCTIVE_TYPES - 1] if len(ages) >= PRODUCTIVE_TYPES else None

    def by_contexts(self) -> float | None:
        """As in Brown, the age is that of the first of the successive samples."""
        run: list[float] = []
        for age, share in self._samples():
            run = [*run, age] if share >= SUPPLIED_SHARE else []
            if len(run) == SUCCESSIVE_SAMPLES:
                return run[0]
        return None

    def _samples(self) -> Iterator[tuple[float, float]]:
        """Transcripts are pooled until they hold enough contexts."""
        supplied = contexts = 0
        for age in sorted(self.supplied.keys() | self.missing.keys()):
            supplied += self.supplied[age]
            contexts += self.supplied[age] + self.missing[age]
            if contexts >= SAMPLE_CONTEXTS:
                yield age, supplied / contexts
                supplied = contexts = 0


def mastery_table(usage: Usage, utterance_ages: Array, english: bool) -> Table:
    records = _records(usage, utterance_ages.repeat(usage.lengths), english)
    by_contexts = english and _omissions_are_coded(usage)
    opening = utterance_ages[:_OPENING_UTTERANCES]
    began = opening[opening < opening[0] + 1][-1]
    rows = []
    for morpheme in MORPHEMES if english else sorted(records):
        record = records[morpheme]
        age = record.by_contexts() if by_contexts else record.by_types()
        censored = "right" if age is None else "left" if age <= began else "none"
        rows.append(
            (
                *(morpheme, age if censored == "none" else None, censored),
                BY_CONTEXTS if by_contexts else BY_TYPES,
                min(record.supplied, default=None),
                *(len(record.partners), record.supplied.total(), record.missing.total()),
            )
        )
    return from_rows(COLUMNS, rows)


def _records(usage: Usage, token_ages: Array, english: bool) -> dict[str, _Record]:
    """A suffix's partner is its own word. A free morpheme's is the next word."""
    next_use = np.roll(usage.of_token, -1)
    next_use[offsets(usage.lengths)[1:] - 1] = -1
    bears = np.array([bool(reading.morphemes or reading.missing) for _, reading in usage.uses])
    relevant = np.flatnonzero(bears[usage.of_token])
    records: dict[str, _Record] = defaultdict(_Record)
    for own, following, age in zip(
        *(a[relevant].tolist() for a in (usage.of_token, next_use, token_ages)), strict=True
    ):
        token, reading = usage.uses[own]
        for morpheme in reading.morphemes:
            if not english or is_on_host(morpheme, token):
                partner = token.meant
            else:
                partner = usage.uses[following].token.meant if following >= 0 else ""
            records[morpheme].partners.setdefault(partner, age)
            records[morpheme].supplied[age] += 1
        for morpheme in reading.missing:
            records[morpheme].missing[age] += 1
    return records


def _omissions_are_coded(usage: Usage) -> bool:
    """Transcripts that code omissions at all will show those of articles and be."""
    contexts: Counter[bool] = Counter()
    for (token, reading), count in zip(usage.uses, usage.counts.tolist(), strict=True):
        if any(name in OFTEN_OMITTED for name in reading.morphemes + reading.missing):
            contexts[token.omitted] += count
    return contexts[True] >= max(_CODED_SHARE * contexts.total(), _CODED_TIMES)
