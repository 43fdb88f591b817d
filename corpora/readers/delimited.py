"""Tables as people save them: any common separator, any letter case, a title above the header."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from unicodedata import normalize

from wuglet.corpora.errors import InputError

_SEPARATORS = "\t,;|"
_LINES_ABOVE_HEADER = 30

#: For each field, the column names that may hold it, best first.
Columns = Mapping[str, Sequence[str]]


class NoHeaderError(InputError):
    """The file lacks the columns asked for."""


@dataclass(frozen=True)
class UserTable:
    location: str
    text: str
    separator: str
    header_line: int
    header: list[str]
    #: The column name found for each field.
    found: dict[str, str]

    def rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row's line number and fields, without empty rows and repeats of the header."""
        places = {field: self.header.index(name) for field, name in self.found.items()}
        width = len(self.header)
        for line, cells in self._cells():
            if not any(cells) or (_name(cells[0]) == self.header[0] and self._is_header(cells)):
                continue
            if any(cells[width:]):
                raise InputError(
                    f"{self.location}: line {line} has more cells than the header. "
                    f"Put quotes around any cell that contains {self.separator!r}."
                )
            cells += [""] * (width - len(cells))
            yield line, {field: cells[place] for field, place in places.items()}

    def _is_header(self, cells: list[str]) -> bool:
        return list(map(_name, cells)) == self.header

    def _cells(self) -> Iterator[tuple[int, list[str]]]:
        lines = islice(io.StringIO(self.text), self.header_line, None)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        line = self.header_line + 1
        try:
            for cells in reader:
                # A quote left open would swallow the rows that follow it.
                if any("\n" in cell and self._swallowed_row(cell) for cell in cells):
                    raise csv.Error("a quote is not closed")
                yield line, [normalize("NFKC", cell).strip() for cell in cells]
                line = self.header_line + reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{self.location}: line {line}: {error}. Check its quotes and its length."
            ) from None

    def _swallowed_row(self, cell: str) -> bool:
        return cell.split("\n")[1].count(self.separator) >= len(self.header) - 1


def _name(cell: str) -> str:
    return re.sub(r"[\W_]+", "_", normalize("NFKC", cell).lower()).strip("_")


def open_table(location: str, text: str, required: Columns, optional: Columns) -> UserTable:
    """Find the first line that names every required field."""
    for number, line in enumerate(islice(io.StringIO(text), _LINES_ABOVE_HEADER), 1):
        for separator in _SEPARATORS:
            header = [_name(cell) for cell in line.split(separator)]
            if not all(set(names) & set(header) for names in required.values()):
                continue
            header = [_name(cell) for cell in next(csv.reader([line], delimiter=separator))]
            found = {
                field: present[0]
                for field, names in {**required, **optional}.items()
                if (present := [name for name in names if name in header])
            }
            if twice := [name for name in found.values() if header.count(name) > 1]:
                raise InputError(f"{location}: two columns are named '{twice[0]}'. Rename one.")
            if required.keys() <= found.keys():
                return UserTable(location, text, separator, number, header, found)
    first = text.lstrip().partition("\n")[0][:80]
    raise NoHeaderError(
        f"{location}: no header with the columns {', '.join(required)}; the file begins "
        f"{first!r}. Add or rename the columns."
    )
