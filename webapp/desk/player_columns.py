"""Finds the columns of a table that could hold players' names, the likeliest first."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from webapp.core.errors import N_
from webapp.sheets.headers import Header, Recogniser, by_names, find_header
from webapp.sheets.json_tables import GROUP
from webapp.sheets.table import Remark, Row, Sheet, column_letter, is_error, spans
from webapp.sheets.trimming import above_totals, below_titles, is_name, rows_left_out

MAX_COLUMNS_OFFERED = 6

_LIST_MARK = re.compile(r"^(#?\d+( ?[-–:] |[.)．）] ?| )|\d+$|[-*]( |$)|[•・①-⑳] ?)")
_FIRST_MARK = re.compile(r"1([.)．）]| ?[-–:] )|①")
recognise_heading = by_names(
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


class Extent(StrEnum):
    """Which cells a reading takes its names from."""

    COLUMN = auto()
    WITH_FIRST_ROW = auto()
    WITHOUT_FIRST_ROW = auto()
    LINES = auto()
    CELLS = auto()


@dataclass(frozen=True)
class Reading:
    """One way to read a table as players, with remarks on what it leaves out."""

    title: str
    names: list[str]
    remarks: tuple[Remark, ...] = ()
    extent: Extent = Extent.COLUMN


def readings_of(table: Sheet) -> list[Reading]:
    """List the ways to read a table as players, the likeliest first."""
    if GROUP in table.rows[0].cells and not table.rows[0].number:
        return _of_lists(table)
    header = names_header(table)
    if not header and len(table.rows) == 1:
        return [Reading("", table.rows[0].filled)]
    rows = above_totals(
        header.body(table) if header else below_titles([row for row in table.rows if row.number])
    )
    if header:
        return _below_header(table, header, rows)
    if table.width == 1 and not (rows and _is_question(rows[0])):
        return _of_lone_column(table, rows)
    return _without_known_header(table, rows)


def _without_marks(lines: dict[int, str]) -> dict[int, str]:
    """Strip a list's numbers or bullets, a title above number 1, and headings like "Late:".

    A number that nobody has taken is left as a blank.
    """
    first = next((row for row, line in lines.items() if _FIRST_MARK.match(line)), 0)
    items = {row: _LIST_MARK.sub("", line) for row, line in lines.items() if row >= first}
    marked = {row for row, item in items.items() if item and item != lines[row]}
    if 2 * len(marked) <= len(lines) - list(items.values()).count(""):
        return lines
    return {
        row: item for row, item in items.items() if row in marked or item[-1:] not in (":", "：")
    }


def _of_lists(table: Sheet) -> list[Reading]:
    """Read JSON with lists under several keys, both one list at a time and all together."""
    keys, *entries = table.rows
    column = keys.cells.index(GROUP)
    titles = replace(keys, cells=tuple("" if cell == GROUP else cell for cell in keys.cells))

    def among(rows: list[Row]) -> list[Reading]:
        return readings_of(replace(table, rows=(titles, *rows)))

    each = []
    for key, _count in Counter(row.cell(column) for row in entries).most_common(20):
        reading = among([row for row in entries if row.cell(column) == key])[0]
        remark = Remark(N_("Only “%(name)s” was read. The file holds more."), {"name": key})
        each.append(replace(reading, title=key, remarks=(remark, *reading.remarks)))
    of_players = [reading for reading in each if recognise_heading([reading.title])]
    return [*of_players, *among(entries), *(r for r in each if r not in of_players)]


def _below_header(table: Sheet, header: Header, rows: list[Row]) -> list[Reading]:
    named, likely = name_columns(header), _likely_columns(table, rows)
    rivals = list(header.rivals(table, named[0]))
    groups = [named, *((other,) for other, _row in rivals), *((index,) for index in likely)]
    if likely and not set(named) & set(likely):  # such as a form's Username, which is an address
        groups.insert(0, (likely[0],))
    ranked = list(dict.fromkeys(groups))[:MAX_COLUMNS_OFFERED]
    first, *others = (_reading(table, rows, group, header.row) for group in ranked)
    if rivals:
        template = N_("Two columns are titled “%(title)s”, and differ in row %(row)s. Choose one.")
        values = {"title": header.row.cell(named[0])[:60], "row": rivals[0][1].number}
        first = replace(first, remarks=(Remark(template, values), *first.remarks))
    return [first, *others]


def _of_lone_column(table: Sheet, rows: list[Row]) -> list[Reading]:
    """Read a single column and, if it seems to have a heading, also the names below that."""
    whole, header = _reading(table, rows, (0,)), find_header(table, recognise_heading)
    if header is None or 2 * len(body := header.body(table)) < len(table.rows):
        return [whole]
    return [_reading(table, body, (0,), header.row), whole]


def _without_known_header(table: Sheet, rows: list[Row]) -> list[Reading]:
    """Read a table with and without its first row, which may hold unknown headings."""
    keys = None if table.rows[0].number else table.rows[0]
    headed = not keys and len(rows) > 1 and _starts_with_headings(rows)
    heading, body = (rows[0], rows[1:]) if headed else (keys, rows)
    likely = _likely_columns(table, body)
    groups: list[tuple[int, ...]] = [(index,) for index in likely[:MAX_COLUMNS_OFFERED] or [0]]
    if len(likely) == 2:
        groups.append(tuple(sorted(likely)))
    first, *others = (_reading(table, body, group, heading) for group in groups)
    others += _side_by_side(body, sorted(likely))
    if keys or len(rows) < 2:
        return [first, *others]
    if headed:
        first = replace(first, remarks=_reading(table, body, groups[0]).remarks)
        other = replace(_reading(table, rows, groups[0]), extent=Extent.WITH_FIRST_ROW)
    else:
        other = replace(_reading(table, rows[1:], groups[0]), extent=Extent.WITHOUT_FIRST_ROW)
    return [first, other, *others]


def _side_by_side(rows: Sequence[Row], columns: Sequence[int]) -> list[Reading]:
    """Read every cell as a player, unless some repeat as clubs or payments would."""
    names = [cell for row in rows for column in columns if (cell := row.cell(column))]
    if len(columns) < 2 or len(set(names)) < len(names):
        return []
    return [Reading("", names, extent=Extent.CELLS)]


def _starts_with_headings(rows: Sequence[Row]) -> bool:
    """Check whether the first row asks a question, or has a word above cells that are no names."""
    first, body = rows[0], rows[1:200]
    for index, title in enumerate(first.cells):
        cells = [row.cell(index) for row in body if row.cell(index)]
        if (is_name(title) or title == "#") and 4 * sum(map(is_name, cells)) < len(cells):
            return True
    return _is_question(first)


def _is_question(row: Row) -> bool:
    return any(cell.endswith(("?", "？")) and len(cell) > 10 for cell in row.cells)


def _likely_columns(table: Sheet, rows: Sequence[Row]) -> list[int]:
    """List the columns that hold mostly names, those with the most different ones first."""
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
    remarks = []
    if titles := [row.number for row in others if not (heading and row.cells == heading.cells)]:
        remarks.append(rows_left_out(titles))
    if nameless := used - names.keys():
        template = N_("Left out because the name is blank or an error: row %(rows)s.")
        remarks.append(Remark(template, {"rows": spans(nameless)}))
    return Reading(" + ".join(map(title, columns)), list(names.values()), tuple(remarks))


def names_header(table: Sheet) -> Header | None:
    """Find the row that has a heading such as Name, or a form's question about a name."""
    return _header(table) or _header(table, _recognise_question)


