"""What the batch learners share: they keep counts, and start afresh whenever they consolidate."""

from abc import abstractmethod
from typing import Any

import numpy as np

from wuglet.agents.grouping import best_of_each
from wuglet.agents.interface import Learner, Links, Transform
from wuglet.agents.meaning.base import Meaning
from wuglet.agents.splits import AFFIX_LENGTH, CUTS, IS_PREFIX, Contrasts, Splits
from wuglet.corpora.arrays import Array


class BatchLearner(Learner):
    saved = (*Learner.saved, "found", "found_links", "peak")

    def __init__(self, settings: Any, meaning: Meaning, seed: int = 0) -> None:
        super().__init__(settings, meaning, seed)
        self.found: list[Transform] = []
        self.found_links = Links.none()
        #: The most suffix counters and hypotheses that the last pass held.
        self.peak: dict[str, int] = {}

    def learn(self, closing: bool) -> None:
        self.review()
        splits = Splits()
        splits.extend(self.forms)
        counts = self.lexicon.counts
        words = np.flatnonzero(counts >= self.settings.min_count)
        if self.settings.merge_homophones:
            exact = splits.stems[words * CUTS] + splits.accents[words * CUTS]
            sound = np.unique(exact, return_inverse=True)[1]
            words = np.sort(words[best_of_each(sound, counts[words])])
        splits.index(words)
        cuts = splits.cuts(words)
        suffixes = ~IS_PREFIX[cuts % CUTS] & (AFFIX_LENGTH[cuts % CUTS] <= self.settings.max_suffix)
        cuts = cuts[suffixes & (splits.stem_lengths(cuts) >= self.settings.min_stem)]
        own, other = splits.contrasts(cuts)
        keep = np.isin(other, cuts) & (splits.accents[own] == splits.accents[other])
        self.found, self.found_links = self.analyse(splits, cuts, Contrasts(own[keep], other[keep]))

    @abstractmethod
    def analyse(
        self, splits: Splits, cuts: Array, contrasts: Contrasts
    ) -> tuple[list[Transform], Links]:
        """Learn from every suffix cut, and every pair of them on one stem, in both orders."""

    def transforms(self) -> list[Transform]:
        return self.found

    def links(self) -> Links:
        return self.found_links

    def footprint(self) -> dict[str, int]:
        return super().footprint() | self.peak

    def restore(self, state: dict[str, Any]) -> None:
        super().restore(state)
        self.found = [Transform.of(*parts) for parts in self.found]
        self.found_links = Links(*self.found_links)


def most_frequent(affixes: Array, kinds: int, count: int) -> Array:
    """Mark the `count` commonest among affixes numbered below `kinds`."""
    tally = np.bincount(affixes, minlength=kinds)
    chosen = np.zeros(kinds, bool)
    chosen[np.argsort(-tally, kind="stable")[:count]] = True
    return chosen & (tally > 0)
