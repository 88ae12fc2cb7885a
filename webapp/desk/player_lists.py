"""Reads the names of a tournament's players from typed lines, pasted cells or a file.

It is not always clear which cells hold the names. So the result has several candidate
lists of names, the likeliest first. Each is a `Reading`. The user picks one on a
preview page. No preview is needed if the user simply typed one name on each line.
"""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from webapp.core.errors import N_, InputError, TooLarge
from webapp.desk.tournament.state import MAX_ENTRIES
from webapp.sheets.delimited import without_blank_end
from webapp.sheets.headers import Header, by_names, find_header
from webapp.sheets.json_tables import GROUP, looks_like_json
from webapp.sheets.reading import is_workbook, read_table, read_tables, read_text
from webapp.sheets.table import Format, Remark, Row, Rows, Sheet, column_letter, is_error, spans
from webapp.sheets.trimming import above_totals, below_titles, is_name, rows_left_out

MAX_COLUMNS_OFFERED = 6

_LIST_MARK = re.compile(r"^(#?\d+( ?[-–:] |[.)．）] ?| )|\d+$|[-*]( |$)|[•・①-⑳] ?)")
_FIRST_MARK = re.compile(r"1([.)．）]| ?[-–:] )|①")
_by_heading = by_names(
    {
        "name": [
            *("player name", "full name", "name", "names", "player", "players", "nickname"),
            *("entrant", "participant", "display name", "screen name", "username", "gamertag"),
            *("名前", "お名前", "氏名", "プレイヤー名", "プレイヤー", "プレーヤー", "選手名"),
            *("選手", "参加者名", "参加者", "ニックネーム", "ハンドルネーム"),
        ],
        "first": ["first name", "given name", "forename", "first"],
        "last": ["last name", "family name", "surname", "last"],
        "sei": ["姓"],
        "mei": ["名"],
    }
)
_FORM_QUESTION = re.compile(r"\b(your|player\S*|full) name\b|^name\b|名前|氏名", re.IGNORECASE)
_SIGNS_OF_A_TABLE = re.compile(r'[\t,;|]|":')
# Where columns part without a separator: at a run of spaces, before an address, after a time.
_GAP = re.compile(r" {2,}| (?=[^\s@]{1,64}@\w)|(?<=\d:\d\d) (?![ap]m\b)", re.IGNORECASE)


class Extent(StrEnum):
    """An enum that says which cells of an imported sheet are read as poker players' names.

    - COLUMN: one column.
    - WITH_FIRST_ROW: one column, including a first row that might be a heading.
    - WITHOUT_FIRST_ROW: one column, leaving out such a first row.
    - LINES: each whole line of text, as one name.
    - CELLS: every cell of all the columns that seem to hold names.
    """

    COLUMN = auto()
    WITH_FIRST_ROW = auto()
    WITHOUT_FIRST_ROW = auto()
    LINES = auto()
    CELLS = auto()


@dataclass(frozen=True)
class Reading:
    """One possible list of players' names found in a sheet, for the user to accept or reject.

    A sheet can give several, as it is not always clear which cells hold names. `title` is the
    column or worksheet that the names came from, and `remarks` tell the user what was left out.
    """

    title: str
    names: list[str]
    remarks: tuple[Remark, ...] = ()
    extent: Extent = Extent.COLUMN


@dataclass(frozen=True)
class PlayerList:
    """The candidate lists of players' names that were found in pasted text or a file.

    There can be several, since it may be unclear which cells hold the names. `readings`
    holds the candidates, the likeliest first. `verbatim` is true if the input was typed
    with one name on each line, so that nothing had to be guessed.
    """

    readings: Sequence[Reading]
    verbatim: bool = False
    encoding: str = ""  # of an uploaded text

    @property
    def names(self) -> list[str]:
        return self.readings[0].names


def read_players(source: bytes | str, encoding: str = "") -> PlayerList:
    r"""Read a tournament's players' names from typed text or an uploaded file's bytes.

    It may be unclear which cells hold the names, so the result has one or more candidate
    lists. Its `names` attribute is the likeliest list. `encoding` is the text encoding of
    the file, or "" to detect it. Raise `TooLarge` if there are too many rows for a
    tournament.

    >>> read_players("Player, One\nPlayer, Two").names
    ['Player, One', 'Player, Two']
    >>> read_players("No.,Name\n1,Player 1\n2,Player 2").names
    ['Player 1', 'Player 2']
    """
    if isinstance(source, bytes) and is_workbook(source):
        return PlayerList(_of_sheets(read_tables(source, max_rows=MAX_ENTRIES)))
    text, encoding = read_text(source, encoding)
    listed = _of_text(text)
    return listed if isinstance(source, str) else replace(listed, verbatim=False, encoding=encoding)


