"""Names of a tournament's players, from typed lines or from any table that `read_table` reads."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.spelling import tidy
from webapp.sheets.headers import Header, Recogniser, by_names, find_header
from webapp.sheets.reading import read_table, read_tables
from webapp.sheets.table import MAX_ROWS, Format, Row, Sheet, column_letter, too_long

MAX_CHOICES = 6

_RECOGNISE = by_names(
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
_TOTAL = re.compile(r"((grand )?total|合計|総計)[:：]?", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(\d+[.)．） ] ?|[-*] |[•・①-⑳] ?)(?=\S)")
_FIRST_MARK = re.compile(r"1[.)．）]|①")
_NOT_A_NAME = re.compile(r"[\W\d]*|\S+@\S+\.\S+")


class Column(NamedTuple):
    title: str
    names: list[str]


@dataclass(frozen=True)
class PlayerList:
    """`choices` are the columns that could hold the names, the one taken first.

    `verbatim` says that each line is one name, so that there was nothing to guess.
    """

    names: list[str]
    choices: Sequence[Column] = ()
    verbatim: bool = False


def read_players(source: bytes | str) -> PlayerList:
    """Typed text is one name a line, commas and all, unless it is plainly a table.

    >>> read_players("Player, One\\nPlayer, Two").names
    ['Player, One', 'Player, Two']
    >>> read_players("No.,Name\\n1,Player 1\\n2,Player 2").names
    ['Player 1', 'Player 2']
    """
    if isinstance(source, bytes):
        return _from_table(_likeliest(read_tables(source)))
    lines = [line for line in source.splitlines() if tidy(line)]
    if len(lines) > MAX_ROWS:
        raise too_long()
    if any("\t" in line.strip() for line in lines):
        return _from_table(read_table(source, separator="tab"))
    with suppress(InputError):  # such as a name with one quotation mark
        table = read_table(source)
        if table.format == Format.JSON or _header(table) or (len(lines) == 1 and table.width > 1):
            return _from_table(table)
    names = [tidy(line) for line in lines]
    unmarked = _without_marks(names)
    return PlayerList(unmarked, verbatim=unmarked == names)


def _without_marks(lines: list[str]) -> list[str]:
    """A list's numbers or bullets go, and so does a title above its number 1."""
    first = next((place for place, line in enumerate(lines) if _FIRST_MARK.match(line)), 0)
    items = lines[first:]
    if len(items) > first and all(map(_LIST_MARK.match, items)):
        return [_LIST_MARK.sub("", item) for item in items]
    return lines


def _likeliest(sheets: list[Sheet]) -> Sheet:
    """The first with a heading for names, else the longest: a cover sheet may come before it."""
    headed = (sheet for sheet in sheets if _any_header(sheet))
    return next(headed, None) or max(sheets, key=lambda sheet: len(sheet.rows))


def _from_table(table: Sheet) -> PlayerList:
    header = _any_header(table)
    if not header and len(table.rows) == 1:
        return PlayerList([cell for cell in table.rows[0].cells if cell])
    rows = header.body(table) if header else [row for row in table.rows if row.number]
    if header and rows and _TOTAL.fullmatch(next(filter(None, rows[-1].cells))):
        rows.pop()

    def column(*indexes: int) -> Column:
        titles = (header.row.cell(i) if header else "" for i in indexes)
        title = " + ".join(t or column_letter(i) for t, i in zip(titles, indexes, strict=True))
        names = (" ".join(filter(None, map(row.cell, indexes))) for row in rows)
        return Column(title, _without_marks([name for name in names if name]))

    scores = {index: _distinct_names(rows, index) for index in range(table.width)}
    likely = sorted((i for i in scores if scores[i]), key=lambda i: -scores[i])
    groups = [(index,) for index in likely] if likely else [(0,)]
    named = [_name_columns(header)] if header else []
    together = [tuple(sorted(likely))] if len(likely) == 2 and not header else []
    ranked = list(dict.fromkeys([*named, *groups, *together]))[:MAX_CHOICES]
    choices = [column(*group) for group in ranked]
    if not header and table.width == 1:
        choices = [*_below_titles(table), *choices]
    return PlayerList(choices[0].names, choices if len(choices) > 1 else ())


def _below_titles(table: Sheet) -> list[Column]:
    """In a lone column, titles look like names, so this reading is offered beside the whole."""
    header = find_header(table, _RECOGNISE)
    if header is None or 2 * len(body := header.body(table)) < len(table.rows):
        return []
    return [Column(header.row.cell(0), [row.cell(0) for row in body])]


def _any_header(table: Sheet) -> Header | None:
    return _header(table) or _header(table, _recognise_question)


def _recognise_question(cells: Sequence[str]) -> dict[str, int]:
    """A sign-up form's export is headed by its questions, such as "What is your name?"."""
    asking = [index for index, cell in enumerate(cells) if _FORM_QUESTION.search(cell[:100])]
    return {"name": asking[0]} if asking and sum(map(bool, cells)) > 1 else {}


def _header(table: Sheet, recognise: Recogniser = _RECOGNISE) -> Header | None:
    """Only narrower titles may stand above it: a player called Name must not hide the others."""

    def among(rows: Sequence[Row]) -> Header | None:
        return find_header(replace(table, rows=tuple(rows)), recognise) if rows else None

    def filled(row: Row) -> int:
        return sum(map(bool, row.cells))

    header = among([row for row in table.rows if filled(row) > 1]) or among(table.rows)
    if header is None:
        return None
    # "Player, One" holds a heading's word, but so does "Player, Two" below it.
    echo = among(header.body(table)[:1])
    if echo and echo.columns == header.columns:
        return None
    above = (row for row in table.rows if row.number < header.row.number)
    return None if any(filled(row) >= filled(header.row) for row in above) else header


def _name_columns(header: Header) -> tuple[int, ...]:
    found = header.columns
    for fields in (("first", "last"), ("sei", "mei"), ("name", "last"), ("name",)):
        if all(field in found for field in fields):
            return tuple(found[field] for field in fields)
    return (min(found.values()),)


def _distinct_names(rows: Sequence[Row], index: int) -> int:
    cells = {row.cell(index)[:100] for row in rows[:200]}
    return sum(not _NOT_A_NAME.fullmatch(cell) for cell in cells)
