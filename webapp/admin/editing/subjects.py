"""What a form can edit. `Editor.save` merges any of these, field by field.

A new attribute of a weapon, a part or the roster is stored and shown as it is. It needs only a
form field of the same name, and its check in `changed`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from webapp.admin.drafts.roster_fields import with_roster_fields, word_fields
from webapp.admin.drafts.seen import Fields, Seen, fingerprint
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing import parts, released, weapons
from webapp.admin.editing.checks import checked_name, checked_words
from webapp.admin.editing.classes import JAPANESE_CLASSES
from webapp.core.errors import InputError
from webapp.game.roster import Roster, Slot


class Subject(ABC):
    @abstractmethod
    def stored(self, roster: Roster) -> Fields:
        """An InputError if the roster has no such thing."""

    @abstractmethod
    def changed(self, roster: Roster, edits: Fields) -> Roster:
        """The roster with these fields as they were typed, and every other as it is."""

    def shown(self, roster: Roster) -> Fields:
        return self.stored(roster)

    def whole(self, roster: Roster) -> str | None:
        """The one fingerprint that the first release's form carried as `seen`."""
        return None

    def seen_in(self, roster: Roster) -> Seen:
        return Seen.of(self.stored(roster), self.shown(roster))

    def recall(self, text: str, workspace: Workspace) -> Seen:
        """A lone fingerprint tells what was seen only if the draft or revision still has that."""
        for roster in workspace.roster, workspace.published.roster:
            try:
                if self.whole(roster) == text:
                    return self.seen_in(roster)
            except InputError:
                continue
        return Seen.read(text)


@dataclass(frozen=True)
class WeaponFields(Subject):
    key: str
    japanese: bool = False  # the language in which the form names parts

    def stored(self, roster: Roster) -> Fields:
        return vars(weapons.find_weapon(roster, self.key))

    def shown(self, roster: Roster) -> Fields:
        weapon = weapons.find_weapon(roster, self.key)
        kit = roster.card(weapon).parts.items()
        classes = JAPANESE_CLASSES if self.japanese else {}
        return {
            **vars(weapon),
            **{slot: (self.japanese and part.name_ja) or part.name for slot, part in kit},
            "weapon_class": classes.get(weapon.weapon_class, weapon.weapon_class),
            "reskin_of": next((w.name for w in roster.weapons if w.key == weapon.reskin_of), ""),
        }

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        return weapons.save_weapon(roster, self.key, edits)[0]

    def whole(self, roster: Roster) -> str:
        weapons.find_weapon(roster, self.key)
        return released.weapon_fingerprints(roster, {self.key})[self.key]


@dataclass(frozen=True)
class PartFields(Subject):
    slot: Slot
    key: str

    def stored(self, roster: Roster) -> Fields:
        return vars(parts.find_part(roster, self.slot, self.key))

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        part = parts.find_part(roster, self.slot, self.key)
        return parts.save_part(roster, self.slot, replace(part, **edits))

    def whole(self, roster: Roster) -> str:
        return released.part_fingerprint(parts.find_part(roster, self.slot, self.key))


class PartBonus(PartFields):
    def stored(self, roster: Roster) -> Fields:
        return {"bonus": super().stored(roster)["bonus"]}

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        part = parts.find_part(roster, self.slot, self.key)
        return parts.with_part(roster, self.slot, replace(part, **edits))

    def whole(self, roster: Roster) -> str:
        return fingerprint(self.stored(roster)["bonus"])


class Bonuses(Subject):
    """Every part's bonus, under the part's address."""

    def stored(self, roster: Roster) -> Fields:
        return {
            f"{slot}:{key}": part.bonus
            for slot, listed in roster.parts.items()
            for key, part in listed.items()
        }

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        listed = {slot: dict(by_key) for slot, by_key in roster.parts.items()}
        for address, bonus in edits.items():
            slot, key = parts.read_address(address)
            listed[slot][key] = replace(parts.find_part(roster, slot, key), bonus=bonus)
        return replace(roster, parts=listed)


@dataclass(frozen=True)
class KindPoints(Subject):
    kind: str

    def stored(self, roster: Roster) -> Fields:
        return {"points": roster.fixed_points.get(self.kind)}

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        return parts.fix_points(roster, self.kind, edits["points"])

    def whole(self, roster: Roster) -> str:
        return fingerprint(roster.fixed_points.get(self.kind))


class RosterNames(Subject):
    def stored(self, roster: Roster) -> Fields:
        return {"name": roster.name, "name_ja": roster.name_ja}

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        names: Fields = {
            field: checked_name(text, field, required=field == "name")
            for field, text in edits.items()
        }
        return replace(roster, **names)

    def whole(self, roster: Roster) -> str:
        return fingerprint((roster.name, roster.name_ja))


class RosterWords(Subject):
    def stored(self, roster: Roster) -> Fields:
        return word_fields(roster.words)

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        return replace(roster, words=checked_words(with_roster_fields(roster, edits).words))
