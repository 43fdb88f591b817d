"""Pronouncing any spelling, with the optional library gruut."""

from functools import cache
from importlib.util import find_spec
from typing import Any

from wuglet.corpora.errors import InputError
from wuglet.corpora.sounds.ipa import unmarked
from wuglet.corpora.speech import Sounds

_CODES = (
    "ara=ar cat=ca ces=cs deu=de eng=en fas=fa fra=fr ita=it ltz=lb nld=nl por=pt rus=ru spa=es "
    "swa=sw swe=sv"
)
#: gruut's name for each language that it has, by the language's name in CHAT.
LANGUAGES = dict(pair.split("=") for pair in _CODES.split())


def install_advice(language: str) -> str | None:
    """The command that would let this language be pronounced. None if it already can be."""
    code = LANGUAGES[language]
    if find_spec("gruut") and find_spec(f"gruut_lang_{code}"):
        return None
    return "pip install gruut" + f" gruut-lang-{code}" * (code != "en")


def require(language: str) -> None:
    if advice := install_advice(language):
        raise InputError(
            f"units: CMUdict is English, and phonemes for '{language}' need gruut. Run "
            f"`{advice}`, give corpus.lexicon, or use units=letters."
        )


@cache
def edition(language: str) -> str:
    """The versions on which the pronunciations depend."""
    from importlib.metadata import version

    names = ("gruut", f"gruut-lang-{LANGUAGES[language]}")
    return ", ".join(f"{name} {version(name)}" for name in names)


@cache
def _models(language: str) -> Any:
    require(language)
    from gruut.lang import get_settings

    return get_settings(LANGUAGES[language], load_pos_tagger=False)


def guess(word: str, language: str) -> Sounds:
    """IPA from gruut's dictionary, or else from the spelling, a compound's parts in turn."""
    models = _models(language)
    if any(map(str.isdigit, word)):
        return ()
    parts = [word] if models.lookup_phonemes(word) else word.split("-")
    said = (models.lookup_phonemes(part) or models.guess_phonemes(part) or () for part in parts)
    return tuple(bare for sounds in said for sound in sounds if (bare := unmarked(sound)))
