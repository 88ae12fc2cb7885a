"""Starts and records games of the Daily, and decides when its cards may be shown.

Everyone gets the same cards on a given day. A new day begins at midnight UTC. Each
player gets one game a day that counts for the leaderboard.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from math import ceil

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.game.deal import NoBoard
from webapp.game.rules import Game, Mode, rules_of
from webapp.play.daily import store
from webapp.play.daily.store import DailyDeal
from webapp.play.games import service as games
from webapp.play.games.store import StoredGame
from webapp.rosters import service as rosters
from webapp.rosters.service import graph_of
from webapp.site.errors import Conflict, Forbidden, NotFound
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

FIRST_DAY = date(2026, 11, 1)  # Daily number 1, on every site
# Recent days can be practised even if nobody came; the bound keeps visits from filling a table.
OPEN_DAYS = 28
# How long after midnight a Daily dealt before it can still be finished for a rank.
GRACE_SECONDS = 3600


class FinishYoursFirst(Forbidden):
    """The error for a visitor who must finish their own Daily before seeing its cards.

    The visitor's game can still count for the leaderboard, so seeing the cards would be
    an unfair help. `values["game_id"]` is the id of that game.
    """


def today(site: Site) -> str:
    return datetime.fromtimestamp(site.now(), UTC).date().isoformat()


def end_of(day: str) -> float:
    return (datetime.fromisoformat(day).replace(tzinfo=UTC) + timedelta(1)).timestamp()


def number_of(day: str) -> int:
    return (date.fromisoformat(day) - FIRST_DAY).days + 1


def shifted(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def check_day(site: Site, day: str) -> None:
    """Raise `InputError` if `day` is not a YYYY-MM-DD date, or `NotFound` if it has no Daily."""
    if not _is_date(day):
        raise InputError("A day is written as YYYY-MM-DD, not “%(day)s”.", day=day[:40])
    if not has_daily(site, day):
        raise NotFound("There is no Daily for %(day)s.", day=day)


def has_daily(site: Site, day: str) -> bool:
    current = today(site)
    if day >= shifted(current, -OPEN_DAYS):
        return day <= current
    with site.database.read() as connection:
        return store.is_dealt(connection, day)


def resume(site: Site, visitor: Visitor) -> StoredGame:
    """Return the visitor's game of today's Daily, starting it if need be.

    If they have made a move in yesterday's Daily and can still finish it for the leaderboard,
    return that game instead.
    """
    late = open_attempt(site, visitor, shifted(today(site), -1))
    if late and late.game.moves:
        return late
    return start(site, visitor)


def start(site: Site, visitor: Visitor, day: str | None = None) -> StoredGame:
    """Start or resume the visitor's Daily game for `day`, and return it.

    `day` defaults to today. Today's game counts for the leaderboard. The first call
    creates it, and later calls return the same game.

    For a past day, create a new game that does not count. There is one exception. A game that
    was begun yesterday can still be finished for the leaderboard in the first hour after midnight
    UTC. If the visitor has such a game for `day`, return it.
    """
    if day is not None:
        check_day(site, day)
    current = today(site)
    if day is None or day == current:
        return _ranked_game(site, visitor, current)
    # Practice would show the cards of a ranked attempt that can still be finished.
    if unfinished := open_attempt(site, visitor, day):
        return unfinished
    return games.add(site, visitor, _new_game(site, visitor, day, games.new_id(), ranked=False))


def awaits(site: Site, visitor: Visitor) -> bool:
    """Say whether the visitor has yet to begin today's Daily, the board that everyone gets."""
    with site.database.read() as connection:
        return store.attempted_game(connection, visitor.player, today(site)) is None


def open_attempt(site: Site, visitor: Visitor, day: str) -> StoredGame | None:
    """Return the visitor's unfinished Daily game for `day`, if it can still enter the leaderboard.

    Return None if they have no such game, or if that day's leaderboard has closed, which happens
    `GRACE_SECONDS` after the day ends at midnight UTC.
    """
    if site.now() >= end_of(day) + GRACE_SECONDS:
        return None
    with site.database.read() as connection:
        attempted = store.attempted_game(connection, visitor.player, day)
    stored = games.find(site, attempted or _ranked_id(site, visitor, day))
    return stored if stored and not stored.game.over else None


def has_lapsed(stored: StoredGame, now: float) -> bool:
    """Say whether a Daily game was started for the leaderboard but not finished in time.

    The deadline is one hour after the game's day ends at midnight UTC. A game that is
    already over always gives False.
    """
    unfinished = stored.ranked and not stored.game.over
    return unfinished and now >= end_of(str(stored.day)) + GRACE_SECONDS


