"""Parses a cost matrix for the assignment problem, typed or pasted by a visitor to the lab.

A blank cell means that its row may not be assigned to its column.
"""

import math
import re
import unicodedata
from decimal import Decimal

from webapp.core.errors import N_, InputError, TooLarge
from webapp.labs.seating.matrices import MATRIX_SIDE, Matrix
from webapp.sheets.reading import read_table
from webapp.sheets.table import Remark, Row
from webapp.sheets.trimming import (
    GRID_ROWS,
    above_totals,
    columns_left_out,
    counts_up,
    is_total,
    is_word,
    rows_left_out,
    split_names,
    trim_grid,
    with_names_first,
)

_FORBIDDEN = re.compile(r"[-x×✕✗–—]?|\+?(inf|infinity|∞)", re.IGNORECASE)
_NUMBER = re.compile(r"[+-]?(\d{1,9}(\.\d{0,4})?|\.\d{1,4})", re.ASCII)
_SCIENTIFIC = re.compile(r"[+-]?\d(\.\d{1,20})?e[+-]?\d{1,2}", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+", re.ASCII)
_MAYBE_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_SPACED_NUMBERS = re.compile(r"[\dx∞f] +[-+.]?[\dx∞i]", re.IGNORECASE)
_MAY_NUMBER_COLUMNS = N_(
    "The first row was read as costs. If it numbers the columns, make “%(text)s” a blank cell."
)
_MAY_NUMBER_ROWS = N_(
    "The first column was read as costs. If it numbers the rows, make “%(text)s” a blank cell."
)


def read_matrix(text: str) -> Matrix:
    """Parse a typed or pasted cost matrix for the assignment problem.

    Each row is on a line of its own or in brackets, and the rows and columns may have names. Return
    the costs and names, with remarks for the visitor on anything that may have been misread. Raise
    `InputError` if the text is not a valid matrix, and `TooLarge` if it has too many rows or
    columns.
    """
    try:
        rows, is_summed, remarks = _inside_margins(_rows(text))
        row_names, column_names, cells = split_names(rows, _is_label, is_headed=is_summed)
        if "" in row_names:
            raise InputError(
                "Row %(row)s has no name, though others have. Name it or delete it.",
                row=row_names.index("") + 1,
            )
        if max(len(cells), *map(len, cells)) > MATRIX_SIDE:
            raise TooLarge(
                "A matrix can have at most %(limit)s rows and columns.", limit=MATRIX_SIDE
            )
        costs = _costs(cells)
    except InputError as error:
        error.field = "costs"
        raise
    if column_names and not any(map(is_word, column_names)):
        remarks.append(Remark(N_("The numbers in the first row were read as names.")))
    elif row_names and not column_names and counts_up(cells[0]):
        remarks.append(Remark(_MAY_NUMBER_COLUMNS, {"text": row_names[0][:20]}))
    elif column_names and not row_names and counts_up([row[0] for row in cells]):
        remarks.append(Remark(_MAY_NUMBER_ROWS, {"text": column_names[0][:20]}))
    if grouped := next((cell for row in cells for cell in row if _GROUPED.fullmatch(cell)), None):
        values = {"text": grouped, "number": grouped.replace(",", "")}
        remarks.append(Remark(N_("“%(text)s” was read as one number, %(number)s."), values))
    dotted = [cell for row in cells for cell in row if "." in cell]
    if dotted and all(map(_MAYBE_GROUPED.fullmatch, dotted)):
        template = N_("“%(text)s” was read as a decimal, not as thousands.")
        remarks.append(Remark(template, {"text": dotted[0]}))
    down, across = (tuple(name[:20] for name in names) for names in (row_names, column_names))
    return Matrix(costs, row_names=down, column_names=across, remarks=tuple(remarks))


def with_names(proof: InputError, matrix: Matrix) -> InputError:
    """Reword an error about a cost matrix to use the names of rows or columns, not their numbers.

    `proof` is a `NoAssignment` error, which lists rows or columns that cannot all be
    assigned. Return a new error with their names, taken from `matrix`. If they have no
    names, return `proof` unchanged.
    """
    is_tall = len(matrix.costs) > len(matrix.costs[0])
    if not (names := matrix.column_names if is_tall else matrix.row_names):
        return proof
    numbers = str(proof.values["lines"]).split(", ")
    lines = ", ".join("".join(names[int(n) - 1 : int(n)]) or n for n in numbers)
    return InputError(proof.template, field=proof.field, lines=lines, count=proof.values["count"])


def _rows(text: str) -> list[Row]:
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").replace("、", ",")
    if re.match(r"\s*\[", plain):
        lines = [line.strip(" \t,;") for line in re.split(r"[\[\]\r\n]", plain)]
    else:
        lines = plain.splitlines()
    filled = [line for line in lines if line.strip()]
    if not any(line.strip(" \t,;") for line in filled):
        raise InputError("Type at least one number.")
    if len(filled) == 1 and re.search(r"\S[\s,]+[^\s;]", filled[0].replace("; ", ";")):
        lines = [line.strip() for line in filled[0].split(";")] if ";" in filled[0] else lines
    lines = [re.sub(r";\s*$", "", line) if _ends_a_row(line) else line for line in lines]
    separator = _separator(lines)
    lines = [_parted_by(separator, line) for line in lines]
    if separator == ",":
        lines = list(map(_with_groups_quoted, lines))
    table = read_table("\n".join(lines), separator=separator, spaces=True, max_rows=GRID_ROWS)
    rows = {row.number: row for row in table.rows}
    # The reader passes over a row of blank cells, which here is a row of forbidden pairs.
    for number, line in enumerate(lines, 1):
        if separator in line and set(line) <= {separator, " "} and separator != " ":
            rows[number] = Row(number, ("",) * (line.count(separator) + 1))
    return [rows[number] for number in sorted(rows)]


def _parted_by(separator: str, line: str) -> str:
    """Return one typed row of a matrix with `separator` between its numbers.

    For example, with the separator ";", both "1 2 3" and "1, 2, 3" become "1;2;3". A line that
    already contains `separator`, or that holds text other than numbers, is returned unchanged.
    """
    if separator in line or not re.fullmatch(r"[-+.,;\d\s]+", line):
        return line
    return separator.join(line.replace(_separator([line]), " ").replace(", ", " ").split())


def _ends_a_row(line: str) -> bool:
    """Guess whether a semicolon in this line ends a matrix row, rather than separating cells.

    Return True if the line has exactly one semicolon and also has numbers separated by
    spaces. So "1 2;" gives True, and "1;2" gives False.
    """
    return line.count(";") == 1 and bool(_SPACED_NUMBERS.search(line.replace(", ", " ")))


def _separator(lines: list[str]) -> str:
    """Guess which character separates the cells in `lines`, the lines of a typed matrix.

    Tab, "|", semicolon and comma are tried in that order. If none fits, return a space.
    Comma is tried last because it can also be part of a number, as in "1,000".
    """
    body = [line for line in lines if re.search(r"\d", line) and not _is_title(line)]
    text = "\n".join(body)
    indented = all(map(_SPACED_NUMBERS.search, body)) and not re.search(r"\S *\t+ *\S", text)
    for sign in "\t|;"[indented:]:
        if sign in text and 2 * sum(sign in line for line in body) >= len(body):
            return sign
    inside_numbers = _SPACED_NUMBERS.search(text) and not re.search(r"(?<!\d),|,(?!\d)", text)
    return "," if "," in text and not inside_numbers else " "


def _is_title(line: str) -> bool:
    return len(re.findall(r"[^\W\d]{2,}", line)) > 1 and not re.search(r"[\t|;]|,\S|, \d.*,", line)


def _with_groups_quoted(line: str) -> str:
    """Put quotes around numbers with thousands separators, so that a CSV reader keeps them whole.

    The line `1,200, 900` becomes `"1,200",900`. A line is returned unchanged if it already has
    quotes, or if its cells are not separated by a comma and a space.
    """
    cells = re.split(r", +", line.strip())
    if len(cells) == 1 or '"' in line:
        return line
    return ",".join(f'"{cell}"' if _GROUPED.fullmatch(cell) else cell for cell in cells)


def _inside_margins(rows: list[Row]) -> tuple[list[list[str]], bool, list[Remark]]:
    """Remove the titles, totals, notes and blank cells that surround a pasted cost matrix.

    `rows` is the pasted text, split into cells. Return three things: the rows that remain,
    including any row and column names; whether a column with a title such as "Total" was
    removed; and messages that tell the visitor what was removed.
    """
    inside = trim_grid(rows, _is_label)
    inside = [*inside[:1], *above_totals(inside[1:])]
    outside = set(rows) - set(inside)
    left, right = min(row.start for row in inside), max(row.end for row in inside)
    remarks = []
    if titles := [row.number for row in outside if row.filled]:
        remarks.append(rows_left_out(titles))
    if left or len(titles) < len(outside) or all(len(row.cells) > right for row in inside):
        template = N_("Blank rows or columns at the edge were left out. To keep one, type x in it.")
        remarks.append(Remark(template))
    summed = right - left > 2 and is_total(inside[0].cell(right - 1))
    end = right - 1 if summed else right
    cells, notes = with_names_first([row.cells[left:end] for row in inside], _is_label)
    if columns := [left + column for column in notes] + list(range(end, right)):
        remarks.append(columns_left_out(columns))
    return cells, summed, remarks


def _is_label(cell: str) -> bool:
    """Say whether a cell of a typed cost matrix could be the name of a row or column.

    A name must contain a letter or an emoji. "x" and "inf" are not names, because they mean
    that an assignment is forbidden. Nor is text that looks like a bad number, such as "12a"
    or "nan".
    """
    mistyped = cell.lower() == "nan" or re.match(r"[-+.]?\d", cell)
    return is_word(cell) and not (mistyped or _FORBIDDEN.fullmatch(cell))


def _costs(cells: list[list[str]]) -> list[list[float]]:
    words = [word for row in cells for word in row]
    commas = any(_DECIMAL_COMMA.fullmatch(word) and not _GROUPED.fullmatch(word) for word in words)
    return [
        [_cost(word, i, j, decimal_commas=commas) for j, word in enumerate(row, 1)]
        for i, row in enumerate(cells, 1)
    ]


def _cost(word: str, row: int, column: int, *, decimal_commas: bool) -> float:
    if _FORBIDDEN.fullmatch(word):
        return math.inf
    if decimal_commas and _MAYBE_GROUPED.fullmatch(word):
        raise InputError(
            "Row %(row)s, column %(column)s: “%(text)s” could be thousands or a decimal. "
            "Write every number with a decimal point and no commas.",
            row=row,
            column=column,
            text=word,
        )
    plain = word.replace(",", "" if _GROUPED.fullmatch(word) else ".")
    if _SCIENTIFIC.fullmatch(plain):
        plain = format(Decimal(plain).normalize(), "f")
    if not _NUMBER.fullmatch(plain):
        raise InputError(
            "Row %(row)s, column %(column)s: “%(text)s” is not a number "
            "of up to 9 digits and 4 decimal places.",
            row=row,
            column=column,
            text=word[:20],
        )
    return float(plain)
