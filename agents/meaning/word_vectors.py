"""Meanings as a model stores them: sparse or dense, and apart from how they were learned."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.meaning.reduction import project
from wuglet.corpora.arrays import Array


class WordVectors(NamedTuple):
    """A row for each word, all zeros where its meaning is unknown."""

    values: Array
    #: If the vectors are sparse: the context that each value weighs, and the number of dimensions
    #: and the seed of their dense form. Only the direction of a sparse vector counts.
    contexts: Array | None = None
    dimensions: int = 0
    seed: int = 0

    def of(self, words: Array) -> "WordVectors":
        """These words' rows. A word numbered -1 has no meaning."""
        known = words >= 0

        def rows(table: Array) -> Array:
            taken = np.zeros((len(words), table.shape[1]), table.dtype)
            taken[known] = table[words[known]]
            return taken

        contexts = None if self.contexts is None else rows(self.contexts)
        return self._replace(values=rows(self.values), contexts=contexts)

    def dense(self) -> Array:
        """Sparse vectors are reduced by SVD, which takes a while."""
        if self.contexts is None:
            return self.values
        from scipy import sparse

        rows, columns = np.nonzero(self.values)
        values = self.values[rows, columns].astype(np.float64)
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        shape = (len(self.values), int(self.contexts.max(initial=0)) + 1)
        table = sparse.csr_array((values, (rows, self.contexts[rows, columns])), shape, np.float32)
        return project(table, table, self.dimensions, self.seed)

    def similarity(self, first: int, second: int) -> float:
        """The cosine of two words; NaN if either's meaning is unknown."""
        a, b = self.values[[first, second]].astype(np.float64)
        if not (a.any() and b.any()):
            return np.nan
        if self.contexts is None:
            product = a @ b
        else:
            product = a @ (self.contexts[first][:, None] == self.contexts[second]) @ b
        return float(product / np.sqrt((a @ a) * (b @ b)))
