"""The model's order of acquisition against Brown's and the child's, and the child's own speech."""

from typing import Any

import numpy as np

from wuglet.analysis.accuracy.agreement import cluster_agreement
from wuglet.analysis.acquisition.model_order import MIN_COVERAGE, MORPHEME_COLUMNS, Acquisition
from wuglet.analysis.english.brown import SUFFIX_RANKS, readable
from wuglet.analysis.study import Measured, Study, measure
from wuglet.analysis.tables import from_rows


def _lack(study: Study) -> str | None:
    """What keeps the corpus from being compared with Brown's."""
    annotations = study.annotations
    if not study.inputs.english:
        return "is not English"
    if annotations.coverage >= MIN_COVERAGE:
        return None
    some = f"has %mor for only {annotations.coverage:.0%} of its words"
    return some if annotations.lemmas else "has no %mor"


@measure(
    tables=["morphemes", "morpheme_stems", "orders"],
    compared=["spearman", "kendall", "p_value", "spearman_by_tokens", "spearman_by_types"],
)
def brown(study: Study) -> Measured:
    if lack := _lack(study):
        return Measured(
            tables={"morphemes": from_rows(MORPHEME_COLUMNS, [])},
            unavailable=f"There is no comparison with Brown's order: the corpus {lack}.",
        )
    child_ages = None
    if own := study.inputs.child.get("child_morphemes"):
        ages = dict(zip(own["morpheme"], own["age_months"], strict=True))
        child_ages = np.array(
            [np.inf if ages[name] is None else ages[name] for name in SUFFIX_RANKS]
        )
    threshold = study.options.acquisition_stems
    acquisition = Acquisition(study.history, study.annotations, threshold)
    orders = acquisition.orders(child_ages)
    ranked = sorted(
        zip(acquisition.ranks(threshold), acquisition.steps(threshold), SUFFIX_RANKS, strict=True)
    )
    figures = {
        "acquired": [name for _, step, name in ranked if step < len(study.history.ages)],
        **{name: orders[name][0] for name in ("spearman", "kendall", "p_value")},
        "spearman_by_tokens": orders["spearman"][1],
        "spearman_by_types": orders["spearman"][2],
    }
    tables = {
        "morphemes": acquisition.morphemes(),
        "morpheme_stems": acquisition.curves(),
        "orders": orders,
    }
    return Measured(figures, tables, _order(figures, threshold))


def _order(brown: dict[str, Any], stems: int) -> list[str]:
    acquired = list(map(readable, brown["acquired"]))
    said = [
        f"It acquires {len(acquired)} of Brown's seven suffixes ({stems} stems each)"
        + (f": {', '.join(acquired)}." if acquired else ".")
    ]
    if not np.isnan(brown["spearman"]):
        baselines = [
            f"{value:.2f} by {name} frequency"
            for name in ("token", "type")
            if not np.isnan(value := brown[f"spearman_by_{name}s"])
        ]
        said.append(
            f"Its order correlates with Brown's at Spearman {brown['spearman']:.2f} (exact p = "
            f"{brown['p_value']:.3f})"
            + (f"; the input alone gives {' and '.join(baselines)}." if baselines else ".")
        )
    return said


@measure()
def induced_morphemes(study: Study) -> Measured:
    """How well the learner's affixes and morphemes match those of %mor."""
    if _lack(study):
        return Measured()
    induced, inflected = study.tables["induced_morphemes"], study.annotations.inflected
    labelled = [n for n, word in enumerate(induced["derived"]) if word in inflected]
    labels = [inflected[induced["derived"][n]] for n in labelled]
    return Measured(
        {
            level: cluster_agreement([induced[level][n] for n in labelled], labels)
            for level in ("affix", "morpheme")
        }
    )


@measure(tables=["child_mlu", "child_morphemes", "child_errors"])
def child(study: Study) -> Measured:
    if study.inputs.child:
        return Measured(tables=study.inputs.child)
    return Measured(
        unavailable="MLU and stages need one English-speaking child (corpus.child) whose own "
        "speech has %mor."
    )


MEASURES = (brown, induced_morphemes, child)
