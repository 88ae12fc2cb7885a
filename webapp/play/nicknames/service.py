"""Sets, lists and removes nicknames, the optional names shown on leaderboards and challenges."""

from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.nicknames import store
from webapp.play.nicknames.names import read_nickname, tag_of
from webapp.play.nicknames.store import Nickname
from webapp.site.errors import Conflict, NotFound
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

LISTED = 100


def get(site: Site, visitor: Visitor) -> str | None:
    with site.database.read() as connection:
        return store.get(connection, visitor.player)


def choose(site: Site, visitor: Visitor, text: str) -> str | None:
    """Set the visitor's nickname to `text`, and return it as stored.

    Blank text removes the nickname, and None is returned. Raise `Conflict` if a visitor
    who has never finished a game tries to set one.
    """
    name = read_nickname(text)
    with site.database.quick_write() as connection:
        if not name:
            store.clear(connection, visitor.player)
        elif games_store.has_finished_one(connection, visitor.player):
            chosen = Nickname(games.new_id(), name, tag_of(visitor.player), site.now())
            store.put(connection, visitor.player, chosen)
        else:  # Otherwise mere visits could fill the table.
            raise Conflict("Finish a game first; then you can choose a nickname.")
    return name or None


def newest(site: Site, containing: str = "") -> list[Nickname]:
    with site.database.read() as connection:
        return store.newest(connection, containing.strip(), LISTED)


def remove(site: Site, nickname_id: str) -> None:
    """Remove a nickname at an admin's request. The player's results stay, without a name."""
    with site.database.write() as connection:
        if not store.remove(connection, nickname_id):
            raise NotFound("That nickname has already been changed or removed.")
