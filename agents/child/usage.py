"""How alike a form and a lexeme are in use: in the words before them, after them, and around."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.review import Review
from wuglet.agents.grouping import run_starts, table_of
from wuglet.corpora.arrays import Array

#: Sparse contexts are folded into this many dimensions, so that whole tables compare quickly.
_DIMENSIONS = 512


class _View(NamedTuple):
    of_words: Array
    of_lexemes: Array


class Usage:
    def __init__(self, review: Review, lexeme: Array, wanted: Array) -> None:
        """`wanted` marks the words to be compared, which must include all of a lexeme's forms."""
        words = np.flatnonzero(wanted)
        words = words[np.argsort(lexeme[words], kind="stable")]
        self._row = np.zeros(len(lexeme), int)
        self._row[words] = np.arange(len(words))
        starts = np.flatnonzero(run_starts(lexeme[words]))
        self._lexemes = lexeme[words[starts]]
        tables = []
        if review.uses("company"):
            frames = review.frames
            rows, contexts, weights = frames.associated(frames.neighbours.cells(words), len(words))
            for side in (0, 1):
                own = (contexts % 2 == side) & (weights > 0)
                tables.append(_folded(rows[own], contexts[own] // 2, weights[own], len(words), 1))
        if review.uses("meaning"):
            meaning = review.learner.meaning
            if (cells := meaning.contexts_of(words)) is not None:
                rows, contexts, weights = cells
                tables.append(_folded(rows, contexts, np.maximum(weights, 0), len(words), 2))
            else:
                tables.append(meaning.vectors(words))
        # A form speaks for its lexeme as far as it has been heard.
        say = np.log1p(review.counts[words]).astype(np.float32)[:, None]
        tables = [_unit(table.astype(np.float32)) * say for table in tables]
        self._views = [_View(table, np.add.reduceat(table, starts)) for table in tables]

    def compare(self, lexemes: Array, forms: Array, own: int) -> Array:
        """A table of z-scores for each view. The first `own` forms belong to the first lexemes."""
        scores = np.zeros((len(self._views), len(lexemes), len(forms)), np.float32)
        for number, view in enumerate(self._views):
            of_forms = view.of_words[self._row[forms]]
            of_lexemes = view.of_lexemes[self._lexemes.searchsorted(lexemes)]
            of_lexemes[:own] -= of_forms[:own]
            cosines = _unit(of_lexemes) @ _unit(of_forms).T
            # All are words of one kind, so each is set against the rest of its row and column.
            for axis in (0, 1):
                centred = cosines - cosines.mean(axis, keepdims=True)
                scores[number] += centred / (2 * cosines.std(axis, keepdims=True) + 1e-6)
        return np.clip(scores, -2, 7)


def _folded(rows: Array, contexts: Array, weights: Array, size: int, width: int) -> Array:
    turns, columns = np.divmod(contexts.astype(np.int64), width * _DIMENSIONS)
    return table_of(rows, columns, (size, width * _DIMENSIONS), weights * (1.0 - turns % 2 * 2))


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
