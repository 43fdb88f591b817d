"""Which words begin or end alike. Identity is exact: it comes from sorting, never from a hash."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wuglet.agents.grouping import at, ranges
from wuglet.corpora.arrays import Array, offsets

#: Tables by sound have this many rows. Larger alphabets share rows, which blurs only statistics.
SOUND_ROWS = 96


class Edge:
    """The words as read from one end. An affix is a string of sound numbers, in that order."""

    def __init__(self, sounds: Array, lengths: Array) -> None:
        self.sounds, self.lengths = sounds, lengths
        size, width = sounds.shape
        # The narrower the numbers, the faster they are sorted and compared.
        narrow = sounds.astype(np.min_scalar_type(sounds.max(initial=0)))
        self._order = np.lexsort(narrow.T[::-1])
        shared = np.full(size, -1, np.int8)
        shared[1:] = first_difference(narrow, self._order[1:], self._order[:-1], width)
        depths = np.arange(width, dtype=np.int8)[:, None]
        new = (depths > shared) & (depths <= lengths[self._order].astype(np.int8))
        numbers = np.cumsum(new, dtype=np.int32)
        #: Up to their lengths, two words have one `ids[word, n]` just if n sounds are the same.
        self.ids = np.empty((size, width), np.int32)
        self.ids[self._order] = numbers.reshape(width, size).T - 1
        self.n_ids = int(numbers[-1]) if size else 0

    def affixes(self, words: Array, lengths: Array) -> list[str]:
        width = self.sounds.shape[1]
        kept = self.sounds.take(words, axis=0) * (np.arange(width) < lengths[:, None])
        return list(kept.view(f"U{width}").ravel().tolist())

    def find(self, affixes: Sequence[str]) -> Array:
        """Each affix's id, or -1 if no word has it."""
        wanted = np.array(affixes, str)
        strings = self.sounds.view(f"U{self.sounds.shape[1]}").ravel()
        words = self._order.take(strings.searchsorted(wanted, sorter=self._order), mode="clip")
        has = np.strings.startswith(strings[words], wanted)
        return np.where(has, self.ids[words, np.strings.str_len(wanted) * has], -1)

    def cuts(self, words: Array, longest: int, least_kept: int) -> tuple[Array, Array]:
        """Each word with each length that an affix could have at this end."""
        sizes = np.maximum(np.minimum(self.lengths[words] - least_kept, longest) + 1, 0)
        owners, lengths = ranges(0, sizes)
        return words[owners], lengths


class WordIndex:
    """Built afresh at each consolidation, so that it takes no memory between them."""

    def __init__(self, flat: Array, lengths: Array, known: Array, unstressed: Array) -> None:
        """`unstressed` maps each sound to the number that it has in a stem, accent or none."""
        self.lengths = lengths * known.astype(np.int64)
        self.words = np.flatnonzero(self.lengths)
        self._flat = flat[known.repeat(lengths)]
        #: Every word with every place in it, from 0 to its length, and where each word's begin.
        self.every_place = ranges(0, self.lengths + 1)
        self.first_places = offsets(self.lengths + 1)
        self._inside = np.flatnonzero(self.every_place[1] > 0) - 1
        self._words, self._places = (column.take(self._inside) for column in self.every_place)
        self._width = int(self.lengths.max(initial=0)) + 2
        self.sounds = self._padded(self._places, self._flat)
        self._unstressed = unstressed.astype(np.uint32)
        self.sound_bits = len(unstressed).bit_length()
        self.n_rows = min(int(flat.max(initial=0)) + 1, SOUND_ROWS)

    def _padded(self, places: Array, flat: Array) -> Array:
        """Each row ends in zeros, which stand for the word's end."""
        table = np.zeros((len(self), self._width), np.uint32)
        table.ravel()[self._words * self._width + places] = flat
        return table

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def start(self) -> Edge:
        return Edge(self._padded(self._places, self._unstressed.take(self._flat)), self.lengths)

    @cached_property
    def end(self) -> Edge:
        backward = self.lengths.take(self._words) - 1 - self._places
        return Edge(self._padded(backward, self._flat), self.lengths)

    @cached_property
    def rows(self) -> Array:
        """At every place, the next sound's row in a table by sound. Row 0 is the word's edge."""
        rows = np.zeros(self.first_places[-1], np.int64)
        rows[self._inside] = (self._flat - 1) % (SOUND_ROWS - 1) + 1
        return rows

    def last_sounds(self, words: Array, cuts: Array) -> Array:
        """The row of the sound before each cut."""
        return self.rows[self.first_places[words] + cuts - 1]

    def strings(self, words: Array) -> list[str]:
        """Each word as a string of its sounds' numbers."""
        return list(self.sounds[words].view(f"U{self.sounds.shape[1]}").ravel().tolist())

    def edges(self, side: str) -> tuple[Edge, Edge]:
        """The end that a suffix or a prefix is at, and the other."""
        return (self.end, self.start) if side == "suffix" else (self.start, self.end)

    def stem_ids(self, words: Array, cuts: Array) -> Array:
        return at(self.start.ids, words, cuts)

    def ending_ids(self, words: Array, cuts: Array | int) -> Array:
        return at(self.end.ids, words, self.lengths[words] - cuts)

    def shared(self, first: Array, second: Array, edge: Edge | None = None) -> Array:
        """How many sounds each pair of words begins with alike, or has alike at `edge`."""
        return first_difference((edge or self.start).sounds, first, second, self.lengths[first])


class ByPlace:
    """A value for each of an index's `every_place`, read as `table[words, places]`."""

    def __init__(self, index: WordIndex, values: Array) -> None:
        self._first, self.values = index.first_places, values

    def __getitem__(self, key: tuple[Array, Array]) -> Array:
        words, places = key
        return self.values.take(self._first.take(words) + places)


def first_difference(sounds: Array, first: Array, second: Array, if_none: Array | int) -> Array:
    """The first column in which each two rows of sounds differ."""
    differ = sounds.take(first, axis=0) != sounds.take(second, axis=0)
    places = differ.argmax(1)
    return np.where(differ[:, 0] | (places > 0), places, if_none)
