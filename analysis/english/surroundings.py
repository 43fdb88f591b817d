"""What the rest of an utterance says about words that %mor tags poorly, above all `be`."""

import re
from collections.abc import Sequence
from enum import IntFlag, auto

import numpy as np

from wuglet.corpora.arrays import Array, offsets
from wuglet.corpora.readers.mor import MorWord

VERBS = frozenset({"v", "verb", "part", "mod", "aux", "cop"})
QUESTION_WORDS = frozenset({"what", "where", "who", "why", "how", "when", "which"})
_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they"})
_ADVERBIAL = frozenset({"not", "all", "both", "just", "still", "always", "never", "only"})
# After 's, these can only be perfects.
_PERFECTS = frozenset({"got", "gotta", "been", "had", "come", "fallen", "happened", "seen"})
# What's he want? Where's it go?
_AFTER_DOES = frozenset({"do", "go", "have", "look", "mean", "need", "say", "want", "live"})
_SIBILANT_ENDINGS = ("s", "z", "x", "sh", "ch", "ce", "se", "ze", "ge")
_VERB_IN_ING = re.compile(r"(?!.*(?:thing|morning|evening|ceiling|pudding|earring)).*[aeiouy].*ing")
_PARTICIPLE_MARKS = frozenset({"PART", "GER", "PRESP", "PROG"})


class Context(IntFlag):
    NONE = 0
    BEFORE_PROGRESSIVE = auto()
    #: In these two, 's stands for has and for does.
    BEFORE_PERFECT = auto()
    BEFORE_BARE_VERB = auto()
    FIRST = auto()
    LAST = auto()
    AFTER_SIBILANT = auto()
    #: After be, have or get, where a form such as `stuck` is a participle and no past.
    AFTER_AUXILIARY = auto()


def is_progressive(spelling: str, word: MorWord) -> bool:
    """UD-style %mor often makes a noun of it, and then its lemma keeps the ending."""
    if spelling == word.lemma:
        return "GER" in word.features and bool(_VERB_IN_ING.fullmatch(spelling))
    return spelling.endswith(("ing", "in", "in'")) and not _PARTICIPLE_MARKS.isdisjoint(
        word.features
    )


def _kinds(spelling: str, parts: list[MorWord]) -> dict[str, bool]:
    word = parts[0] if parts else MorWord("", spelling, (), spelling)
    progressive = spelling == "gonna" or is_progressive(spelling, word)
    past = word.main_pos in VERBS and not word.features.isdisjoint({"PAST", "PASTP", "PERF"})
    # UD-style %mor also calls to, not and 's particles.
    verbal = any(part.main_pos in VERBS - {"part"} for part in parts)
    return {
        "progressive": progressive,
        "perfect": spelling in _PERFECTS,
        "past": past,
        "bare": spelling in _AFTER_DOES,
        "verb": verbal or progressive or past or spelling in _PERFECTS,
        "adverb": spelling in _ADVERBIAL or (word.main_pos in ("adv", "neg") and not progressive),
        "object": word.main_pos in ("det", "pro", "pron") and not verbal,
        "subject": spelling in _SUBJECTS,
        "question": spelling.partition("'")[0] in QUESTION_WORDS,
        "clitic": "'" in spelling.removesuffix("n't"),
        "sibilant": spelling.endswith(_SIBILANT_ENDINGS),
        "locative": spelling in ("in", "on"),
        "auxiliary": any(part.lemma in ("be", "have", "get") for part in parts),
    }


def contexts(
    words: Sequence[tuple[str, list[MorWord]]], tokens: Array, lengths: Array, noted: Array
) -> Array:
    """Each token's `Context`. `tokens` are places in `words`, which are spellings with %mor.

    A `noted` token has a transcriber's mark, and so may stand for a word with a clitic.
    """
    kinds = [_kinds(*word) for word in words]
    here, ends = np.arange(len(tokens)), offsets(lengths)[1:].repeat(lengths)
    first = here == ends - lengths.repeat(lengths)

    def is_a(kind: str, at: Array = here) -> Array:
        """Whether the token at each place is of this kind, and in the same utterance."""
        of_word = np.array([one[kind] for one in kinds], bool)
        return of_word[tokens.take(at, mode="clip")] & (at < ends) & ((at >= here) | ~first)

    def following(wanted: Array) -> Array:
        places = np.r_[np.flatnonzero(wanted), len(tokens)]
        return places[wanted.cumsum()]

    asks = is_a("question")
    subject_follows = asks | is_a("subject", here + 1)
    subject_follows |= (first | is_a("question", here - 1)) & ~is_a("clitic")
    # Only adverbs part an auxiliary from its verb, unless a question puts the subject there.
    adjacent = following(~is_a("adverb"))
    verb = np.where(subject_follows, following(is_a("verb")), adjacent)
    perfect = is_a("perfect", verb) | (is_a("past", adjacent) & is_a("object", adjacent + 1))
    flags = {
        Context.BEFORE_PROGRESSIVE: is_a("progressive", verb),
        Context.BEFORE_PERFECT: perfect,
        Context.BEFORE_BARE_VERB: asks & is_a("bare", verb) & (verb > here + 1),
        Context.FIRST: first,
        Context.LAST: here == ends - 1,
        Context.AFTER_SIBILANT: is_a("sibilant", here - 1),
    }
    found = sum((flag.value * met for flag, met in flags.items()), np.zeros(len(tokens), int))
    found *= noted | is_a("clitic") | is_a("auxiliary") | is_a("locative")
    after_auxiliary = is_a("past") & is_a("auxiliary", here - 1)
    return found | Context.AFTER_AUXILIARY.value * after_auxiliary
