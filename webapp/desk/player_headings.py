"""The heading of a player list's column of names, if it has one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from webapp.sheets.headers import Header, Recogniser, by_names, find_header
from webapp.sheets.table import Row, Sheet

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


def names_header(table: Sheet) -> Header | None:
    return _header(table) or _header(table, _recognise_question)


def _recognise_question(cells: Sequence[str]) -> dict[str, int]:
    """A sign-up form's export is headed by its questions, such as "What is your name?"."""
    asking = [index for index, cell in enumerate(cells) if _FORM_QUESTION.search(cell[:100])]
    return {"name": asking[0]} if asking and sum(map(bool, cells)) > 1 else {}


def _header(table: Sheet, recognise: Recogniser = recognise_heading) -> Header | None:
    """Only narrower titles may stand above it: a player called Name must not hide the others."""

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
    found = header.columns
    for fields in (("first", "last"), ("sei", "mei"), ("name", "last"), ("name",)):
        if all(field in found for field in fields):
            return tuple(found[field] for field in fields)
    return (min(found.values()),)
