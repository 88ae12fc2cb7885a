"""Shortens the names of a roster's main weapons to fit on a small card, keeping them distinct.

The short names are computed from the full names and never stored, so they are available for old
revisions of a roster too.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

WIDTH = 10  # in Latin letters


def text_width(text: str) -> int:
    """Estimate how wide a text is on screen, counting 1 per Latin and 2 per Japanese character."""
    return sum(1 if ord(character) < 0x2E80 else 2 for character in text)


def shorten(names: Mapping[str, str], usual: Mapping[str, str]) -> dict[str, str]:
    """Choose a distinct short name, narrow enough for a small card, for each full name.

    `names` maps keys to full names, and the result maps the same keys to short names. The
    short name is the first of these that fits and is not already in use:

    1. The preferred short name, `usual[key]`, if there is one.
    2. The full name.
    3. A word of the full name that occurs in no other name.
    4. The start of the full name, followed by "…" and, if necessary, a number.

    >>> shorten({"a": "Sword of Fire", "b": "Sword of Ice", "c": "Axe"}, {})
    {'a': 'Fire', 'b': 'Ice', 'c': 'Axe'}
    """
    uses = Counter(word.casefold() for name in names.values() for word in set(_words(name)))
    serials = count(2)
    # A full name that fits is reserved, so that it cannot become another main's short name.
    whole = {name.casefold(): key for key, name in names.items() if _fits(name)}
    short: dict[str, str] = {}
    taken: set[str] = set()

    def candidates(key: str, name: str) -> Iterator[str]:
        yield usual.get(key, name)
        yield name
        yield from (word for word in _words(name) if uses[word.casefold()] == 1)
        yield _cut(name, "…")
        yield from (_cut(name, f"…{serial}") for serial in serials)

    for key, name in names.items():
        short[key] = next(
            text
            for text in candidates(key, name)
            if _fits(text) and text.casefold() not in taken
            if whole.get(text.casefold(), key) == key
        )
        taken.add(short[key].casefold())
    return short


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s・/()]+", name)


def _fits(text: str) -> bool:
    """Say whether `text` is narrow enough to be printed on a small card.

    ASCII text fits if its `text_width` is at most `WIDTH`. Other text may be 2 wider,
    because `text_width` overestimates the width of Japanese kana.
    """
    return text_width(text) <= (WIDTH if text.isascii() else WIDTH + 2)


def _cut(name: str, ending: str) -> str:
    """Cut characters off the end of `name` until `name + ending` fits on a small card.

    Return the shortened name with `ending` appended.

    >>> _cut("Splattershot", "...")
    'Splatte...'
    """
    while text_width(name + ending) > WIDTH:
        name = name[:-1]
    return name.rstrip() + ending
