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

    `TARGET` is the board's target, in points. All the others are percentages:

    - `RANDOM`, `GREEDY` and `CAREFUL`: the share of the target scored by a simulated player
      who flips at random, always takes the highest pair, or memorises cards before taking
      pairs, respectively.
    - `TRAP`: how many of a board's highest-scoring pairs are in no best matching.
    - `SAMENESS`: how many of all possible pairs score one of the two commonest point values.
    - `PAR`: how many games a typical simulated player finishes in par.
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

    The statistics show what play the roster's points reward: for example, the share of the
    target that a greedy player scores. Return None if the roster in `graph` cannot deal
    this size. The seeds are fixed, so rosters that differ only in points get the same cards
    and random choices.

    The sample boards have no opening (two cards that begin face up), because with one a
    careful player always reaches the target. Only `Measure.PAR`, how often a typical player
    makes par, is measured on separate boards that do have an opening.
    """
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
    """Return the fraction of a board's highest-scoring pairs that are in no best matching."""
    pairs = _pairs(board)
    top = max(pairs.values())
    return fmean(
        top + best_left(board, frozenset(pair), None).weight < board.target
        for pair, worth in pairs.items()
        if worth == top
    )


def shifts(before: Playtest, after: Playtest) -> list[Shift]:
    """List the statistics of simulated play that differ between two versions of a roster.

    `before` and `after` hold the results of simulating games on each version. One such statistic is
    the percentage of the target that a greedy player scores. Each item gives a statistic with its
    old and new mean, rounded. A change counts only if it is statistically significant and still
    shows after rounding.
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
    """Simulate a game of `size` cards by a typical player, and return whether they made par.

    Making par means reaching the target with no more moves than the fewest swaps that do
    it. The moves counted are swaps, hints, and turns that neither take a pair nor show a
    new card. The game is in Classic mode, with an opening and a swap round.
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
    """Return per-board figures whose mean is the percentage of pairs with a score in `commonest`.

    `points` has a list for each simulated board, with the points of each of its pairs. The figures
    are returned, and not just their mean, because their standard error gives the percentage's
    uncertainty.

    A figure is not simply the board's own percentage, since boards with more pairs must count for
    more. It is the overall percentage plus a correction for that board (a linearised ratio
    estimator).
    """
    alike = [sum(worth in commonest for worth in listed) for listed in points]
    usual_count = fmean(map(len, points))
    ratio = fmean(alike) / usual_count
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