def _recognise_question(cells: Sequence[str]) -> dict[str, int]:
    """Find the column of a sign-up form that is headed like "What is your name?"."""
    asking = [index for index, cell in enumerate(cells) if _FORM_QUESTION.search(cell[:100])]
    return {"name": asking[0]} if asking and sum(map(bool, cells)) > 1 else {}


def _header(table: Sheet, recognise: Recogniser = recognise_heading) -> Header | None:
    """Find a header with only narrower rows above it, so that a player called Name hides nobody."""

    def among(rows: Sequence[Row]) -> Header | None:
        return find_header(replace(table, rows=tuple(rows)), recognise) if rows else None

    header = among([row for row in table.rows if len(row.filled) > 1]) or among(table.rows)
    if header is None:
        return None
    # "Player, One" holds a heading's word, but so does "Player, Two" below it.
    echo = among(header.body(table)[:1])
    if echo and echo.columns == header.columns:
        return None
    above = (row for row in table.rows if row.number < header.row.number)
    return None if any(len(row.filled) >= len(header.row.filled) for row in above) else header


def name_columns(header: Header) -> tuple[int, ...]:
    """Return the column of names, or the two that hold first and last names."""
    found = header.columns
    for fields in (("first", "last"), ("sei", "mei"), ("name", "last"), ("name",)):
        if all(field in found for field in fields):
            return tuple(found[field] for field in fields)
    return (min(found.values()),)
