"""A grid pasted from a spreadsheet: a row per hand, a column per rank, and totals at the edges."""

import re

from webapp.core.errors import InputError
from webapp.labs.worlds.grid import MAX_NAME, Grid, Line, read_fact
from webapp.sheets.reading import read_table

_TOTALS = re.compile(
    r"((grand |rank )?totals?|sum|(hand )?sizes?|cards( left| of the rank)?|left|remaining|all"
    r"|(ランクの)?合計|総計|計|(手札の|残り)?枚数|残り)[:：]?",
    re.IGNORECASE,
)


def read_pasted(text: str) -> Grid:
    """Names are optional. Totals come last, or first where a label such as "Total" says so."""
    if not text.strip():
        raise InputError("Paste some cells first.")
    table = read_table(text, spaces=True)
    rows = _without_margins([[cell[:MAX_NAME] for cell in row.cells] for row in table.rows])
    if table.separator == " " and len(rows) > 1 and _is_name(rows[1][0]):
        _restore_corner(rows)
    width = max(place + 1 for row in rows for place, cell in enumerate(row) if cell)
    rows = [(row + [""] * width)[:width] for row in rows]
    if not _names_hands([row[0] for row in rows[1:]]):
        rows = [["", *row] for row in rows]
    if not any(map(_is_name, rows[0][1:])) and rows[0][-1]:
        rows.insert(0, [""] * len(rows[0]))
    rows = _with_totals(rows)
    if len(rows) < 3 or len(rows[0]) < 3:
        raise InputError(
            "Paste a row for each hand and a column for each rank, "
            "with hand sizes in the last column and rank totals in the last row."
        )
    if _is_total(rows[0][1]):
        rows = [[row[0], *row[2:], row[1]] for row in rows]
    if _is_total(rows[1][0]):
        rows.append(rows.pop(1))
    names, *hands, totals = rows
    return Grid(
        hands=tuple(Line(row[0], row[-1]) for row in hands),
        ranks=tuple(map(Line, names[1:-1], totals[1:-1])),
        facts={
            (i, j): fact for i, row in enumerate(hands) for j, fact in enumerate(row[1:-1]) if fact
        },
    )


def _without_margins(rows: list[list[str]]) -> list[list[str]]:
    """A selection often takes in a title, a footnote and blank columns to the left."""
    starts = [next(place for place, cell in enumerate(row) if cell) for row in rows]
    lone = [sum(map(bool, row)) == 1 for row in rows]
    left = min((start for start, alone in zip(starts, lone, strict=True) if not alone), default=0)

    def is_remark(place: int) -> bool:
        text = rows[place][starts[place]]
        return lone[place] and starts[place] <= left and _is_name(text) and not _is_total(text)

    kept = [place for place in range(len(rows)) if not is_remark(place)] or [0]
    inside = slice(kept[0], kept[-1] + 1)
    margin = min(starts[inside])
    return [row[margin:] for row in rows[inside]]


def _with_totals(rows: list[list[str]]) -> list[list[str]]:
    """Where the last hand or rank would be mistaken for totals, add blank ones to fill in."""
    columns = [list(column) for column in zip(*rows, strict=True)]
    if len(rows) < 3 or len(columns) < 3:
        return rows
    if _lacks_totals(columns):
        rows = [[*row, ""] for row in rows]
    return [*rows, [""] * len(rows[0])] if _lacks_totals(rows) else rows


def _lacks_totals(lines: list[list[str]]) -> bool:
    label, *cells, _corner = lines[-1]
    labelled = _is_total(label) or _is_total(lines[1][0])
    holds_facts = any(fact and fact[0] != fact[1] for fact in map(read_fact, cells))
    return _is_name(label) and not labelled and holds_facts


def _names_hands(column: list[str]) -> bool:
    """Hands may go by number: a first column without a total is no rank."""
    hands = column[:-1]
    numbered = len(set(hands) - {""}) == len(hands) > 0 and not column[-1]
    return numbered or any(map(_is_name, column))


def _is_total(cell: str) -> bool:
    return _TOTALS.fullmatch(cell) is not None


def _is_name(cell: str) -> bool:
    """A mistyped number, such as -1 or 2.5, is no name: it must reach the grid and be refused."""
    return read_fact(cell) is None and any(letter.isalpha() or letter > "\u2500" for letter in cell)


def _restore_corner(rows: list[list[str]]) -> None:
    """Spaces cannot show the blank cell that starts a row of names."""
    if len(rows[0]) < len(rows[1]):
        rows[0].insert(0, "")
