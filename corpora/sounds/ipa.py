"""Cutting IPA into sounds."""

import re
from collections.abc import Collection
from unicodedata import normalize

from wuglet.corpora.speech import Sounds

_TIES = "\u0361\u035c"
_PROSODY = "ˈˌ‿"
_MODIFIERS = "\u0300-\u035b\u02b0-\u02c7\u02d0-\u02e4ⁿ"
_SEGMENT = re.compile(rf"[^.\s](?:[{_TIES}].|[{_MODIFIERS}])*")
_UNMARKED = str.maketrans("", "", _TIES + _PROSODY)
_AS_TYPED = str.maketrans("g:", "ɡː", "'")


def unmarked(sound: str) -> str:
    """Without stress marks and tie bars."""
    return normalize("NFC", sound.translate(_UNMARKED))


def segments(text: str) -> Sounds:
    """Each letter with its diacritics, and with the next if a tie bar joins them."""
    bare = re.sub(f"[{_PROSODY}']", "", text).replace(":", "ː")
    return tuple(map(unmarked, _SEGMENT.findall(normalize("NFD", bare))))


def spell_out(text: str, inventory: Collection[str]) -> Sounds | None:
    """The text as the longest sounds of an inventory, or None. A dot or space parts two sounds."""
    known = {_comparable(sound): sound for sound in sorted(inventory)}
    longest = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    found = re.findall(rf"{longest}|[^.\s]", _comparable(text))
    return tuple(map(known.__getitem__, found)) if known.keys() >= set(found) else None


def _comparable(text: str) -> str:
    return normalize("NFD", unmarked(text)).translate(_AS_TYPED)
