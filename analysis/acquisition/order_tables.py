"""The tables that set the model's order of acquisition beside the child's and Brown's."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wuglet.analysis.acquisition.agreement_with_child import BROWN, CHILD, MODEL, orders_of
from wuglet.analysis.acquisition.model_order import Acquisition
from wuglet.analysis.acquisition.order import agreement, exact_p_value, ranks
from wuglet.analysis.english.brown import BROWN_RANKS, MORPHEMES
from wuglet.analysis.runs.tables import Table, from_rows
from wuglet.corpora.arrays import Array

BY_STEMS = "model, other threshold"
#: The numbers of stems that are tried in place of the criterion, to show how much rests on it.
THRESHOLDS = (5, 10, 20, 30, 50, 75, 100)
MORPHEME_COLUMNS = (
    *("morpheme", "age_months", "tokens_heard", "status", "rank", "brown_rank", "brown_stage"),
    *("stems", "input_tokens", "input_types"),
)


def acquisition_table(
    morphemes: Sequence[str],
    moments: Sequence[tuple[int, float] | None],
    child: Table | None,
    ages: tuple[float, float],
    frequencies: Mapping[str, Sequence[int]],
) -> Table:
    """`moments` are the model's words heard and age; `ages` the first and last recorded.

    Both are watched for equally long, so what the child acquires after the last age is censored.
    """
    own = {}
    if child:
        columns = (child[name] for name in ("age_months", "censored", "criterion"))
        found = zip(child["morpheme"], zip(*columns, strict=True), strict=True)
        own = {name: one for name, one in found if one[0] is None or one[0] <= ages[1]}
    not_yet = (None, "right", child["criterion"][0]) if child else (None, None, None)
    rows = [
        (
            *(name, *(moment or (None, None)), "none" if moment else "right"),
            *own.get(name, not_yet),
            *(*ages, *frequencies.get(name, (0, 0)), BROWN_RANKS.get(name)),
        )
        for name, moment in zip(morphemes, moments, strict=True)
    ]
    names = (
        *("morpheme", "model_tokens_heard", "model_age_months", "model_censored"),
        *("child_age_months", "child_censored", "child_criterion"),
        *("first_age_months", "last_age_months", "input_tokens", "input_types", "brown_rank"),
    )
    return from_rows(names, rows)


def morphemes_table(table: Table, stems: Array, english: bool) -> Table:
    """The model's side alone; in English, with those of Brown's fourteen that it cannot have."""
    statuses = {"none": "acquired", "right": "censored"}
    columns = (
        *(table[name] for name in ("morpheme", "model_age_months", "model_tokens_heard")),
        [statuses[how] for how in table["model_censored"]],
        ranks(orders_of(table)[MODEL]).tolist(),
        table["brown_rank"],
        list(map(MORPHEMES.get, table["morpheme"])),
        *(stems.tolist(), table["input_tokens"], table["input_types"]),
    )
    outside = [
        (name, None, None, "outside the model", None, None, stage, None, None, None)
        for name, stage in MORPHEMES.items()
        if english and name not in BROWN_RANKS
    ]
    return from_rows(MORPHEME_COLUMNS, [*zip(*columns, strict=True), *outside])


def orders_table(table: Table, acquisition: Acquisition, stems: int | None) -> Table:
    """Each order's agreement with Brown's and with this child's, and its ranks."""
    known = orders_of(table)
    unknown = np.full(len(known[MODEL]), np.nan)
    brown, child = known.get(BROWN, unknown), known.get(CHILD, unknown)
    orders = [(name, stems if name == MODEL else None, order) for name, order in known.items()]
    orders += [(BY_STEMS, n, acquisition.order(n)) for n in THRESHOLDS if n != stems]
    rows: list[tuple[Any, ...]] = []
    for name, threshold, order in orders:
        with_brown = agreement(order, unknown if name == BROWN else brown)
        with_child = agreement(order, unknown if name == CHILD else child)
        tested = with_brown.pairs and name != BY_STEMS
        rows.append(
            (
                *(name, threshold, with_brown.spearman, with_brown.kendall),
                *(exact_p_value(order, brown) if tested else np.nan, with_brown.concordance),
                *(with_child.spearman, with_child.concordance, with_child.pairs or None),
                *ranks(order).tolist(),
            )
        )
    measures = (
        *("spearman", "kendall", "p_value", "concordance"),
        *("spearman_with_child", "concordance_with_child", "pairs_with_child"),
    )
    return from_rows(("order", "threshold", *measures, *table["morpheme"]), rows)
