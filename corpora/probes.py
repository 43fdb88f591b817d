"""Wug tests: the user's probes, and a built-in English test in the manner of Berko (1958)."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from wuglet.corpora.errors import InputError
from wuglet.corpora.pronunciation import Units, split_phonemes
from wuglet.corpora.readers.delimited import open_table
from wuglet.corpora.readers.sources import read_text
from wuglet.corpora.speech import PHONEME_FEATURES, Sounds, WordForm
from wuglet.corpora.words import clean_word

MAX_PROBES = 20_000
Pronounce = Callable[[list[str]], list[Sounds]]


class Probe(NamedTuple):
    """Inflect the stem in the way that a model's base becomes its derived form."""

    stem: WordForm
    models: tuple[tuple[WordForm, WordForm], ...]
    #: In the built-in test: the morpheme asked for, the kind of stem, and the forms to expect.
    morpheme: str = ""
    kind: str = ""
    correct: tuple[Sounds, ...] = ()
    regularized: tuple[Sounds, ...] = ()


def read_probes(
    path: Path, units: Units, pronounce: Pronounce, inventory: Collection[str]
) -> list[Probe]:
    columns = {name: (name,) for name in ("stem", "like_base", "like_derived")}
    rows = list(open_table(str(path), read_text(path), columns, {}).rows())
    if not 0 < len(rows) <= MAX_PROBES:
        raise InputError(f"{path}: it has {len(rows):,} probes. Give between 1 and {MAX_PROBES:,}.")
    labels = [(f"{path}: line {line}", row) for line, row in rows]
    return make_probes(labels, units, pronounce, inventory)


def make_probes(
    rows: list[tuple[str, dict[str, str]]],
    units: Units,
    pronounce: Pronounce,
    inventory: Collection[str],
) -> list[Probe]:
    """Each cell is a word or, in phonemes, its sounds. Each row comes with where it is from."""
    words = sorted({clean_word(cell) for _, row in rows for cell in row.values()})
    said = dict(zip(words, pronounce(words), strict=True))

    def form(where: str, row: dict[str, str], column: str) -> WordForm:
        word, sounds = clean_word(row[column]), units.read(row[column])
        is_phonemes = all(sound in inventory or sound in PHONEME_FEATURES for sound in sounds)
        if units.name == "letters" and "." in word:
            problem = "is in phonemes, but this run is in letters. Spell it out"
        elif said[word] and not (is_phonemes and len(sounds) > 1):
            return WordForm(word, said[word])
        elif sounds and is_phonemes:
            return WordForm(units.write(sounds), sounds)
        else:
            problem = "has no pronunciation. Give a known word, or phonemes such as w.ah.g"
        raise InputError(f"{where}: the {column} '{row[column]}' {problem}.")

    return [
        Probe(form(at, row, "stem"), ((form(at, row, "like_base"), form(at, row, "like_derived")),))
        for at, row in rows
    ]


_NOVEL_STEMS = (
    "w.ah.g l.ah.n t.ao.r k.r.aa z.ih.b g.l.ih.ng s.p.ow p.r.iy.l d.r.ah.m s.n.ay.v "
    "b.ih.k r.ih.l.k hh.iy.f f.l.eh.p n.ao.th m.aa.t g.l.ey.t b.aa.d f.r.ih.d "
    "g.ah.ch t.ae.s n.ih.z k.ae.zh l.uw.jh v.ih.sh"
)
# The learner must have linked one of a morpheme's models, or it cannot tell what is being asked.
_MODELS = {
    "plural": "dog:dogs shoe:shoes toy:toys block:blocks book:books car:cars cookie:cookies",
    "past_regular": "walk:walked drop:dropped play:played spill:spilled turn:turned call:called",
    "progressive": "walk:walking go:going do:doing eat:eating play:playing sit:sitting",
    "third_regular": "walk:walks want:wants go:goes like:likes come:comes eat:eats",
    "possessive": "mommy:mommy's daddy:daddy's baby:baby's mama:mama's papa:papa's dog:dog's",
}
_IRREGULARS = {
    "past_regular": "go:went come:came fall:fell break:broke eat:ate make:made take:took "
    "give:gave run:ran sit:sat throw:threw draw:drew buy:bought bring:brought catch:caught "
    "sing:sang sleep:slept write:wrote ride:rode tell:told",
    "plural": "foot:feet tooth:teeth man:men mouse:mice child:children goose:geese",
}


def regular_endings(morpheme: str, stem: Sounds) -> list[Sounds]:
    """The answer key. CMUdict writes the syllabic allomorphs with either of two vowels."""
    if morpheme == "progressive":
        return [("ih", "ng")]
    features = PHONEME_FEATURES.get(stem[-1], frozenset())
    past = morpheme == "past_regular"
    voiced, voiceless = ("d", "t") if past else ("z", "s")
    if (stem[-1] in ("t", "d")) if past else ("sibilant" in features):
        return [("ih", voiced), ("ah", voiced)]
    return [(voiceless,) if "voiceless" in features else (voiced,)]


def english_wug_test(pronounce: Pronounce) -> list[Probe]:
    """Novel stems for five morphemes, and irregular words. It is empty without ARPAbet."""
    words = sorted(
        set(" ".join([*_MODELS.values(), *_IRREGULARS.values()]).replace(":", " ").split())
    )
    forms = {
        word: WordForm(word, sounds) for word, sounds in zip(words, pronounce(words), strict=True)
    }

    if not all(
        sound in PHONEME_FEATURES for form in forms.values() for sound in form.sounds or " "
    ):
        return []

    def pairs(text: str) -> tuple[tuple[WordForm, WordForm], ...]:
        return tuple((forms[a], forms[b]) for a, b in (pair.split(":") for pair in text.split()))

    probes = []
    for morpheme, text in _MODELS.items():
        models = pairs(text)
        for name in _NOVEL_STEMS.split():
            stem = split_phonemes(name)
            endings = regular_endings(morpheme, stem)
            correct = tuple(stem + ending for ending in endings)
            probes.append(
                Probe(WordForm(name, stem), models, morpheme, ".".join(endings[0]), correct)
            )
        for base, irregular in pairs(_IRREGULARS.get(morpheme, "")):
            regular = tuple(base.sounds + end for end in regular_endings(morpheme, base.sounds))
            probes.append(Probe(base, models, morpheme, "irregular", (irregular.sounds,), regular))
    return probes
