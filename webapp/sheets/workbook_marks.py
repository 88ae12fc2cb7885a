"""What calamine does not report: hidden rows, error cells, and formulas without a result.

Rows and columns count from 0. This runs inside the capped process.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

MAX_CELLS = 3_000_000  # blank ones too


@dataclass
class Marks:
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
    """Without namespaces, which differ in Strict Open XML. Each is emptied once it was seen."""
    for _, element in iterparse(xml):
        element.tag = element.tag.rpartition("}")[2]
        # LibreOffice writes two attributes called value-type, and one of them knows of errors.
        attributes = sorted(element.attrib.items(), key=lambda item: item[1] == "error")
        element.attrib = {key.rpartition("}")[2]: text for key, text in attributes}
        if element.tag in tags:
            yield element
            element.clear()


READERS = {"xlsx": _of_xlsx, "xls": _of_xls, "ods": _of_ods}
