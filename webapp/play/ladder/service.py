"""Starts and resumes games on the ladder's levels, and loads the stars that a player has earned."""

from dataclasses import dataclass

from webapp.db.database import Connection
from webapp.game.rules import MAX_MOVES
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.play.ladder import store
from webapp.play.ladder.deal import deal_level
from webapp.play.ladder.levels import (
    LEVELS,
    MAIN_LINE,
    MOST_STARS,
    SIDE_LEVELS,
    Chapter,
    Level,
    stars_of,
)
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.installation import Site
from webapp.site.visitor import Visitor


@dataclass(frozen=True)
class Progress:
    """A player's progress on the ladder: the most stars that they have earned on each level."""

    stars: dict[int, int]  # of every level, by number

    @property
    def total(self) -> int:
        return sum(self.stars.values())

    @property
    def most(self) -> int:
        return MOST_STARS * len(LEVELS)

    @property
    def next(self) -> Level | None:
        """Return the ladder level to suggest next, or None if every level has all three stars.

        The ladder has a sequence of main levels, and optional side levels. A level is passed
        once the player has earned a star on it.

        - If no main level is passed, suggest the first one.
        - If the last main level is passed, suggest the first level with fewer than three
          stars. Main levels come before side levels.
        - Otherwise, find the highest main level that is passed, and suggest the one after it.
        """
        passed = [level for level in MAIN_LINE if self.stars[level.number]]
        if following := passed[-1].next if passed else MAIN_LINE[0]:
            return following
        levels = *MAIN_LINE, *SIDE_LEVELS
        return next((level for level in levels if self.stars[level.number] < MOST_STARS), None)

    def in_chapter(self, chapter: Chapter) -> int:
        """Return the total of the stars that the player has earned on this chapter's levels."""
        return sum(self.stars[level.number] for level in chapter.levels)


def progress_of(site: Site, visitor: Visitor) -> Progress:
    """Load the visitor's best stars on every level."""
    with site.database.read() as connection:
        stars = store.stars_of(connection, visitor.player)
    return Progress({level.number: stars.get(level.number, 0) for level in LEVELS})


def start(site: Site, visitor: Visitor, level: Level, roster: str | None = None) -> StoredGame:
    """Deal a new game of this level, store it and return it.

    `roster` is the key of the roster to play with, or None for the default roster.
    """
    head = rosters.choose(site, roster)
    game = deal_level(graph_of(site, head.revision_id), level, games.unpredictable())
    stored = StoredGame(
        games.new_id(), visitor.player, head.key, head.revision_id, game, level=level.number
    )
    return games.add(site, visitor, stored)


def resume(site: Site, visitor: Visitor, level: Level, roster: str | None = None) -> StoredGame:
    """Return the visitor's unfinished game of this level, or else start a new one.

    `roster` is the key of the roster to play with, or None for the default roster.

    In two cases, a new game is started even though an unfinished one exists:

    - The unfinished game has used all `MAX_MOVES` moves that a game may have.
    - It has no moves yet, and the roster has had a new revision since it was dealt.
    """
    head = rosters.choose(site, roster)
    with site.database.read() as connection:
        game_id = store.latest_game(connection, visitor.player, level.number, head.key)
    stored = games.find(site, game_id) if game_id else None
    if not stored or stored.game.over or stored.game.version >= MAX_MOVES:
        return start(site, visitor, level, head.key)
    if not stored.game.moves and stored.revision_id != head.revision_id:
        return start(site, visitor, level, head.key)
    return stored


def record(connection: Connection, before: StoredGame, after: StoredGame) -> None:
    """Update the player's ladder progress after a move, given the game before and after it.

    On a game's first move, add one to the player's count of attempts at the level. When
    the game ends, store its stars if they beat the player's record for the level.
    """
    began = not before.game.moves
    if after.level and (began or after.game.over):
        stars = stars_of(after.game, after.assisted) or 0
        store.add_result(connection, after.player, after.level, stars, int(began), after.updated_at)
