"""The tables of a run folder. In memory, a table is a dict of equally long columns."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from wuglet.corpora.storage import write_text

if TYPE_CHECKING:
    import pandas as pd

Table: TypeAlias = dict[str, list[Any]]

# A spreadsheet would run a cell that starts like this as a formula; an apostrophe stops it.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_DECIMALS = 4


def from_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> Table:
    values = list(zip(*rows, strict=True)) or [()] * len(columns)
    return {name: list(column) for name, column in zip(columns, values, strict=True)}


def as_list(column: Any) -> list[Any]:
    return column.tolist() if hasattr(column, "tolist") else list(column)


def as_table(columns: Mapping[str, Any]) -> Table:
    """From a DataFrame, or from a dict of lists or arrays."""
    return {str(name): as_list(values) for name, values in columns.items()}


def text_columns(table: Table) -> list[str]:
    """Those to be read as text whatever they hold, so that "nan" and "007" stay words."""
    return [
        name
        for name, values in table.items()
        if values and isinstance(values[0], str) and set(map(type, values)) <= {str, np.str_}
    ]


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) else value
    if isinstance(value, float | np.floating):
        return "" if value != value else float(np.round(value, _DECIMALS)) + 0.0
    return value


def _cells(column: Iterable[Any]) -> list[Any]:
    """`_cell` for a whole column, without a call for each value where they are of one type."""
    values = list(column)
    kinds = set(map(type, values))
    if kinds == {float}:
        return ["" if x != x else x for x in (np.round(values, _DECIMALS) + 0.0).tolist()]
    if len(kinds) == 1:
        return list(map({value: _cell(value) for value in set(values)}.get, values))
    return list(map(_cell, values))


def write_table(path: Path, table: Mapping[str, Iterable[Any]]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table)
    writer.writerows(zip(*map(_cells, table.values()), strict=True))
    write_text(path, text.getvalue())


def unguarded(cell: str) -> str:
    """The text as it was before it was made safe for spreadsheets."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def read_table(path: Path, text: Collection[str]) -> "pd.DataFrame":
    import pandas as pd

    missing = {str(name): [""] for name in pd.read_csv(path, nrows=0) if name not in text}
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
