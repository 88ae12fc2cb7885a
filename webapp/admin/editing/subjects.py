"""Classes that supply the values for the forms in which an admin edits a roster.

Each class handles one sort of item, such as a weapon, a part or the roster's name. It
reads the item from a roster, and returns a mapping of form field names to values.

A new attribute of a weapon or part usually needs no change here. Add a form field with
the attribute's name, and validate its value. Change a class here only if the form must
show the value differently from how it is stored.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from webapp.admin.drafts.differences import with_roster_fields, word_fields
from webapp.admin.drafts.seen import Fields, Seen
from webapp.admin.editing import parts, weapons
from webapp.admin.editing.checks import checked_name, checked_words
from webapp.admin.editing.names import JAPANESE_CLASSES
from webapp.game.roster import Roster, Slot


class Subject(ABC):
    """The base class for an item of a roster that an admin's form shows, such as a weapon or part.

    A subclass reads that item's current values from a roster, as a mapping from the form's field
    names to values.
    """

    @abstractmethod
    def stored(self, roster: Roster) -> Fields:
        """Return the values that `roster` holds for the item being edited, by form field name.

        The item is a weapon or a part, for example. Raise `InputError` if it is not in the roster.
        """

    def shown(self, roster: Roster) -> Fields:
        """Return the values that an admin's edit form displays for this item, by field name.

        The item, such as a weapon or a part, is read from `roster`. By default the values are
        the same as those from `stored`. A subclass may convert them for display: a weapon's
        form, for example, shows the names of its parts instead of their keys.
        """
        return self.stored(roster)

    def seen_in(self, roster: Roster) -> Seen:
        return Seen.of(self.stored(roster), self.shown(roster))


class Editable(Subject):
    """The base class for an item of a roster that an admin's form both shows and changes.

    Examples are a part and the roster's name. A subclass implements `changed`, which
    updates the edited fields and leaves the others alone.
    """

    @abstractmethod
    def changed(self, roster: Roster, edits: Fields) -> Roster:
        """Return a copy of the roster with `edits` applied to this item, such as a part.

        `edits` maps field names to new values, which are validated first. Other fields keep
        their values.
        """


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


@dataclass(frozen=True)
class PartFields(Editable):
    slot: Slot
    key: str

    def stored(self, roster: Roster) -> Fields:
        return vars(parts.find_part(roster, self.slot, self.key))

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        part = parts.find_part(roster, self.slot, self.key)
        return parts.save_part(roster, self.slot, replace(part, **edits))


class PartBonus(PartFields):
    def stored(self, roster: Roster) -> Fields:
        return {"bonus": super().stored(roster)["bonus"]}

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        part = parts.find_part(roster, self.slot, self.key)
        return parts.with_part(roster, self.slot, replace(part, **edits))


@dataclass(frozen=True)
class KindPoints(Editable):
    kind: str

    def stored(self, roster: Roster) -> Fields:
        return {"points": roster.fixed_points.get(self.kind)}

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        return parts.fix_points(roster, self.kind, edits["points"])


class RosterNames(Editable):
    def stored(self, roster: Roster) -> Fields:
        return {"name": roster.name, "name_ja": roster.name_ja}

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        names: Fields = {
            field: checked_name(text, field, required=field == "name")
            for field, text in edits.items()
        }
        return replace(roster, **names)


class RosterWords(Editable):
    def stored(self, roster: Roster) -> Fields:
        return word_fields(roster.words)

    def changed(self, roster: Roster, edits: Fields) -> Roster:
        return replace(roster, words=checked_words(with_roster_fields(roster, edits).words))
