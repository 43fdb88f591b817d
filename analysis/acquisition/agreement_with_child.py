"""Statistics on the rows of acquisition.csv, as a table or as a DataFrame."""

from typing import Any

import numpy as np

from wuglet.analysis.acquisition.order import Agreement, agreement, ranks
from wuglet.corpora.arrays import Array

MODEL, TOKENS, TYPES = "model", "input token frequency", "input type frequency"
BROWN, CHILD = "Brown's order", "this child"
_MIN_CHILDREN = 4


def _column(rows: Any, name: str) -> Array:
    return np.array(list(rows[name]), float)


def _censored(rows: Any, column: str, censoring: str) -> Array:
    how = np.array(list(rows[censoring]), object)
    return np.select([how == "left", how == "right"], [-np.inf, np.inf], _column(rows, column))


def orders_of(rows: Any) -> dict[str, Array]:
    """One run's orders, lowest first, leaving out any that it lacks."""
    orders = {
        MODEL: _censored(rows, "model_tokens_heard", "model_censored"),
        TOKENS: -_column(rows, "input_tokens"),
        TYPES: -_column(rows, "input_types"),
        BROWN: _column(rows, "brown_rank"),
        CHILD: _censored(rows, "child_age_months", "child_censored"),
    }
    return {name: order for name, order in orders.items() if not np.isnan(order).any()}


def against(rows: Any, reference: str) -> dict[str, Agreement]:
    """How every other order of one run agrees with `BROWN` or with `CHILD`."""
    orders = orders_of(rows)
    wanted = orders.pop(reference, np.full(len(orders[MODEL]), np.nan))
    return {name: agreement(order, wanted) for name, order in orders.items()}


def concordances(rows: Any) -> dict[str, float]:
    """Of the model and of each baseline, with the child's own order."""
    return {name: found.concordance for name, found in against(rows, CHILD).items()}


def age_agreement(rows: Any) -> dict[str, float]:
    """For one morpheme over children: do the model's ages tell more than when recording began?

    `net_spearman` is the partial correlation, given the first age. Censored ages are left out.
    """
    names = ("model_age_months", "child_age_months", "first_age_months")
    ages = np.array([_column(rows, name) for name in names])
    ages = ages[:, np.isfinite(ages).all(0)]
    found = dict.fromkeys(("spearman", "net_spearman", "first_age_spearman"), np.nan)
    if ages.shape[1] >= _MIN_CHILDREN:
        model, child, first = (ranks(side) - (len(side) + 1) / 2 for side in ages)
        net = [side - first * (side @ first) / (first @ first or 1) for side in (model, child)]
        found = {
            "spearman": _correlation(model, child),
            "net_spearman": _correlation(net[0], net[1]),
            "first_age_spearman": _correlation(first, child),
        }
    return {"children": ages.shape[1]} | found


def _correlation(first: Array, second: Array) -> float:
    """Of centred values; NaN if either is constant."""
    scale = np.linalg.norm(first) * np.linalg.norm(second)
    return float(first @ second / scale) if scale > 1e-9 else np.nan
