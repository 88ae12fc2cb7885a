"""The review of a finished game: what each pair gave up, and when a full clear was lost.

What is *reachable* is the weight of a best matching of the cards still on the table. It takes
no account of a turn budget, or of who takes the pairs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from webapp.core.errors import InputError
from webapp.core.matching import Matching, best_matching, tutte
from webapp.core.matching.graph import Pair, matching_of
from webapp.game.board import Board
from webapp.game.rules import Game, Turn


@dataclass(frozen=True)
class Blockage:
    """Tutte's witness: each odd group needs a partner from `witness`, and there are too few."""

    witness: tuple[int, ...]
    odd_groups: tuple[tuple[int, ...], ...]

    @property
    def stranded(self) -> int:
        """How many cards stay on the table, however well the rest is played."""
        return len(self.odd_groups) - len(self.witness)


@dataclass(frozen=True)
class TurnReview:
    number: int  # from 1
    turn: Turn
    gone: frozenset[int]  # taken before this turn
    before: Matching  # a best matching of the table as the turn found it
    after: Matching  # and of the table without these two cards; `before` again for a miss
    blockage: Blockage | None  # only on the turn that made a full clear impossible

    @property
    def pair(self) -> Pair:
        return self.turn.first, self.turn.second

    @property
    def cost(self) -> int:
        """What taking this pair gives up, whether or not it was taken."""
        return self.before.weight - self.turn.points - self.after.weight

    @property
    def loss(self) -> int:
        return self.cost if self.turn.taken else 0


@dataclass(frozen=True)
class Review:
    """`score + lost + unplayed.weight` is the board's target."""

    board: Board
    players: int
    turns: tuple[TurnReview, ...]
    unplayed: Matching  # still reachable when the game stopped; empty if no pair was left

    @property
    def taken(self) -> tuple[TurnReview, ...]:
        return tuple(step for step in self.turns if step.turn.taken)

    @property
    def score(self) -> int:
        return sum(step.turn.points for step in self.taken)

    @property
    def share(self) -> int:
        """Per cent of the target, rounded down so that 100 means all of it."""
        return 100 * self.score // self.board.target

    @property
    def running_scores(self) -> list[int]:
        """The score at the start, and after each turn."""
        return list(accumulate((s.turn.points * s.turn.taken for s in self.turns), initial=0))

    @property
    def ceilings(self) -> list[int]:
        """The best final score still possible at the start, and after each turn."""
        return list(accumulate((-step.loss for step in self.turns), initial=self.board.target))

    @property
    def stranded(self) -> list[int]:
        """Cards left without any partner on the table."""
        left = set(range(len(self.board.cards))).difference(*(step.pair for step in self.taken))
        return sorted(a for a in left if not any(self.board.weights[a][b] for b in left))

    def pairs_of(self, player: int) -> list[Pair]:
        return [step.pair for step in self.taken if step.turn.player == player]

    @property
    def lost(self) -> int:
        return sum(step.loss for step in self.turns)

    @property
    def blocking_turn(self) -> TurnReview | None:
        return next((step for step in self.turns if step.blockage), None)

    @property
    def best(self) -> Matching:
        """A best matching of the board: the player's own, if that reached the target."""
        if self.score < self.board.target:
            return Matching(self.board.pairs, self.board.target)
        return matching_of(self.board.weights, [step.pair for step in self.taken])


def review(game: Game) -> Review:
    """Review a game of any mode. It names every card, so an unfinished game is refused."""
    if not game.over:
        raise InputError("A game can be reviewed once it is over.")
    weights = game.board.weights

    @cache
    def best_without(gone: frozenset[int]) -> Matching:
        left, table = _table_without(weights, gone)
        return matching_of(weights, [(left[a], left[b]) for a, b in best_matching(table).pairs])

    gone: frozenset[int] = frozenset()
    best = Matching(game.board.pairs, game.board.target)
    clearable = True
    steps = []
    for number, turn in enumerate(game.turns, 1):
        without = gone | {turn.first, turn.second}
        after = best_without(without) if turn.points else best
        blockage = None
        # A best matching that covers the table has already shown that it can be cleared.
        if turn.taken and clearable and 2 * len(after.pairs) + len(without) < len(weights):
            blockage = find_blockage(weights, without)
            clearable = blockage is None
        steps.append(TurnReview(number, turn, gone, best, after, blockage))
        if turn.taken:
            gone, best = without, after
    return Review(game.board, game.rules.players, tuple(steps), best)


def find_blockage(
    weights: Sequence[Sequence[int]], gone: frozenset[int] = frozenset()
) -> Blockage | None:
    """Why the cards not in `gone` cannot all be paired, or None if they can."""
    left, table = _table_without(weights, gone)
    result = tutte(table)
    if result.witness is None:
        return None
    groups = sorted(result.odd_components, key=len)
    return Blockage(
        tuple(left[index] for index in sorted(result.witness)),
        tuple(tuple(left[index] for index in group) for group in groups),
    )


def _table_without(
    weights: Sequence[Sequence[int]], gone: frozenset[int]
) -> tuple[list[int], list[list[int]]]:
    left = [position for position in range(len(weights)) if position not in gone]
    return left, [[weights[a][b] for b in left] for a in left]
