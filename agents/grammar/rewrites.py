"""How one form becomes another, and which such rewrite a new stem is likely to take."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from itertools import combinations, repeat, starmap
from operator import itemgetter
from typing import NamedTuple

from wuglet.corpora.speech import Alphabet, Sounds, features, shared_start

#: A rewrite is a rule once this many lexemes show it.
MIN_LEXEMES = 2
#: The stems that end alike are joined by this many imaginary ones that follow the wider pattern.
_WIDER_STEMS = 2
_LONGEST_CONTEXT, _MOST_VOTES = 3, 3
#: A rule that an example has just shown comes to mind this many times as readily.
_PRIMING = 2


class Rewrite(NamedTuple):
    """Replace `old` by `new` at one side, or inside the word with `after` sounds still to come."""

    side: str
    old: Sounds
    new: Sounds
    after: int = 0

    def apply(self, sounds: Sounds) -> Sounds | None:
        side, old, new, after = self
        if side == "suffix" and not old and not after:
            return sounds + new if sounds else None
        start = 0 if side == "prefix" else len(sounds) - after - len(old)
        stop = start + len(old)
        if start < 0 or len(old) == len(sounds) or sounds[start:stop] != old:
            return None
        return sounds[:start] + new + sounds[stop:]


@lru_cache(1 << 16)
def rewrite_between(base: Sounds, derived: Sounds) -> Rewrite:
    start = shared_start(base, derived)
    end = shared_start(base[start:][::-1], derived[start:][::-1])
    old, new = base[start : len(base) - end], derived[start : len(derived) - end]
    if end and not start:
        return Rewrite("prefix", old, new)
    if shared_start(base[::-1], derived[::-1]) > start + 1:
        end = shared_start(base[::-1], derived[::-1])
        return Rewrite("prefix", base[:-end], derived[:-end])
    if end and len(old) == len(new) == 1:
        return Rewrite("suffix", old, new, end)
    return Rewrite("suffix", base[start:], derived[start:])


@cache
def _classes(sound: str, alphabet: Alphabet) -> list[Sounds]:
    """The natural classes that a sound is in, each as one or two features."""
    own = sorted(features(sound, alphabet))
    return [shared for size in (1, 2) for shared in combinations(own, size)]


class _Stems:
    """Some stems, counted by how they end. An ending is read from the edge inwards."""

    def __init__(self, endings: list[Sounds]) -> None:
        self.size = len(endings)
        self.ending_in: Counter[Sounds] = Counter()
        for length in range(1, _LONGEST_CONTEXT + 1):
            self.ending_in.update(map(itemgetter(slice(length)), endings))

    def among(self, context: Sequence[Sounds]) -> int:
        return sum(map(self.ending_in.get, context, repeat(0)))


class Rules:
    """The rewrites between two slots, each with its reliability (Albright and Hayes).

    That is the share of the stems that a rule could apply to which do take it. It is reckoned
    over ever fewer stems that are ever more like the one to be inflected.
    """

    def __init__(self, pairs: Iterable[tuple[Sounds, Sounds]], alphabet: Alphabet) -> None:
        self._alphabet, distinct = alphabet, list(dict.fromkeys(pairs))
        rewrites = list(starmap(rewrite_between, distinct))
        prefixes = sum(rewrite.side == "prefix" for rewrite in rewrites)
        self._side, self._inwards = (
            ("prefix", 1) if 2 * prefixes > len(rewrites) else ("suffix", -1)
        )
        self._endings = [self._ending(base) for base, _ in distinct]
        taking = defaultdict(list)
        for rewrite, ending in zip(rewrites, self._endings, strict=True):
            taking[rewrite].append(ending)
        self._hits = {rule: _Stems(own) for rule, own in taking.items() if len(own) >= MIN_LEXEMES}
        self._scopes: dict[tuple[Sounds, int], _Stems] = {}
        self._alike: dict[Sounds, list[Sounds]] = {}

    def outputs(self, stem: Sounds, primed: Rewrite | None = None) -> dict[Sounds, float]:
        """Each form that a rule could give the stem, with its probability.

        A `primed` rule wins unless stems like this one speak against it.
        """
        made = {rule: form for rule in self._hits if (form := rule.apply(stem))}
        if len(made) < 2:
            return dict.fromkeys(made.values(), 1.0)
        ending = self._ending(stem)
        contexts = [self._class_of(ending), *([ending[:n]] for n in range(1, _LONGEST_CONTEXT + 1))]
        outputs: dict[Sounds, float] = defaultdict(float)
        for rule, form in made.items():
            hits, scope = self._hits[rule], self._scope(rule)
            size, reliability = scope.size, hits.size / scope.size
            for context in contexts:
                if 0 < (fewer := scope.among(context)) != size:
                    size, taken = fewer, hits.among(context)
                    reliability = (taken + _WIDER_STEMS * reliability) / (size + _WIDER_STEMS)
            outputs[form] += reliability * (_PRIMING if rule == primed else 1)
        total = sum(outputs.values())
        return {form: reliability / total for form, reliability in outputs.items()}

    def _ending(self, stem: Sounds) -> Sounds:
        return stem[:: self._inwards] + ("",) * (_LONGEST_CONTEXT - len(stem))

    def _scope(self, rule: Rewrite) -> _Stems:
        old = rule.old[:: self._inwards] if rule.side == self._side else ()
        start = rule.after * bool(old)
        if (old, start) not in self._scopes:
            place = slice(start, start + len(old))
            fitting = [one for one in self._endings if one[place] == old] if old else self._endings
            self._scopes[old, start] = _Stems(fitting)
        return self._scopes[old, start]

    def _class_of(self, ending: Sounds) -> list[Sounds]:
        """The endings of the stems in whichever class of the last sound is the most decided.

        With no articulation to go on, the sound before may decide, as in vowel harmony.
        """
        classes = _classes(ending[0], self._alphabet)
        key = ending[:1] if classes else ("", ending[1])
        if key not in self._alike:
            if classes:
                sounds, agreement = self._by_class
                best = max(classes, key=lambda one: agreement.get(one, 0))
                self._alike[key] = sounds.get(best, [])
            else:
                self._alike[key] = list({one[:2] for one in self._endings if one[1] == ending[1]})
        return self._alike[key]

    @cached_property
    def _by_class(self) -> tuple[dict[Sounds, list[Sounds]], dict[Sounds, float]]:
        """Each class's last sounds, and how far they agree on the rule that each takes most.

        Sounds vote, not stems, or many stems in /t/ would hide that one in /s/ differs.
        """
        sounds: dict[Sounds, list[Sounds]] = defaultdict(list)
        votes: dict[Sounds, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for last in dict.fromkeys(one[:1] for one in self._endings):
            counts = [hits.ending_in.get(last, 0) for hits in self._hits.values()]
            rule, weight = counts.index(max(counts)), min(max(counts), _MOST_VOTES)
            for natural_class in _classes(last[0], self._alphabet):
                sounds[natural_class].append(last)
                votes[natural_class][rule] += weight
        return sounds, {
            natural_class: max(own.values()) / (sum(own.values()) + 1)
            for natural_class, own in votes.items()
        }
