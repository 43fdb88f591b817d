"""A production test in any language, drawn from the paradigms that the corpus's %mor shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

import numpy as np

from wuglet.analysis.accuracy.wug_scores import outcome, tally
from wuglet.analysis.annotations import annotate
from wuglet.analysis.study import Measured, Study, measure
from wuglet.analysis.tables import from_rows
from wuglet.corpora.probes import Probe
from wuglet.corpora.speech import Sounds, WordForm, shared_start

if TYPE_CHECKING:
    from wuglet.simulate.engine.inputs import Inputs

#: A change that this many stems of a category make is regular.
REGULAR_STEMS = 5
#: An irregular form must be heard this often, or it is as likely a slip in %mor.
IRREGULAR_TOKENS = 5
GROUPS = ("regular", "regular, unheard", "irregular", "irregular, unheard")
_MODELS = 4
_COLUMNS = (
    *("age_months", "tokens_heard", "category", "group", "stem", "expected", "produced"),
    *("correct", "probability"),
)
_UNAVAILABLE = (
    "There is no production test from the corpus: it needs %mor with an inflection that "
    f"{REGULAR_STEMS} stems make alike, and probes.corpus_items above 0."
)

#: For each lemma and category, how often each word was heard in it.
Paradigms = dict[str, dict[str, Counter[WordForm]]]


class _Cell(NamedTuple):
    stem: WordForm
    #: The commonest first.
    forms: list[WordForm]
    tokens: int
    #: How often the rarer of the stem and the form was heard.
    familiarity: int

    @property
    def change(self) -> tuple[Sounds, Sounds]:
        base, derived = self.stem.sounds, self.forms[0].sounds
        start, end = (shared_start(base[::way], derived[::way]) for way in (1, -1))
        return (base[:-end], derived[:-end]) if end > start else (base[start:], derived[start:])


def draw_probes(
    cells: Iterable[Sequence[Any]], forms: Sequence[WordForm], most: int
) -> list[Probe]:
    """`cells` holds rows of word, lemma, category and count. Every run has one sample."""
    by_spelling = {form.spelling: form for form in forms if form.sounds}
    classes: dict[str, Paradigms] = defaultdict(lambda: defaultdict(lambda: defaultdict(Counter)))
    for word, lemma, category, count in cells:
        if word in by_spelling:
            classes[lemma.split()[0]][lemma][category][by_spelling[word]] += count
    probes = [
        probe
        for word_class in sorted(classes)
        for category, own in sorted(_cells(classes[word_class]).items())
        for probe in _probes(category or f"uninflected {word_class}", own)
    ]
    probes.sort(key=lambda one: crc32(f"{one.stem.spelling} {one.cells['category']}".encode()))
    return sorted(probes[:most], key=lambda one: (one.cells["category"], one.stem.spelling))


def _cells(paradigms: Paradigms) -> dict[str, list[_Cell]]:
    """By category. The stem is the uninflected form, or else that which most lemmas have."""
    lemmas = Counter(category for own in paradigms.values() for category in own)
    commonest = max(sorted(lemmas), key=lemmas.__getitem__)
    citation = "" if 2 * lemmas[""] >= lemmas[commonest] else commonest
    cells = defaultdict(list)
    for _, own in sorted(paradigms.items()):
        if citation not in own:
            continue
        stem, heard = own[citation].most_common(1)[0]
        for category, words in own.items():
            forms = [form for form, _ in words.most_common()]
            # A form that sounds like its stem tests nothing.
            if forms[0].sounds != stem.sounds:
                tokens = words[forms[0]]
                cells[category].append(_Cell(stem, forms, tokens, min(heard, tokens)))
    return cells


def _probes(category: str, cells: list[_Cell]) -> Iterator[Probe]:
    changes = [cell.change for cell in cells]
    stems = Counter(changes)
    is_regular = [stems[change] >= REGULAR_STEMS for change in changes]
    regular = [cell for cell, kept in zip(cells, is_regular, strict=True) if kept]
    familiar = sorted(regular, key=lambda cell: -cell.familiarity)[:_MODELS]
    for cell, kept in zip(cells, is_regular, strict=True):
        if familiar and (kept or cell.tokens >= IRREGULAR_TOKENS):
            yield Probe(
                cell.stem,
                tuple((one.stem, one.forms[0]) for one in familiar if one.stem != cell.stem),
                expected=tuple(form.sounds for form in cell.forms),
                cells={
                    "category": category,
                    "group": "regular" if kept else "irregular",
                    "expected": " ".join(form.spelling for form in cell.forms),
                },
            )


def _asks(inputs: "Inputs") -> Mapping[float, Sequence[Probe]]:
    """Each probe is put once its stem has been heard. Stopping early changes no earlier test."""
    stream, settings = inputs.stream, inputs.probe_settings
    if not settings.corpus_items:
        return {}
    cells = annotate(stream, len(stream.lengths), inputs.english).cells
    probes = draw_probes(cells, stream.forms, settings.corpus_items)
    asks = {}
    for age in (*_ages(inputs), inf):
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


@measure(tables=["production"], compared=["regular_produced", "irregular_produced"], asks=_asks)
def production(study: Study) -> Measured:
    inputs, asked = study.inputs, _asks(study.inputs)
    if inf not in asked:
        return Measured(unavailable=_UNAVAILABLE)
    rows = []
    for age, answers in sorted(study.answers["production"].items()):
        position, heard = _position(inputs, age), _heard(inputs, age)
        when = age if age < inf else inputs.stream.age_at(position)
        tokens = int(inputs.stream.tokens_before[position])
        for probe, (sounds, _, probability) in zip(asked[age], answers, strict=True):
            category, group, expected = probe.cells.values()
            group += ", unheard" * heard.isdisjoint(expected.split())
            said = inputs.units.write(sounds) if sounds else ""
            answer = (said, sounds in probe.expected, float(probability))
            rows.append((when, tokens, category, group, probe.stem.spelling, expected, *answer))
    last = [one.sounds for one in study.answers["production"][inf]]
    groups = tally((row[3] for row in rows[-len(last) :]), map(outcome, asked[inf], last))
    shares = {group: marks["correct"] / marks["items"] for group, marks in groups.items()}
    each = " and ".join(
        f"{shares[group]:.0%} of {groups[group]['items']:,} {group} forms"
        for group in ("regular", "irregular")
        if group in groups
    )
    return Measured(
        {"groups": groups}
        | {f"{name}_produced": shares.get(name) for name in ("regular", "irregular")},
        {"production": from_rows(_COLUMNS, rows)},
        [f"Asked for forms that it has heard, it says {each}."] if each else [],
    )
