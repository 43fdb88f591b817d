"""What the families tell of stems and endings: how likely each is, and what goes with what."""

from functools import cached_property

import numpy as np

from wuglet.agents.frames import Frames, trust
from wuglet.agents.grammar.classes import Forms
from wuglet.agents.grammar.families import Families
from wuglet.agents.grammar.spelling import as_endings
from wuglet.agents.grouping import at, table_of
from wuglet.agents.word_index import ByPlace, WordIndex
from wuglet.corpora.arrays import Array


class Endings:
    """Counts of the endings in families of several words."""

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
        self._counted_cut = np.full(len(index), -1)
        self._counted_cut[words] = cuts = cuts[words]
        self._ids = index.ending_ids(words, cuts)
        #: How many words have each ending, by its id.
        self.uses = np.bincount(self._ids, minlength=index.end.n_ids)
        common = np.flatnonzero(self.uses >= least)
        #: Each ending's column in the tables below; 0 for the rare ones.
        self.column = np.zeros(len(self.uses), np.int64)
        self.column[common] = 1 + np.arange(len(common))
        self._columns, self._last = self.column.take(self._ids), index.last_sounds(words, cuts)
        self._shape = len(common) + 1, index.n_rows

    def forms(self, lexeme: Array) -> Forms:
        n_columns, n_sounds = self._shape
        return Forms(self.words, lexeme[self.words], self._columns, n_columns, self._last, n_sounds)

    def columns(self, words: Array, cuts: Array) -> Array:
        return self.column.take(self.index.ending_ids(words, cuts))

    def log_probabilities(self, novelty: float) -> ByPlace:
        """Of each ending that a word could have, by its share of the others or by its sounds."""
        index, words = self.index, self.words
        example = np.zeros(len(self.uses), np.int64)
        example[self._ids] = words
        examples = example.compress(self.uses > 0)
        unheard = np.exp(as_endings(index, examples, self._counted_cut[examples]).values)
        others = self.uses.take(index.ending_ids(*index.every_place))
        others[index.first_places[words] + self._counted_cut[words]] -= 1
        weights = others + (novelty * len(examples) + 1e-3) * unheard
        # Any word may be a bare stem, even in a language whose families have none.
        weights[index.first_places[1:] - 1] += 1 + 0.02 * len(words)
        return ByPlace(index, np.log(weights / (len(words) + 1)))

    @cached_property
    def _after_sound(self) -> tuple[Array, Array]:
        """How often each ending follows each sound, and how often it would by chance."""
        heard = table_of(self._columns, self._last, self._shape)
        return heard, np.outer(heard.sum(1), heard.sum(0)) / (len(self.words) + 1)

    def after_last_sound(self, words: Array, cuts: Array) -> Array:
        """How much likelier each ending is after its stem's last sound, in nats."""
        cells = self.columns(words, cuts), self.index.last_sounds(words, cuts)
        heard, by_chance = (at(table, *cells) for table in self._after_sound)
        others = np.maximum(heard - (self._counted_cut[words] == cuts), 0)
        return np.log((others + 1) / (by_chance + 1))

    @cached_property
    def _profiles(self) -> Array:
        weights = trust(self._counts[self.words])
        return self._frames.profiles(self.words, self._columns, weights, self._shape[0])

    def frames_fit(self, words: Array, cuts: Array) -> Array:
        """How much better than any word the others with each ending predict the word's frames."""
        trusted = trust(self._counts[words])
        own = trusted * (self._counted_cut[words] == cuts)
        fit = self._frames.fit(words, self.columns(words, cuts), self._profiles, own)
        return fit * (1 + trusted)
