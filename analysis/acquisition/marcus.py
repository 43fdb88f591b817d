"""Marcus et al.'s (1992) rate, on the rows of child_attempts.csv as a table or a DataFrame.

It is the overregularized forms' share of those and the right ones. The model takes the child's
place at each attempt, and counts towards each by its probability of saying it.
"""

from math import exp, lgamma
from typing import Any

import numpy as np

from wuglet.analysis.runs.tables import Table
from wuglet.corpora.arrays import Array

#: The rate by age is taken over periods of so many months.
PERIOD = 3
#: A period needs this many attempts to be the peak of a curve.
MIN_ATTEMPTS = 20
SIGNIFICANCE = 0.05
SPEAKERS = ("child", "model")
U_SHAPED, TOO_FEW = "U-shaped", "too few attempts"


def _column(rows: Any, name: str, slot: str, kind: type = float) -> Array:
    return np.array(list(rows[name]), kind)[np.array(list(rows["slot"]), str) == slot]


def _rates(rows: Any, slot: str, name: str, groups: Array) -> Table:
    keys, owners = np.unique(groups, return_inverse=True)
    erred = _column(rows, "overregularized", slot)
    wrong, right = (
        np.nan_to_num(_column(rows, column, slot))
        for column in ("model_overregularizes", "model_probability")
    )
    table: Table = {name: keys.tolist()}
    for speaker, errors, uses in (("child", erred, None), ("model", wrong, wrong + right)):
        totals, of_errors = (np.bincount(owners, w, len(keys)) for w in (uses, errors))
        table[f"{speaker}_attempts"] = totals.tolist()
        table[f"{speaker}_errors"] = of_errors.tolist()
        table[f"{speaker}_rate"] = (of_errors / np.where(totals > 0, totals, np.nan)).tolist()
    return table


def rates_by_age(rows: Any, slot: str = "past") -> Table:
    """`age_months` is the middle of each period."""
    periods = _column(rows, "age_months", slot) // PERIOD
    return _rates(rows, slot, "age_months", (periods + 0.5) * PERIOD)


def rates_by_verb(rows: Any, slot: str = "past") -> Table:
    return _rates(rows, slot, "lemma", _column(rows, "lemma", slot, str))


def overall_rate(rates: Table, speaker: str) -> float:
    attempts = sum(rates[f"{speaker}_attempts"])
    return sum(rates[f"{speaker}_errors"]) / attempts if attempts else np.nan


def u_shape(by_age: Any, speaker: str) -> str:
    """U-shaped, if errors are reliably fewer both before their peak and after it.

    Each is Fisher's one-sided test, corrected for the choice of the peak among the periods.
    """
    errors, attempts = (np.array(by_age[f"{speaker}_{name}"]) for name in ("errors", "attempts"))
    ample = np.flatnonzero(attempts >= MIN_ATTEMPTS)
    if len(ample) < 3:
        return TOO_FEW
    peak = ample[np.argmax(errors[ample] / attempts[ample])]
    rose, fell = (
        excess_p_value(errors[peak], attempts[peak], errors[side].sum(), attempts[side].sum())
        < SIGNIFICANCE / len(ample)
        for side in (slice(peak), slice(peak + 1, None))
    )
    if rose:
        return U_SHAPED if fell else "errors only rise"
    return "errors only fall" if fell else "no reliable change"


def excess_p_value(errors: float, uses: float, other_errors: float, other_uses: float) -> float:
    """Fisher's exact test that the first rate is the higher, without importing scipy.stats."""

    def log_ways(n: int, k: int) -> float:
        return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)

    own, size, other, rest = (round(float(n)) for n in (errors, uses, other_errors, other_uses))
    total = own + other
    return sum(
        exp(log_ways(size, n) + log_ways(rest, total - n) - log_ways(size + rest, total))
        for n in range(own, min(size, total) + 1)
    )


def error_prediction(rows: Any, slot: str = "past") -> dict[str, float]:
    """The AUC with which the model's failures, and a form's rarity, pick out the child's errors."""
    right = _column(rows, "model_probability", slot)
    asked = ~np.isnan(right)
    erred = _column(rows, "overregularized", slot, bool)[asked]
    scores = {"model": right[asked], "rarity": _column(rows, "input_tokens", slot)[asked]}
    found = {}
    for name, ease in scores.items():
        others = np.sort(ease[~erred])
        harder = sum(others.searchsorted(ease[erred], side).sum() for side in ("left", "right"))
        pairs = 2 * len(others) * int(erred.sum())
        found[f"{name}_auc"] = 1 - float(harder) / pairs if pairs else np.nan
    return found
