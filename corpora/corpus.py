"""A corpus as compact arrays, in age order."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wuglet.corpora.speech import Array
from wuglet.corpora.transcript import Recording, Skips


def spans(starts: Array, lengths: Array) -> Array:
    """The indices start, start + 1, ... of each span, end to end."""
    ends = np.cumsum(lengths, dtype=np.int64)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


def offsets(lengths: Array) -> Array:
    """Where each span starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


@dataclass
class Corpus:
    """Every speaker's utterances, with annotations that only the analysis may read."""

    recordings: list[Recording]
    words: list[str]
    #: The distinct %mor items; the first is empty and stands for none.
    mor_items: list[str]
    roles: list[str]
    #: For each recording, its number of utterances.
    sizes: Array
    #: For each utterance: its number of words, its role, whether part was not transcribed.
    lengths: Array
    speakers: Array
    partial: Array
    #: For each token: its word and its %mor item.
    tokens: Array
    tags: Array
    skips: Skips
    #: The SHA-256 of each file or folder read.
    hashes: dict[str, str]
    key: str
    synthetic: bool = False

    @cached_property
    def first_utterances(self) -> Array:
        return offsets(self.sizes)

    @cached_property
    def first_tokens(self) -> Array:
        return offsets(self.lengths)

    def utterances(self, recordings: Array, roles: set[str] | None = None) -> tuple[Array, Array]:
        """The recordings' utterances by these roles, and each one's place in `recordings`."""
        found = spans(self.first_utterances[recordings], self.sizes[recordings])
        places = np.repeat(np.arange(len(recordings)), self.sizes[recordings])
        wanted = np.array([roles is None or role in roles for role in self.roles], bool)
        keep = wanted[self.speakers[found]]
        return found[keep], places[keep]

    def positions(self, utterances: Array) -> Array:
        """Where the utterances' tokens are in `tokens` and `tags`."""
        return spans(self.first_tokens[utterances], self.lengths[utterances])

    @classmethod
    def from_tree(cls, tree: dict[str, Any], hashes: dict[str, str], key: str) -> "Corpus":
        fields = {
            **tree,
            "recordings": [Recording(*recording) for recording in tree["recordings"]],
            "skips": Skips(Counter(tree["skips"]["counts"]), tree["skips"]["names"]),
        }
        return cls(**fields, hashes=hashes, key=key)
