"""Leaderboards and a player's own statistics. Ranks go by score, then by fewest turns."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from statistics import fmean

from webapp.game.opponents import LEVELS
from webapp.game.rules import MODES
from webapp.services.daily import check_day, end_of, shifted
from webapp.services.site import Site
from webapp.services.tables import Visitor, today
from webapp.store import daily, results
from webapp.store.daily import Result
from webapp.store.results import Outcome

PLACES_SHOWN = 20
RECENT_GAMES = 100  # of each mode


@dataclass(frozen=True)
class Place:
    rank: int  # equal results share one
    nickname: str | None
    score: int
    share: int
    turns: int
    yours: bool
    assisted: bool = False
    challenger: bool = False


@dataclass(frozen=True)
class Leaderboard:
    day: str
    seconds_left: int  # 0 once the day has ended
    players: int
    places: list[Place]  # the best, then the visitor's own if it is further down
    own: Place | None
    streak: int
    history: dict[str, Result]  # the visitor's own, by day


@dataclass(frozen=True)
class Summary:
    shares: list[int]  # of finished games, oldest first

    @property
    def mean(self) -> int:
        return int(fmean(self.shares)) if self.shares else 0

    @property
    def perfect(self) -> int:
        return self.shares.count(100)


@dataclass(frozen=True)
class Statistics:
    streak: int
    best_streak: int
    days: list[str]  # of the ranked Dailies in `modes["daily"]`
    modes: dict[str, Summary]
    versus: dict[str, Counter[str]]  # by opponent: "won", "drawn" and "lost"


def leaderboard(
    site: Site, visitor: Visitor, day: str | None = None, limit: int = PLACES_SHOWN
) -> Leaderboard:
    day = today(site) if day is None else day
    check_day(site, day)
    with site.database.snapshot() as connection:
        places = ranked(daily.best_results(connection, day, limit), visitor)
        history = {result.day: result for result in daily.results_of(connection, visitor.player)}
        players = daily.count_players(connection, day)
        own = next((place for place in places if place.yours), None)
        if own is None and day in history:
            ahead = daily.count_players(connection, day, ahead_of=history[day])
            places.append(own := _place(ahead + 1, history[day], visitor))
    seconds_left = max(0, round(end_of(day) - site.now() + 0.5))
    streak = current_streak(history, today(site))
    return Leaderboard(day, seconds_left, players, places, own, streak, history)


def statistics(site: Site, visitor: Visitor) -> Statistics:
    with site.database.read() as connection:
        dailies = daily.results_of(connection, visitor.player)
        recent = {
            mode: results.of_player(connection, visitor.player, mode, RECENT_GAMES)
            for mode in MODES
            if mode != "daily"
        }
        matches = recent.pop("versus") + results.of_guest(connection, visitor.player, RECENT_GAMES)
    modes = {"daily": Summary([result.share for result in dailies])} | {
        mode: Summary([game.share for game in reversed(games) if game.over])
        for mode, games in recent.items()
    }
    versus: dict[str, Counter[str]] = {opponent: Counter() for opponent in (*LEVELS, "friend")}
    for game in matches:
        if game.over and game.opponent in versus:
            seat = int(game.player != visitor.player)
            versus[game.opponent][{None: "drawn", seat: "won"}.get(game.winner, "lost")] += 1
    days = [result.day for result in dailies]
    return Statistics(current_streak(days, today(site)), best_streak(days), days, modes, versus)


def ranked(best_first: Sequence[Result | Outcome], visitor: Visitor) -> list[Place]:
    keys = [(result.score, result.turns) for result in best_first]
    return [
        _place(keys.index(key) + 1, result, visitor)
        for key, result in zip(keys, best_first, strict=True)
    ]


def current_streak(days: Collection[str], current: str) -> int:
    """Days in a row with a finished Daily. Today counts against nobody until it has ended."""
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


def _place(rank: int, result: Result | Outcome, visitor: Visitor) -> Place:
    yours = result.player == visitor.player
    assisted = isinstance(result, Outcome) and result.assisted
    return Place(rank, result.nickname, result.score, result.share, result.turns, yours, assisted)
