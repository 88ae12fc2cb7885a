"""What differs between two rosters, as a person would tell it."""

from dataclasses import dataclass, fields
from typing import Literal

from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon
from webapp.game.scoring import KIND_SLOTS

Action = Literal["added", "changed", "retired", "restored", "removed"]
Value = str | int | Part | None


@dataclass(frozen=True)
class FieldChange:
    field: str
    before: Value
    after: Value


@dataclass(frozen=True)
class ItemChange:
    action: Action
    item: Weapon | Part
    fields: tuple[FieldChange, ...]
    slot: Slot | None = None  # of a part


@dataclass(frozen=True)
class Differences:
    names: tuple[FieldChange, ...]  # the roster's own
    weapons: tuple[ItemChange, ...]
    parts: tuple[ItemChange, ...]
    points: tuple[FieldChange, ...]  # fixed points by kind; None is the formula

    def __len__(self) -> int:
        return len(self.names) + len(self.weapons) + len(self.parts) + len(self.points)

    def count(self, action: Action) -> int:
        return sum(change.action == action for change in self.weapons)


def empty_roster(name: str, name_ja: str = "") -> Roster:
    return Roster(name, name_ja, (), {slot: {} for slot in SLOTS})


def compare(before: Roster, after: Roster) -> Differences:
    fixed = (
        (kind, before.fixed_points.get(kind), after.fixed_points.get(kind)) for kind in KIND_SLOTS
    )
    names = ((name, getattr(before, name), getattr(after, name)) for name in ("name", "name_ja"))
    return Differences(
        tuple(FieldChange(*change) for change in names if change[1] != change[2]),
        _weapon_changes(before, after),
        tuple(change for slot in SLOTS for change in _part_changes(before, after, slot)),
        tuple(FieldChange(*change) for change in fixed if change[1] != change[2]),
    )


def _weapon_changes(before: Roster, after: Roster) -> tuple[ItemChange, ...]:
    unmatched = {weapon.key: weapon for weapon in before.weapons}
    changes = []
    for weapon in after.weapons:
        old = unmatched.pop(weapon.key, None)
        if old is None:
            kit = after.card(weapon).parts.items()
            changes.append(
                ItemChange("added", weapon, tuple(FieldChange(s, None, p) for s, p in kit))
            )
        elif old != weapon:
            was, now = vars(old) | before.card(old).parts, vars(weapon) | after.card(weapon).parts
            changed = (FieldChange(name, was[name], now[name]) for name in _differing(old, weapon))
            action: Action = "changed"
            if old.retired != weapon.retired:
                action = "retired" if weapon.retired else "restored"
            changes.append(ItemChange(action, weapon, tuple(changed)))
    return (*changes, *(ItemChange("removed", weapon, ()) for weapon in unmatched.values()))


def _part_changes(before: Roster, after: Roster, slot: Slot) -> list[ItemChange]:
    unmatched = dict(before.parts[slot])
    changes = []
    for part in after.parts[slot].values():
        old = unmatched.pop(part.key, None)
        if old is None:
            bonus = (FieldChange("bonus", None, part.bonus),) if part.bonus else ()
            changes.append(ItemChange("added", part, bonus, slot))
        elif old != part:
            was, now = vars(old), vars(part)
            changed = (FieldChange(name, was[name], now[name]) for name in _differing(old, part))
            changes.append(ItemChange("changed", part, tuple(changed), slot))
    return changes + [ItemChange("removed", part, (), slot) for part in unmatched.values()]


def _differing(old: Weapon | Part, new: Weapon | Part) -> list[str]:
    names = (field.name for field in fields(old) if field.name != "retired")
    return [name for name in names if getattr(old, name) != getattr(new, name)]
