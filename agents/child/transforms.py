"""Hypothesize and select (Tenenbaum, Braginsky and Levy): how affixes are found."""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.contrasts import (
    Contrasts,
    Rule,
    find_contrasts,
    in_order,
    pairs_of,
    saving,
)
from wuglet.agents.child.review import MIN_STEM, Review
from wuglet.agents.child.ties import Ties
from wuglet.agents.grouping import (
    at,
    best_first,
    best_of_each,
    marked,
    numbered,
    ranks_within,
    softplus,
)
from wuglet.corpora.arrays import Array

SIDES = ("suffix", "prefix")
#: What is left of a word without its prefix has at least this many sounds.
MIN_REST = 3
#: The counters hold affixes of up to this many sounds. Longer endings are learned on known stems.
_LONGEST_NOTICED = 5
#: A contrast is noticed when its sounds and its meaning give it these log odds.
_STRIKING = 2
#: Only this many hypotheses, the most promising by their sounds, are weighed by meaning as well.
_WEIGHED = 20
#: The most, in nats, that a pair pays for breaking up a family.
_DEAREST = 30


class Hypothesis(NamedTuple):
    rule: Rule
    #: The nats that it would save, and those that stating it costs.
    saves: float
    costs: float
    base: Array
    derived: Array
    log_odds: Array


def hypothesize(review: Review, in_mind: Array, unexplained: Array) -> dict[str, list[str]]:
    """Count the affixes that the words in mind suggest, and put the top N in play."""
    memory, n_suffixes = review.learner.memory, review.settings.n_suffixes
    noticed = [
        side[0] + affix
        for side in SIDES
        for affix in _striking_affixes(review, side, in_mind, unexplained)
        if affix
    ]
    memory.notice([noticed[n] for n in review.random.permutation(len(noticed))], n_suffixes)
    chosen = memory.take_turn(n_suffixes)
    return {side: in_order(["", *(a[1:] for a in chosen if a[0] == side[0])]) for side in SIDES}


def _striking_affixes(review: Review, side: str, in_mind: Array, unexplained: Array) -> list[str]:
    """Each word in mind is set beside the plainest word that shares each of its stems."""
    index, (edge, other) = review.index, review.index.edges(side)
    by_count = index.words[best_first(review.counts[index.words])]
    words, lengths = edge.cuts(
        by_count, _LONGEST_NOTICED, MIN_STEM if side == "suffix" else MIN_REST
    )
    kept = index.lengths[words] - lengths
    stems = at(other.ids, words, kept).astype(np.int64)
    plainest = np.full(other.n_ids, len(words))
    np.minimum.at(plainest, stems, np.arange(len(words)))
    bare = np.flatnonzero(lengths == 0)[::-1]
    plainest[stems[bare]] = bare
    own = np.flatnonzero((in_mind & unexplained)[words])
    following = at(other.sounds, words, kept)
    own = own.compress(following[own] != following[plainest[stems[own]]])
    rarity = review.rarity(shared_sounds(review, side, words[own], kept[own]))
    own, rarity = (one.compress(rarity > -_STRIKING) for one in (own, rarity))
    model = plainest[stems[own]]
    striking = rarity + review.closeness(words[own], words[model]) > _STRIKING
    cuts = np.r_[own[striking], model[striking]]
    return edge.affixes(words[cuts], lengths[cuts])


def shared_sounds(review: Review, side: str, words: Array, kept: Array) -> Array:
    """The log probability of what a suffix or a prefix would leave of each word."""
    if side == "suffix":
        return review.as_stem[words, kept]
    lengths = review.index.lengths[words]
    cuts = np.maximum(review.cuts[words], np.minimum(lengths - kept + MIN_REST, lengths))
    return review.as_stem[words, cuts] - review.beginning[words, lengths - kept]


def surprise(review: Review, side: str, pairs: Contrasts) -> Array:
    """The log odds against each pair's being a coincidence, by its sounds alone."""
    families, settings = review.families, review.settings
    # The word with the rarer affix is the one to be explained.
    word = np.where(pairs.having[pairs.s1] < pairs.having[pairs.s2], pairs.base, pairs.derived)
    shared = shared_sounds(review, side, word, pairs.kept)
    cuts = review.cuts[word]
    if side == "prefix":
        spelled = review.beginning[word, review.index.lengths[word] - pairs.kept]
        return review.rarity(shared) - spelled - settings.rhyme_cost
    as_held = review.as_stem[word, cuts] + review.as_ending[word, cuts]
    as_held = np.where(families.related[word], as_held, review.readings.total[word])
    odds = review.rarity(shared) + shared - as_held
    both = families.head[pairs.base], families.head[pairs.derived]
    for heads in both:
        # A family would have to move those sounds into each of its endings, or lose the word.
        shift = families.shared[heads] - pairs.kept
        price = np.minimum(shift * settings.shift_cost / 2 * (families.size[heads] - 1), _DEAREST)
        price[shift < 0] = _DEAREST
        odds -= price * ((both[0] != both[1]) & families.related[heads])
    return odds