def checked_players(text: str, offered: Sequence[str]) -> PlayerList | None:
    """Parse the players' names that a user submitted from the preview page of an import.

    That page proposes names in a text box, where the user can correct them. `text` is the
    content of the box, with one name per line. `offered` is a sample of the proposed names.

    Return None if `text` contains a tab, or has none of the names in `offered`. The user
    has then probably pasted a different list.
    """
    lines = [row.cells[0] for row in _lines(text)]
    if "\t" in text or not set(lines) & set(offered):
        return None  # something else was put in its place
    return PlayerList([Reading("", lines)], verbatim=True)


def _of_text(text: str) -> PlayerList:
    if looks_like_json(text) and _SIGNS_OF_A_TABLE.search(text):  # its lines are not its rows
        return PlayerList(_of_sheets(read_tables(text, max_rows=MAX_ENTRIES)))
    text = without_blank_end(text, ",;\t")
    lines = Sheet(_lines(text), Format.CSV)
    typed = Reading("", [row.cells[0] for row in lines.rows], extent=Extent.LINES)
    if not lines.rows:
        return PlayerList([typed], verbatim=True)
    table = _in_columns(text, lines)
    readings = _readings(table)
    if table.width == 1 and readings[0].names == typed.names:
        return PlayerList([typed], verbatim=True)
    if table.width == 1:  # what looked like a heading or a list's numbers may be part of the names
        return PlayerList([readings[0], typed])
    if _header(table) or len(lines.rows) == 1:
        return PlayerList(readings)
    # Two words with spaces between, as in "Alpha, One", are likelier one name than two columns.
    whole = replace(_readings(lines)[0], extent=Extent.LINES)
    usual = Counter(len(row.cells) for row in table.rows).most_common(1)[0][0]
    is_spaced = not re.search(r'[\t;|]|[,，、]\S|", ', text)
    are_words = all(is_name(cell) for row in table.rows[:200] for cell in row.filled)
    is_whole = are_words and usual <= (2 if is_spaced else 1) and "\t" not in text
    return PlayerList([whole, *readings] if is_whole else [*readings, whole])


def _lines(text: str) -> tuple[Row, ...]:
    rows = Rows(MAX_ENTRIES, unescape=False)
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        rows.add(number, [line] if line.strip(",;\t\n") else [])
    return tuple(rows.kept)


def _in_columns(text: str, lines: Sheet) -> Sheet:
    """Split `text`, a pasted list of players, into a sheet with columns.

    If the text has a separator such as a tab or a comma, split at that. Otherwise try to
    split at spaces that seem to divide columns, such as two or more in a row.

    `lines` is the same text as a one-column sheet. Return it if the text has no separator
    and cannot be parsed, as when a name has an unclosed quotation mark.
    """
    has_signs = _SIGNS_OF_A_TABLE.search(text)
    gapped = (_GAP.sub("\t", line.strip()) for line in text.splitlines())
    parted = text if has_signs else "\n".join(gapped)
    tabbed = sum("\t" in line.strip() for line in parted.splitlines())
    by_tabs = 2 * tabbed > len(lines.rows) or ("\t" in text and not re.search("[,;|]", text))
    try:
        source, separator = (parted, "tab") if by_tabs else (text, "")
        return read_table(source, separator=separator, max_rows=MAX_ENTRIES)
    except InputError as error:
        if has_signs or isinstance(error, TooLarge):
            raise
        return lines  # such as a name with one quotation mark


def _of_sheets(sheets: list[Sheet]) -> list[Reading]:
    """Return candidates for the list of players' names in an uploaded file, the likeliest first.

    `sheets` are the file's worksheets. The main one is the first that has a column title such as
    "Name", or else the longest. It may give several candidates, such as one for each column that
    could hold the names. After those comes one candidate from each of up to four other worksheets.
    """
    if GROUP in (keys := sheets[0].rows[0]).cells and not keys.number:
        return _of_lists(sheets[0])
    table = next(filter(_header, sheets), None) or max(sheets, key=lambda it: len(it.rows))
    others = [sheet for sheet in sheets if sheet.sheet and sheet.sheet != table.sheet]
    if not others:
        return _readings(table)
    return [
        *(_only(table, reading) for reading in _readings(table)),
        *(_only(it, replace(_readings(it)[0], title=it.sheet)) for it in others[:4]),
    ]


