"""Searching, filtering, sorting and paging a roster's weapons."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property

from webapp.admin.drafts.differences import Fate
from webapp.admin.drafts.impact import lonely_cards
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.names import JAPANESE_CLASSES
from webapp.core.spelling import fold, skeleton
from webapp.game.roster import SLOTS, Part, Weapon

PAGE_SIZE = 200
COLUMNS = ("name", *SLOTS, "class")


class WeaponState(StrEnum):
    PLAYING = auto()
    RETIRED = auto()
    DRAFTED = auto()
    LONELY = auto()


@dataclass(frozen=True)
class WeaponFinder:
    workspace: Workspace
    japanese: bool = False

    @cached_property
    def fates(self) -> dict[str, Fate]:
        return {change.item.key: change.action for change in self.workspace.changes.weapons}

    @cached_property
    def lonely(self) -> set[str]:
        return {card.weapon.key for card in lonely_cards(self.workspace.graph)}

    def states(self, weapon: Weapon) -> list[WeaponState]:
        holds = {
            WeaponState.PLAYING: not weapon.retired,
            WeaponState.RETIRED: weapon.retired,
            WeaponState.DRAFTED: weapon.key in self.fates,
            WeaponState.LONELY: weapon.key in self.lonely,
        }
        return [state for state, held in holds.items() if held]

    def find(self, wanted: Mapping[str, str]) -> list[Weapon]:
        """List the weapons that pass an admin's search and filters, in the order asked for.

        `wanted` may hold any of these:

        - `q`: the words to search for.
        - `main`, `sub` or `special`: the key of a part that the weapon must have.
        - `class`: a weapon class, such as "Brush".
        - `state`: "playing", "retired", "drafted" (changed in the draft) or "lonely" (pairs
          with no other weapon).
        - `sort`: a column of the list, such as "name", with "-" before it for descending order.
        """
        found = list(self.workspace.roster.weapons)
        for name, field in (*zip(SLOTS, SLOTS, strict=True), ("class", "weapon_class")):
            if value := wanted.get(name):
                found = [weapon for weapon in found if getattr(weapon, field) == value]
        if state := wanted.get("state"):
            found = [weapon for weapon in found if state in self.states(weapon)]
        if words := [skeleton(word) for word in wanted.get("q", "").split()]:
            plain = cache(lambda name: f"{skeleton(name)}|{fold(name)}")
            texts = ("|".join(map(plain, self._names(weapon))) for weapon in found)
            pairs = zip(found, texts, strict=True)
            found = [weapon for weapon, text in pairs if all(word in text for word in words)]
        if (column := (sort := wanted.get("sort") or "").removeprefix("-")) in COLUMNS:
            label, order = self._label(column), cache(_natural)
            found.sort(key=lambda weapon: order(label(weapon)), reverse=sort != column)
        return found

    def _names(self, weapon: Weapon) -> list[str]:
        things: list[Weapon | Part] = [weapon, *self.workspace.roster.card(weapon).parts.values()]
        names = [name for thing in things for name in (thing.name, thing.name_ja)]
        return [*names, weapon.weapon_class, JAPANESE_CLASSES.get(weapon.weapon_class, "")]

    def _label(self, column: str) -> Callable[[Weapon], str]:
        def label(weapon: Weapon) -> str:
            if column == "class":
                classes = JAPANESE_CLASSES if self.japanese else {}
                return classes.get(weapon.weapon_class, weapon.weapon_class)
            card = self.workspace.roster.card(weapon)
            thing = weapon if column == "name" else getattr(card, column)
            return (self.japanese and thing.name_ja) or thing.name

        return label


def _natural(name: str) -> str:
    """Make a sort key that puts "Type 2" before "Type 10"."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), " ".join(map(fold, name.split())))
