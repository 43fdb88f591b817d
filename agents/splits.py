"""Every way to cut a word into stem and affix, and which words share a stem."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wuglet.agents.grouping import find, join
from wuglet.agents.interface import Transform
from wuglet.agents.state import Stateful
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds, WordForm, plain

MAX_AFFIX = 5
MIN_STEM = 2
#: Two sounds are too little to go on, unless they are a whole word.
MIN_BOUND_STEM = 3
#: A word's cuts: suffixes of 0 to MAX_AFFIX sounds, then prefixes likewise.
CUTS = 2 * (MAX_AFFIX + 1)
AFFIX_LENGTH = np.tile(np.arange(MAX_AFFIX + 1), 2)
IS_PREFIX = np.arange(CUTS) > MAX_AFFIX
#: The code of the empty affix, and the code where a word is too short for a cut.
EMPTY, NO_AFFIX = 1, 0
#: Tables by sound have this many rows; larger alphabets share them.
SOUND_ROWS = 64

_MULTIPLIER = -7046029254386353131  # odd, so products modulo 2**64 lose nothing
_SECOND_MULTIPLIER = 6364136223846793005


class Contrasts(NamedTuple):
    """Pairs of cuts that leave the same stem. A cut is numbered `word * CUTS + column`."""

    own: Array
    other: Array


def _powers(count: int) -> Array:
    return np.cumprod(np.full(count, _MULTIPLIER, np.int64))


class Splits(Stateful):
    """The lexicon indexed by stem. Stems and affixes are 64-bit hashes of their sounds.

    It can list the words that share a stem, and keeps no count or list by affix.
    """

    saved = (
        *("alphabet", "lengths", "stems", "affixes", "stem_edges", "affix_edges", "surprisal"),
        *("accents", "own_codes", "bigrams", "sorted_stems", "sorted_cuts"),
    )

    def __init__(self) -> None:
        self.alphabet: dict[str, int] = {}
        self.lengths: Array = np.zeros(0, np.int32)
        #: For each cut: both parts, their sounds at the join, and the stem's surprisal.
        self.stems: Array = np.zeros(0, np.int64)
        self.accents: Array = np.zeros(0, np.int32)
        self.affixes: Array = np.zeros(0, np.int64)
        self.stem_edges: Array = np.zeros(0, np.int8)
        self.affix_edges: Array = np.zeros(0, np.int32)
        self.surprisal: Array = np.zeros(0, np.float32)
        #: For each word, its own code as a suffix and as a prefix.
        self.own_codes: Array = np.zeros(0, np.int64)
        self.bigrams: Array = np.zeros((SOUND_ROWS, SOUND_ROWS))
        self.sorted_stems: Array = np.zeros(0, np.int64)
        self.sorted_cuts: Array = np.zeros(0, np.int32)

    def extend(self, forms: Sequence[WordForm]) -> None:
        """Cut the words that are not yet cut."""
        new = [form.sounds for form in forms[len(self.lengths) :]]
        if not new:
            return
        lengths = np.fromiter(map(len, new), np.int32)
        flat = self._number(chain.from_iterable(new))
        inside = np.arange(max(int(lengths.max()), MAX_AFFIX) + 1) < lengths[:, None]
        forward, backward = np.zeros((2, *inside.shape), np.int64)
        forward[inside] = backward[inside[:, ::-1]] = flat
        plain_of = np.array([0, *self._number(list(map(plain, self.alphabet)))])
        sides = [self._cut(sounds, plain_of, lengths) for sounds in (forward, backward[:, ::-1])]
        columns = {name: np.hstack([side[name] for side in sides]) for name in sides[0]}
        for name in ("stems", "affixes"):
            columns[name][:, IS_PREFIX] *= _SECOND_MULTIPLIER
        columns["affixes"][:, AFFIX_LENGTH == 0] = EMPTY
        columns["affixes"][lengths[:, None] - AFFIX_LENGTH < MIN_STEM] = NO_AFFIX
        powers = _powers(inside.shape[1])
        as_prefix = (forward * powers).sum(1) * _SECOND_MULTIPLIER
        columns["own_codes"] = np.c_[(backward[:, ::-1] * powers).sum(1), as_prefix]
        columns["surprisal"] = self._stem_surprisal(forward, lengths, inside)
        columns["lengths"] = lengths
        for name, values in columns.items():
            old = getattr(self, name)
            setattr(self, name, np.concatenate([old, values.ravel().astype(old.dtype)]))

    def _number(self, sounds: Iterable[str]) -> list[int]:
        return [self.alphabet.setdefault(sound, len(self.alphabet) + 1) for sound in sounds]

    @staticmethod
    def _cut(sounds: Array, plain_of: Array, lengths: Array) -> dict[str, Array]:
        rows = np.arange(len(sounds))[:, None]
        last = np.maximum(lengths[:, None] - np.arange(MAX_AFFIX + 1), 1) - 1
        powers = _powers(sounds.shape[1])
        edges = sounds[rows, last + 1]
        return {
            "stems": np.cumsum(plain_of[sounds] * powers, axis=1)[rows, last],
            "accents": np.cumsum((sounds - plain_of[sounds]) * powers, axis=1)[rows, last],
            "affixes": np.cumsum(edges * np.r_[0, powers[:MAX_AFFIX]], axis=1),
            "stem_edges": sounds[rows, last] % SOUND_ROWS,
            "affix_edges": edges,
        }

    def _stem_surprisal(self, sounds: Array, lengths: Array, inside: Array) -> Array:
        """How unlikely each stem is, in nats, by the sound pairs of the words heard so far."""
        current = sounds % SOUND_ROWS
        previous = np.roll(current, 1, axis=1)
        np.add.at(self.bigrams, (previous[inside], current[inside]), 1)
        smoothed = self.bigrams + 0.1
        nats = -np.log(smoothed / smoothed.sum(1, keepdims=True))[previous, current] * inside
        before = np.cumsum(nats, axis=1) - nats
        kept = np.maximum(lengths[:, None] - np.arange(MAX_AFFIX + 1), 0)
        ends = np.take_along_axis(before, kept, axis=1)
        return np.hstack([ends, before[:, -1:] - before[:, : MAX_AFFIX + 1]])

    def cuts(self, words: Array) -> Array:
        """The words' possible cuts."""
        cuts = (words[:, None] * CUTS + np.arange(CUTS)).ravel()
        return cuts[self.affixes[cuts] != NO_AFFIX]

    def cuts_with(self, affixes: Array) -> Array:
        """Search the indexed words for some affixes, given as sorted codes."""
        # A sieve on the codes' top bits spares most cuts the search.
        sieve = np.zeros(1 << 16, bool)
        sieve[affixes >> 48] = True
        cuts = self.sorted_cuts[sieve[self.affixes >> 48][self.sorted_cuts]]
        return cuts[find(affixes, self.affixes[cuts]) >= 0]

    def as_affixes(self, words: Array) -> Array:
        """The sorted codes that these whole words would have as a suffix or as a prefix."""
        words = words[self.lengths[words] <= MAX_AFFIX]
        return np.sort(self.own_codes.reshape(-1, 2)[words], axis=None)

    def code(self, side: str, affix: Sounds) -> int:
        """The code of an affix given by its sounds."""
        if not affix:
            return EMPTY
        numbers = np.array([self.alphabet.get(sound, -1) for sound in affix], np.int64)
        powers = _powers(len(affix))
        # `_cut` weighs the sound next to the stem first.
        hashed = (
            numbers[::-1] * powers * _SECOND_MULTIPLIER if side == "prefix" else numbers * powers
        )
        return int(hashed.sum())

    def index(self, words: Array) -> None:
        cuts = self.cuts(words)
        cuts = cuts[np.argsort(self.stems[cuts], kind="stable")]
        places = np.searchsorted(self.sorted_stems, self.stems[cuts], "right")
        self.sorted_stems = np.insert(self.sorted_stems, places, self.stems[cuts])
        self.sorted_cuts = np.insert(self.sorted_cuts, places, cuts)

    def keep_only(self, known: Array) -> None:
        keep = known[self.sorted_cuts // CUTS]
        self.sorted_stems, self.sorted_cuts = self.sorted_stems[keep], self.sorted_cuts[keep]

    def sharing_stem(self, cuts: Array) -> Contrasts:
        """Each cut with every indexed cut that has its stem and another affix."""
        cuts = cuts[np.argsort(self.stems[cuts], kind="stable")]
        own, places = join(self.sorted_stems, self.stems[cuts])
        own, other = cuts[own], self.sorted_cuts[places]
        differ = self.affixes[own] != self.affixes[other]
        return Contrasts(own[differ], other[differ])

    def contrasts(self, cuts: Array) -> Contrasts:
        """Like `sharing_stem`, but only where the two words part ways right at the cut."""
        own, other = self.sharing_stem(cuts)
        edges, other_edges = self.affix_edges[own], self.affix_edges[other]
        enough = (self.stem_lengths(own) >= MIN_BOUND_STEM) | (edges == 0) | (other_edges == 0)
        keep = enough & (edges != other_edges)
        return Contrasts(own[keep], other[keep])

    def stem_lengths(self, cuts: Array) -> Array:
        return self.lengths[cuts // CUTS] - AFFIX_LENGTH[cuts % CUTS]


def transform_between(forms: Sequence[WordForm], base_cut: int, derived_cut: int) -> Transform:
    def affix(cut: int) -> tuple[str, ...]:
        sounds, length = forms[cut // CUTS].sounds, int(AFFIX_LENGTH[cut % CUTS])
        return sounds[:length] if IS_PREFIX[cut % CUTS] else sounds[len(sounds) - length :]

    side = "prefix" if IS_PREFIX[base_cut % CUTS] else "suffix"
    return Transform(side, affix(base_cut), affix(derived_cut))


def oriented(contrasts: Contrasts, splits: Splits) -> Contrasts:
    """Put the shorter affix first. Any fixed order keeps chains of links from closing."""
    own, other = contrasts
    longer = AFFIX_LENGTH[own % CUTS] - AFFIX_LENGTH[other % CUTS]
    swap = (longer > 0) | ((longer == 0) & (splits.affixes[own] > splits.affixes[other]))
    return Contrasts(np.where(swap, other, own), np.where(swap, own, other))


def transform_codes(s1: Array, s2: Array) -> Array:
    """One number for each ordered pair of affix codes."""
    return (s1 ^ (s1 >> 29)) * _MULTIPLIER + s2
