"""A corpus as compact arrays, in age order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wuglet.corpora.arrays import Array, offsets, spans
from wuglet.corpora.readers.transcript import Skips
from wuglet.corpora.terms.notes import UtteranceNote, WordNote

#: The corpus name in the headers of generated transcripts.
SYNTHETIC_CORPUS = "WugletSynthetic"


class Recording(NamedTuple):
    """A transcript, as one child's."""

    name: str
    corpus: str
    child: str
    age: float
    #: Whether its %mor items give a lemma and no suffixes, as childes-db's stems do.
    stems_only: bool
    age_from_name: bool
    #: What is odd about the age, if anything.
    doubt: str
    #: The reason and the number of each line that was left out.
    unreadable: list[list[Any]]

    @property
    def label(self) -> str:
        return f"{self.corpus}/{self.child}"


class Foreign(NamedTuple):
    """Words left out because they are in another language."""

    age: float
    role: str
    language: str
    words: int


class Markup(NamedTuple):
    """What transcribers added to the words, which only the analysis may read."""

    #: The distinct %mor items and notes; the first of each is empty, and stands for none.
    mor_items: list[str]
    word_notes: list[WordNote]
    utterance_notes: list[UtteranceNote]
    #: For each token: its %mor item, and its note.
    tags: Array
    notes: Array
    #: For each utterance: its note, and whether part is missing.
    remarks: Array
    partial: Array


@dataclass(eq=False)
class Corpus:
    """Every speaker's words in one language.

    Runs in one process share it, so nothing may change it.
    """

    recordings: list[Recording]
    #: An ISO 639-3 code, or empty if the files do not say.
    language: str
    words: list[str]
    roles: list[str]
    #: For each recording, its number of utterances.
    sizes: Array
    #: For each recording, how many utterances have each of `packer.FLAWS`.
    flaws: Array
    #: For each utterance: its number of words, and its role.
    lengths: Array
    speakers: Array
    #: For each token, its word.
    tokens: Array
    read_markup: Callable[[], Markup]
    foreign: list[Foreign]
    skips: Skips
    #: The SHA-256 of each file or folder read.
    hashes: dict[str, str]
    key: str

    @property
    def synthetic(self) -> bool:
        return any(recording.corpus == SYNTHETIC_CORPUS for recording in self.recordings)

    @cached_property
    def markup(self) -> Markup:
        """It is larger than the words, and a run whose analyses are cached never reads it."""
        return self.read_markup()

    @cached_property
    def ages(self) -> Array:
        return np.array([recording.age for recording in self.recordings], float)

    @cached_property
    def first_utterances(self) -> Array:
        return offsets(self.sizes)

    @cached_property
    def first_tokens(self) -> Array:
        return offsets(self.lengths)

    def utterances(self, recordings: Array, roles: set[str] | None = None) -> tuple[Array, Array]:
        """The utterances by these roles, and each one's place in `recordings`, which ascend."""
        chosen = np.zeros(len(self.recordings), bool)
        chosen[recordings] = True
        wanted = np.array([roles is None or role in roles for role in self.roles], bool)
        found = np.flatnonzero(chosen.repeat(self.sizes) & wanted[self.speakers])
        sizes = np.diff(found.searchsorted(self.first_utterances[recordings]), append=len(found))
        return found, np.arange(len(recordings)).repeat(sizes)

    def positions(self, utterances: Array) -> Array:
        """Where the utterances' tokens are in `tokens` and in the markup."""
        return spans(self.first_tokens[utterances], self.lengths[utterances])

    def tokens_of(self, utterances: Array) -> Array:
        """The utterances' words. In the corpus's own order, a mask is quicker than positions."""
        if (utterances[1:] <= utterances[:-1]).any():
            return self.tokens.take(self.positions(utterances))
        wanted = np.zeros(len(self.lengths), bool)
        wanted[utterances] = True
        return self.tokens[wanted.repeat(self.lengths)]
