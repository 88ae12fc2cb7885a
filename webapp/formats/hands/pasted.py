"""A grid pasted from a spreadsheet: a row per hand, a column per rank, and totals at the edges."""

import re

from webapp.core.errors import InputError
from webapp.formats.hands.grid import MAX_NAME, Grid, Line, read_fact
from webapp.formats.reading import read_table

_TOTALS = re.compile(r"(grand )?totals?|sum|cards|size|left|all|合計|総計|計|枚数|残り", re.I)


def read_pasted(text: str) -> Grid:
    """Names are optional. Totals come last, or first where a label such as "Total" says so."""
    if not text.strip():
        raise InputError("Paste some cells first.")
    table = read_table(text, spaces=True)
    rows = [[cell[:MAX_NAME] for cell in row.cells] for row in table.rows]
    if table.separator == " " and len(rows) > 1 and _is_name(rows[1][0]):
        _restore_corner(rows)
    width = max(place + 1 for row in rows for place, cell in enumerate(row) if cell)
    rows = [(row + [""] * width)[:width] for row in rows]
    named_hands = any(_is_name(row[0]) for row in rows[1:])
    if not named_hands:
        rows = [["", *row] for row in rows]
    if not any(map(_is_name, rows[0][1:])) and rows[0][-1]:
        rows.insert(0, [""] * len(rows[0]))
    if len(rows) < 3 or len(rows[0]) < 3:
        raise InputError(
            "Paste a row for each hand and a column for each rank, "
            "with hand sizes in the last column and rank totals in the last row."
        )
    if _TOTALS.fullmatch(rows[0][1]):
        rows = [[row[0], *row[2:], row[1]] for row in rows]
    if _TOTALS.fullmatch(rows[1][0]):
        rows.append(rows.pop(1))
    names, *hands, totals = rows
    return Grid(
        hands=tuple(Line(row[0], row[-1]) for row in hands),
        ranks=tuple(map(Line, names[1:-1], totals[1:-1])),
        facts={
            (i, j): fact for i, row in enumerate(hands) for j, fact in enumerate(row[1:-1]) if fact
        },
    )


def _is_name(cell: str) -> bool:
    """A mistyped number, such as -1 or 2.5, is no name: it must reach the grid and be refused."""
    return read_fact(cell) is None and any(letter.isalpha() or letter > "\u2500" for letter in cell)


def _restore_corner(rows: list[list[str]]) -> None:
    """Spaces cannot show the blank cell that starts a row of names."""
    if len(rows[0]) < len(rows[1]):
        rows[0].insert(0, "")
