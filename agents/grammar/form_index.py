"""What never changes about a learner's word forms, worked out once for all its speakers."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, combinations, count
from typing import Any

import numpy as np

from wuglet.agents.grammar.rewrites import Rewrite, rewrite_between
from wuglet.agents.grouping import find, padded, pair_keys
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Alphabet, Sounds, WordForm, alphabet_of, features


def _numbered(numbers: dict[Any, int], values: Iterable[Hashable]) -> Array:
    return np.fromiter(map(numbers.__getitem__, values), np.int64)


class FormIndex:
    """Whoever puts the questions keeps it: it speeds up answers, and is not the learner's memory.

    Sounds, classes and rewrites are numbered as they are met, so that many can be compared at once.
    """

    def __init__(self) -> None:
        self.numbers: dict[WordForm, int] = {}
        self._alphabet = alphabet_of(())
        self.class_numbers: dict[tuple[str, ...], int] = defaultdict(count().__next__)
        self._classes: dict[tuple[str, Alphabet], Array] = {}
        #: For each word: its sounds, and a key from 1 that its homophones share.
        self.sounds: list[Sounds] = []
        self.keys: Array = np.zeros(0, np.int64)
        self.key_of: dict[Sounds | None, int] = defaultdict(count(1).__next__)
        self.sound_numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        #: The numbers of all words' sounds, after a 0, and where each word's begin.
        self._flat: Array = np.zeros(1, np.int64)
        self._starts: Array = np.ones(1, np.int64)
        self.rewrites: list[Rewrite] = []
        self._rewrite_numbers: dict[Rewrite, int] = {}
        #: The sorted keys of the pairs met, and the number of each one's rewrite.
        self._pairs: Array = np.zeros(0, np.int64)
        self._taken: Array = np.zeros(0, np.int64)
        self._rewritten: dict[Rewrite, tuple[Array, Array]] = {}

    def extend(self, forms: Sequence[WordForm]) -> None:
        """`forms` begins with those that it has had before."""
        if not (new := forms[len(self.keys) :]):
            return
        sounds = [form.sounds for form in new]
        self.numbers.update(zip(new, count(len(self.keys))))
        self._alphabet = alphabet_of(forms)
        self.sounds += sounds
        self.keys = np.append(self.keys, _numbered(self.key_of, sounds))
        ends = len(self._flat) + np.fromiter(map(len, sounds), np.int64).cumsum()
        self._starts = np.append(self._starts, ends)
        self._flat = np.append(
            self._flat, _numbered(self.sound_numbers, chain.from_iterable(sounds))
        )

    def classes(self, sound: str) -> Array:
        """The numbers of the natural classes that a sound is in. Each has one or two features."""
        if (key := (sound, self._alphabet)) not in self._classes:
            own = sorted(features(*key))
            self._classes[key] = _numbered(
                self.class_numbers, chain(zip(own), combinations(own, 2))
            )
        return self._classes[key]

    def sounds_at(self, words: Array, place: int, side: str) -> Array:
        """The number of each word's sound at this place from one side, or 0 if it is too short."""
        start, stop = self._starts[words], self._starts[words + 1]
        places = start + place if side == "prefix" else stop - 1 - place
        return self._flat.take(places, mode="clip") * (place < stop - start)

    def rewrites_between(self, base: Array, derived: Array) -> tuple[Array, Array]:
        """Each pair's base and the number of its rewrite. Pairs that sound alike count once."""
        pairs, first = np.unique(pair_keys(self.keys[base], self.keys[derived]), return_index=True)
        new = find(self._pairs, pairs) < 0
        numbers, sounds = self._rewrite_numbers, self.sounds
        found = [
            numbers.setdefault(rewrite_between(sounds[a], sounds[b]), len(numbers))
            for a, b in zip(base[first[new]].tolist(), derived[first[new]].tolist(), strict=True)
        ]
        places = self._pairs.searchsorted(pairs[new])
        self._pairs = np.insert(self._pairs, places, pairs[new])
        self._taken, self.rewrites = np.insert(self._taken, places, found), list(numbers)
        order = first.argsort()
        return base[first[order]], self._taken[self._pairs.searchsorted(pairs)[order]]

    def rewritten(self, rewrite: Rewrite, words: Array) -> Array:
        """The key of what each of these words becomes. It may be 0 if that is not among them.

        The rewrite is undone and not done, since few words could have come from it.
        """
        tried, becomes = self._rewritten.get(rewrite, (np.zeros(0, bool), self.keys[:0]))
        tried, undo = padded(tried, len(self.keys)), rewrite.inverse()
        derived = words[~tried[words]]
        for place, sound in undo.needs():
            there = self.sounds_at(derived, place, undo.side)
            derived = derived[there == self.sound_numbers[sound]]
        bases = _numbered(self.key_of, [undo.apply(self.sounds[word]) for word in derived.tolist()])
        becomes = padded(becomes, len(self.key_of) + 1)
        tried[words], becomes[bases] = True, self.keys[derived]
        self._rewritten[rewrite] = tried, becomes
        return becomes[self.keys[words]]
