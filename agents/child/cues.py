"""The cues to whether two families are one lexeme. Each gives log odds, and they are added."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from wuglet.agents.grouping import numbered, rows_of
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import WordForm

if TYPE_CHECKING:
    from wuglet.agents.child.review import Review

#: A family is judged by this many of its commonest words.
_SPOKESMEN, _SAMPLED = 2, 8


class Proposals(NamedTuple):
    """Each row proposes that one family joins a larger one, under a reading of each."""

    review: "Review"
    joining: Array
    joined: Array

    def where(self, rows: Array) -> "Proposals":
        rows = rows_of(rows)
        return Proposals(self.review, self.joining[rows], self.joined[rows])

    @property
    def derived(self) -> Array:
        """The commonest word of the family that would join."""
        return self.review.readings.head[self.joining]

    @property
    def base(self) -> Array:
        """The commonest word of the family that it would join."""
        return self.review.readings.head[self.joined]

    @property
    def forms(self) -> list[WordForm]:
        return self.review.learner.forms

    @property
    def counts(self) -> Array:
        return self.review.counts

    def both(self) -> tuple[Array, Array]:
        """The two families' heads and the lengths of their stems, as two rows each."""
        readings, rows = self.review.readings, np.array([self.joining, self.joined])
        return readings.head[rows], readings.cut[rows]


Measure: TypeAlias = Callable[[Proposals], Array]


class Cue(NamedTuple):
    measure: Measure
    weight: float


#: In the order in which they are measured, which is the cheapest first.
CUES: dict[str, Cue] = {}


def _cue(weight: float) -> Callable[[Measure], Measure]:
    def declare(measure: Measure) -> Measure:
        CUES[measure.__name__] = Cue(measure, weight)
        return measure

    return declare


@_cue(1.0)
def ending(proposals: Proposals) -> Array:
    """How likely each family is to be cut there, by how common its endings would be."""
    review = proposals.review
    share = review.readings.share[proposals.joining] + review.readings.share[proposals.joined]
    # Languages avoid two lexemes with one stem, so a sure cut leaves few other explanations.
    return share - np.log1p(-np.exp(np.minimum(share, 0)) * (1 - review.settings.homonymy))


@_cue(0.8)
def stem(proposals: Proposals) -> Array:
    """How unlikely the stems are to match by accident. Homophones share the credit."""
    review, (heads, cuts) = proposals.review, proposals.both()
    return review.rarity(review.as_stem[heads[0], cuts[0]]) + review.among_homophones(
        heads, cuts
    ).sum(0)


@_cue(1.0)
def frequency(proposals: Proposals) -> Array:
    """A lexeme that has many forms is the likelier to have one more."""
    return np.log(2 * proposals.review.families.size[proposals.base] - 1)


@_cue(0.7)
def reliability(proposals: Proposals) -> Array:
    """How often a known stem plus the less reliable of the endings proves to be a form of it."""
    review = proposals.review
    return review.reliability[review.index.ending_ids(*proposals.both())].min(0)


@_cue(0.7)
def last_sound(proposals: Proposals) -> Array:
    """Whether the endings are the ones that follow this last sound."""
    heads, cuts = proposals.both()
    return proposals.review.endings.after_last_sound(heads, cuts).sum(0)


@_cue(0.5)
def frames(proposals: Proposals) -> Array:
    """Whether the words stand between the same words as others with those endings."""
    heads, cuts = proposals.both()
    return proposals.review.endings.frames_fit(heads.ravel(), cuts.ravel()).reshape(2, -1).sum(0)


@_cue(1.3)
def paradigm(proposals: Proposals) -> Array:
    """Whether the two families' endings and frames point to one inflection class."""
    review, classes = proposals.review, proposals.review.classes
    rows, places = numbered(np.concatenate([proposals.joining, proposals.joined]))
    heads, cuts = review.readings.head[rows], review.readings.cut[rows]
    owners, words = review.families.members(heads, _SAMPLED)
    columns = review.endings.columns(words, cuts[owners])
    shares = classes.judge(heads, owners, columns, review.uses("frames"))
    joining, joined = shares.take(places.reshape(2, -1), axis=0)
    return np.log((joining * joined) @ (1 / classes.prior) + 0.01)


@_cue(0.8)
def company(proposals: Proposals) -> Array:
    """Whether they are heard next to the same words, as eat and ate are before cookies."""
    return proposals.review.closeness(proposals.derived, proposals.base, _SPOKESMEN, "company")


@_cue(1.0)
def meaning(proposals: Proposals) -> Array:
    """How close the families' commonest words are in meaning."""
    return proposals.review.closeness(proposals.derived, proposals.base, _SPOKESMEN)
