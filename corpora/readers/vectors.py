"""Pretrained GloVe and word2vec files, read through gensim."""

from pathlib import Path
from typing import Any

import numpy as np

from wuglet.corpora.cache import cached, digest, file_digest
from wuglet.corpora.errors import InputError

_UNREADABLE = "it is not a GloVe or word2vec file ({}). Give vectors as text, or as word2vec .bin."


def read_vectors(path: Path, words: list[str]) -> dict[str, Any]:
    """Those of the words that the file has, and their vectors."""
    if not path.is_file():
        raise InputError(f"embedding.path: {path} is not a file. Name a GloVe or word2vec file.")
    return cached("vectors", digest(file_digest(path), words), lambda: _read(path, words))


def _read(path: Path, words: list[str]) -> dict[str, Any]:
    from gensim import utils
    from gensim.models import KeyedVectors

    # gensim's own formats are pickles, which could run code, so only these two are read.
    binary = ".bin" in (suffix.lower() for suffix in path.suffixes)
    try:
        with utils.open(str(path.resolve()), "rb") as file:
            first = file.readline(1 << 20).split()
        has_header = len(first) == 2 and all(field.isdigit() for field in first)
        vectors = KeyedVectors.load_word2vec_format(
            str(path.resolve()), binary=binary, no_header=not has_header
        )
    except (ValueError, EOFError, TypeError, OSError, NotImplementedError, MemoryError) as error:
        raise InputError(f"{path}: {_UNREADABLE.format(str(error)[:80])}") from None
    # A lower-case entry wins; otherwise the first, which is the commonest.
    spelled = {key.lower(): key for key in reversed(vectors.index_to_key) if key}
    found = {word: word if word in vectors else spelled[word] for word in words if word in spelled}
    if not found:
        raise InputError(f"{path}: it has none of the corpus's words. Check its language.")
    return {"words": list(found), "table": np.asarray(vectors[list(found.values())], np.float32)}
