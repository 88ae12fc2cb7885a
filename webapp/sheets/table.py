"""Defines `Sheet`, a table of text read from a file, with its `Row` class and size limits."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import tidy

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000  # that hold something
MAX_COLUMNS = 256
SPARE_ROWS = 100  # allowed beyond a caller's limit, for titles, totals and notes
CELLS_PER_ROW = 50  # on average, so that a short table of tiny cells is not slow to read either

# A spreadsheet runs text that starts with one of these signs. The writer puts an apostrophe in
# front, and one more where there are some already, so that the reader can always take one off.
FORMULA = re.compile(r"'*[-=+@＝＋－＠\t\r]")
_ERROR = re.compile(
    r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d{3}", re.IGNORECASE
)


class Format(StrEnum):
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"
    XLS = "xls"
    ODS = "ods"
    JSON = "json"


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it; in JSON, entries count from 1 and their keys are row 0
    cells: tuple[str, ...]

    def cell(self, column: int | None) -> str:
        """Return the text in a column, counted from 0, or "" if there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def start(self) -> int:
        """Return the index of the first cell that is not blank."""
        return next((index for index, cell in enumerate(self.cells) if cell), len(self.cells))

    @property
    def end(self) -> int:
        """Return the index just past the last cell that is not blank, or 0 if all are blank."""
        return max((index for index, cell in enumerate(self.cells, 1) if cell), default=0)


@dataclass(frozen=True)
class Remark:
    """A note or warning for the user about how their file was read.

    `template` is its English text, with placeholders for `values`. It is translated when it is
    shown.
    """

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template % self.values


@dataclass(frozen=True)
class Sheet:
    """A table of text read from a spreadsheet's worksheet, a JSON list, or text such as CSV.

    `rows` holds its numbered rows, with blank rows left out. It also records the source's
    format, encoding and separator, and any remarks for the user on how it was read.
    """

    rows: tuple[Row, ...]
    format: Format
    encoding: str = ""
    separator: str = ""
    sheet: str = ""  # a worksheet's name, or the key above a JSON list
    document: Any = field(default=None, compare=False, repr=False)  # the whole of a JSON file
    remarks: tuple[Remark, ...] = ()

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


class Rows:
    """Collects a sheet's rows as they are read, tidying each cell's text and skipping blank rows.

    Adding a row raises `TooLarge` once there are too many rows, columns or cells.
    """

    def __init__(self, max_rows: int, *, unescape: bool = True) -> None:
        self.kept: list[Row] = []
        self._max_rows, self._cells = max_rows, 0
        self._unescape = unescape

    def add(self, number: int, cells: list[str]) -> None:
        if any(cells[MAX_COLUMNS:]):
            raise too_wide(number)
        # A blank row takes about as long to skip as a few cells take to tidy.
        self._cells += 5 + len(cells) - cells.count("")
        if self._cells > self._max_rows * CELLS_PER_ROW:
            raise too_many_cells(self._max_rows)
        if not any(cells):
            return
        tidied = tuple(self._text(cell) if cell else "" for cell in cells[:MAX_COLUMNS])
        if any(tidied):
            self.kept.append(Row(number, tidied))
        if len(self.kept) > self._max_rows + SPARE_ROWS:
            raise too_long(self._max_rows)

    def _text(self, cell: str) -> str:
        text = tidy(cell)
        return text[1:] if self._unescape and text[:1] == "'" and FORMULA.match(text) else text


def too_large() -> InputError:
    return TooLarge("The file is larger than 5 MB.")


def too_wide(row: int) -> InputError:
    return TooLarge("Row %(row)s has more than %(limit)s columns.", row=row, limit=MAX_COLUMNS)


def too_long(max_rows: int) -> InputError:
    return TooLarge("The file has too many rows: more than %(limit)s.", limit=f"{max_rows:,}")


def too_many_cells(max_rows: int) -> InputError:
    return TooLarge(
        "The file has too many cells: more than %(limit)s. "
        "Delete the columns and blank rows that are not needed.",
        limit=f"{max_rows * CELLS_PER_ROW:,}",
    )


def is_error(cell: str) -> bool:
    """Check whether a cell is what a spreadsheet shows for a failed formula, such as #N/A."""
    return _ERROR.fullmatch(cell) is not None


def spans(numbers: Iterable[int], limit: int = 12) -> str:
    """Write row numbers as ranges for a message, cut short after `limit` ranges.

    >>> spans([9, 3, 4, 5])
    '3-5, 9'
    """
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    shown = [str(first) if first == last else f"{first}-{last}" for first, last in runs[:limit]]
    return ", ".join(shown + ["…"] * (len(runs) > len(shown)))


def column_letter(column: int) -> str:
    """Return a spreadsheet's letters for a column that is counted from 0.

    >>> column_letter(0), column_letter(27)
    ('A', 'AB')
    """
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)
