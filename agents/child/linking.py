"""Which of the held transforms' pairs become links."""

import numpy as np

from wuglet.agents.child.candidates import Candidates
from wuglet.agents.grouping import best_of_each
from wuglet.agents.splits import CUTS, Splits
from wuglet.agents.word_sets import WordSets
from wuglet.corpora.arrays import Array, components

#: A pair is sure at this confidence. Only sure pairs join families or found a transform.
SURE = 0.88


def link_by_confidence(pairs: Candidates, held: Array, splits: Splits, least: float) -> Array:
    """Grow families from the sure pairs, then let each word still alone take its best link."""
    rows = np.flatnonzero(np.isin(pairs.rule, held, kind="table") & (pairs.confidence >= least))
    base, derived, confidence = pairs.base[rows], pairs.derived[rows], pairs.confidence[rows]
    size = len(splits.lengths)
    linked = np.zeros(len(rows), bool)

    sure = np.flatnonzero(confidence >= SURE)
    # Walking comes from walk rather than from walked, however sure both pairs are.
    rank = confidence + pairs.only_adds(splits)[rows]
    linked[sure[best_of_each(derived[sure], rank[sure])]] = True
    family = components(base[linked], derived[linked], size)

    # A word may have a second base, but not one that sounds the same: knows is not also no + z.
    sound = splits.stems[base * CUTS]
    first_base = np.zeros(size, np.int64)
    first_base[derived[linked]] = sound[linked]
    rival = first_base[derived] == sound
    bridges = sure[(family[base[sure]] != family[derived[sure]]) & ~rival[sure]]
    linked[bridges[best_of_each(family[derived[bridges]], confidence[bridges])]] = True

    for words in (derived, base):
        alone = np.ones(size, bool)
        alone[base[linked]] = alone[derived[linked]] = False
        first_base[derived[linked]] = sound[linked]
        open_ = np.flatnonzero(alone[words] & (first_base[derived] != sound))
        linked[open_[best_of_each(words[open_], rank[open_])]] = True

    result = np.zeros(len(pairs), bool)
    result[rows[linked]] = True
    return result


def link_by_sets(pairs: Candidates, held: Array, sets: WordSets, least: float) -> Array:
    """The paper's update step, for each held transform in order of adoption."""
    linked = np.zeros(len(pairs), bool)
    passing = np.flatnonzero(pairs.confidence >= least)
    for rule in held:
        rows = passing[pairs.rule[passing] == rule]
        rows = rows[sets.permits(pairs.base[rows], pairs.derived[rows])]
        sets.update(pairs.base[rows], pairs.derived[rows])
        linked[rows] = True
    return linked
