"""Separates a sheet's data from the titles, totals, notes and row or column names around it.

All code that imports sheets shares these patterns and rules, so that it leaves out the same rows.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from webapp.core.errors import N_, InputError
from webapp.sheets.table import Remark, Row, column_letter, is_error, spans

GRID_ROWS = 200  # far more than a lab can use, and few enough to read at once

_TOTAL = re.compile(
    r"((grand|sub|row|column|rank)[ -]?)?totals?( (players|entries|weapons|rows|count|cost))?"
    r"|sum|Σ|(ランクの)?[合総小]?計|合計人数",
    re.IGNORECASE,
)
_NOTE = re.compile(
    r"#(?!\d)|//|※|(notes?|sources?):|(last )?(updated|generated|exported)\b|出典|備考"
    r"|\d+ (weapons|players|rows)$",
    re.IGNORECASE,
)
_CORNER = re.compile(
    r"\(?((worker|job|task|agent|machine|person|player|seat|hand|name|cost|unit"
    r"|employee)s?|who|担当者?|作業者|名前|コスト|手札|席|プレイヤー|単位)\)?|\D+[/\\]\D+",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"[-+]?[\d.,]+e[-+]?\d+", re.IGNORECASE)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NOT_A_NAME = re.compile(
    r"\S+@\S+\.\S+|https?://.*|.*\.(png|jpe?g|gif|webp|svg)"
    r"|.*(\d:\d\d|\d[-/.]\d\d?[-/.]\d|\d ?月 ?\d+ ?日|\d時).*"
    rf"|(\w+,? )?({_MONTH}[ -]\d\d?(st|nd|rd|th)?|\d\d?(st|nd|rd|th|\.)?[ -]{_MONTH})([-, ]+\d+)?"
    r"|\W*\d[\W\d]*([ap]\.?m\.?|st|nd|rd|th|k|bb|chips|pts|usd|eur|gbp|yen|[円点位番])",
    re.IGNORECASE,
)


def is_word(cell: str) -> bool:
    """Return whether a spreadsheet cell holds text, meaning at least one letter or emoji.

    Other pictorial symbols, such as ★, count too. A number such as 1e5 does not, nor does a
    formula's error such as #N/A.
    """
    has_letters = any(letter.isalpha() or letter > "\u2500" for letter in cell[:100])
    return has_letters and not (is_error(cell) or _SCIENTIFIC.fullmatch(cell))


def is_name(cell: str) -> bool:
    """Say whether a cell's text could be a name.

    It must contain a letter or a symbol such as an emoji. It must not be a number, a
    formula error, a date, a time, an amount such as "50 chips", an e-mail address, a URL,
    or the name of an image file.
    """
    return is_word(cell) and not _NOT_A_NAME.fullmatch(cell[-100:])


def is_total(cell: str) -> bool:
    """Check whether a cell labels a total, as "Totals", "合計" and "Total: 12" do."""
    return _TOTAL.fullmatch(cell.rstrip("0123456789,.:：=()（）人名件 ")) is not None


def is_note(cell: str) -> bool:
    """Check whether a cell labels a total, or begins a comment or footnote, as "Note:" does."""
    return is_total(cell) or (_NOTE.match(cell) is not None and not is_error(cell))


def is_corner(cell: str) -> bool:
    """Check whether text reads like the top-left cell of a table with named rows and columns.

    That is a usual title for the row names, such as "Player" or "Jobs", or two titles with
    a slash between them, such as "Worker/Task".
    """
    return _CORNER.fullmatch(cell) is not None


def below_titles(rows: Sequence[Row]) -> list[Row]:
    """Return a sheet's rows without the titles at the top.

    A title is a row at the top that has at most one filled cell. The titles are kept,
    though, if the sheet may be a plain one-column list. That is so in two cases:

    - The titles make up half of the rows or more.
    - A row further down also has at most one filled cell. The last row does not count.
    """
    wide = [len(row.filled) > 1 for row in rows]
    first = wide.index(True) if True in wide else 0
    return list(rows[first:] if 2 * first < len(rows) and all(wide[first:-1]) else rows)


def above_totals(rows: Sequence[Row]) -> list[Row]:
    """Return a sheet's rows without any rows of totals or footnotes at the end."""

    def is_footer(row: Row) -> bool:
        return is_total(row.filled[0]) or (len(row.filled) == 1 and is_note(row.filled[0]))

    kept = list(rows)
    while kept and kept[-1].filled and is_footer(kept[-1]):
        kept.pop()
    return kept


