"""The paper's own tests, T, L, W and P, in place of the weighing of evidence."""

import numpy as np

from wuglet.agents.child.contrasts import Rule, find_contrasts, pairs_of
from wuglet.agents.child.review import Review
from wuglet.agents.child.ties import Ties
from wuglet.agents.word_sets import WordSets, close_in_meaning
from wuglet.corpora.arrays import Array

_MIN_STEM = 3


def _close(review: Review, base: Array, derived: Array, rule: Array) -> Array:
    """With P but no T, a pair passes if its meaning speaks for it."""
    settings = review.settings
    if settings.threshold is None:
        return review.closeness(base, derived) >= settings.least_log_odds
    similarity = review.learner.meaning.similarity(base, derived)
    return close_in_meaning(similarity, rule, settings.threshold, settings.level)


def select_and_update(review: Review, in_play: list[str]) -> tuple[Ties, list[Rule]]:
    """The held transforms' links in order of adoption, then the best hypotheses while W allows."""
    index, settings, rules = review.index, review.settings, review.learner.rules
    sets, found = WordSets(len(index), settings.permitted or "nonstatic"), []

    def update(base: Array, derived: Array, place: int) -> None:
        permitted = sets.permits(base, derived)
        base, derived = base[permitted], derived[permitted]
        sets.update(base, derived)
        found.append(Ties(base, derived, np.full(len(base), place), np.full(len(base), np.inf)))

    pairs, rule = pairs_of(index, rules, "suffix", index.words, _MIN_STEM)
    passes = _close(review, pairs.base, pairs.derived, rule)
    for place in range(len(rules)):
        update(pairs.base[passes & (rule == place)], pairs.derived[passes & (rule == place)], place)

    pairs = find_contrasts(index, "suffix", in_play, index.words, _MIN_STEM)
    codes, rule = np.unique(pairs.s1 * len(in_play) + pairs.s2, return_inverse=True)
    names = [
        Rule("suffix", in_play[code // len(in_play)], in_play[code % len(in_play)])
        for code in codes.tolist()
    ]
    is_new = np.array([name not in rules for name in names], bool)
    passes, adopted = _close(review, pairs.base, pairs.derived, rule), list[Rule]()
    while True:
        explains = passes & is_new[rule] & sets.permits(pairs.base, pairs.derived)
        sizes = np.bincount(rule[explains], minlength=1)
        if sizes.max() < settings.min_pairs:
            return Ties.of(*found), adopted
        own = explains & (rule == sizes.argmax())
        update(pairs.base[own], pairs.derived[own], len(rules) + len(adopted))
        adopted.append(names[sizes.argmax()])
        is_new[sizes.argmax()] = False