def is_private(site: Site, day: str) -> bool:
    """Say whether the cards of the Daily for `day` are still secret: true until that day ends."""
    return day >= today(site)


def check_public(site: Site, visitor: Visitor, day: str) -> None:
    """Raise `Forbidden` if it is too early to show the visitor the cards of the Daily for `day`.

    The cards stay secret until that day has ended. After that, they stay secret from a visitor
    whose own game on them is unfinished and can still count for the leaderboard.
    """
    if is_private(site, day):
        raise Forbidden("Today's cards stay private until the day ends, at 00:00 UTC.")
    if site.now() >= end_of(day) + GRACE_SECONDS:
        return
    with site.database.read() as connection:
        game_id = store.unfinished_ranked_game(connection, visitor.player, day)
    if game_id:
        raise FinishYoursFirst(
            "These are the cards of your own ranked Daily. Finish it first, "
            "or come back when its ranking closes, at 01:00 UTC.",
            game_id=game_id,
        )


def seconds_to_change(site: Site, day: str) -> int:
    """Return the seconds until `day` ends or, if it has ended, until its leaderboard closes.

    Once the leaderboard has closed, the result is zero or negative.
    """
    left = end_of(day) - site.now()
    return ceil(left if left > 0 else left + GRACE_SECONDS)


def record(connection: Connection, before: StoredGame, after: StoredGame) -> None:
    """Update a player's leaderboard entry after a move in their Daily game.

    `before` and `after` are the game before and after the move. A player gets one
    leaderboard attempt a day. On the game's first move, mark that attempt as used, or
    raise `Conflict` if it was used already. On the last move, save the result.
    """
    if not before.game.moves and not store.begin_attempt(connection, after):
        raise _already_played()
    if after.game.over:
        store.finish_attempt(connection, after)


def _ranked_game(site: Site, visitor: Visitor, day: str) -> StoredGame:
    with site.database.read() as connection:
        attempted = store.attempted_game(connection, visitor.player, day)
    game_id = attempted or _ranked_id(site, visitor, day)
    if stored := games.find(site, game_id):
        return stored
    if attempted:
        raise _already_played()
    return games.add(site, visitor, _new_game(site, visitor, day, game_id, ranked=True))


def _ranked_id(site: Site, visitor: Visitor, day: str) -> str:
    return games.id_for(site, "daily", day, visitor.player)


def _new_game(site: Site, visitor: Visitor, day: str, game_id: str, ranked: bool) -> StoredGame:
    """Create a game of the Daily for `day`, without saving it.

    Everyone gets the same cards, but each game shuffles their positions. So a friend who
    has already played cannot tell the visitor where a card is. `ranked` says whether the
    game counts for the leaderboard.
    """
    deal = _deal_of(site, day)
    size = len(deal.board.cards)
    board = deal.board.rearranged(games.unpredictable().sample(range(size), size))
    game = Game(board, rules_of(Mode.DAILY, swaps=deal.swap_round))
    return StoredGame(
        game_id, visitor.player, deal.roster_key, deal.revision_id, game, day=day, ranked=ranked
    )


def _deal_of(site: Site, day: str) -> DailyDeal:
    while True:
        with site.database.read() as connection:
            stored = store.load_deal(
                connection, day, lambda revision: graph_of(site, revision).roster
            )
        if stored:
            return stored
        fresh = _fresh_deal(site)
        with site.database.write() as connection:
            store.offer_deal(connection, day, fresh)


def _fresh_deal(site: Site) -> DailyDeal:
    """Deal a new board for the Daily.

    Use the default roster or, if it cannot fill a board, another that is open to players. Raise
    `NoBoard` if none can.
    """
    for head in (rosters.choose(site), *rosters.offered(site)):
        with suppress(NoBoard):
            graph, rules = graph_of(site, head.revision_id), rules_of(Mode.DAILY, swaps=True)
            board = games.deal_board(graph, rules, None, opening=True)
            return DailyDeal(head.key, head.revision_id, board, swap_round=True)
    raise NoBoard("No roster on offer can supply the cards for a Daily.")


def _is_date(text: str) -> bool:
    with suppress(ValueError):
        return bool(re.fullmatch(r"\d{4}-\d\d-\d\d", text) and date.fromisoformat(text))
    return False


def _already_played() -> Conflict:
    return Conflict("You have had your ranked attempt at this Daily.")