def trim_grid(rows: Sequence[Row], is_label: Callable[[str], bool], *, short: int = 1) -> list[Row]:
    """Return a sheet's header row, if it has one, followed by its rows of values.

    Titles, footnotes and extra headers, such as a row of units, are dropped.
    `is_label(cell)` is true for a name and false for a value. `short` is how many cells
    shorter than the rows of values a row may be and still count as the header.

    Raise `InputError` if a row just above or below the values holds only a name. That row
    is ambiguous: it could be a title, or a row whose values are all blank.
    """

    def holds_values(row: Row) -> bool:
        labels = sum(map(is_label, row.filled))
        values = len(row.filled) - labels
        return values > 0 and labels <= values + ("" in row.cells)

    places = [place for place, row in enumerate(rows) if holds_values(row)]
    if not places:
        return [row for row in rows if row.filled]
    first, last = places[0], places[-1]
    width = max(rows[place].end for place in places)
    left = min(rows[place].start for place in places)
    named = any(is_label(rows[place].cell(left)) for place in places)

    def is_name_alone(row: Row) -> bool:
        name = row.cell(left)
        is_short = is_label(name) and name.count(" ") < 2 and not is_note(name)
        return named and row.filled == [name] and is_short

    def is_heading(row: Row) -> bool:
        return len(row.filled) > 1 and width - short <= row.end <= width + 1

    def is_extra_heading(row: Row) -> bool:
        unnamed = not row.cell(left) or is_corner(row.cell(left))
        has_no_number = named and not re.search(r"\d", "".join(row.cells))
        return unnamed and len(row.filled) > 1 and (has_no_number or all(map(is_label, row.filled)))

    top = first
    while top and is_name_alone(rows[top - 1]):
        top -= 1
    if top and is_heading(rows[top - 1]):
        first = top - 1
    while first and is_extra_heading(rows[first - 1]):
        first -= 1
    # A row as wide as the others is no footnote: it is kept, to be read or refused.
    while rows[last + 1 :] and len(rows[last + 1].cells) == width and rows[last + 1].filled[1:]:
        last += 1
    is_headed = not is_label(rows[first].cell(left)) or not holds_values(rows[first])
    for outside, inside in (last + 1, last), (-1 if is_headed else first - 1, first):
        row = rows[outside] if 0 <= outside < len(rows) else Row(0, ())
        touches = abs(row.number - rows[inside].number) == 1 and len(row.cells) >= width
        if touches and is_name_alone(row) and not is_total(rows[inside].cell(left)):
            raise InputError(
                "Row %(row)s holds only “%(text)s”. If that is a title or a note, delete the row. "
                "If it is a name, type - in one of its blank cells.",
                row=row.number,
                text=row.filled[0][:20],
            )
    body = first + 1
    while body < last and is_extra_heading(rows[body]):
        body += 1
    # Units and the titles of groups repeat, so the names are the row with the most different cells.
    return [max(rows[first:body], key=lambda row: len(set(row.filled))), *rows[body : last + 1]]


