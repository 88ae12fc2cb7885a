"""Matches each row of a list to a weapon: in this roster, in another, or new."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from webapp.admin.editing.names import NameIndex, spelling_of, spellings
from webapp.admin.transfer.listing import Entry, Note, Remedy
from webapp.admin.transfer.part_book import READ_AS
from webapp.core.errors import N_
from webapp.core.spelling import NearNames, fold, is_japanese
from webapp.game.roster import Card, Roster, Weapon

_KIT = N_(
    "“%(name)s” is new and would be its own main, but it looks like a variant of “%(known)s”."
)
_SHORTEST_JAPANESE = 4


@dataclass(eq=False)
class Identity:
    """A row of a list, and the weapons that it was matched to."""

    entry: Entry
    own: Weapon | None = None  # in the roster being changed
    known: Card | None = None  # of that name in any roster

    def cell(self, field: str) -> str:
        return self.entry.values.get(field, "")

    def rewrite(self, field: str, text: str | None) -> None:
        """Change one of the row's cells. None removes it, as if the list had no such column."""
        values = {**self.entry.values, field: text}
        self.entry = Entry(self.entry.row, {k: v for k, v in values.items() if v is not None})


def closest_first(rosters: Sequence[Roster], entries: Sequence[Entry]) -> list[Roster]:
    """Sort rosters by how many weapons and specials they share with the list.

    One name can stand for different weapons in different games, and the closest game is meant.
    """
    kits = {(fold(entry.name), fold(entry.values["special"])) for entry in entries}

    def agreement(roster: Roster) -> int:
        return sum(
            (fold(card.weapon.name), fold(card.special.name)) in kits
            or (fold(card.weapon.name_ja), fold(card.special.name_ja)) in kits
            for card in roster.cards.values()
        )

    return sorted(rosters, key=agreement, reverse=True)


def identify(
    roster: Roster, entries: Sequence[Entry], known: Sequence[Roster]
) -> tuple[list[Identity], list[Note]]:
    """Match rows to weapons by name, key, loose spelling or Japanese name, and note near misses."""
    own = NameIndex(roster.weapons)
    cards = {weapon: other.card(weapon) for other in known[::-1] for weapon in other.weapons}
    elsewhere = NameIndex(weapon for other in known for weapon in other.weapons)
    listed = {fold(entry.name) for entry in entries}

    def unlisted(weapon: Weapon | None) -> Weapon | None:
        return weapon if weapon and listed.isdisjoint(map(fold, spellings([weapon]))) else None

    identities = [Identity(entry, own.exact(entry.name)) for entry in entries]
    for identity in identities:
        name = identity.entry.name
        if weapon := elsewhere.exact(name) or unlisted(elsewhere.loose(name)):
            identity.known = cards[weapon]

    # A bare number is a row's position rather than a weapon's identity.
    by_key = {weapon.key: weapon for weapon in roster.weapons if not weapon.key.isdigit()}
    weaker_clues: list[Callable[[Identity], Weapon | None]] = [
        lambda it: by_key.get(it.cell("key")),
        lambda it: own.loose(it.entry.name),
        lambda it: own.exact(it.cell("name_ja")),
    ]
    claimed = {identity.own.key for identity in identities if identity.own}
    for clue in weaker_clues:
        for identity in identities:
            if not identity.own and (weapon := clue(identity)) and weapon.key not in claimed:
                identity.own = weapon
                claimed.add(weapon.key)
    for identity in identities:
        if not identity.own and identity.known:
            identity.own = own.exact(identity.known.weapon.name)

    missing = (weapon for weapon in (*roster.weapons, *cards) if unlisted(weapon))
    near = NearNames(dict.fromkeys(spellings(missing)))
    return identities, [note for it in identities if (note := _remark(it, near))]


def is_renamed(identity: Identity) -> bool:
    """Check whether a row gives a weapon of the roster a new name, rather than misspelling it."""
    if identity.own is None or NameIndex([identity.own]).exact(identity.entry.name):
        return False
    if identity.entry.values.get("key") == identity.own.key:
        return True
    translated = identity.known and fold(identity.known.weapon.name) == fold(identity.own.name)
    return not translated and not NameIndex([identity.own]).loose(identity.entry.name)


def _remark(identity: Identity, near: NearNames) -> Note | None:
    name, row = identity.entry.name, identity.entry.row
    matches = [w for w in (identity.own, identity.known and identity.known.weapon) if w]
    if not matches and (other := near.nearest(name, 0.84)):
        template = N_("“%(name)s” is a new weapon, but it is much like “%(known)s”.")
        return Note(template, {"name": name, "known": other}, row, True, (name, other))
    if matches and fold(name) not in map(fold, spellings(matches)) and not is_renamed(identity):
        return Note(READ_AS, {"name": name, "known": spelling_of(matches[0], name)}, row)
    return None


def suggest_mains(rosters: Sequence[Roster], identities: Sequence[Identity]) -> list[Note]:
    """Offer a main to each new weapon whose name contains one, as "Splat Roller Neo" does."""
    mains = NameIndex(part for roster in rosters for part in roster.parts["main"].values())
    notes = []
    for identity in identities:
        name, given = identity.entry.name, identity.entry.values.get("main", "")
        if identity.own or identity.known or fold(given) not in ("", fold(name)):
            continue
        for piece in _pieces(name):
            if main := mains.loose(piece):
                meant = spelling_of(main, piece)
                values, row = {"name": name, "known": meant}, identity.entry.row
                notes.append(Note(_KIT, values, row, True, (name, meant), Remedy.MAIN))
                break
    return notes


def _pieces(name: str) -> Iterator[str]:
    """Yield the parts of a name, longest first: runs of words, or in Japanese its beginnings."""
    if is_japanese(name):
        yield from (name[:end] for end in range(len(name) - 1, _SHORTEST_JAPANESE - 1, -1))
        return
    words = name.split()
    for length in range(len(words) - 1, 0, -1):
        yield from (" ".join(words[at : at + length]) for at in range(len(words) - length + 1))
