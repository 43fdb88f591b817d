"""An English wug test in the manner of Berko (1958), and its answer key."""

import re

from wuglet.corpora.probes import ASKED, Probe
from wuglet.corpora.sounds.arpabet import SCHWA, merged
from wuglet.corpora.sounds.pronunciation import Pronouncer
from wuglet.corpora.speech import Sounds, WordForm, features

IRREGULAR = "irregular"
#: The morpheme that stands for each affix in a total. Two others have the plural's sounds.
AFFIXES = {"plural": "-s", "past_regular": "-ed", "progressive": "-ing"}

_NOVEL_STEMS = (
    "w.ah.g l.ah.n t.ao.r k.r.aa z.ih.b g.l.ih.ng s.p.ow p.r.iy.l d.r.ah.m s.n.ay.v "
    "b.ih.k r.ih.l.k hh.iy.f f.l.eh.p n.aa.th m.aa.t g.l.ey.t b.aa.d f.r.ih.d "
    "g.ah.ch t.ae.s n.ih.z k.ae.zh l.uw.jh v.ih.sh"
)
# The learner must know one of a morpheme's models, or it cannot tell what is being asked.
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
_SPELLED_ENDINGS = {"ed": "past_regular", "ing": "progressive"} | dict.fromkeys(
    ("s", "es", "'s", "’s"), "plural"
)

Pairs = tuple[tuple[WordForm, WordForm], ...]


def regular_form(morpheme: str, stem: Sounds, pronouncer: Pronouncer) -> Sounds:
    """The stem with the morpheme's regular allomorph. It needs `pronouncer.in_arpabet`."""
    last = features(stem[-1], "ipa" if pronouncer.units.name == "ipa" else "arpabet")
    past = morpheme == "past_regular"
    voiced, voiceless = ("d", "t") if past else ("z", "s")
    if morpheme == "progressive":
        ending = ["ih", "ng"]
    elif stem[-1] in ("t", "d") if past else "sibilant" in last:
        ending = [SCHWA, voiced]
    else:
        ending = [voiceless if "voiceless" in last else voiced]
    return stem + pronouncer.heard_as(ending)


def regular_spelling(stem: WordForm, word: str, pronouncer: Pronouncer) -> Sounds | None:
    """The sounds of wugs, wugged or goed, given those of wug or go."""
    start, last = stem.spelling[:-1], stem.spelling[-1]
    if not (word.startswith(start) and stem.spelling.isalpha() and pronouncer.in_arpabet):
        return None
    before_vowel = {"e": "", "y": "i", "c": "ck"}.get(last, last * 2)
    for ending, morpheme in _SPELLED_ENDINGS.items():
        joins = (last, before_vowel) if ending[0] in "ei" else (last,)
        if any(word == start + join + ending for join in joins):
            return regular_form(morpheme, stem.sounds, pronouncer)
    return None


def everyday_pairs(pronouncer: Pronouncer) -> dict[str, Pairs]:
    """For each morpheme, regular pairs that a child hears early: a probe's `models`."""
    return _pronounced(_MODELS, pronouncer)


def _pronounced(lists: dict[str, str], pronouncer: Pronouncer) -> dict[str, Pairs]:
    words = sorted(set(re.split("[ :]", " ".join(lists.values()))))
    forms = dict(zip(words, map(WordForm, words, pronouncer(words)), strict=True))
    return {
        morpheme: tuple((forms[a], forms[b]) for a, b in (pair.split(":") for pair in text.split()))
        for morpheme, text in lists.items()
    }


def english_wug_test(pronouncer: Pronouncer) -> list[Probe]:
    """Novel stems for five morphemes, and irregular words. It needs English phonemes."""
    if pronouncer.language != "eng" or not pronouncer.in_arpabet:
        return []
    irregulars = _pronounced(_IRREGULARS, pronouncer)
    write = pronouncer.units.write
    novel = [pronouncer.heard_as(merged(name.split("."))) for name in _NOVEL_STEMS.split()]
    probes = []
    for morpheme, models in everyday_pairs(pronouncer).items():
        items = []
        for stem in novel:
            right = regular_form(morpheme, stem, pronouncer)
            items.append((WordForm(write(stem), stem), right, write(right[len(stem) :])))
        items += [(base, form.sounds, IRREGULAR) for base, form in irregulars.get(morpheme, ())]
        for form, right, allomorph in items:
            cells = dict(zip(ASKED, (one.spelling for one in (form, *models[0])), strict=True))
            cells |= {"expected": write(right), "morpheme": morpheme, "allomorph": allomorph}
            probes.append(Probe(form, models, expected=(right,), cells=cells))
    return probes
