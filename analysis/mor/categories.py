"""A corpus's own inflectional categories, in plain words that are alike in both %mor dialects."""

import re

from wuglet.analysis.mor.readings import Reading, Token
from wuglet.corpora.readers.mor import MorWord

_CLASSES = {
    **dict.fromkeys(("v", "verb", "aux", "cop", "mod", "imp", "inf", "ger", "part"), "verb"),
    **dict.fromkeys(("n", "noun"), "noun"),
    "adj": "adjective",
}
#: Features in the order in which they are named. Any other keeps the corpus's own spelling.
_NAMES = {
    **dict.fromkeys(("F", "FEM"), "feminine"),
    **dict.fromkeys(("NEUT", "NEU"), "neuter"),
    **dict.fromkeys(("PL", "PLUR", "P"), "plural"),
    "PRES": "present",
    **dict.fromkeys(("PAST", "PAS", "PASS"), "past"),
    "PRET": "preterite",
    "IMPF": "imperfect",
    "FUT": "future",
    **dict.fromkeys(("COND", "CND"), "conditional"),
    **dict.fromkeys(("SUB", "SUBJ"), "subjunctive"),
    "IMP": "imperative",
    "INF": "infinitive",
    **dict.fromkeys(("PP", "PPART", "PASTP"), "past participle"),
    **dict.fromkeys(("PPRE", "PRESP"), "present participle"),
    "PART": "participle",
    **dict.fromkeys(("PROG", "GER"), "gerund"),
    **dict.fromkeys(("CP", "CMP"), "comparative"),
    **dict.fromkeys(("SP", "SUP"), "superlative"),
    "ACC": "accusative",
    "DAT": "dative",
    "GEN": "genitive",
}
_UNMARKED = frozenset(
    {"M", "MASC", "SG", "SING", "S", "NOM", "FIN", "IND", "POS", "IRR", "ZERO", "SPEC"}
)
_GENDERS = frozenset({"F", "FEM", "NEUT", "NEU", "COM"})
_DERIVATION = re.compile(r"DIM|AUG|AGT|ADV|Y|FULL?|D[NV]|DADJ")
# Legacy French %mor lists the other moods that a regular present could be.
_ALSO_INDICATIVE = re.compile(r"-PRES&SUB\b|PRES&IMP\b|IMP&PRES")
_PERSON = re.compile(r"([123]+)([SP])|([SP])([1234])")
_ORDINALS = {"1": "first", "2": "second", "3": "third", "4": "third"}


def word_class(word: MorWord) -> str | None:
    """`verb`, `noun` or `adjective`; None for names and closed classes."""
    if word.pos == "n:prop" or (word.pos in ("part", "inf") and not word.markers):
        return None
    return _CLASSES.get(word.main_pos)


def is_derived(word: MorWord) -> bool:
    """Legacy %mor gives racers as `n|race&dv-AGT-PL`, which is no plural of its lemma."""
    return any(map(_DERIVATION.fullmatch, word.features))


def category(spelling: str, word: MorWord, ud_style: bool) -> str | None:
    """Such as `first person plural present`: empty if uninflected, None outside the inflections."""
    kind, marks = word_class(word), word.features
    if kind is None or is_derived(word):
        return None
    if kind != "verb" and spelling == word.lemma:
        return ""
    if ud_style and "IMP" in marks and marks & {"IND", "SUB"}:
        # The UD style writes both the imperative and the imperfect as Imp.
        marks = marks - {"IMP"} | {"IMPF"}
    if not ud_style and _ALSO_INDICATIVE.search("".join(word.markers)):
        marks -= {"SUB", "IMP"}
    if kind == "noun":
        # A noun's gender is its own, and the UD style calls every object accusative.
        marks -= _GENDERS | ({"ACC"} if ud_style and "PLUR" in marks else set())
    persons = [found for mark in sorted(marks) if (found := _PERSON.fullmatch(mark))]
    marks -= _UNMARKED | {found[0] for found in persons}
    words = [name for mark, name in _NAMES.items() if mark in marks]
    words += sorted(mark.lower().replace("_", " ") for mark in marks - _NAMES.keys())
    if persons:
        who, number = persons[0][1] or persons[0][4], persons[0][2] or persons[0][3]
        if kind == "verb" and not marks & {"PART", "INF", "GER"}:
            ordinals = " or ".join(_ORDINALS[digit] for digit in who)
            words.insert(0, f"{ordinals} person {'singular' if number == 'S' else 'plural'}")
        elif number == "P" and "plural" not in words:
            words.insert(int("feminine" in words), "plural")
    return " ".join([kind] * (kind != "verb" and bool(words)) + words)


def read_categories(token: Token) -> Reading:
    """A word is one morpheme, and one more for an inflectional ending and for each clitic."""
    if token.note.part or not token.parts:
        return Reading([], [], 0 if token.note.part else 1)
    word = next(filter(word_class, token.parts), token.parts[0])
    # Without an elided word before it, as in l'eau.
    found = category(token.meant.rpartition("'")[2], word, token.ud_style)
    # An ending that is in parentheses, or that the transcriber corrected, was not said.
    if found and (token.said[-1] != token.meant[-1] or token.note.written.endswith(")")):
        return Reading([], [found], len(token.parts))
    affixed = token.ud_style or any(marker[0] == "-" for marker in word.markers)
    return Reading([found] if found else [], [], len(token.parts) + bool(found and affixed))
