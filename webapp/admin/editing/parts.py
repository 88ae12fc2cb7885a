"""Edits to mains, subs and specials, and to the scoring rules."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from enum import StrEnum, auto
from typing import Any

from webapp.admin.drafts.seen import Fields
from webapp.admin.editing.checks import checked_name, checked_part, checked_points, new_key
from webapp.admin.editing.names import NameIndex
from webapp.core.errors import InputError
from webapp.core.spelling import NearNames
from webapp.game.appearance.looks import dress, mark_of
from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon

CONTESTED = ("bonus", "picture")  # what a merge may have to choose between


class Side(StrEnum):
    """The choice of which part's picture and bonus points survive when two parts are merged.

    `GONE` picks those of the part that the merge removes, and `KEPT` those of the part that stays.
    """

    GONE = auto()
    KEPT = auto()


def read_part_id(text: str) -> tuple[Slot, str]:
    """Split an id such as "sub:torpedo" into the slot and the part's key."""
    slot, _colon, key = text.partition(":")
    if slot not in SLOTS:
        raise InputError("Choose a part.")
    return slot, key


def find_part(roster: Roster, slot: Slot, key: str) -> Part:
    if key not in roster.parts[slot]:
        raise InputError("That part is no longer in this roster.")
    return roster.parts[slot][key]


def uses(roster: Roster, slot: Slot) -> Counter[str]:
    """Count how many weapons have each part of `slot`, and return the counts by part key.

    Retired weapons, which stay in the roster but are not dealt, are counted too.
    """
    return Counter(getattr(weapon, slot) for weapon in roster.weapons)


def new_parts(before: Roster, after: Roster) -> list[Part]:
    """List the mains, subs and specials that are in the roster `after` but not in `before`."""
    return [
        p for slot in SLOTS for p in after.parts[slot].values() if p.key not in before.parts[slot]
    ]


def with_field(weapon: Weapon, field: str, value: Any) -> Weapon:
    return replace(weapon, **{field: value})


def with_part(roster: Roster, slot: Slot, part: Part) -> Roster:
    return replace(roster, parts={**roster.parts, slot: {**roster.parts[slot], part.key: part}})


def with_part_named(
    roster: Roster, slot: Slot, name: str, name_ja: str = ""
) -> tuple[Roster, Part]:
    """Find the part of `slot` that is called `name`, adding it to the roster if there is none.

    `name` may match a part's English or Japanese name. `name_ja` is used only as the Japanese name
    of a new part. Return the resulting roster and the part.
    """
    name = checked_name(name, slot)
    if part := NameIndex(roster.parts[slot].values()).exact(name):
        return roster, part
    key = new_key(name, roster.parts[slot])
    roster = dress(with_part(roster, slot, Part(key, name, name_ja)))
    return roster, roster.parts[slot][key]


def with_published_part(
    roster: Roster, published: Roster, slot: Slot, weapon: Weapon
) -> tuple[Roster, str]:
    """Make sure that a draft contains one of the parts of a published weapon.

    `roster` is the draft. `weapon` belongs to the `published` roster, and `slot` selects
    its main, sub or special. Look for that part in the draft, first by key and then by
    name. If it is not there, add it.

    Return the resulting draft and the key that the part has in it.
    """
    part = published.card(weapon).parts[slot]
    if part.key in roster.parts[slot]:
        return roster, part.key
    if namesake := NameIndex(roster.parts[slot].values()).exact(part.name):
        return roster, namesake.key
    return with_distinct_looks(with_part(roster, slot, part)), part.key


def name_taken(namesake: Part, field: str) -> InputError:
    return InputError(
        "“%(name)s” already has this name. If the two are one part, merge them.",
        field=field,
        name=namesake.name,
    )


def save_part(roster: Roster, slot: Slot, part: Part) -> Roster:
    """Return the roster with `part` in place of the part that has the same key.

    Raises `InputError` if another part in the slot has the same name or mark.
    """
    old, part = find_part(roster, slot, part.key), checked_part(part)
    others = [other for other in roster.parts[slot].values() if other.key != part.key]
    names = NameIndex(others)
    for field in ("name", "name_ja"):
        text = getattr(part, field)
        if text and text != getattr(old, field) and (namesake := names.exact(text)):
            raise name_taken(namesake, field)
    roster = dress(with_part(roster, slot, part))
    mark = mark_of(roster.parts[slot][part.key])
    if twin := next((other for other in others if mark_of(other) == mark), None):
        raise InputError(
            "“%(name)s” already has this mark, and players must be able to tell them apart.",
            field=mark[0],
            name=twin.name,
        )
    return roster


