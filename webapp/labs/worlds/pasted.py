"""A grid pasted from a spreadsheet: a row per hand and a column per rank, perhaps with totals."""

import re
from dataclasses import dataclass

from webapp.core.errors import InputError
from webapp.core.spelling import read_whole
from webapp.labs.worlds.grid import MAX_NAME, Grid, read_fact
from webapp.labs.worlds.pasted_totals import Block, Source, is_total, with_totals
from webapp.sheets.reading import read_table
from webapp.sheets.table import Row, is_error
from webapp.sheets.word_columns import with_names_first

_SCIENTIFIC = re.compile(r"[-+]?[\d.,]+e[-+]?\d+", re.IGNORECASE)
_CORNER = re.compile(
    r"hands?|seats?|players?|names?|手札|席|名前|プレイヤー|\D+[/\\]\D+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Pasted:
    grid: Grid
    sizes: Source
    totals: Source
    left_out: list[int]  # the numbers of rows that were titles or footnotes
    notes: list[int]  # the places of columns that were left out


def read_pasted(text: str) -> Pasted:
    """Names are optional. Totals come last, or first where a label such as "Total" says so."""
    if not text.strip():
        raise InputError("Paste some cells first.")
    table = read_table(text, spaces=True)
    kept = _without_remarks(table.rows)
    rows = [[cell[:MAX_NAME] for cell in row.cells] for row in kept]
    if table.separator == " " and len(rows) > 1 and _is_name(rows[1][0]):
        _restore_corner(rows)
    rows, notes = with_names_first(rows, _is_name)
    width = max(map(len, rows))
    columns = zip(*(row + [""] * (width - len(row)) for row in rows), strict=True)
    rows = [list(row) for row in zip(*filter(any, columns), strict=True)]
    if len(rows) < 2 or len(rows[0]) < 2:
        raise InputError(
            "Paste a row for each hand and a column for each rank, "
            "with hand sizes in the last column and rank totals in the last row."
        )
    if not _names_hands(rows):
        rows = [["", *row] for row in rows]
    if not _names_ranks(rows):
        rows.insert(0, [""] * len(rows[0]))
    top, *body = rows
    block = Block([row[0] for row in body], top[1:], [row[1:] for row in body])
    inside = range(kept[0].number, kept[-1].number + 1)
    left_out = [row.number for row in table.rows if row.number not in inside]
    return Pasted(*with_totals(block), left_out, notes)


def _without_remarks(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """A selection often takes in a title and a footnote."""
    starts = [next(place for place, cell in enumerate(row.cells) if cell) for row in rows]
    lone = [sum(map(bool, row.cells)) == 1 for row in rows]
    left = min((start for start, alone in zip(starts, lone, strict=True) if not alone), default=0)
    width = max(len(row.cells) for row in rows)

    def is_remark(place: int) -> bool:
        cells = rows[place].cells
        if lone[place]:
            text = cells[starts[place]]
            return starts[place] <= left and _is_name(text) and not is_total(text)
        return len(cells) < width - 2 and all(map(_is_name, cells[:2]))

    kept = [place for place in range(len(rows)) if not is_remark(place)] or [0]
    return rows[kept[0] : kept[-1] + 1]


def _names_hands(rows: list[list[str]]) -> bool:
    """Hands may go by number: a first column without a total, or without a title, is no rank."""
    corner, *column = (row[0] for row in rows)
    filled = [cell for cell in (corner, *column) if cell]
    if any(map(is_total, column)) or _CORNER.fullmatch(corner):
        return True
    hands = column if column[-1] else column[:-1]
    distinct = len(set(hands) - {""}) == len(hands) > 0
    titled = any(map(_is_name, rows[0][1:]))
    if distinct and titled and not corner:
        return True
    if any(map(_is_name, column)) or (_is_name(corner) and not titled):
        return 2 * sum(map(_is_name, filled)) > len(filled)
    return distinct and not column[-1] and all(rows[-1][1:-1])


def _names_ranks(rows: list[list[str]]) -> bool:
    """Ranks may go by number too. One mistyped fact must not turn a hand into names."""
    corner, *titles = rows[0]
    if _CORNER.fullmatch(corner) or (not corner and rows[1][0]) or any(map(is_total, titles)):
        return True
    filled = [title for title in titles if title]
    names = sum(map(_is_name, filled))
    if 2 * names > len(filled):
        return True
    plain = all(_is_name(title) or read_whole(title) is not None for title in titles[:-1])
    listed = plain and len(set(filled)) == len(filled)
    above_sizes = not corner and not titles[-1] and all(row[-1] for row in rows[1:-1])
    return listed and (_is_name(titles[-1]) or (above_sizes and len(rows) > 2))


def _is_name(cell: str) -> bool:
    """A mistyped number, such as -1 or 2.5, is no name: it must reach the grid and be refused."""
    if read_fact(cell) is not None or is_error(cell) or _SCIENTIFIC.fullmatch(cell):
        return False
    return any(letter.isalpha() or letter > "\u2500" for letter in cell)


def _restore_corner(rows: list[list[str]]) -> None:
    """Spaces cannot show the blank cell that starts a row of names."""
    if len(rows[0]) < len(rows[1]):
        rows[0].insert(0, "")