def with_names_first(
    rows: Sequence[Sequence[str]], is_label: Callable[[str], bool]
) -> tuple[list[list[str]], list[int]]:
    """Move the column of row names to the front of a sheet of numbers, and drop columns of notes.

    Names and notes are both columns of words. The leftmost such column is taken as the
    names, and the others as notes. A column of words that lies between columns of numbers
    is left alone. `is_label(cell)` says whether a cell is a word rather than a number.

    Return the new rows, and the indexes of the dropped columns.

    >>> with_names_first([["n", "who", "note"], ["1", "a", "c"], ["2", "b", "d"]], str.isalpha)
    ([['who', 'n'], ['a', '1'], ['b', '2']], [2])
    """
    width = max(map(len, rows))
    filled = [
        [row[column] for row in rows[1:] if column < len(row) and row[column]]
        for column in range(width)
    ]
    worded = [c for c, cells in enumerate(filled) if len(cells) > 1 and all(map(is_label, cells))]
    numeric = [c for c, cells in enumerate(filled) if cells and c not in worded]
    beside = [c for c in worded if numeric and not numeric[0] < c < numeric[-1]]
    # A first column that is partly words, such as 1, 2, Total, holds the names already.
    is_named = beside and numeric[0] < beside[0] and any(map(is_label, filled[numeric[0]]))
    names = [] if is_named else beside[:1]
    order = [*names, *(column for column in range(width) if column not in beside)]
    arranged = [
        [row[c] if c < len(row) else "" for c in order if c < len(row) or c in names]
        for row in rows
    ]
    return arranged, [column for column in beside if column not in names]


def split_names(
    rows: Sequence[list[str]],
    is_label: Callable[[str], bool],
    is_sum: Callable[[str], bool] = is_total,
    *,
    is_headed: bool = False,
) -> tuple[list[str], list[str], list[list[str]]]:
    """Split rows of text cells into three lists: row names, column names and data rows.

    `is_label(cell)` says whether a cell is a word rather than a value. `is_sum(cell)` says
    whether it is a heading such as "Total".

    The first row gives the column names if it holds mostly words, or a heading such as
    "Total". The first column gives the row names by the same rule. If the rows or the
    columns have no names, that list is empty. Pass `is_headed` if the first row is already
    known to hold names.

    Numbers can be names too, if the top-left cell is blank or is a title such as "Job":

    >>> split_names([["Job", "1", "2"], ["Ann", "9", "2"]], str.isalpha)
    (['Ann'], ['1', '2'], [['9', '2']])
    """

    def are_names(cells: Sequence[str]) -> bool:
        filled = [cell for cell in cells if cell]
        names = [c for c in filled if is_label(c) or c == "X" or (c[0].isdigit() and is_word(c))]
        return any(map(is_sum, filled)) or (
            any(map(is_label, names)) and 2 * len(names) > len(filled)
        )

    top, *below = rows
    side = [row[0] if len(row) > 1 else "" for row in below or rows]
    if below and len(top) < len(below[0]) and are_names(top) and not is_corner(top[0]):
        # Spaces cannot show a blank corner.
        top = ["", *top] if top[0] and (are_names(side) or counts_up(side)) else top
    has_corner = not top[0] or (is_corner(top[0]) and not any(map(is_corner, side)))
    named = are_names(side)
    is_titled = has_corner and (named or bool(top[0]))
    headed = bool(below) and (is_headed or is_titled or are_names(top[named or has_corner :]))
    if has_corner and headed:
        named |= is_corner(top[0]) or len({*side} - {""}) >= len(side) - (not side[-1]) > 0
    elif has_corner and counts_up(side) and all(top[1:-1]):
        # Beside a blank diagonal, numbers that count up are values.
        named = headed = any("".join(row[at : at + 1]) for at, row in enumerate(rows))
    elif not headed:
        named &= are_names([top[0], *side])
    body = below if headed else rows
    return (
        [row[0] for row in body if named],
        top[named:] if headed else [],
        [row[named:] for row in body],
    )


def counts_up(cells: Sequence[str]) -> bool:
    """Check whether the cells read 0, 1, 2… or 1, 2, 3…, ignoring blank cells at the end."""
    filled = "\t".join(cells).rstrip("\t").split("\t")
    runs = ([*map(str, range(first, first + len(filled)))] for first in (0, 1))
    return len(filled) > 1 and filled in runs


def rows_left_out(numbers: Iterable[int]) -> Remark:
    template = N_("Left out as titles, totals or notes: row %(rows)s.")
    return Remark(template, {"rows": spans(numbers)})


def columns_left_out(columns: Sequence[int]) -> Remark:
    template = N_("Columns left out as totals or notes: %(columns)s.")
    return Remark(template, {"columns": ", ".join(map(column_letter, columns))})
