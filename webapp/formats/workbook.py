"""Reading xlsx workbooks, within limits that also hold after unzipping."""

import datetime
import io
import re
import warnings
import zipfile
from collections import defaultdict
from typing import Any

from webapp.core.errors import InputError, TooLarge
from webapp.formats.table import MAX_BYTES, MAX_COLUMNS, Rows, Sheet

_LAST_ROW = 1_048_576
_MAX_CELLS = 3_000_000  # blank ones too: a far corner costs a few bytes and stands for many
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):\1(\d{1,7})"')


def read_workbook(data: bytes) -> list[Sheet]:
    """Every worksheet, the visible ones first. A formula gives its last saved value."""
    import openpyxl  # slow to import, and most processes never need it

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            _check_archive(archive)
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            reader = _SheetReader(archive)
            return [reader.read(sheet) for sheet in sheets]
    except InputError:
        raise
    except Exception as error:  # openpyxl lets any error of zip, zlib or XML through
        raise _not_a_workbook() from error


def _not_a_workbook() -> InputError:
    return InputError("This file is damaged or is not an xlsx workbook. Save it as xlsx or CSV.")


def _check_archive(archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    if sum(member.file_size for member in members) > MAX_BYTES:
        raise TooLarge("The workbook is larger than 5 MB once unzipped. Save the list as CSV.")
    for member in members:
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _not_a_workbook()
        # A bounded read fails on a member that understates its size, without inflating it all.
        with archive.open(member) as content:
            content.read(member.file_size + 1)


class _SheetReader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._cells = 0
        self._bytes = 0

    def read(self, sheet: Any) -> Sheet:
        sheet.reset_dimensions()  # many programs state them wrongly
        merged = self._merged_down(sheet)
        carried: dict[int, tuple[int, str]] = {}
        rows = Rows()
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            self._cells += len(values) + 1
            if self._cells > _MAX_CELLS or self._bytes > MAX_BYTES or number > _LAST_ROW:
                raise TooLarge("The workbook has too many cells. Save the list as CSV.")
            if not values:
                continue
            cells = [_text(value) for value in values]
            if any(cells):
                for column, (last, text) in carried.items():
                    if number <= last:
                        cells += [""] * (column + 1 - len(cells))
                        cells[column] = text
            for column, last in merged.get(number, ()):
                if column < min(len(cells), MAX_COLUMNS):
                    carried[column] = last, cells[column]
            self._cells += sum(map(len, cells)) // 8  # one long shared text can fill every cell
            rows.add(number, cells)
        return Sheet(tuple(rows.kept), "xlsx", sheet=sheet.title)

    def _merged_down(self, sheet: Any) -> dict[int, list[tuple[int, int]]]:
        """By first row, the column and last row of cells that are merged downwards.

        Their value belongs to each row. openpyxl's streaming reader does not report them.
        """
        from openpyxl.utils import column_index_from_string

        xml = self._archive.read(sheet._worksheet_path)
        self._bytes += len(xml)
        merged = defaultdict(list)
        for letters, first, last in _MERGED.findall(xml):
            merged[int(first)].append((column_index_from_string(letters.decode()) - 1, int(last)))
        return merged


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)