def _of_lists(table: Sheet) -> list[Reading]:
    """List the ways to read players' names from a JSON file that holds several lists.

    It is unclear which lists hold the players, so the result offers each list alone as well as all
    of them together. A list with a JSON key such as "players" is offered first.

    `table` is the file as a sheet: a header row, and then a row for each item of every list. One
    column says which list the item came from.
    """
    column, lists = table.rows[0].cells.index(GROUP), defaultdict(list)
    for row in table.rows[1:]:
        lists[row.cell(column)].append(row)
    sheets = [replace(table, rows=(table.rows[0], *lists[key]), sheet=key) for key in [*lists][:20]]
    each = [_only(it, replace(_readings(it)[0], title=it.sheet)) for it in sheets]
    of_players = [reading for reading in each if _by_heading([reading.title])]
    return [*of_players, *_readings(table), *(it for it in each if it not in of_players)]


def _only(sheet: Sheet, reading: Reading) -> Reading:
    remark = Remark(N_("Only “%(name)s” was read. The file holds more."), {"name": sheet.sheet})
    return replace(reading, remarks=(remark, *reading.remarks))


def _readings(table: Sheet) -> list[Reading]:
    """List the possible sets of players' names in one sheet, the likeliest first.

    A sheet does not always make clear which cells hold the names. So the candidates differ in the
    column that they use, and in whether the first row is a player or a heading.
    """
    header = _header(table)
    if not header and len(table.rows) == 1:
        return [Reading("", table.rows[0].filled, table.remarks)]
    rows = above_totals(header.body(table) if header else below_titles(table.rows))
    headed = not header and len(rows) > 1 and (not rows[0].number or _starts_with_headings(rows))
    heading = header.row if header else rows[0] if headed else None
    likely = _likely_columns(table, body := rows[headed:])
    groups: list[tuple[int, ...]] = [(index,) for index in likely[:MAX_COLUMNS_OFFERED]]
    if header:  # its column comes second if it holds no names, as a form's Username may not
        named = _name_columns(header)
        groups.insert(0 if {*named} & {*likely} else 1, named)
    elif len(likely) == 2:
        groups.append(tuple(sorted(likely)))
    first, *others = (_reading(table, body, it, heading) for it in dict.fromkeys(groups or [(0,)]))
    if header or len(rows) < 2 or not rows[0].number:
        return [first, *others]
    extent = Extent.WITH_FIRST_ROW if headed else Extent.WITHOUT_FIRST_ROW
    other = replace(_reading(table, rows[not headed :], likely[:1] or [0]), extent=extent)
    # Every cell may be a player, unless some repeat as clubs or payments would.
    cells = [cell for row in body for column in sorted(likely) if (cell := row.cell(column))]
    if len(likely) > 1 and len(set(cells)) == len(cells):
        others.append(Reading("", cells, table.remarks, Extent.CELLS))
    return [first, other, *others]


def _starts_with_headings(rows: Sequence[Row]) -> bool:
    """Guess whether the first of `rows` holds column headings rather than a player.

    Return True in either of these cases:

    - The first row has a question, as in the results of a sign-up form.
    - The first row has a word or "#" above a column that holds few names. An example is
      "Chips" above a column of numbers.
    """
    first, body = rows[0], rows[1:200]
    for index, title in enumerate(first.cells):
        cells = [row.cell(index) for row in body if row.cell(index)]
        if (is_name(title) or title == "#") and 4 * sum(map(is_name, cells)) < len(cells):
            return True
    return any(cell.endswith(("?", "？")) and len(cell) > 10 for cell in first.cells)


def _likely_columns(table: Sheet, rows: Sequence[Row]) -> list[int]:
    """Return the indices of the columns in which most non-empty cells look like names.

    `rows` are rows from the sheet `table`. Only the first 200 of them are examined. The
    columns are sorted by their number of distinct names, highest first.
    """
    scores = {}
    for index in range(table.width):
        cells = [row.cell(index) for row in rows[:200] if row.cell(index)]
        names = list(filter(is_name, cells))
        if 2 * len(names) > len(cells):
            scores[index] = len(set(names))
    return sorted(scores, key=lambda index: -scores[index])


