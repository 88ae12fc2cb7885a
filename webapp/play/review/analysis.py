"""The review of a finished game: where its points went, and when a full clear was lost."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from webapp.core.errors import InputError
from webapp.core.matching import tutte
from webapp.core.matching.graph import Pair
from webapp.game.board import Board
from webapp.game.reach import best_left, table_of
from webapp.game.rules import Game
from webapp.game.verdicts import Cause, JudgedTurn, Verdict, costliest, judge
from webapp.game.view import share_of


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
class Review:
    game: Game
    turns: tuple[JudgedTurn, ...]
    blocking_turn: JudgedTurn | None  # the one that made a full clear impossible
    blockage: Blockage | None  # of the table that it left

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def share(self) -> int:
        return share_of(self.game.score, self.board.target)

    @property
    def lost(self) -> int:
        return sum(step.loss for step in self.turns)

    @property
    def costliest(self) -> JudgedTurn | None:
        return costliest(self.turns)

    @property
    def lost_by_cause(self) -> list[tuple[Cause, int]]:
        """Most first."""
        lost: Counter[Cause] = Counter()
        for step in self.turns:
            if step.cause:
                lost[step.cause] += step.loss
        return lost.most_common()

    @property
    def reaches(self) -> list[int]:
        """At the start, and after each turn."""
        return list(accumulate((-step.loss for step in self.turns), initial=self.board.target))

    @property
    def stranded(self) -> list[int]:
        """Cards left without any partner on the table."""
        left = self.game.remaining
        return [a for a in left if not any(self.board.weights[a][b] for b in left)]

    @property
    def best_pairs(self) -> Sequence[Pair]:
        """A best matching of the board: the pairs taken, if they reached the target."""
        if self.game.score < self.board.target:
            return self.board.pairs
        return [step.pair for step in self.turns if step.turn.taken]

    def count(self, verdict: Verdict) -> int:
        return sum(step.verdict == verdict for step in self.turns)

    def pairs_of(self, player: int) -> list[Pair]:
        return [step.pair for step in self.turns if step.turn.taken and step.turn.player == player]

    def running_scores(self, player: int = 0) -> list[int]:
        """At the start, and after each turn."""
        won = (turn.points * (turn.taken and turn.player == player) for turn in self.game.turns)
        return list(accumulate(won, initial=0))


def review(game: Game) -> Review:
    """Review a game of any mode. It names every card, so an unfinished game is refused."""
    if not game.over:
        raise InputError("A game can be reviewed once it is over.")
    board, turns = game.board, tuple(judge(game))
    for step in turns:
        if not step.turn.taken:
            continue
        gone = step.gone.union(step.pair)
        # A best matching that covers the table has already shown that it can be cleared.
        covered = len(gone) + 2 * len(best_left(board, gone).pairs) == len(board.cards)
        if not covered and (blockage := find_blockage(board.weights, gone)):
            return Review(game, turns, step, blockage)
    return Review(game, turns, None, None)


def find_blockage(
    weights: Sequence[Sequence[int]], gone: frozenset[int] = frozenset()
) -> Blockage | None:
    """Why the cards not in `gone` cannot all be paired, or None if they can."""
    left, table = table_of(weights, gone)
    result = tutte(table)
    if result.witness is None:
        return None
    groups = sorted(result.odd_components, key=len)
    return Blockage(
        tuple(left[index] for index in sorted(result.witness)),
        tuple(tuple(left[index] for index in group) for group in groups),
    )
