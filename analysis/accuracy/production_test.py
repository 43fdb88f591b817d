"""A production test in any language with %mor: when its items are put, and how they are marked."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from wuglet.analysis.accuracy.corpus_items import REGULAR_STEMS, Item, draw_items
from wuglet.analysis.accuracy.wug_scores import outcome, tally
from wuglet.analysis.measuring.study import Measured, Study, measure
from wuglet.analysis.mor.annotations import annotate
from wuglet.analysis.mor.readings import RULES_VERSION
from wuglet.analysis.runs.tables import from_rows
from wuglet.corpora.disk.cache import cached, digest
from wuglet.corpora.probes import Probe
from wuglet.corpora.speech import WordForm

if TYPE_CHECKING:
    from wuglet.simulate.engine.inputs import Inputs

KINDS = ("regular", "irregular")
UNHEARD = ", unheard"
#: Raise this whenever the same paradigms would give other items.
_DRAW_VERSION = 1
_COLUMNS = (
    *("age_months", "tokens_heard", "category", "group", "stem", "expected", "produced"),
    *("correct", "probability"),
)
_UNAVAILABLE = (
    "There is no production test from the corpus: it needs %mor with an inflection that "
    f"{REGULAR_STEMS} stems make alike."
)


def _probes(inputs: "Inputs") -> list[Probe]:
    """From the whole corpus, so that stopping early changes no earlier test."""
    stream, most = inputs.stream, inputs.probe_settings.corpus_items
    sounds = dict(stream.forms)

    def draw() -> list[Item]:
        return draw_items(annotate(stream, len(stream.lengths), inputs.english).cells, sounds, most)

    def form(word: str) -> WordForm:
        return WordForm(word, sounds[word])

    sources = (stream.origins_key, stream.fingerprint)
    key = digest(_DRAW_VERSION, RULES_VERSION, most, inputs.english, sources)
    return [
        Probe(
            form(stem),
            tuple((form(base), form(derived)) for base, derived in models),
            expected=tuple(sounds[word] for word in expected),
            cells={"category": category, "kind": kind, "expected": " ".join(expected)},
        )
        for category, stem, kind, expected, models in cached("production", key, draw)
    ]


def _asks(inputs: "Inputs") -> Mapping[float, Sequence[Probe]]:
    """Each probe is put once its stem has been heard."""
    probes = _probes(inputs) if inputs.probe_settings.corpus_items else []
    asks = {}
    for age in (*_ages(inputs), inf) if probes else ():
        heard = _heard(inputs, age)
        asks[age] = [probe for probe in probes if probe.stem.spelling in heard]
    return {age: due for age, due in asks.items() if due}


def _ages(inputs: "Inputs") -> list[float]:
    """That of the first transcript in each period but the first."""
    ages, every = inputs.stream.ages, inputs.probe_settings.corpus_every
    return ages[1:][np.diff(ages // every) > 0].tolist() if every else []


def _position(inputs: "Inputs", age: float) -> int:
    """A test comes just before the transcripts of its age."""
    stream = inputs.stream
    return min(stream.position_after(int(np.searchsorted(stream.ages, age))), inputs.stop)


def _heard(inputs: "Inputs", age: float) -> set[str]:
    stream = inputs.stream
    return {form.spelling for form in stream.forms[: stream.types_at(_position(inputs, age))]}


@measure(tables=["production"], compared=[f"{kind}_produced" for kind in KINDS], asks=_asks)
def production(study: Study) -> Measured:
    inputs, asked = study.inputs, study.asked["production"]
    if inf not in asked:
        return Measured(unavailable=_UNAVAILABLE if inputs.probe_settings.corpus_items else None)
    rows = []
    for age, answers in sorted(study.answers["production"].items()):
        position, heard = _position(inputs, age), _heard(inputs, age)
        when = age if age < inf else inputs.stream.age_at(position)
        tokens = int(inputs.stream.tokens_before[position])
        for probe, (sounds, _, probability) in zip(asked[age], answers, strict=True):
            category, kind, expected = probe.cells.values()
            group = kind + UNHEARD * heard.isdisjoint(expected.split())
            said = inputs.units.write(sounds) if sounds else ""
            answer = (said, sounds in probe.expected, float(probability))
            rows.append((when, tokens, category, group, probe.stem.spelling, expected, *answer))
    table = from_rows(_COLUMNS, rows)
    last = [one.sounds for one in study.answers["production"][inf]]
    groups = tally(table["group"][-len(last) :], map(outcome, asked[inf], last))
    shares = {group: marks["correct"] / marks["items"] for group, marks in groups.items()}
    each = " and ".join(
        f"{shares[kind]:.0%} of {groups[kind]['items']:,} {kind} ones"
        for kind in KINDS
        if kind in groups
    )
    return Measured(
        {"groups": groups} | {f"{kind}_produced": shares.get(kind) for kind in KINDS},
        {"production": table},
        [f"Asked for forms that it has heard, it produces {each}."] if each else [],
    )
