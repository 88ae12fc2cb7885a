"""Reads a tournament's players from typed lines or from any table, pasted or uploaded."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from webapp.core.errors import N_, InputError, TooLarge
from webapp.desk.player_columns import Extent, Reading, names_header, readings_of
from webapp.desk.tournament.state import MAX_ENTRIES
from webapp.sheets.delimited import without_blank_end
from webapp.sheets.json_tables import looks_like_json
from webapp.sheets.reading import read_tables, read_text, split_text
from webapp.sheets.table import Format, Remark, Row, Rows, Sheet
from webapp.sheets.trimming import is_name
from webapp.sheets.workbook import is_workbook

_SIGNS_OF_A_TABLE = re.compile(r'[\t,;|]|":')
# Where columns part without a separator: at a run of spaces, before an address, after a time.
_GAP = re.compile(r" {2,}| (?=[^\s@]{1,64}@\w)|(?<=\d:\d\d) (?![ap]m\b)", re.IGNORECASE)


@dataclass(frozen=True)
class PlayerList:
    """The ways to read a list of players, the likeliest first.

    `verbatim` says that each typed line is one name, so that there was nothing to choose.
    """

    readings: Sequence[Reading]
    verbatim: bool = False
    remarks: Sequence[Remark] = ()  # on the file, whichever reading is taken
    encoding: str = ""  # of an uploaded text

    @property
    def names(self) -> list[str]:
        return self.readings[0].names


def read_players(source: bytes | str, encoding: str = "") -> PlayerList:
    """Read players' names. Raise `TooLarge` as soon as the list is past the desk's limit.

    >>> read_players("Player, One\\nPlayer, Two").names
    ['Player, One', 'Player, Two']
    >>> read_players("No.,Name\\n1,Player 1\\n2,Player 2").names
    ['Player 1', 'Player 2']
    """
    if isinstance(source, bytes) and is_workbook(source):
        return _of_sheets(read_tables(source, max_rows=MAX_ENTRIES))
    text, encoding = read_text(source, encoding)
    listed = _of_text(text)
    return listed if isinstance(source, str) else replace(listed, verbatim=False, encoding=encoding)


def checked_players(text: str, offered: Sequence[str]) -> PlayerList | None:
    """Read a list that comes back from its preview, taking each line as a name.

    Returns None if it holds none of the `offered` names, since another list was then pasted.
    """
    lines = [row.cells[0] for row in _lines(text)]
    if "\t" in text or not set(lines) & set(offered):
        return None  # something else was put in its place
    return PlayerList([Reading("", lines)], verbatim=True)


def _of_text(text: str) -> PlayerList:
    if looks_like_json(text) and _SIGNS_OF_A_TABLE.search(text):  # its lines are not its rows
        return _of_sheets(split_text(text, "", max_rows=MAX_ENTRIES))
    text = without_blank_end(text, ",;\t")
    lines = _lines(text)
    typed = [row.cells[0] for row in lines]
    as_typed = PlayerList([Reading("", typed)], verbatim=True)
    if not lines:
        return as_typed
    if not _SIGNS_OF_A_TABLE.search(text):
        parted = [_GAP.sub("\t", line.strip()) for line in text.splitlines()]
        if 2 * sum("\t" in line for line in parted) > len(lines):
            return _of_spaced_columns(parted, lines)
    tabbed = sum("\t" in line.strip() for line in text.splitlines())
    try:
        sheets = split_text(
            text, "", separator="tab" if 2 * tabbed >= len(lines) else "", max_rows=MAX_ENTRIES
        )
        if tabbed and not sheets[0].separator:
            sheets = split_text(text, "", separator="tab", max_rows=MAX_ENTRIES)
    except InputError as error:
        if isinstance(error, TooLarge) or _SIGNS_OF_A_TABLE.search(text):
            raise
        sheets = [Sheet(lines, Format.CSV)]  # such as a name with one quotation mark
    table, listed = sheets[0], _of_sheets(sheets)
    if table.width == 1 and len(listed.readings) == 1 and listed.names == typed:
        return as_typed
    if table.format != Format.CSV or names_header(table):
        return listed
    if table.width == 1:  # what looked like a list's numbers may be part of the names
        return replace(listed, readings=[*listed.readings, Reading("", typed, extent=Extent.LINES)])
    whole = _whole_lines(lines)
    if len(lines) > 1 and _commas_are_in_names(table, text):
        return replace(listed, readings=[whole, *listed.readings])
    return replace(listed, readings=[*listed.readings, whole] if lines[1:] else listed.readings)


def _of_spaced_columns(parted: Sequence[str], lines: tuple[Row, ...]) -> PlayerList:
    """Read columns lined up with spaces. Two of words are likelier first and last names."""
    rows = Rows(MAX_ENTRIES)
    for number, line in enumerate(parted, 1):
        rows.add(number, line.split("\t"))
    table = Sheet(tuple(rows.kept), Format.TSV)
    readings, whole = readings_of(table), _whole_lines(lines)
    are_names = table.width <= 2 and _is_all_names(table) and not names_header(table)
    return PlayerList([whole, *readings] if are_names else [*readings, whole])


def _whole_lines(lines: tuple[Row, ...]) -> Reading:
    return replace(readings_of(Sheet(lines, Format.CSV))[0], extent=Extent.LINES)


def _is_all_names(table: Sheet) -> bool:
    return all(is_name(cell) for row in table.rows[:200] for cell in row.cells if cell)


def _lines(text: str) -> tuple[Row, ...]:
    rows = Rows(MAX_ENTRIES, unescape=False)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        rows.add(number, [line] if line.strip(",;\t\n") else [])
    return tuple(rows.kept)


def _commas_are_in_names(table: Sheet, text: str) -> bool:
    """Check whether a list's commas belong to names, as in "Alpha, One"."""
    widths = Counter(len(row.cells) for row in table.rows)
    if not _is_all_names(table):
        return False
    spaced = table.separator == "," and not re.search(r',\S|", ', text)
    return (spaced and widths.most_common(1)[0][0] <= 2) or 2 * widths[1] >= len(table.rows)


def _of_sheets(sheets: list[Sheet]) -> PlayerList:
    """Read the first sheet with a heading for names, or else the longest, and offer the others."""
    headed = (sheet for sheet in sheets if names_header(sheet))
    table = next(headed, None) or max(sheets, key=lambda sheet: len(sheet.rows))
    readings = readings_of(table)
    others = [sheet for sheet in sheets if sheet.sheet and sheet.sheet != table.sheet]
    if not others:
        return PlayerList(readings, remarks=table.remarks)

    def of_sheet(sheet: Sheet, reading: Reading) -> Reading:
        only = Remark(N_("Only “%(name)s” was read. The file holds more."), {"name": sheet.sheet})
        title = reading.title if sheet is table else sheet.sheet
        return replace(reading, title=title, remarks=(only, *sheet.remarks, *reading.remarks))

    elsewhere = [of_sheet(sheet, readings_of(sheet)[0]) for sheet in others[:4]]
    return PlayerList([*(of_sheet(table, reading) for reading in readings), *elsewhere])
