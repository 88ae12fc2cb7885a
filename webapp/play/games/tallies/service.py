"""Keeps the site's usage statistics up to date: its counts of players, games and scores.

Games are added to the counts during the clean-up that deletes abandoned games, and when an admin
opens the statistics page (Insights). They are never added while a move is being handled.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime

from webapp.db.database import Connection, try_lock
from webapp.game.view import share_of
from webapp.play.games.tallies import store
from webapp.play.games.tallies.store import UNFINISHED, ShareKey, UncountedGame
from webapp.site.installation import Site

COUNTED_AT_ONCE = 500
CATCH_UP_SECONDS = 5.0
PAUSE_SECONDS = 0.005  # between two batches, for moves to get the write lock

DayCounts = defaultdict[str, Counter[str]]


def catch_up(site: Site) -> bool:
    """Bring the site's running totals of players, games and scores up to date.

    Games that are not yet counted are added in batches, for about `CATCH_UP_SECONDS` at most.
    Return True if every game has been counted, and False if some remain.
    """
    with site.database.read() as connection:
        if not store.any_uncounted(connection):
            return True
    deadline = time.monotonic() + CATCH_UP_SECONDS
    while True:
        with site.database.quick_write() as connection:
            if count_batch(connection):
                return True
        if time.monotonic() >= deadline:
            return False
        time.sleep(PAUSE_SECONDS)


def count_batch(connection: Connection) -> bool:
    """Add one batch of games to the site's usage statistics.

    The batch holds up to `COUNTED_AT_ONCE` games whose latest moves are not yet in the
    statistics. If a game was counted before, its new figures replace its old ones.

    Return True if the statistics are now up to date. Return False if more games may
    remain. If another server is already counting, do nothing and return False.
    """
    if not try_lock(connection, "tally"):
        return False
    if not (found := store.uncounted(connection, COUNTED_AT_ONCE)):
        return True
    shares = {g: share_of(g.score, g.target) if g.over else UNFINISHED for g in found}
    by_share: Counter[ShareKey] = Counter()
    by_day = _count_players(connection, [game for game in found if game.counted_share is None])
    for game, share in shares.items():
        day = by_day[_day_of(game)]
        for counted, sign in (share, 1), (game.counted_share, -1):
            if counted is not None:
                by_share[game.revision_id, game.heading, counted] += sign
                day["games"] += sign
                day["finished"] += sign * (counted != UNFINISHED)
    # A game that has made par cannot move again, so this is never taken back.
    at_par = Counter((g.revision_id, g.heading, shares[g]) for g in found if g.over_par == 0)
    store.add_to_days(connection, by_day)
    store.add_to_shares(connection, by_share, at_par)
    store.mark_counted(connection, shares)
    return len(found) < COUNTED_AT_ONCE


def _count_players(connection: Connection, new_games: Sequence[UncountedGame]) -> DayCounts:
    seen = {(who, _day_of(game)) for game in new_games for who in (game.player, game.guest) if who}
    first_days = store.first_days(connection, {player for player, _day in seen})
    by_day: DayCounts = defaultdict(Counter)
    for day in store.add_player_days(connection, seen):
        by_day[day]["players"] += 1
    for player, day in sorted(seen):
        first = first_days.get(player)
        if first is None or day < first:  # games are not counted in the order they were begun
            first_days[player] = day
            by_day[day]["newcomers"] += 1
            if first:
                by_day[first]["newcomers"] -= 1
    return by_day


def _day_of(game: UncountedGame) -> str:
    return datetime.fromtimestamp(game.started_at, UTC).date().isoformat()
