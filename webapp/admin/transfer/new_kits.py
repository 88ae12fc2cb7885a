"""A new weapon whose name holds a main's, as "Splat Roller Neo" does, is likely a kit of it."""

from collections.abc import Iterator, Sequence

from webapp.admin.editing.names import NameIndex, spelling_of
from webapp.admin.transfer.identifying import Identity
from webapp.admin.transfer.listing import Note, Remedy
from webapp.core.errors import N_
from webapp.core.spelling import fold, is_japanese
from webapp.game.roster import Roster

_KIT = N_(
    "“%(name)s” is new and would be its own main, but it looks like a variant of “%(known)s”."
)
_SHORTEST_JAPANESE = 4


def suggest_mains(rosters: Sequence[Roster], identities: Sequence[Identity]) -> list[Note]:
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
    """Longest first: the runs of its words, or in Japanese its beginnings."""
    if is_japanese(name):
        yield from (name[:end] for end in range(len(name) - 1, _SHORTEST_JAPANESE - 1, -1))
        return
    words = name.split()
    for length in range(len(words) - 1, 0, -1):
        yield from (" ".join(words[at : at + length]) for at in range(len(words) - length + 1))
