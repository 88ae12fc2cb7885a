"""Starts, continues and ends Runs.

A Run is a series of ever harder boards. The next board is dealt only after the current
one has ended. The player starts with three lives, and loses one for each board that
ends unsolved.
"""

import random
from dataclasses import dataclass

from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.ideas import Idea
from webapp.game.rules import MAX_MOVES, MODES, Game, Mode
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.games.store import StoredGame
from webapp.play.ladder.deal import nearest_sizes
from webapp.play.ladder.graded import Difficulty, deal_graded
from webapp.play.run import store
from webapp.play.run.store import Run
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

LISTED_RUNS = 20
_SERIES = "run:"  # with the Run's id, the `series` of each of its games

# A board's luck is the chance that random pairs solve it. Each board has less than the one before.
FIRST_LUCK = 0.36
LUCK_KEPT = 0.84  # from one board to the next
LUCK_SPREAD = 1.15  # a board may have this many times more or less luck than it should
LEAST_LUCK = 1e-6  # far below what any roster can supply

# Each value applies from the board with that number until the next entry.
_IDEAS = {1: Idea.ONE_PARTNER, 3: Idea.WORTH_BOTH, 5: Idea.TRAP, 8: Idea.ODD_GROUP, 11: Idea.SWAP}
_CARDS = {1: 6, 4: 8, 10: 10, 18: 12, 26: 14, 34: 16}
_DETOURS = {1: 0, 16: 2, 22: 3, 28: 4, 36: 5}


def difficulty_of(number: int) -> Difficulty:
    """Return the size and difficulty wanted for board `number` of a Run, counted from 1."""
    luck = max(FIRST_LUCK * LUCK_KEPT ** (number - 1), LEAST_LUCK)
    return Difficulty(
        idea=_IDEAS[max(first for first in _IDEAS if first <= number)],
        cards=_CARDS[max(first for first in _CARDS if first <= number)],
        detour=_DETOURS[max(first for first in _DETOURS if first <= number)],
        luck=(luck / LUCK_SPREAD, luck * LUCK_SPREAD),
    )


def deal_board(graph: RosterGraph, number: int, rng: random.Random) -> Game:
    """Return a new face-up game for board `number` of a Run, counted from 1.

    Higher numbers give harder boards. The cards come from the roster that `graph`
    describes. If that roster cannot supply the usual number of cards, use the nearest
    number that it can. Raise `NoBoard` if it cannot supply a board of any size.
    """
    wanted = difficulty_of(number)
    wanted = wanted._replace(cards=nearest_sizes(graph, wanted.cards)[0])
    return Game(deal_graded(graph, wanted, rng), MODES[Mode.PUZZLE])


@dataclass(frozen=True)
class RunHistory:
    """A summary of a player's Runs, each of which is a series of ever harder boards.

    It holds how many Runs there are, the most boards solved in one, the latest Runs, and the Run in
    progress if there is one.
    """

    count: int
    best: int  # the most boards solved in one Run
    latest: list[Run]  # the newest first
    unfinished: Run | None


def run_id_of(stored: StoredGame) -> str | None:
    """Return the id of the Run that the game `stored` belongs to, or None if it is not in a Run."""
    series = stored.series or ""
    return series.removeprefix(_SERIES) if series.startswith(_SERIES) else None


def history_of(site: Site, visitor: Visitor) -> RunHistory:
    """Load a summary of the visitor's Runs.

    It holds the number of Runs played, the most boards solved in one Run, the latest few Runs, and
    any Run that is under way.
    """
    going = unfinished(site, visitor)
    with site.database.read() as connection:
        count, best = store.totals(connection, visitor.player)
        return RunHistory(count, best, store.latest(connection, visitor.player, LISTED_RUNS), going)


def best_before(site: Site, run: Run) -> int:
    """Return the most boards that the player solved in any one Run before `run`, or 0 if none."""
    with site.database.read() as connection:
        return store.totals(connection, run.player, before=run.created_at)[1]


def kept_games(site: Site, run: Run) -> set[str]:
    """Return the ids of those games in `run` that are still in the database.

    Each board of a Run is stored as a game, and games that are left idle for long are deleted.
    """
    with site.database.read() as connection:
        return set(games_store.versions(connection, [board.game_id for board in run.boards]))


def load(site: Site, visitor: Visitor, run_id: str) -> Run:
    """Load one of the visitor's Runs.

    Raise `NotFound` if there is no such Run, and `Forbidden` if it is another player's.

    Games are deleted when nobody has played them for a long time. If that has happened
    to the Run's current board, record the board as lost before returning the Run.
    """
    with site.database.read() as connection:
        run = _existing(connection, run_id)
    if run.player != visitor.player:
        raise Forbidden("This is someone else's Run.")
    return _count_expired_board(site, run)


