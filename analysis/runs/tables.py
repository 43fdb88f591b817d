"""The tables of a run folder. In memory, a table is a dict of equally long columns."""

import csv
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from wuglet.corpora.arrays import Array
from wuglet.corpora.disk.storage import write_text

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = dict[str, list[Any]]

# A spreadsheet would run a cell that starts like this as a formula; an apostrophe stops it.
_FORMULA = re.compile("'*[-=+@\t\r]")
_ANY_FORMULA = re.compile(f"\0{_FORMULA.pattern}")
_NEED_QUOTES = '",\r\n'
_QUOTED = re.compile(f"[{_NEED_QUOTES}]")
_DECIMALS = 4


def from_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return {name: list(column) for name, column in zip(columns, values, strict=True)}


def as_list(column: Any) -> list[Any]:
    return column.tolist() if hasattr(column, "tolist") else list(column)


def as_table(columns: Mapping[str, Any]) -> Table:
    """From a DataFrame, or from a dict of lists or arrays."""
    return {str(name): as_list(values) for name, values in columns.items()}


def pair_name(base: str, derived: str) -> str:
    """As an example in a cell. A citation form stands alone."""
    return base if base == derived else f"{base}/{derived}"


def transform_name(side: str, s1: str, s2: str) -> str:
    """A suffix is the usual side, and goes unnamed."""
    return f"{side} " * (side != "suffix") + f"({s1}, {s2})"


def text_columns(table: Table) -> list[str]:
    """Those to be read as text whatever they hold, so that "nan" and "007" stay words."""
    return [
        name
        for name, values in table.items()
        if values and isinstance(values[0], str) and set(map(type, values)) <= {str, np.str_}
    ]


def _cell(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return _numbers(np.array([value]))[0]
    if not isinstance(value, str):
        return "" if value is None else str(value)
    if _FORMULA.match(value):
        value = "'" + value
    return '"' + value.replace('"', '""') + '"' if _QUOTED.search(value) else value


def _numbers(values: Array) -> list[str]:
    distinct, places = np.unique(np.round(values, _DECIMALS) + 0.0, return_inverse=True)
    written = ["" if number != number else repr(number) for number in distinct.tolist()]
    return np.array(written, object)[places].tolist()


def _are_plain(texts: list[str]) -> bool:
    """Whether none needs quotes or a guard. One pass over them all is quicker than one for each."""
    joined = "\0" + "\0".join(texts)
    return not (_ANY_FORMULA.search(joined) or any(mark in joined for mark in _NEED_QUOTES))


def _cells(values: list[Any]) -> list[str]:
    """Each distinct value is written once, which is what makes this faster than csv.writer."""
    kinds = set(map(type, values))
    if kinds == {str} and _are_plain(values):
        return values
    kinds.discard(type(None))
    if kinds <= {float, np.float64}:
        return _numbers(np.array(values, float))
    # True and 1 are one key to a dict.
    if len(kinds) > 1 or not kinds <= {str, int, bool}:
        return list(map(_cell, values))
    return list(map({value: _cell(value) for value in set(values)}.__getitem__, values))


def write_table(path: Path, table: Mapping[str, Iterable[Any]]) -> None:
    columns = ([_cell(name), *_cells(list(values))] for name, values in table.items())
    # A row of one empty cell would be read as no row.
    lines = [",".join(row) or '""' for row in zip(*columns, strict=True)]
    write_text(path, "\n".join(lines) + "\n")


def unguarded(cell: str) -> str:
    """The text as it was before it was made safe for spreadsheets."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_table(path: Path, text: Collection[str]) -> "pd.DataFrame":
    import pandas as pd

    with path.open(encoding="utf-8-sig") as file:
        missing = {name: [""] for name in next(csv.reader(file), ()) if name not in text}
    converters = dict.fromkeys(text, unguarded)
    frame = pd.read_csv(path, converters=converters, keep_default_na=False, na_values=missing)
    for name in missing:
        if frame[name].dtype.kind == "O":
            frame[name] = frame[name].map(lambda v: unguarded(v) if isinstance(v, str) else v)
    return frame


def to_frame(table: Table) -> "pd.DataFrame":
    """The table as `read_table` would give it, had it been written."""
    import pandas as pd

    columns = {name: [np.nan if v is None else v for v in values] for name, values in table.items()}
    return pd.DataFrame(columns).round(_DECIMALS)
