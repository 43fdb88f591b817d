"""From a transcript's tokens to the words that a learner hears."""

import re
import unicodedata

UNINTELLIGIBLE = frozenset({"xxx", "yyy", "www", "xx", "yy"})
_PROSODY = re.compile(r"[:^ˈˌ↑↓→↗↘⇗⇘≠≈≋∆∇°⁎⁇∙☺♋∬Ϋ∮§▔▁◉‹›„‡“”]")
_EDGE_PUNCTUATION = '.,;!?¿¡"«»()[]{}…–—'


def clean_word(token: str) -> str:
    """The token in lower case without prosody marks; empty if it is no word."""
    # A Turkish capital İ would otherwise lower to two characters.
    word = unicodedata.normalize("NFC", token).replace("İ", "i").lower().replace("’", "'")
    word = _PROSODY.sub("", word).strip(_EDGE_PUNCTUATION)
    if word.startswith("‘") or (word.startswith("'") and word.endswith("'")):
        word = word.strip("‘'")
    spoken = any(map(str.isalnum, word)) and word not in UNINTELLIGIBLE and word[0] != "&"
    return word if spoken else ""
