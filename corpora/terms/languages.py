"""Languages, which are ISO 639-3 codes everywhere inside Wuglet."""

import re
from functools import cache
from unicodedata import normalize

#: Of a word marked as foreign in a transcript that names no other language.
UNDETERMINED = "und"


@cache
def language_code(text: str) -> str:
    """`eng` for `eng`, `en`, `en-US` or `English`. What ISO 639 does not know stays as it is."""
    name = re.split(r"[-_(]", normalize("NFKC", text).strip().lower())[0].strip()
    if len(name) in (0, 3):
        return name
    from iso639 import Lang, is_language

    known = [spelling for spelling in (name, name.title()) if is_language(spelling)]
    return (Lang(known[0]).pt3 or name) if known else name


@cache
def language_codes(text: str) -> tuple[str, ...]:
    """The codes in a list such as `yue, eng`."""
    return tuple(map(language_code, re.findall(r"\w[\w-]*", re.sub(r"\(.*?\)", "", text))))
