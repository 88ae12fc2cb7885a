"""Validates players' nicknames, and derives a four-character tag from each player's id.

The tag tells apart players whose nicknames look alike.
"""

import hashlib
import re
import unicodedata

from webapp.core.errors import InputError
from webapp.core.spelling import fold

LONGEST = 20

# The labels that leaderboards put in place of a name, in each language.
LABELS = ("You", "Anonymous", "Challenger", "あなた", "名なし", "出題者")

# Letters, marks and symbols that draw nothing: fillers, the blank Braille cell and the like.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\uffa0\ufff0-\ufffc"
    "\U00016fe4\U0001d159\U000e0000-\U000e00ff\U000e01f0-\U000e0fff]"
)
_JOINER = "\u200d"  # invisible, but many emoji are built with it


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


_RESERVED = frozenset(map(_bare, LABELS))


def read_nickname(text: str) -> str:
    """Validate a typed nickname, and return it with its spaces and Unicode form normalised.

    Blank text gives "". Raise `InputError` if the nickname is too long, has invisible
    characters, or is a reserved word such as "Anonymous".
    """
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > LONGEST:
        raise InputError(
            "A nickname has at most %(limit)s characters.", field="nickname", limit=LONGEST
        )
    if name and not is_visible(name):
        raise InputError("A nickname cannot hold invisible characters.", field="nickname")
    if _bare(name) in _RESERVED:
        raise InputError(
            "The tables use “%(name)s” as a label. Choose another nickname.",
            field="nickname",
            name=name,
        )
    return name


def is_visible(name: str) -> bool:
    kinds = {unicodedata.category(character) for character in name if character != _JOINER}
    has_base = any(kind[0] not in "MZ" for kind in kinds)
    return has_base and not kinds & {"Cc", "Cf", "Cs"} and not _BLANK.search(name)


def shown_name(stored: str | None) -> str | None:
    """Return the nickname `stored` if it is fit to display, and otherwise None.

    A nickname that was saved under older rules may be unfit: it may have invisible characters, or
    be a reserved word such as "Anonymous".
    """
    return stored if stored and is_visible(stored) and _bare(stored) not in _RESERVED else None


def tag_of(player: str) -> str:
    """Return the first four hexadecimal digits of a hash of the player id `player`.

    Pages show this tag to tell apart players whose nicknames look alike.
    """
    return hashlib.sha256(player.encode()).hexdigest()[:4]
