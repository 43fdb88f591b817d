"""Finding Brown's morphemes in a word: those that it calls for, and those that were said."""

from wuglet.analysis.english.brown import BROWN_RANKS, MORPHEMES, REGULAR_OF
from wuglet.analysis.english.irregular_forms import PARTICIPLES, PASTS, attempt_in
from wuglet.analysis.english.surroundings import QUESTION_WORDS, VERBS, Context, is_progressive
from wuglet.analysis.mor.readings import Reading, Token
from wuglet.corpora.readers.mor import MorWord

_NOUNS = frozenset({"n", "noun", "propn"})
_CATENATIVES = frozenset({"gonna", "wanna", "hafta", "gotta", "hasta", "oughta", "sposta"})
_FILLERS = frozenset({"uh", "um", "er", "ah", "oh", "mm", "hm", "hmm", "eh", "huh", "ooh"})
_FULL_FORMS_OF_BE = frozenset({"am", "is", "are", "was", "were"})
_NEVER_POSSESSORS = QUESTION_WORDS | {"it", "he", "she", "that", "there", "here", "this"}
_NOT_PASTS = frozenset({"did", *PARTICIPLES.values()})
_REGULAR = frozenset({"progressive", "plural", "past_regular", "third_regular", "participle"})
_ON_STEM = _REGULAR | REGULAR_OF.keys()
_DEGREES = {"CP": "comparative", "CMP": "comparative", "SP": "superlative", "SUP": "superlative"}
_BEYOND_BROWN = ("past participle", "adjective comparative", "adjective superlative")
#: The %mor of the words whose omission bears on Brown's morphemes.
OMITTED_ITEMS = {
    **dict.fromkeys(_FULL_FORMS_OF_BE, "cop|be"),
    **{word: f"det|{word}" for word in ("a", "an", "the")},
    **{word: f"prep|{word}" for word in ("in", "on")},
    "does": "aux|do&3S",
    "has": "aux|have&3S",
}


def read_english(token: Token) -> Reading:
    """Brown's rules: regular inflections and clitics count, and fillers do not.

    Compounds, diminutives, irregular forms and catenatives are one morpheme.
    """
    context = Context(token.context)
    if token.note.part and token.parts:
        # A later word of a replacement: only a clitic, as in dat's [: that is], was said.
        contracted = "'" in token.said and token.word in _FULL_FORMS_OF_BE
        return Reading([_be(context, True)] * contracted, [], int(contracted))
    if token.note.part or token.said in _FILLERS:
        return Reading([], [], 0)
    if not token.parts or not _CATENATIVES.isdisjoint((token.word, token.said)):
        return Reading([], [], 1)
    word = token.parts[0]
    (host, clitic), (said_host, said_clitic) = _split(token.meant), _split(token.said)
    own = _inflection(host, word) or _free_morpheme(host, clitic, word, context)
    if own in ("past_regular", "past_irregular") and context & Context.AFTER_AUXILIARY:
        own = "participle" if own == "past_regular" else None
    attached = _clitic(host, clitic, token.parts, context)
    if token.omitted:
        return Reading([], _browns([own]), 0)
    attempt = attempt_in(token.word, token.parts, token.corrected, token.note.errors)
    if attempt and attempt.overregularized and token.said == token.word:
        past = attempt.slot == "past"
        if past and context & Context.AFTER_AUXILIARY:
            return Reading([], [], 2)
        return Reading(["past_regular" if past else "plural"], ["past_irregular"] * past, 2)
    has_own = own is not None and _shows(own, said_host, host, token)
    has_clitic = bool(clitic) and (bool(said_clitic) or token.said == token.meant.replace("'", ""))
    said = [own if has_own else None, attached if has_clitic else None]
    unsaid = [None if has_own else own, None if has_clitic else attached]
    if not any(unsaid):
        unsaid = [one for one in _coded_omissions(token, context) if one not in said]
    length = 1 + (has_own and own in _REGULAR) + has_clitic
    return Reading(_browns(said), _browns(unsaid), length)


def _browns(names: list[str | None]) -> list[str]:
    return [name for name in names if name in MORPHEMES]


def _split(spelling: str) -> tuple[str, str]:
    """A word and its clitic: `does` and `n't`. The apostrophes of o'clock and goin' mark none."""
    for clitic in ("n't", "n'", "'s", "'re", "'m", "'ll", "'ve", "'d"):
        if spelling.endswith(clitic) and spelling != clitic and not spelling.endswith("in'"):
            return spelling.removesuffix(clitic), clitic
    return (spelling[:-1], "'") if spelling.endswith("s'") else (spelling, "")


def _inflection(spelling: str, word: MorWord) -> str | None:
    """Spelling tells regular from irregular, alike in both dialects."""
    marks = word.features
    if is_progressive(spelling, word):
        return "progressive"
    if spelling == word.lemma:
        return None
    if word.main_pos in _NOUNS:
        return "plural" if marks & {"PL", "PLUR"} and spelling.endswith("s") else None
    if word.main_pos not in VERBS or word.lemma == "be":
        return None
    regular_past = spelling.endswith("ed") and len(spelling) > len(word.lemma)
    if marks & {"PASTP", "PERF"} or marks >= {"PART", "PAST"}:
        return "participle" if regular_past else None
    if "PAST" in marks:
        # Taggers take the auxiliary did, and participles such as gone, for pasts.
        irregular = word.pos in ("v", "verb") and spelling not in _NOT_PASTS
        return "past_regular" if regular_past else "past_irregular" if irregular else None
    if marks & {"3S", "S3"} and spelling.endswith("s"):
        return "third_irregular" if spelling in ("does", "has", "says") else "third_regular"
    return None


