"""A player's games, in pages."""

import re
from dataclasses import dataclass

from webapp.core.errors import InputError
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.play.my_games import store
from webapp.play.my_games.store import Listed, Shelf
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

PAGE_SIZE = 20
_CURSOR = re.compile(r"([0-9]{1,12}\.[0-9]{1,20})-([0-9a-zA-Z]{1,64})")


@dataclass(frozen=True)
class ListedGame:
    stored: StoredGame
    created_at: float


@dataclass(frozen=True)
class GameList:
    games: list[ListedGame]
    older: str | None  # the `before` of the next page


def list_games(
    site: Site,
    visitor: Visitor,
    shelf: Shelf | None = None,
    before: str | None = None,
    limit: int = PAGE_SIZE,
) -> GameList:
    start = _read_cursor(before) if before else None
    with site.database.snapshot() as connection:
        found = store.newest(connection, visitor.player, shelf, start, limit + 1)
    listed = [
        ListedGame(stored, row.created_at)
        for row in found[:limit]
        if (stored := games.find(site, row.id))  # unless it has just expired
    ]
    return GameList(listed, _cursor(found[limit - 1]) if len(found) > limit else None)


def _cursor(last: Listed) -> str:
    return f"{last.created_at!r}-{last.id}"


def _read_cursor(text: str) -> Listed:
    if not (found := _CURSOR.fullmatch(text)):
        raise InputError("“before” is not a place in this list. Start from its first page.")
    return Listed(float(found[1]), found[2])
