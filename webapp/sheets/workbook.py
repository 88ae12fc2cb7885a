"""Reads xlsx, xls and ods workbooks, within limits that also hold after unzipping."""

import io
import json
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from webapp.core.errors import N_, InputError, TooLarge
from webapp.sheets import workbook_process
from webapp.sheets.table import (
    MAX_BYTES,
    MAX_COLUMNS,
    SPARE_ROWS,
    Format,
    Remark,
    Rows,
    Sheet,
    spans,
)

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OLE_START = b"\xd0\xcf\x11\xe0"
_IMPORT_ROOT = Path(__file__).parents[2]


def is_workbook(data: bytes) -> bool:
    return data.startswith((*_ZIP_STARTS, _OLE_START))


def read_workbook(data: bytes, max_rows: int) -> list[Sheet]:
    """Read every worksheet, the visible ones first. A formula gives its last saved value."""
    format = _format(data)
    too_many = TooLarge("The workbook has too many cells. Save the list as CSV.")
    command = [sys.executable, "-m", workbook_process.__name__, format, str(max_rows + SPARE_ROWS)]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=20, cwd=_IMPORT_ROOT
        )
    except subprocess.TimeoutExpired:
        raise too_many from None
    if done.returncode == workbook_process.LOCKED:
        raise InputError("This workbook has a password. Save a copy without one.")
    if done.returncode:
        raise _damaged() if done.returncode == workbook_process.DAMAGED else too_many
    return [_sheet(worksheet, format, max_rows) for worksheet in json.loads(done.stdout)]


def _damaged() -> InputError:
    return InputError(
        "This file is damaged or is not an xlsx, xls or ods workbook. Save it as xlsx or CSV."
    )


def _format(data: bytes) -> Format:
    if data.startswith(_OLE_START):
        return Format.XLS
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _damaged() from None
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise TooLarge("The workbook is larger than 5 MB once unzipped. Save the list as CSV.")
    if "xl/workbook.bin" in archive.namelist():  # xlsb, whose error cells would pass for blanks
        raise _damaged()
    return Format.ODS if "content.xml" in archive.namelist() else Format.XLSX


def _sheet(worksheet: dict[str, Any], format: Format, max_rows: int) -> Sheet:
    rows = Rows(max_rows)
    for number, cells in _merged_down(worksheet):
        rows.add(number, cells)
    remarks = []
    if not worksheet["visible"]:
        template = N_("The sheet “%(name)s” is hidden in the workbook.")
        remarks.append(Remark(template, {"name": worksheet["name"]}))
    if hidden := worksheet["hidden"]:
        template = N_("Hidden and filtered rows count like the others: row %(rows)s.")
        remarks.append(Remark(template, {"rows": spans(index + 1 for index in hidden)}))
    if unsaved := worksheet["unsaved"]:
        template = N_(
            "Formulas that were saved without a result are blank, in rows: %(rows)s. "
            "Open the workbook in a spreadsheet and save it again."
        )
        remarks.append(Remark(template, {"rows": spans(index + 1 for index in unsaved)}))
    return Sheet(tuple(rows.kept), format, sheet=worksheet["name"], remarks=tuple(remarks))


def _merged_down(worksheet: dict[str, Any]) -> Iterator[tuple[int, list[str]]]:
    """Yield numbered rows, repeating a cell that is merged downwards in each of its rows."""
    merged = defaultdict(list)
    for (top, left), (bottom, right) in worksheet["merged"]:
        if left == right < MAX_COLUMNS:
            merged[top].append((left, bottom))
    carried: dict[int, tuple[int, str]] = {}
    for index, cells in worksheet["rows"]:
        carried |= {at: (bottom, cells[at]) for at, bottom in merged[index] if at < len(cells)}
        for column, (bottom, text) in carried.items():
            if index <= bottom:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        yield index + 1, cells
