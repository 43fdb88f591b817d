"""Reading pairs off the lexemes: each form is linked to a base, by a held transform if one fits."""

from collections import defaultdict

import numpy as np

from wuglet.agents.child.contrasts import Rule, pairs_of
from wuglet.agents.child.review import Review
from wuglet.agents.child.stem_changes import LONGEST_CHANGE
from wuglet.agents.child.ties import Ties
from wuglet.agents.child.transforms import Hypothesis
from wuglet.agents.grammar.derivation import generality
from wuglet.agents.grammar.lexemes import Segments, citation_forms
from wuglet.agents.grouping import best_of_each, distinct
from wuglet.agents.interface import WHOLE, Transform
from wuglet.agents.word_index import first_difference
from wuglet.corpora.arrays import Array, components
from wuglet.corpora.speech import shared_start


def link_families(review: Review) -> Ties:
    """Links that connect each family. The nearest base wins, so affixes come in chains."""
    families, counts, size = review.families, review.counts, len(review.counts)
    related = np.flatnonzero(families.related)
    pairs, rule = pairs_of(review.index, review.learner.rules, "suffix", related, 1, families.head)
    adds = review.index.lengths[pairs.base] == pairs.kept
    unlike = first_difference(review.index.sounds, pairs.base, pairs.derived, pairs.kept)
    exact = unlike >= pairs.kept
    rule = np.where(exact, rule, WHOLE)
    rank = exact * 2000 + adds * 1000 + pairs.kept + counts[pairs.base] / (counts.max() + 1)
    rows = best_of_each(pairs.derived, rank)
    while True:
        part = components(pairs.base[rows], pairs.derived[rows], size)
        bridges = np.flatnonzero(part[pairs.base] != part[pairs.derived])
        if not len(bridges):
            break
        later = np.maximum(part[pairs.base], part[pairs.derived])[bridges]
        rows = np.r_[rows, bridges[best_of_each(later, rank[bridges])]]
    # What no held transform reaches is kept whole, beside the family's head.
    loose = related[part[related] != part[families.head[related]]]
    loose = loose[best_of_each(part[loose], -review.index.lengths[loose])]
    head = families.head[loose]
    shorter = review.index.lengths[loose] < review.index.lengths[head]
    base = np.r_[pairs.base[rows], np.where(shorter, loose, head)]
    derived = np.r_[pairs.derived[rows], np.where(shorter, head, loose)]
    log_odds = _support(review)
    return Ties(
        base,
        derived,
        np.r_[rule[rows], np.full(len(loose), WHOLE)],
        np.minimum(log_odds[base], log_odds[derived]),
    )


def _support(review: Review) -> Array:
    """The log odds with which each word joined its family. One that was only joined is sure."""
    words, head = review.learner.words, review.families.head
    joined = (head[words.rival] == head) & (words.rival != np.arange(len(head)))
    return np.where(joined, np.maximum(words.log_odds, review.settings.least_log_odds), np.inf)


def best_ties(review: Review, ties: Ties) -> Ties:
    """Each family keeps its best tie to a larger one."""
    families = review.families
    heads = families.head[np.array([ties.base, ties.derived])]
    smaller = np.where(families.weight[heads[0]] < families.weight[heads[1]], *heads)
    rows = np.flatnonzero((ties.log_odds > review.settings.least_log_odds) & (heads[0] != heads[1]))
    return ties.where(rows[best_of_each(smaller[rows], ties.log_odds[rows])])


def segment(review: Review, ties: Ties) -> tuple[Segments, Array]:
    """Each word's parts, and whether each tie is a prefix that derives rather than inflects.

    A prefix inflects if the commonest stems tend to have it, as they do not have un-.
    """
    rules, head = review.learner.rules, review.families.head
    is_prefix = np.array([*(rule.side == "prefix" for rule in rules), False])[ties.rule]
    deriving = is_prefix.copy()
    if is_prefix.any():
        deriving &= _with_choosy_prefix(review, ties, is_prefix)[ties.rule]
    own, prefix = ties.where(is_prefix & ~deriving), np.zeros(len(head), int)
    for words, side in ((own.base, 1), (own.derived, 2)):
        prefix[head[words]] = np.array([len(rule[side]) for rule in rules], int)[own.rule]
    return Segments(prefix[head], review.cuts, review.learner.words.inflection_class), deriving


