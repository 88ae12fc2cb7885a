"""Computes a player's statistics, such as average scores and streaks, from their games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from webapp.game.ideas import Idea, first_mistake
from webapp.game.rules import MODES, Mode, par_stars
from webapp.play.daily import store as daily_store
from webapp.play.daily.service import today
from webapp.play.daily.standings import best_streak, current_streak
from webapp.play.games import service as games
from webapp.play.ladder.levels import MOST_STARS
from webapp.play.ladder.service import Progress, progress_of
from webapp.play.results import store as results_store
from webapp.play.results.store import GameRecord, Result
from webapp.play.run import service as runs
from webapp.play.versus.opponents import LEVELS
from webapp.play.versus.store import Opponent
from webapp.site.installation import Site
from webapp.site.visitor import Visitor

RECENT_GAMES = 100  # of each mode, and of the games with the swap round
RECENT_FACE_UP = 50  # fewer, because each one is replayed to find its mistake
PAR_WINDOW = 10  # games that one point of the rate of par covers


@dataclass(frozen=True)
class Finished:
    """A list of a player's finished solo games, oldest first, with statistics such as the mean."""

    results: Sequence[Result]

    @property
    def shares(self) -> list[int]:
        """List the score of each of these finished games, as a percentage of its target."""
        return [result.share for result in self.results]

    @property
    def mean(self) -> int:
        return int(fmean(self.shares)) if self.results else 0

    @property
    def perfect(self) -> int:
        """Count the games that reached their target."""
        return self.shares.count(100)

    @property
    def stars(self) -> list[int]:
        """List the stars, 0 to 3, earned in each of these finished games, oldest first.

        Stars reward reaching the target in few moves and without help. A game that has no swap
        round gets 0.
        """
        return [par_stars(result.over_par, result.assisted) for result in self.results]

    @property
    def at_par(self) -> int:
        """Count the games that earned all three stars.

        Those are the games with a swap round that reached their target with no wasted move and no
        help.
        """
        return self.stars.count(MOST_STARS)

    @property
    def par_rates(self) -> list[int]:
        """List a moving average of how often the player earned three stars, in per cent.

        There is one value for each game, oldest first. It covers the `PAR_WINDOW` games that
        end with that game, or fewer at the start of the list.
        """
        made = [100 * (stars == MOST_STARS) for stars in self.stars]
        return [round(fmean(made[: end + 1][-PAR_WINDOW:])) for end in range(len(made))]


@dataclass(frozen=True)
class Mistakes:
    """A summary of the mistakes that a player made in their recent puzzles.

    `boards` is the number of games examined. Only the first mistake of each game counts.
    Each mistake is put down to an `Idea` that the player overlooked. An idea is a rule of
    reasoning, such as "a card with only one possible partner must be paired with it".
    `by_idea` maps each idea to its number of mistakes.
    """

    boards: int
    by_idea: dict[Idea, int]  # for all five; a board counts once, for its first wrong pair

    @property
    def commonest(self) -> list[Idea]:
        """List the ideas that the player overlooked most often in their recent Puzzle games.

        An idea is a line of reasoning that finds a right pair, such as "a card with only one
        possible partner must be paired with it". The list has several ideas if there is a tie,
        the easiest first. It is empty if the player overlooked none.
        """
        most = max(self.by_idea.values())
        return [idea for idea in Idea if self.by_idea[idea] == most > 0]


@dataclass(frozen=True)
class Statistics:
    """The data for a player's statistics page, such as results by game mode and daily streaks."""

    streak: int
    best_streak: int
    days: list[str]  # of the ranked Dailies in `modes["daily"]`
    modes: dict[Mode, Finished]
    versus: dict[str, Counter[str]]  # by opponent: "won", "drawn" and "lost"
    swap_games: Finished  # of any mode or level
    ladder: Progress
    runs: runs.RunHistory
    mistakes: Mistakes


def statistics_of(site: Site, visitor: Visitor) -> Statistics:
    """Load the data for the visitor's statistics page.

    This includes their results in each mode, Daily streaks, ladder progress, Runs and
    puzzle mistakes. The Daily's results cover all time. The other modes' results cover
    only the latest games, up to the limit `RECENT_GAMES`.
    """
    player = visitor.player
    with site.database.read() as connection:
        dailies = daily_store.results_of(connection, player)
        recent = {
            mode: results_store.of_player(connection, player, mode, RECENT_GAMES)
            for mode in MODES
            if mode != Mode.DAILY
        }
        as_guest = results_store.of_guest(connection, player, RECENT_GAMES)
        swap_games = results_store.latest_finished(connection, player, RECENT_GAMES, face_up=False)
        face_up = results_store.latest_finished(connection, player, RECENT_FACE_UP, face_up=True)
    matches = recent.pop(Mode.VERSUS) + as_guest
    modes: dict[Mode, Finished] = {Mode.DAILY: Finished(dailies)}
    for mode, records in recent.items():
        modes[mode] = Finished([record for record in reversed(records) if record.over])
    days = [result.day for result in dailies]
    return Statistics(
        streak=current_streak(days, today(site)),
        best_streak=best_streak(days),
        days=days,
        modes=modes,
        versus=_count_outcomes(matches, player),
        swap_games=Finished(swap_games),
        ladder=progress_of(site, visitor),
        runs=runs.history_of(site, visitor),
        mistakes=_count_mistakes(site, face_up),
    )


def _count_outcomes(matches: list[GameRecord], player: str) -> dict[str, Counter[str]]:
    """Count the player's wins, draws and losses against each type of opponent.

    `matches` are two-player games. The result's keys are "friend" and the computer's
    difficulties, such as "easy". Each value counts "won", "drawn" and "lost". Unfinished
    games are skipped, and so are games between two people on one device.
    """
    counts: dict[str, Counter[str]] = {name: Counter() for name in (*LEVELS, Opponent.FRIEND)}
    for game in matches:
        if game.over and game.opponent in counts:
            seat = int(game.player != player)
            counts[game.opponent][{None: "drawn", seat: "won"}.get(game.winner, "lost")] += 1
    return counts


def _count_mistakes(site: Site, boards: list[GameRecord]) -> Mistakes:
    found = (games.find(site, board.game_id) for board in boards)
    mistakes = (first_mistake(stored.game) for stored in found if stored)
    missed = [mistake.idea for mistake in mistakes if mistake]
    return Mistakes(len(boards), {idea: missed.count(idea) for idea in Idea})
