"""When the learner acquires each of Brown's suffixes.

The criterion: it links the suffix to its base for a given number of different stems.
"""

from dataclasses import dataclass

import numpy as np

from wuglet.analysis.acquisition.order import agreement, ranks
from wuglet.analysis.annotations import Annotations
from wuglet.analysis.english.brown import MORPHEMES, SUFFIX_RANKS
from wuglet.analysis.history import LinkHistory
from wuglet.analysis.tables import Table, from_rows
from wuglet.corpora.arrays import Array

#: With %mor for a smaller share of the speech, ages would tell only where the %mor is.
MIN_COVERAGE = 0.5
THRESHOLDS = (5, 10, 20, 30, 50, 75, 100)


def stems_through_time(history: LinkHistory, annotations: Annotations) -> Array:
    """For each suffix and measurement, the stems linked to a word already heard with it."""
    lemmas, pairs = annotations.lemmas, history.pairs()

    def is_base_of(base: str, derived: str) -> bool:
        shares = not {base, *lemmas.get(base, "").split()}.isdisjoint(lemmas[derived].split())
        return shares and base not in annotations.inflected

    counts = np.zeros((len(SUFFIX_RANKS), len(history.ages)), int)
    steps = np.arange(len(history.ages))
    for row, morpheme in enumerate(SUFFIX_RANKS):
        heard = annotations.suffixes[morpheme]
        spells = [
            n for n, (base, word) in enumerate(pairs) if word in heard and is_base_of(base, word)
        ]
        since = history.tokens.searchsorted([heard[pairs[n][1]][1] for n in spells], "right")
        start, stop = np.maximum(history.start[spells], since), history.stop[spells]
        stems, stem_of = np.unique(history.base[spells], return_inverse=True)
        linked = np.zeros((len(stems), len(steps)), bool)
        spell, step = np.nonzero((start[:, None] <= steps) & (steps < stop[:, None]))
        linked[stem_of[spell], step] = True
        counts[row] = linked.sum(0)
    return counts


@dataclass
class Acquisition:
    history: LinkHistory
    annotations: Annotations
    threshold: int

    def __post_init__(self) -> None:
        self.stems = stems_through_time(self.history, self.annotations)
        heard = self.annotations.suffixes.values()
        self.input_tokens = np.array([sum(count for count, _ in words.values()) for words in heard])
        self.input_types = np.array([len(words) for words in heard])

    def steps(self, threshold: int) -> Array:
        """The measurement at which each suffix first meets the threshold, or one past the last."""
        met = self.stems >= threshold
        return np.where(met.any(1), met.argmax(1), met.shape[1])

    def ranks(self, threshold: int) -> Array:
        """Within one measurement, more stems come first. Censored suffixes tie for last."""
        steps = self.steps(threshold)
        then = np.c_[self.stems, np.zeros(len(steps), int)][np.arange(len(steps)), steps]
        return ranks(steps - then / (then.max() + 1))

    def morphemes(self) -> Table:
        rows = []
        steps, order, history = self.steps(self.threshold), self.ranks(self.threshold), self.history
        for n, (morpheme, brown_rank) in enumerate(SUFFIX_RANKS.items()):
            acquired = steps[n] < len(history.ages)
            when = (
                (float(history.ages[steps[n]]), int(history.tokens[steps[n]]))
                if acquired
                else (None, None)
            )
            counts = (int(self.stems[n, -1]), int(self.input_tokens[n]), int(self.input_types[n]))
            status = "acquired" if acquired else "censored"
            rows.append(
                (morpheme, *when, status, float(order[n]), brown_rank, MORPHEMES[morpheme], *counts)
            )
        rows += [
            (morpheme, None, None, "outside the model", None, None, stage, None, None, None)
            for morpheme, stage in MORPHEMES.items()
            if morpheme not in SUFFIX_RANKS
        ]
        return from_rows(MORPHEME_COLUMNS, rows)

    def curves(self) -> Table:
        columns = dict(zip(SUFFIX_RANKS, self.stems.tolist(), strict=True))
        return {
            "age_months": self.history.ages.tolist(),
            "tokens_heard": self.history.tokens.tolist(),
        } | columns

    def orders(self, child_ages: Array | None) -> Table:
        """Each order's agreement with Brown's, and with this child's where it is known."""
        orders: list[tuple[str, int | None, Array]] = [
            ("model", self.threshold, self.ranks(self.threshold)),
            ("input token frequency", None, ranks(-self.input_tokens)),
            ("input type frequency", None, ranks(-self.input_types)),
        ]
        if child_ages is not None:
            orders.append(("this child", None, ranks(child_ages)))
        orders += [
            ("model, other threshold", n, self.ranks(n)) for n in THRESHOLDS if n != self.threshold
        ]
        brown = ranks(np.array(list(SUFFIX_RANKS.values())))
        rows = [
            (
                *(name, threshold, *agreement(order, brown)),
                None if child_ages is None else agreement(order, ranks(child_ages)).spearman,
                *order.tolist(),
            )
            for name, threshold, order in orders
        ]
        measures = ("spearman", "kendall", "p_value", "spearman_with_child")
        return from_rows(("order", "threshold", *measures, *SUFFIX_RANKS), rows)


MORPHEME_COLUMNS = (
    *("morpheme", "age_months", "tokens_heard", "status", "rank", "brown_rank", "brown_stage"),
    *("stems", "input_tokens", "input_types"),
)
