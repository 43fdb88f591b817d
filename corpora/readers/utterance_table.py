"""childes-db exports, researchers' own tables of age, speaker and text, and plain text."""

import re
from collections.abc import Iterator
from statistics import median

from wuglet.corpora.ages import ADULT_MONTHS, DAYS_PER_MONTH, parse_age
from wuglet.corpora.errors import InputError
from wuglet.corpora.readers.delimited import UserTable, open_table
from wuglet.corpora.readers.sources import Document
from wuglet.corpora.readers.transcript import Recording, Skips, Transcript
from wuglet.corpora.roles import TARGET_CHILD, role_named
from wuglet.corpora.words import UNINTELLIGIBLE

_MONTHS_PER_UNIT = {
    "age_months": 1.0,
    "age_in_months": 1.0,
    "months": 1.0,
    "age_days": 1 / DAYS_PER_MONTH,
    "age_in_days": 1 / DAYS_PER_MONTH,
    "age_years": 12.0,
    "age_in_years": 12.0,
}
_REQUIRED = {
    "age": (*_MONTHS_PER_UNIT, "target_child_age", "age", "child_age"),
    "speaker": ("speaker_role", "role", "speaker", "speaker_code"),
    "text": ("gloss", "text", "utterance"),
}
_OPTIONAL = {
    "child": ("target_child_name", "child", "child_name"),
    "child_id": ("target_child_id",),
    "corpus": ("corpus_name", "corpus", "corpus_id"),
    "transcript": ("transcript_id", "transcript", "session"),
    "order": ("utterance_order",),
    "language": ("language",),
}
_MISSING = frozenset({"", "na", "n/a", "nan", "none", "null"})
_ENGLISH = frozenset({"en", "english"})
# Below this, a plain number is as likely to be years as months.
_YOUNGEST_PLAIN_MONTHS = 8
_LONGEST_SENTENCE = 1000
_TOKEN = re.compile(r"[^\s,;…—]+")

Row = dict[str, str]


def read_utterance_table(document: Document, skips: Skips) -> Iterator[Transcript]:
    table = open_table(document.location, document.text, _REQUIRED, _OPTIONAL)
    groups: dict[tuple[float, str, str, str], list[Row]] = {}
    ages: dict[str, float] = {}
    for line, row in table.rows():
        if row["age"].lower() in _MISSING:
            skips.add("table rows with no age")
            continue
        if row["age"] not in ages:
            ages[row["age"]] = _read_age(table, line, row["age"])
        key = (ages[row["age"]], row.get("corpus", ""), _child(row), row.get("transcript", ""))
        groups.setdefault(key, []).append(row)
    scale = _months_per_unit(table, [age for text, age in ages.items() if ";" not in text])
    # In childes-db, a plain `Child` is some other child.
    has_target = any(
        role_named(speaker) == TARGET_CHILD
        for speaker in {row["speaker"] for rows in groups.values() for row in rows}
    )
    for (age, corpus, child, number), rows in groups.items():
        if all(row.get("order", "").isdecimal() for row in rows):
            rows.sort(key=lambda row: int(row["order"]))
        language = re.split(r"\W", rows[0].get("language", "").lower())[0]
        recording = Recording(
            f"{document.name}#{number}" if number else str(document.name),
            corpus or document.name.stem,
            child or document.name.stem,
            age if ";" in rows[0]["age"] else age * scale,
            "eng" if language in _ENGLISH else "" if language in _MISSING else language,
        )
        transcript = Transcript(recording, document.location, f"{corpus} {child} {number}")
        for row in rows:
            role = role_named(row["speaker"])
            _add(
                transcript,
                TARGET_CHILD if role == "child" and not has_target else role,
                row["text"],
            )
        yield transcript


def read_plain_text(document: Document) -> Transcript:
    """Running text, taken as an adult's speech at age 0, a sentence or line an utterance."""
    name = document.name.stem
    transcript = Transcript(Recording(str(document.name), name, name, 0, ""), document.location, "")
    for sentence in re.split(r"\n|[.!?]\s", document.text):
        # Text prepared for training embeddings often has no sentences or lines at all.
        words = sentence.split()
        for start in range(0, len(words), _LONGEST_SENTENCE):
            _add(transcript, "adult", " ".join(words[start : start + _LONGEST_SENTENCE]))
    return transcript


def _add(transcript: Transcript, role: str, text: str) -> None:
    tokens = _TOKEN.findall(text)
    transcript.roles.append(role)
    transcript.tokens.append(tokens)
    transcript.mor.append("")
    transcript.partial.append(not UNINTELLIGIBLE.isdisjoint(tokens))


def _child(row: Row) -> str:
    name = row.get("child", "")
    return row.get("child_id", "") if name in ("", "NA", "None") else name


def _read_age(table: UserTable, line: int, text: str) -> float:
    age = parse_age(text)
    if age is None:
        raise InputError(
            f"{table.location}: line {line}: cannot read the age {text[:40]!r}. "
            "Write months (30.5) or years;months.days (2;6.15)."
        )
    return age


def _months_per_unit(table: UserTable, plain_ages: list[float]) -> float:
    column = table.found["age"]
    if column in _MONTHS_PER_UNIT or not plain_ages:
        return _MONTHS_PER_UNIT.get(column, 1.0)
    if column == "target_child_age":
        # Older childes-db exports count days under the same column name.
        return 1 / DAYS_PER_MONTH if median(plain_ages) > ADULT_MONTHS else 1.0
    if not _YOUNGEST_PLAIN_MONTHS <= max(plain_ages) <= ADULT_MONTHS:
        raise InputError(
            f"{table.location}: ages such as {max(plain_ages):g} may not be months. Write them "
            f"as years;months, or rename the column '{column}' age_months, age_days or age_years."
        )
    return 1.0
