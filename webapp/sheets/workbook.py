"""Reading xlsx workbooks, within limits that also hold after unzipping."""

import io
import json
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from webapp.core.errors import InputError, TooLarge
from webapp.sheets import workbook_process
from webapp.sheets.table import MAX_BYTES, MAX_COLUMNS, Format, Rows, Sheet


def read_workbook(data: bytes) -> list[Sheet]:
    """Every worksheet, the visible ones first. A formula gives its last saved value."""
    damaged = InputError("This file is damaged or is not an xlsx workbook. Save it as xlsx or CSV.")
    too_many = TooLarge("The workbook has too many cells. Save the list as CSV.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise damaged from None
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise TooLarge("The workbook is larger than 5 MB once unzipped. Save the list as CSV.")
    if {"content.xml", "xl/workbook.bin"} & set(archive.namelist()):  # ods and xlsb
        raise damaged
    command = [sys.executable, "-P", workbook_process.__file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=15)
    except subprocess.TimeoutExpired:
        raise too_many from None
    if done.returncode:
        raise damaged if done.returncode == workbook_process.DAMAGED else too_many
    sheets, size = [], 0
    for worksheet in json.loads(done.stdout):
        rows = Rows()
        for number, cells in _merged_down(worksheet):
            size += len(cells) + sum(map(len, cells)) // 8  # one long text can fill every cell
            if size > workbook_process.MAX_CELLS:
                raise too_many
            rows.add(number, cells)
        sheets.append(Sheet(tuple(rows.kept), Format.XLSX, sheet=worksheet["name"]))
    return sheets


def _merged_down(worksheet: dict[str, Any]) -> Iterator[tuple[int, list[str]]]:
    """Numbered rows of text, where a cell that is merged downwards stands in each of its rows."""
    merged = defaultdict(list)
    for (top, left), (bottom, right) in worksheet["merged"]:
        if left == right < MAX_COLUMNS:
            merged[top].append((left, bottom))
    carried: dict[int, tuple[int, str]] = {}
    for index, values in worksheet["rows"]:
        cells = [""] * worksheet["left"] + [_text(value) for value in values]
        carried |= {at: (bottom, cells[at]) for at, bottom in merged[index] if at < len(cells)}
        for column, (bottom, text) in carried.items():
            if index <= bottom:
                cells[column] = text
        yield index + 1, cells


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
