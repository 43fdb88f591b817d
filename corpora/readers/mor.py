"""%mor items, in the legacy dialect (`n|dog-PL`) and the UD style (`noun|dog-Plur-Acc`)."""

import re
from typing import NamedTuple

_PUNCTUATION = frozenset({"cm", "bq", "eq", "bq2", "eq2", "beg", "end", "punct", "lp"})
_UD_ONLY_TAGS = frozenset({"noun", "verb", "pron", "propn", "intj", "adp", "cconj", "sconj"})
_MARKER = re.compile(r"(?=[-&])")


class MorWord(NamedTuple):
    """A word or a clitic. Markers keep their sign: `-PL` is an affix and `&PL` is fused."""

    pos: str
    lemma: str
    markers: tuple[str, ...]
    #: The lemma without its prefixes: `zip` of `un#v|zip`.
    stem: str

    @property
    def main_pos(self) -> str:
        """`v` of `v:aux`."""
        return self.pos.partition(":")[0]

    @property
    def features(self) -> set[str]:
        return {marker[1:].upper() for marker in self.markers}


def is_spoken_item(item: str) -> bool:
    """Whether the item answers to a word, and not to punctuation or to an omitted word."""
    pos, bar, _ = item.partition("|")
    return bool(bar) and pos not in _PUNCTUATION and not pos.startswith("0")


def is_ud_style(item: str) -> bool:
    """Whether only the UD style has this tag; `adj`, `aux` and others are in both."""
    return item.partition("|")[0] in _UD_ONLY_TAGS


def parse_item(item: str) -> list[MorWord]:
    """The word, and then its clitics, including any that are spoken before it."""
    before, _, rest = item.partition("^")[0].rpartition("$")
    return [_parse_word(part) for part in re.split("[~$]", f"{rest}~{before}") if "|" in part]


def _parse_word(text: str) -> MorWord:
    tag, _, rest = text.partition("|")
    *prefixes, pos = tag.split("#")
    # A compound, `n|+n|cow+n|boy-PL`, is one lemma with its last part's markers.
    parts = [_MARKER.split(part.rpartition("|")[2].partition("=")[0]) for part in rest.split("+")]
    stem = "".join(part[0] for part in parts).lower()
    return MorWord(pos, "".join(prefixes).lower() + stem, tuple(parts[-1][1:]), stem)
