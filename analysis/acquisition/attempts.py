"""The model in the child's place, at each of the child's attempts at an irregular form."""

from bisect import bisect_right
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np

from wuglet.analysis.acquisition import marcus
from wuglet.analysis.english.irregular_forms import IRREGULARS, REGULAR_MORPHEMES, regular_spellings
from wuglet.analysis.english.wug_key import everyday_pairs, regular_form
from wuglet.analysis.measuring.study import Measured, Study, measure
from wuglet.analysis.runs.findings import counted, short_name
from wuglet.analysis.runs.tables import Table, from_rows
from wuglet.corpora.probes import Probe
from wuglet.corpora.speech import WordForm
from wuglet.corpora.stream import Stream

if TYPE_CHECKING:
    from wuglet.simulate.engine.inputs import Inputs

_MODEL_COLUMNS = ("model_probability", "model_overregularizes", "model_said")


def _tried(inputs: "Inputs") -> dict[float, list[tuple[str, str]]]:
    """At each age, the slots and lemmas that the child tried and that can be put to the model."""
    own = inputs.child.get("child_attempts")
    if not own:
        return {}
    lemmas = sorted(set(own["lemma"]))
    pronounced = {w for w, sounds in zip(lemmas, inputs.pronouncer(lemmas), strict=True) if sounds}
    tried = defaultdict(list)
    rows = zip(own["age_months"], own["slot"], own["lemma"], strict=True)
    for age, slot, lemma in sorted(set(rows)):
        if lemma in pronounced:
            tried[age].append((slot, lemma))
    return tried


def _questions(inputs: "Inputs") -> dict[float, list[Probe]]:
    """Two for each thing tried: how likely is the right form, and how likely the regular one?"""
    tried = _tried(inputs)
    if not tried:
        return {}
    say, probes = inputs.pronouncer, {}
    models = everyday_pairs(say)
    for slot, lemma in {one for of_age in tried.values() for one in of_age}:
        morpheme = REGULAR_MORPHEMES[slot]
        stem, right, regular = say(
            [lemma, IRREGULARS[slot][lemma], regular_spellings(slot, lemma)[0]]
        )
        if say.in_arpabet:
            regular = regular_form(morpheme, stem, say)
        probes[slot, lemma] = [
            Probe(WordForm(lemma, stem), models[morpheme], form) for form in (right, regular)
        ]
    return {age: [p for one in of_age for p in probes[one]] for age, of_age in tried.items()}


@measure(
    tables=["child_attempts", "overregularization_by_age", "overregularization_by_lemma"],
    compared=["child_overregularization", "model_overregularization", "model_auc", "rarity_auc"],
    asks=_questions,
)
def attempts(study: Study) -> Measured:
    inputs = study.inputs
    own = inputs.child.get("child_attempts")
    if not own:
        return Measured()
    # Child and model are compared on the same attempts, so those past `stop_age` are left out.
    reached = bisect_right(own["age_months"], inputs.last_age)
    own = {name: column[:reached] for name, column in own.items()}
    tried, answers = _tried(inputs), {}
    for age, said in study.answers.get("attempts", {}).items():
        for one, right, regular in zip(tried[age], said[::2], said[1::2], strict=True):
            written = inputs.pronouncer.units.write(right.sounds) if right.sounds else None
            answers[age, *one] = (float(right.probability), float(regular.probability), written)
    keys = zip(own["age_months"], own["slot"], own["lemma"], strict=True)
    table = {
        "child": [short_name(inputs.selection.children[0])] * len(own["lemma"]),
        **own,
        **from_rows(_MODEL_COLUMNS, [answers.get(key, (None, None, None)) for key in keys]),
        "input_tokens": _times_heard(inputs.stream, own["target"], own["age_months"]),
    }
    tables = {
        "child_attempts": table,
        "overregularization_by_age": _for_each_slot(table, marcus.rates_by_age),
        "overregularization_by_lemma": _for_each_slot(table, marcus.rates_by_verb),
    }
    by_age = marcus.rates_by_age(table)
    figures: dict[str, Any] = {"attempts": int(sum(by_age["child_attempts"]))}
    for speaker in marcus.SPEAKERS:
        figures[f"{speaker}_overregularization"] = marcus.overall_rate(by_age, speaker)
        figures[f"{speaker}_curve"] = marcus.u_shape(by_age, speaker)
    figures |= marcus.error_prediction(table)
    return Measured(figures, tables, _findings(figures, sum(by_age["model_attempts"])))


def _for_each_slot(table: Table, rates: Any) -> Table:
    joined: Table = defaultdict(list)
    for slot in IRREGULARS:
        found = rates(table, slot)
        for name, values in ({"slot": [slot] * len(found["child_rate"])} | found).items():
            joined[name] += values
    return dict(joined)


def _times_heard(stream: Stream, words: list[str], ages: list[float]) -> list[int]:
    """How often each word had been heard before the transcripts of its age."""
    wanted = set(words)
    places = np.flatnonzero(
        np.array([form.spelling in wanted for form in stream.forms])[stream.tokens]
    )
    heard = stream.tokens[places]
    before = stream.tokens_before[np.r_[0, stream.ends][stream.ages.searchsorted(ages)]]
    counts, spellings = np.zeros(len(words), int), np.array(words, str)
    for number in np.flatnonzero(np.bincount(heard)).tolist():
        rows = spellings == stream.forms[number].spelling
        counts[rows] = places[heard == number].searchsorted(before[rows])
    return counts.tolist()


def _findings(figures: dict[str, Any], model_attempts: float) -> list[str]:
    def by_age(speaker: str) -> str:
        curve = figures[f"{speaker}_curve"]
        return f" (by age: {curve})" * (curve != marcus.TOO_FEW)

    if not figures["attempts"]:
        return []
    said = (
        f"The child overregularizes {figures['child_overregularization']:.1%} of "
        f"{counted(figures['attempts'], 'irregular past')}{by_age('child')}; in the child's place, "
    )
    if model_attempts < marcus.MIN_ATTEMPTS:
        return [f"{said}the model says too few for a rate."]
    return [f"{said}the model {figures['model_overregularization']:.1%}{by_age('model')}."]
