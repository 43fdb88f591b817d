"""The researcher's own columns of a probe file, as groups or as measurements."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from wuglet.analysis.runs.tables import Table
from wuglet.corpora.probes import ASKED, OPTIONAL, Probe

#: A column with more different values than this does not sort probes into groups.
_MAX_GROUPS = 60
#: Nor does a numeric one with more than this, which is a measurement.
_MAX_NUMERIC_GROUPS = 7
_NUMBER = re.compile(r"[-+]?(\d+|\d*\.\d+)([eE][-+]?\d+)?")
# Item 007 is not the number 7.
_LABEL = re.compile(r"0\d+")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}|[^,]*")


@dataclass
class ProbeColumns:
    table: Table
    numeric: list[str]
    #: For each column that is mostly numbers, a cell that keeps it from being numeric.
    spoiled: dict[str, str]

    @property
    def groupings(self) -> list[str]:
        most = dict.fromkeys(self.numeric, _MAX_NUMERIC_GROUPS)
        sizes = {name: len(set(values)) for name, values in self.table.items()}
        return [name for name, size in sizes.items() if 1 < size <= most.get(name, _MAX_GROUPS)]


def probe_columns(probes: Sequence[Probe], taken: Container[str]) -> ProbeColumns:
    """A column whose name is `taken` gains `probe_` before it."""
    columns = ProbeColumns({}, [], {})
    for title in probes[0].cells if probes else ():
        if title in ASKED + OPTIONAL:
            continue
        name, cells = "probe_" * (title in taken) + title, [one.cells[title] for one in probes]
        filled = list(dict.fromkeys(filter(None, cells)))
        numbers = _numbers(filled)
        columns.table[name] = cells
        if filled and len(numbers) == len(filled):
            columns.table[name] = list(map(numbers.get, cells))
            columns.numeric.append(name)
        elif len(numbers) > len(filled) / 2:
            columns.spoiled[name] = next(cell for cell in filled if cell not in numbers)
    return columns


def _numbers(cells: list[str]) -> dict[str, Any]:
    """Those cells that are numbers. A comma is decimal, unless all are as doubtful as 1,234."""
    if any(map(_LABEL.fullmatch, cells)):
        return {}
    comma = "," if all(map(_THOUSANDS.fullmatch, cells)) else "."
    texts = {cell: normalize("NFKC", cell).replace(",", comma).replace("−", "-") for cell in cells}
    texts = {cell: text for cell, text in texts.items() if _NUMBER.fullmatch(text)}
    kind = int if all(text.lstrip("+-").isdecimal() for text in texts.values()) else float
    return {cell: kind(text) for cell, text in texts.items()}
