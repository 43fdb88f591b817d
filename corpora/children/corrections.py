"""The user's own word on who is who, from the table that `corpus.children` names."""

from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from wuglet.corpora.children.appearance import fold
from wuglet.corpora.children.roster import Entry, matching
from wuglet.corpora.errors import InputError
from wuglet.corpora.readers.delimited import open_table
from wuglet.corpora.readers.sources import read_text

_COLUMNS = {"child": ("child", "name"), "includes": ("includes", "include", "file", "files")}


def corrected(entries: list[Entry], path: Path) -> list[Entry]:
    """Each row gives a child another listed child, or some files. Later rows win."""
    result = list(entries)
    for line, row in open_table(str(path), read_text(path), _COLUMNS, {}).rows():
        where = f"{path}: line {line}"
        if not (row["child"] and row["includes"]):
            raise InputError(f"{where} needs both a child and what it includes, as in Kasen,Kason.")
        chosen = _included(entries, row["includes"], where)
        known = matching(result, row["child"])
        corpus, _, child = row["child"].rpartition("/")
        corpus = corpus or entries[chosen[0]].corpus
        for entry in result:
            if [entry.label] == known or (
                entry.label in known and entry.corpus == corpus and fold(entry.child) == fold(child)
            ):
                corpus, child = entry.corpus, entry.child
                break
        for number in chosen:
            result[number] = result[number]._replace(corpus=corpus, child=child)
        own = Counter(one.address for one in result if one.label == f"{corpus}/{child}")
        if twice := [address for address, count in own.items() if count > 1]:
            raise InputError(
                f"{where}: {twice[0].document} has both of these children, so they are not one."
            )
    return result


def _included(entries: list[Entry], text: str, where: str) -> list[int]:
    labels = matching(entries, text)
    if len(labels) > 1:
        raise InputError(f"{where}: '{text}' may be {' or '.join(labels)}. Write one of these.")
    if labels:
        return [number for number, one in enumerate(entries) if one.label == labels[0]]
    pattern = fold(text).replace("\\", "/").strip("/")
    patterns = [f"*/{pattern}{ending}" for ending in ("", ".cha", "/*", "#*")]
    chosen = [
        number
        for number, one in enumerate(entries)
        if one.main and any(fnmatchcase(f"/{fold(one.name)}", each) for each in patterns)
    ]
    if not chosen:
        raise InputError(
            f"{where}: no child, file or folder is called '{text}'. `wuglet children PATH` lists "
            f"the children; files have names such as {entries[0].name}."
        )
    return chosen
