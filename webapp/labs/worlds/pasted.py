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
    """How the totals were found in a table of card counts that was pasted from a spreadsheet.

    The totals are either the hands' sizes or the numbers of cards of each rank.

    - `LABELLED`: they were in a row or column that is labelled as totals.
    - `ADDED_UP`: they were in an unlabelled row or column that agrees with the other cells.
    - `COUNTED`: the table gave no totals, so its cells were summed.
    - `MISSING`: they could not be found.
    """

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
        """Convert these pasted cells to the lab's grid of hands (rows) by ranks (columns).

        `row` is the index of the pasted row that holds the rank totals, and `column` that of the
        column that holds the hand sizes. Pass None if there is no such row or column, and those
        numbers are left blank.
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
    """Turn the pasted cells in `block` into a grid, and find its hand sizes and rank totals.

    The hand sizes are read from a column of totals, if there is one. Otherwise each hand's
    cells are summed, provided that every cell of the grid is an exact number. Failing that,
    the sizes are left blank. The rank totals are found in the same way, from a row.

    Return (the grid, how the hand sizes were found, how the rank totals were found).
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
    """List the rows of a pasted table that might hold its totals, given the rows' `names`.

    Return `(indices, labelled)`. `indices` are the rows to try, in order, and None among
    them means "no row holds totals". `labelled` is True if the first or last row has a name
    such as "Total", which makes it the only candidate. Columns work in the same way.

    >>> _candidates(["North", "South", "Total"])
    ([2], True)
    >>> _candidates(["North", "South", "East"])
    ([2, None], False)
    """
    last = len(names) - 1
    if labelled := [place for place in (last, 0) if labels_totals(names[place])]:
        return [labelled[0]], True
    return [last, None] if last else [None], False


def _adds_up(block: Block, row: int | None, column: int | None) -> bool:
    """Check whether one row and one column of pasted cells could be the totals of the other cells.

    `block` holds the pasted cells. `row` is the index of the supposed row of totals, and `column`
    that of the supposed column of totals. Either may be None, meaning that there is no such row or
    column.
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
    """Return whether `line[edge]` could be the total of the other cells of a pasted row or column.

    Each other cell gives a range of card counts, such as "1+" or "0-2". The total must lie between
    the least and the greatest sum that the ranges allow. A cell that cannot be parsed allows any
    count here, and is refused later.
    """
    bounds = [read_fact(cell) or (0, None) for place, cell in enumerate(line) if place != edge]
    total = read_whole(line[edge]) or 0
    most = sum(total if most is None else most for _, most in bounds)
    return sum(least for least, _ in bounds) <= total <= most


def _count(cell: str) -> int | None:
    bounds = read_fact(cell)
    return bounds[0] if bounds and bounds[0] == bounds[1] else None


def _counts(grid: Grid) -> list[list[int]] | None:
    """Return the grid's cells as a matrix of card counts, by hand and rank.

    Return None if any cell holds something other than one exact number, such as the range "1+".
    """
    places = range(len(grid.hands)), range(len(grid.ranks))
    counts = [[_count(grid.facts.get((i, j), "")) for j in places[1]] for i in places[0]]
    if any(None in row for row in counts):
        return None
    return [[count or 0 for count in row] for row in counts]


def _summed(lines: Sequence[Line], counts: Sequence[Sequence[int]]) -> tuple[Line, ...]:
    return tuple(Line(line.name, str(sum(row))) for line, row in zip(lines, counts, strict=True))


@dataclass(frozen=True)
class Pasted:
    """A grid that was read from pasted text, with a record of how the text was interpreted.

    `sizes` says how the hand sizes were found, and `totals` how the rank totals were found.
    `left_out` lists the rows that were ignored as titles or footnotes. `notes` lists the
    columns that were ignored as comments.
    """

    grid: Grid
    sizes: Source
    totals: Source
    left_out: list[int]  # the numbers of rows that were titles or footnotes
    notes: list[int]  # the places of columns that were left out


def read_pasted(text: str) -> Pasted:
    """Parse text pasted from a spreadsheet into a grid of hands (rows) by ranks (columns).

    The rows and columns may have names. The last column may hold the hand sizes, and the
    last row may hold the rank totals. That column or row may come first instead, but it
    then needs a name such as "Total".

    The result holds the grid, and also says which rows and columns were ignored. Raise
    `InputError` if the text has fewer than two rows or two columns.
    """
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
    """Return whether a pasted cell is the name of a hand or a rank, rather than data.

    A name must contain a letter or a symbol such as ♠. It must also not be readable as a
    number of cards: "void" means 0 cards, so it is data.

    >>> [_is_label(cell) for cell in ("North", "♠", "void", "2", "1--2")]
    [True, True, False, False, False]
    """
    return is_word(cell) and read_fact(cell) is None
