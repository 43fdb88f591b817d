"""English phonemes, in the one accent in which every word is heard."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from wuglet.corpora.sounds.ipa import spell_out
from wuglet.corpora.speech import ARPABET, Sounds, features

#: The weak vowel. IPA has a letter for it, and CMUdict's ARPAbet writes it `ah`.
SCHWA = "ax"
_MAX_DOUBTFUL_VOWELS = 5
_OTHER_IPA = (
    "ə=ax ɨ=ax ᵻ=ax ɐ=ah ɒ=aa ɑː=aa ɔː=ao iː=iy uː=uw eː=ey ej=ey aj=ay ɑɪ=ay aw=aw ɑʊ=aw ɔj=oy "
    "oɪ=oy o=ow oː=ow ow=ow əʊ=ow ɝ=er ɜ=er ɜː=er ɜr=er ɜɹ=er ɜːr=er ɜːɹ=er ər=er əɹ=er ɝː=er "
    "r=r ɫ=l ʍ=w ʧ=ch ʤ=jh l̩=ax.l m̩=ax.m n̩=ax.n"
)
_FROM_IPA = {ipa: name for name, ipa in ARPABET.items()} | dict(
    pair.split("=") for pair in _OTHER_IPA.split()
)
_TO_IPA = ARPABET | {SCHWA: "ə"}


@cache
def _unstressed(phoneme: str) -> str:
    return phoneme[:-1] if phoneme[:-1] in _TO_IPA and phoneme[-1] in "012" else phoneme


def is_phoneme(text: str) -> bool:
    return _unstressed(text.lower()) in _TO_IPA


def _is_vowel(phoneme: str) -> bool:
    return phoneme == SCHWA or "vowel" in features(phoneme, "arpabet")


def merged(phonemes: Sequence[str]) -> Sounds:
    """Lower-case ARPAbet without stress, as said with two mergers common in American English.

    CMUdict writes these vowels either way: `ao` in dog and `aa` in dogs, `ih0` in wanted and `ah0`
    in needed.
    - The vowel of caught is that of cot, except before r (far, for).
    - A weak vowel is schwa, except that `ih` stays before ng and in words of one syllable.
    """
    sounds = list(map(_unstressed, phonemes))
    for place, (phoneme, sound) in enumerate(zip(phonemes, sounds, strict=True)):
        if sound not in ("ao", "ah", "ih"):
            continue
        following = sounds[place + 1 : place + 2]
        if sound == "ao" and following != ["r"]:
            sounds[place] = "aa"
        elif phoneme == "ah0" or (
            phoneme == "ih0" and following != ["ng"] and sum(map(_is_vowel, sounds)) > 1
        ):
            sounds[place] = SCHWA
    return tuple(sounds)


def readings(phonemes: Sequence[str]) -> list[Sounds]:
    """What typed phonemes may mean, with the fewest weak vowels first.

    Without stress marks, any `ah` or `ih` may be weak, so long as some vowel is not.
    """
    sounds = merged(phonemes)
    strong = [n for n, sound in enumerate(sounds) if _is_vowel(sound) and sound != SCHWA]
    doubtful = [
        n for n in strong if phonemes[n] in ("ah", "ih") and sounds[n + 1 : n + 2] != ("ng",)
    ]
    return [
        tuple(SCHWA if n in weak else sound for n, sound in enumerate(sounds))
        for count in range(max(len(strong), 1))
        for weak in combinations(doubtful[-_MAX_DOUBTFUL_VOWELS:], count)
    ]


def affix_readings(phonemes: Sequence[str]) -> list[Sounds]:
    """All of an affix's vowels may be weak, since its stem has a strong one."""
    return [sounds[1:] for sounds in readings(["iy", *phonemes])]


def from_ipa(text: str) -> Sounds | None:
    """None if a symbol is not English, or could be either of two phonemes, as e and a could."""
    symbols = spell_out(text, _FROM_IPA)
    return symbols and tuple(name for one in symbols for name in _FROM_IPA[one].split("."))


def written(phonemes: Sequence[str], ipa: bool) -> Sounds:
    """As a learner hears them."""
    if ipa:
        return tuple(_TO_IPA[phoneme] for phoneme in phonemes)
    return tuple("ah" if phoneme == SCHWA else phoneme for phoneme in phonemes)


def could_have_written(sounds: Iterable[str], ipa: bool) -> bool:
    return set(written(list(_TO_IPA), ipa)).issuperset(sounds)
