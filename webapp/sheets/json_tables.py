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


def looks_like_json(text: str) -> bool:
    """Check whether text begins like a JSON object or array.

    Plain text that merely starts with a bracket, such as the heading `[en-US]`, does not count.
    """
    return _START.match(text) is not None


def read_json(text: str, encoding: str, max_rows: int) -> list[Sheet]:
    """Convert a JSON document into sheets, one for each list of records that is found in it.

    Each record becomes a row, and the records' keys become the column titles. An object
    whose values are records counts as a list too.

    `text` is already decoded. `encoding` names its original encoding, and is copied to each
    sheet. Raise `TooLarge` if a list has more than `max_rows + SPARE_ROWS` records.
    """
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
    """Parse JSON or JSON Lines, allowing comments and trailing commas, and return the value.

    If the text has several top-level values, return a list of them. Raise `InputError` if
    the text is invalid, nested too deeply, or too large for a sheet of `max_rows` rows.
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
            # No JSON5 library is used: `pyjson5` drops repeated keys, and `json5` takes minutes to
            # read 5 MB.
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
    except InputError:
        raise
    except ValueError:
        raise InputError("The JSON holds a number that is too long.") from None
    level: list[Any] = [values]
    for _ in range(MAX_DEPTH + 1):
        children = (it.values() if isinstance(it, dict) else it for it in level)
        level = [child for it in children for child in it if isinstance(child, dict | list)]
    if level:
        raise _too_deep()
    return values[0] if len(values) == 1 else values


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a dict from a JSON object's pairs, refusing a key repeated with different values.

    The `json` module alone would silently keep the last value.
    """
    made = dict(pairs)
    for key, value in pairs if len(made) < len(pairs) else ():
        if made[key] != value:
            raise InputError(
                "“%(name)s” is given twice, with different values. Keep one.", name=key[:80]
            )
    return made


def _too_deep() -> InputError:
    return TooLarge("The JSON is nested more than %(limit)s levels deep.", limit=MAX_DEPTH)


def _values(text: str, max_rows: int) -> list[Any]:
    decoder, visible = json.JSONDecoder(object_pairs_hook=_object), re.compile(r"\S")
    values, position = [], 0
    while start := visible.search(text, position):
        value, position = decoder.raw_decode(text, start.start())
        values.append(value)
        if len(values) > max_rows + SPARE_ROWS:
            raise too_long(max_rows)
    return values


def _collections(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    """Find the lists of records in parsed JSON, and yield (path, records) for each.

    A record is an item that can become one row of a sheet. An object whose values are
    objects also counts as a list of records. The list most likely to hold the main data
    comes first.

    A path says where in the document something is, as in "data.weapons". The `path`
    argument says where `value` is. Pass "" for the whole document.
    """
    if isinstance(value, list) and value:
        yield path, value
    if not isinstance(value, dict) or not value:
        return
    members = [(key, member) for key, member in value.items() if key != "$schema"]
    if len(members) > 1 and (grouped := _grouped(members)):
        yield path, grouped
        return
    for key, member in members[:_MAX_TABLES]:
        if isinstance(member, list):
            yield from _collections(member, f"{path}.{key}" if path else key)
    keyed = [{OWN_KEY: key} | member for key, member in members if isinstance(member, dict)]
    if keyed:
        yield path, keyed
    if len(keyed) <= 5:  # few enough to be wrappers
        for key, member in members:
            if isinstance(member, dict):
                yield from _collections(member, f"{path}.{key}" if path else key)
    if not path:
        yield path, [value]


def _grouped(members: list[tuple[str, Any]]) -> list[Any]:
    """Join the lists in a JSON object into one list of records.

    `members` holds the object's (key, value) pairs. Each record gains a "(group)" field
    with the key of its list. For example, the records of {"Rollers": [...], "Brushes":
    [...]} get the group "Rollers" or "Brushes".

    Return [] if any value is not a list of objects. Also return [] if the lists seem
    unrelated: their first records have fewer than three field names in common.
    """
    if not all(isinstance(member, list) for _, member in members):
        return []
    entries = [(key, entry) for key, member in members for entry in member]
    if not entries or not all(isinstance(entry, dict) for _, entry in entries):
        return []
    if len(set(entries[0][1]).intersection(*(member[0] for _, member in members if member))) < 3:
        return []
    return [entry | {GROUP: key} for key, entry in entries]


def _rows(entries: list[Any], max_rows: int) -> tuple[Row, ...]:
    rows = Rows(max_rows, unescape=False)
    columns: dict[str, int] = {}
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict):
            rows.add(number, [_text(x) for x in (entry if isinstance(entry, list) else [entry])])
            continue
        cells = [""] * len(columns)
        for name, text in _flatten(entry, ""):
            if name not in columns:
                if len(columns) == MAX_COLUMNS:
                    if text and "." not in name:
                        raise too_wide(number)
                    continue  # a nested field past the column limit is skipped
                columns[name] = len(columns)
                cells.append("")
            cells[columns[name]] = text
        rows.add(number, cells)
    header = Rows(max_rows, unescape=False)
    header.add(0, list(columns))
    return (*header.kept, *rows.kept)


def _flatten(entry: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in entry.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key[:100]}.")
        else:
            yield prefix + key[:100], _text(value)


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None or isinstance(value, dict) else str(value)
