"""Loads the list of a player's games for the My games page, one page of results at a time."""

import re
from dataclasses import dataclass

from webapp.core.errors import InputError
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.play.my_games import store
from webapp.play.my_games.store import Listed, Shelf, SortedBy
from webapp.play.nicknames import store as nicknames_store
from webapp.play.nicknames.names import shown_name
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

PAGE_SIZE = 20
_CURSOR = re.compile(r"([0-9]{1,12}\.[0-9]{1,20})-([0-9a-zA-Z]{1,64})")


@dataclass(frozen=True)
class ListedGame:
    """One item in the list of a player's games: the stored game, and the time to sort it by.

    Depending on the list's order, that is when the game was dealt or when its last move was made.
    """

    stored: StoredGame
    time: float


@dataclass(frozen=True)
class GameList:
    """One page of a player's games, with the cursor that fetches the next, older page."""

    games: list[ListedGame]
    older: str | None  # the cursor of the next page, if there is one


def list_games(
    site: Site,
    visitor: Visitor,
    shelf: Shelf | None = None,
    before: str | None = None,
    limit: int = PAGE_SIZE,
    order: SortedBy = SortedBy.DEAL,
) -> GameList:
    """Load a page of up to `limit` of the visitor's games, newest first.

    `shelf` picks a category, such as unfinished games, and None means all. `order` says whether to
    sort by the time of the deal or of the last move.

    The result's `older` attribute is a paging cursor. Pass it as `before` to get the next page, or
    pass None for the first page.
    """
    start = _read_cursor(before) if before else None
    with site.database.snapshot() as connection:
        found = store.newest(connection, visitor.player, shelf, start, limit + 1, order)
    listed = [
        ListedGame(stored, row.time)
        for row in found[:limit]
        if (stored := games.find(site, row.id))  # it may have expired just now
    ]
    return GameList(listed, _cursor(found[limit - 1]) if len(found) > limit else None)


def friend_in(site: Site, visitor: Visitor, stored: StoredGame) -> str | None:
    """Return the nickname of the visitor's human opponent in this game.

    Return None if the game has no second player, or if that player has no nickname to show.
    """
    if stored.guest is None:
        return None
    friend = stored.guest if visitor.player == stored.player else stored.player
    with site.database.read() as connection:
        return shown_name(nicknames_store.get(connection, friend))


def _cursor(last: Listed) -> str:
    return f"{last.time!r}-{last.id}"


def _read_cursor(text: str) -> Listed:
    if not (found := _CURSOR.fullmatch(text)):
        raise InputError("“before” is not a place in this list. Start from its first page.")
    return Listed(float(found[1]), found[2])