def unfinished(site: Site, visitor: Visitor) -> Run | None:
    """Load the visitor's unfinished Run, or return None if they have none."""
    with site.database.read() as connection:
        run = store.unfinished(connection, visitor.player)
    run = run and _count_expired_board(site, run)
    return run if run and not run.over else None


def start(site: Site, visitor: Visitor, roster: str | None = None) -> tuple[Run, bool]:
    """Start a Run, unless the visitor has one in progress.

    Return (the new Run, True) or (the Run in progress, False). A new Run is stored with its first
    board, dealt from `roster` or else from the default roster.
    """
    head = rosters.choose(site, roster)
    if run := unfinished(site, visitor):
        return run, False
    run_id = games.new_id()
    stored = _deal(site, visitor, run_id, 1, head.key)
    with site.database.write() as connection:
        if run := store.unfinished(connection, visitor.player):  # another tab was quicker
            return run, False
        store.insert(connection, run_id, visitor.player, head.key, site.now())
        _insert_board(site, connection, visitor, run_id, 1, stored)
        return _existing(connection, run_id), True


def next_board(site: Site, visitor: Visitor, run_id: str) -> tuple[StoredGame, bool]:
    """Return the game to play next in a Run, and whether it was newly dealt by this call.

    If the Run's current game is unfinished, that game is returned. Otherwise the next board is
    dealt. Raise `Conflict` if the Run is over.
    """
    run = load(site, visitor, run_id)
    if not (run.over or run.in_play):
        number = len(run.boards) + 1
        # An admin may have withdrawn the Run's roster. It then goes on with the default one.
        is_offered = run.roster_key in [head.key for head in rosters.offered(site)]
        stored = _deal(site, visitor, run.id, number, run.roster_key if is_offered else None)
        with site.database.write() as connection:
            run = _existing(connection, run_id)
            if not run.over and len(run.boards) < number:  # or another tab was quicker
                _insert_board(site, connection, visitor, run.id, number, stored)
                return stored, True
    check_not_over(run)
    return games.load(site, run.boards[-1].game_id), False


def end(site: Site, visitor: Visitor, run_id: str) -> Run:
    """End a Run early, before the player has lost all their lives, and return the ended Run.

    The boards solved so far are its result.
    """
    load(site, visitor, run_id)
    with site.database.write() as connection:
        store.end(connection, run_id)
        return _existing(connection, run_id)


def check_not_over(run: Run) -> None:
    """Raise `Conflict` if the Run is over."""
    if run.over:
        raise Conflict("This Run is over.")


def record(connection: Connection, after: StoredGame) -> None:
    """If a move has just ended a board of a Run, record whether the board was solved.

    `after` is the game just after the move. A board ends when its game is over or reaches the limit
    on the number of moves. It is solved if the score equals the target. Do nothing for a game that
    is not part of a Run.
    """
    game, run_id = after.game, run_id_of(after)
    if run_id and (game.over or game.version >= MAX_MOVES):
        # This shares the move's transaction, so the move and any lost life are stored together.
        store.end_board(connection, run_id, after.id, game.score == game.board.target)


def _deal(site: Site, visitor: Visitor, run_id: str, number: int, roster: str | None) -> StoredGame:
    head = rosters.choose(site, roster)
    game = deal_board(graph_of(site, head.revision_id), number, games.unpredictable())
    return StoredGame(
        games.new_id(), visitor.player, head.key, head.revision_id, game, series=_SERIES + run_id
    )


def _insert_board(
    site: Site,
    connection: Connection,
    visitor: Visitor,
    run_id: str,
    number: int,
    stored: StoredGame,
) -> None:
    games.insert(site, connection, visitor, stored)
    store.add_board(connection, run_id, number, stored.id)


def _existing(connection: Connection, run_id: str) -> Run:
    if (run := store.load(connection, run_id)) is None:
        raise NotFound("There is no such Run.")
    return run


def _count_expired_board(site: Site, run: Run) -> Run:
    """Record the Run's current board as lost if its game has been deleted.

    Games are deleted when nobody has played them for a long time. Losing the board costs
    the player a life. Return the updated Run, or `run` itself if nothing changed.
    """
    if not (board := run.in_play):
        return run
    with site.database.read() as connection:
        if games_store.versions(connection, [board.game_id]):
            return run
    with site.database.write() as connection:
        # A free replacement would let a player escape a bad game by waiting for its deletion.
        store.end_board(connection, run.id, board.game_id, solved=False)
        return _existing(connection, run.id)
