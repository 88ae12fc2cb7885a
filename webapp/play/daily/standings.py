"""Leaderboards and streaks for the Daily, in which everyone plays the same board each day.

A streak is the number of consecutive days on which a player finished that day's board.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from webapp.play.daily import store
from webapp.play.daily.service import check_day, end_of, shifted, today
from webapp.play.daily.store import DailyResult
from webapp.play.results.places import Place, place_of, ranked
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

PLACES_SHOWN = 20


@dataclass(frozen=True)
class Leaderboard:
    day: str
    swaps: bool  # whether the day has the swap round
    seconds_left: int  # 0 once the day has ended
    players: int
    places: list[Place]  # the best, then the visitor's own if it is further down
    own: Place | None
    streak: int
    history: dict[str, DailyResult]  # the visitor's own, by day


def leaderboard(
    site: Site, visitor: Visitor, day: str | None = None, limit: int = PLACES_SHOWN
) -> Leaderboard:
    day = today(site) if day is None else day
    check_day(site, day)
    with site.database.snapshot() as connection:
        places = ranked(store.best_results(connection, day, limit), visitor)
        history = {result.day: result for result in store.results_of(connection, visitor.player)}
        players = store.count_players(connection, day)
        swaps = store.has_swap_round(connection, day)
        own = next((place for place in places if place.yours), None)
        if own is None and day in history:
            ahead = store.count_players(connection, day, ahead_of=history[day])
            places.append(own := place_of(ahead + 1, history[day], visitor))
    seconds_left = max(0, round(end_of(day) - site.now() + 0.5))
    streak = current_streak(history, today(site))
    return Leaderboard(day, swaps, seconds_left, players, places, own, streak, history)


def current_streak(days: Collection[str], current: str) -> int:
    """Count the consecutive days, up to today, on which a player finished the Daily.

    `days` are the days finished and `current` is today, all as YYYY-MM-DD. If today is not among
    them, the count ends at yesterday, since today can still be played.
    """
    played = set(days)
    day, length = current if current in played else shifted(current, -1), 0
    while day in played:
        day, length = shifted(day, -1), length + 1
    return length


def best_streak(days: Sequence[str]) -> int:
    lengths: dict[str, int] = {}
    for day in days:
        lengths[day] = lengths.get(shifted(day, -1), 0) + 1
    return max(lengths.values(), default=0)
