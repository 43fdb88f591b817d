"""Which slots each lexeme is expected to fill, and where it has gaps."""

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.grammar.slots import hearings
from wuglet.agents.grouping import table_of
from wuglet.agents.paradigms import MISSED, NO_SLOT
from wuglet.corpora.arrays import Array

#: A word is placed by its frames alone once it has been heard this often.
WELL_HEARD = 3
#: A slot's frames are known once it has this many forms.
LEAST_FORMS = 12
#: The lift in frames, in nats, that a form of a slot can be expected to reach.
TYPICAL_FIT = 0.5
#: A lexeme has a slot if this share of the lexemes like it fill that.
_SOMETIMES = 0.15
#: One form in twenty is used this many standard deviations more seldom than is usual.
_SELDOM = 1.645


class Expectations:
    """Each table has a row for each of `lexemes`, which are the well heard, and a column a slot."""

    def __init__(
        self, lexeme: Array, slot: Array, n_slots: int, frames: Frames, counts: Array
    ) -> None:
        self.lexeme, self.slot = lexeme, slot
        placed = np.flatnonzero(slot != NO_SLOT)
        self.sizes = np.bincount(slot[placed], minlength=n_slots)
        profiles = frames.profiles(placed, slot[placed], trust(counts[placed]), n_slots)
        self.tokens = np.bincount(lexeme, counts, len(counts))
        self.lexemes = np.flatnonzero(self.tokens >= WELL_HEARD)
        #: Each citation form's row.
        self.row = row = np.full(len(counts), -1)
        row[self.lexemes] = np.arange(len(self.lexemes))
        #: Each word's mean lift under each slot's frames; 0 if it is too seldom heard.
        self.fits = np.zeros((len(counts), n_slots), np.float32)
        heard = np.flatnonzero(counts >= WELL_HEARD)
        self.fits[heard] = frames.fits(heard, frames.lifts(profiles))
        #: Its lift under the slot that suits it best, of those large enough to tell.
        large = self.sizes >= max(LEAST_FORMS, self.sizes.max(initial=0) / 20)
        self.best_fit = self.fits.T[large].max(0, initial=TYPICAL_FIT)
        #: A word with no slot of its own is taken to stand in the one that its frames suit.
        self.standing = slot.copy()
        lone = heard[slot[heard] == NO_SLOT]
        odds = self.fits[lone] * hearings(counts[lone])[:, None] + np.log(
            self.sizes / (len(placed) + 1) + 1e-9
        )
        self.standing[lone] = np.c_[odds, np.zeros(len(lone))].argmax(1)
        self.standing[self.standing == n_slots] = NO_SLOT

        shape = (len(self.lexemes), n_slots)
        placed = placed[row[lexeme[placed]] >= 0]
        #: How often the lexeme was heard in the slot.
        self.heard = table_of(row[lexeme[placed]], slot[placed], shape, counts[placed])
        self.filled = self.heard > 0
        filled = self.filled.astype(np.float32)
        self.n_filled = np.einsum("ij->i", filled)
        together = filled.T @ filled
        together /= together.diagonal()[:, None] + 1
        standing = np.flatnonzero((self.standing != NO_SLOT) & (row[lexeme] >= 0))
        weights = table_of(
            row[lexeme[standing]], self.standing[standing], shape, np.sqrt(counts[standing])
        )
        #: The share of lexemes like this one that fill the slot.
        self.takes = weights @ together / np.maximum(weights.sum(1, keepdims=True), 1e-9)
        # A rare lexeme is known only if it was lucky, so the common ones say more of the rate.
        rest = self.tokens[lexeme[placed]] - counts[placed]
        trusted = np.log1p(rest)
        ratios = np.log((counts[placed] + 0.5) / (rest + 0.5))
        mass = np.maximum(np.bincount(slot[placed], trusted, n_slots), 1e-9)
        #: The usual log ratio of a form's hearings to those of the rest of its lexeme.
        self.rate = np.bincount(slot[placed], trusted * ratios, n_slots) / mass
        deviations = trusted * (ratios - self.rate[slot[placed]]) ** 2
        self._spread = np.sqrt(np.bincount(slot[placed], deviations, n_slots) / mass)
        self.expected = self.tokens[self.lexemes, None] * np.exp(self.rate)

    def has(self, slots: int | slice = slice(None), rows: Array | slice = slice(None)) -> Array:
        """Whether these lexemes are of a kind that has these slots."""
        return self.takes[rows, slots] > _SOMETIMES

    def settled(self, counts: Array) -> Array:
        """Each word's slot, after a lexeme's spare forms have taken the free one that suits them.

        A form is spare if it has no slot, or shares one with a commoner form, as sang with sing.
        """
        slot, size = self.slot.copy(), np.bincount(self.lexeme)[self.lexeme]
        words = np.flatnonzero((size > 1) & (counts >= WELL_HEARD))
        rows = self.row[self.lexeme[words]]
        if not len(self.sizes):
            return slot
        spare = (slot[words] == NO_SLOT) | (2 * counts[words] < self.heard[rows, slot[words]])
        words, rows = words[spare], rows[spare]
        free = ~self.filled[rows] & self.has(rows=rows)
        fits = np.where(free, self.fits[words], -np.inf)
        now = np.where(slot[words] == NO_SLOT, 0, np.maximum(self.fits[words, slot[words]], 0))
        moves = fits.max(1) > now
        slot[words[moves]] = fits.argmax(1)[moves]
        return slot

    def tolerance(self, bases: Array, slots: Array) -> Array:
        """Each slot's N and e.

        The exceptions are the bases that fill these slots irregularly, and each lexeme that
        inflects and is of the right kind, but lacks a form that should have been heard even if
        it were among the more seldom used.
        """
        due = self.expected * np.exp(-_SELDOM * self._spread) >= MISSED
        usual = (self.takes * self.filled).sum(0) / np.maximum(self.filled.sum(0), 1)
        missed = due & ~self.filled & (self.takes > usual / 2) & (self.n_filled[:, None] > 0)
        rows = self.row[self.lexeme[bases]]
        missed[rows[rows >= 0], slots[rows >= 0]] = True
        return np.array([self.sizes + missed.sum(0), missed.sum(0)])
