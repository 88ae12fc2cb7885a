"""A grid pasted from a spreadsheet: a row per hand and a column per rank, perhaps with totals."""

from dataclasses import dataclass

from webapp.core.errors import InputError
from webapp.core.spelling import read_whole
from webapp.labs.worlds.grid import MAX_NAME, Grid, read_fact
from webapp.labs.worlds.pasted_totals import Block, Source, labels_totals, with_totals
from webapp.sheets.reading import read_table
from webapp.sheets.trimming import is_corner, is_word, trim_grid, with_names_first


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
    kept = trim_grid(table.rows, _is_label, short=2)
    rows = [[cell[:MAX_NAME] for cell in row.cells] for row in kept]
    if (
        table.separator == " "
        and len(rows) > 1
        and _is_label(rows[1][0])
        and len(rows[0]) < len(rows[1])
    ):
        rows[0].insert(0, "")  # spaces cannot show the blank cell in the corner
    rows, notes = with_names_first(rows, _is_label)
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
    left_out = [row.number for row in table.rows if row not in kept]
    return Pasted(*with_totals(block), left_out, notes)


def _names_hands(rows: list[list[str]]) -> bool:
    """Hands may go by number: a first column without a total, or without a title, is no rank."""
    corner, *column = (row[0] for row in rows)
    filled = [cell for cell in (corner, *column) if cell]
    if any(map(labels_totals, column)) or is_corner(corner):
        return True
    hands = column if column[-1] else column[:-1]
    distinct = len(set(hands) - {""}) == len(hands) > 0
    titled = any(map(_is_label, rows[0][1:]))
    if distinct and titled and not corner:
        return True
    if any(map(_is_label, column)) or (_is_label(corner) and not titled):
        return 2 * sum(map(_is_label, filled)) > len(filled)
    return distinct and not column[-1] and all(rows[-1][1:-1])


def _names_ranks(rows: list[list[str]]) -> bool:
    """Ranks may go by number too. One mistyped fact must not turn a hand into names."""
    corner, *titles = rows[0]
    if is_corner(corner) or (not corner and rows[1][0]) or any(map(labels_totals, titles)):
        return True
    filled = [title for title in titles if title]
    names = sum(map(_is_label, filled))
    if 2 * names > len(filled):
        return True
    plain = all(_is_label(title) or read_whole(title) is not None for title in titles[:-1])
    listed = plain and len(set(filled)) == len(filled)
    above_sizes = not corner and not titles[-1] and all(row[-1] for row in rows[1:-1])
    return listed and (_is_label(titles[-1]) or (above_sizes and len(rows) > 2))


def _is_label(cell: str) -> bool:
    """A mistyped number, such as -1 or 2.5, is no name: it must reach the grid and be refused."""
    return is_word(cell) and read_fact(cell) is None
