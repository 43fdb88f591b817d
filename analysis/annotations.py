"""What %mor says of the speech that a learner heard. No learner ever sees this."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from wuglet.analysis.english.brown import SUFFIX_RANKS
from wuglet.analysis.usage import usage_in
from wuglet.corpora.cache import cached, digest
from wuglet.corpora.stream import Stream

#: A lemma or part of speech counts for a word that has it in this share of its uses.
_MIN_SHARE = 0.1
_OPEN_CLASSES = frozenset({"noun", "verb", "adj", "adv"})


@dataclass
class Annotations:
    #: Each word's lemmas, joined by spaces.
    lemmas: dict[str, str]
    #: Content words known only from UD-style %mor, which would not show them to be derived.
    opaque: list[str]
    #: For each of Brown's suffixes and each word heard with it: its count, and its first token.
    suffixes: dict[str, dict[str, list[int]]]
    #: The words that carry one of those suffixes in most of their uses, and which.
    inflected: dict[str, str]
    #: The share of the tokens heard that have %mor.
    coverage: float


def annotate(stream: Stream, position: int) -> Annotations:
    """The annotations of the first `position` utterances."""
    key = digest(
        position, *(part for c, heard in stream.origins for part in (c.key, heard.tobytes()))
    )
    return Annotations(**cached("annotations", key, lambda: _annotate(stream, position)))


def _annotate(stream: Stream, position: int) -> dict[str, Any]:
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    carried: dict[str, Counter[str]] = defaultdict(Counter)
    opaque: Counter[str] = Counter()
    legacy: set[str] = set()
    suffixes: dict[str, dict[str, list[int]]] = {morpheme: {} for morpheme in SUFFIX_RANKS}
    tokens_before = 0
    for corpus, utterances in stream.origins:
        usage = usage_in(corpus, utterances[:position])
        for use, first, count in zip(
            usage.uses, usage.firsts.tolist(), usage.counts.tolist(), strict=True
        ):
            if not use.parts:
                continue
            host = use.parts[0]
            lemmas[use.word][host.lemma] += count
            opaque[use.word] += count * (host.pos in _OPEN_CLASSES and host.lemma == use.word)
            if not use.ud_style:
                legacy.add(use.word)
            for morpheme in use.morphemes:
                # A full form of `be` may be contractible, but it is no suffix.
                if morpheme in suffixes and host.lemma != "be":
                    seen = suffixes[morpheme].setdefault(use.word, [0, tokens_before + first])
                    seen[:] = seen[0] + count, min(seen[1], tokens_before + first)
                    carried[use.word][morpheme] += count
        tokens_before += len(usage.of_token)
        position = max(position - len(utterances), 0)
    return {
        "lemmas": {
            word: " ".join(
                sorted(one for one, n in tally.items() if n >= _MIN_SHARE * tally.total())
            )
            for word, tally in sorted(lemmas.items())
        },
        "opaque": [
            word
            for word, count in sorted(opaque.items())
            if word not in legacy and count >= _MIN_SHARE * lemmas[word].total()
        ],
        "coverage": sum(tally.total() for tally in lemmas.values()) / tokens_before,
        "suffixes": suffixes,
        "inflected": {
            word: max(sorted(tally), key=tally.__getitem__)
            for word, tally in sorted(carried.items())
            if 2 * tally.total() > lemmas[word].total()
        },
    }
