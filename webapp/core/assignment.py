"""The Hungarian method as textbooks teach it, with every step recorded so that it can be shown."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, Literal

from webapp.core.errors import N_, InputError, TooLarge

__all__ = ["MAX_SIDE", "Assignment", "Step", "hungarian"]

# Each step keeps a whole matrix, so memory grows with the cube of the side or faster.
MAX_SIDE = 150

Cell = tuple[int, int]
StepKind = Literal["start", "pad", "rows", "columns", "cover", "adjust", "assign"]


class NoAssignment(InputError):
    """The error raised when rows cannot be assigned to columns without using a forbidden pair.

    A pair is forbidden if its cost is infinite. The message names the rows or columns at fault.
    """


@dataclass(frozen=True)
class Step:
    """One recorded step of the Hungarian method, with the cost matrix after that step.

    `kind` says what the step did:

    - "start": nothing yet. The matrix is as given.
    - "pad": added rows or columns of zeros to make the matrix square.
    - "rows": subtracted each row's minimum from that row. `amounts` lists the minimums.
    - "columns": did the same for each column.
    - "cover": chose the fewest rows and columns that together contain every zero. These are
      `covered_rows` and `covered_columns`. `zeros` holds as many zero cells as can be
      picked with no two in the same row or column.
    - "adjust": made a new zero by subtracting the least uncovered value from all uncovered
      cells. It also added that value where a covered row crosses a covered column.
      `amounts` holds only that value.
    - "assign": took the cells in `zeros` as the answer.

    A cell is a (row, column) pair, counted from 0.
    """

    kind: StepKind
    matrix: tuple[tuple[float, ...], ...]
    amounts: tuple[float, ...] = ()
    covered_rows: tuple[int, ...] = ()
    covered_columns: tuple[int, ...] = ()
    zeros: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Assignment:
    """The cheapest one-to-one pairing of a cost matrix's rows with its columns.

    `pairs` holds the chosen (row, column) pairs in row order, and `cost` is their total cost. Rows
    or columns that were added only to make the matrix square are left out. `steps` records each
    step of the Hungarian method that found the pairing.
    """

    pairs: list[Cell]
    cost: float
    steps: list[Step]


def hungarian(costs: Iterable[Iterable[float]]) -> Assignment:
    """Solve the assignment problem: pair rows with columns of `costs` at the least total cost.

    `costs[row][column]` is the cost of that pair, and positive infinity forbids it. No row or
    column is used twice. If the matrix is not square, the extra rows or columns stay
    unpaired. The result holds the pairs, their total cost, and each step of the Hungarian
    method. Arithmetic is exact, for decimals too. It takes O(n^4) at worst.

    Raises NoAssignment if the forbidden pairs cannot be avoided, TooLarge for more than
    MAX_SIDE rows or columns, and InputError if `costs` is not a rectangle of numbers.

    >>> best = hungarian([[4, 1, 3], [2, 0, 5], [3, 2, 2]])
    >>> best.pairs, best.cost
    ([(0, 1), (1, 0), (2, 2)], 5)
    """
    given, scale = _whole_numbers(costs)
    height, width = len(given), len(given[0]) if given else 0
    _check_possible(given)
    side = max(height, width)
    steps: list[Step] = []

    def shown(values: Iterable[float]) -> tuple[float, ...]:
        return tuple(v if scale == 1 or v == math.inf else v / scale for v in values)

    def record(kind: StepKind, amounts: Iterable[float] = (), **marks: Any) -> None:
        steps.append(Step(kind, tuple(map(shown, matrix)), shown(amounts), **marks))

    matrix = given
    record("start")
    if height != width:
        matrix = [row + [0] * (side - width) for row in given] + [[0] * side] * (side - height)
        record("pad")

    least = [min(row) for row in matrix]
    matrix = [[_less(value, low) for value in row] for row, low in zip(matrix, least, strict=True)]
    record("rows", least)

    least = [min(column) for column in zip(*matrix, strict=True)]
    matrix = [[_less(value, low) for value, low in zip(row, least, strict=True)] for row in matrix]
    record("columns", least)

    # An adjustment leaves matched zeros alone, so the matching only ever grows.
    row_of: dict[int, int] = {}
    while True:
        rows, columns = _cover(matrix, row_of)
        zeros = tuple(sorted((row, column) for column, row in row_of.items()))
        lines = {"covered_rows": tuple(sorted(rows)), "covered_columns": tuple(sorted(columns))}
        record("cover", zeros=zeros, **lines)
        if len(zeros) == side:
            break
        record("adjust", [_adjust(matrix, rows, columns)], **lines)
    record("assign", zeros=zeros)

    pairs = [(row, column) for row, column in zeros if row < height and column < width]
    (cost,) = shown([sum(given[row][column] for row, column in pairs)])
    return Assignment(pairs, cost, steps)


def _check_possible(costs: list[list[float]]) -> None:
    """Raise `NoAssignment` if every way to pair rows with columns has an infinite cost.

    For example, this happens in a square matrix if two rows each have only one finite cost,
    and both are in the same column.
    """
    allowed: list[list[float]] = [[value == math.inf for value in row] for row in costs]
    if tall := bool(costs) and len(costs) > len(costs[0]):
        allowed = [list(column) for column in zip(*allowed, strict=True)]
    # Hall's theorem: there is no assignment exactly when some k rows have fewer than k allowed
    # columns between them. A tall matrix was transposed above, so that every row needs a column.
    covered, partners = _cover(allowed, {})
    crowded = set(range(len(allowed))) - covered
    if not crowded:
        return
    template = N_(
        "No assignment avoids the forbidden pairs: these rows (%(lines)s) need a column each, "
        "and the columns open to them number %(count)s."
    )
    if tall:
        template = N_(
            "No assignment avoids the forbidden pairs: these columns (%(lines)s) need a row each, "
            "and the rows open to them number %(count)s."
        )
    lines = ", ".join(str(line + 1) for line in sorted(crowded))
    raise NoAssignment(template, lines=lines, count=len(partners), field="costs")


def _less(value: float, amount: float) -> float:
    """Return `value - amount`, or infinity if `value` is infinite.

    Infinity is treated apart because subtracting a huge integer from a float would overflow.
    """
    return value if value == math.inf else value - amount


def _cover(matrix: list[list[float]], row_of: dict[int, int]) -> tuple[set[int], set[int]]:
    """Return the fewest rows and columns that together contain every zero of the matrix.

    The result is (set of row indices, set of column indices).

    `row_of` is a matching of zero cells: `row_of[column] = row` selects the zero in that
    cell, and no two selected zeros share a row or a column. It may start empty. This
    function updates it in place, to select as many zeros as possible.
    """
    zeros = [[column for column, value in enumerate(row) if value == 0] for row in matrix]

    def augment(row: int, reached: set[int]) -> bool:
        for column in zeros[row]:
            if column not in reached:
                reached.add(column)
                if column not in row_of or augment(row_of[column], reached):
                    row_of[column] = row
                    return True
        return False

    # König's theorem: follow every alternating path from an unmatched row. The cover is the
    # columns that are reached and the rows that are not. Greedily covering the row or column with
    # the most zeros first can give a larger cover.
    columns: set[int] = set()
    for row in sorted(set(range(len(matrix))) - set(row_of.values())):
        # No later path can get through what a failed search reached.
        reached = set(columns)
        if not augment(row, reached):
            columns = reached
    return {row for column, row in row_of.items() if column not in columns}, columns


def _adjust(matrix: list[list[float]], rows: set[int], columns: set[int]) -> float:
    """Do the step of the Hungarian method that makes a new zero in the cost matrix.

    `rows` and `columns` are the lines that have been drawn to cover all the zeros. The least
    uncovered value is subtracted from every uncovered cell, and added to every cell whose row and
    column are both covered. The matrix is changed in place, and that value is returned.
    """
    lines = range(len(matrix))
    least = min(matrix[i][j] for i in lines if i not in rows for j in lines if j not in columns)
    for i in lines:
        for j in lines:
            matrix[i][j] = _less(matrix[i][j], least * (1 - (i in rows) - (j in columns)))
    return least


def _whole_numbers(costs: Iterable[Iterable[float]]) -> tuple[list[list[float]], int]:
    """Scale a cost matrix so that its entries are integers, and return it with the scale factor.

    Infinite costs, which forbid a pair, stay infinite. Raise `InputError` unless `costs` is a
    rectangular matrix of numbers, and `TooLarge` if it has too many rows or columns.
    """
    try:
        rows = [list(row) for row in costs]
    except TypeError:
        raise InputError("The costs must be rows of numbers.", field="costs") from None
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                "Row %(row)s has a length of %(found)s, but row 1 has a length of %(wanted)s.",
                row=number,
                found=len(row),
                wanted=len(rows[0]),
                field="costs",
            )
    if rows and max(len(rows), len(rows[0])) > MAX_SIDE:
        raise TooLarge(
            "A matrix can have at most %(limit)s rows and columns.", limit=MAX_SIDE, field="costs"
        )
    exact = [[_exact(v, i, j) for j, v in enumerate(row, 1)] for i, row in enumerate(rows, 1)]
    scale = math.lcm(*(value.denominator for row in exact for value in row if value))
    return [[math.inf if v is None else int(v * scale) for v in row] for row in exact], scale


def _exact(value: object, row: int, column: int) -> Fraction | None:
    """Convert one entry of a cost matrix to an exact `Fraction`, or to None if it is infinity.

    An infinite cost forbids assigning that row to that column. Raise InputError, citing `row` and
    `column`, for any other value that is not a finite number.
    """
    if isinstance(value, Integral):
        return Fraction(int(value))
    if isinstance(value, Real) and math.isfinite(value):
        return Fraction(repr(float(value)))  # 0.1 means a tenth
    if isinstance(value, Real) and value == math.inf:
        return None
    raise InputError(
        "Row %(row)s, column %(column)s is not a finite number.",
        row=row,
        column=column,
        field="costs",
    )
