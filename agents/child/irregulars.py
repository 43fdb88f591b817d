"""Irregular forms: an unexplained word fills a gap if it is used as the missing form would be.

What that use looks like is learned from the regular pairs, by telling each lexeme from others.
"""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.contrasts import saving
from wuglet.agents.child.gaps import Gaps, Matches, find_gaps, likely_matches
from wuglet.agents.child.review import Review
from wuglet.agents.child.usage import Usage, fit_weights
from wuglet.agents.grammar.expectations import LEAST_FORMS, Expectations
from wuglet.agents.grouping import best_of_each, table_of
from wuglet.agents.paradigms import NO_SLOT
from wuglet.corpora.arrays import Array

#: Only this many slots, the largest, are searched.
_MOST_SLOTS = 20
#: The share of a slot's gaps that is expected to be filled, before any are looked at.
_USUALLY_FILLED = 0.1


class Irregulars(NamedTuple):
    base: Array
    form: Array
    slot: Array
    log_odds: Array

    @classmethod
    def none(cls) -> "Irregulars":
        none = np.zeros(0, np.int32)
        return cls(none, none, none, np.zeros(0, np.float32))

    def placed(self, before: Array, expectations: Expectations, known: Array) -> "Irregulars":
        """Those still known and still needed, each in the slot where most of its old one now is.

        Slots are numbered anew at each consolidation. `before` has each word's last one.
        """
        shape = int(max(before.max(), self.slot.max(initial=0))) + 2, len(expectations.sizes) + 1
        moved = table_of(before + 1, expectations.slot + 1, shape)
        moved[:, 0] = 0
        slot = moved.argmax(1)[self.slot + 1] - 1
        apart = expectations.lexeme[self.base] != expectations.lexeme[self.form]
        stands = apart & known[self.base] & known[self.form] & (slot != NO_SLOT)
        return Irregulars(*(column[stands] for column in self._replace(slot=slot)))


def find_irregulars(review: Review, expectations: Expectations) -> Irregulars:
    largest = np.argsort(-expectations.sizes, kind="stable")[:_MOST_SLOTS]
    slots = largest[expectations.sizes[largest] >= LEAST_FORMS].tolist()
    searched = [gaps for slot in slots if (gaps := find_gaps(review, expectations, slot))]
    if not searched:
        return Irregulars.none()
    lexeme, regular = expectations.lexeme, [gaps.regular for gaps in searched]
    lexemes = lexeme[np.concatenate([*regular, *(gaps.lexemes for gaps in searched)])]
    forms = np.concatenate([*regular, *(gaps.fillers for gaps in searched)])
    usage = Usage(review, lexeme, lexemes, forms)
    tables = [(_features(review, expectations, usage, one), len(one.regular)) for one in searched]
    weights, chance = fit_weights([table[:, :, :n] for table, n in tables])
    found = []
    for gaps, (table, n) in zip(searched, tables, strict=True):
        by_use = np.einsum("i,ijk->jk", weights, table[:, n:, n:]) - chance
        found.append(_by_its_slot(likely_matches(review, expectations, gaps, by_use), gaps))
    return _matched(review, *map(np.concatenate, zip(*found, strict=True)))


def _features(review: Review, expectations: Expectations, usage: Usage, gaps: Gaps) -> Array:
    """Tables of each lexeme against each form. Both begin with the regular pairs, in order."""
    n, counts = len(gaps.regular), review.counts
    bases = np.r_[expectations.lexeme[gaps.regular], gaps.lexemes]
    forms = np.r_[gaps.regular, gaps.fillers]
    tokens = expectations.tokens[bases]
    tokens[:n] -= counts[gaps.regular]
    expected = (np.log(tokens) + expectations.rate[gaps.slot]).astype(np.float32)
    unusual = np.abs(np.log(counts[forms], dtype=np.float32) - expected[:, None])
    return np.array([*usage.compare(bases, forms, n), unusual * review.uses("frequency")])


def _by_its_slot(matches: Matches, gaps: Gaps) -> Matches:
    """A match is the likelier in a slot that has many others, as the English past has."""
    best = matches.log_odds[best_of_each(matches.base, matches.log_odds)] - np.log(_USUALLY_FILLED)
    (rate,) = saving(best, np.zeros(len(best), int), np.array([len(gaps.lexemes)])).rate
    return matches._replace(log_odds=matches.log_odds + np.log(rate / _USUALLY_FILLED + 0.1))


def _matched(review: Review, base: Array, form: Array, slot: Array, log_odds: Array) -> Irregulars:
    """Forms compete for a gap and gaps for a form. The likeliest pair is settled first."""
    rows = np.flatnonzero(log_odds > review.settings.least_log_odds)
    rows = rows[np.argsort(-log_odds[rows], kind="stable")]
    filled: set[tuple[int, int]] = set()
    bases: set[int] = set()
    forms: set[int] = set()
    kept: list[int] = []
    for row in rows.tolist():
        lexeme, word, gap = int(base[row]), int(form[row]), (int(base[row]), int(slot[row]))
        if gap not in filled and word not in forms and word not in bases and lexeme not in forms:
            filled.add(gap)
            bases.add(lexeme)
            forms.add(word)
            kept.append(row)
    return Irregulars(base[kept], form[kept], slot[kept], log_odds[kept])
