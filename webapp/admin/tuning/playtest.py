"""Simulates games on a roster, to show an admin how well different strategies score on it."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations, pairwise
from math import sqrt
from statistics import fmean, stdev

from webapp.admin.drafts.impact import sample_boards
from webapp.game.board import Board
from webapp.game.deal import deal_with_opening
from webapp.game.graph import RosterGraph
from webapp.game.players import ORDINARY_PERSON, Style, simulate, simulate_person
from webapp.game.reach import best_left
from webapp.game.rules import Mode, rules_of

MARGIN_ERRORS = 1.96  # 95%
# Seven measures are compared at once, so a change needs more standard errors (Bonferroni).
CHANGE_ERRORS = 2.69


class Measure(StrEnum):
    """The names of the statistics that are reported after simulating games on a roster.

    Three are a simulated player's score, as a percentage of the target:

    - `RANDOM`: the player flips cards at random.
    - `GREEDY`: the player sees every card, and always takes the highest-scoring pair left.
    - `CAREFUL`: the player memorises every card, and then takes the best matching.

    The others are:

    - `TRAP`: the percentage chance that taking the highest-scoring pair first puts the
      target out of reach.
    - `SAMENESS`: the percentage of possible pairs that are worth one of the two commonest
      point values.
    - `PAR`: the percentage of games that a simulated player finishes in par. This player
      remembers four cards and thinks one swap ahead.
    - `TARGET`: the board's target, in points.
    """

    RANDOM = auto()
    GREEDY = auto()
    CAREFUL = auto()
    TRAP = auto()
    SAMENESS = auto()  # of the pairs, those worth one of the two commonest values
    PAR = auto()  # the games in which the ordinary player makes par
    TARGET = auto()


PLAYERS = Measure.RANDOM, Measure.GREEDY, Measure.CAREFUL


@dataclass(frozen=True)
class Playtest:
    size: int
    by_board: dict[Measure, list[float]]
    pairs: Counter[int]  # on all the boards, by their points

    @property
    def boards(self) -> int:
        return len(self.by_board[Measure.TARGET])

    @property
    def commonest(self) -> list[int]:
        return _commonest(self.pairs)

    def mean(self, measure: Measure) -> float:
        return fmean(self.by_board[measure])

    def margin(self, measure: Measure) -> float:
        return MARGIN_ERRORS * _standard_error(self.by_board[measure])

    def spread(self, edges: Sequence[float]) -> list[float]:
        """Return a histogram of the points of all the possible pairs on the simulated boards.

        Each value is the fraction of those pairs that fall in one bin. `edges` are the boundaries
        of the bins. A bin includes its lower edge but not its upper.
        """
        return [
            sum(count for points, count in self.pairs.items() if low <= points < high)
            / self.pairs.total()
            for low, high in pairwise(edges)
        ]


@dataclass(frozen=True)
class Shift:
    measure: Measure
    before: int
    after: int


def playtest(graph: RosterGraph, size: int) -> Playtest | None:
    """Simulate games on sample boards of `size` cards, and return statistics for each board.

    The boards are dealt from the roster in `graph`. Return None if it cannot deal a board
    of this size. `Measure` lists the statistics. One example is the score of a player who
    flips at random.

    The random seeds are fixed. So two rosters that differ only in their points are tested
    on the same cards.
    """
    # These boards have no opening, because with one the CAREFUL player always reaches the target.
    # Only PAR is measured with an opening, on boards of its own.
    if not (boards := sample_boards(graph, size, seed=0)):
        return None
    points = [list(_pairs(board).values()) for board in boards]
    pairs = Counter(worth for listed in points for worth in listed)
    by_board = {player: _shares(boards, Style(player)) for player in PLAYERS}
    by_board[Measure.TRAP] = [100 * trap_chance(board) for board in boards]
    by_board[Measure.SAMENESS] = _sameness(points, _commonest(pairs))
    by_board[Measure.PAR] = [100 * _makes_par(graph, size, seed) for seed in range(len(boards))]
    by_board[Measure.TARGET] = [board.target for board in boards]
    return Playtest(size, by_board, pairs)


def trap_chance(board: Board) -> float:
    """Return the chance that taking a board's top pair first puts the target out of reach.

    A top pair is one worth the most points on the board. If several pairs tie, each is
    equally likely to be taken. The result is between 0 and 1.
    """
    pairs = _pairs(board)
    top = max(pairs.values())
    return fmean(
        top + best_left(board, frozenset(pair), None).weight < board.target
        for pair, worth in pairs.items()
        if worth == top
    )


def shifts(before: Playtest, after: Playtest) -> list[Shift]:
    """Compare two results of `playtest`, and list the statistics whose means changed.

    `before` and `after` come from two versions of a roster. Each `Shift` names one
    statistic and gives its old and new means, rounded to whole numbers. A statistic is
    listed only if those two numbers differ and the change is statistically significant.
    """
    found = []
    for measure in Measure:
        both = zip(before.by_board[measure], after.by_board[measure], strict=True)
        gaps = [new - old for old, new in both]
        shift = Shift(measure, round(before.mean(measure)), round(after.mean(measure)))
        if shift.before != shift.after and abs(fmean(gaps)) > CHANGE_ERRORS * _standard_error(gaps):
            found.append(shift)
    return found


def _makes_par(graph: RosterGraph, size: int, seed: int) -> bool:
    """Simulate one Classic game of `size` cards, and return whether the player made par.

    The game has an opening and a swap round. The simulated player remembers four cards and
    thinks one swap ahead.

    Making par means reaching the target with swaps + hints + wasted turns <= par. A turn is
    wasted if it takes no pair and shows no new card.
    """
    rng, rules = random.Random(seed), rules_of(Mode.CLASSIC, swaps=True)
    board = deal_with_opening(graph, size, rng)
    return simulate_person(board, rules, ORDINARY_PERSON, rng).over_par == 0


def _shares(boards: Sequence[Board], style: Style) -> list[float]:
    return [
        100 * simulate(board, style, random.Random(seed)).score / board.target
        for seed, board in enumerate(boards)
    ]


def _sameness(points: Sequence[Sequence[int]], commonest: Sequence[int]) -> list[float]:
    """Estimate what percentage of all pairs are worth one of the point values in `commonest`.

    `points` has one list per board, holding the points of each possible pair on that board.
    Return one number per board. The mean of these numbers is the percentage, and their
    standard error is its uncertainty. A single number is not that board's own percentage.
    """
    alike = [sum(worth in commonest for worth in listed) for listed in points]
    usual_count = fmean(map(len, points))
    ratio = fmean(alike) / usual_count
    # Boards with more pairs must count for more. So each number is the overall percentage plus a
    # correction for its board (a linearised ratio estimator).
    return [
        100 * (ratio + (count - ratio * len(listed)) / usual_count)
        for count, listed in zip(alike, points, strict=True)
    ]


def _pairs(board: Board) -> dict[tuple[int, int], int]:
    every_two = combinations(range(len(board.cards)), 2)
    return {(a, b): worth for a, b in every_two if (worth := board.weights[a][b])}


def _commonest(pairs: Counter[int]) -> list[int]:
    return sorted(points for points, _count in pairs.most_common(2))


def _standard_error(values: Sequence[float]) -> float:
    return stdev(values) / sqrt(len(values))
