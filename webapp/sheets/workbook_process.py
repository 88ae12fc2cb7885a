"""A program that reads a workbook from standard input, and prints its worksheets as JSON.

calamine allocates the whole rectangle between a sheet's farthest cells, and aborts if it cannot.
A file of 5 kB can ask for gigabytes, so the reading has a process of its own, with a cap on memory.
"""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from webapp.core.spelling import tidy
from webapp.sheets.workbook_marks import MAX_CELLS, READERS, Marks

DAMAGED, LOCKED = 65, 77  # exit statuses; any other failure is a limit that was reached


def _worksheets(data: bytes, format: str, max_rows: int) -> list[dict[str, Any]]:
    # calamine calls an oversized ods unrecognisable, and only calamine knows of passwords.
    early = READERS[format](data) if format == "ods" else None
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    marks_by_name = early or READERS[format](data)
    sheets, size = [], 0
    for about in sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet, marks = book.get_sheet_by_name(about.name), marks_by_name.get(about.name, Marks())
        if sheet.height * (sheet.width + 1) > MAX_CELLS:
            raise MemoryError
        rows = []
        for index, cells in islice(_rows(sheet, marks), max_rows + 1):  # one more, to be refused
            size += len(cells) + sum(map(len, cells)) // 8  # one long text can fill every cell
            if size > MAX_CELLS:
                raise MemoryError
            rows.append((index, cells))
        sheets.append(
            {
                "name": sheet.name,
                "visible": about.visible == SheetVisibleEnum.Visible,
                "rows": rows,
                "merged": sheet.merged_cell_ranges or marks.merged,
                "hidden": [index for index, _ in rows if index in marks.hidden],
                "unsaved": sorted(marks.unsaved),
            }
        )
    return sheets


def _rows(sheet: CalamineSheet, marks: Marks) -> Iterator[tuple[int, list[str]]]:
    top, left = sheet.start or (0, 0)
    filled = {n: r for n, r in enumerate(sheet.to_python(), top) if any(map(_is_filled, r))}
    for index in sorted({*filled, *marks.errors}):
        cells = [""] * left + [_text(value) for value in filled.get(index, ())]
        for column, error in marks.errors.get(index, {}).items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = error
        yield index, cells


def _is_filled(value: object) -> bool:
    return value != "" and bool(tidy(str(value)))


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    os.environ["RUST_BACKTRACE"] = "0"  # printing one without memory can hang
    with suppress(ImportError, ValueError):  # Windows has no such caps, and macOS none on memory
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
        resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28))
    try:
        print(json.dumps(_worksheets(sys.stdin.buffer.read(), sys.argv[1], int(sys.argv[2]))))
    except PasswordError:
        sys.exit(LOCKED)
    except MemoryError:
        sys.exit(1)
    except Exception as error:  # zip, XML and both workbook libraries have errors of their own
        sys.exit(1 if "limit exceeded" in str(error) else DAMAGED)
