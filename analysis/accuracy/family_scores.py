"""Scores of a finished run's pairs.csv that runs do not compute for themselves."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from wuglet.analysis.accuracy.gold import Gold
from wuglet.analysis.accuracy.scores import VALID_PAIRS, ConflationScorer
from wuglet.corpora.arrays import Array, components
from wuglet.corpora.sounds.pronunciation import EMPTY_AFFIX

if TYPE_CHECKING:
    import pandas as pd


def _families(pairs: "pd.DataFrame", words: Iterable[str]) -> Array:
    """Each word's connected component. Other words still join those on either side of them."""
    numbers = {word: number for number, word in enumerate(words)}
    size = len(numbers)
    base, derived = (
        np.array([numbers.setdefault(word, len(numbers)) for word in pairs[end]], int)
        for end in ("base", "derived")
    )
    return components(base, derived, len(numbers))[:size]


def family_f(pairs: "pd.DataFrame", gold: Gold) -> float:
    """Word-family F, with every one of these pairs taken to join a family."""
    scorer = ConflationScorer(gold, np.arange(len(gold.lemmas)))
    return scorer.score(_families(pairs, gold.lemmas))[-1]


def best_match(pairs: "pd.DataFrame", paradigms: Sequence[Collection[str]]) -> float:
    """SIGMORPHON 2021's F1 in percent, with families and paradigms matched one to one."""
    from scipy.optimize import linear_sum_assignment

    words = sorted({word for paradigm in paradigms for word in paradigm})
    found = np.unique(_families(pairs, words), return_inverse=True)[1]
    family = dict(zip(words, found.tolist(), strict=True))
    shared = np.zeros((len(paradigms), found.max() + 1))
    for row, paradigm in zip(shared, paradigms, strict=True):
        np.add.at(row, [family[word] for word in set(paradigm)], 1)
    matched = shared[linear_sum_assignment(shared, maximize=True)].sum()
    return float(200 * matched / (len(words) + shared.sum()))


def valid_affixes(pairs: "pd.DataFrame", gold: Gold) -> set[tuple[str, str]]:
    """The side and sounds of each affix in a valid transform, once however many it is in."""
    related = Counter(
        (row.side, row.s1, row.s2)
        for row in pairs[pairs["side"].isin(("suffix", "prefix"))].itertuples()
        if gold.related(str(row.base), str(row.derived))
    )
    return {
        (str(side), str(affix))
        for (side, *affixes), count in related.items()
        for affix in affixes
        if count >= VALID_PAIRS and affix != EMPTY_AFFIX
    }
