"""A player's own statistics."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean

from webapp.game.rules import MODES, Mode
from webapp.play.daily import store as daily_store
from webapp.play.daily.service import today
from webapp.play.daily.standings import best_streak, current_streak
from webapp.play.results import store as results_store
from webapp.play.versus.opponents import LEVELS
from webapp.play.versus.store import Opponent
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

RECENT_GAMES = 100  # of each mode


@dataclass(frozen=True)
class Shares:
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
    modes: dict[Mode, Shares]
    versus: dict[str, Counter[str]]  # by opponent: "won", "drawn" and "lost"


def statistics_of(site: Site, visitor: Visitor) -> Statistics:
    with site.database.read() as connection:
        dailies = daily_store.results_of(connection, visitor.player)
        recent = {
            mode: results_store.of_player(connection, visitor.player, mode, RECENT_GAMES)
            for mode in MODES
            if mode != Mode.DAILY
        }
        matches = recent.pop(Mode.VERSUS) + results_store.of_guest(
            connection, visitor.player, RECENT_GAMES
        )
    modes: dict[Mode, Shares] = {Mode.DAILY: Shares([result.share for result in dailies])} | {
        mode: Shares([game.share for game in reversed(games) if game.over])
        for mode, games in recent.items()
    }
    versus: dict[str, Counter[str]] = {
        opponent: Counter() for opponent in (*LEVELS, Opponent.FRIEND)
    }
    for game in matches:
        if game.over and game.opponent in versus:
            seat = int(game.player != visitor.player)
            versus[game.opponent][{None: "drawn", seat: "won"}.get(game.winner, "lost")] += 1
    days = [result.day for result in dailies]
    return Statistics(current_streak(days, today(site)), best_streak(days), days, modes, versus)
