"""An affix: a set of allomorphs, the stems that take each, and whether it is productive."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import log

from wuglet.agents.grammar.allomorphs import consonant_skeleton
from wuglet.agents.learner import Links, Transform
from wuglet.corpora.speech import PHONEME_FEATURES, Sounds, WordForm

#: The Tolerance Principle says nothing useful about fewer items than this.
MIN_ITEMS = 3


def tolerated(items: int, exceptions: int) -> bool:
    """Yang's Tolerance Principle, e <= N / ln N, with a majority required too when N is small."""
    return items >= MIN_ITEMS and exceptions <= items / log(items) and 2 * exceptions < items


@dataclass
class Affix:
    #: By their places among the learner's transforms.
    allomorphs: dict[int, Transform]
    links: Links
    forms: Sequence[WordForm] = field(repr=False)
    #: Forms kept by rote, by base.
    rote: dict[int, int] = field(default_factory=dict)
    #: Stems of the right kind, never heard with the affix, and those that should have been.
    gaps: int = 0
    exceptions: int = 0
    _chosen: dict[Sounds, Transform | None] = field(default_factory=dict, repr=False)

    @cached_property
    def stems(self) -> int:
        return len(set(self.links.base.tolist()))

    @property
    def productive(self) -> bool:
        return tolerated(self.stems + self.gaps, self.exceptions)

    def inflect(self, sounds: Sounds) -> Sounds | None:
        """The form by rule, or None if the affix is unproductive or no allomorph prevails."""
        if not self.productive or not (allomorph := self.allomorph_for(sounds)):
            return None
        return allomorph.apply(sounds)

    def allomorph_for(self, sounds: Sounds) -> Transform | None:
        """Decide by the stem's last sound, or failing that by the best wider or narrower rule."""
        ending = self._ending(sounds)
        if ending not in self._chosen:
            self._chosen[ending] = self._choose(ending) if ending else None
        return self._chosen[ending]

    def _choose(self, ending: Sounds) -> Transform | None:
        if own := self._prevailing(self.by_last_sound.get(ending[0], Counter())):
            return own[1]
        choices = [self._prevailing(tally) for tally in self._other_contexts(ending)]
        best = max(filter(None, choices), key=lambda choice: choice[0], default=None)
        return best[1] if best else None

    def _ending(self, sounds: Sounds) -> Sounds:
        """The stem's two sounds next to the affix, nearest first."""
        side, s1, _ = next(iter(self.allomorphs.values()))
        return (sounds if side == "prefix" else sounds[::-1])[len(s1) : len(s1) + 2]

    @cached_property
    def _by_ending(self) -> Counter[tuple[Sounds, int]]:
        endings = [self._ending(self.forms[base].sounds) for base in self.links.base.tolist()]
        return Counter(zip(endings, self.links.transform.tolist(), strict=True))

    @cached_property
    def by_last_sound(self) -> dict[str, Counter[int]]:
        tallies: dict[str, Counter[int]] = {}
        for (ending, place), count in self._by_ending.items():
            tallies.setdefault(ending[0], Counter())[place] += count
        return tallies

    def _other_contexts(self, ending: Sounds) -> Iterator[Counter[int]]:
        """Stems with the same next-to-last sound, and those in each natural class of the last."""
        harmonic: Counter[int] = Counter()
        for (other, place), count in self._by_ending.items():
            if other[1:] == ending[1:]:
                harmonic[place] += count
        features = sorted(PHONEME_FEATURES.get(ending[0], ())) if self._in_phonemes else []
        if not features:
            yield harmonic
        for size in range(min(len(features), 2) + 1):
            for shared in combinations(features, size):
                tally: Counter[int] = Counter()
                for sound, counts in self.by_last_sound.items():
                    if PHONEME_FEATURES.get(sound, frozenset()).issuperset(shared):
                        tally.update(counts)
                yield tally

    @cached_property
    def _in_phonemes(self) -> bool:
        """Some letters, such as s, are also names of phonemes, but they have no articulation."""
        form = self.forms[self.links.base[0]]
        return form.sounds != tuple(form.spelling)

    def _prevailing(self, tally: Counter[int]) -> tuple[float, Transform] | None:
        """The allomorph that these stems tolerate as their rule, and its smoothed reliability."""
        if not tally:
            return None
        # Forms that differ only in an unstressed vowel, ah.z and ih.z, are no rivals.
        kinds = {place: consonant_skeleton(self.allomorphs[place].s2) for place in tally}
        votes = {p: sum(n for q, n in tally.items() if kinds[q] == kinds[p]) for p in tally}
        winner = max(sorted(tally), key=lambda place: (votes[place], tally[place]))
        items = tally.total()
        if not tolerated(items, items - votes[winner]):
            return None
        return (votes[winner] + 1) / (items + 2), self.allomorphs[winner]
