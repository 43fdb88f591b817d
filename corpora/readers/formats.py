"""Giving each document to the reader of its format."""

from collections.abc import Container, Iterator, Sequence

from wuglet.corpora.readers.chat import is_chat, read_chat
from wuglet.corpora.readers.delimited import NoHeaderError
from wuglet.corpora.readers.prose import is_prose, read_prose
from wuglet.corpora.readers.sources import SourceFile, read_documents
from wuglet.corpora.readers.transcript import Address, Skips, Transcript
from wuglet.corpora.readers.utterance_table import read_utterance_table


def read_files(
    files: Sequence[SourceFile], skips: Skips, wanted: Sequence[Address] | None
) -> Iterator[tuple[Address, Transcript]]:
    """Every transcript, or else at least those wanted."""
    documents: dict[int, set[str]] = {}
    for address in wanted or ():
        documents.setdefault(address.file, set()).add(address.document)
    not_tables: list[NoHeaderError] = []
    found = False
    for number, file in enumerate(files):
        if wanted is None or number in documents:
            parts: dict[str, int] = {}
            for name, transcript in _read_file(file, skips, documents.get(number), not_tables):
                parts[name] = parts.get(name, -1) + 1
                found = True
                yield Address(number, name, parts[name]), transcript
    if not_tables and not found:
        raise not_tables[0]


def _read_file(
    file: SourceFile, skips: Skips, only: Container[str] | None, not_tables: list[NoHeaderError]
) -> Iterator[tuple[str, Transcript]]:
    for document in read_documents(file, skips, only):
        name = str(document.name)
        if is_chat(document):
            yield from ((name, one) for one in read_chat(document))
            continue
        try:
            yield from ((name, one) for one in read_utterance_table(document, skips))
        except NoHeaderError as error:
            if is_prose(document):
                yield name, read_prose(document)
            elif document.named_by_user:
                raise
            else:
                not_tables.append(error)
                skips.add("tables without age, speaker and text", name)
