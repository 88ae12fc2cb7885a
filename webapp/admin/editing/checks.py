"""The limits on what a roster may hold, which apply to forms and imports alike."""

import hashlib
import re
from collections.abc import Container
from dataclasses import replace

from webapp.admin.drafts.differences import word_fields
from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import fold, read_whole, tidy
from webapp.game.appearance.looks import GLYPHS
from webapp.game.roster import SLOTS, Part, Roster, make_key
from webapp.game.scoring import KIND_SLOTS
from webapp.game.words import AS_TYPED, TERMS, Words

MAX_WEAPONS = 5000
MAX_PARTS = 2 * MAX_WEAPONS  # of one slot, unused ones included
MAX_NAME = 80
MAX_WORD = 30
POINTS, BONUSES = range(1, 1000), range(-999, 1000)
KEY = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")


def checked_name(text: str, field: str, *, required: bool = True, limit: int = MAX_NAME) -> str:
    name = tidy(text)
    if required and not name:
        raise InputError("This must not be empty.", field=field)
    if len(name) > limit:
        raise InputError(
            "This has %(length)s characters, and the limit is %(limit)s.",
            field=field,
            length=len(name),
            limit=limit,
        )
    return name


def checked_number(value: object, field: str, allowed: range) -> int:
    if (number := read_whole(str(value))) is None or number not in allowed:
        low, high = allowed[0], allowed[-1]
        raise InputError(
            "Use a whole number from %(low)s to %(high)s.", field=field, low=low, high=high
        )
    return number


def checked_points(kind: str, value: object) -> int:
    if kind not in KIND_SLOTS:
        raise InputError("The kind must be one of %(kinds)s.", kinds=", ".join(KIND_SLOTS))
    return checked_number(value, "points", POINTS)


def checked_part(part: Part) -> Part:
    colour = fold(part.colour)
    if colour and not re.fullmatch("#[0-9a-f]{6}", colour):
        raise InputError("Write a colour like #ff4fa3.", field="colour")
    for field, glyph in (("glyph", part.glyph), ("badge", part.badge)):
        if glyph and glyph not in GLYPHS:
            raise InputError("There is no glyph called “%(name)s”.", field=field, name=glyph[:40])
    if len(tidy(part.monogram)) > 3:
        raise InputError("A monogram has at most three characters.", field="monogram")
    return replace(
        part,
        name=checked_name(part.name, "name"),
        name_ja=checked_name(part.name_ja, "name_ja", required=False),
        colour=colour,
        monogram=tidy(part.monogram),
        bonus=checked_number(part.bonus or 0, "bonus", BONUSES),
    )


def checked_words(words: Words) -> Words:
    tidied = Words(
        *(
            checked_name(text, field, required=False, limit=MAX_WORD)
            for field, text in word_fields(words).items()
        )
    )
    if tidied.capitals not in ("", AS_TYPED):
        raise InputError("Leave capitals blank, or write “%(text)s”.", text=AS_TYPED)
    for suffix, word_for in ("", tidied.english), ("_ja", tidied.japanese):
        taken = set()
        for term in filter(word_for, TERMS):
            if (folded := fold(word_for(term))) in taken:
                raise InputError(
                    "“%(word)s” is used twice. The card and each part need a word of their own.",
                    field=f"word_{term}{suffix}",
                    word=word_for(term),
                )
            taken.add(folded)
    return tidied


def check_roster_key(key: str) -> None:
    if not KEY.fullmatch(key) or len(key) > 40:
        raise InputError(
            "A roster's key is up to 40 lowercase letters, digits, hyphens and underscores, "
            "such as my-list.",
            field="key",
        )


def check_size(roster: Roster) -> None:
    if len(roster.weapons) > MAX_WEAPONS:
        raise too_many_weapons(len(roster.weapons))
    if any(len(roster.parts[slot]) > MAX_PARTS for slot in SLOTS):
        raise TooLarge("The roster has too many parts. Remove those that no weapon uses.")


def too_many_weapons(count: int) -> TooLarge:
    return TooLarge(
        "That makes %(count)s weapons, and a roster holds at most %(limit)s.",
        count=f"{count:,}",
        limit=f"{MAX_WEAPONS:,}",
    )


def new_key(name: str, taken: Container[str]) -> str:
    """Make an ASCII key from a name, such as a weapon's, avoiding the keys in `taken`.

    The key is normally the name in lower case, with hyphens between its words. A short hash
    of the name is added in two cases: if the key would be in `taken`, or if the name has
    non-Latin letters. Such letters are dropped, and "item" stands in if nothing is left.

    >>> new_key("Splat Bomb", ()), new_key("イカ", ())[:5]
    ('splat-bomb', 'item-')
    """
    key = make_key(name)
    if key in taken or any(letter.isalpha() and ord(letter) > 0x24F for letter in name):
        key = f"{key[:50].strip('-')}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"
    return make_key(key, taken)
