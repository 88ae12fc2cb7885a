"""Works out what was meant by an imported spreadsheet row whose cells contradict each other.

An exported row says some things twice. It identifies its weapon by both key and name,
and it names each part in both English and Japanese. An admin often edits only one of
the two cells, and then imports the file.

To tell which cell was edited, this module looks at earlier imports and revisions. If
they do not show it, the admin is asked. Comparing the row with the current roster is
not enough, because the same file may have been imported into that roster already.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from webapp.admin.editing.checks import checked_name, new_key
from webapp.admin.editing.names import NameIndex
from webapp.admin.transfer.listing import Entry, Faults, Listing, Note, Remedy
from webapp.core.errors import N_, InputError
from webapp.core.spelling import fold, is_japanese
from webapp.game.roster import SLOTS, Part, Roster, Slot

_RENAME = N_("Every “%(name)s” now reads “%(known)s”. As a new part, it loses the mark and bonus.")
_CONFLICT = N_("“%(name)s” has “%(part)s” beside “%(japanese)s”, which means “%(other)s”.")
_AS_BEFORE = N_(
    "“%(part)s” and “%(japanese)s” disagree. As in an earlier import, it is “%(other)s”."
)
_COPIED = N_("“%(name)s” does not get the Japanese name “%(japanese)s”, which “%(other)s” has.")


class Language(StrEnum):
    ENGLISH = auto()
    JAPANESE = auto()


@dataclass(frozen=True)
class Evidence:
    """The history used to decide which part an imported row means, when it names two.

    For example, a weapon's row may name one sub in English and another sub in Japanese.
    `earlier` holds the parts that earlier imports chose for such rows. `past_kits` maps a
    weapon's key to every (main, sub, special) combination that the weapon has had.
    """

    earlier: Mapping[str, str] = field(default_factory=dict)  # from `choices_made`
    past_kits: Mapping[str, Collection[Sequence[str]]] = field(default_factory=dict)  # by weapon


def with_renames(roster: Roster, renames: Mapping[str, str]) -> Roster:
    """Return a copy of the roster with parts renamed. `renames` maps old names to new names.

    A rename that has already been made is skipped. Raise `InputError` if neither of a rename's
    two names is in the roster, or if another part in the same slot has the new name.
    """
    parts = {slot: dict(by_key) for slot, by_key in roster.parts.items()}
    for old, new in renames.items():
        indexes = {slot: NameIndex(parts[slot].values()) for slot in SLOTS}
        if not any(names.exact(old) or names.exact(new) for names in indexes.values()):
            raise InputError("There is no part “%(name)s” to rename.", name=old[:80])
        for slot, names in indexes.items():
            if not (part := names.exact(old)):
                continue
            namesake = names.exact(new)
            if namesake is None or namesake == part:
                parts[slot][part.key] = replace(part, name=checked_name(new, "rename"))
            elif not _is_already_renamed(part, names, renames):
                raise InputError(
                    "“%(name)s” cannot be renamed, because another part is called “%(other)s”.",
                    name=part.name,
                    other=namesake.name,
                )
    return replace(roster, parts=parts)


def _is_already_renamed(part: Part, names: NameIndex[Part], renames: Mapping[str, str]) -> bool:
    """Say whether `part` got its present name from one of `renames`, which maps old to new names.

    `names` holds the parts of its slot. For example, an import renames Sprinkler to Lawn Toy,
    and Torpedo to Sprinkler. If that import is sent again, the part now called Sprinkler is the
    former Torpedo, and must keep its name.
    """
    return any(names.exact(new) == part and not names.exact(old) for old, new in renames.items())


def suggest_renames(roster: Roster, entries: Sequence[Entry]) -> list[Note]:
    """Return messages that suggest renaming a part, where an imported weapon list seems to do so.

    `entries` are the list's rows. For example, if every weapon whose sub is "Splat Bomb" is listed
    with the sub "Ink Bomb", and the roster has no such sub, the message suggests renaming "Splat
    Bomb" to "Ink Bomb". Retired weapons are ignored.
    """
    written = {it.own.key: it for it in entries if it.own}
    in_place_of: defaultdict[tuple[Slot, str], dict[str, int | None]] = defaultdict(dict)
    for key, card in roster.cards.items():
        for slot, part in card.parts.items():
            entry = written.get(key)
            name = entry.cell(slot) if entry else ""
            in_place_of[slot, part.name].setdefault(name, entry.row if entry else None)
    own = {slot: NameIndex(roster.parts[slot].values()) for slot in SLOTS}
    notes = []
    for (slot, old), rows in in_place_of.items():
        (new, row), *others = rows.items()
        if new and not (others or own[slot].loose(new) or is_japanese(old)):
            values = {"name": old, "known": new}
            notes.append(Note(_RENAME, values, row, True, (old, new), Remedy.RENAME))
    return notes


def settle_parts(
    roster: Roster,
    entries: Sequence[Entry],
    known: Sequence[Roster],
    evidence: Evidence,
    trust: Language | None,
) -> tuple[list[Note], list[Note]]:
    """Fix imported rows that give one part's English name but another part's Japanese name.

    `entries` are the rows. Each conflicting row is changed in place to mean only one part.
    The names are looked up in `roster` and in `known`, which holds the other rosters.

    `trust` is the language whose name wins, if the admin chose one. Otherwise the history
    in `evidence` decides. If it cannot, the English name is kept until the admin decides.

    Return (conflicts, questions). `conflicts` has a message for every conflict found.
    `questions` repeats the messages of the conflicts that the admin must decide.
    """
    conflicts, questions = [], []
    for place, slot in enumerate(SLOTS):
        own = NameIndex(roster.parts[slot].values())
        anywhere = NameIndex(part for it in (roster, *known) for part in it.parts[slot].values())
        listed = {it.cell(slot) for it in entries}
        for it in entries:
            name, japanese = it.cell(slot), it.cell(f"{slot}_ja")
            if not (name and japanese):
                continue
            values = {"name": it.name, "part": name, "japanese": japanese}
            other = evidence.earlier.get(_cells(it, slot))
            language: Language | None = Language.ENGLISH if other == name else Language.JAPANESE
            if other and trust in (None, language):
                note = Note(_AS_BEFORE, values | {"other": other}, it.row, True)
            elif other := _other_meaning(name, japanese, own, anywhere, listed):
                # A part that the weapon never had cannot come from an export: it is the edit.
                kits = evidence.past_kits.get(it.own.key if it.own else it.cell("key"), ())
                had = {kit[place] for kit in kits} | ({it.own.kit[place]} if it.own else set())
                typed = dict(zip(Language, map(anywhere.loose, (name, other)), strict=True))
                edits = [cell for cell, part in typed.items() if not (part and part.key in had)]
                language = trust or (edits[0] if len(edits) == 1 else None)
                note = Note(_CONFLICT, values | {"other": other}, it.row)
            else:
                continue
            conflicts.append(note)
            questions += [] if language else [note]
            if language is Language.JAPANESE:
                it.values[slot] = other
            else:
                del it.values[f"{slot}_ja"]
    return conflicts, questions


def choices_made(merged: Roster, typed: Sequence[Entry], used: Sequence[Entry]) -> dict[str, str]:
    """Return the part that an import chose wherever a row's English and Japanese names disagreed.

    `typed` holds the rows as they were in the file. `used` holds the same rows after the
    choices were made. `merged` is the roster after the import.

    The result maps a description of each conflict to the chosen part's name. A description
    is four tab-separated fields: weapon name, slot, English name and Japanese name. The
    caller stores the result, so that later imports can make the same choices.
    """
    choices = {}
    for slot in SLOTS:
        parts = NameIndex(merged.parts[slot].values())
        for before, after in zip(typed, used, strict=True):
            name, japanese = before.cell(slot), before.cell(f"{slot}_ja")
            is_kept = after.cell(slot) == name and _has(parts.loose(name), japanese)
            if name and japanese and not is_kept:
                choices[_cells(before, slot)] = after.cell(slot)
    return choices


def _cells(entry: Entry, slot: Slot) -> str:
    return "\t".join((fold(entry.name), slot, entry.values[slot], entry.values[f"{slot}_ja"]))


def _has(part: Part | None, name: str) -> bool:
    return part is not None and fold(name) in (fold(part.name), fold(part.name_ja))


def _other_meaning(
    name: str, japanese: str, own: NameIndex[Part], known: NameIndex[Part], listed: Collection[str]
) -> str | None:
    """Check whether a row's English `name` and its `japanese` name mean two different parts.

    If they do, return the name of the part that `japanese` means. Otherwise return None.

    The names are looked up first in `own`, the parts of this roster, and then in `known`,
    the parts of all rosters. `listed` holds the English part names in the imported file.
    It breaks ties: if the file uses two names, they probably mean two parts.
    """
    if _has(named := own.loose(name), japanese):
        return None
    if owner := own.exact(japanese):
        # A part that has only its Japanese name may be gaining the English one.
        return owner.name if named or not is_japanese(owner.name) else None
    owner, elsewhere = known.exact(japanese), known.loose(name)
    if not owner or _has(elsewhere, japanese) or _has(owner, name):
        return None
    # A name that no roster translates may be the list's own word for that part.
    has_another = any(part and part.name_ja for part in (named, elsewhere))
    return owner.name if has_another or owner.name in listed else None


def settle_copies(roster: Roster, entries: Sequence[Entry], listing: Listing) -> list[Note]:
    """Clear duplicate keys and Japanese weapon names from the imported rows in `entries`.

    People often add a weapon by copying a spreadsheet row, and forget to change those two
    cells. The original row keeps its values, and the copies are changed in place.

    Return a message for each Japanese name that was cleared. Raise `Faults` if two rows
    share a Japanese name and it is unclear which is the original. `listing` is the parsed
    file, and is needed only to build that error.
    """
    by_key, by_japanese = defaultdict(list), defaultdict(list)
    for it in entries:
        by_key[it.cell("key").lower() or (it.own.key if it.own else "")].append(it)
        by_japanese[fold(it.cell("name_ja"))].append(it)
    changed = {it.own.key for it in entries if it.own and "name_ja" in it.values}
    holders = NameIndex(weapon for weapon in roster.weapons if weapon.key not in changed)
    notes, faults = [], []
    for japanese, rows in by_japanese.items():
        had_it = [it for it in rows if it.own and fold(it.own.name_ja) == japanese]
        holder = holders.exact(japanese)
        if not japanese or not (holder or len({fold(it.name) for it in rows}) > 1):
            continue
        if not (originals := had_it) and not holder:
            originals = [
                it for it in rows if it.known and fold(it.known.weapon.name_ja) == japanese
            ]
            originals = originals or [it for it in rows if _made_its_key(it)]
            if len(originals) != 1:
                template = N_("“%(name)s” has this Japanese name too. Change or clear one of them.")
                cause = InputError(template, field="name_ja", name=rows[0].name)
                faults += [listing.fault(it.row, cause) for it in rows[1:]]
                continue
        other = holder.name if holder else originals[0].name
        for it in (it for it in rows if it not in originals):
            values = {"name": it.name, "japanese": it.cell("name_ja"), "other": other}
            notes.append(Note(_COPIED, values, it.row))
            del it.values["name_ja"]
    if faults:
        raise Faults(faults)
    for key, rows in by_key.items():
        owners = [it for it in rows if it.own and it.own.key == key]
        original = max(owners or rows, key=lambda it: (_made_its_key(it), bool(it.cell("name_ja"))))
        for it in rows:
            if it is not original:
                it.values.pop("key", None)
    return notes


def _made_its_key(entry: Entry) -> bool:
    return new_key(entry.name, ()) == entry.cell("key")
