"""Running text, taken as an adult's speech at age 0, a sentence or a line an utterance."""

import csv
import re
from collections.abc import Iterator
from functools import partial

from wuglet.corpora.readers.delimited import SEPARATORS, column_name
from wuglet.corpora.readers.main_tier import Line, Plain, Token
from wuglet.corpora.readers.sources import Document
from wuglet.corpora.readers.transcript import Child, Heading, Transcript, Turn
from wuglet.corpora.readers.utterance_table import REQUIRED
from wuglet.corpora.terms.ages import parse_age
from wuglet.corpora.terms.roles import ROLES, role_named
from wuglet.corpora.terms.words import has_dotless_i

_LONGEST_SENTENCE = 1000
_LINES_JUDGED = 30
_COLUMN_NAMES = {name for names in REQUIRED.values() for name in names}


def is_prose(document: Document) -> bool:
    """A .txt file, unless it looks like a table or a dialogue whose header is wrong or missing."""
    start = document.text.lstrip()[:20_000].split("\n")
    lines = [line.strip() for line in start if line.strip()][:_LINES_JUDGED]
    labelled = sum(role_named(line.partition(":")[0]) in ROLES for line in lines if ":" in line)
    return (
        document.name.suffix.lower() == ".txt"
        and 2 * labelled < len(lines)
        and not any(_is_tabular(lines, separator) for separator in SEPARATORS)
    )


def _is_tabular(lines: list[str], separator: str) -> bool:
    rows = [next(csv.reader([line], delimiter=separator)) for line in lines]
    if separator != " " and any(
        len(_COLUMN_NAMES & set(map(column_name, row))) > 1 for row in rows
    ):
        return True
    # Sentences have commas too, but not a cell for the speaker, nor as many in every line.
    with_speaker = [row for row in rows if any(role_named(cell) in ROLES for cell in row if cell)]
    with_age = [row for row in with_speaker if any(cell.strip()[:1].isdecimal() for cell in row)]
    widths = {len(row) for row in rows[:-1] or rows}
    if separator == " ":
        return 2 * sum(
            any(cell[:1].isdecimal() for cell in row[:3])
            and any(role_named(cell) in ROLES for cell in row[:3] if cell)
            for row in rows
        ) >= len(rows)
    if separator in "\t|":
        return 2 * sum(len(row) > 1 for row in rows) > len(rows)
    unspaced = not any(f"{separator} " in line for line in lines)
    numbered = [row for row in rows if len(row) > 2 and parse_age(row[0]) is not None]
    return 2 * max(len(with_age), len(numbered)) >= len(rows) or (
        len(rows) > 2 and len(widths) == 1 and min(widths) > 1 and unspaced
    )


def read_prose(document: Document) -> Transcript:
    name = document.name.stem
    heading = Heading(str(document.name), name, [Child("CHI", name, 0.0)], (), ["adult"])
    return Transcript(heading, document.location, partial(_turns, document.text))


def _turns(text: str) -> Iterator[Turn]:
    for sentence in re.split(
        r"\n|[.!?]\s", text.replace("I", "ı") if has_dotless_i(text) else text
    ):
        # Text prepared for training embeddings often has no sentences or lines at all.
        words: list[Token] = [word if word.isalpha() else Plain(word) for word in sentence.split()]
        for start in range(0, len(words), _LONGEST_SENTENCE):
            yield Turn(("", "adult"), Line(words[start : start + _LONGEST_SENTENCE]))
