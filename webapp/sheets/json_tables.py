"""Reads JSON as tables. Nested keys become columns with dotted names, such as `sub.name.en_US`."""

import json
import re
from collections.abc import Iterator
from typing import Any

from webapp.core.errors import InputError, TooLarge
from webapp.sheets.table import (
    CELLS_PER_ROW,
    MAX_COLUMNS,
    SPARE_ROWS,
    Format,
    Row,
    Rows,
    Sheet,
    too_long,
    too_many_cells,
    too_wide,
)

MAX_DEPTH = 20
OWN_KEY = "(key)"  # the column for the key that an entry stands under
GROUP = "(group)"  # the column for the key that an entry's list stands under

_MAX_TABLES = 50
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_LENIENCIES = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_START = re.compile(
    r"(?:\s|//[^\n]*+|/\*.*?\*/)*+"
    r"""(?:\{\s*+(?:["'“}/]|\w++\s*+:|\Z)|\[\s*+(?:[\[\]{"/]|[-\d.]++\s*+(?:,|\]\s*+\Z)|\Z))""",
    re.DOTALL,
)


class _Object(dict[str, Any]):
    """A JSON object that remembers repeated keys, of which `json` would keep only the last."""

    __slots__ = ("pairs",)

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs if len(pairs) != len(self) else None

    def entries(self) -> list[tuple[str, Any]]:
        return self.pairs or list(self.items())


def looks_like_json(text: str) -> bool:
    """Check whether text starts as JSON does, and not with a title such as `[en-US]`."""
    return _START.match(text) is not None


def read_json(text: str, encoding: str, max_rows: int) -> list[Sheet]:
    """Make one table of each list of entries in a JSON document."""
    document = _parse(text, max_rows)
    tables: list[Sheet] = []
    for path, entries in _collections(document, ""):
        if len(entries) > max_rows + SPARE_ROWS:
            raise too_long(max_rows)
        try:
            rows = _rows(entries, max_rows)
        except TooLarge:
            if tables:  # a wide map beside the list, such as of pictures by name, is no table
                continue
            raise
        tables.append(Sheet(rows, Format.JSON, encoding, sheet=path, document=document))
        if len(tables) == _MAX_TABLES or sum(len(table.rows) for table in tables) > max_rows:
            break
    return tables


def _parse(text: str, max_rows: int) -> Any:
    """Parse JSON or JSON Lines, allowing the comments and trailing commas of hand-kept files.

    Of the JSON5 libraries, `pyjson5` drops repeated keys and `json5` takes minutes over 5 MB.
    """
    if text.count("{") + text.count("[") > 25 * max_rows:
        unclosed = sum((sign in "[{") - (sign in "]}") for sign in text[:10_000])
        raise _too_deep() if unclosed > MAX_DEPTH else too_long(max_rows)
    if text.count('":') > max_rows * CELLS_PER_ROW:
        raise too_many_cells(max_rows)
    try:
        try:
            values = _values(text, max_rows)
        except json.JSONDecodeError:
            bare = _LENIENCIES.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
            values = _values(_LAST_COMMA.sub(lambda found: found[1] or " ", bare), max_rows)
    except json.JSONDecodeError as error:
        raise InputError(
            "This is not valid JSON: look at line %(line)s, column %(column)s.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except TooLarge:
        raise
    except ValueError:
        raise InputError("The JSON holds a number that is too long.") from None
    level = values
    for _ in range(MAX_DEPTH):
        level = [
            child
            for value in level
            if isinstance(value, dict | list)
            for child in _children(value)
            if isinstance(child, dict | list)
        ]
    if level:
        raise _too_deep()
    return values[0] if len(values) == 1 else values


def _children(value: Any) -> Any:
    return [child for _, child in value.entries()] if isinstance(value, _Object) else value


def _too_deep() -> InputError:
    return TooLarge("The JSON is nested more than %(limit)s levels deep.", limit=MAX_DEPTH)


def _values(text: str, max_rows: int) -> list[Any]:
    decoder, visible = json.JSONDecoder(object_pairs_hook=_Object), re.compile(r"\S")
    values, position = [], 0
    while start := visible.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        values.append(value)
        if len(values) > max_rows + SPARE_ROWS:
            raise too_long(max_rows)
    return values


def _collections(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    """Yield every list of entries in a document with its path, the likeliest table first."""
    if isinstance(value, list) and value:
        yield path, value
    if not isinstance(value, _Object) or not value:
        return
    members = [(key, member) for key, member in value.entries() if key != "$schema"]
    if len(members) > 1 and (grouped := _grouped(members)):
        yield path, grouped
        return
    for key, member in members[:_MAX_TABLES]:
        if isinstance(member, list):
            yield from _collections(member, f"{path}.{key}" if path else key)
    keyed = [
        _Object([(OWN_KEY, key), *member.entries()])
        for key, member in members
        if isinstance(member, _Object)
    ]
    if keyed:
        yield path, keyed
    if len(keyed) <= 5:  # few enough to be wrappers
        for key, member in members:
            if isinstance(member, dict):
                yield from _collections(member, f"{path}.{key}" if path else key)
    if not path:
        yield path, [value]


def _grouped(members: list[tuple[str, Any]]) -> list[Any]:
    """Join lists of similar entries, such as one for each weapon class. Return [] if unlike."""
    if not all(isinstance(member, list) for _, member in members):
        return []
    entries = [(key, entry) for key, member in members for entry in member]
    if not entries or not all(isinstance(entry, dict) for _, entry in entries):
        return []
    if len(set(entries[0][1]).intersection(*(member[0] for _, member in members if member))) < 3:
        return []
    return [_Object([*entry.entries(), (GROUP, key)]) for key, entry in entries]


def _rows(entries: list[Any], max_rows: int) -> tuple[Row, ...]:
    rows = Rows(max_rows, unescape=False)
    columns: dict[tuple[str, int], int] = {}  # a key that an entry repeats is a second column
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, _Object):
            rows.add(number, [_text(x) for x in (entry if isinstance(entry, list) else [entry])])
            continue
        cells = [""] * len(columns)
        seen: dict[str, int] = {}
        for name, text in _flatten(entry, ""):
            seen[name] = seen.get(name, 0) + 1
            if (title := (name, seen[name])) not in columns:
                if len(columns) == MAX_COLUMNS:
                    if text and "." not in name:
                        raise too_wide(number)
                    continue  # a nested field past the column limit is skipped
                columns[title] = len(columns)
                cells.append("")
            cells[columns[title]] = text
        rows.add(number, cells)
    header = Rows(max_rows, unescape=False)
    header.add(0, [name for name, _ in columns])
    return (*header.kept, *rows.kept)


def _flatten(entry: _Object, prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in entry.entries():
        if isinstance(value, _Object):
            yield from _flatten(value, f"{prefix}{key[:100]}.")
        else:
            yield prefix + key[:100], _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None or isinstance(value, dict) else str(value)
