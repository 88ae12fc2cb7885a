"""Functions that edit a roster's weapons, such as adding one or changing its fields.

A weapon's main, sub and special are given by name. If the roster has no part of that name, one is
created.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from webapp.admin.editing.checks import MAX_NAME, check_size, checked_name, new_key
from webapp.admin.editing.names import JAPANESE_CLASSES, NameIndex, spellings
from webapp.admin.editing.parts import (
    remove_part,
    uses,
    with_field,
    with_part_named,
    with_published_part,
)
from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.game.roster import SLOTS, Roster, Weapon


def find_weapon(roster: Roster, key: str) -> Weapon:
    for weapon in roster.weapons:
        if weapon.key == key:
            return weapon
    raise _gone()


def may_be_own_main(roster: Roster) -> bool:
    """Say whether this roster lets a blank main default to the weapon's name.

    The default suits Splatoon, where the Splattershot's main is also called Splattershot.
    Return False if the roster has its own word for "main", such as "Habitat".
    """
    return not (roster.words.main or roster.words.main_ja)


def save_weapon(roster: Roster, key: str | None, typed: Mapping[str, str]) -> tuple[Roster, str]:
    """Edit the weapon `key` or, if `key` is None, add a new weapon to the roster.

    `typed` maps the fields to set, such as "name" or "sub", to the text that the admin entered.
    Returns the new roster and the weapon's key.
    """
    weapon = find_weapon(roster, key) if key else Weapon("", "", "", "", "")
    if not key:
        typed = dict.fromkeys(("name", *SLOTS), "") | dict(typed)
    others = [other for other in roster.weapons if other.key != key]
    names = NameIndex(others)
    for field in ("name", "name_ja"):
        if field in typed:
            text = checked_name(typed[field], field, required=field == "name")
            if text and text != getattr(weapon, field) and (namesake := names.exact(text)):
                raise _name_taken(namesake, field)
            weapon = with_field(weapon, field, text)
    for slot in SLOTS:
        if slot not in typed:
            continue
        given = typed[slot].strip()
        if key and given in spellings([roster.card(weapon).parts[slot]]):
            continue  # a look-up could find another part with the same Japanese name
        own = slot == "main" and not given and may_be_own_main(roster)
        named = (weapon.name, weapon.name_ja) if own else (given, "")
        roster, part = with_part_named(roster, slot, *named)
        weapon = with_field(weapon, slot, part.key)
    if "reskin_of" in typed:
        original = checked_name(typed["reskin_of"], "reskin_of", required=False)
        found = names.exact(original)
        if original and not found:
            raise InputError(
                "No other weapon is called “%(name)s”.", field="reskin_of", name=original
            )
        weapon = replace(weapon, reskin_of=found.key if found else "")
    if "picture" in typed:
        weapon = replace(weapon, picture=typed["picture"])
    if "weapon_class" in typed:
        weapon = replace(weapon, weapon_class=_class_named(roster, typed["weapon_class"]))
    weapon = replace(weapon, key=key or new_key(weapon.name, {other.key for other in others}))
    return _with_weapons(roster, [weapon]), weapon.key


def duplicate_weapon(roster: Roster, key: str) -> tuple[Roster, str]:
    """Insert a copy of the weapon `key` into the roster, right after the original.

    The copy's name gets a number, as in "Splattershot (2)". Return the new roster and the copy's
    key.
    """
    original, names = find_weapon(roster, key), NameIndex(roster.weapons)

    def numbered(name: str) -> str:
        candidates = (f"{name[: MAX_NAME - 7].rstrip()} ({number})" for number in count(2))
        return name and next(text for text in candidates if not names.exact(text))

    name = numbered(original.name)
    key = new_key(name, {weapon.key for weapon in roster.weapons})
    copy = replace(original, key=key, name=name, name_ja=numbered(original.name_ja), retired=False)
    after = roster.weapons.index(original) + 1
    roster = replace(roster, weapons=(*roster.weapons[:after], copy, *roster.weapons[after:]))
    check_size(roster)
    return roster, key


def set_retired(roster: Roster, keys: Collection[str], retired: bool) -> Roster:
    return _with_weapons(roster, [replace(w, retired=retired) for w in _chosen(roster, keys)])


def set_pictures(roster: Roster, digests: Mapping[str, str]) -> Roster:
    chosen = _chosen(roster, digests)
    return _with_weapons(roster, [replace(w, picture=digests[w.key]) for w in chosen])


def bulk_edit(roster: Roster, keys: Collection[str], field: str, text: str) -> Roster:
    """Set one field on several weapons, and return the new roster.

    `keys` holds the weapons' keys. `field` is "main", "sub", "special" or "weapon_class".
    `text` is the name of the new part, or of the new weapon class (such as "Shooter").
    """
    chosen = _chosen(roster, keys)
    if field == "weapon_class":
        value = _class_named(roster, text)
    elif field in SLOTS:
        roster, part = with_part_named(roster, field, text)
        value = part.key
    else:
        raise InputError("Choose what to change.", field="field")
    return _with_weapons(roster, [with_field(weapon, field, value) for weapon in chosen])


def revert_weapon(roster: Roster, published: Roster, key: str) -> Roster:
    """Undo a draft's changes to the weapon `key`, and return the resulting draft.

    `roster` is the draft. The weapon is put back as it is in the `published` roster, or is removed
    if it is not in that roster. Unpublished parts that only this weapon used are removed too.
    """
    others = [weapon for weapon in roster.weapons if weapon.key != key]
    kit = next((weapon.kit for weapon in roster.weapons if weapon.key == key), ())
    if old := next((weapon for weapon in published.weapons if weapon.key == key), None):
        if namesake := next((w for w in others if fold(w.name) == fold(old.name)), None):
            raise _name_taken(namesake, "name")
        for slot in SLOTS:
            roster, part = with_published_part(roster, published, slot, old)
            old = with_field(old, slot, part)
        roster = _with_weapons(roster, [old])
    else:
        kept = (replace(w, reskin_of="") if w.reskin_of == key else w for w in others)
        roster = replace(roster, weapons=tuple(kept))
    for slot, part in zip(SLOTS, kit, strict=False):
        if part not in published.parts[slot] and not uses(roster, slot)[part]:
            roster = remove_part(roster, slot, part)
    return roster


def _chosen(roster: Roster, keys: Collection[str]) -> list[Weapon]:
    if not (wanted := set(keys)):
        raise InputError("Tick at least one weapon first.")
    chosen = [weapon for weapon in roster.weapons if weapon.key in wanted]
    if len(chosen) < len(wanted):
        raise _gone()
    return chosen


def _with_weapons(roster: Roster, changed: list[Weapon]) -> Roster:
    by_key = {weapon.key: weapon for weapon in (*roster.weapons, *changed)}
    roster = replace(roster, weapons=tuple(by_key.values()))
    check_size(roster)
    return roster


def _class_named(roster: Roster, text: str) -> str:
    name = checked_name(text, "weapon_class", required=False)
    for used in dict.fromkeys(weapon.weapon_class for weapon in roster.weapons):
        if fold(name) in (fold(used), fold(JAPANESE_CLASSES.get(used, used))):
            return used
    return name


def _name_taken(namesake: Weapon, field: str) -> InputError:
    if namesake.retired:
        return InputError(
            "The retired weapon “%(name)s” has this name.", field=field, name=namesake.name
        )
    return InputError(
        "The weapon “%(name)s” already has this name.", field=field, name=namesake.name
    )


def _gone() -> InputError:
    return InputError("That weapon is no longer in this roster.")
