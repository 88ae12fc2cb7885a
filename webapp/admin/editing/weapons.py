"""Edits to weapons. Parts are given by name, and a name that is new makes a new part."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from webapp.admin.editing.checks import MAX_NAME, check_size, checked_name, new_key
from webapp.admin.editing.classes import JAPANESE_CLASSES
from webapp.admin.editing.names import NameIndex, spellings
from webapp.admin.editing.parts import with_distinct_looks, with_field, with_part, with_part_named
from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.game.roster import SLOTS, Roster, Weapon


def find_weapon(roster: Roster, key: str) -> Weapon:
    for weapon in roster.weapons:
        if weapon.key == key:
            return weapon
    raise _gone()


def save_weapon(roster: Roster, key: str | None, typed: Mapping[str, str]) -> tuple[Roster, str]:
    """Change the weapon with this key, or add one. Without a main, it is its own main."""
    name = checked_name(typed.get("name", ""), "name")
    name_ja = checked_name(typed.get("name_ja", ""), "name_ja", required=False)
    others = [weapon for weapon in roster.weapons if weapon.key != key]
    names = NameIndex(others)
    old = find_weapon(roster, key) if key else None
    for field, text in (("name", name), ("name_ja", name_ja)):
        if text and text != getattr(old, field, "") and (namesake := names.exact(text)):
            raise _name_taken(namesake, field)
    kit = []
    for slot in SLOTS:
        given = typed.get(slot, "").strip()
        if old and given in spellings([current := roster.card(old).parts[slot]]):
            given = current.name  # two parts can share a Japanese name
        own = slot == "main" and not given
        roster, part = with_part_named(roster, slot, name if own else given, name_ja if own else "")
        kit.append(part.key)
    reskin_of = ""
    if original := checked_name(typed.get("reskin_of", ""), "reskin_of", required=False):
        if not (found := names.exact(original)):
            raise InputError(
                "No other weapon is called “%(name)s”.", field="reskin_of", name=original
            )
        reskin_of = found.key
    weapon = Weapon(
        key or new_key(name, {other.key for other in others}),
        name,
        main=kit[0],
        sub=kit[1],
        special=kit[2],
        name_ja=name_ja,
        weapon_class=_class_named(roster, typed.get("weapon_class", "")),
        reskin_of=reskin_of,
        retired=bool(old and old.retired),
    )
    return _with_weapons(roster, [weapon]), weapon.key


def duplicate_weapon(roster: Roster, key: str) -> tuple[Roster, str]:
    """A numbered copy, placed after its original."""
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


def bulk_edit(roster: Roster, keys: Collection[str], field: str, text: str) -> Roster:
    """Give several weapons one main, sub, special or class."""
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
    """Put one weapon back as it is published. One that was never published is removed."""
    others = [weapon for weapon in roster.weapons if weapon.key != key]
    old = next((weapon for weapon in published.weapons if weapon.key == key), None)
    if old is None:
        kept = (replace(w, reskin_of="") if w.reskin_of == key else w for w in others)
        return replace(roster, weapons=tuple(kept))
    if namesake := next((w for w in others if fold(w.name) == fold(old.name)), None):
        raise _name_taken(namesake, "name")
    for slot, part_key in zip(SLOTS, old.kit, strict=True):
        if part_key not in roster.parts[slot]:
            part = published.parts[slot][part_key]
            if renamed := NameIndex(roster.parts[slot].values()).exact(part.name):
                old = with_field(old, slot, renamed.key)
            else:
                roster = with_distinct_looks(with_part(roster, slot, part))
    return _with_weapons(roster, [old])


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
