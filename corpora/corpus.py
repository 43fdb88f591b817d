"""A corpus as compact arrays, in age order."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wuglet.corpora.arrays import Array, offsets, spans
from wuglet.corpora.readers.transcript import Recording, Skips

#: The corpus name in the headers of generated transcripts.
SYNTHETIC_CORPUS = "WugletSynthetic"
FLAWS = (
    "utterances with no intelligible word",
    "%mor tiers that do not match their words (the words are still heard)",
)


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
    #: For each recording, how many utterances have each of `FLAWS`.
    flaws: Array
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

    @property
    def synthetic(self) -> bool:
        return any(recording.corpus == SYNTHETIC_CORPUS for recording in self.recordings)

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
