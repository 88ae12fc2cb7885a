"""Finds the weapon list in an imported file.

It works out which sheet holds the list, which row has the column titles, which column
holds which field, and which rows to skip.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from webapp.admin.transfer.lists.columns import (
    FIELDS,
    REQUIRED,
    guess_columns,
    header_of,
    recognise,
    title_row,
)
from webapp.admin.transfer.lists.document import is_document
from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.game.roster import SLOTS
from webapp.game.words import USUAL_WORDS, Words
from webapp.sheets.headers import Header
from webapp.sheets.reading import read_tables
from webapp.sheets.table import Format, Row, Sheet, column_letter


@dataclass(frozen=True)
class Corrections:
    """An admin's instructions for reading an imported file.

    They can set the encoding, the separator, the sheet, the header row, which column holds
    which field, and the rows to skip. Whatever is not set is detected automatically.
    """

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    header_row: int | None = None  # 0 if there is no header
    columns: Mapping[str, str] = field(default_factory=dict)  # by field: title, letter or ""
    skip_rows: str = ""  # such as "9-11,14", or "0" for none


@dataclass(frozen=True)
class ListLayout:
    """A description of where the weapon list is in an uploaded file.

    `table` is the sheet that holds the list. `header` gives the row of column titles, and
    says which column holds which field. `skipped` holds the numbers of the rows to ignore.
    `guesses` names what had to be guessed about the file, such as "encoding" or "sheet".
    The admin should confirm each guess.
    """

    table: Sheet
    header: Header
    sheets: list[str]
    # What a person should confirm: any of "encoding", "sheet", "header", "columns" and "rows".
    guesses: frozenset[str]
    skipped: frozenset[int]  # the numbers of rows that are not part of the list
    settled: frozenset[str] = frozenset()  # fields whose column a person chose by its letter
    own_titles: bool = False  # its titles are not known ones, but look like those of a theme

    @cached_property
    def titles(self) -> dict[str, str]:
        """Map each spreadsheet column's letter to its display label, such as "B" to "B (Name)"."""
        return {column_letter(column): self.title(column) for column in range(self.table.width)}

    @property
    def is_in_order(self) -> bool:
        """Say whether the list's leftmost columns are name, main, sub and special, in that order.

        Any of the four may be missing. For example, "name, sub, special, class" is in order,
        but "class, name, sub, special" and "name, special, sub" are not.
        """
        found = self.header.columns
        order = [found[name] for name in ("name", "main", "sub", "special") if name in found]
        return order == list(range(len(order)))

    def title(self, column: int) -> str:
        """Return a label for a column of the imported file, such as "B (Name)".

        `column` counts from 0. The label is the column's spreadsheet letter, followed by its
        title if it has one. In a JSON file, the label is just the property name, such as "name".
        """
        title = self.header.row.cell(column)[:60]
        if self.table.format == Format.JSON and title:
            return title
        return f"{column_letter(column)} ({title})" if title else column_letter(column)


def read_layout(source: bytes | str, given: Corrections, words: Words = USUAL_WORDS) -> ListLayout:
    """Parse a file, and return where its weapon list is: the sheet, header row and columns.

    `source` is the file's content, or pasted text. `given` holds the admin's own choices, such as
    the encoding or the sheet, which override what would be detected. The roster's `words` are
    accepted as column titles, besides the standard ones.
    """
    tables = read_tables(source, encoding=given.encoding, separator=given.separator)
    if is_document(tables[0].document):
        empty = replace(tables[0], rows=(Row(0, REQUIRED),), sheet="weapons")
        tables = [next((table for table in tables if table.sheet == "weapons"), empty)]
    headers = [header_of(table, words) for table in tables]
    scores = [sum(name in header.columns for name in REQUIRED) for header in headers]
    sheets = [table.sheet for table in tables]
    if given.sheet and given.sheet not in sheets:
        raise InputError(
            "There is no sheet “%(name)s”. The file has: %(choices)s.",
            field="sheet",
            name=given.sheet[:80],
            choices=", ".join(sheets) or "-",
        )
    chosen = sheets.index(given.sheet) if given.sheet else scores.index(max(scores))
    table, header = tables[chosen], headers[chosen]
    if given.header_row is not None:
        row = next((row for row in table.rows if row.number == given.header_row), None)
        if row is None and given.header_row:
            raise InputError("Row %(row)s is empty.", field="header_row", row=given.header_row)
        row = row or Row(0, ())
        header = Header(row, header_of(replace(table, rows=(row,)), words).columns)
    all_given = all(given.columns.get(name) for name in REQUIRED)
    guessed, found = {}, header
    if given.header_row != 0 and not header.columns.keys() & {"sub", "special"}:
        row = header.row if given.header_row else title_row(table)
        guessed = guess_columns(table, row) if row else {}
        if row and (guessed or not header.columns):
            header = Header(row, recognise(row.cells) if all_given else guessed)
    header = _corrected(table, header, given.columns)
    settled = frozenset(
        name
        for name, column in header.columns.items()
        if given.columns.get(name, "").upper() == column_letter(column)
    )
    skipped = _numbered(table, given.skip_rows) if given.skip_rows else _other_tables(table, header)
    # One known word may be a card's. Two show a header, and so does a title that a person named.
    is_known = found.row == header.row and len(found.columns) > 1
    is_known |= any(text and name not in settled for name, text in given.columns.items())
    is_presumed = header.row.number and not is_known and header.columns.keys() >= {*REQUIRED}
    doubts = {
        "encoding": table.encoding and not (given.encoding or table.encoding.startswith("UTF")),
        "sheet": scores.count(len(REQUIRED)) > 1 and not given.sheet,
        "header": is_presumed and given.header_row is None,
        "columns": guessed and not all_given,
        "rows": skipped and not given.skip_rows,
    }
    guesses = frozenset(name for name, doubted in doubts.items() if doubted)
    return ListLayout(table, header, sheets, guesses, skipped, settled, bool(guessed))


