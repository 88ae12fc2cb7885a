"""Finds a sheet's header row, even below title rows, and matches its headings to known fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from webapp.core.errors import N_
from webapp.core.spelling import fold, skeleton
from webapp.sheets.table import Remark, Row, Sheet, column_letter

_ROWS_SEARCHED = 50
_TWINS = N_(
    "Columns %(first)s and %(second)s are both titled “%(title)s”, and differ in row %(row)s. "
    "Choose one by its letter."
)

Recogniser = Callable[[Sequence[str]], dict[str, int]]


@dataclass(frozen=True)
class Header:
    """A sheet's row of column headings, and which column holds each expected kind of data.

    For example, `columns["name"]` is the index of the column whose heading was recognised as
    "name".
    """

    row: Row
    columns: dict[str, int]  # by field, counted from 0

    def body(self, table: Sheet) -> list[Row]:
        """Return the rows of `table` below this header row, skipping any copies of the header."""
        return [
            row
            for row in table.rows
            if row.number > self.row.number and row.cells != self.row.cells
        ]

    def above(self, table: Sheet) -> list[int]:
        """Return the numbers of the rows that lie above this header row in the sheet `table`."""
        return [row.number for row in table.rows if 0 < row.number < self.row.number]

    def twin(self, table: Sheet, column: int) -> Remark | None:
        """Return a warning if another column has the same heading as `column` but different values.

        For example, the sheet `table` may have two columns headed "Name" that disagree in
        some row. The indexes in `self.columns` are skipped when looking for the other
        column. Return None if there is nothing to warn of.
        """
        title, used = self.row.cell(column), {column, *self.columns.values()}
        for other, text in enumerate(self.row.cells):
            is_twin = title and skeleton(text) == skeleton(title) and other not in used
            for row in self.body(table) if is_twin else ():
                if row.cell(other) and fold(row.cell(other)) != fold(row.cell(column)):
                    first, second = map(column_letter, sorted((column, other)))
                    values = {"first": first, "second": second, "title": title[:60]}
                    return Remark(_TWINS, values | {"row": row.number})
        return None


def by_names(names: Mapping[str, Iterable[str]]) -> Recogniser:
    """Make a function that recognises column headings by their text.

    `names` maps each field to the headings accepted for it, with the preferred heading
    first. The returned function takes a row's cells and returns {field: column index}.
    It ignores case, spaces and common punctuation such as dots and hyphens.

    >>> by_names({"name": ["name", "player"]})(["No.", "PLAYER"])
    {'name': 1}
    """
    wanted = {field: [skeleton(name) for name in spellings] for field, spellings in names.items()}

    def recognise(cells: Sequence[str]) -> dict[str, int]:
        titles = [skeleton(cell[:100]) for cell in cells]
        columns: dict[str, int] = {}
        for field, spellings in wanted.items():
            found = (titles.index(name) for name in spellings if name in titles)
            column = next((index for index in found if index not in columns.values()), None)
            if column is not None:
                columns[field] = column
        return columns

    return recognise


def find_header(table: Sheet, recognise: Recogniser) -> Header | None:
    r"""Find a sheet's header, which is the row near the top that has the most known headings.

    `recognise` takes a row's cells. It returns {field name: column index} for the
    headings that it knows. If rows tie, the earliest wins. Return None if no row has a
    known heading.

    >>> from webapp.sheets.reading import read_table
    >>> table = read_table("Friday,\nNo.,Player Name\n1,Player 1")
    >>> header = find_header(table, by_names({"name": ["name", "player name"]}))
    >>> header.row.number, header.columns
    (2, {'name': 1})
    """
    rows = [row for row in table.rows[:1] if not row.number] or table.rows[:_ROWS_SEARCHED]
    found = (Header(row, recognise(row.cells)) for row in rows)
    return max((it for it in found if it.columns), key=lambda it: len(it.columns), default=None)
