"""Splitting one affix into the morphemes that it spells, such as plural and third person."""

import numpy as np

from wuglet.agents.frames import COLUMNS, Frames, trust
from wuglet.agents.interface import Links
from wuglet.corpora.arrays import Array

_MIN_STEMS = 10
#: A split must predict a pair's frames better by this many nats, the pair itself left out.
_MIN_GAIN = 0.2
_ROUNDS = 8


def split_by_frames(links: Links, frames: Frames, counts: Array) -> Array:
    """Number each link's morpheme, the largest first, by halving while that explains frames."""
    background = frames.background()
    waiting, finished = [np.arange(len(links.base))], []
    while waiting:
        rows = waiting.pop()
        half = _halve(links.where(rows), frames, counts, background)
        if half is None:
            finished.append(rows)
        else:
            waiting += [rows[half], rows[~half]]
    labels = np.zeros(len(links.base), int)
    for label, rows in enumerate(sorted(finished, key=len, reverse=True)):
        labels[rows] = label
    return labels


def _halve(links: Links, frames: Frames, counts: Array, background: Array) -> Array | None:
    if len(links.base) < 2 * _MIN_STEMS:
        return None
    weights = trust(counts[links.derived])
    sides = (links.derived, links.base)
    half = _first_guess(links, frames, weights)
    for _ in range(_ROUNDS):
        one, other = (
            sum(frames.fit(words[part], weights[part], background, words) for words in sides)
            for part in (half, ~half)
        )
        half = np.greater(one, other)
    if min(half.sum(), (~half).sum()) < _MIN_STEMS:
        return None
    apart, together = (
        sum(weights @ frames.fit_to_others(words, groups, weights, background) for words in sides)
        for groups in (half.astype(int), np.zeros(len(half), int))
    )
    return half if apart - together > _MIN_GAIN * weights.sum() else None


def _first_guess(links: Links, frames: Frames, weights: Array) -> Array:
    """The two sides of the main axis along which the derived forms' frames vary."""
    table = np.zeros((len(weights), COLUMNS), np.float32)
    columns, shares = frames.columns[links.derived], frames.shares[links.derived]
    table[np.nonzero(shares)[0], columns[shares > 0]] = np.sqrt(shares[shares > 0])
    table = (table - table.mean(0)) * weights[:, None].astype(np.float32)
    axis = table[0]
    for _ in range(_ROUNDS):
        axis = table.T @ (table @ axis)
        axis /= max(float(np.linalg.norm(axis)), 1e-9)
    return table @ axis > 0
