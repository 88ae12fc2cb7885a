"""Works out which weapon each row of an imported weapon list refers to.

A row may name a weapon of the roster being edited, a weapon known from another roster, or a new
one.
"""

from collections.abc import Callable, Iterator, Sequence

from webapp.admin.editing.names import NameIndex, spelling_of, spellings
from webapp.admin.transfer.listing import Entry, Note, Remedy
from webapp.admin.transfer.part_book import READ_AS
from webapp.core.errors import N_
from webapp.core.spelling import NearNames, fold, is_japanese
from webapp.game.roster import Roster, Weapon

_KIT = N_(
    "“%(name)s” is new and would be its own main, but it looks like a variant of “%(known)s”."
)
_SHORTEST_JAPANESE = 4


def closest_first(rosters: Sequence[Roster], entries: Sequence[Entry]) -> list[Roster]:
    """Sort rosters by how much they resemble the imported rows `entries`, the most alike first.

    The measure is how many of a roster's weapons appear in the rows with the same name and
    the same special.

    Different rosters can use one name for different weapons. This order tells the importer
    which roster to prefer.
    """
    kits = {(fold(entry.name), fold(entry.values["special"])) for entry in entries}

    def agreement(roster: Roster) -> int:
        return sum(
            (fold(card.weapon.name), fold(card.special.name)) in kits
            or (fold(card.weapon.name_ja), fold(card.special.name_ja)) in kits
            for card in roster.cards.values()
        )

    return sorted(rosters, key=agreement, reverse=True)


def identify(roster: Roster, entries: Sequence[Entry], known: Sequence[Roster]) -> list[Note]:
    """Match each row of an imported weapon list to an existing weapon, where there is one.

    `entries` are the rows. Two attributes are set on each, if a match is found:

    - `own` is the matching weapon in `roster`, the roster being imported into. It is
      found by its English name, Japanese name or key.
    - `known` is a match by name in the other rosters, which the argument `known` lists.
      It is a `Card`, which holds a weapon together with its parts.

    Return notes for the admin about names that may be misspelt.
    """
    own = NameIndex(roster.weapons)
    cards = {weapon: other.card(weapon) for other in known[::-1] for weapon in other.weapons}
    elsewhere = NameIndex(weapon for other in known for weapon in other.weapons)
    listed = {fold(entry.name) for entry in entries}

    def unlisted(weapon: Weapon | None) -> Weapon | None:
        return weapon if weapon and listed.isdisjoint(map(fold, spellings([weapon]))) else None

    for entry in entries:
        name = entry.name
        entry.own = own.exact(name)
        if weapon := elsewhere.exact(name) or unlisted(elsewhere.loose(name)):
            entry.known = cards[weapon]

    # A bare number is a row's position rather than a weapon's identity.
    by_key = {weapon.key: weapon for weapon in roster.weapons if not weapon.key.isdigit()}
    weaker_clues: list[Callable[[Entry], Weapon | None]] = [
        lambda it: by_key.get(it.cell("key")),
        lambda it: own.loose(it.name),
        lambda it: own.exact(it.cell("name_ja")),
    ]
    claimed = {entry.own.key for entry in entries if entry.own}
    for clue in weaker_clues:
        for entry in entries:
            if not entry.own and (weapon := clue(entry)) and weapon.key not in claimed:
                entry.own = weapon
                claimed.add(weapon.key)
    for entry in entries:
        if not entry.own and entry.known:
            entry.own = own.exact(entry.known.weapon.name)

    missing = (weapon for weapon in (*roster.weapons, *cards) if unlisted(weapon))
    near = NearNames(dict.fromkeys(spellings(missing)))
    return [note for it in entries if (note := _remark(it, near))]


def is_renamed(entry: Entry) -> bool:
    """Say whether the imported row `entry` renames the existing weapon that it was matched to.

    That weapon is `entry.own`. The first rule that applies gives the answer:

    1. False if the row was not matched to a weapon.
    2. False if the row's name is the weapon's English or Japanese name, ignoring case
       and spacing.
    3. True if the row gives the weapon's key.
    4. False if the names differ only in punctuation.
    5. False if another roster knows the weapon by the row's name, such as a translation.
    6. Otherwise True.
    """
    if entry.own is None or NameIndex([entry.own]).exact(entry.name):
        return False
    if entry.values.get("key") == entry.own.key:
        return True
    translated = entry.known and fold(entry.known.weapon.name) == fold(entry.own.name)
    return not translated and not NameIndex([entry.own]).loose(entry.name)


def _remark(entry: Entry, near: NearNames) -> Note | None:
    name, row = entry.name, entry.row
    matches = [w for w in (entry.own, entry.known and entry.known.weapon) if w]
    if not matches and (other := near.nearest(name, 0.84)):
        template = N_("“%(name)s” is a new weapon, but it is much like “%(known)s”.")
        return Note(template, {"name": name, "known": other}, row, True, (name, other))
    if matches and fold(name) not in map(fold, spellings(matches)) and not is_renamed(entry):
        return Note(READ_AS, {"name": name, "known": spelling_of(matches[0], name)}, row)
    return None


def suggest_mains(rosters: Sequence[Roster], entries: Sequence[Entry]) -> list[Note]:
    """Suggest a main for each new weapon in an imported list, and return notes for the admin.

    For example, the main "Splat Roller" is suggested for "Splat Roller Neo", because the
    weapon's name contains it. The possible mains come from `rosters`.

    `entries` are the list's rows. A row gets no suggestion if it matches an existing
    weapon, or if it already names a main. A main that just repeats the weapon's name is
    treated as missing.
    """
    mains = NameIndex(part for roster in rosters for part in roster.parts["main"].values())
    notes = []
    for entry in entries:
        name, given = entry.name, entry.cell("main")
        if entry.own or entry.known or fold(given) not in ("", fold(name)):
            continue
        for piece in _pieces(name):
            if main := mains.loose(piece):
                meant = spelling_of(main, piece)
                values, row = {"name": name, "known": meant}, entry.row
                notes.append(Note(_KIT, values, row, True, (name, meant), Remedy.MAIN))
                break
    return notes


def _pieces(name: str) -> Iterator[str]:
    """Yield the pieces of a weapon's name that could be the name of its main, longest first.

    A piece is one or more consecutive words, but never the whole name. "Custom Jet
    Squelcher" gives "Custom Jet", "Jet Squelcher", and then each word alone. The pieces
    of a Japanese name are its prefixes of four or more characters.
    """
    if is_japanese(name):
        yield from (name[:end] for end in range(len(name) - 1, _SHORTEST_JAPANESE - 1, -1))
        return
    words = name.split()
    for length in range(len(words) - 1, 0, -1):
        yield from (" ".join(words[at : at + length]) for at in range(len(words) - length + 1))
