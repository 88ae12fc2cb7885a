"""Matches uploaded pictures to a roster's weapons, by comparing file and weapon names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.admin.editing.names import NameIndex, spellings
from webapp.core.spelling import NearNames, skeleton
from webapp.game.roster import Roster, Weapon

# What cameras, browsers and people add to a name: "012 Lion", "Lion (2)", "Lion@2x".
_DECORATION = re.compile(r"^\d+[ ._-]+|(\s*\(\d+\)|@\dx|[ _-]+(copy|\d+))$", re.IGNORECASE)


class Fit(StrEnum):
    NAMED = auto()
    LIKELY = auto()  # a similar name, which the admin must confirm
    SAME = auto()  # the card has this picture already
    SECOND = auto()  # an earlier file already goes on this card
    UNKNOWN = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class PictureFile:
    name: str
    digest: str  # empty if it could not be read
    fault: str = ""  # why it could not be read, as an untranslated message


@dataclass(frozen=True)
class FileMatch:
    file: PictureFile
    fit: Fit
    weapon: Weapon | None = None


def match_files(roster: Roster, files: Iterable[PictureFile]) -> list[FileMatch]:
    """Match uploaded pictures to the roster's weapons, by comparing file and weapon names.

    Return a `FileMatch` for each file. It holds the weapon, if one was found, and a `Fit`
    that says how well the file matched.

    If several files match one weapon, only one is chosen and the others get `Fit.SECOND`. A
    file with the weapon's own name is chosen over a file with a similar name.
    """
    finder = _Finder(roster)
    found = sorted(map(finder.match, files), key=lambda match: match.fit != Fit.NAMED)
    return list(_one_each(found))


def _one_each(matches: Iterable[FileMatch]) -> Iterator[FileMatch]:
    taken: set[str] = set()
    for match in matches:
        fit, weapon = match.fit, match.weapon
        if weapon:
            if weapon.key in taken:
                fit = Fit.SECOND
            elif weapon.picture == match.file.digest:
                fit = Fit.SAME
            taken.add(weapon.key)
        yield FileMatch(match.file, fit, weapon)


class _Finder:
    def __init__(self, roster: Roster) -> None:
        weapons = sorted(roster.weapons, key=lambda weapon: weapon.retired)
        self._names, self._near = NameIndex(weapons), NearNames(spellings(weapons))
        self._keys = {skeleton(weapon.key): weapon for weapon in reversed(weapons)}

    def match(self, file: PictureFile) -> FileMatch:
        if not file.digest:
            return FileMatch(file, Fit.UNREADABLE)
        # macOS hands over が as か and a separate mark.
        name = unicodedata.normalize("NFC", file.name)
        stem = re.sub(r"(\.(png|jpe?g|jfif|gif|webp))+$", "", name, flags=re.IGNORECASE)
        if weapon := self._named(stem):
            return FileMatch(file, Fit.NAMED, weapon)
        plain = _DECORATION.sub("", stem)
        weapon = self._named(plain) or self._named(self._near.nearest(plain) or "")
        return FileMatch(file, Fit.LIKELY if weapon else Fit.UNKNOWN, weapon)

    def _named(self, text: str) -> Weapon | None:
        return (self._names.loose(text) or self._keys.get(skeleton(text))) if text else None
