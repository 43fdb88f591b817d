"""Adding up the cues, with weights that the learner finds without labels.

Pairs are a mixture of the related and the unrelated. How alike unrelated words are is known
from chance pairs, which anchors the mixture, and each consolidation takes one step of
expectation-maximization.
"""

from collections.abc import Collection

import numpy as np

from wuglet.agents.child.chance import BANDS, GRADES, Chance
from wuglet.agents.child.cues import TERMS
from wuglet.agents.grouping import logistic
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array

_FIRST_WEIGHTS = np.array([weight for _, weight in TERMS.values()])
#: How firmly the weights are held to their first values, as a prior precision.
_FIRMNESS = 6.0
#: The one assumption about meaning, worth a few pairs: related words lean to higher grades.
_LEANING = 8 * np.exp(0.6 * np.arange(GRADES))


class Evidence(Stateful):
    saved = ("weights", "related")

    def __init__(self) -> None:
        self.weights: Array = _FIRST_WEIGHTS.copy()
        #: The expected number of related pairs in each grade of each band.
        self.related: Array = np.zeros((BANDS, GRADES))

    def weigh(
        self,
        terms: dict[str, Array],
        cells: Array,
        has_meaning: Array,
        chance: Chance,
        ignored: Collection[str],
    ) -> dict[str, Array]:
        """Each cue's part in each pair's log odds. `cells` holds `band * GRADES + grade`."""
        values = np.array([terms[name] * (cue not in ignored) for name, (cue, _) in TERMS.items()])
        related = self.related + chance.shares * _LEANING
        ratios = related / related.sum(1, keepdims=True) / chance.shares
        parts = {
            "meaning": np.log(ratios).ravel()[cells] * has_meaning * ("meaning" not in ignored)
        }
        for (cue, _), weight, term in zip(TERMS.values(), self.weights, values, strict=True):
            parts[cue] = parts.get(cue, 0) + weight * term
        log_odds = np.sum(list(parts.values()), axis=0)
        prior, posterior = logistic(log_odds - parts["meaning"]), logistic(log_odds)
        self._learn(values, prior, posterior)
        self.related = np.bincount(cells, posterior * has_meaning, ratios.size).reshape(BANDS, -1)
        return parts

    def _learn(self, values: Array, prior: Array, posterior: Array) -> None:
        """One Newton step towards weights that predict what meaning then confirms."""
        slope = values @ (posterior - prior) - _FIRMNESS * (self.weights - _FIRST_WEIGHTS)
        curvature = (values * (prior * (1 - prior))) @ values.T + _FIRMNESS * np.eye(len(values))
        step = np.linalg.solve(curvature, slope)
        self.weights = self.weights + step / max(1, np.abs(step).max())
