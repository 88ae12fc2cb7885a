"""Undoes a single change in a roster's draft, and leaves the draft's other changes in place.

One weapon, part, points value or setting is put back as it is in the published roster.
"""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property

from webapp.admin.drafts.differences import roster_fields, with_roster_fields
from webapp.admin.drafts.seen import Fields
from webapp.admin.editing import parts, weapons
from webapp.admin.editing.names import NameIndex
from webapp.core.errors import InputError
from webapp.game.roster import SLOTS, Roster, Slot, Weapon


class Undoable(StrEnum):
    WEAPON = auto()  # named by its key
    PART = auto()  # by its slot, a colon and its key
    POINTS = auto()  # by kind
    SETTING = auto()  # by one of `roster_fields`


@dataclass(frozen=True)
class Undoing:
    draft: Roster
    published: Roster

    def at_stake(self, what: Undoable, name: str) -> Fields:
        """Return the draft's current values that undoing one change would overwrite.

        The caller compares them with what the admin's page showed, and refuses the undo if
        they differ.

        `what` is the type of the changed item, such as a weapon. `name` identifies the
        item, for example by the weapon's key.
        """
        if what == Undoable.WEAPON:
            weapon = self._weapons.get(name)
            kit = self.draft.card(weapon).parts.items() if weapon else ()
            made = [part for slot, part in kit if part.key not in self.published.parts[slot]]
            return {"weapon": (weapon, made)}
        if what == Undoable.PART:
            slot, key = parts.read_part_id(name)
            moved = [(w.key, getattr(w, slot)) for w in self._moving_with(slot, key)]
            return {"part": (self.draft.parts[slot].get(key), moved)}
        if what == Undoable.POINTS:
            return {"points": self.draft.fixed_points.get(name)}
        return {"setting": self._setting(self.draft, name)}

    def undone(self, what: Undoable, name: str) -> Roster:
        """Return the draft with one item put back as it is in the published roster.

        `what` is the type of the item, and `name` identifies it:

        - for a weapon, its key;
        - for a part, its slot and key, such as "sub:torpedo";
        - for the points of one kind of pair, that kind, such as "sub+special";
        - for a setting of the roster, the name of its field.
        """
        if what == Undoable.WEAPON:
            return weapons.revert_weapon(self.draft, self.published, name)
        if what == Undoable.PART:
            return self._without_part_change(*parts.read_part_id(name))
        if what == Undoable.POINTS:
            return parts.fix_points(self.draft, name, self.published.fixed_points.get(name))
        return with_roster_fields(self.draft, {name: self._setting(self.published, name)})

    def _without_part_change(self, slot: Slot, key: str) -> Roster:
        roster, old = self.draft, self.published.parts[slot].get(key)
        if old and key in roster.parts[slot]:
            return parts.save_part(roster, slot, old)
        if old:
            if namesake := NameIndex(roster.parts[slot].values()).exact(old.name):
                raise parts.name_taken(namesake, "name")
            roster = parts.with_distinct_looks(parts.with_part(roster, slot, old))
        back = {}
        for weapon in self._moving_with(slot, key):
            if not (was := self._published_weapons.get(weapon.key)):
                raise InputError(
                    "The new weapon “%(name)s” has this part. Change or undo that first.",
                    name=weapon.name,
                )
            roster, part = parts.with_published_part(roster, self.published, slot, was)
            back[weapon.key] = parts.with_field(weapon, slot, part)
        roster = replace(roster, weapons=tuple(back.get(w.key, w) for w in roster.weapons))
        return parts.remove_part(roster, slot, key) if key in self.draft.parts[slot] else roster

    def _moving_with(self, slot: Slot, key: str) -> list[Weapon]:
        """List the weapons that must get their published part back when a part's change is undone.

        `slot` and `key` identify the part that the draft changed.

        - If the draft added the part, the undo removes it. List the weapons that use it.
        - If the draft removed the part, the undo restores it. List the weapons that used
          to have it, but only if they all now have the same replacement.
        - In every other case, return an empty list.
        """
        if key not in self.published.parts[slot]:
            return self._users[0].get((slot, key), [])
        if key in self.draft.parts[slot]:
            return []
        had = self._users[1].get((slot, key), [])
        now = [self._weapons[weapon.key] for weapon in had if weapon.key in self._weapons]
        return now if len({getattr(weapon, slot) for weapon in now}) == 1 else []

    @staticmethod
    def _setting(roster: Roster, name: str) -> str:
        if (value := roster_fields(roster).get(name)) is None:
            raise InputError("Choose what to change.")
        return value

    @cached_property
    def _weapons(self) -> dict[str, Weapon]:
        return {weapon.key: weapon for weapon in self.draft.weapons}

    @cached_property
    def _published_weapons(self) -> dict[str, Weapon]:
        return {weapon.key: weapon for weapon in self.published.weapons}

    @cached_property
    def _users(self) -> list[dict[tuple[Slot, str], list[Weapon]]]:
        """Return two mappings from a part's (slot, key) to the weapons that have it.

        The first is for the draft, and the second for the published roster.
        """
        found: list[dict[tuple[Slot, str], list[Weapon]]] = [{}, {}]
        for users, roster in zip(found, (self.draft, self.published), strict=True):
            for weapon in roster.weapons:
                for part in zip(SLOTS, weapon.kit, strict=True):
                    users.setdefault(part, []).append(weapon)
        return found
