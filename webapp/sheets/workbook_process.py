"""A program that reads a workbook from standard input, and prints its worksheets as JSON.

calamine allocates the whole rectangle between a sheet's farthest cells, and aborts if it cannot.
A file of 5 kB can ask for gigabytes, so the reading has a process of its own, with a cap on memory.
"""

import io
import json
import os
import posixpath
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from webapp.core.spelling import tidy

MAX_CELLS = 3_000_000  # blank ones too
DAMAGED, LOCKED = 65, 77  # exit statuses; any other failure is a limit that was reached


@dataclass
class Marks:
    """What calamine does not report of a worksheet. Rows and columns count from 0."""

    hidden: set[int] = field(default_factory=set)
    errors: dict[int, dict[int, str]] = field(default_factory=dict)  # by row, then column
    unsaved: set[int] = field(default_factory=set)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)  # in ods


def _of_xlsx(data: bytes) -> dict[str, Marks]:
    archive = ZipFile(io.BytesIO(data))
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}

    def elements(path: str, tag: str) -> Iterator[Element]:
        member = members[posixpath.normpath(path).lower().lstrip("/")]
        return _elements(archive.open(member), tag)

    links = elements("_rels/.rels", "Relationship")
    book = next(e.attrib["Target"] for e in links if e.attrib["Type"].endswith("/officeDocument"))
    folder, name = posixpath.split(book)
    links = elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    paths = {e.get("Id"): posixpath.join(folder, e.attrib["Target"]) for e in links}
    return {
        sheet.attrib["name"]: _of_xlsx_rows(elements(paths[sheet.get("id")], "row"))
        for sheet in elements(book, "sheet")
        if sheet.get("id") in paths
    }


def _of_xlsx_rows(rows: Iterator[Element]) -> Marks:
    marks, index = Marks(), -1
    for row in rows:
        index, column = int(row.get("r", index + 2)) - 1, -1
        if row.get("hidden") in ("1", "true"):
            marks.hidden.add(index)
        for cell in row.iterfind("c"):
            column = _column(cell.get("r", ""), column + 1)
            if cell.get("t") == "e":
                marks.errors.setdefault(index, {})[column] = cell.findtext("v") or "#N/A"
            elif cell.find("f") is not None and not cell.findtext("v") and cell.get("t") != "str":
                marks.unsaved.add(index)
    return marks


def _column(reference: str, otherwise: int) -> int:
    number = 0
    for letter in re.sub("[^A-Z]", "", reference.upper())[:3]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1 if number else otherwise


def _of_ods(data: bytes) -> dict[str, Marks]:
    sheets, marks, top, size = {}, Marks(), 0, 0
    archive = ZipFile(io.BytesIO(data))
    for element in _elements(archive.open("content.xml"), "table", "table-row"):
        if element.tag == "table":
            sheets[element.get("name", "")], marks, top = marks, Marks(), 0
            continue
        indexes = range(top, top + int(element.get("number-rows-repeated", 1)))
        top = indexes.stop
        if next(element.iter("p"), None) is not None:  # else blank, perhaps a million times
            filled = (cell for cell in element if len(cell))
            size += len(indexes) * sum(int(c.get("number-columns-repeated", 1)) for c in filled)
            if size > MAX_CELLS:
                raise MemoryError
            _mark_ods_rows(marks, element, indexes)
    return sheets


def _mark_ods_rows(marks: Marks, row: Element, indexes: range) -> None:
    if row.get("visibility") in ("collapse", "filter"):
        marks.hidden.update(indexes)
    left = 0
    for cell in row:
        columns = range(left, left + int(cell.get("number-columns-repeated", 1)))
        left = columns.stop
        if cell.get("value-type") == "error":
            for index in indexes:
                errors = dict.fromkeys(columns, cell.findtext("p") or "#N/A")
                marks.errors.setdefault(index, {}).update(errors)
        if (height := int(cell.get("number-rows-spanned", 1))) > 1:
            right = columns.start + int(cell.get("number-columns-spanned", 1)) - 1
            marks.merged.append(((indexes[0], columns.start), (indexes[0] + height - 1, right)))


def _of_xls(data: bytes) -> dict[str, Marks]:
    import xlrd  # slow to import, and few workbooks are this old

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    sheets = {}
    for sheet in book.sheets():
        marks = sheets[sheet.name] = Marks({n for n, r in sheet.rowinfo_map.items() if r.hidden})
        for index in range(sheet.nrows):
            for column, kind in enumerate(sheet.row_types(index)):
                if kind == xlrd.XL_CELL_ERROR:
                    error = xlrd.error_text_from_code.get(sheet.cell_value(index, column), "#N/A")
                    marks.errors.setdefault(index, {})[column] = error
    return sheets


def _elements(xml: IO[bytes], *tags: str) -> Iterator[Element]:
    """Yield the XML elements with these tags, emptying each afterwards to save memory.

    Namespaces are dropped, since they differ in Strict Open XML.
    """
    for _, element in iterparse(xml):
        element.tag = element.tag.rpartition("}")[2]
        # LibreOffice writes two attributes called value-type, and one of them knows of errors.
        attributes = sorted(element.attrib.items(), key=lambda item: item[1] == "error")
        element.attrib = {key.rpartition("}")[2]: text for key, text in attributes}
        if element.tag in tags:
            yield element
            element.clear()


READERS = {"xlsx": _of_xlsx, "xls": _of_xls, "ods": _of_ods}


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
