"""How alike a form and a lexeme are in use: in the words before them, after them, and around."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.review import Review
from wuglet.agents.grouping import distinct, find
from wuglet.corpora.arrays import Array

#: Contexts are folded into dimensions numbered in so many bits, so that tables compare quickly.
_NEIGHBOUR_BITS, _MEANING_BITS = 9, 10
#: The weights are fitted on this many of each slot's forms, in this many steps.
_LESSONS, _STEPS = 40, 5


class _View(NamedTuple):
    of_words: Array
    of_lexemes: Array


class Usage:
    def __init__(self, review: Review, lexeme: Array, lexemes: Array, forms: Array) -> None:
        """These lexemes can then be compared with these forms."""
        self._lexemes, self._forms = distinct(lexemes), distinct(forms)
        members = np.flatnonzero(np.isin(lexeme, self._lexemes) & (review.counts > 0))
        words = distinct(np.r_[members, self._forms])
        #: Each word's row among the forms, and its lexeme's among the lexemes; -1 for none.
        self._rows = find(self._forms, words), find(self._lexemes, lexeme[words])
        # A form speaks for its lexeme as far as it has been heard.
        self._say = np.log1p(review.counts[words])
        self._views: list[_View] = []
        if review.uses("company"):
            frames = review.frames
            rows, contexts, weights = frames.associated(frames.neighbours.cells(words), len(words))
            for side in (0, 1):
                own = np.flatnonzero((contexts & 1 == side) & (weights > 0))
                self._add_view(rows[own], contexts[own] >> 1, weights[own], _NEIGHBOUR_BITS)
        if review.uses("meaning"):
            rows, contexts, weights = review.learner.meaning.contexts_of(words)
            self._add_view(rows, contexts, weights, _MEANING_BITS)

    def _add_view(self, rows: Array, contexts: Array, weights: Array, bits: int) -> None:
        if not len(rows):
            return
        lengths = np.sqrt(np.bincount(rows, weights**2, len(self._say)))
        weights = weights * (self._say / np.maximum(lengths, 1e-9)).astype(np.float32)[rows]
        # Contexts that share a dimension take turns in sign, so that their meetings cancel out.
        weights *= 1 - (contexts >> bits - 1 & 2).astype(np.float32)
        columns, tables = contexts & (1 << bits) - 1, []
        for owners, known in zip(self._rows, (self._forms, self._lexemes), strict=True):
            # The last row takes the words that have none.
            tables.append(np.zeros((len(known) + 1, 1 << bits), np.float32))
            np.add.at(tables[-1].ravel(), (owners << bits).take(rows) | columns, weights)
        self._views.append(_View(*tables))

    def compare(self, lexemes: Array, forms: Array, own: int) -> Array:
        """A table of z-scores for each view. The first `own` forms belong to the first lexemes."""
        scores = np.zeros((len(self._views), len(lexemes), len(forms)), np.float32)
        for number, view in enumerate(self._views):
            of_forms = view.of_words[self._forms.searchsorted(forms)]
            of_lexemes = view.of_lexemes[self._lexemes.searchsorted(lexemes)]
            of_lexemes[:own] -= of_forms[:own]
            cosines = of_lexemes @ of_forms.T / np.outer(_lengths(of_lexemes), _lengths(of_forms))
            # All are words of one kind, so each is set against the rest of its row and column.
            for axis in (0, 1):
                centred = cosines - cosines.mean(axis, keepdims=True)
                scores[number] += centred / (2 * cosines.std(axis, keepdims=True) + 1e-6)
        return np.clip(scores, -2, 7)


def fit_weights(tables: list[Array]) -> tuple[Array, float]:
    """The weights that best pick out each regular form's own lexeme, and a chance pair's score.

    This is a conditional logit, fitted by Newton's method.
    """
    weights = np.zeros(len(tables[0]), np.float32)
    tables = [table[:, :, :_LESSONS] for table in tables]
    for _ in range(_STEPS):
        slope, curvature, chance = -weights, np.eye(len(weights)), []
        for table in tables:
            odds = np.exp(np.tensordot(weights, table, 1))
            chance.append(np.log(odds.mean(0)))
            weighted = table * (odds / odds.sum(0))
            mean = weighted.sum(1)
            slope = slope + np.trace(table, axis1=1, axis2=2) - mean.sum(1)
            curvature += np.tensordot(weighted, table, ((1, 2), (1, 2))) - mean @ mean.T
        step = np.linalg.solve(curvature, slope)
        weights = (weights + step / max(1, 2 * np.abs(step).max())).astype(np.float32)
    return weights, float(np.median(np.concatenate(chance)))


def _lengths(vectors: Array) -> Array:
    return np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-6)
