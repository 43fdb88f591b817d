"""Irregular forms: an unexplained word fills a gap if it is used as the missing form would be.

What that use looks like is learned from the regular pairs, with mismatched ones for contrast.
"""

from typing import NamedTuple

import numpy as np

from wuglet.agents.child.review import Review
from wuglet.agents.contexts import Cells
from wuglet.agents.grammar.expectations import WELL_HEARD, Expectations
from wuglet.agents.grouping import best_of_each, logistic, table_of
from wuglet.agents.paradigms import NO_SLOT
from wuglet.corpora.arrays import Array

#: A slot is searched once it has this many forms. At most so many slots, and so many lexemes and
#: words for each, are.
_LEAST_FORMS, _MOST_SLOTS, _MOST_WORDS = 12, 20, 250
_DIMENSIONS = 512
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


class _Pairs(NamedTuple):
    """Citation forms and other words, with what their neighbours and counts say of each pair."""

    base: Array
    form: Array
    slot: Array
    usage: Array

    def where(self, rows: Array) -> "_Pairs":
        return _Pairs(*(column[rows] for column in self))

    @classmethod
    def of(cls, parts: list["_Pairs"]) -> "_Pairs":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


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
    neighbours = _Neighbours(review, expectations, blocks)
    regular, mismatched, gaps = (
        _Pairs.of(list(parts)) for parts in zip(*(neighbours.pairs(b) for b in blocks), strict=True)
    )
    weights = _fit(_with_meaning(review, regular), _with_meaning(review, mismatched))
    log_odds = _before_usage(review, expectations, gaps)
    # Meaning is dear to measure, so it is asked only where it could make the difference.
    hopeful = np.flatnonzero(log_odds + gaps.usage @ weights[: gaps.usage.shape[1]] > -4)
    gaps = gaps.where(hopeful)
    log_odds = log_odds[hopeful] + _with_meaning(review, gaps) @ weights
    return _matched(review, expectations, gaps, log_odds)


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
    fillers = np.flatnonzero((fits > 0) & (expectations.slot != slot) & (review.index.lengths > 0))
    fillers = fillers[_resistance(review, fillers) < 4]
    if len(regular) < _LEAST_FORMS // 2 or not known.any() or not len(fillers):
        return None
    return _Block(
        slot,
        best(regular, counts[regular]),
        best(gaps[known], wanted[rows][known]),
        best(fillers, fits[fillers] * np.log(counts[fillers])),
    )


def _resistance(review: Review, words: Array) -> Array:
    """What a word's own analysis is worth, which a gap must outbid."""
    store, families = review.learner.words, review.families
    is_base = store.lexeme[words] == words
    joined = families.related[words] & ~is_base
    others = families.size[families.head[words]]
    return np.where(joined, np.maximum(store.log_odds[words], 0) / 2, np.log(others))


class _Neighbours:
    """Each word's left and right neighbours, folded into short vectors that compare quickly."""

    def __init__(self, review: Review, expectations: Expectations, blocks: list[_Block]) -> None:
        self.review, self.expectations, lexeme = review, expectations, expectations.lexeme
        wanted = np.zeros(len(lexeme), bool)
        for block in blocks:
            wanted[lexeme[block.regular]] = wanted[block.gaps] = True
        wanted = wanted[lexeme] & (review.counts > 0)
        for block in blocks:
            wanted[block.fillers] = True
        words = np.flatnonzero(wanted)
        self.row = np.cumsum(wanted) - 1
        cells = review.frames.associated(review.frames.neighbours.cells(words), len(words))
        rows, contexts, weights = Cells(*(column[cells.values > 0] for column in cells))
        neighbour, side = np.divmod(contexts, 2)
        signs = 1 - 2 * (neighbour // _DIMENSIONS % 2)
        table = table_of(
            2 * rows + side, neighbour % _DIMENSIONS, (2 * len(words), _DIMENSIONS), weights * signs
        )
        # A form speaks for its lexeme as far as it has been heard.
        self.vectors = table.astype(np.float32).reshape(len(words), 2, _DIMENSIONS)
        order = np.argsort(lexeme[words], kind="stable")
        self.lexemes, starts = np.unique(lexeme[words][order], return_index=True)
        self.sums = np.add.reduceat(self.vectors[order], starts)

    def pairs(self, block: _Block) -> tuple[_Pairs, _Pairs, _Pairs]:
        """The regular pairs, as many mismatched ones, and each gap with each filler."""
        expectations, n = self.expectations, len(block.regular)
        bases = np.r_[expectations.lexeme[block.regular], block.gaps]
        forms = np.r_[block.regular, block.fillers]
        of_forms = self.vectors[self.row[forms]]
        of_bases = self.sums[self.lexemes.searchsorted(bases)]
        of_bases[:n] -= of_forms[:n]
        tokens = expectations.tokens[bases]
        tokens[:n] -= self.review.counts[block.regular]
        views = [
            _standard(_unit(of_bases[:, side]) @ _unit(of_forms[:, side]).T) for side in (0, 1)
        ]

        def at(rows: Array, columns: Array) -> _Pairs:
            ratio = (
                np.log(self.review.counts[forms[columns]] / tokens[rows])
                - expectations.rate[block.slot]
            )
            alike = [view[rows, columns] * self.review.uses("company") for view in views]
            usage = np.c_[np.ones(len(rows)), *alike, np.abs(ratio) * self.review.uses("frequency")]
            return _Pairs(bases[rows], forms[columns], np.full(len(rows), block.slot), usage)

        own = np.arange(n)
        promise = (views[0] + views[1])[n:, n:]
        starts = self.review.index.start.sounds[:, 0]
        rows, columns = np.nonzero(
            (promise > 2) | (starts[block.gaps, None] == starts[block.fillers])
        )
        apart = expectations.lexeme[block.fillers[columns]] != block.gaps[rows]
        others = (own + self.review.random.integers(1, n, (2, n))) % n
        return (
            at(own, own),
            at(np.tile(own, 2), others.ravel()),
            at(rows[apart] + n, columns[apart] + n),
        )


def _unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _standard(table: Array) -> Array:
    """Each cosine against the others of its row and of its column, since all are of one kind."""
    scores = [
        (table - table.mean(n, keepdims=True)) / (table.std(n, keepdims=True) + 1e-6)
        for n in (0, 1)
    ]
    return np.clip((scores[0] + scores[1]) / 2, -2, 6)


def _with_meaning(review: Review, pairs: _Pairs) -> Array:
    """Adds closeness in meaning, and how often the two stand side by side, as collocates do."""
    neighbours = review.frames.neighbours
    beside = sum(neighbours.count(pairs.form, 2 * pairs.base + side) for side in (2, 3))
    beside = np.log1p(30 * beside / review.counts[pairs.form]) * review.uses("company")
    return np.c_[pairs.usage, review.closeness(pairs.form, pairs.base), beside]


def _fit(related: Array, unrelated: Array) -> Array:
    """Logistic regression by Newton's method; importing scikit-learn would double a run's time."""
    features = np.r_[related, unrelated]
    truth = np.arange(len(features)) < len(related)
    weights = np.zeros(features.shape[1])
    for _ in range(8):
        belief = logistic(features @ weights)
        curvature = (features.T * (belief * (1 - belief))) @ features + np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (truth - belief) - weights)
    return weights


