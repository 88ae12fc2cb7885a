"""Reads and writes Inkmatch's JSON export: weapons, words, marks, pictures and scoring rules."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, fields
from functools import partial
from io import BytesIO
from itertools import chain
from typing import Any, BinaryIO

from webapp.admin.editing.checks import checked_name, checked_part, checked_points, checked_words
from webapp.admin.transfer.listing import RosterExtras
from webapp.core.errors import InputError, TooLarge
from webapp.game.roster import SLOTS, Part, Roster
from webapp.game.words import Words
from webapp.sheets.table import MAX_BYTES

FORMAT = "inkmatch-roster"
VERSION = 2
MAX_MEGABYTES = 400  # 5,000 cards' pictures fit, however badly they compress
_MARK = f'"{FORMAT}"'.encode()
# A line of the export. UklGR is how a WebP file starts, in Base64.
_PICTURE = re.compile(rb'(\s*"([0-9a-f]{32})": ")(UklGR[A-Za-z0-9+/=]++)(",?\s*)')


def write_document(
    roster: Roster, weapons: list[dict[str, Any]], pictures: Mapping[str, bytes]
) -> bytes:
    parts = {
        slot: [{k: v for k, v in asdict(part).items() if v} for part in roster.parts[slot].values()]
        for slot in SLOTS
    }
    card_pictures = {weapon.key: weapon.picture for weapon in roster.weapons if weapon.picture}
    document = {
        "format": FORMAT,
        # The lowest that loses nothing, so that an older Inkmatch reads all that it can.
        "version": VERSION if roster.words.given or card_pictures else 1,
        "name": roster.name,
        "name_ja": roster.name_ja,
        "words": roster.words.given,
        "fixed_points": dict(roster.fixed_points),
        "weapons": weapons,
        "parts": parts,
        "card_pictures": card_pictures,
        "pictures": {digest: base64.b64encode(data).decode() for digest, data in pictures.items()},
    }
    return (_laid_out(document, "") + "\n").encode()


def _laid_out(value: Any, indent: str) -> str:
    """Return `value` as JSON text, with each list item, such as a weapon, on a line of its own.

    This makes two exports easy to compare. `indent` is the leading whitespace for the current depth
    of nesting.
    """
    inner = indent + "  "
    if value and isinstance(value, list):
        lines = [inner + json.dumps(item, ensure_ascii=False) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    if value and isinstance(value, dict):
        lines = [f'{inner}"{key}": {_laid_out(item, inner)}' for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)


def is_document(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def read_rules(document: Mapping[str, Any]) -> RosterExtras:
    """Validate and return everything in a roster's JSON export other than its list of weapons.

    That is the roster's names, parts, scoring rules, words and pictures. Raises `InputError` for a
    bad value.
    """
    version = str(document.get("version", 1)).removesuffix(".0")
    if version not in ("1", str(VERSION)):
        raise InputError("This export comes from a later version of Inkmatch. Upgrade to read it.")
    parts: dict[Any, list[Part]] = {slot: [] for slot in SLOTS}
    for slot in SLOTS:
        for number, entry in enumerate(_member(_member(document, "parts", dict), slot, list), 1):
            with _at(f"parts.{slot}, {number}"):
                parts[slot].append(_part(_typed(entry, dict)))
    fixed = {}
    for kind, points in _member(document, "fixed_points", dict).items():
        with _at(f"fixed_points.{kind[:40]}"):
            fixed[kind] = checked_points(kind, points)
    pictures = {}
    for digest, text in _member(document, "pictures", dict).items():
        with _at("pictures"):
            try:
                pictures[digest] = base64.b64decode(_typed(text, str))
            except ValueError:
                raise InputError("The value is not of the expected type.") from None
    with _at("name"):
        name, name_ja = (
            checked_name(_member(document, field, str), field, required=False)
            for field in ("name", "name_ja")
        )
    given, cards = (_member(document, key, dict) for key in ("words", "card_pictures"))
    with _at("words"):
        if given.keys() - Words._fields:
            raise InputError(
                "The field must be one of %(choices)s.", choices=", ".join(Words._fields)
            )
        words = checked_words(Words(*(_member(given, field, str) for field in Words._fields)))
    with _at("card_pictures"):
        cards = {key: _typed(digest, str) for key, digest in cards.items()}
    has_theme = document.keys() & {"words", "card_pictures"}
    return RosterExtras(name, name_ja, parts, fixed, pictures, words if has_theme else None, cards)


def _part(entry: Mapping[str, Any]) -> Part:
    texts = {f.name: _member(entry, f.name, str) for f in fields(Part) if f.name != "bonus"}
    return checked_part(Part(**texts, bonus=entry.get("bonus", 0)))


def _member(holder: Mapping[str, Any], key: str, expected: type) -> Any:
    with _at(key):
        return expected() if holder.get(key) is None else _typed(holder[key], expected)


def _typed(value: Any, expected: type) -> Any:
    if expected is str and type(value) is int:  # a monogram such as 52, written without quotes
        return str(value)
    if not isinstance(value, expected):
        raise InputError("The value is not of the expected type.")
    return value


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as cause:
        raise InputError("At %(place)s: %(cause)s", place=place, cause=cause) from None


def read_apart(file: BinaryIO) -> tuple[bytes, dict[str, bytes]]:
    """Read an uploaded weapon list, and return (content, {picture hash: picture bytes}).

    Usually the content is the whole file, and the dict is empty. The exception is an
    Inkmatch JSON export that is larger than `MAX_BYTES`. Its embedded pictures are moved
    from the content into the dict, so that they do not count towards that limit.

    Reading stops once the content exceeds `MAX_BYTES`. The caller must refuse such content.
    Raise `TooLarge` if an export, including its pictures, exceeds `MAX_MEGABYTES`.
    """
    head = file.read(MAX_BYTES + 1)
    if len(head) <= MAX_BYTES or _MARK not in head:
        return head, {}
    next_line = partial(file.readline, MAX_BYTES)
    rest, pictures, size = BytesIO(), {}, 0
    for line in chain(BytesIO(head + next_line()), iter(next_line, b"")):
        size += len(line)
        if size > MAX_MEGABYTES * 1024 * 1024:
            raise TooLarge("The export is larger than %(limit)s MB.", limit=MAX_MEGABYTES)
        if found := _PICTURE.fullmatch(line):
            with suppress(ValueError):  # it stays, for the reader to say what is wrong
                pictures[found[2].decode()] = base64.b64decode(found[3])
                line = found[1] + found[4]
        rest.write(line)
        if rest.tell() > MAX_BYTES:
            break
    return rest.getvalue(), pictures
