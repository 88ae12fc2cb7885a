"""Compares two rosters, and lists their differences.

It compares the weapons, the parts, the scoring, the roster's name, and the roster's own
terms for weapon, main, sub and special.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any

from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon
from webapp.game.scoring import KIND_SLOTS
from webapp.game.words import Words

WORD_FIELDS = tuple(f"word_{field}" for field in Words._fields)


def word_fields(words: Words) -> dict[str, str]:
    """Return a roster's terms for weapon, main, sub and special, keyed by form field name."""
    return dict(zip(WORD_FIELDS, words, strict=True))


def roster_fields(roster: Roster) -> dict[str, str]:
    """Return the roster's name and words as a dict from form field name to text.

    "name" holds the English name, and "name_ja" the Japanese name. Entries such as
    "word_main" hold the roster's own terms for weapon, main, sub and special.
    """
    return {"name": roster.name, "name_ja": roster.name_ja, **word_fields(roster.words)}


def with_roster_fields(roster: Roster, changed: Mapping[str, str]) -> Roster:
    """Return a copy of the roster with a new name or new words.

    Its words are its terms for weapon, main, sub and special. `changed` maps form field
    names to their new text, as in `{"name": "Animals", "word_main": "Habitat"}`.
    """
    texts = {**roster_fields(roster), **changed}
    words = Words(*(texts[field] for field in WORD_FIELDS))
    return replace(roster, name=texts["name"], name_ja=texts["name_ja"], words=words)


Value = str | int | Part | None


class Fate(StrEnum):
    ADDED = auto()
    CHANGED = auto()
    RETIRED = auto()
    RESTORED = auto()
    REMOVED = auto()


@dataclass(frozen=True)
class FieldChange:
    field: str
    before: Value
    after: Value


@dataclass(frozen=True)
class ItemChange:
    action: Fate
    item: Weapon | Part
    fields: tuple[FieldChange, ...]
    slot: Slot | None = None  # of a part


@dataclass(frozen=True)
class Differences:
    names: tuple[FieldChange, ...]  # the roster's own, and its words
    weapons: tuple[ItemChange, ...]
    parts: tuple[ItemChange, ...]
    points: tuple[FieldChange, ...]  # fixed points by kind; None is the formula

    def __len__(self) -> int:
        return len(self.names) + len(self.weapons) + len(self.parts) + len(self.points)

    def count(self, action: Fate) -> int:
        return sum(change.action == action for change in self.weapons)


def empty_roster(name: str, name_ja: str = "") -> Roster:
    return Roster(name, name_ja, (), {slot: {} for slot in SLOTS})


def compare(before: Roster, after: Roster) -> Differences:
    """List everything that differs between two rosters."""
    names = map(roster_fields, (before, after))
    fixed = ({kind: it.fixed_points.get(kind) for kind in KIND_SLOTS} for it in (before, after))
    parts = tuple(change for slot in SLOTS for change in _part_changes(before, after, slot))
    weapons = _weapon_changes(before, after)
    return Differences(_differing(*names), weapons, parts, _differing(*fixed))


def overwritten(edits: Differences, later: Differences) -> Differences:
    """Return the changes in `later` that would overwrite a change in `edits`.

    Each argument is a set of differences between two versions of a roster, and so is the result.
    For example, if both change the same weapon's sub, the result includes that change from `later`.
    """

    def fields(
        own: tuple[FieldChange, ...], new: tuple[FieldChange, ...]
    ) -> tuple[FieldChange, ...]:
        return tuple(change for change in new if any(it.field == change.field for it in own))

    def items(own: tuple[ItemChange, ...], new: tuple[ItemChange, ...]) -> tuple[ItemChange, ...]:
        edited, found = {(it.slot, it.item.key): it for it in own}, []
        for change in new:
            if not (edit := edited.get((change.slot, change.item.key))):
                continue
            if Fate.ADDED in (edit.action, change.action) or change.action == Fate.REMOVED:
                found.append(change)
            elif Fate.CHANGED not in (edit.action, change.action):  # retired, then restored
                found.append(replace(change, fields=fields(edit.fields, change.fields)))
            elif lost := fields(edit.fields, change.fields):
                found.append(replace(change, action=Fate.CHANGED, fields=lost))
        return tuple(found)

    return Differences(
        fields(edits.names, later.names),
        items(edits.weapons, later.weapons),
        (*items(edits.parts, later.parts), *_renames_taken_back(edits, later)),
        fields(edits.points, later.points),
    )


def _renames_taken_back(edits: Differences, later: Differences) -> Iterator[ItemChange]:
    """Yield a change for each part that `edits` renames and `later` seems to rename back.

    For example, `edits` renames the sub "Soap" to "Suds". Then `later` replaces a weapon's
    "Suds" with another sub, named "Soap". The weapon shows the old name again, so this
    function yields a change of name from "Suds" to "Soap".
    """
    moves = {
        (it.field, it.before.key, it.after.name)
        for change in later.weapons
        for it in change.fields
        if isinstance(it.before, Part) and isinstance(it.after, Part)
    }
    for edit in edits.parts:
        for it in edit.fields:
            if it.field == "name" and (edit.slot, edit.item.key, it.before) in moves:
                yield replace(edit, fields=(FieldChange("name", it.after, it.before),))


def _weapon_changes(before: Roster, after: Roster) -> tuple[ItemChange, ...]:
    unmatched = {weapon.key: weapon for weapon in before.weapons}
    changes = []
    for weapon in after.weapons:
        old = unmatched.pop(weapon.key, None)
        if old is None:
            kit = after.card(weapon).parts.items()
            given = [FieldChange(slot, None, part) for slot, part in kit]
            given += [FieldChange("picture", None, weapon.picture)] if weapon.picture else []
            changes.append(ItemChange(Fate.ADDED, weapon, tuple(given)))
        elif old != weapon:
            was, now = vars(old) | before.card(old).parts, vars(weapon) | after.card(weapon).parts
            names = (name for name, value in vars(old).items() if value != getattr(weapon, name))
            changed = tuple(FieldChange(n, was[n], now[n]) for n in names if n != "retired")
            action = Fate.CHANGED
            if old.retired != weapon.retired:
                action = Fate.RETIRED if weapon.retired else Fate.RESTORED
            changes.append(ItemChange(action, weapon, changed))
    return (*changes, *(ItemChange(Fate.REMOVED, weapon, ()) for weapon in unmatched.values()))


def _part_changes(before: Roster, after: Roster, slot: Slot) -> list[ItemChange]:
    unmatched = dict(before.parts[slot])
    changes = []
    for part in after.parts[slot].values():
        old = unmatched.pop(part.key, None)
        if old is None:
            bonus = (FieldChange("bonus", None, part.bonus),) if part.bonus else ()
            changes.append(ItemChange(Fate.ADDED, part, bonus, slot))
        elif old != part:
            changes.append(ItemChange(Fate.CHANGED, part, _differing(vars(old), vars(part)), slot))
    return changes + [ItemChange(Fate.REMOVED, part, (), slot) for part in unmatched.values()]


def _differing(was: Mapping[str, Any], now: Mapping[str, Any]) -> tuple[FieldChange, ...]:
    return tuple(FieldChange(name, was[name], now[name]) for name in was if was[name] != now[name])