def _before_usage(review: Review, expectations: Expectations, pairs: _Pairs) -> Array:
    """The log odds from the gap, the frames, the sounds, and the word's rival analysis."""
    settings, fits = review.settings, expectations.fits
    row = expectations.lexemes.searchsorted(pairs.base)
    gap = np.log(
        expectations.takes[row, pairs.slot]
        * np.minimum(expectations.expected[row, pairs.slot], settings.x_gap)
    )
    stands = expectations.standing[pairs.base]
    framed = settings.x_f * np.minimum(fits[pairs.form, pairs.slot], 1) + settings.x_g * np.minimum(
        fits[pairs.base, stands], 1
    )
    # A word that stands where the base stands is its neighbour in meaning, not its form.
    framed += settings.x_c * np.minimum(fits[pairs.form, pairs.slot] - fits[pairs.form, stands], 0)
    framed += settings.x_r * (fits[pairs.form, pairs.slot] - fits[pairs.form].max(1))
    sounds = np.logaddexp(_kept_sounds(review, pairs), settings.suppletion) * review.uses("stem")
    return (
        settings.irregularity
        + gap
        + framed * review.uses("frames")
        + sounds
        - settings.x_res * _resistance(review, pairs.form)
    )


def _kept_sounds(review: Review, pairs: _Pairs) -> Array:
    """The log odds that the form is the stem with a few sounds changed."""
    index, settings = review.index, review.settings
    sounds = np.pad(index.start.sounds[:, : _COMPARED_SOUNDS + 1], ((0, 0), (1, _COMPARED_SOUNDS)))
    stem_length = np.where(review.families.related, review.cuts, index.lengths)[pairs.base]
    stem, form = sounds[pairs.base, 1 : _COMPARED_SOUNDS + 1], sounds[pairs.form]
    found = np.any([stem == form[:, n : n + _COMPARED_SOUNDS] for n in range(3)], axis=0)
    kept = np.count_nonzero(found & (np.arange(_COMPARED_SOUNDS) < stem_length[:, None]), axis=1)
    added = np.maximum(index.lengths[pairs.form] - kept - 1, 0)
    return (
        settings.x_first * (stem[:, 0] == form[:, 1])
        + settings.x_kept * kept
        - settings.x_miss * (stem_length - kept)
        - settings.x_add * added
    )


def _matched(
    review: Review, expectations: Expectations, pairs: _Pairs, log_odds: Array
) -> Irregulars:
    """Forms compete for a gap and gaps for a form. The likeliest pair is settled first."""
    rows = np.flatnonzero(log_odds > review.settings.least_log_odds)
    rows = rows[np.argsort(-log_odds[rows], kind="stable")]
    gaps: set[tuple[int, int]] = set()
    bases: set[int] = set()
    forms: set[int] = set()
    kept: list[int] = []
    for row, base, form, slot in zip(
        rows.tolist(), *(c[rows].tolist() for c in pairs[:3]), strict=True
    ):
        if (
            (base, slot) not in gaps
            and form not in forms
            and form not in bases
            and base not in forms
        ):
            gaps.add((base, slot))
            bases.add(base)
            forms.add(form)
            kept.append(row)
    placed = np.flatnonzero(expectations.slot != NO_SLOT)
    typical = expectations.fits[placed, expectations.slot[placed]] * np.log1p(review.counts[placed])
    like = placed[best_of_each(expectations.slot[placed], typical)]
    return Irregulars(pairs.base[kept], pairs.form[kept], like[pairs.slot[kept]], log_odds[kept])
