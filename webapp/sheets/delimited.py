"""Reads CSV, TSV, Markdown tables and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, tee

from webapp.core.errors import InputError
from webapp.sheets.table import Format, Rows, Sheet

SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "space": " "}
_DETECTED = "\t,;|，、"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_MARKDOWN_RULE = re.compile(r"\s*:?-{2,}:?\s*|\s*:-:?\s*|")
_PARTLY_QUOTED = re.compile(r' *+"([^"]++)"(?!")( *+\S.*)')
_END = "\x00"  # no text holds it, so it ends up inside a cell only if a quote is left open


def read_delimited(
    text: str, encoding: str, separator: str, max_rows: int, *, spaces: bool
) -> Sheet:
    """Parse CSV or similar text, and return its rows as a `Sheet`.

    `separator` is one character, a name such as "tab", or "" to detect it. If none is
    detected and `spaces` is true, lines are split at white space. `text` is already
    decoded, so `encoding` is only recorded in the result.

    Raise `TooLarge` if there are more than `max_rows` + `SPARE_ROWS` rows, or too many
    columns or cells. Raise `InputError` for an invalid separator or a stray quotation mark.
    """
    separator = SEPARATORS.get(separator, separator)
    if len(separator) > 1 or separator in ('"', "\r", "\n", _END):
        raise InputError("The separator must be one character, such as a comma.", field="separator")
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
        separator = separator or hint[1].strip('"\r')
    separator = separator or _detect(text) or (" " if spaces else "")
    text = without_blank_end(text, separator)
    rows, number = Rows(max_rows), 1
    spaced = 2 * text.count(f"{separator} ") > text.count(separator)
    try:
        for cells, typed in _records(f"{text}\n{_END}", separator):
            if cells == [_END]:
                break
            if cells and cells[-1].endswith(_END):
                raise csv.Error
            if '"' in typed:
                _check_quotes(number, cells, separator, spaced=spaced)
                cells = _with_inner_quotes(cells, typed, separator)
            if separator != "|" or not all(map(_MARKDOWN_RULE.fullmatch, cells)):
                rows.add(number, cells)
            number += 1
    except csv.Error:
        raise InputError(
            "Row %(row)s has a quotation mark that is never closed, or a cell that is too long.",
            row=number,
        ) from None
    format = Format.TSV if separator == "\t" else Format.CSV
    return Sheet(tuple(rows.kept), format, encoding, separator)


def without_blank_end(text: str, separators: str) -> str:
    """Return CSV or similar `text` without the blank rows at its end.

    A row is blank if it has only characters from `separators`, such as ",,,". A
    spreadsheet program may save a million such rows.
    """
    end = text.find("\n", len(text.rstrip(f"{separators}\r\n")))
    return text[:end] if end > 0 else text


def separator_name(separator: str) -> str:
    return next((name for name, sign in SEPARATORS.items() if sign == separator), separator)


def _records(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Parse `text` as CSV or similar, and yield (list of cells, raw text) for each row.

    The raw text is what the CSV reader was given for that row, with its quotation marks
    intact. If `separator` is a space, each line is simply split at white space, and the
    raw text is "".
    """
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if separator == " ":
        yield from ((line.split(), "") for line in lines)
        return
    framed = separator == "|" and _is_framed(text)
    lines, copy = tee(map(_without_outer_bars, lines) if framed else lines)
    reader, done = csv.reader(lines, delimiter=separator or "\x01", skipinitialspace=True), 0
    for cells in reader:
        yield cells, "".join(islice(copy, reader.line_num - done))
        done = reader.line_num


def _check_quotes(number: int, cells: list[str], separator: str, *, spaced: bool) -> None:
    """Raise InputError if stray quotation marks made the CSV reader join several cells into one.

    This happens, for example, when someone types a lone `"` in a cell to mean "same as
    above". `cells` is one parsed row, and `number` is its row number, for the error
    message. `spaced` says that the file usually has a space after each `separator`.
    """
    for cell in cells:
        if "\n" in cell and _holds_rows(cell, separator, len(cells), spaced=spaced):
            raise InputError(
                "Row %(row)s has a quotation mark that swallows the rows below it. Remove the "
                "mark or, if those lines are meant as one cell, the line breaks.",
                row=number,
            )
        if separator == "\t" and cell == separator:
            raise InputError(
                "Row %(row)s has quotation marks as dittos. Write out what they stand for.",
                row=number,
            )


def _holds_rows(cell: str, separator: str, width: int, *, spaced: bool) -> bool:
    """Guess whether a multi-line quoted CSV cell is really several rows.

    A stray quotation mark can make the CSV reader join rows into one cell. The guess
    depends on how often `separator` occurs in the cell. `width` is the number of cells in
    the row that contains this cell.

    Set `spaced` if the file usually has a space after each separator. If `spaced` is false,
    a separator followed by a space is treated as ordinary punctuation, and is not counted.
    """
    if not separator:
        return True
    if separator == "\t":
        return separator in cell
    if not spaced:  # then a comma before a space is prose
        cell = cell.replace(f"{separator} ", " ")
    counts = [line.count(separator) for line in cell.split("\n")]
    return max(counts) >= 2 or sum(counts) >= max(1, width - 1)


def _with_inner_quotes(cells: list[str], typed: str, separator: str) -> list[str]:
    """Restore the quotation marks of a name like `"Big" Mop`, which the CSV reader drops.

    `typed` is the raw text that the row's `cells` were parsed from. Return the corrected cells.
    """
    pieces = typed.rstrip("\n").split(separator or "\n")
    found = filter(None, map(_PARTLY_QUOTED.fullmatch, pieces))
    whole = {match[1] + match[2]: match[0] for match in found}
    return [whole.get(cell, cell) for cell in cells]


def _is_framed(text: str) -> bool:
    """Say whether `text` looks like a Markdown table with outer borders: `| a | b |`.

    Only lines that contain "|" are considered. The first of them, and more than half of
    them in all, must both start and end with "|".
    """
    barred = [line for line in text[:65_536].splitlines() if "|" in line]
    framed = [_without_outer_bars(line) != line for line in barred]
    return bool(framed) and framed[0] and 2 * sum(framed) > len(framed)


def _without_outer_bars(line: str) -> str:
    bare = line.strip()
    return f"{bare[1:-1]}\n" if len(bare) > 1 and bare[0] == bare[-1] == "|" else line


def _detect(text: str) -> str:
    """Guess the separator between cells, or return "" if the text has only one column.

    Each common separator is tried on the start of the text. The best is one that splits
    every row into the same number of cells. Failing that, a separator scores higher the
    more rows it splits, and the more of those rows have the same number of cells.
    """
    # Existing detectors do not fit: `csv.Sniffer` fails when a title line precedes the header, and
    # CleverCSV takes a plain list of names for CSV if one name contains a comma.
    sample = text.lstrip("\r\n")[:65_536]
    best, best_score = "", (False, 0, 0)
    for separator in _DETECTED:
        if separator not in sample:
            continue
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            records = islice(_records(sample, separator), 200)
            widths.update(len(cells) for cells, _typed in records if cells)
        single = widths.pop(1, 0)
        # Titles and notes are single cells too, but a table has more rows than those.
        if not widths or (widths.total() < single and widths.total() < 2):
            continue
        usual, agreeing = widths.most_common(1)[0]
        if widths.total() * 4 < single:
            continue
        # A tab is hardly ever part of a cell, so it wins a tie.
        even = not single and len(widths) == 1
        score = (even, widths.total() + agreeing, len(sample) if separator == "\t" else usual)
        if score > best_score:
            best, best_score = separator, score
    return best