def _reading(
    table: Sheet, rows: Sequence[Row], columns: Sequence[int], heading: Row | None = None
) -> Reading:
    def title(column: int) -> str:
        text = heading.cell(column) if heading else ""
        if heading and heading.cells.count(text) > 1:
            return f"{column_letter(column)} {text}".strip()
        return text or column_letter(column)

    cells = {row.number: [row.cell(column) for column in columns] for row in rows}
    named = {n: parts for n, parts in cells.items() if any(parts) and not any(map(is_error, parts))}
    items = _without_marks({n: " ".join(filter(None, parts)) for n, parts in named.items()})
    names = {n: item for n, item in items.items() if item}
    used = cells.keys() - (named.keys() - items.keys())
    others = (row for row in table.rows if row.number and row.number not in used)
    known = heading.cells if heading and _recognise(heading.cells) else ()
    remarks = list(table.remarks)
    if titles := [row.number for row in others if row.cells != known]:
        remarks.append(rows_left_out(titles))
    if nameless := used - names.keys():
        template = N_("Left out because the name is blank or an error: row %(rows)s.")
        remarks.append(Remark(template, {"rows": spans(nameless)}))
    if heading and (twin := Header(heading, {}).twin(table, columns[0])):
        remarks.append(twin)
    return Reading(" + ".join(map(title, columns)), list(names.values()), tuple(remarks))


def _without_marks(lines: dict[int, str]) -> dict[int, str]:
    """Return the lines of a numbered or bulleted list of players, without the numbers or bullets.

    `lines` maps row numbers to text, and so does the result. Lines above the item numbered
    1, and headings like "Late:", are dropped. A line with a number but no name becomes "".
    Unless most lines have a number or bullet, `lines` is returned unchanged.

    >>> _without_marks({1: "Friday", 2: "1. Ann", 3: "2. Bob", 4: "3."})
    {2: 'Ann', 3: 'Bob', 4: ''}
    """
    first = next((row for row, line in lines.items() if _FIRST_MARK.match(line)), 0)
    items = {row: _LIST_MARK.sub("", line) for row, line in lines.items() if row >= first}
    marked = {row for row, item in items.items() if item and item != lines[row]}
    if 2 * len(marked) <= len(lines) - list(items.values()).count(""):
        return lines
    return {
        row: item for row, item in items.items() if row in marked or item[-1:] not in (":", "：")
    }


def _header(table: Sheet) -> Header | None:
    """Find the row of column headings in a sheet of players, or return None.

    The row must have a heading for players' names, such as "Name" or "Surname".

    Return None if the next row has such a heading in the same place. For example, the CSV
    line "Player, One" seems to start with the heading "Player". But if the next line is
    "Player, Two", both lines are really names.
    """
    wide = tuple(row for row in table.rows if len(row.filled) > 1)
    header = find_header(replace(table, rows=wide), _recognise) or find_header(table, _recognise)
    if not header:
        return None
    # "Player, One" holds a heading's word, but so does "Player, Two" below it.
    body = header.body(table)
    if body and _recognise(body[0].cells) == header.columns:
        return None
    above = (row for row in table.rows if row.number < header.row.number)
    is_first = all(len(row.filled) < len(header.row.filled) for row in above)
    return header if is_first or (table.width == 1 and 2 * len(body) >= len(table.rows)) else None


def _recognise(cells: Sequence[str]) -> dict[str, int]:
    """Find the cells of a row that are headings for players' names.

    Return a dict from the kind of heading to its column index. For example, the row
    ["No.", "First name", "Surname"] gives {"first": 1, "last": 2}.

    If the row has no such heading, look for a sign-up form's question such as "What is your
    name?". Its index is returned under the key "name".
    """
    asking = [index for index, cell in enumerate(cells) if _FORM_QUESTION.search(cell[:100])]
    is_form = asking and sum(map(bool, cells)) > 1
    return _by_heading(cells) or ({"name": asking[0]} if is_form else {})


def _name_columns(header: Header) -> tuple[int, ...]:
    """Return the indices of the columns that hold players' names, judging by `header`.

    Return two indices if there are separate headings for first and last names. Otherwise
    return one: the column with a heading for whole names, such as "Name" or "Player". If
    there is no such column, use the leftmost one with a heading for part of a name, such as
    "Surname".
    """
    found = header.columns
    for fields in (("first", "last"), ("sei", "mei"), ("name", "last"), ("name",)):
        if all(field in found for field in fields):
            return tuple(found[field] for field in fields)
    return (min(found.values()),)
