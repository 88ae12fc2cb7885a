"""Writes rows as a CSV, TSV or Excel file.

Text is written so that a spreadsheet program never runs it as a formula.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from webapp.sheets.table import FORMULA, Format

Cell = str | int | float | None

MEDIA_TYPES = {
    Format.CSV: "text/csv; charset=utf-8",
    Format.TSV: "text/tab-separated-values; charset=utf-8",
    Format.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    Format.JSON: "application/json",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_table(
    rows: Iterable[Sequence[Cell]], format: Format = Format.CSV, *, bom: bool = False
) -> bytes:
    r"""Return rows as the bytes of a CSV, TSV or Excel file, according to `format`.

    Numbers stay numbers, and text is written so that a spreadsheet never runs it as a formula.
    `bom` starts a CSV or TSV file with a byte order mark. Set it for a download, since Excel
    misreads Japanese without one.

    >>> write_table([["=1+1", -2, ".52 Gal"]])
    b"'=1+1,-2,.52 Gal\n"
    """
    if format == Format.XLSX:
        return _workbook(rows)
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t" if format == Format.TSV else ",", lineterminator="\n")
    for row in rows:
        writer.writerow(_escaped(cell) if isinstance(cell, str) else cell for cell in row)
    return out.getvalue().encode("utf-8-sig" if bom else "utf-8", "replace")


def _escaped(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text)
    return f"'{text}" if FORMULA.match(text) or FORMULA.match(text.lstrip()) else text


def _workbook(rows: Iterable[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook  # slow to import, and most processes never need it
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    widths: dict[int, int] = {}
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(number, column)
            if isinstance(value, str):
                text = _NOT_XML.sub("", value)
                # The cell's type keeps it text; only what the reader would unescape is escaped.
                cell.value = _escaped(text) if text.startswith("'") else text
                cell.data_type = "s"
                if FORMULA.match(text):
                    cell.quotePrefix = True  # still text after someone edits the cell
            else:
                cell.value = value
            width = len(str(value).encode("cp932", "replace"))  # a wide character counts twice
            widths[column] = max(widths.get(column, 0), width)
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, 40) + 2
    sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
