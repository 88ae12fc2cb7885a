"""Reads a grid pasted from a spreadsheet: a row per hand, a column per rank, and perhaps totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import product

from webapp.core.errors import InputError
from webapp.core.spelling import read_whole
from webapp.labs.worlds.grid import MAX_NAME, Grid, Line, read_fact
from webapp.sheets.reading import read_table
from webapp.sheets.trimming import (
    GRID_ROWS,
    is_total,
    is_word,
    split_names,
    trim_grid,
    with_names_first,
)

_SIZES = re.compile(
    r"((hand )?sizes?|cards( left| of the rank)?|(手札の|残り)?枚数)[:：]?", re.IGNORECASE
)


class Source(StrEnum):
    """Where the hand sizes, or the rank totals, came from."""

    LABELLED = auto()
    ADDED_UP = auto()  # an edge without a label, which agrees with the rest
    COUNTED = auto()  # no edge, but every cell is a plain count
    MISSING = auto()


@dataclass(frozen=True)
class Block:
    """The cells of a pasted table, with its row and column names held separately.

    Any row or column of totals is still among the cells.
    """

    row_names: Sequence[str]
    column_names: Sequence[str]
    cells: Sequence[Sequence[str]]

    def grid(self, row: int | None, column: int | None) -> Grid:
        """Make a grid, taking the rank totals from `row` and the hand sizes from `column`.

        Each is an index into the cells, or None to leave those numbers blank.
        """
        hands = [i for i in range(len(self.row_names)) if i != row]
        ranks = [j for j in range(len(self.column_names)) if j != column]
        cells = self.cells
        sizes = ["" if column is None else line[column] for line in cells]
        return Grid(
            tuple(Line(self.row_names[i], sizes[i]) for i in hands),
            tuple(Line(self.column_names[j], "" if row is None else cells[row][j]) for j in ranks),
            {
                (hand, rank): cells[i][j]
                for (hand, i), (rank, j) in product(enumerate(hands), enumerate(ranks))
                if cells[i][j]
            },
        )


def labels_totals(cell: str) -> bool:
    return is_total(cell) or _SIZES.fullmatch(cell) is not None


def with_totals(block: Block) -> tuple[Grid, Source, Source]:
    """Turn a pasted table into a grid, finding or adding up its hand sizes and rank totals.

    Return the grid, where the sizes came from, and where the totals came from.
    """
    rows, row_is_labelled = _candidates(block.row_names)
    columns, column_is_labelled = _candidates(block.column_names)
    certain = rows[-1], columns[-1]
    row, column = next(e for e in product(rows, columns) if e == certain or _adds_up(block, *e))
    grid = block.grid(row, column)
    counts = _counts(grid)

    def source(edge: int | None, labelled: bool) -> Source:
        if edge is None:
            return Source.COUNTED if counts else Source.MISSING
        return Source.LABELLED if labelled else Source.ADDED_UP

    if counts and column is None:
        grid = replace(grid, hands=_summed(grid.hands, counts))
    if counts and row is None:
        grid = replace(grid, ranks=_summed(grid.ranks, list(zip(*counts, strict=True))))
    return grid, source(column, column_is_labelled), source(row, row_is_labelled)


def _candidates(names: Sequence[str]) -> tuple[list[int | None], bool]:
    """List the rows, or columns, that may hold totals, and say whether a name settles it.

    `names` are their names, and one such as "Total" settles it. The list holds indices, and None
    for the case of no totals. Its last item is the one to fall back on.
    """
    last = len(names) - 1
    if labelled := [place for place in (last, 0) if labels_totals(names[place])]:
        return [labelled[0]], True
    return [last, None] if last else [None], False


def _adds_up(block: Block, row: int | None, column: int | None) -> bool:
    """Check whether the cells at index `row` and `column` work as totals of the other cells.

    None means that the table has no row, or no column, of totals.
    """
    across = [cells for i, cells in enumerate(block.cells) if i != row]
    down = [cells for j, cells in enumerate(zip(*block.cells, strict=True)) if j != column]
    if row is None or column is None:
        # With one edge only, nothing but its own lines can bear it out.
        lines, edge = (across, column) if row is None else (down, row)
        return edge is not None and all(_is_sum(line, edge) for line in lines)
    sizes = [read_whole(cells[column]) for cells in across]
    totals = [read_whole(cells[row]) for cells in down]
    if None in sizes or None in totals:
        return False
    cards, corner = sum(filter(None, sizes)), block.cells[row][column]
    if cards != sum(filter(None, totals)) or (corner and read_whole(corner) != cards):
        return False
    return all(_fits(line, column) for line in across) and all(_fits(line, row) for line in down)


def _is_sum(line: Sequence[str], edge: int) -> bool:
    counts = [_count(cell) for place, cell in enumerate(line) if place != edge]
    if len(counts) < 2 or None in counts:
        return False
    return sum(filter(None, counts)) == _count(line[edge])


def _fits(line: Sequence[str], edge: int) -> bool:
    """Check whether the total at index `edge` of a row or column is within its cells' bounds.

    A cell that cannot be read allows any number here, and is refused later.
    """
    bounds = [read_fact(cell) or (0, None) for place, cell in enumerate(line) if place != edge]
    total = read_whole(line[edge]) or 0
    most = sum(total if most is None else most for _, most in bounds)
    return sum(least for least, _ in bounds) <= total <= most


def _count(cell: str) -> int | None:
    bounds = read_fact(cell)
    return bounds[0] if bounds and bounds[0] == bounds[1] else None


def _counts(grid: Grid) -> list[list[int]] | None:
    """Return the number in every cell, or None unless each holds an exact count."""
    places = range(len(grid.hands)), range(len(grid.ranks))
    counts = [[_count(grid.facts.get((i, j), "")) for j in places[1]] for i in places[0]]
    if any(None in row for row in counts):
        return None
    return [[count or 0 for count in row] for row in counts]


def _summed(lines: Sequence[Line], counts: Sequence[Sequence[int]]) -> tuple[Line, ...]:
    return tuple(Line(line.name, str(sum(row))) for line, row in zip(lines, counts, strict=True))


@dataclass(frozen=True)
class Pasted:
    """A pasted grid, how its totals were found, and what was left out."""

    grid: Grid
    sizes: Source
    totals: Source
    left_out: list[int]  # the numbers of rows that were titles or footnotes
    notes: list[int]  # the places of columns that were left out


def read_pasted(text: str) -> Pasted:
    """Read a grid with or without names. Its totals come last, or first if labelled so."""
    if not text.strip():
        raise InputError("Paste some cells first.")
    table = read_table(text, spaces=True, max_rows=GRID_ROWS)
    kept = trim_grid(table.rows, _is_label, short=2)
    rows = [[cell[:MAX_NAME] for cell in row.cells] for row in kept]
    rows, notes = with_names_first(rows, _is_label)
    hands, ranks, cells = split_names(rows, _is_label, labels_totals)
    width = max(map(len, [ranks, *cells]))
    padded = (row + [""] * (width - len(row)) for row in [ranks, *cells])
    columns = list(filter(any, zip(*padded, strict=True)))
    if len(rows) < 2 or len(columns) + bool(hands) < 2:
        raise InputError(
            "Paste a row for each hand and a column for each rank, "
            "with hand sizes in the last column and rank totals in the last row."
        )
    top, *body = zip(*columns, strict=True)
    block = Block(hands or [""] * len(body), top, body)
    left_out = [row.number for row in table.rows if row not in kept]
    return Pasted(*with_totals(block), left_out, notes)


def _is_label(cell: str) -> bool:
    """Check that a cell is a name: a word that cannot be read as a bound on cards, as "void" can.

    A mistyped number is no name either. It is left for the grid to refuse.
    """
    return is_word(cell) and read_fact(cell) is None