def _with_choosy_prefix(review: Review, ties: Ties, is_prefix: Array) -> Array:
    """For each rule, and last for `WHOLE`, whether it has a prefix that few common stems take."""
    rules, own, having = review.learner.rules, ties.where(is_prefix), defaultdict(list)
    for place in distinct(own.rule).tolist():
        for prefix, words in zip(rules[place][1:], own.of_rule(place), strict=False):
            having[prefix].append(words)
    group = components(ties.base, ties.derived, len(review.counts))
    choosy = {
        prefix
        for prefix, words in having.items()
        if prefix
        and generality(np.concatenate(words), group, review.families) < review.settings.prefix_share
    }
    return np.array([*(not choosy.isdisjoint(rule[1:]) for rule in rules), False])


def with_irregulars(
    ties: Ties, lexeme: Array, base: Array, form: Array, log_odds: Array
) -> tuple[Ties, Array]:
    """Move each irregular form to its base's lexeme. A citation form brings its own forms along.

    So went cannot be when + t while it is the past of go.
    """
    leaves = np.zeros(len(lexeme), bool)
    leaves[form] = lexeme[form] != form
    kept = ties.where(~leaves[ties.base] & ~leaves[ties.derived])
    inflects = lexeme[kept.base] == lexeme[kept.derived]
    rank = (lexeme == np.arange(len(lexeme))) * 2.0
    rank[form] = -1
    lexeme = citation_forms(
        np.r_[kept.base[inflects], base], np.r_[kept.derived[inflects], form], rank
    )
    return Ties.of(kept, Ties(base, form, np.full(len(form), WHOLE), log_odds)), lexeme


def name_changes(review: Review, ties: Ties, adopting: bool) -> tuple[Ties, list[Hypothesis]]:
    """Check each link whose stems differ against its rule, and name the changes that recur.

    An accent or a vowel that changes alike in enough pairs becomes a transform of its own.
    """
    index, rules, settings = review.index, review.learner.rules, review.settings
    by_suffix = np.array([*(rule.side == "suffix" for rule in rules), False])[ties.rule]
    unlike = first_difference(index.sounds, ties.base, ties.derived, 0)
    head = review.families.head
    in_stem = (head[ties.base] != head[ties.derived]) | (
        unlike < index.shared(ties.base, ties.derived)
    )
    rows = np.flatnonzero(~by_suffix & in_stem)
    base, derived, places = ties.base.copy(), ties.derived.copy(), ties.rule.copy()
    found = defaultdict(list)
    for row, first, second in zip(
        rows.tolist(), index.strings(base[rows]), index.strings(derived[rows]), strict=True
    ):
        if places[row] != WHOLE:
            side, s1, s2 = rules[places[row]]
            if Transform(side, tuple(s1), tuple(s2)).relates(tuple(first), tuple(second)):
                continue
            places[row] = WHOLE
        if change := _change(first, second, unlike[row], head[base[row]] == head[derived[row]]):
            if (len(change[0]), change[0]) > (len(change[1]), change[1]):
                base[row], derived[row], change = derived[row], base[row], change[::-1]
            found[Rule("stem", *change)].append(row)
    adopted: list[Hypothesis] = []
    for rule, own in found.items():
        spelling = review.spelling_cost(len(rule.s1 + rule.s2))
        saves, costs = spelling * len(own), spelling + 2 * settings.transform_cost
        if rule in rules:
            places[own] = rules.index(rule)
        elif adopting and saves > costs and len(own) >= settings.min_pairs:
            places[own] = len(rules) + len(adopted)
            adopted.append(
                Hypothesis(rule, saves, costs, base[own], derived[own], ties.log_odds[own])
            )
    named = places != WHOLE
    return Ties(
        np.where(named, base, ties.base),
        np.where(named, derived, ties.derived),
        places,
        ties.log_odds,
    ), adopted


def _change(first: str, second: str, start: int, is_accent: bool) -> tuple[str, str] | None:
    """The one short stretch inside in which two words differ, endings aside for an accent."""
    if is_accent:
        return (first[start], second[start]) if start else None
    end = shared_start(tuple(first[:start:-1]), tuple(second[:start:-1]))
    change = first[start : len(first) - end], second[start : len(second) - end]
    return change if start and all(0 < len(part) <= LONGEST_CHANGE for part in change) else None
