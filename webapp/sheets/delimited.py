"""CSV, TSV, Markdown tables and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from webapp.core.errors import InputError
from webapp.sheets.table import Format, Rows, Sheet

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "space": " "}
_DETECTED = "\t,;|，、"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\s*:?-{2,}:?\s*|\s*:-:?\s*|")
_END = "\x00"  # no text holds it, so it ends up inside a cell only if a quote is left open


def read_delimited(text: str, encoding: str, separator: str, *, spaces: bool) -> Sheet:
    separator = SEPARATORS.get(separator, separator)
    if len(separator) > 1 or separator in ('"', "\r", "\n", _END):
        raise InputError("The separator must be one character, such as a comma.", field="separator")
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
        separator = separator or hint[1].strip('"\r')
    separator = separator or _detect(text) or (" " if spaces else "")
    rows, number = Rows(), 0
    try:
        for number, cells in enumerate(_records(f"{text}\n{_END}", separator), 1):
            if cells == [_END]:
                break
            if cells and cells[-1].endswith(_END):
                raise csv.Error
            if separator != "|" or not all(map(_MARKDOWN_RULE.fullmatch, cells)):
                rows.add(number, cells)
            number += 1  # the row at fault, should reading the next one fail
    except csv.Error:
        raise InputError(
            "Row %(row)s has a quotation mark that is never closed, or a cell that is too long.",
            row=max(number, 1),
        ) from None
    format = Format.TSV if separator == "\t" else Format.CSV
    return Sheet(tuple(rows.kept), format, encoding, separator)


def separator_name(separator: str) -> str:
    return next((name for name, sign in SEPARATORS.items() if sign == separator), separator)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    if separator == " ":
        return (line.split() for line in lines)
    if separator == "|":
        return csv.reader(map(_without_outer_bars, lines), delimiter="|", skipinitialspace=True)
    return csv.reader(lines, delimiter=separator or "\x01", skipinitialspace=True)


def _without_outer_bars(line: str) -> str:
    bare = line.strip()
    return bare[1:-1] if len(bare) > 1 and bare[0] == bare[-1] == "|" else line


def _detect(text: str) -> str:
    """The separator that splits the most rows, most evenly; none if the text is one column.

    `csv.Sniffer` fails on titles above a header, and CleverCSV splits a list at one name's comma.
    """
    sample = text.lstrip("\r\n")[:65_536]
    best, best_score = "", (0, 0)
    for separator in _DETECTED:
        if separator not in sample:
            continue
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            widths.update(len(cells) for cells in islice(_records(sample, separator), 200) if cells)
        single = widths.pop(1, 0)
        # Titles and notes are single cells too, but a table has more rows than those.
        if not widths or (widths.total() < single and widths.total() < 2):
            continue
        usual, agreeing = widths.most_common(1)[0]
        if widths.total() * 4 < single:
            continue
        # A tab is hardly ever part of a cell, so it wins a tie.
        score = (widths.total() + agreeing, len(sample) if separator == "\t" else usual)
        if score > best_score:
            best, best_score = separator, score
    return best
