"""A program that reads a workbook from standard input, and prints its worksheets as JSON.

calamine allocates the whole rectangle between a sheet's farthest cells, and aborts if it cannot.
A file of 5 kB can ask for gigabytes, so the reading has a process of its own, with a cap on memory.
"""

import io
import json
import os
import sys
from contextlib import suppress
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_CELLS = 3_000_000  # blank ones too
DAMAGED = 65  # an exit status; any other failure is a limit that was reached


def _worksheets(book: CalamineWorkbook) -> list[dict[str, Any]]:
    sheets = []
    for about in sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible):
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name)
            if sheet.height * (sheet.width + 1) > MAX_CELLS:
                raise MemoryError
            top, left = sheet.start or (0, 0)
            rows = [(n, r) for n, r in enumerate(sheet.to_python(), top) if r.count("") < len(r)]
            merged = sheet.merged_cell_ranges or []
            sheets.append({"name": sheet.name, "left": left, "rows": rows, "merged": merged})
    return sheets


if __name__ == "__main__":
    os.environ["RUST_BACKTRACE"] = "0"  # printing one without memory can hang
    with suppress(ImportError, ValueError):  # Windows has no such caps, and macOS none on memory
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (3, 3))
        resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28))
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        print(json.dumps(_worksheets(book), default=str))
    except CalamineError as error:
        sys.exit(1 if "limit exceeded" in str(error) else DAMAGED)