def at_stake(roster: Roster, slot: Slot, key: str, into: str = "") -> Fields:
    """Return a dict of the values that removing or merging a part would affect.

    `slot` and `key` identify the part. The dict holds its fields and the keys of the
    weapons that have it. For a merge, `into` is the key of the part to keep, and the dict
    also holds that part's bonus and picture.

    Callers use the dict to detect an edit made while an admin's confirmation page was open.
    """
    users = [weapon.key for weapon in roster.weapons if getattr(weapon, slot) == key]
    kept = roster.parts[slot].get(into)
    theirs = {f"into_{field}": getattr(kept, field) for field in CONTESTED if kept}
    return {**vars(find_part(roster, slot, key)), "weapons": users, **theirs}


def contested(gone: Part, kept: Part) -> list[str]:
    """List the fields in which two parts conflict, when part `gone` is to be merged into `kept`.

    The fields are "bonus" and "picture". One conflicts if both parts have it set, to different
    values.
    """
    values = ((field, getattr(gone, field), getattr(kept, field)) for field in CONTESTED)
    return [field for field, one, other in values if one and other and one != other]


def merge_parts(
    roster: Roster, slot: Slot, key: str, into: str, prefer: Side | None = None
) -> Roster:
    """Merge one part into another, and return the new roster.

    `key` identifies the part to remove, and `into` the part to keep. Weapons that had the
    removed part get the kept part. If the kept part lacks bonus points, a picture or a
    Japanese name, the missing value is copied from the removed part.

    The parts conflict if each has its own, different, bonus or picture. `prefer` then says
    which part wins: `Side.GONE` for the removed part, or `Side.KEPT` for the kept part.
    Raise `InputError` if they conflict and `prefer` is None.
    """
    gone, kept = find_part(roster, slot, key), find_part(roster, slot, into)
    if key == into:
        raise InputError("Choose another part to merge it into.", field="into")
    weapons = tuple(
        with_field(weapon, slot, into) if getattr(weapon, slot) == key else weapon
        for weapon in roster.weapons
    )
    if contested(gone, kept) and not prefer:
        raise InputError(
            "Each has a bonus or a picture of its own. Choose whose to keep.", field="prefer"
        )
    first, second = (gone, kept) if prefer is Side.GONE else (kept, gone)
    carried = {field: getattr(first, field) or getattr(second, field) for field in CONTESTED}
    kept = replace(kept, name_ja=kept.name_ja or gone.name_ja, **carried)
    return remove_part(with_part(replace(roster, weapons=weapons), slot, kept), slot, key)


def remove_part(roster: Roster, slot: Slot, key: str) -> Roster:
    part = find_part(roster, slot, key)
    if uses(roster, slot)[key]:
        raise InputError("Weapons still use “%(name)s”. Merge it instead.", name=part.name)
    kept = {other: part for other, part in roster.parts[slot].items() if other != key}
    return replace(roster, parts={**roster.parts, slot: kept})


def fix_points(roster: Roster, kind: str, points: object | None) -> Roster:
    """Return a copy of the roster in which the admin has set the points for one kind of pair.

    `kind` names the slots that the two cards share, such as "sub+special". `points`
    replaces the value that the game would otherwise calculate for that kind, and None
    restores the calculated value. Raise `InputError` if `points` is neither None nor an
    allowed number.
    """
    fixed = {key: value for key, value in roster.fixed_points.items() if key != kind}
    if points is not None:
        fixed[kind] = checked_points(kind, points)
    return replace(roster, fixed_points=fixed)


def with_distinct_looks(roster: Roster, first: Collection[tuple[Slot, str]] = ()) -> Roster:
    """Return a copy of the roster in which no two mains, subs or specials have the same mark.

    Only parts of the same slot are compared. When two have the same mark, one keeps it and the
    other gets a new one. The part that keeps it is the one listed in `first`, as (slot, key), or
    else the earlier one in the roster.
    """
    parts = {slot: dict(roster.parts[slot]) for slot in SLOTS}
    for slot in SLOTS:
        marks = set()
        for part in sorted(parts[slot].values(), key=lambda part: (slot, part.key) not in first):
            if mark_of(part) in marks and (part.picture or part.glyph or part.monogram):
                parts[slot][part.key] = Part(part.key, part.name, part.name_ja, bonus=part.bonus)
            marks.add(mark_of(part))
    return dress(replace(roster, parts=parts))


def likely_misspellings(roster: Roster, slot: Slot) -> list[tuple[Part, Part]]:
    """List the parts whose names look like typos, each as (the part, the part probably meant).

    A part is listed if all of these are true:

    - At most one weapon has it.
    - It has no Japanese name.
    - Its name resembles the name of a part in the same slot that several weapons have.
    """
    counts = uses(roster, slot)
    parts = roster.parts[slot].values()
    common = {n: p for p in parts if counts[p.key] > 1 for n in (p.name, p.name_ja) if n}
    near = NearNames(common)
    # A part that is named in both languages was named on purpose, so it is no typo.
    rare = [part for part in parts if counts[part.key] <= 1 and not part.name_ja]
    return [(part, common[name]) for part in rare if (name := near.nearest(part.name))]
