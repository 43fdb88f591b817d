"""Which words begin or end alike. Identity is exact: it comes from sorting, never from a hash."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wuglet.agents.grouping import ranges
from wuglet.corpora.arrays import Array

#: Tables by sound have this many rows. Larger alphabets share rows, which blurs only statistics.
SOUND_ROWS = 96


class Edge:
    """The words as read from one end. An affix is a string of sound numbers, in that order."""

    def __init__(self, sounds: Array, lengths: Array) -> None:
        self.sounds, self.lengths = sounds, lengths
        size, width = sounds.shape
        strings = sounds.view(f"U{width}").ravel()
        self._order = np.argsort(strings, kind="stable")
        ordered = sounds[self._order]
        self._strings = ordered.view(f"U{width}").ravel()
        shared = np.r_[-1, first_difference(ordered[1:], ordered[:-1], width)][:size]
        numbers = np.cumsum(np.arange(width)[:, None] > shared, dtype=np.int32)
        #: `ids[word, n]` is the same for two words just if their first n sounds are.
        self.ids = np.empty((size, width), np.int32)
        self.ids[self._order] = numbers.reshape(width, size).T - 1
        self.n_ids = int(numbers[-1]) if size else 0

    def affixes(self, words: Array, lengths: Array) -> list[str]:
        width = self.sounds.shape[1]
        kept = self.sounds[words] * (np.arange(width) < lengths[:, None])
        return list(kept.view(f"U{width}").ravel().tolist())

    def find(self, affixes: Sequence[str]) -> Array:
        """Each affix's id, or -1 if no word has it."""
        wanted = np.array(affixes, str)
        places = np.minimum(self._strings.searchsorted(wanted), len(self._strings) - 1)
        has = np.strings.startswith(self._strings[places], wanted)
        return np.where(has, self.ids[self._order[places], np.strings.str_len(wanted) * has], -1)

    def cuts(self, words: Array, longest: int, least_kept: int) -> tuple[Array, Array]:
        """Each word with each length that an affix could have at this end."""
        sizes = np.clip(self.lengths[words] - least_kept, -1, longest) + 1
        owners, lengths = ranges(np.zeros(len(words), int), sizes)
        return words[owners], lengths


class WordIndex:
    """Built afresh at each consolidation, so that it takes no memory between them."""

    def __init__(self, flat: Array, lengths: Array, known: Array, unstressed: Array) -> None:
        """`unstressed` maps each sound to the number that it has in a stem, accent or none."""
        self.lengths = lengths * known.astype(np.int64)
        self.words = np.flatnonzero(self.lengths)
        self._flat = flat[np.repeat(known, lengths)]
        # Each row ends in zeros, which stand for the word's end.
        self._inside = np.arange(self.lengths.max(initial=0) + 2) < self.lengths[:, None]
        self.sounds: Array = np.zeros(self._inside.shape, np.uint32)
        self.sounds[self._inside] = self._flat
        self._unstressed = unstressed.astype(np.uint32)
        self.n_rows = min(int(flat.max(initial=0)) + 1, SOUND_ROWS)

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def start(self) -> Edge:
        return Edge(self._unstressed[self.sounds], self.lengths)

    @cached_property
    def end(self) -> Edge:
        backward = np.zeros_like(self.sounds)
        backward[::-1][self._inside[::-1]] = self._flat[::-1]
        return Edge(backward, self.lengths)

    @cached_property
    def rows(self) -> Array:
        """Each sound's row in a table by sound; row 0 is the word's edge."""
        sounds = self.sounds.astype(np.int16 if self.n_rows < SOUND_ROWS else np.int32)
        if self.n_rows < SOUND_ROWS:
            return sounds
        return np.where(sounds, (sounds - 1) % (SOUND_ROWS - 1) + 1, 0)

    def strings(self, words: Array) -> list[str]:
        """Each word as a string of its sounds' numbers."""
        return list(self.sounds[words].view(f"U{self.sounds.shape[1]}").ravel().tolist())

    def edges(self, side: str) -> tuple[Edge, Edge]:
        """The end that a suffix or a prefix is at, and the other."""
        return (self.end, self.start) if side == "suffix" else (self.start, self.end)

    def stem_ids(self, words: Array, cuts: Array) -> Array:
        return self.start.ids[words, cuts]

    def ending_ids(self, words: Array, cuts: Array) -> Array:
        return self.end.ids[words, self.lengths[words] - cuts]

    def shared(self, first: Array, second: Array, edge: Edge | None = None) -> Array:
        """How many sounds each pair of words begins with alike, or has alike at `edge`."""
        sounds = (edge or self.start).sounds
        return first_difference(sounds[first], sounds[second], self.lengths[first])


def first_difference(first: Array, second: Array, if_none: Array | int) -> Array:
    differ = first != second
    places = differ.argmax(1)
    return np.where(differ[np.arange(len(differ)), places], places, if_none)
