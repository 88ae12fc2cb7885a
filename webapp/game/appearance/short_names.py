"""Names for the mains of a roster that fit a small card, no two alike.

They are worked out from the full names and never stored, so every revision has them.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

WIDTH = 10  # in Latin letters


def text_width(text: str) -> int:
    """Roughly, in Latin letters; a Japanese character is two."""
    return sum(1 if ord(character) < 0x2E80 else 2 for character in text)


def shorten(names: Mapping[str, str], usual: Mapping[str, str]) -> dict[str, str]:
    """By key: the `usual` short name, else the full one, a word of its own, or its beginning.

    >>> shorten({"a": "Sword of Fire", "b": "Sword of Ice", "c": "Axe"}, {})
    {'a': 'Fire', 'b': 'Ice', 'c': 'Axe'}
    """
    uses = Counter(word.casefold() for name in names.values() for word in set(_words(name)))
    serials = count(2)
    # A name that fits as it is belongs to its own main.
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
    return text_width(text) <= (
        WIDTH if text.isascii() else WIDTH + 2
    )  # kana are narrower than two


def _cut(name: str, ending: str) -> str:
    while text_width(name + ending) > WIDTH:
        name = name[:-1]
    return name.rstrip() + ending
