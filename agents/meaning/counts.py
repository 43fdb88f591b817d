"""Co-occurrence counts weighted by positive pointwise mutual information (PPMI)."""

from collections.abc import Sequence

import numpy as np

from wuglet.agents.contexts import CONTEXT_BITS, Cells, ContextCounts, strongest
from wuglet.agents.grouping import padded, tallied
from wuglet.agents.meaning.base import Meaning
from wuglet.agents.meaning.word_vectors import WordVectors
from wuglet.agents.settings import CountsSettings
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import WordForm

_WEIGHT_BITS = 32 - CONTEXT_BITS
_UNIT = (1 << _WEIGHT_BITS) - 1


class CountsMeaning(Meaning):
    """Words are compared by their signatures: the few contexts that mark each most strongly."""

    saved = ("contexts", "totals", "tail", "signatures")
    settings: CountsSettings

    def __init__(self, settings: CountsSettings, seed: int = 0) -> None:
        super().__init__(settings, seed)
        self.contexts = ContextCounts()
        self.totals: Array = np.zeros(0)
        #: The last words heard, since the window runs across utterances.
        self.tail: Array = np.zeros(0, np.int32)
        #: Each entry packs a context above its weight in a vector of unit length.
        self.signatures: Array = np.zeros((0, settings.signature), np.uint32)
        self._reduced: Array | None = None

    def hear(self, tokens: Array, lengths: Array, forms: Sequence[WordForm]) -> None:
        size = len(forms)
        self.totals = tallied(self.totals, tokens, size)
        self.signatures = padded(self.signatures, size)
        window = self.settings.window
        self.tail = self.contexts.add_window(self.tail, tokens, window, size, both_ways=True)
        if (limit := self.settings.max_contexts) is not None:
            self._prune(limit)

    def _weigh(self, words: Array) -> Cells:
        """PPMI, scaled by the log count so that a chance meeting of rare words counts little."""
        rows, contexts, counts = self.contexts.cells(words)
        totals = np.maximum(self.totals, 1).astype(np.float32)
        scale = np.float32(self.totals.sum() / (2 * self.settings.window + 1)) / totals[words]
        pmi = np.log(counts * scale[rows] / totals[contexts])
        return Cells(rows, contexts, pmi * np.log1p(counts))

    def _prune(self, limit: int) -> None:
        table = self.contexts.table
        if np.diff(table.indptr).max(initial=0) <= limit:
            return
        words = np.arange(table.shape[0])
        contexts, weights = strongest(self._weigh(words), len(words), limit)
        rows, contexts = np.nonzero(weights)[0], contexts[weights > 0]
        self.contexts.replace(Cells(rows, contexts, table[rows, contexts]))

    def refresh(self, words: Array) -> None:
        contexts, weights = strongest(self._weigh(words), len(words), self.settings.signature)
        norms = np.sqrt(np.einsum("ij,ij->i", weights, weights))[:, None]
        levels = np.rint(weights * (_UNIT / np.maximum(norms, 1e-9))).astype(np.uint32)
        self.signatures[words] = contexts.astype(np.uint32) << _WEIGHT_BITS | levels
        self._reduced = None

    def _cosines(self, first: Array, second: Array) -> Array:
        # Sorting two signatures together puts each shared context's entries side by side.
        both = np.hstack([self.signatures[first], self.signatures[second]])
        both.sort(axis=1)
        entries, width = both.ravel(), both.shape[1]
        meet = np.flatnonzero(((entries[1:] ^ entries[:-1]) <= _UNIT) & (entries[:-1] > 0))
        meet = meet[meet % width != width - 1]
        products = (entries[meet] & _UNIT) * (entries[meet + 1] & _UNIT)
        cosines = np.bincount(meet // width, products, len(first)) / _UNIT**2
        known = (self.signatures[first, 0] > 0) & (self.signatures[second, 0] > 0)
        return np.where(known, cosines, np.nan)

    def vectors(self, words: Array) -> Array:
        """Dense vectors for export and clustering: the signatures, reduced by SVD."""
        if self._reduced is None or len(self._reduced) != len(self.signatures):
            self._reduced = self.export(len(self.signatures)).dense()
        return self._reduced[words]

    def export(self, size: int) -> WordVectors:
        entries = self.signatures[:size]
        contexts = (entries >> _WEIGHT_BITS).astype(np.min_scalar_type(len(self.signatures)))
        weights = (entries & _UNIT).astype(np.uint16)
        return WordVectors(weights, contexts, self.settings.dimensions, self.seed)

    def freeze(self) -> None:
        self.contexts = ContextCounts()

    def fade(self, factor: float, known: Array) -> None:
        self.contexts.fade(factor, known)
        self.totals = self.totals * factor
        self.signatures[~known[: len(self.signatures)]] = 0
