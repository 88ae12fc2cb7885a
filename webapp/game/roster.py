"""The classes that describe a roster: its weapons, their parts and its scoring rules.

Each weapon has three *slots*: main, sub and special. A *part*, such as Splat Bomb,
fills one slot. The *kind* of a pair names the slots in which both cards have the same
part. For example, two cards with the same sub and special are of kind "sub+special".
"""

import re
import unicodedata
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from webapp.game.appearance.known_looks import MAINS
from webapp.game.appearance.short_names import shorten
from webapp.game.words import USUAL_WORDS, Words

Slot = Literal["main", "sub", "special"]
SLOTS: tuple[Slot, ...] = ("main", "sub", "special")


@dataclass(frozen=True)
class Part:
    """A main, sub or special, and how it is drawn."""

    key: str
    name: str
    name_ja: str = ""
    colour: str = ""  # "#rrggbb"
    glyph: str = ""  # one of `looks.GLYPHS`; without one the monogram is drawn
    badge: str = ""  # a second, small glyph
    monogram: str = ""  # up to three characters
    picture: str = ""  # digest of an uploaded picture, drawn in place of the glyph
    bonus: int = 0  # added to every pair that shares this part


@dataclass(frozen=True)
class Weapon:
    """A weapon as it is stored in a roster. It holds only the keys of its three parts."""

    key: str
    name: str
    main: str  # the three parts, by key
    sub: str
    special: str
    name_ja: str = ""
    weapon_class: str = ""
    reskin_of: str = ""
    retired: bool = False
    picture: str = ""  # digest of an uploaded picture, drawn in place of the main's mark

    @property
    def kit(self) -> tuple[str, str, str]:
        return self.main, self.sub, self.special


@dataclass(frozen=True)
class ShortName:
    """A main's name in English and in Japanese, shortened to fit on a small card."""

    name: str
    name_ja: str


@dataclass(frozen=True)
class Card:
    """A weapon with its parts looked up: everything printed on a card's face."""

    weapon: Weapon
    main: Part
    sub: Part
    special: Part
    short_main: ShortName

    def __hash__(self) -> int:
        """Hash only the weapon's key, for speed.

        Cards are used as cache keys, so they are hashed on every move.
        """
        return hash(self.weapon.key)

    @property
    def parts(self) -> dict[Slot, Part]:
        return {"main": self.main, "sub": self.sub, "special": self.special}


@dataclass(frozen=True)
class Roster:
    """A list of weapons, with their mains, subs and specials.

    `fixed_points` holds any scores that an admin has set by hand. For example,
    `{"sub": 3}` gives 3 points, before bonuses, to a pair that shares only its sub.
    `words` holds the roster's own terms for weapon, main, sub and special.
    """

    name: str
    name_ja: str
    weapons: tuple[Weapon, ...]
    parts: Mapping[Slot, Mapping[str, Part]]
    fixed_points: Mapping[str, int] = field(default_factory=dict)  # by kind
    words: Words = USUAL_WORDS

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Return the cards that can be dealt, by weapon key, in the roster's order.

        Retired weapons, which stay in the roster but are no longer dealt, are left out.
        """
        return {weapon.key: self.card(weapon) for weapon in self.weapons if not weapon.retired}

    def card(self, weapon: Weapon) -> Card:
        """Return the `Card` for a weapon, which holds the weapon and its main, sub and special.

        The weapon itself has only the keys of its parts, so they are looked up in this roster.
        """
        main, sub, special = (self.parts[slot][getattr(weapon, slot)] for slot in SLOTS)
        return Card(weapon, main, sub, special, self._short_mains[weapon.main])

    @cached_property
    def _short_mains(self) -> dict[str, ShortName]:
        """Map the key of each main to its abbreviated name in English and in Japanese."""
        mains = self.parts["main"]
        known = {key: MAINS[main.name] for key, main in mains.items() if main.name in MAINS}
        english = shorten(
            {key: main.name for key, main in mains.items()},
            {key: main.short for key, main in known.items()},
        )
        japanese = shorten(
            {key: main.name_ja or main.name for key, main in mains.items()},
            {
                key: main.short_ja if mains[key].name_ja else main.short
                for key, main in known.items()
            },
        )
        return {key: ShortName(english[key], japanese[key]) for key in mains}


def make_key(name: str, taken: Container[str] = ()) -> str:
    """Turn a name into a lowercase ASCII slug, adding a number if that slug is in `taken`.

    >>> make_key("N-ZAP '85"), make_key(".52 Gal", {"52-gal"})
    ('n-zap-85', '52-gal-2')
    """
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain.lower()))[:60].strip("-") or "item"
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem}-{number}"
    return key
