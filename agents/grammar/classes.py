"""Inflection classes: kinds of lexeme that take the same endings and stand in the same frames."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.grouping import numbered, softmax, summed_rows, table_of
from wuglet.agents.settings import GrammarSettings
from wuglet.corpora.arrays import Array

_ROUNDS = 3
#: A class that falls below this share of an even size is given half of the largest.
_DWINDLED = 0.25
#: What the last sound or the class says of an ending is smoothed with this many average forms.
_PRIOR_FORMS = 4


class Forms(NamedTuple):
    """The forms of the lexemes that have several."""

    words: Array
    lexeme: Array
    #: Each form's ending as a column below `n_columns`, where 0 pools the rare ones.
    column: Array
    n_columns: int
    #: The stem's last sound, as a row below `n_sounds`.
    last_sound: Array
    n_sounds: int


class Classes:
    """A mixture, fitted by a few steps of expectation-maximization from the last assignment.

    A class is credited only with what the stem's last sound does not already predict, or it
    would gather the stems that take one allomorph.
    """

    def __init__(
        self,
        forms: Forms,
        before: Array,
        settings: GrammarSettings,
        frames: Frames,
        counts: Array,
        random: np.random.Generator | None,
    ) -> None:
        count = settings.classes
        self._frames, self._counts = frames, counts
        self.lexemes, row = numbered(forms.lexeme)
        size, total = len(self.lexemes), len(row)
        by_sound = table_of(forms.column, forms.last_sound, (forms.n_columns, forms.n_sounds))
        usual = (by_sound.sum(1, keepdims=True) + 0.1) / (total + 0.1 * forms.n_columns)
        by_sound += _PRIOR_FORMS * usual
        by_sound /= by_sound.sum(0)
        sounds = table_of(row, forms.last_sound, (size, forms.n_sounds))
        weights = (
            trust(counts[forms.words]) * settings.class_frames / np.sqrt(np.bincount(row))[row]
        )
        own_frames = frames.profiles(forms.words, row, weights * settings.uses_frames, size)
        #: For each lexeme, the probability of each class.
        self.shares = _first_guess(row, before[forms.words], size, count, random)
        for _ in range(_ROUNDS):
            self.prior = (self.shares.sum(0) + 1) / (size + count)
            taken = summed_rows(forms.column, self.shares.take(row, axis=0), forms.n_columns)
            expected = by_sound @ (sounds.T @ self.shares)
            #: How much likelier each ending and each frame is in each class, in nats.
            self.endings = np.log(
                (taken + _PRIOR_FORMS * usual) / (expected + _PRIOR_FORMS * usual)
            )
            self.frames = frames.lifts(self.shares.T.astype(np.float32) @ own_frames)
            by_endings = summed_rows(row, self.endings.take(forms.column, axis=0), size)
            self.shares = softmax(by_endings + own_frames @ self.frames.T + np.log(self.prior))
        #: Each word's class, from 1, or 0 if it has none.
        self.of_word = np.zeros(len(counts), np.uint8)
        self.of_word[forms.words] = self.shares.argmax(1)[row] + 1

    def judge(self, heads: Array, owners: Array, columns: Array, frames_weight: float) -> Array:
        """The probability of each class for these words, if they had these endings."""
        logs = summed_rows(owners, self.endings.take(columns, axis=0), len(heads))
        weights = trust(self._counts[heads])[:, None] * frames_weight
        return softmax(logs + weights * self._frames.fits(heads, self.frames) + np.log(self.prior))


def _first_guess(
    row: Array, before: Array, size: int, count: int, random: np.random.Generator | None
) -> Array:
    shares = table_of(row, np.minimum(before, count), (size, count + 1))[:, 1:]
    shares += 1e-3 * (random.random(shares.shape) if random else 1)
    shares /= shares.sum(1, keepdims=True)
    sizes = shares.sum(0)
    if random and sizes.min() < _DWINDLED * sizes.mean():
        half = random.random(size) < 0.5
        shares[half, sizes.argmin()] += shares[half, sizes.argmax()]
        shares[half, sizes.argmax()] = 0
    return shares
