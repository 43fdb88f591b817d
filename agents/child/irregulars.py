"""Irregular forms: an unexplained word fills a gap if it is used as the missing form would be.

What that use looks like is learned from the regular pairs, by telling each lexeme from others.
"""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.review import Review
from wuglet.agents.child.usage import Usage
from wuglet.agents.grammar.expectations import WELL_HEARD, Expectations
from wuglet.agents.grouping import best_of_each
from wuglet.agents.paradigms import NO_SLOT
from wuglet.corpora.arrays import Array

#: A slot is searched once it has this many forms. At most so many slots, and so many lexemes and
#: words for each, are.
_LEAST_FORMS, _MOST_SLOTS, _MOST_WORDS = 12, 20, 250
#: The weights are fitted on this many of each slot's forms, in this many steps.
_LESSONS, _STEPS = 40, 5
#: A gap is as sure as it can be once its form should have been heard this often.
_OVERDUE = 10
#: The lift in frames, in nats, that a form of a slot can be expected to reach.
_TYPICAL_FIT = 0.5
#: Shares of all speech, and of a form's hearings.
_COMMON_FORM, _COMMONEST, _COLLOCATE = 1e-4, 1e-2, 1 / 30
_HOPELESS = -5
_COMPARED_SOUNDS = 8


class Irregulars(NamedTuple):
    base: Array
    form: Array
    #: A regular form of the same slot, since slots are numbered anew at each consolidation.
    like: Array
    log_odds: Array

    @classmethod
    def none(cls) -> "Irregulars":
        none = np.zeros(0, np.int32)
        return cls(none, none, none, np.zeros(0, np.float32))

    def placed(self, expectations: Expectations, known: Array) -> "Irregulars":
        """Those whose words are still known and still in need of it."""
        apart = expectations.lexeme[self.base] != expectations.lexeme[self.form]
        stands = known[self.base] & known[self.form] & (expectations.slot[self.like] != NO_SLOT)
        return Irregulars(*(column[apart & stands] for column in self))


def find_irregulars(review: Review, expectations: Expectations) -> Irregulars:
    sizes = expectations.sizes
    slots = [
        s
        for s in np.argsort(-sizes, kind="stable")[:_MOST_SLOTS].tolist()
        if sizes[s] >= _LEAST_FORMS
    ]
    blocks = [block for slot in slots if (block := _block(review, expectations, slot))]
    if not blocks:
        return Irregulars.none()
    lexeme, wanted = expectations.lexeme, np.zeros(len(review.counts), bool)
    for block in blocks:
        wanted[lexeme[block.regular]] = wanted[block.gaps] = True
    wanted = wanted[lexeme] & (review.counts > 0)
    wanted[np.concatenate([block.fillers for block in blocks])] = True
    usage = Usage(review, lexeme, wanted)
    features = [_features(review, expectations, usage, block) for block in blocks]
    weights, chance = _fit(
        [table[:, :, : len(block.regular)] for block, table in zip(blocks, features, strict=True)]
    )
    found = []
    for block, table in zip(blocks, features, strict=True):
        n = len(block.regular)
        log_odds = np.tensordot(weights, table[:, n:, n:], 1) - chance
        found.append(_candidates(review, expectations, block, log_odds))
    return _matched(review, expectations, *map(np.concatenate, zip(*found, strict=True)))


class _Block(NamedTuple):
    """One slot's regular pairs, the lexemes with a gap there, and the words that might fill it."""

    slot: int
    regular: Array
    gaps: Array
    fillers: Array


def _block(review: Review, expectations: Expectations, slot: int) -> _Block | None:
    counts, lexeme = review.counts, expectations.lexeme

    def best(words: Array, scores: Array) -> Array:
        return words[np.argsort(-scores, kind="stable")[:_MOST_WORDS]]

    regular = np.flatnonzero((expectations.slot == slot) & (counts >= WELL_HEARD))
    regular = regular[(lexeme[regular] != regular) & (counts[lexeme[regular]] >= WELL_HEARD)]
    wanted = expectations.takes[:, slot] * expectations.expected[:, slot]
    rows = np.flatnonzero(
        ~expectations.filled[:, slot] & (expectations.takes[:, slot] > 0.15) & (wanted > 0.1)
    )
    gaps = expectations.lexemes[rows]
    known = (expectations.standing[gaps] != NO_SLOT) & (review.index.lengths[gaps] > 0)
    fits = expectations.fits[:, slot]
    fillers = np.flatnonzero(
        (fits > -0.2)
        & (counts >= WELL_HEARD)
        & (expectations.slot != slot)
        & (review.index.lengths > 0)
    )
    fillers = fillers[_resistance(review, fillers) < 4]
    if len(regular) < _LEAST_FORMS // 2 or not known.any() or not len(fillers):
        return None
    return _Block(
        slot,
        best(regular, counts[regular]),
        best(gaps[known], wanted[rows][known]),
        best(fillers, fits[fillers] + np.log(counts[fillers]) / 10),
    )


