"""When the learner acquires each morpheme."""

from collections.abc import Sequence

import numpy as np

from wuglet.analysis.acquisition.labels import Labelled, Labeller
from wuglet.analysis.english.brown import REGULAR_OF
from wuglet.analysis.measuring.history import ParadigmHistory
from wuglet.corpora.arrays import Array

#: Irregular forms have no rule to become productive. They are acquired once the learner holds the
#: form that is called for more often than not.
IRREGULAR_SHARE = 0.5


class Acquisition:
    """Each array has a row for each consolidation and a column for each morpheme."""

    def __init__(
        self, morphemes: Sequence[str], labeller: Labeller, history: ParadigmHistory, tokens: Array
    ) -> None:
        self.tokens = tokens
        self._irregular = np.array([name in REGULAR_OF for name in morphemes])
        self._heard = np.array([name in labeller.names for name in morphemes])
        slots = [REGULAR_OF.get(name, name) for name in morphemes]
        self._columns, self._slot_columns = (
            [labeller.names.index(name) if name in labeller.names else 0 for name in names]
            for names in (morphemes, slots)
        )
        self._counts = labeller.counts[:, self._columns] * self._heard
        self._carries, self._totals = self._counts > 0, self._counts.sum(0)
        met, stems = [], []
        for self.last in labeller.through_time(history):
            met.append(self._met(self.last))
            stems.append(self._stems(self.last))
        #: Whether the criterion is met, and the lexemes that have a form with the morpheme.
        self.met, self.stems = np.array(met), np.array(stems)

    def _met(self, now: Labelled) -> Array:
        productive = (now.of_slot | now.of_bases)[now.analyses.productive].sum(0) > 0
        forms = np.flatnonzero(now.placed)
        in_own_slot = now.of_slot[:, self._slot_columns][now.analyses.slot[forms]]
        supplied = (self._counts[forms] * in_own_slot).sum(0)
        mostly_supplied = supplied > IRREGULAR_SHARE * self._totals
        return np.where(self._irregular, mostly_supplied, productive[self._columns]) & self._heard

    def _stems(self, now: Labelled) -> Array:
        forms = np.flatnonzero(now.placed)
        lexemes = now.analyses.lexeme[forms]
        member, morpheme = np.nonzero(self._carries[np.r_[forms, lexemes]])
        has = np.zeros((len(self._columns), len(now.placed)), bool)
        has[morpheme, np.r_[lexemes, lexemes][member]] = True
        return np.count_nonzero(has, axis=1)

    def steps(self, stems: int | None = None) -> Array:
        """The consolidation at which each morpheme is first acquired, or one past the last.

        A number of `stems` stands in for the learner's own judgement of productivity.
        """
        met = self._criterion(stems)
        return np.where(met.any(0), met.argmax(0), len(met))

    def lapsed(self, stems: int | None = None) -> Array:
        """Whether each morpheme was acquired, and yet fails the criterion at the end."""
        met = self._criterion(stems)
        return met.any(0) & ~met[-1]

    def _criterion(self, stems: int | None) -> Array:
        if stems is None:
            return self.met
        return np.where(self._irregular, self.met, self.stems >= stems)

    def order(self, stems: int | None = None) -> Array:
        """The words heard when each morpheme is acquired; infinite if it never is."""
        return np.r_[self.tokens, np.inf][self.steps(stems)]
