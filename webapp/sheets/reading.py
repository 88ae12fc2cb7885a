"""Reads tables from an uploaded file or pasted text.

The format, such as CSV, JSON or Excel, is detected from the content, not the file name.
"""

import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from webapp.core.errors import InputError, TooLarge
from webapp.sheets.decoding import decode
from webapp.sheets.delimited import read_delimited
from webapp.sheets.json_tables import looks_like_json, read_json
from webapp.sheets.table import MAX_BYTES, MAX_ROWS, Sheet, too_large

# Text copied from a chat or a README. The line stays, blank, so that rows keep their numbers.
_CODE_FENCE = re.compile(r"^ {0,3}```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_MARKUP = re.compile(r"\s*+(<(\?xml|!doctype|html|table)\b|\{\\rtf)", re.IGNORECASE)
_BINARY_STARTS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"\x1f\x8b")


def read_tables(
    source: bytes | str,
    *,
    encoding: str = "",
    separator: str = "",
    spaces: bool = False,
    max_rows: int = MAX_ROWS,
) -> list[Sheet]:
    """Read an uploaded file or pasted text, and return its non-empty tables as a list of Sheets.

    Each worksheet of a workbook is a table. So is each list of records in JSON. Any other
    text, such as CSV, is a single table.

    The encoding and the separator are detected unless they are given. If `spaces` is true
    and no separator is found, cells are split at white space.

    Raise `TooLarge` if a table has more than `max_rows + SPARE_ROWS` rows. The spare rows
    leave room for titles and notes. Raise `InputError` if there are no rows at all.
    """
    if isinstance(source, bytes) and is_workbook(source):
        tables = _read_workbook(source, max_rows)
    else:
        text, encoding = read_text(source, encoding)
        if looks_like_json(text):
            tables = read_json(text, encoding, max_rows)
        else:
            tables = [read_delimited(text, encoding, separator, max_rows, spaces=spaces)]
    if filled := [table for table in tables if table.rows]:
        return filled
    raise InputError("There is nothing to read: the file is empty.")


def read_table(source: bytes | str, **options: Any) -> Sheet:
    r"""Read a file or pasted text, and return its rows as a Sheet.

    If the file has several worksheets or JSON lists, return the first that is not empty. `options`,
    such as `encoding` and `separator`, are passed on to `read_tables`.

    >>> [(row.number, row.cells) for row in read_table("name;seat\n\n Player 1 ;3").rows]
    [(1, ('name', 'seat')), (3, ('Player 1', '3'))]
    """
    return read_tables(source, **options)[0]


def read_text(source: bytes | str, encoding: str = "") -> tuple[str, str]:
    """Decode pasted text or the bytes of a text file, and return (text, name of its encoding).

    A file's encoding is detected if `encoding` is empty. Raise InputError if `source` is too large,
    is binary like an Excel workbook, or is HTML, XML or RTF.
    """
    if isinstance(source, str):
        source, encoding = source.encode("utf-8", "replace"), "UTF-8"
    if len(source) > MAX_BYTES:
        raise too_large()
    if source.startswith(_BINARY_STARTS):
        raise InputError("This is a binary file, not a table. Use CSV, TSV, xlsx or JSON.")
    text, encoding = decode(source, encoding)
    if _MARKUP.match(text):
        raise InputError("This is HTML, XML or RTF, not a table. Save it as xlsx or CSV.")
    return _CODE_FENCE.sub("", text), encoding


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"))


def _read_workbook(data: bytes, max_rows: int) -> list[Sheet]:
    """Read a workbook's sheets in a subprocess that has limits on its memory and time.

    If the subprocess dies or times out, it is taken to have reached a limit, and `TooLarge` is
    raised. An `InputError` that it sends back is raised here.
    """
    if len(data) > MAX_BYTES:
        raise too_large()
    command = [sys.executable, "-m", "webapp.sheets.workbook", str(max_rows)]
    root = Path(__file__).parents[2]
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=20, cwd=root, check=True
        )
    except subprocess.SubprocessError:
        raise TooLarge("The workbook has too many cells. Save the list as CSV.") from None
    answer: list[Sheet] | InputError = pickle.loads(done.stdout)
    if isinstance(answer, InputError):
        raise answer
    return answer
