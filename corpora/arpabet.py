"""English phonemes, in the one accent in which every word is heard."""

from collections.abc import Sequence

from wuglet.corpora.speech import ARPABET, Sounds

_WEAK = ("ah0", "ih0")


def unstressed(phoneme: str) -> str:
    return phoneme[:-1] if phoneme[:-1] in ARPABET and phoneme[-1] in "012" else phoneme


def merged(phonemes: Sequence[str]) -> Sounds:
    """Lower-case ARPAbet without stress, as said with two mergers common in American English.

    CMUdict's transcribers had them too, so it writes these vowels either way: `ao` in dog and
    `aa` in dogs, `ih0` in wanted and `ah0` in needed.
    - The vowel of caught is that of cot, `aa`, except before r (far, for).
    - A weak vowel is schwa, `ah`, except before ng, where English has none. The only vowel of a
      word is not weak.
    """
    several_vowels = sum(phoneme[-1] in "012" for phoneme in phonemes) > 1
    sounds = []
    for phoneme, following in zip(phonemes, [*phonemes[1:], ""], strict=False):
        sound = unstressed(phoneme)
        if several_vowels and phoneme in _WEAK:
            sound = "ih" if following == "ng" else "ah"
        elif sound == "ao" and following != "r":
            sound = "aa"
        sounds.append(sound)
    return tuple(sounds)