def _resistance(review: Review, words: Array) -> Array:
    """What a word's own analysis is worth, which a gap must outbid."""
    store, families = review.learner.words, review.families
    is_base = store.lexeme[words] == words
    joined = families.related[words] & ~is_base
    others = families.size[families.head[words]]
    return np.where(
        joined,
        np.maximum(store.log_odds[words], 0)
        / 2
        * np.minimum(review.counts[store.lexeme[words]] / review.counts[words], 1),
        np.log(others),
    )


def _features(review: Review, expectations: Expectations, usage: Usage, block: _Block) -> Array:
    """Tables of each lexeme against each form. Both begin with the regular pairs, in order."""
    n, counts = len(block.regular), review.counts
    bases = np.r_[expectations.lexeme[block.regular], block.gaps]
    forms = np.r_[block.regular, block.fillers]
    tokens = expectations.tokens[bases]
    tokens[:n] -= counts[block.regular]
    ratio = np.log(counts[forms]) - np.log(tokens)[:, None] - expectations.rate[block.slot]
    unusual = np.abs(ratio).astype(np.float32) * review.uses("frequency")
    return np.concatenate([usage.compare(bases, forms, n), unusual[None]])


def _fit(tables: list[Array]) -> tuple[Array, float]:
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


def _candidates(
    review: Review, expectations: Expectations, block: _Block, usage: Array
) -> tuple[Array, ...]:
    """The likely pairs of a gap and a filler, their slot, and their log odds."""
    settings, fits, slot = review.settings, expectations.fits, block.slot
    counts, heard = review.counts, review.counts.sum()
    misfit = settings.misfit_cost * review.uses("frames")
    row = expectations.lexemes.searchsorted(block.gaps)
    gap = np.log(
        expectations.takes[row, slot] * np.minimum(expectations.expected[row, slot], _OVERDUE)
    )
    gap -= misfit * np.maximum(
        _TYPICAL_FIT - fits[block.gaps, expectations.standing[block.gaps]], 0
    )
    own = fits[block.fillers]
    rival = np.maximum(own[:, expectations.sizes >= _LEAST_FORMS].max(1), _TYPICAL_FIT)
    filler = misfit * (own[:, slot] - rival) - _resistance(review, block.fillers)
    # A rare form does not stay irregular, and only the commonest lexemes keep a suppletive one.
    filler += np.log(np.minimum(counts[block.fillers] / heard / _COMMON_FORM, 1))
    suppletive = settings.suppletion + 2 * np.log(
        np.minimum(expectations.tokens[block.gaps] / heard / _COMMONEST, 1)
    )
    log_odds = usage + gap[:, None] + filler + settings.irregularity
    rows, columns = np.nonzero(
        (log_odds > _HOPELESS) & (expectations.lexeme[block.fillers] != block.gaps[:, None])
    )
    base, form, log_odds = block.gaps[rows], block.fillers[columns], log_odds[rows, columns]
    # Words that often stand side by side are alike in use only because they are collocates.
    beside = sum(review.frames.neighbours.count(form, 2 * base + side) for side in (2, 3))
    log_odds -= settings.collocate_cost * np.log1p(beside / counts[form] / _COLLOCATE)
    # A word that stands where the base stands is its neighbour in meaning, not its form.
    log_odds -= misfit * np.maximum(
        fits[form, expectations.standing[base]] - fits[form, slot] + _TYPICAL_FIT / 2, 0
    )
    log_odds += np.logaddexp(_kept_sounds(review, base, form), suppletive[rows]) * review.uses(
        "stem"
    )
    return base, form, np.full(len(base), slot), log_odds


def _kept_sounds(review: Review, base: Array, filler: Array) -> Array:
    """The log odds that the form is the stem with a few sounds changed, and perhaps one added."""
    index, settings, width = review.index, review.settings, _COMPARED_SOUNDS
    stem, form = (
        np.pad(index.start.sounds[w, : width + 1], ((0, 0), (1, width))) for w in (base, filler)
    )
    length = np.where(review.families.related, review.cuts, index.lengths)[base]
    found = np.any([stem[:, 1 : width + 1] == form[:, n : n + width] for n in range(3)], axis=0)
    kept = np.count_nonzero(found & (np.arange(width) < length[:, None]), axis=1)
    changed = length - kept + np.maximum(index.lengths[filler] - kept - 1, 0)
    return settings.onset_credit * (stem[:, 1] == form[:, 1]) + kept / 2 - changed


def _matched(
    review: Review,
    expectations: Expectations,
    base: Array,
    form: Array,
    slot: Array,
    log_odds: Array,
) -> Irregulars:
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
    placed = np.flatnonzero(expectations.slot != NO_SLOT)
    typical = expectations.fits[placed, expectations.slot[placed]] * np.log1p(review.counts[placed])
    like = placed[best_of_each(expectations.slot[placed], typical)]
    return Irregulars(base[kept], form[kept], like[slot[kept]], log_odds[kept])