def parts_in(row: Row, header: Header) -> list[str]:
    """Return `[sub name, special name]` from one row of an imported weapon list.

    `header` says which columns hold the names. If a part's English name is blank, its
    Japanese name is returned instead.
    """
    at = header.columns.get
    return [row.cell(at(slot)) or row.cell(at(f"{slot}_ja")) for slot in ("sub", "special")]


def _other_tables(table: Sheet, header: Header) -> frozenset[int]:
    """Return the numbers of the rows that seem to belong to unrelated tables below a weapon list.

    A block of rows counts as such a table if it follows a blank row, and names none of the mains,
    subs, specials or weapon classes (such as Shooter) that occur in the list above it.
    """
    rows = [row for row in table.rows if row.number > header.row.number]
    runs = groupby(enumerate(rows), key=lambda item: item[1].number - item[0])
    blocks = [[row for _, row in run] for _, run in runs] if table.format != Format.JSON else []
    shared = [column for name, column in header.columns.items() if name in (*SLOTS, "class")]
    known: set[str] = set()
    others: set[int] = set()
    for block in blocks:
        parts = {fold(row.cell(column)) for row in block for column in shared} - {""}
        is_table = sum(any(parts_in(row, header)) for row in block) > 1
        is_titled = any({*REQUIRED} <= recognise(row.cells).keys() for row in block[:2])
        if known and is_table and not (parts & known or is_titled):
            others |= {row.number for row in block}
        else:
            known |= parts
    return frozenset(others)


def _numbered(table: Sheet, text: str) -> frozenset[int]:
    """Parse row numbers written like "9-11,14", and return them as a set.

    Numbers that match no row of the sheet `table` are left out. Raise `InputError` if
    `text` cannot be parsed.
    """
    found = [re.fullmatch(r"(\d{1,7})(?:-(\d{1,7}))?", it) for it in fold(text).split(",")[:500]]
    if not all(found):
        raise InputError("Write the rows to leave out as in 9-11,14, or 0 for none.")
    ranges = [range(int(it[1]), int(it[2] or it[1]) + 1) for it in found if it]
    return frozenset(row.number for row in table.rows if any(row.number in r for r in ranges)) - {0}


def _corrected(table: Sheet, header: Header, given: Mapping[str, str]) -> Header:
    letters = {column_letter(column).lower(): column for column in range(table.width)}
    titles = {fold(title): column for column, title in enumerate(header.row.cells)}
    chosen = {}
    for name, text in given.items():
        if name not in FIELDS:
            raise InputError("The field must be one of %(choices)s.", choices=", ".join(FIELDS))
        if text:
            # Capitals such as B are a letter first; anything else is a title first.
            places = titles | letters if text.isupper() else letters | titles
            if fold(text) not in places:
                raise InputError("There is no column “%(name)s”.", name=text[:80])
            chosen[name] = places[fold(text)]
    kept = {
        name: column
        for name, column in header.columns.items()
        if name not in given and column not in chosen.values()
    }
    return Header(header.row, kept | chosen)
