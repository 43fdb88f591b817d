"""How one form becomes another, and which such rewrite a new stem is likely to take."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations, starmap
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

    def apply_all(self, forms: Iterable[Sounds]) -> list[Sounds | None]:
        """The same, and faster for the commonest kind, which only adds a suffix."""
        side, old, new, after = self
        if side == "suffix" and not old and not after:
            return [sounds + new if sounds else None for sounds in forms]
        return list(map(self.apply, forms))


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
        self._alphabet, self._class_size = alphabet, 1 + (alphabet == "letters")
        distinct = list(dict.fromkeys(pairs))
        rewrites = list(starmap(rewrite_between, distinct))
        self.counts = Counter(rewrites)
        #: The rules and their counts. Below, a rule is known by its place here.
        self._rules = [one for one in self.counts.most_common() if one[1] >= MIN_LEXEMES]
        prefixes = sum(n for rewrite, n in self.counts.items() if rewrite.side == "prefix")
        self._inwards = 1 if 2 * prefixes > len(rewrites) else -1
        places = {rule: place for place, (rule, _) in enumerate(self._rules)}
        endings = [base[:: self._inwards][:_LONGEST_CONTEXT] for base, _ in distinct]
        #: For each last sound, the longer endings and rules of its stems, and how many have them.
        self._by_last: dict[Sounds, list[tuple[Sounds, int, int]]] = defaultdict(list)
        by_class: dict[tuple[Sounds, int], int] = defaultdict(int)
        for (ending, rule), n in Counter(
            zip(endings, map(places.get, rewrites), strict=True)
        ).items():
            if rule is not None:
                self._by_last[ending[:1]].append((ending, rule, n))
                by_class[ending[: self._class_size], rule] += n
        self._tallies: dict[Context, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for (ending, rule), n in by_class.items():
            for context in _classes(ending, alphabet):
                self._tallies[context][rule] += n
        self._by_classes: dict[tuple[Sounds, tuple[int, ...]], list[float]] = {}

    def outputs(self, stem: Sounds) -> dict[Sounds, float]:
        """Each form that a rule could give the stem, with its probability."""
        made = {n: form for n, (rule, _) in enumerate(self._rules) if (form := rule.apply(stem))}
        if not made:
            return {}
        ending, rules = stem[:: self._inwards][:_LONGEST_CONTEXT], tuple(made)
        # Few last sounds are ever asked about, so each one's endings are tallied when it first is.
        for longer, rule, n in self._by_last.pop(ending[:1], ()):
            for size in range(1, len(longer) + 1):
                self._tallies[longer[:size]][rule] += n
        shares = self._by_best_class(ending[: self._class_size], rules)
        for size in range(1, len(ending) + 1):
            shares = self._narrowed(shares, rules, ending[:size])
        outputs: dict[Sounds, float] = defaultdict(float)
        for form, share in zip(made.values(), shares, strict=True):
            outputs[form] += share
        return outputs

    def _by_best_class(self, ending: Sounds, rules: tuple[int, ...]) -> list[float]:
        """The rules' shares in whichever class of the last sound is the most decided."""
        if (ending, rules) not in self._by_classes:
            total = sum(self._rules[rule][1] for rule in rules)
            shares = [self._rules[rule][1] / total for rule in rules]
            classes = _classes(ending, self._alphabet)
            narrowed = [self._narrowed(shares, rules, context) for context in classes]
            self._by_classes[ending, rules] = max(narrowed, key=max)
        return self._by_classes[ending, rules]

    def _narrowed(
        self, wider: list[float], rules: tuple[int, ...], context: Context
    ) -> list[float]:
        if not (tally := self._tallies.get(context)):
            return wider
        counts = list(map(tally.__getitem__, rules))
        total = sum(counts) + _WIDER_STEMS
        return [(n + _WIDER_STEMS * share) / total for n, share in zip(counts, wider, strict=True)]
