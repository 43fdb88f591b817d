"""Which rewrite a new stem is likely to take."""

from collections import defaultdict
from functools import cached_property
from itertools import compress
from typing import TypeAlias

import numpy as np

from wuglet.agents.grammar.form_index import FormIndex
from wuglet.agents.grammar.rewrites import MIN_LEXEMES, Rewrite
from wuglet.agents.grouping import logistic, padded, table_of
from wuglet.corpora.arrays import Array
from wuglet.corpora.speech import Sounds

#: The stems that end alike are joined by this many imaginary ones that follow the wider pattern.
_WIDER_STEMS = 2
_MOST_VOTES = 3
#: A rule that an example has just shown comes to mind this many times as readily.
_PRIMING = 2
#: A rule comes to mind half as readily if its typical stem is this share of all speech. What only
#: the commonest words take, as auxiliaries take -n't, says little of a new one.
_VERY_COMMON = 1e-3

#: A set of stems, with a bit for each, so that `&` and `bit_count` reckon with all at once.
_Stems: TypeAlias = int


def _having(values: Array, wanted: Array) -> list[_Stems]:
    """Given a value for each stem, the stems that have each of those wanted."""
    return [int.from_bytes(row) for row in np.packbits(values == wanted[:, None], axis=1)]


class Rules:
    """The rewrites between two slots, each with its reliability (Albright and Hayes).

    That is the share of the stems that a rule could apply to which do take it. It is reckoned
    over ever fewer stems that are ever more like the one to be inflected.
    """

    def __init__(self, base: Array, derived: Array, index: FormIndex, heard: Array) -> None:
        self._index = index
        self._stems, taken = index.rewrites_between(base, derived)
        counts, met = np.bincount(taken), np.fromiter(dict.fromkeys(taken.tolist()), int)
        prefixes = sum(counts[n] for n in met if index.rewrites[n].side == "prefix")
        self._side, self._inwards = ("prefix", 1) if 2 * prefixes > len(taken) else ("suffix", -1)
        numbers = met[counts[met] >= MIN_LEXEMES]
        rules = [index.rewrites[n] for n in numbers.tolist()]
        self._hits = _having(taken, numbers)
        logs = np.log(np.maximum(heard[self._stems], 0.5) / heard.sum() / _VERY_COMMON)
        typical = np.bincount(taken, logs)[numbers] / counts[numbers]
        self._readiness = logistic(-2 * typical).tolist()
        self._rules = [(n, rule, rule.place(), rule.old) for n, rule in enumerate(rules)]
        self._by_sound: dict[int, dict[str, _Stems]] = {}
        self._scopes: dict[Rewrite, _Stems] = {}
        self._alike: dict[str, _Stems] = {}

    def outputs(self, stem: Sounds, primed: Rewrite | None = None) -> dict[Sounds, float]:
        """Each form that a rule could give the stem, with its probability.

        A `primed` rule wins unless stems like this one speak against it.
        """
        made = [
            (rule, self._hits[n], self._readiness[n], form)
            for n, rule, place, old in self._rules
            if stem[place] == old and (form := rule.apply(stem))
        ]
        if len(made) < 2:
            return {form: 1.0 for *_, form in made}
        contexts = self._contexts(stem)
        outputs: dict[Sounds, float] = defaultdict(float)
        for rule, hits, readiness, form in made:
            scope = self._scopes.get(rule) or self._scopes.setdefault(rule, self._scope(rule))
            size = scope.bit_count()
            reliability = hits.bit_count() / size
            for context in contexts:
                if 0 < (fewer := (scope & context).bit_count()) != size:
                    size, taken = fewer, (hits & context).bit_count()
                    reliability = (taken + _WIDER_STEMS * reliability) / (size + _WIDER_STEMS)
            outputs[form] += reliability * readiness * (_PRIMING if rule == primed else 1)
        total = sum(outputs.values())
        return {form: reliability / total for form, reliability in outputs.items()}

    def _at(self, place: int) -> dict[str, _Stems]:
        """The stems that have each sound at this place, counted from the edge inwards."""
        if place not in self._by_sound:
            sounds = self._index.sounds_at(self._stems, place, self._side)
            heard, names = np.flatnonzero(np.bincount(sounds)), list(self._index.sound_numbers)
            self._by_sound[place] = dict(
                zip([names[n] for n in heard.tolist()], _having(sounds, heard), strict=True)
            )
        return self._by_sound[place]

    def _scope(self, rule: Rewrite) -> _Stems:
        scope = sum(self._at(0).values())
        for place, sound in rule.needs() if rule.side == self._side else ():
            scope &= self._at(place)[sound]
        return scope

    def _contexts(self, stem: Sounds) -> list[_Stems]:
        """The stems of its last sound's class, then those that share ever more of its ending.

        With no articulation to go on, the sound before may decide, as in vowel harmony.
        """
        last, before, third = (*stem[:: self._inwards], "", "")[:3]
        one, two = self._at(0).get(last, 0), self._at(1).get(before, 0)
        wide = self._class_of(last) if len(self._index.classes(last)) else two
        return [wide, one, one & two, one & two & self._at(2).get(third, 0)]

    def _class_of(self, last: str) -> _Stems:
        """The stems in whichever class of this last sound is the most decided."""
        if last not in self._alike:
            own, (members, agreement) = self._index.classes(last), self._by_class
            best = own[padded(agreement, len(self._index.class_numbers))[own].argmax()]
            inside = members[best].tolist() if best < len(members) else ()
            self._alike[last] = sum(compress(self._at(0).values(), inside))
        return self._alike[last]

    @cached_property
    def _by_class(self) -> tuple[Array, Array]:
        """Which last sounds each class has, and how far they agree on the rule each takes most.

        Sounds vote, not stems, or many stems in /t/ would hide that one in /s/ differs.
        """
        own = [self._index.classes(last) for last in self._at(0)]
        classes, voter = np.concatenate(own), np.repeat(range(len(own)), list(map(len, own)))
        members = table_of(classes, voter, (len(self._index.class_numbers), len(own))) > 0
        counts = np.array(
            [[(one & hits).bit_count() for hits in self._hits] for one in self._at(0).values()]
        )
        rule, weight = counts.argmax(1)[voter], np.minimum(counts.max(1), _MOST_VOTES)[voter]
        votes = table_of(rule, classes, (len(self._hits), len(members)), weight)
        return members, votes.max(0) / (votes.sum(0) + 1)
