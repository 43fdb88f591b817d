"""Which words are related: from the corpus's %mor, or from a file of word families."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace
from pathlib import Path

from wuglet.analysis.mor.annotations import Annotations
from wuglet.corpora.errors import InputError
from wuglet.corpora.readers.delimited import open_table
from wuglet.corpora.readers.sources import read_text
from wuglet.corpora.terms.words import clean_word

_REQUIRED = {"word": ("word", "form"), "lemmas": ("lemmas", "lemma", "family", "families")}
_OPTIONAL = {"clusters": ("clusters", "cluster")}
_CODE = re.compile(r"[\d|#@*:~&=/()\[\]]")


@dataclass
class Gold:
    """Words that share a lemma are one conflation set. A shared cluster also makes them related."""

    source: str
    lemmas: dict[str, list[str]]
    clusters: dict[str, list[str]] = field(default_factory=dict)
    #: Words that may be derived from another without this gold showing it.
    opaque: frozenset[str] = frozenset()
    #: Whether a missing word is merely unannotated. In a user's list it cannot support a transform.
    partial: bool = False

    def related(self, first: str, second: str) -> bool | None:
        """None where this gold cannot tell."""
        if first not in self.lemmas or second not in self.lemmas or first == second:
            return None
        if first in self.lemmas[second] or not self._keys(first).isdisjoint(self._keys(second)):
            return True
        return None if self._may_derive(first, second) or self._may_derive(second, first) else False

    def _keys(self, word: str) -> set[str]:
        return {word, *self.lemmas[word], *self.clusters.get(word, ())}

    def _may_derive(self, base: str, derived: str) -> bool:
        """Quickly is spelled around quick, and happily around all but the end of happy."""
        return any(
            whole in self.opaque
            and len(whole) >= len(part)
            and part[: max(len(part) - 1, 2)] in whole
            for part in self.lemmas[base]
            for whole in self.lemmas[derived]
        )


def gold_from_mor(annotations: Annotations, pronounced: Container[str]) -> Gold | None:
    lemmas = {word: own.split() for word, own in annotations.lemmas.items() if word in pronounced}
    # Unzip is related to zip, though it is of another family.
    stems = {word: own.split() for word, own in annotations.stems.items()}
    opaque = frozenset(annotations.opaque)
    return Gold("%mor", lemmas, stems, opaque, partial=True) if lemmas else None


def _labels(cell: str) -> list[str]:
    """One that could be a word is spelled as words are. A code, such as n|hen, stays whole."""
    labels = (label.rstrip(".") for label in re.split(r"[\s,;]+", cell))
    return [
        label.lower() if _CODE.search(label) else _spelling(label)
        for label in labels
        if any(map(str.isalnum, label))
    ]


def _spelling(cell: str) -> str:
    return clean_word(cell) or cell.lower()


def read_gold(path: Path) -> Gold:
    """The file as it stands. `with_base_words` makes it ready to score with."""
    gold = Gold(path.name, {})
    table = open_table(str(path), read_text(path), _REQUIRED, _OPTIONAL)
    for line, row in table.rows(keep_na=("word",)):
        if not any(map(str.isalnum, row["word"])):
            raise InputError(f"{path}: line {line} has no word. Fill it in or remove the row.")
        word = _spelling(row["word"])
        gold.lemmas.setdefault(word, []).extend(_labels(row["lemmas"]))
        gold.clusters.setdefault(word, []).extend(_labels(row.get("clusters", "")))
    if not any(gold.lemmas.values()):
        raise InputError(f"{path}: it gives no lemmas. Add rows such as 'dogs,dog'.")
    if table.found["lemmas"].startswith("famil") and not _named_after_members(gold.lemmas):
        # The family "a" has nothing to do with the word.
        gold.lemmas = {word: [f"family {name}" for name in of] for word, of in gold.lemmas.items()}
    return gold


def _named_after_members(families: dict[str, list[str]]) -> bool:
    alike = [name[:2] == word[:2] for word, names in families.items() for name in names]
    return sum(alike) > len(alike) / 2


def with_base_words(gold: Gold, corpus_words: Container[str]) -> Gold:
    """Make `duck,duck`, `duck,` and no row for duck mean the same, given `ducks,duck`.

    A lemma is a word of its own family if the corpus has that word, and otherwise only a name.
    """
    bases = {lemma for word, own in gold.lemmas.items() for lemma in own if lemma != word}
    lemmas = {}
    for word in sorted({*gold.lemmas, *bases}):
        own = set(gold.lemmas.get(word, ()))
        if word in bases and word not in corpus_words:
            own.discard(word)
        elif word in bases or not own:
            own.add(word)
        if own:
            lemmas[word] = sorted(own)
    return replace(gold, lemmas=lemmas)
