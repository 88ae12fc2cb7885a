"""Analyses a finished game: which turns lost points, and what to advise for the next one.

It covers games without a swap round. Games with one are analysed in `par.py`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import accumulate

from webapp.core.errors import InputError
from webapp.core.matching import tutte
from webapp.core.matching.graph import Pair
from webapp.game.board import Board
from webapp.game.reach import best_left, table_of
from webapp.game.rules import Game
from webapp.game.verdicts import Cause, JudgedTurn, Verdict, costliest, judge


class Advice(StrEnum):
    """An enum of the tips that a game's review can give the player for their next game."""

    SAFE_CARD = auto()  # look at every card, missing on purpose, before taking a pair
    LOOK_FIRST = auto()  # in Tactics, look during the first half of the turns and take afterwards
    LONE_PARTNER = auto()  # begin with the cards that have only one partner
    ADD_UP = auto()  # compare totals, because the best score leaves cards on the table


@dataclass(frozen=True)
class Blockage:
    """A proof, by Tutte's theorem, that the cards not yet taken cannot all be paired.

    Set aside the cards in `witness`. The other cards then fall into groups, and no card
    pairs with a card of another group. `odd_groups` holds the groups of odd size. Each of
    these has a card left over, which needs a partner from `witness`. But there are more odd
    groups than cards in `witness`.

    Cards are given as positions on the board.
    """

    witness: tuple[int, ...]
    odd_groups: tuple[tuple[int, ...], ...]

    @property
    def stranded(self) -> int:
        """Return how many of the remaining cards must stay unpaired, even with perfect play.

        Each group in `odd_groups` has a card left over, which needs a partner from `witness`.
        So three odd groups and one card in `witness` leave two cards unpaired.
        """
        return len(self.odd_groups) - len(self.witness)


@dataclass(frozen=True)
class Review:
    """The analysis of a finished game, turn by turn, with totals of the points lost.

    Each item of `turns` has a verdict, such as "mistake", and a loss. For example, a turn
    has a loss of 5 if it lowered the best possible final score from 40 to 35.
    """

    game: Game
    turns: tuple[JudgedTurn, ...]
    blocking_turn: JudgedTurn | None  # the turn after which the table could not be cleared
    blockage: Blockage | None  # the proof of that

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def lost(self) -> int:
        return sum(step.loss for step in self.turns)

    @property
    def costliest(self) -> JudgedTurn | None:
        return costliest(self.turns)

    @property
    def lost_by_cause(self) -> list[tuple[Cause | None, int]]:
        """List (cause, points lost) for each reason why the player lost points, largest loss first.

        A cause is a lapse of memory, a needless gamble, a wrong choice to take or leave a pair, or
        bad luck. Losses that fit none of these are added up under None.
        """
        lost: Counter[Cause | None] = Counter()
        for step in self.turns:
            if step.loss:
                lost[step.cause] += step.loss
        return lost.most_common()

    @property
    def reaches(self) -> list[int]:
        """List the best final score still possible, at the start and after each turn."""
        return list(accumulate((-step.loss for step in self.turns), initial=self.board.target))

    @property
    def stranded(self) -> list[int]:
        """List the positions of the cards that were never taken and have no partner left.

        Such a card pairs with none of the other cards that remained when the game ended.
        """
        left = self.game.remaining
        return [a for a in left if not any(self.board.weights[a][b] for b in left)]

    @property
    def best_pairs(self) -> Sequence[Pair]:
        """Return the pairs of a best matching of the board.

        If the player's score reached the target, these are the pairs that the player took.
        """
        if self.game.score < self.board.target:
            return self.board.pairs
        return [step.pair for step in self.turns if step.turn.taken]

    @property
    def first_sight_pairs(self) -> list[JudgedTurn]:
        """List the turns in which the second flip showed an unseen card and the pair was taken."""
        return [s for s in self.turns if s.turn.taken and s.turn.second not in s.seen]

    @property
    def advice(self) -> Advice | None:
        """Choose advice for the next game, based on the turn that lost the most points.

        Turns that lost points by luck alone are ignored. Return None if no other turn lost any.
        """
        worst = costliest([step for step in self.turns if step.cause != Cause.LUCK])
        if worst is None:
            return None
        if worst.cause != Cause.CHOICE or not worst.turn.taken:
            return Advice.LOOK_FIRST if self.game.rules.optional else Advice.SAFE_CARD
        # A card's only partner is sure to be its best one only if the best pairs use every card.
        uses_all = len(worst.gone) + 2 * len(worst.best.pairs) == len(self.board.cards)
        clears = uses_all and self.board.best_clear == self.board.target
        return Advice.LONE_PARTNER if clears else Advice.ADD_UP

    def count(self, verdict: Verdict) -> int:
        """Count the turns that the review judged as `verdict`, such as a gamble or a mistake."""
        return sum(step.verdict == verdict for step in self.turns)

    def pairs_of(self, player: int) -> list[Pair]:
        """List the pairs that a player took, in order, each as two positions on the board.

        `player` is 0, or 1 for the second player of a two-player game.
        """
        return [step.pair for step in self.turns if step.turn.taken and step.turn.player == player]

    def running_scores(self, player: int = 0) -> list[int]:
        """List a player's total score at the start, which is 0, and after each turn of the game.

        `player` is 0 for the first or only player, and 1 for the second. After an opponent's
        turn, the list repeats the previous score.
        """
        won = (turn.points * (turn.taken and turn.player == player) for turn in self.game.turns)
        return list(accumulate(won, initial=0))


def review(game: Game) -> Review:
    """Analyse a finished game: judge each turn, and find when pairing all cards became impossible.

    Raise `InputError` if the game is not over, since its cards are still secret.
    """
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
    """Return a proof that the cards not yet taken cannot all be paired, or None if they can.

    `weights[a][b]` is the points for pairing the cards at positions `a` and `b`, or 0 if
    they do not pair. `gone` holds the positions of the cards already taken.
    """
    left, table = table_of(weights, gone)
    result = tutte(table)
    if result.witness is None:
        return None
    groups = sorted(result.odd_components, key=len)
    return Blockage(
        tuple(left[index] for index in sorted(result.witness)),
        tuple(tuple(left[index] for index in group) for group in groups),
    )