def _free_morpheme(spelling: str, clitic: str, word: MorWord, context: Context) -> str | None:
    if word.lemma in ("in", "on") and word.pos in ("prep", "adp"):
        # With nothing after it, it is a particle: put it on.
        return None if context & Context.LAST else word.lemma
    if word.lemma in ("a", "an", "the") and word.main_pos in ("det", "art"):
        return "articles"
    if word.lemma != "be" or spelling not in _FULL_FORMS_OF_BE:
        return None
    fixed = clitic or spelling in ("was", "were") or context & (Context.FIRST | Context.LAST)
    return _be(context, not (fixed or (spelling == "is" and context & Context.AFTER_SIBILANT)))


def _be(context: Context, contractible: bool) -> str:
    kind = "auxiliary" if context & Context.BEFORE_PROGRESSIVE else "copula"
    return f"{kind}_contractible" if contractible else f"{kind}_uncontractible"


def _clitic(host: str, clitic: str, parts: list[MorWord], context: Context) -> str | None:
    """What follows decides what 's is, and the tagger is trusted only where that leaves a doubt."""
    if clitic in ("'re", "'m"):
        return _be(context, True)
    if clitic not in ("'s", "'") or host == "let":
        return None
    if context & (Context.BEFORE_PERFECT | Context.BEFORE_BARE_VERB):
        return None
    lemmas = {part.lemma for part in parts[1:]}
    possessive = "s" in lemmas or "POSS" in parts[0].features
    if context & Context.BEFORE_PROGRESSIVE:
        return _be(context, True)
    if "be" in lemmas or (host in _NEVER_POSSESSORS and lemmas.isdisjoint({"have", "do"})):
        return _be(context, True)
    return "possessive" if possessive else None


def _shows(morpheme: str, said: str, meant: str, token: Token) -> bool:
    """Whether what was said has the morpheme: goin(g) has it, and go(ing) has not."""
    if said == meant or morpheme not in _ON_STEM:
        return True
    if morpheme == "progressive":
        return said.endswith(("ing", "in", "in'")) and len(said) >= len(meant) - 2
    if said == token.parts[0].lemma:
        return False
    if morpheme == "past_irregular":
        return True
    cut_short = meant.startswith(said) or token.note.written.endswith(")")
    return said.endswith(("s", "z") if meant.endswith("s") else ("d", "t")) and not cut_short


def _coded_omissions(token: Token, context: Context) -> list[str | None]:
    """From codes, and from a replacement, where %mor describes only the bare word that was said."""
    word, meant, suffixes = token.word, token.corrected, list(token.note.omitted_suffixes)
    if meant not in ("", word):
        if PASTS.get(word) == meant:
            return ["past_irregular"]
        if (word, meant) in (("do", "does"), ("have", "has"), ("don't", "doesn't")):
            return ["third_irregular"]
        stems = (word, word[:-1], word + word[-1], word + "e", word[:-1] + "i", word[:-1] + "ie")
        endings = ("'s", "s", "ing", "ed")
        suffixes += [end for end in endings if any(stem + end == meant for stem in stems)][:1]
    third = "third_irregular" if word in ("do", "have", "say", "don't") else "third_regular"
    is_be = word in _NEVER_POSSESSORS or context & Context.BEFORE_PROGRESSIVE
    morphemes = {
        "ing": "progressive",
        "ed": "past_irregular" if word in PASTS else "past_regular",
        "s": third if token.parts[0].main_pos in VERBS else "plural",
        "3s": third,
        "es": third,
        "'s": _be(context, True) if is_be else "possessive",
    }
    return list(dict.fromkeys(map(morphemes.get, suffixes)))


def english_category(spelling: str, word: MorWord) -> str | None:
    """Like `categories.category`, but without the persons that English does not mark."""
    own, marks = _inflection(spelling, word), word.features
    if spelling == word.lemma:
        return ""
    if word.main_pos in _NOUNS:
        return "noun plural" if marks & {"PL", "PLUR"} else None
    if word.main_pos == "adj":
        return next((f"adjective {name}" for mark, name in _DEGREES.items() if mark in marks), None)
    if marks & {"PASTP", "PERF"} or marks >= {"PART", "PAST"}:
        return "past participle"
    names = {"progressive": "progressive", "past": "past", "third": "third person singular present"}
    return names.get(own.partition("_")[0]) if own else None


def bound_morphemes(token: Token, reading: Reading, category: str | None) -> list[str]:
    """What sets this word apart from its stem: the 's of dog's, but nothing of is or doesn't."""
    if token.parts[0].lemma == "be" or token.meant != token.word:
        return []
    with_clitic = bool(_split(token.word)[1])
    found = [
        name
        for name in reading.morphemes
        if name in BROWN_RANKS and with_clitic != (name in _ON_STEM)
    ]
    return found + [name for name in _BEYOND_BROWN if name == category]


def is_on_host(morpheme: str, token: Token) -> bool:
    """Whether the morpheme is part of many words, and not one of a few words of its own."""
    bound = morpheme in BROWN_RANKS and morpheme != "third_irregular"
    return bound and token.parts[0].lemma != "be"