def _by_meaning(review: Review, side: str, pairs: Contrasts, rule: Array) -> Array:
    """A prefix is spared the charge for rhymes if meaning speaks for its pairs on the whole."""
    closeness = review.settings.weight("meaning") * review.closeness(pairs.base, pairs.derived)
    if side != "prefix":
        return closeness
    return closeness + review.settings.rhyme_cost * (np.bincount(rule, closeness) > 0)[rule]


def _fair_prefix_pairs(review: Review, pairs: Contrasts, rule: Array) -> Array:
    """Those that are not just two stems with one ending, once for each two families.

    Talk and walk rhyme in all their forms, but that is one coincidence. The commonest pair stays.
    """
    words, head = np.array([pairs.base, pairs.derived]), review.families.head
    endings = (review.index.lengths - review.cuts)[words].max(0)
    rows = np.flatnonzero((pairs.kept > endings) | (pairs.kept == review.index.lengths[pairs.base]))
    words = words.take(rows, axis=1)
    first, second = head[words]
    groups = numbered((first * len(head) + second) * (rule.max(initial=0) + 1) + rule[rows])[1]
    return rows[best_of_each(groups, review.counts[words].min(0))]


def weigh_hypotheses(
    review: Review, side: str, affixes: list[str], unexplained: Array
) -> list[Hypothesis]:
    """What each transform between two affixes in play would save."""
    index, settings, size = review.index, review.settings, len(affixes)
    pairs = find_contrasts(
        index, side, affixes, index.words, MIN_STEM if side == "suffix" else MIN_REST
    )
    head = review.families.head
    together = head[pairs.base] == head[pairs.derived]
    apart = review.learner.words.lexeme[pairs.base] != review.learner.words.lexeme[pairs.derived]
    pairs = pairs.where(together & unexplained[pairs.derived] | ~together & apart)
    if side == "prefix":
        pairs = pairs.where(_fair_prefix_pairs(review, pairs, pairs.s1 * size + pairs.s2))
    rules, rule = numbered(pairs.s1 * size + pairs.s2)
    s1, s2 = np.divmod(rules, size)
    chances = np.maximum(pairs.having[s1], pairs.having[s2])
    lengths = np.array([len(affix) for affix in affixes])
    costs = settings.transform_cost + review.spelling_cost(lengths[s1] + lengths[s2])
    by_sound = surprise(review, side, pairs)
    promise = (
        saving(by_sound + 1 + settings.rhyme_cost * (side == "prefix"), rule, chances).nats - costs
    )
    held = review.learner.rules
    names = (
        (n, Rule(side, affixes[s1[n]], affixes[s2[n]]))
        for n in best_first(promise)[: _WEIGHED + len(held)].tolist()
    )
    best = dict([(n, name) for n, name in names if name not in held][:_WEIGHED])
    rows = np.flatnonzero(marked(np.array([*best], int), len(rules))[rule])
    pairs, rule = pairs.where(rows), rule[rows]
    saved = saving(by_sound[rows] + _by_meaning(review, side, pairs, rule), rule, chances)
    return [
        Hypothesis(
            name, saved.nats[n], costs[n], pairs.base[own], pairs.derived[own], saved.log_odds[own]
        )
        for n, name in best.items()
        for own in [np.flatnonzero(rule == n)]
    ]


def select(review: Review, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
    """Adopt, best first, each hypothesis that saves more than it costs on words still free."""
    settings, adopted = review.settings, []
    taken = np.zeros(len(review.counts), bool)
    for one in sorted(hypotheses, key=lambda one: one.costs - one.saves):
        if one.saves <= one.costs:
            break
        free = ~taken[one.base] & ~taken[one.derived]
        lost = softplus(one.log_odds[~free]).sum()
        sure = np.flatnonzero(free & (one.log_odds > settings.least_log_odds))
        # Homophones make several pairs of one stem, which count once.
        sounds = review.index.stem_ids(one.derived[sure], review.index.lengths[one.derived[sure]])
        order = np.lexsort((-one.log_odds[sure], sounds))
        sure = sure[order[ranks_within(sounds[order]) == 0]]
        if one.saves - lost > one.costs and len(sure) >= settings.min_pairs:
            taken[one.base[sure]] = taken[one.derived[sure]] = True
            adopted.append(
                one._replace(
                    base=one.base[sure], derived=one.derived[sure], log_odds=one.log_odds[sure]
                )
            )
    return adopted


def prefixed(review: Review) -> Ties:
    """The pairs that the prefixes held could make."""
    rules = review.learner.rules
    if not any(rule.side == "prefix" for rule in rules):
        return Ties.of()
    pairs, rule = pairs_of(review.index, rules, "prefix", review.index.words, MIN_REST)
    rows = _fair_prefix_pairs(review, pairs, rule)
    pairs, rule, chances = pairs.where(rows), rule[rows], np.ones(len(rules))
    chances[rule] = np.maximum(pairs.having[pairs.s1], pairs.having[pairs.s2])
    odds = surprise(review, "prefix", pairs) + _by_meaning(review, "prefix", pairs, rule)
    return Ties(pairs.base, pairs.derived, rule, saving(odds, rule, chances).log_odds)
