"""Brown's (1973) morphemes and stages, and how to find the morphemes in %mor."""

from typing import NamedTuple

from wuglet.corpora.readers.mor import MorWord

#: The seven suffixes' mean ranks for Adam, Eve and Sarah, as Lignos et al. (2010) give them.
SUFFIX_RANKS = {
    "progressive": 2.33,
    "plural": 3.00,
    "possessive": 6.33,
    "past_regular": 9.00,
    "third_regular": 9.66,
    "copula_contractible": 12.66,
    "auxiliary_contractible": 14.00,
}
#: All fourteen, with the stage to which clinical convention assigns each.
MORPHEMES = {
    **dict.fromkeys(("progressive", "in", "on", "plural"), "II"),
    **dict.fromkeys(("past_irregular", "possessive", "copula_uncontractible"), "III"),
    **dict.fromkeys(("articles", "past_regular", "third_regular"), "IV"),
    **dict.fromkeys(("third_irregular", "auxiliary_uncontractible"), "V"),
    **dict.fromkeys(("copula_contractible", "auxiliary_contractible"), "V"),
}
#: The MLU at which each stage begins.
STAGES = {"I": 0.0, "II": 2.0, "III": 2.5, "IV": 3.0, "V": 3.75}

_NOUNS = frozenset({"n", "noun", "propn"})
_VERBS = frozenset({"v", "verb", "part", "mod", "aux", "cop"})
_CATENATIVES = frozenset({"gonna", "wanna", "hafta", "gotta", "hasta", "oughta", "sposta"})
_FILLERS = frozenset({"uh", "um", "er", "ah", "oh", "mm", "hm", "hmm", "eh", "huh", "ooh"})
_FULL_FORMS_OF_BE = frozenset({"am", "is", "are", "was", "were"})


class Context(NamedTuple):
    """What of its utterance bears on a word's morphemes."""

    #: This tells the auxiliary from the copula. UD-style %mor tags both as `aux`, and legacy
    #: %mor often does too, as in what's wrong.
    participle_follows: bool
    at_edge: bool


def readable(name: str) -> str:
    """`past_regular` as `regular past`."""
    return " ".join(reversed(name.split("_")))


def features(word: MorWord) -> set[str]:
    return {marker[1:].upper() for marker in word.markers}


def is_participle(word: MorWord) -> bool:
    marked = not features(word).isdisjoint({"PART", "GER", "PRESP", "PROG", "PASTP", "PERF"})
    return marked and word.pos in ("verb", "part", "n:gerund")


def is_verbal(word: MorWord) -> bool:
    return is_participle(word) or word.pos.partition(":")[0] in _VERBS - {"part"}


def inflection(spelling: str, word: MorWord) -> str | None:
    """The word's own inflection. Spelling tells regular from irregular, alike in both dialects."""
    marks, pos = features(word), word.pos.partition(":")[0]
    if spelling.endswith(("ing", "in", "in'")) and spelling != word.lemma:
        return (
            "progressive" if marks & {"PRESP", "PROG", "GER"} or marks >= {"PART", "PRES"} else None
        )
    if pos in _NOUNS:
        regular = spelling.endswith("s") and spelling != word.lemma
        return "plural" if marks & {"PL", "PLUR"} and regular else None
    if pos not in _VERBS or word.lemma == "be":
        return None
    regular_past = spelling.endswith("ed") and len(spelling) > len(word.lemma)
    if marks & {"PASTP", "PERF"} or marks >= {"PART", "PAST"}:
        return "participle" if regular_past else None
    if "PAST" in marks:
        return (
            "past_regular" if regular_past else "past_irregular" if pos in ("v", "verb") else None
        )
    if marks & {"3S", "S3"} and spelling.endswith("s") and spelling != word.lemma:
        return "third_irregular" if spelling in ("does", "has") else "third_regular"
    return None


def _be(context: Context, contractible: bool) -> str:
    kind = "auxiliary" if context.participle_follows else "copula"
    return f"{kind}_contractible" if contractible else f"{kind}_uncontractible"


def _host(spelling: str, clitics: list[MorWord]) -> str:
    """The spelling without its clitics: `does` of `doesn't`, `dogs` of `dogs'`."""
    return spelling.removesuffix("n't").partition("'")[0] if clitics else spelling


def morphemes_in(spelling: str, parts: list[MorWord], context: Context) -> list[str]:
    if not parts or spelling in _CATENATIVES:
        return []
    word, *clitics = parts
    host = _host(spelling, clitics)
    found = [inflection(host, word)]
    if word.lemma in ("in", "on") and word.pos in ("prep", "adp"):
        found.append(word.lemma)
    if word.lemma in ("a", "an", "the") and word.pos.startswith("det"):
        found.append("articles")
    if word.lemma == "be" and host in _FULL_FORMS_OF_BE:
        found.append(_be(context, not (context.at_edge or host in ("was", "were"))))
    for clitic in clitics:
        if clitic.pos == "poss" or (clitic.pos, clitic.lemma) == ("part", "s"):
            found.append("possessive")
        elif clitic.lemma == "be":
            found.append(_be(context, True))
    if "POSS" in features(word) and spelling.endswith("'s"):
        found.append("possessive")
    return [morpheme for morpheme in found if morpheme in MORPHEMES]


def morpheme_count(spelling: str, parts: list[MorWord]) -> int:
    """Brown's rules: regular inflections and clitics count, and fillers do not.

    Compounds, diminutives, irregular forms and catenatives are one morpheme.
    """
    if spelling in _FILLERS:
        return 0
    if not parts or spelling in _CATENATIVES:
        return 1
    word, *clitics = parts
    own = inflection(_host(spelling, clitics), word)
    inflected = own is not None and not own.endswith("irregular")
    return 1 + inflected + (("'" in spelling) and bool(clitics or "POSS" in features(word)))
