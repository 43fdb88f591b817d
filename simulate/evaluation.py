"""Handing a finished simulation to the analysis, and noting what could not be analysed."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wuglet.agents.interface import Learner
from wuglet.analysis.accuracy import clusters
from wuglet.analysis.accuracy.agreement import cluster_agreement
from wuglet.analysis.accuracy.gold import Gold, gold_from_mor
from wuglet.analysis.accuracy.scores import score_through_time
from wuglet.analysis.accuracy.wug_scores import final_marks, mark
from wuglet.analysis.acquisition.model_order import MIN_COVERAGE, MORPHEME_COLUMNS, Acquisition
from wuglet.analysis.annotations import Annotations, annotate
from wuglet.analysis.english.brown import SUFFIX_RANKS
from wuglet.analysis.history import LinkHistory
from wuglet.analysis.tables import Table, from_rows
from wuglet.conf.schema import RunSettings
from wuglet.simulate.engine.inputs import Inputs
from wuglet.simulate.engine.recorder import Recorder


@dataclass
class Evaluation:
    tables: dict[str, Table]
    #: Figures for summary.json, and for each analysis that is missing, the reason.
    results: dict[str, Any] = field(default_factory=dict)
    unavailable: dict[str, str] = field(default_factory=dict)


def evaluate(
    tables: dict[str, Table],
    learner: Learner,
    recorder: Recorder,
    inputs: Inputs,
    settings: RunSettings,
) -> Evaluation:
    evaluation = Evaluation(tables)
    annotations = annotate(inputs.stream, inputs.stop)
    evaluation.results["mor_coverage"] = annotations.coverage
    history = recorder.link_history([form.spelling for form in learner.forms])
    gold = inputs.gold or gold_from_mor(
        annotations, {f.spelling for f in learner.forms if f.sounds}
    )
    if gold:
        tables["scores"] = scores = score_through_time(history, gold)
        evaluation.results["scores"] = {"gold": gold.source} | {k: v[-1] for k, v in scores.items()}
    else:
        evaluation.unavailable["scores"] = (
            "There is no score: the corpus has no %mor, and analysis.gold was not given."
        )
    _compare_with_brown(
        evaluation, history, annotations, inputs, settings.analysis.acquisition_stems
    )
    if inputs.wug_test:
        sittings = [
            (age, n, [sounds for sounds, _ in answers]) for age, n, answers in recorder.sittings
        ]
        tables["wug_test"] = mark(inputs.probes, sittings)
        evaluation.results["wug_test"] = final_marks(tables["wug_test"])
    else:
        evaluation.unavailable["wug_test"] = (
            "The built-in wug test needs English in phonemes. probes.path gives any language a "
            "test."
        )
    tables |= inputs.child
    if not inputs.child:
        evaluation.unavailable["child"] = (
            "MLU and stages need one English-speaking child (corpus.child) whose own speech has "
            "%mor."
        )
    if settings.analysis.cluster_suffixes:
        _cluster(evaluation, learner, gold, annotations, settings)
    return evaluation


def _compare_with_brown(
    evaluation: Evaluation,
    history: LinkHistory,
    annotations: Annotations,
    inputs: Inputs,
    threshold: int,
) -> None:
    tables = evaluation.tables
    if not (inputs.english and annotations.coverage >= MIN_COVERAGE):
        some = f"has %mor for only {annotations.coverage:.0%} of its words"
        lack = (
            "is not English"
            if not inputs.english
            else some
            if annotations.lemmas
            else "has no %mor"
        )
        evaluation.unavailable["brown"] = (
            f"There is no comparison with Brown's order: the corpus {lack}."
        )
        tables["morphemes"] = from_rows(MORPHEME_COLUMNS, [])
        return
    child_ages = None
    if own := inputs.child.get("child_morphemes"):
        ages = dict(zip(own["morpheme"], own["age_months"], strict=True))
        child_ages = np.array(
            [np.inf if ages[name] is None else ages[name] for name in SUFFIX_RANKS]
        )
    acquisition = Acquisition(history, annotations, threshold)
    tables["morphemes"], tables["morpheme_stems"] = acquisition.morphemes(), acquisition.curves()
    tables["orders"] = orders = acquisition.orders(child_ages)
    ranked = sorted(
        zip(acquisition.ranks(threshold), acquisition.steps(threshold), SUFFIX_RANKS, strict=True)
    )
    evaluation.results["brown"] = {
        "acquired": [name for _, step, name in ranked if step < len(history.ages)],
        **{name: orders[name][0] for name in ("spearman", "kendall", "p_value")},
        "spearman_by_tokens": orders["spearman"][1],
        "spearman_by_types": orders["spearman"][2],
    }
    induced = tables["induced_morphemes"]
    labelled = [n for n, word in enumerate(induced["derived"]) if word in annotations.inflected]
    labels = [annotations.inflected[induced["derived"][n]] for n in labelled]
    evaluation.results["induced_morphemes"] = {
        level: cluster_agreement([induced[level][n] for n in labelled], labels)
        for level in ("affix", "morpheme")
    }


def _cluster(
    evaluation: Evaluation,
    learner: Learner,
    gold: Gold | None,
    annotations: Annotations,
    settings: RunSettings,
) -> None:
    table, wanted = evaluation.tables["pairs"], settings.analysis.cluster_suffixes
    rows = zip(
        table["base"], table["derived"], table["side"], table["s1"], table["s2"], strict=True
    )
    pairs = [
        (base, derived)
        for base, derived, *name, s2 in rows
        if name == ["suffix", "$"] and s2 in wanted
    ]
    numbers = {form.spelling: number for number, form in enumerate(learner.forms)}
    base, derived = (
        learner.meaning.vectors(np.array([numbers[pair[n]] for pair in pairs], int)) for n in (0, 1)
    )
    known = np.flatnonzero(np.logical_and(base.any(1), derived.any(1)))
    if len(known) < clusters.MIN_PAIRS:
        evaluation.unavailable["clusters"] = (
            f"There are no clusters: fewer than {clusters.MIN_PAIRS} pairs with vectors add "
            f"{', '.join(wanted)}."
        )
        return
    pairs = [pairs[row] for row in known]
    labels = [clusters.label(*pair, gold, annotations) for pair in pairs]
    evaluation.tables |= clusters.cluster_pairs(
        pairs, labels, base[known], derived[known], settings.seed
    )
    found = evaluation.tables["clusters"]["cluster"]
    three = [
        n for n, label in enumerate(labels) if label in ("plural", "third_regular", "spurious")
    ]
    evaluation.results["clusters"] = cluster_agreement(
        [found[n] for n in three], [labels[n] for n in three]
    )
