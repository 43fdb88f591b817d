"""What the families tell of stems and endings: how likely each is, and what goes with what."""

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.grammar.classes import Forms
from wuglet.agents.grammar.families import Families
from wuglet.agents.grouping import ranges, table_of
from wuglet.agents.word_index import WordIndex
from wuglet.corpora.arrays import Array


def sound_pairs(index: WordIndex, words: Array, start: Array, stop: Array) -> Array:
    """The log probability of each sound after each, in these stretches of these words."""
    owners, places = ranges(start, stop - start + 1)
    rows = words[owners]
    after = np.where(places < stop[owners], index.rows[rows, places], 0)
    before = np.where(places > start[owners], index.rows[rows, places - 1], 0)
    counts = table_of(before, after, (index.n_rows, index.n_rows))
    usual = (counts.sum(0) + 0.5) / (counts.sum() + 0.5 * index.n_rows)
    # A pair heard once is given no credit, so that no word vouches for itself.
    kept, totals = np.maximum(counts - 1, 0), counts.sum(1, keepdims=True) + 1
    return np.log((kept + (totals - kept.sum(1, keepdims=True)) * usual) / totals).astype("f4")


class Endings:
    """Counts of the endings in families of several words, and spelling models behind them."""

    def __init__(
        self,
        index: WordIndex,
        families: Families,
        cuts: Array,
        least: int,
        frames: Frames,
        counts: Array,
    ) -> None:
        self.index, self._frames, self._counts = index, frames, counts
        self.words = words = np.flatnonzero(families.related)
        self._counted_cut = np.where(families.related, cuts, -1)
        ids = index.ending_ids(words, cuts[words])
        #: How many words have each ending, by its id.
        self.uses = np.bincount(ids, minlength=index.end.n_ids)
        self.n_stems = max(len(families.heads), 1)
        examples = words[np.unique(ids, return_index=True)[1]]
        self.kinds = len(examples)

        heads, rows = families.heads, index.rows
        before = np.roll(rows, 1, axis=1)
        in_stems = sound_pairs(index, heads, np.zeros(len(heads), int), cuts[heads])
        steps = in_stems[before, rows]
        #: For each word and length: the log probability of its first sounds, and of them as a stem.
        self.beginning = np.cumsum(steps, axis=1) - steps
        self.as_stem = self.beginning + in_stems[before, 0]
        in_endings = sound_pairs(index, examples, cuts[examples], index.lengths[examples])
        steps = in_endings[before, rows] * (before > 0)
        #: The same for the rest of the word as an ending never heard before.
        self.as_ending = (
            in_endings[0, rows] + steps.sum(1, keepdims=True) - np.cumsum(steps, axis=1)
        )

        common = np.flatnonzero(self.uses >= least)
        #: Each ending's column in the tables below; 0 for the rare ones.
        self.column = np.zeros(len(self.uses), np.int32)
        self.column[common] = 1 + np.arange(len(common))
        self._columns, self._last = self.column[ids], rows[words, cuts[words] - 1]
        self._after_sound = table_of(self._columns, self._last, (len(common) + 1, index.n_rows))
        self._by_chance = np.outer(self._after_sound.sum(1), self._after_sound.sum(0)) / (
            len(words) + 1
        )
        self._profiles = frames.profiles(
            words, self._columns, trust(counts[words]), len(common) + 1
        )
        self.background = frames.background()

    def forms(self, lexeme: Array) -> Forms:
        n_columns, n_sounds = self._after_sound.shape
        return Forms(self.words, lexeme[self.words], self._columns, n_columns, self._last, n_sounds)

    def columns(self, words: Array, cuts: Array) -> Array:
        return self.column[self.index.ending_ids(words, cuts)]

    def log_probability(self, words: Array, cuts: Array, novelty: float) -> Array:
        """Of each word's ending, by its share of the other words, or else by its sounds."""
        others = self.uses[self.index.ending_ids(words, cuts)] - (self._counted_cut[words] == cuts)
        unheard = (novelty * self.kinds + 1e-3) * np.exp(self.as_ending[words, cuts], dtype=float)
        # Any word may be a bare stem, even in a language whose families have none.
        bare = (cuts == self.index.lengths[words]) * (1 + 0.02 * len(self.words))
        return np.log((np.maximum(others, 0) + unheard + bare) / (len(self.words) + 1))

    def after_last_sound(self, words: Array, cuts: Array) -> Array:
        """How much likelier each ending is after its stem's last sound, in nats."""
        cells = self.columns(words, cuts), self.index.rows[words, cuts - 1]
        others = np.maximum(self._after_sound[cells] - (self._counted_cut[words] == cuts), 0)
        return np.log((others + 1) / (self._by_chance[cells] + 1))

    def frames_fit(self, words: Array, cuts: Array) -> Array:
        """How much better than any word the others with each ending predict the word's frames."""
        trusted = trust(self._counts[words])
        own = trusted * (self._counted_cut[words] == cuts)
        fit = self._frames.fit(
            words, self.columns(words, cuts), self._profiles, own, self.background
        )
        return fit * (1 + trusted)
