"""From paths to a corpus, parsing each input once."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from wuglet.corpora.cache import cached, digest, file_digest
from wuglet.corpora.corpus import Corpus
from wuglet.corpora.errors import InputError
from wuglet.corpora.packing import pack
from wuglet.corpora.readers.chat import is_chat, read_chat
from wuglet.corpora.readers.delimited import NoHeaderError
from wuglet.corpora.readers.sources import (
    Document,
    SourceFile,
    check_file,
    find_files,
    read_documents,
)
from wuglet.corpora.readers.transcript import Skips, Transcript
from wuglet.corpora.readers.utterance_table import read_plain_text, read_utterance_table

# Enough files to keep pylangacq's threads busy, and few enough to keep memory low.
_BATCH_CHARACTERS = 8_000_000

log = logging.getLogger(__name__)


def load_corpus(paths: Sequence[str], key: str = "corpus.path") -> Corpus:
    """Read files, folders and zips. `key` is the setting that messages blame."""
    skips = Skips()
    files = find_files(paths, key, skips)
    for file in files:
        check_file(file.path)
    hashes = [(str(file.name), file_digest(file.path)) for file in files]
    content = digest(hashes, skips.names, [file.named_by_user for file in files])

    def parse() -> dict[str, Any]:
        log.info("Reading %s (once; later runs use the cache)", ", ".join(paths))
        return pack(_transcripts(files, skips), skips)

    corpus = Corpus.from_tree(cached("corpus", content, parse), dict(hashes), content)
    if not corpus.recordings:
        reasons = "; ".join(f"{count:,} {why}" for why, count in corpus.skips.counts.items())
        raise InputError(
            f"{', '.join(paths)}: no speech with an age ({reasons or 'no rows'}). "
            "Give the target child's age in each @ID header or table row."
        )
    return corpus


def _transcripts(files: list[SourceFile], skips: Skips) -> Iterator[Transcript]:
    batch: list[Document] = []
    size = 0
    not_tables: list[NoHeaderError] = []
    documents = 0
    for file in files:
        for document in read_documents(file, skips):
            documents += 1
            if is_chat(document):
                batch.append(document)
                size += len(document.text)
                if size > _BATCH_CHARACTERS:
                    yield from read_chat(batch, skips)
                    batch, size = [], 0
                continue
            try:
                yield from read_utterance_table(document, skips)
            except NoHeaderError as error:
                if _is_prose(document):
                    yield read_plain_text(document)
                elif document.named_by_user:
                    raise
                else:
                    not_tables.append(error)
                    skips.add("tables without age, speaker and text", str(document.name))
    if len(not_tables) == documents:
        raise not_tables[0]
    yield from read_chat(batch, skips)


def _is_prose(document: Document) -> bool:
    """A .txt file, unless it looks like a table whose header is wrong or missing."""
    lines = [line.strip() for line in document.text[:5000].split("\n") if line.strip()][:10]
    separators = [{line.count(mark) for line in lines[:-1] or lines} for mark in "\t,;|"]
    tabular = len(lines) > 2 and any(len(seen) == 1 and min(seen) >= 2 for seen in separators)
    return document.name.suffix.lower() == ".txt" and not tabular
