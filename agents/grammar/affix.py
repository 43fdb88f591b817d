"""An affix: a set of allomorphs, the stems that take each, and whether it is productive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations
from math import log
from typing import NamedTuple

from wuglet.agents.grammar.allomorphs import consonant_skeleton
from wuglet.agents.interface import Links, Transform
from wuglet.corpora.speech import PHONEME_FEATURES, Sounds, WordForm

#: The Tolerance Principle says nothing useful about fewer items than this.
MIN_ITEMS = 3


def tolerated(items: int, exceptions: int) -> bool:
    """Yang's Tolerance Principle, e <= N / ln N, with a majority required too when N is small."""
    return items >= MIN_ITEMS and exceptions <= items / log(items) and 2 * exceptions < items


#: A set of stems: by their `last` sound, the sound `before` it, or a natural `class` of the last.
Context = tuple[str, ...]


class _Rule(NamedTuple):
    allomorph: Transform
    reliability: float


@cache
def _natural_classes(phoneme: str) -> list[Context]:
    features = sorted(PHONEME_FEATURES[phoneme])
    return [("class", *shared) for size in range(3) for shared in combinations(features, size)]


@cache
def _sounds_with(features: tuple[str, ...]) -> frozenset[str]:
    return frozenset(sound for sound, own in PHONEME_FEATURES.items() if own.issuperset(features))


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
    _rules: dict[Context, _Rule | None] = field(default_factory=dict, repr=False)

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
        """Decide by the stem's last sound, or failing that by the best wider rule."""
        ending = self._ending(sounds)
        if not ending:
            return None
        if own := self._rule(("last", ending[0])):
            return own.allomorph
        if self._in_phonemes and ending[0] in PHONEME_FEATURES:
            contexts = _natural_classes(ending[0])
        else:
            # With no articulation to go on, the sound before may decide, as in vowel harmony.
            contexts = [("before", *ending[1:]), ("class",)]
        best = max(
            filter(None, map(self._rule, contexts)), key=lambda r: r.reliability, default=None
        )
        return best.allomorph if best else None

    def _ending(self, sounds: Sounds) -> Sounds:
        """The stem's two sounds next to the affix, nearest first."""
        side, s1, _ = next(iter(self.allomorphs.values()))
        return (sounds if side == "prefix" else sounds[::-1])[len(s1) : len(s1) + 2]

    @cached_property
    def _by_ending(self) -> Counter[tuple[Sounds, int]]:
        endings = [self._ending(self.forms[base].sounds) for base in self.links.base.tolist()]
        return Counter(zip(endings, self.links.transform.tolist(), strict=True))

    @cached_property
    def by_last_sound(self) -> Counter[tuple[str, int]]:
        """How many stems with each last sound take each allomorph."""
        tally: Counter[tuple[str, int]] = Counter()
        for (ending, place), count in self._by_ending.items():
            tally[ending[0], place] += count
        return tally

    @cached_property
    def _in_phonemes(self) -> bool:
        """Some letters, such as s, are also names of phonemes, but they have no articulation."""
        form = self.forms[int(self.links.base[0])]
        return form.sounds != tuple(form.spelling)

    def _rule(self, context: Context) -> _Rule | None:
        if context not in self._rules:
            self._rules[context] = self._prevailing(self._tally(context))
        return self._rules[context]

    def _tally(self, context: Context) -> dict[int, int]:
        kind, wanted = context[0], context[1:]
        if kind == "before":
            rows = [(at, n) for (end, at), n in self._by_ending.items() if end[1:] == wanted]
        else:
            sounds = wanted if kind == "last" else _sounds_with(wanted)
            rows = [
                (at, n)
                for (last, at), n in self.by_last_sound.items()
                if not wanted or last in sounds
            ]
        tally: dict[int, int] = {}
        for place, count in rows:
            tally[place] = tally.get(place, 0) + count
        return tally

    def _prevailing(self, tally: dict[int, int]) -> _Rule | None:
        """The allomorph that these stems tolerate as their rule."""
        if not tally:
            return None
        # Forms that differ only in an unstressed vowel, ah.z and ih.z, are no rivals.
        kinds = {place: consonant_skeleton(self.allomorphs[place].s2) for place in tally}
        votes = {p: sum(n for q, n in tally.items() if kinds[q] == kinds[p]) for p in tally}
        winner = max(sorted(tally), key=lambda place: (votes[place], tally[place]))
        items = sum(tally.values())
        if not tolerated(items, items - votes[winner]):
            return None
        return _Rule(self.allomorphs[winner], (votes[winner] + 1) / (items + 2))
