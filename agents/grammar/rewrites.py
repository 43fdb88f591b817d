"""How one form becomes another, and which such rewrite a new stem is likely to take."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from wuglet.corpora.speech import Alphabet, Sounds, features, shared_start

#: A rewrite is a rule once this many lexemes show it.
MIN_LEXEMES = 2
#: The stems that end alike are joined by this many imaginary ones that follow the wider pattern.
_WIDER_STEMS = 3
_LONGEST_CONTEXT = 3


class Rewrite(NamedTuple):
    """Replace `old` by `new` at one side, or inside the word with `after` sounds still to come."""

    side: str
    old: Sounds
    new: Sounds
    after: int = 0

    def apply(self, sounds: Sounds) -> Sounds | None:
        start = 0 if self.side == "prefix" else len(sounds) - self.after - len(self.old)
        stop = start + len(self.old)
        if start < 0 or len(self.old) == len(sounds) or sounds[start:stop] != self.old:
            return None
        return sounds[:start] + self.new + sounds[stop:]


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


#: A set of stems: those with these last sounds, or whose last sound is of some class.
Context: TypeAlias = tuple[str, ...]


@cache
def _classes(ending: Sounds, alphabet: Alphabet) -> list[Context]:
    """With no articulation to go on, the sound before may decide, as in vowel harmony."""
    own = sorted(features(ending[0], alphabet))
    natural = [("", *shared) for size in (1, 2) for shared in combinations(own, size)]
    return natural or [("", "", *ending[1:])]


class Rules:
    """The rewrites between two slots, counted over the stems that end alike."""

    def __init__(self, pairs: Iterable[tuple[Sounds, Sounds]], alphabet: Alphabet) -> None:
        self._alphabet = alphabet
        rewrites = [
            (base, rewrite_between(base, derived)) for base, derived in dict.fromkeys(pairs)
        ]
        self.counts = Counter(rewrite for _, rewrite in rewrites)
        self._rules = [rewrite for rewrite, n in self.counts.most_common() if n >= MIN_LEXEMES]
        prefixes = sum(rewrite.side == "prefix" for _, rewrite in rewrites)
        self._inwards = 1 if 2 * prefixes > len(rewrites) else -1
        self._tallies: dict[Context, Counter[Rewrite]] = defaultdict(Counter)
        by_ending = Counter((base[:: self._inwards][:_LONGEST_CONTEXT], r) for base, r in rewrites)
        for (ending, rewrite), n in by_ending.items():
            for size in range(1, len(ending) + 1):
                self._tallies[ending[:size]][rewrite] += n
        by_class: Counter[tuple[Sounds, Rewrite]] = Counter()
        for (ending, rewrite), n in by_ending.items():
            by_class[ending[: 1 + (alphabet == "letters")], rewrite] += n
        for (ending, rewrite), n in by_class.items():
            for context in _classes(ending, alphabet):
                self._tallies[context][rewrite] += n

    def outputs(self, stem: Sounds) -> dict[Sounds, float]:
        """Each form that a rule could give the stem, with its probability."""
        made = {rule: form for rule in self._rules if (form := rule.apply(stem))}
        if not made:
            return {}
        total = sum(self.counts[rule] for rule in made)
        shares = [self.counts[rule] / total for rule in made]
        ending = stem[:: self._inwards][:_LONGEST_CONTEXT]
        classes = _classes(ending[: 1 + (self._alphabet == "letters")], self._alphabet)
        shares = max((self._narrowed(shares, made, context) for context in classes), key=max)
        for size in range(1, len(ending) + 1):
            shares = self._narrowed(shares, made, ending[:size])
        outputs: dict[Sounds, float] = defaultdict(float)
        for form, share in zip(made.values(), shares, strict=True):
            outputs[form] += share
        return outputs

    def _narrowed(
        self, wider: list[float], rules: Iterable[Rewrite], context: Context
    ) -> list[float]:
        if not (tally := self._tallies.get(context)):
            return wider
        counts = [tally.get(rule, 0) for rule in rules]
        total = sum(counts) + _WIDER_STEMS
        return [(n + _WIDER_STEMS * share) / total for n, share in zip(counts, wider, strict=True)]
