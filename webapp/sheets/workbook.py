"""A script that reads an xlsx, xls or ods workbook from standard input.

It writes a pickled list of sheets, or a pickled `InputError`, to standard output.

It runs as a subprocess with a memory limit, because even a 5 kB file can need
gigabytes. The spreadsheet library, calamine, allocates memory for all the blank cells
between the filled ones. If memory runs out, it aborts the whole process.
"""

import io
import os
import pickle
import posixpath
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from webapp.core.errors import N_, InputError, TooLarge
from webapp.sheets.table import MAX_BYTES, Format, Remark, Rows, Sheet, spans

MAX_CELLS = 3_000_000  # blank ones too
_DAMAGED = N_(
    "This file is damaged or is not an xlsx, xls or ods workbook. Save it as xlsx or CSV."
)
_HIDDEN_SHEET = N_("The sheet “%(name)s” is hidden in the workbook.")
_HIDDEN = N_("Hidden and filtered rows count like the others: row %(rows)s.")
_UNSAVED = N_(
    "Formulas that were saved without a result are blank, in rows: %(rows)s. "
    "Open the workbook in a spreadsheet and save it again."
)


@dataclass
class Marks:
    """The details of a worksheet that the values of its cells do not show.

    Rows and columns count from 0.

    - `hidden`: the hidden rows.
    - `errors`: the text of each formula error, such as "#N/A", by (row, column).
    - `unsaved`: the rows that have a formula with no saved result.
    - `merged`: the top left and bottom right (row, column) of each merged range.
    """

    hidden: set[int] = field(default_factory=set)
    errors: dict[tuple[int, int], str] = field(default_factory=dict)
    unsaved: set[int] = field(default_factory=set)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


def _of_xlsx(archive: ZipFile) -> dict[str, Marks]:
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
                marks.errors[index, column] = cell.findtext("v") or "#N/A"
            elif cell.find("f") is not None and not cell.findtext("v") and cell.get("t") != "str":
                marks.unsaved.add(index)
    return marks


def _column(reference: str, otherwise: int) -> int:
    number = 0
    for letter in re.sub("[^A-Z]", "", reference.upper())[:3]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1 if number else otherwise


def _of_ods(archive: ZipFile) -> dict[str, Marks]:
    sheets, marks, top, size = {}, Marks(), 0, 0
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
            marks.errors |= dict.fromkeys(product(indexes, columns), cell.findtext("p") or "#N/A")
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
                    marks.errors[index, column] = error
    return sheets


def _elements(xml: IO[bytes], *tags: str) -> Iterator[Element]:
    """Parse `xml` as a stream, and yield each element whose tag is one of `tags`.

    Each element is emptied when the next is asked for, to save memory. Namespaces are
    removed from tags and attribute names, because the two variants of the xlsx format,
    Strict and Transitional, use different ones.
    """
    for _, element in iterparse(xml):
        element.tag = element.tag.rpartition("}")[2]
        # LibreOffice writes two attributes called value-type, and one of them knows of errors.
        attributes = sorted(element.attrib.items(), key=lambda item: item[1] == "error")
        element.attrib = {key.rpartition("}")[2]: text for key, text in attributes}
        if element.tag in tags:
            yield element
            element.clear()


def _sheets(data: bytes, max_rows: int) -> list[Sheet]:
    """Parse the bytes of a spreadsheet file, and return its worksheets, the visible ones first.

    A cell with a formula gives its last saved value. Raise `TooLarge` if the file is too
    big, for example if a worksheet has more than `max_rows + SPARE_ROWS` non-blank rows.
    """
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive is None:
        CalamineWorkbook.from_filelike(io.BytesIO(data))  # only calamine knows of passwords
        format, marks = Format.XLS, _of_xls(data)
    elif sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise TooLarge("The workbook is larger than 5 MB once unzipped. Save the list as CSV.")
    elif "content.xml" in archive.namelist():
        format, marks = Format.ODS, _of_ods(archive)
    else:  # an xlsb file, whose error cells would pass for blanks, fails here
        format, marks = Format.XLSX, _of_xlsx(archive)
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
    for about in sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        rows, own = Rows(max_rows), marks.get(about.name, Marks())
        with_merges = format != Format.ODS  # calamine cannot read those of ods; `_of_ods` does
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=with_merges)
        if with_merges:
            own.merged = sheet.merged_cell_ranges
        for index, cells in sorted(_cells(sheet, own).items()):
            rows.add(index + 1, cells)
        hidden = [row.number for row in rows.kept if row.number - 1 in own.hidden]
        flagged = {_HIDDEN: hidden, _UNSAVED: [index + 1 for index in own.unsaved]}
        remarks = [Remark(text, {"rows": spans(at)}) for text, at in flagged.items() if at]
        if about.visible != SheetVisibleEnum.Visible:
            remarks.append(Remark(_HIDDEN_SHEET, {"name": about.name}))
        sheets.append(Sheet(tuple(rows.kept), format, sheet=about.name, remarks=tuple(remarks)))
    return sheets


def _cells(sheet: CalamineSheet, marks: Marks) -> dict[int, list[str]]:
    """Return a worksheet's non-blank rows as {row index: the text of each cell}.

    Indexes count from 0. `marks` says which cells have formula errors and which are merged.
    A cell with an error gives the error's text, such as "#N/A". If a merged cell is one
    column wide, its text is repeated in each non-blank row that it covers.
    """
    if sheet.height * (sheet.width + 1) > MAX_CELLS:
        raise MemoryError
    top, left = sheet.start or (0, 0)
    texts = enumerate(([*map(_text, values)] for values in sheet.to_python()), top)
    rows = {index: [""] * left + cells for index, cells in texts if any(map(str.strip, cells))}

    def widened(index: int, column: int) -> list[str]:
        cells = rows.setdefault(index, [])
        cells += [""] * (column + 1 - len(cells))
        return cells

    for (index, column), error in marks.errors.items():
        widened(index, column)[column] = error
    for (first, column), (last, right) in marks.merged:
        if column == right and first in rows:
            for index in filter(rows.__contains__, range(first + 1, last + 1)):
                widened(index, column)[column] = widened(first, column)[column]
    return rows


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _answer(data: bytes, max_rows: int) -> list[Sheet] | InputError:
    try:
        return _sheets(data, max_rows)
    except InputError as error:
        return error
    except PasswordError:
        return InputError("This workbook has a password. Save a copy without one.")
    except Exception as error:  # zip, XML and both workbook libraries have errors of their own
        if isinstance(error, MemoryError) or "limit exceeded" in str(error):
            raise
        return InputError(_DAMAGED)


if __name__ == "__main__":
    os.environ["RUST_BACKTRACE"] = "0"  # printing one without memory can hang
    with suppress(ImportError, ValueError):  # Windows has no such caps, and macOS none on memory
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
        resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28))
    answer = pickle.dumps(_answer(sys.stdin.buffer.read(), int(sys.argv[1])))
    if len(answer) > 8 * MAX_CELLS:  # one long text can fill every cell
        raise MemoryError
    sys.stdout.buffer.write(answer)
