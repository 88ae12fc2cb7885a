"""Optional names for leaderboards and challenges."""

import unicodedata

from webapp.core.errors import InputError
from webapp.services import tables
from webapp.services.errors import Conflict, NotFound
from webapp.services.site import Site
from webapp.services.visitor import Visitor
from webapp.store import games, nicknames
from webapp.store.nicknames import Nickname

LONGEST = 20
LISTED = 100
_JOINER = "\u200d"  # invisible, but many emoji are built with it


def get(site: Site, visitor: Visitor) -> str | None:
    with site.database.read() as connection:
        return nicknames.get(connection, visitor.player)


def choose(site: Site, visitor: Visitor, text: str) -> str | None:
    """Set the visitor's nickname, or with blank text go without. Returns it as it is kept."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > LONGEST:
        raise InputError(
            "A nickname has at most %(limit)s characters.", field="nickname", limit=LONGEST
        )
    unprintable = any(unicodedata.category(c) in ("Cc", "Cf", "Cs") for c in set(name) - {_JOINER})
    if unprintable or (name and not name.strip(_JOINER + " ")):
        raise InputError("A nickname cannot hold invisible characters.", field="nickname")
    with site.database.quick_write() as connection:
        if not name:
            nicknames.clear(connection, visitor.player)
        elif games.has_finished_one(connection, visitor.player):
            nicknames.put(connection, visitor.player, Nickname(tables.new_id(), name, site.now()))
        else:  # or mere visits could fill the table
            raise Conflict("Finish a solo game first; then you can choose a nickname.")
    return name or None


def newest(site: Site, containing: str = "") -> list[Nickname]:
    with site.database.read() as connection:
        return nicknames.newest(connection, containing.strip(), LISTED)


def remove(site: Site, nickname_id: str) -> None:
    """For admins. The player's results stay, without a name."""
    with site.database.write() as connection:
        if not nicknames.remove(connection, nickname_id):
            raise NotFound("That nickname has already been changed or removed.")
