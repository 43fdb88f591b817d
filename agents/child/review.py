"""What the learner has before it during one consolidation. None of it is kept afterwards."""

from functools import cached_property
from math import exp
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wuglet.agents.child.likeness import Likeness, Similar
from wuglet.agents.grammar.classes import Classes
from wuglet.agents.grammar.endings import Endings
from wuglet.agents.grammar.families import Families
from wuglet.agents.grammar.spelling import as_stems
from wuglet.agents.grouping import at, best_of_each, log_sums, marked, ranges
from wuglet.corpora.arrays import Array, components

if TYPE_CHECKING:
    from wuglet.agents.child.learner import ChildLearner

MIN_STEM = 2
#: A family of several words is tried under a stem up to this many sounds shorter than it shares.
_LONGEST_SHIFT = 3


class Readings(NamedTuple):
    """Every way to take a family as a stem and endings."""

    head: Array
    cut: Array
    #: The log probability of the reading, among those of its family.
    share: Array
    #: For each head, the log probability of the family under all its readings, and its best cut.
    total: Array
    best: Array


class Review:
    def __init__(self, learner: "ChildLearner", random: np.random.Generator) -> None:
        self.learner, self.settings, self.random = learner, learner.settings, random
        self.counts, self.frames = learner.lexicon.counts, learner.frames
        self.index = learner.lexicon.index()
        words = learner.words
        alone = self.index.lengths == 0
        labels = np.where(alone, np.arange(len(alone)) + len(alone), words.family)
        self.families = Families(labels, self.counts, self.index)
        #: The length of each word's stem.
        self.cuts = np.minimum(words.cut, self.index.lengths)
        self.take_stock(words.lexeme, random)
        heads = self.families.heads
        self._n_stems = max(len(heads), 1)
        #: Log probabilities: of the first sounds, of them as a stem, and of the rest as an ending.
        self.beginning, self.as_stem = as_stems(self.index, heads, self.cuts[heads])
        self.as_ending = self.endings.log_probabilities(self.settings.novelty)
        self._likenesses: dict[str, tuple[Likeness, Similar]] = {
            "meaning": (learner.by_meaning, learner.meaning),
            "company": (learner.by_company, learner.frames),
        }
        # Each has random numbers of its own, so that ignoring one cue changes nothing else.
        for (cue, (likeness, source)), own in zip(
            self._likenesses.items(), random.spawn(2), strict=True
        ):
            if self.uses(cue):
                likeness.calibrate(
                    source, self.counts, self.families.head, self.settings.strays, own
                )

    def take_stock(self, lexeme: Array, random: np.random.Generator | None = None) -> None:
        """Count the endings and fit the classes. With `random`, a dwindled class starts anew."""
        words = self.learner.words
        settings = self.settings
        self.endings = Endings(
            self.index, self.families, self.cuts, settings.min_pairs, self.frames, self.counts
        )
        forms = self.endings.forms(lexeme)
        self.classes = Classes(
            forms, words.inflection_class, settings, self.frames, self.counts, random
        )
        words.inflection_class = self.classes.of_word
        self._counted = self.families, self.cuts

    def words_in_mind(self, changed: Array) -> Array:
        """The words heard much more since last time, and some words and families at random."""
        words, families = self.random.random((2, len(self.counts))) < self.settings.rehearsal
        in_mind = words | families[self.families.head]
        in_mind[changed] = True
        return in_mind

    def unite(self, first: Array, second: Array, labels: Array) -> None:
        """Join the groups of these pairs of words, each under all the sounds that it shares."""
        self.regroup(components(labels[first], labels[second], len(labels))[labels])
        head = self.families.head
        shared = self.families.shared[head]
        touched = marked(head[first], len(head))[head]
        self.cuts = np.where(touched, shared, np.minimum(self.cuts, shared))

    def regroup(self, labels: Array) -> None:
        self.families = Families(labels, self.counts, self.index)
        self.__dict__.pop("readings", None)

    def recut(self) -> None:
        """Cut each word by its family's best reading."""
        self.cuts = self.readings.best[self.families.head]

    @cached_property
    def readings(self) -> Readings:
        families, settings, heads = self.families, self.settings, self.families.heads
        shared = families.shared[heads]
        reach = np.array([settings.max_ending, _LONGEST_SHIFT]).take(families.related[heads])
        least = np.minimum(np.maximum(shared - reach, MIN_STEM), shared)
        owners, cut = ranges(least, shared - least + 1)
        head = heads[owners]
        reading, words = families.members(head)
        logs = np.bincount(reading, self.as_ending[words, cut[reading]], len(head))
        logs += self.as_stem[head, cut]
        shift = shared[owners] - cut
        # Of two cuts that both give familiar endings, the earlier shows more of the class.
        size, shifted = families.size[head], shift > 0
        logs += settings.short_stems * size * (shifted & (size > 1))
        total = log_sums(head, logs, len(self.counts))
        best, cuts = best_of_each(head, logs), np.zeros(len(self.counts), int)
        cuts[head[best]] = cut[best]
        # A family may move a sound from its stem to all its endings at one price, as a theme vowel.
        share, themes = logs - total[head], np.flatnonzero(shifted & (size > 2))
        share[themes] = np.maximum(share[themes], -settings.shift_cost * shift[themes])
        return Readings(head, cut, share, total, cuts)

    def rarity(self, log_probability: Array) -> Array:
        """The log odds against some known stem having sounds this probable by accident.

        They have a ceiling, since a new word may be built on an old one.
        """
        by_accident = np.exp(log_probability) * self._n_stems
        return -np.log(by_accident + exp(-self.settings.max_rarity)) * self.uses("stem")

    @cached_property
    def _claims(self) -> tuple[Array, Array]:
        index, words = self.index, self.index.words
        claims = np.sqrt(self.counts)
        sounds = index.stem_ids(words, index.lengths[words])
        return claims, np.bincount(sounds, claims[words], index.start.n_ids)

    def among_homophones(self, words: Array, cuts: Array) -> Array:
        """The log share that each bare word has of its sound. The commoner has the more."""
        claims, totals = self._claims
        shares = claims[words] / np.maximum(totals[self.index.stem_ids(words, cuts)], 1e-9)
        return np.log(np.where(cuts == self.index.lengths[words], shares, 1))

    def spelling_cost(self, sounds: Any) -> Any:
        """The nats that it takes to state so many sounds."""
        return np.log(self.index.n_rows) * sounds

    def uses(self, cue: str) -> bool:
        return bool(self.settings.weight(cue))

    def closeness(self, first: Array, second: Array, most: int = 0, cue: str = "meaning") -> Array:
        """What meaning says of pairs of words, or of their families' `most` commonest words."""
        likeness, meaning = self._likenesses[cue]
        if not self.uses(cue):
            return np.zeros(len(first))
        if most:
            return likeness.of_families(meaning, self.counts, self.families, first, second, most)
        return likeness.of_words(meaning, self.counts, first, second)

    @cached_property
    def reliability(self) -> Array:
        """For each ending: of the words that are a known stem plus it, the log share so taken."""
        (families, cuts), index = self._counted, self.index
        stems = np.where(families.related, cuts, index.lengths)[families.heads]
        known = np.bincount(index.stem_ids(families.heads, stems), minlength=index.start.n_ids)
        words, lengths = index.end.cuts(index.words, self.settings.max_ending, MIN_STEM)
        itself = (lengths == 0) & ~families.related[words]
        possible = known.take(index.stem_ids(words, index.lengths[words] - lengths)) > itself
        uses = self.endings.uses
        chances = np.bincount(at(index.end.ids, words, lengths), possible, len(uses))
        return np.log((uses + 0.5) / (np.maximum(chances, uses) + 1))
