"""How likely a stretch of sounds is as a stem or as an ending, by each sound and the one before."""

import numpy as np

from wuglet.agents.grouping import at, table_of
from wuglet.agents.word_index import ByPlace, WordIndex
from wuglet.corpora.arrays import Array, spans


def as_stems(index: WordIndex, words: Array, cuts: Array) -> tuple[ByPlace, ByPlace]:
    """At each place, the log probability of the sounds before it, and of them as a whole stem.

    These words have the stems that it learns from.
    """
    pairs, before = _sound_pairs(index, words, np.zeros_like(cuts), cuts), _before(index.rows)
    steps = at(pairs, before, index.rows)
    beginning = steps.cumsum() - steps
    beginning -= beginning[index.first_places[:-1]].take(index.every_place[0])
    return ByPlace(index, beginning), ByPlace(index, beginning + pairs[:, 0].take(before))


def as_endings(index: WordIndex, words: Array, cuts: Array) -> ByPlace:
    """At each place, the log probability of the rest as an ending, like those of these words."""
    pairs = _sound_pairs(index, words, cuts, index.lengths[words])
    so_far = at(pairs, _before(index.rows), index.rows).cumsum()
    rest = so_far[index.first_places[1:] - 1].take(index.every_place[0]) - so_far
    return ByPlace(index, pairs[0].take(index.rows) + rest)


def _before(rows: Array) -> Array:
    """Each stretch ends in the edge, which so comes before the next."""
    return np.concatenate([rows[-1:], rows[:-1]])


def _sound_pairs(index: WordIndex, words: Array, start: Array, stop: Array) -> Array:
    """The log probability of each sound after each, in these stretches of these words."""
    sizes = stop - start + 1
    rows = index.rows[spans(index.first_places[words] + start, sizes)]
    rows[sizes.cumsum() - 1] = 0
    counts = table_of(_before(rows), rows, (index.n_rows, index.n_rows))
    usual = (counts.sum(0) + 0.5) / (counts.sum() + 0.5 * index.n_rows)
    # A pair heard once is given no credit, so that no word vouches for itself.
    kept, totals = np.maximum(counts - 1, 0), counts.sum(1, keepdims=True) + 1
    return np.log((kept + (totals - kept.sum(1, keepdims=True)) * usual) / totals)
