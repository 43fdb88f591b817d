"""The learner's last slots and transforms, each with the categories that %mor gives its forms."""

import numpy as np

from wuglet.analysis.acquisition.labels import Labelled, Labeller
from wuglet.analysis.english.brown import readable
from wuglet.analysis.runs.tables import Table, from_rows, pair_name
from wuglet.corpora.arrays import Array

_EXAMPLES = 4


def _names(labeller: Labeller, labels: Array) -> list[str]:
    return ["; ".join(readable(labeller.names[n]) for n in np.flatnonzero(row)) for row in labels]


def slot_labels(labeller: Labeller, last: Labelled, counts: Array) -> Table:
    """`counts` are the words' frequencies, by which the examples are chosen."""
    lexeme, slot, productive = last.analyses
    made = np.flatnonzero((slot >= 0) & (lexeme != np.arange(len(lexeme))))
    of_bases = labeller.label(lexeme[made], slot[made], last.placed[made], len(productive))
    labels, base_labels = (_names(labeller, side) for side in (last.of_slot, of_bases))
    rows, words = [], labeller.words
    for number in np.flatnonzero(np.bincount(slot[slot >= 0])).tolist():
        forms = np.flatnonzero(slot == number)
        common = forms[np.argsort(-counts[forms], kind="stable")[:_EXAMPLES]]
        examples = " ".join(pair_name(words[lexeme[n]], words[n]) for n in common)
        rows.append(
            (
                *(number + 1, labels[number], base_labels[number], bool(productive[number])),
                *(len(forms), examples),
            )
        )
    rows.sort(key=lambda row: -row[4])
    return from_rows(("slot", "label", "base_label", "productive", "forms", "examples"), rows)


def transform_labels(labeller: Labeller, pairs: Table) -> Table:
    numbers = labeller.numbers
    transforms: dict[tuple[str, ...], int] = {}
    names = zip(pairs["side"], pairs["s1"], pairs["s2"], strict=True)
    groups = np.array([transforms.setdefault(name, len(transforms)) for name in names], int)
    sides = [np.array([numbers[word] for word in pairs[s]], int) for s in ("derived", "base")]
    right = labeller.related(sides[1], sides[0])
    labels = (
        _names(labeller, labeller.label(forms, groups, right, len(transforms))) for forms in sides
    )
    rows = [(*name, *own) for name, *own in zip(transforms, *labels, strict=True)]
    columns = ("side", "s1", "s2", "label", "base_label")
    return from_rows(columns, [row for row in rows if row[0] != "whole"])
