"""The word pairs that the hypotheses in play and the transforms held could explain."""

import numpy as np

from wuglet.agents.grouping import distinct, find, pair_keys
from wuglet.agents.splits import CUTS, EMPTY, Contrasts, Splits, transform_codes
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array


class Candidates(Stateful):
    """A table with a row for each pair. `rule` indexes `rules`, the sorted transform codes."""

    _columns = ("base_cut", "derived_cut", "code", "similarity", "confidence", "linked")
    saved = _columns

    def __init__(self) -> None:
        self.base_cut: Array = np.zeros(0, np.int64)
        self.derived_cut: Array = np.zeros(0, np.int64)
        self.code: Array = np.zeros(0, np.int64)
        self.similarity: Array = np.zeros(0, np.float32)
        #: NaN until the pair has been weighed.
        self.confidence: Array = np.zeros(0)
        self.linked: Array = np.zeros(0, bool)
        self._reindex()

    def __len__(self) -> int:
        return len(self.code)

    def _reindex(self) -> None:
        self.base, self.derived = self.base_cut // CUTS, self.derived_cut // CUTS
        self.rules, self.example, self.rule = np.unique(
            self.code, return_index=True, return_inverse=True
        )

    def revise(self, keep: Array, new: Contrasts, splits: Splits) -> None:
        """Keep some rows, and add one for each new pair."""
        keys = distinct(pair_keys(*new))
        old = np.sort(self.keys[keep])
        keys = keys[find(old, keys) < 0]
        base_cut, derived_cut = keys >> 32, keys & 0xFFFFFFFF
        added = {
            "base_cut": base_cut,
            "derived_cut": derived_cut,
            "code": transform_codes(splits.affixes[base_cut], splits.affixes[derived_cut]),
            "similarity": np.full(len(keys), np.nan, np.float32),
            "confidence": np.full(len(keys), np.nan),
            "linked": np.zeros(len(keys), bool),
        }
        for name in self._columns:
            setattr(self, name, np.concatenate([getattr(self, name)[keep], added[name]]))
        self._reindex()

    @property
    def keys(self) -> Array:
        return pair_keys(self.base_cut, self.derived_cut)

    def affixes(self, splits: Splits) -> tuple[Array, Array]:
        """The codes of each rule's s1 and s2."""
        return (
            splits.affixes[self.base_cut[self.example]],
            splits.affixes[self.derived_cut[self.example]],
        )

    def accent_differs(self, splits: Splits) -> Array:
        return splits.accents[self.base_cut] != splits.accents[self.derived_cut]

    def only_adds(self, splits: Splits) -> Array:
        return splits.affixes[self.base_cut] == EMPTY

    def derived_words(self, rows: Array, size: int) -> Array:
        """Whether each word is the derived form of one of these rows."""
        marked = np.zeros(size, bool)
        marked[self.derived[rows]] = True
        return marked

    def rooted_words(self, splits: Splits, size: int) -> Array:
        """Whether each word is linked to a base that it only adds to."""
        return self.derived_words(self.linked & self.only_adds(splits), size)

    def per_rule(self, values: Array | None = None) -> Array:
        """The sum of the values, or the number of pairs, in each rule."""
        return np.bincount(self.rule, values, len(self.rules))

    def restore(self, state: dict[str, Array]) -> None:
        super().restore(state)
        self._reindex()
