"""Starting and resuming a level, and a player's progress."""

from dataclasses import dataclass

from webapp.db.database import Connection
from webapp.game.view import share_of
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.play.ladder import store
from webapp.play.ladder.deal import deal_level
from webapp.play.ladder.levels import LEVELS, MOST_STARS, Level, stars_for
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class Progress:
    stars: dict[int, int]  # of every level, by number

    @property
    def total(self) -> int:
        return sum(self.stars.values())

    @property
    def most(self) -> int:
        return MOST_STARS * len(LEVELS)

    @property
    def next(self) -> Level | None:
        """The level after the highest with a star; at the top, the first that can be bettered."""
        highest = max((number for number, stars in self.stars.items() if stars), default=0)
        if highest < len(LEVELS):
            return LEVELS[highest]
        return next((level for level in LEVELS if self.stars[level.number] < MOST_STARS), None)


def progress_of(site: Site, visitor: Visitor) -> Progress:
    with site.database.read() as connection:
        stars = store.stars_of(connection, visitor.player)
    return Progress({level.number: stars.get(level.number, 0) for level in LEVELS})


def start(site: Site, visitor: Visitor, level: Level, roster: str | None = None) -> StoredGame:
    head = rosters.choose(site, roster)
    game = deal_level(graph_of(site, head.revision_id), level, games.unpredictable())
    stored = StoredGame(
        games.new_id(), visitor.player, head.key, head.revision_id, game, level=level.number
    )
    return games.add(site, visitor, stored)


def resume(site: Site, visitor: Visitor, level: Level, roster: str | None = None) -> StoredGame:
    """The visitor's unfinished board of this level, unless it is untouched and out of date."""
    head = rosters.choose(site, roster)
    with site.database.read() as connection:
        game_id = store.latest_game(connection, visitor.player, level.number, head.key)
    stored = games.find(site, game_id) if game_id else None
    if not stored or stored.game.over:
        return start(site, visitor, level, head.key)
    if not stored.game.moves and stored.revision_id != head.revision_id:
        return start(site, visitor, level, head.key)
    return stored


def record(connection: Connection, before: StoredGame, after: StoredGame) -> None:
    """Count a level's first move as a try, and keep the stars that its last move earns."""
    began, game = not before.game.moves, after.game
    if after.level and (began or game.over):
        share = share_of(game.score, game.board.target)
        stars = stars_for(share, after.assisted) if game.over else 0
        store.note(connection, after.player, after.level, stars, int(began), after.updated_at)


def other_roster(site: Site, key: str) -> str | None:
    """Return the key for use in a URL, or None if the roster is the default or is not offered."""
    others = (head.key for head in rosters.offered(site) if not head.is_default)
    return key if key in others else None
