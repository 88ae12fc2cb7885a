"""Columns of words beside a table of numbers: its rows' names, or someone's notes."""

from collections.abc import Callable, Sequence

from webapp.core.errors import N_
from webapp.sheets.table import Remark, column_letter


def with_names_first(
    rows: Sequence[Sequence[str]], is_word: Callable[[str], bool]
) -> tuple[list[list[str]], list[int]]:
    """The rows with their first column of words in front, and the places of the others, which go.

    >>> with_names_first([["n", "who", "note"], ["1", "a", "c"], ["2", "b", "d"]], str.isalpha)
    ([['who', 'n'], ['a', '1'], ['b', '2']], [2])
    """
    width = max(map(len, rows))
    filled = [
        [row[column] for row in rows[1:] if column < len(row) and row[column]]
        for column in range(width)
    ]
    worded = [c for c, cells in enumerate(filled) if len(cells) > 1 and all(map(is_word, cells))]
    numeric = [c for c, cells in enumerate(filled) if cells and c not in worded]
    beside = [c for c in worded if numeric and not numeric[0] < c < numeric[-1]]
    # A first column that is partly words, such as 1, 2, Total, holds the names already.
    is_named = beside and numeric[0] < beside[0] and any(map(is_word, filled[numeric[0]]))
    names = [] if is_named else beside[:1]
    order = [*names, *(column for column in range(width) if column not in beside)]
    arranged = [
        [row[c] if c < len(row) else "" for c in order if c < len(row) or c in names]
        for row in rows
    ]
    return arranged, [column for column in beside if column not in names]


def columns_left_out(columns: Sequence[int]) -> Remark:
    template = N_("Columns left out as totals or notes: %(columns)s.")
    return Remark(template, {"columns": ", ".join(map(column_letter, columns))})
