"""Wug tests: the questions that a researcher puts to the learner."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from wuglet.corpora.errors import InputError
from wuglet.corpora.readers.delimited import open_table
from wuglet.corpora.readers.sources import read_text
from wuglet.corpora.sounds.arpabet import is_phoneme
from wuglet.corpora.sounds.pronunciation import Pronouncer
from wuglet.corpora.sounds.typed import FormReader, TypedForm, UnreadableError
from wuglet.corpora.speech import Sounds, WordForm, shared_start

MAX_PROBES = 20_000
ASKED = ("stem", "like_base", "like_derived")
OPTIONAL = ("expected", "candidate")
_ONE_FORM = re.compile(r"/[^/]+/|\[[^\]]+\]|[^\s,;|]+")

#: The sounds of a spelling, if it is the stem's with one of the language's regular endings.
RegularSpelling: TypeAlias = Callable[[WordForm, str, Pronouncer], Sounds | None]


class Probe(NamedTuple):
    """Inflect the stem in the way that a model's base becomes its derived form."""

    stem: WordForm
    #: Of several, the first that the learner can itself inflect is used.
    models: tuple[tuple[WordForm, WordForm], ...]
    #: A form to be rated.
    candidate: Sounds | None = None
    #: The right answers. The learner is never shown them, nor anything below.
    expected: tuple[Sounds, ...] = ()
    #: The probe's row of its table, by column.
    cells: Mapping[str, str] = {}
    #: The stem's phonemes as they were typed.
    typed: Sounds = ()
    #: The spellings that no dictionary had.
    guessed: tuple[WordForm, ...] = ()

    def as_typed(self, answer: Sounds) -> Sounds:
        """Whoever types d.ao.g gets d.ao.g.z back, although the learner hears d.aa.g."""
        kept = shared_start(self.stem.sounds, answer) if self.typed else 0
        return self.typed[:kept] + answer[kept:]


def read_probes(
    path: Path,
    pronouncer: Pronouncer,
    heard: Sequence[WordForm],
    regular: RegularSpelling | None = None,
) -> list[Probe]:
    required, optional = ({name: (name,) for name in names} for names in (ASKED, OPTIONAL))
    table = open_table(str(path), read_text(path), required, optional)
    titles = {name: name for name in table.found.values()}
    for name, title in zip(table.header, table.titles, strict=True):
        if name and table.header.count(name) > 1:
            raise InputError(f"{path}: two columns are named '{name}'. Rename one.")
        if name:
            titles.setdefault(name, title)
    whole = replace(table, found={title: name for name, title in titles.items()})
    rows = list(whole.rows(keep_na=ASKED))
    if not 0 < len(rows) <= MAX_PROBES:
        raise InputError(f"{path}: it has {len(rows):,} probes. Give between 1 and {MAX_PROBES:,}.")
    reader = FormReader(pronouncer, heard)
    reader.prepare(text for _, row in rows for name in table.found for text in _forms(row[name]))
    return [make_probe(f"{path}: line {line}", row, reader, regular) for line, row in rows]


def make_probe(
    where: str, row: Mapping[str, str], reader: FormReader, regular: RegularSpelling | None = None
) -> Probe:
    guessed = []

    def read(column: str, text: str) -> TypedForm:
        try:
            # A model must be a word that could have been heard, so an unknown one is a slip.
            form = reader.read(text, guess=not column.startswith("like"))
        except UnreadableError as problem:
            raise InputError(f"{where}: the {column} '{text[:60]}' {problem}.") from None
        if form.guessed:
            guessed.append(reader.likeliest(form))
        return form

    typed_stem = read("stem", row["stem"])
    stem = reader.likeliest(typed_stem)
    base = reader.likeliest(read("like_base", row["like_base"]))
    derived = reader.likeliest(read("like_derived", row["like_derived"]), base.sounds)

    def inflected(column: str, text: str) -> TypedForm:
        """Said apart from its stem, binged might not be the past of bing."""
        word = text.lower()
        by_rule = regular and regular(stem, word, reader.pronouncer)
        is_real = stem.spelling in reader.heard and by_rule and reader.sounds_of(word)
        return TypedForm(word, [by_rule]) if by_rule and not is_real else read(column, text)

    rated = row.get("candidate")
    candidate = reader.likeliest(inflected("candidate", rated), stem.sounds) if rated else None
    answers = [inflected("expected", text) for text in _forms(row.get("expected", ""))]
    expected = tuple(sounds for form in answers for sounds in form.readings)
    models = ((base, derived),)
    return Probe(
        stem,
        models,
        candidate and candidate.sounds,
        expected,
        row,
        typed_stem.typed,
        tuple(guessed),
    )


def _forms(cell: str) -> list[str]:
    """Spaces part accepted answers, except between slashes or in `W AH1 G Z`."""
    forms = _ONE_FORM.findall(cell)
    return [cell] if len(forms) > 1 and all(map(is_phoneme, forms)) else forms
