"""What someone meant by editing an export: the cell that differs from the roster is the edit.

A row says most things twice, by key and name or in two languages, and people change one of the two.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp.admin.editing.checks import checked_name
from webapp.admin.editing.names import NameIndex
from webapp.admin.transfer.identifying import Identity
from webapp.admin.transfer.listing import Entry, Note, Remedy
from webapp.core.errors import N_, InputError
from webapp.core.spelling import fold, is_japanese
from webapp.game.roster import SLOTS, Part, Roster, Slot, Weapon

_RENAME = N_("Every “%(name)s” now reads “%(known)s”. As a new part, it loses the mark and bonus.")


def with_renames(roster: Roster, renames: Mapping[str, str]) -> Roster:
    parts = {slot: dict(by_key) for slot, by_key in roster.parts.items()}
    for old, new in renames.items():
        indexes = {slot: NameIndex(parts[slot].values()) for slot in SLOTS}
        if not any(names.exact(old) or names.exact(new) for names in indexes.values()):
            raise InputError("There is no part “%(name)s” to rename.", name=old[:80])
        for slot, names in indexes.items():
            if (part := names.exact(old)) and names.exact(new) in (None, part):
                parts[slot][part.key] = replace(part, name=checked_name(new, "rename"))
    return replace(roster, parts=parts)


def settle(roster: Roster, identities: Sequence[Identity], known: Sequence[Roster]) -> list[Note]:
    """Rewrite each row so that its cells agree, and offer the renames that it implies."""
    claimed = [identity.own for identity in identities if identity.own]
    by_key, by_name = {weapon.key: weapon for weapon in claimed}, NameIndex(claimed)
    sources = [it.own or _uncopied(it, by_key, by_name) for it in identities]
    notes = []
    for slot in SLOTS:
        own = NameIndex(roster.parts[slot].values())
        notes += _renames(roster, slot, own, identities)
        elsewhere = NameIndex(part for other in known for part in other.parts[slot].values())
        for identity, source in zip(identities, sources, strict=True):
            was = roster.parts[slot][getattr(source, slot)] if source else None
            identity.entry = _one_part(identity.entry, slot, was, own, elsewhere)
    return notes


def _uncopied(
    identity: Identity, by_key: Mapping[str, Weapon], by_name: NameIndex[Weapon]
) -> Weapon | None:
    """Take another row's key and Japanese name off a new one, and give the weapon it copies."""
    values = dict(identity.entry.values)
    namesake = by_name.exact(values.get("name_ja", ""))
    original = by_key.get(values.get("key", "").lower())
    for field in ["name_ja"] * bool(namesake) + ["key"] * bool(original):
        del values[field]
    identity.entry = Entry(identity.entry.row, values)
    return original or namesake


def _one_part(
    entry: Entry, slot: Slot, was: Part | None, own: NameIndex[Part], elsewhere: NameIndex[Part]
) -> Entry:
    name, name_ja = entry.values.get(slot), entry.values.get(f"{slot}_ja")
    if not (name and name_ja):
        return entry
    named, named_ja = own.loose(name), own.exact(name_ja)
    if named and fold(named.name_ja) == fold(name_ja):
        return entry
    if was and named == was and (meant := named_ja or elsewhere.exact(name_ja)):
        return Entry(entry.row, {**entry.values, slot: meant.name})
    # A part that has only its Japanese name may be gaining the English one.
    if named_ja and named_ja != named and (named or not is_japanese(named_ja.name)):
        return Entry(entry.row, {k: v for k, v in entry.values.items() if k != f"{slot}_ja"})
    return entry


def _renames(
    roster: Roster, slot: Slot, own: NameIndex[Part], identities: Sequence[Identity]
) -> list[Note]:
    """A part whose every weapon in play has one new name in its place."""
    written = {it.own.key: it.entry for it in identities if it.own}
    in_place_of: defaultdict[str, dict[str, int | None]] = defaultdict(dict)
    for card in roster.cards.values():
        entry = written.get(card.weapon.key)
        name = entry.values.get(slot, "") if entry else ""
        in_place_of[card.parts[slot].name].setdefault(name, entry.row if entry else None)
    notes = []
    for old, rows in in_place_of.items():
        (new, row), *others = rows.items()
        if new and not (others or own.loose(new) or is_japanese(old)):
            values = {"name": old, "known": new}
            notes.append(Note(_RENAME, values, row, True, (old, new), Remedy.RENAME))
    return notes
