"""All that a learner is ever given: words, their sounds, and utterances made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from wuglet.corpora.arrays import Array

Sounds: TypeAlias = tuple[str, ...]


class WordForm(NamedTuple):
    """A word's label and its phonemes or letters, which are empty when unknown."""

    spelling: str
    sounds: Sounds


@dataclass(frozen=True)
class Speech:
    """One utterance, or several in a row.

    Words are numbered in the order they are first heard, and `new_words` holds those first
    heard here, so nothing in it tells of later speech.
    """

    tokens: Array
    lengths: Array
    new_words: Sequence[WordForm]


def plain(sound: str) -> str:
    """The sound without the differences that need not make two stems different.

    Accents often mark only stress (mira, míralo), and many American speakers merge the vowels of
    cot and caught, so that CMUdict has one in dog and the other in dogs.
    """
    return "aa" if sound == "ao" else normalize("NFD", sound)[0] + sound[1:]


_VOWELS = "aa ae ah ao aw ay eh er ey ih iy ow oy uh uw"
_SONORANTS = f"m n ng l r w y {_VOWELS}"
_ARTICULATION = {
    "voiceless": "p t k f th s sh ch hh",
    "voiced": f"b d g v dh z zh jh {_SONORANTS}",
    "stop": "p t k b d g",
    "fricative": "f v th dh s z sh zh ch jh hh",
    "sibilant": "s z sh zh ch jh",
    "nonsibilant": f"p t k f th hh b d g v dh {_SONORANTS}",
    "sonorant": _SONORANTS,
    "nasal": "m n ng",
    "vowel": _VOWELS,
    "labial": "p b f v m w",
    "alveolar": "t d s z n l",
    "palatal": "sh zh ch jh y",
    "velar": "k g ng",
}

#: What a hearer can tell of each ARPAbet phoneme.
PHONEME_FEATURES: dict[str, frozenset[str]] = {
    phoneme: frozenset(name for name, having in _ARTICULATION.items() if phoneme in having.split())
    for phoneme in f"{_ARTICULATION['voiceless']} {_ARTICULATION['voiced']}".split()
}
