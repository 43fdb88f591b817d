"""Packing transcripts into a corpus's arrays."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import numpy as np

from wuglet.corpora import limits
from wuglet.corpora.arrays import Array
from wuglet.corpora.cache import digest
from wuglet.corpora.readers.mor import is_spoken_item
from wuglet.corpora.readers.transcript import Recording, Skips, Transcript
from wuglet.corpora.words import clean_word


class _Numbering(dict[str, int]):
    """Numbers strings by their cleaned form, cleaning each once. Empty forms get 0."""

    def __init__(self, clean: Callable[[str], str]) -> None:
        self.clean = clean
        self.numbers = {"": 0}

    def __missing__(self, raw: str) -> int:
        number = self[raw] = self.numbers.setdefault(self.clean(raw), len(self.numbers))
        return number

    def pack(self, utterances: list[list[str]]) -> tuple[Array, Array]:
        """The numbers of all that is not empty, and the utterance that each is in."""
        numbers = np.fromiter(map(self.__getitem__, chain.from_iterable(utterances)), np.int32)
        owners = np.repeat(np.arange(len(utterances)), list(map(len, utterances)))
        return numbers[numbers > 0], owners[numbers > 0]


class _Packed(NamedTuple):
    recording: Recording
    lengths: Array
    speakers: Array
    partial: Array
    tokens: Array
    tags: Array
    flaws: tuple[int, int]

    def order(self) -> tuple[float, str, str, str]:
        """By age, then by names that do not depend on how the files were handed over."""
        name, corpus, child, age, _ = self.recording
        return age, corpus.casefold(), child.casefold(), PurePosixPath(name).name.casefold()


def _checked_word(token: str) -> str:
    if len(token) > limits.MAX_WORD_LETTERS:
        raise OverflowError(len(token))
    return clean_word(token)


def pack(transcripts: Iterable[Transcript], skips: Skips) -> dict[str, Any]:
    """The fields of a `Corpus`, as a tree that can be cached."""
    words = _Numbering(_checked_word)
    items = _Numbering(lambda item: item if is_spoken_item(item) else "")
    roles = _Numbering(str)
    distinct: dict[str, _Packed] = {}
    for transcript in transcripts:
        packed = _pack_one(transcript, words, items, roles)
        age = round(transcript.recording.age, 6)
        content = digest(
            transcript.identity, age, packed.tokens.tobytes(), packed.lengths.tobytes()
        )
        if content in distinct:
            skips.add("transcripts given twice", transcript.recording.name)
        else:
            distinct[content] = packed
    ordered = sorted(distinct.values(), key=_Packed.order)
    columns = {
        name: np.concatenate([np.zeros(0, dtype), *(getattr(one, name) for one in ordered)])
        for name, dtype in (
            *(("lengths", np.int32), ("speakers", np.int32), ("partial", bool)),
            *(("tokens", np.int32), ("tags", np.int32)),
        )
    }
    return {
        **columns,
        "recordings": [packed.recording for packed in ordered],
        "sizes": np.array([len(packed.lengths) for packed in ordered], np.int64),
        "flaws": np.array([packed.flaws for packed in ordered], np.int64),
        "words": list(words.numbers),
        "mor_items": list(items.numbers),
        "roles": list(roles.numbers),
        "skips": {"counts": dict(skips.counts), "names": skips.names},
    }


def _pack_one(
    transcript: Transcript, words: _Numbering, items: _Numbering, roles: _Numbering
) -> _Packed:
    where, count = transcript.location, len(transcript.tokens)
    try:
        tokens, token_owners = words.pack(transcript.tokens)
    except OverflowError as error:
        fix = "Check that words are separated by spaces."
        limits.check_limit(where, error.args[0], limits.MAX_WORD_LETTERS, "letters in a word", fix)
        raise
    lengths = np.bincount(token_owners, minlength=count).astype(np.int32)
    longest = int(lengths.max(initial=0))
    limits.check_limit(
        where, longest, limits.MAX_UTTERANCE_WORDS, "words in one utterance", "Split the line."
    )
    mor, mor_owners = items.pack([tier.split() for tier in transcript.mor])
    mor_lengths = np.bincount(mor_owners, minlength=count)
    aligned = mor_lengths == lengths
    tags = np.zeros_like(tokens)
    tags[aligned[token_owners]] = mor[aligned[mor_owners]]
    spoken = lengths > 0
    broken = spoken & ~aligned & (mor_lengths > 0)
    flaws = (count - int(spoken.sum()), int(broken.sum()))
    speakers = np.fromiter(map(roles.__getitem__, transcript.roles), np.int32)
    partial = np.array(transcript.partial, bool)
    return _Packed(
        transcript.recording,
        lengths[spoken],
        speakers[spoken],
        partial[spoken],
        tokens,
        tags,
        flaws,
    )
