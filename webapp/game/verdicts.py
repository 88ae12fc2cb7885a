"""Judges how well each turn of a game was played, by the points that it lost.

A turn's loss is how far it lowered the best final score that was still possible. The module also
lists the moves made in the swap round, where the player exchanges cards to make better pairs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from webapp.core.matching import Matching
from webapp.game.board import Board
from webapp.game.reach import best_left
from webapp.game.rules import Action, Game, Turn, play, rewound
from webapp.game.swaps import Layout


class Verdict(StrEnum):
    """The label that a game's review gives to one turn, such as a lucky pair or a mistake.

    It depends on whether the turn took a pair, whether it lowered the best possible final score,
    and which cards the player had seen. The values are part of the documented JSON API, so their
    meanings must not change.
    """

    LOOK = auto()  # took nothing, and showed a new card
    SLIP = auto()  # took nothing, and showed nothing new
    SOUND = auto()  # a pair without loss, whose second card was known or was the only one left
    FLUKE = auto()  # a pair without loss, by a blind flip
    LUCK = auto()  # a pair with loss, by a blind flip, when no card was safe
    GAMBLE = auto()  # any other pair with loss, while a card was still unseen
    MISTAKE = auto()  # a pair with loss, with every card seen


class Cause(StrEnum):
    """Why a turn lowered the best final score that the player could still reach.

    - `MEMORY`: the player wasted a turn on two cards that they had seen and that do not pair.
    - `GAMBLE`: the player flipped an unseen second card, and had to take a poor pair. They
      could have avoided this by flipping a seen card that does not pair with the first.
    - `LUCK`: like `GAMBLE`, but no seen card would have avoided a pair.
    - `CHOICE`: the player took a pair that was better left, or left one that was better taken.
    """

    MEMORY = auto()  # two cards that had been seen did not pair, and the turn was needed
    GAMBLE = auto()  # a blind flip forced a pair, although a safe card was known
    CHOICE = auto()  # a pair was taken or left, and deciding otherwise would have lost nothing
    LUCK = auto()  # a blind flip forced a pair, and no card was safe


@dataclass(frozen=True)
class JudgedTurn:
    """The assessment of one turn of a game, with what the player knew at the time.

    `verdict` is a label such as "sound" or "mistake". `loss` is the number of points by which the
    turn lowered the best final score that was still possible.
    """

    number: int  # from 1
    turn: Turn
    verdict: Verdict
    loss: int  # how far the turn lowered the best final score that was still possible
    gone: frozenset[int]  # taken before this turn
    seen: frozenset[int]  # before this turn, taken cards included
    unseen: frozenset[int]  # at the decision: before the second flip, or at the offer
    blind: bool  # the second card had never been seen, and another could have been turned
    safe: tuple[int, ...]  # seen cards on the table that do not pair with the first
    turns_left: int | None  # this one included
    best: Matching  # the most that the table could still score, as the turn found it
    unavoidable: int  # the part of an offer's loss that neither taking nor leaving could save

    @property
    def pair(self) -> tuple[int, int]:
        return self.turn.first, self.turn.second

    @property
    def turns_after(self) -> int | None:
        return None if self.turns_left is None else self.turns_left - 1

    @property
    def forced(self) -> bool:
        """Say whether the turn lost points, but as few as the flipped pair allowed.

        To lose points is to lower the best final score that is still possible. In Tactics, the
        player may take a flipped pair or leave it. This is True if both choices would lose
        points, and the player's choice lost no more than the other.
        """
        return 0 < self.loss == self.unavoidable

    @property
    def cause(self) -> Cause | None:
        """Return why this turn lowered the best final score that was still possible.

        Return None in any of these cases:

        - The turn did not lower that score.
        - The player flipped a pair, and both taking it and leaving it would have lowered the score.
        - No member of `Cause` describes what happened.
        """
        if not self.loss or self.unavoidable:
            return None
        if not self.turn.points:
            return Cause.MEMORY if self.verdict == Verdict.SLIP else None
        if not self.turn.taken or self.verdict == Verdict.MISTAKE:
            return Cause.CHOICE
        if self.turn.second in self.unseen:
            return Cause.GAMBLE if self.safe else Cause.LUCK
        return None


def judge(game: Game) -> list[JudgedTurn]:
    """Assess each turn of a game, and return the assessments in the order of play.

    Each has a `verdict`, such as "sound" or "mistake", and a `loss`. The loss is how far the
    turn lowered the best final score that was still possible. With two players, that score
    is the sum of both players' scores.

    If the game's rules include the swap round, every loss is 0, since swaps can mend any
    poor pair. Otherwise, the losses of a finished solo game add up to the target minus the
    score.
    """
    board, rules = game.board, game.rules
    everything = frozenset(range(len(board.cards)))
    seen = everything if rules.face_up else frozenset(board.opening)
    gone: frozenset[int] = frozenset()
    turns_left = len(board.cards) if rules.optional else None
    best = best_left(board, gone, turns_left)
    judged = []
    for number, turn in enumerate(game.turns, 1):
        pair = {turn.first, turn.second}
        gone_after = gone | pair if turn.taken else gone
        turns_after = None if turns_left is None else turns_left - 1
        after, loss, unavoidable = best, 0, 0
        if not rules.swaps and (turn.taken or rules.optional):
            after = best_left(board, gone_after, turns_after)
            loss = best.weight - turn.points * turn.taken - after.weight
        if loss and turn.points and rules.optional:
            if_left = best_left(board, gone, turns_after).weight
            if_taken = turn.points + best_left(board, gone | pair, turns_after).weight
            unavoidable = best.weight - max(if_left, if_taken)
        unseen = everything - seen - (pair if rules.optional else {turn.first})
        blind = turn.second not in seen and len(everything - gone) > 2
        safe = safe_cards(board, turn.first, seen - gone)
        judged.append(
            JudgedTurn(
                number=number,
                turn=turn,
                verdict=_verdict(turn, loss, seen, unseen, safe, blind and not rules.optional),
                loss=loss,
                gone=gone,
                seen=seen,
                unseen=unseen,
                blind=blind,
                safe=safe,
                turns_left=turns_left,
                best=best,
                unavoidable=unavoidable,
            )
        )
        gone, seen, turns_left, best = gone_after, seen | pair, turns_after, after
    return judged


class SwapStep(NamedTuple):
    """One move of the swap round (a swap, an undo or a hint), with the layout and score after it.

    `gain` is the change in score. Asking for the same hint again does not count as a move here.
    """

    action: Action
    cards: tuple[int, ...]  # the two that traded places
    layout: Layout  # after the move
    score: int
    gain: int


def swap_history(game: Game) -> list[SwapStep]:
    """List the swaps, undos and hints of the game's swap round, in the order they were made.

    Each comes with the layout and score after it. A hint that only repeats the last one is left
    out.
    """
    steps = []
    before = rewound(game, len(game.turns))
    for move in game.moves[before.version :] if game.swap_round else ():
        after = play(before, move)
        old, new = before.swap_round, after.swap_round
        assert old and new
        if move.action in (Action.SWAP, Action.UNDO) or new.hints > old.hints:
            moved = tuple(a for a, b in zip(old.layout, new.layout, strict=True) if a != b)
            gain = after.score - before.score
            steps.append(SwapStep(move.action, moved, new.layout, after.score, gain))
        before = after
    return steps


def safe_cards(board: Board, first: int, known: frozenset[int]) -> tuple[int, ...]:
    """List the cards in `known` that do not pair with `first`, the first card flipped in a turn.

    Cards are given by position, and `known` holds those that the player has seen. Flipping one of
    the listed cards next is a sure way to take no pair.
    """
    points = board.weights[first]
    return tuple([card for card in sorted(known) if card != first and not points[card]])


def costliest(turns: Sequence[JudgedTurn]) -> JudgedTurn | None:
    """Return the turn that most lowered the best final score still possible.

    Among equals it is the earliest. Return None if no turn lowered that score.
    """
    return max((turn for turn in turns if turn.loss), key=lambda turn: turn.loss, default=None)


def _verdict(
    turn: Turn,
    loss: int,
    seen: frozenset[int],
    unseen: frozenset[int],
    safe: Sequence[int],
    taken_blind: bool,
) -> Verdict:
    if not turn.taken:
        return Verdict.SLIP if turn.first in seen and turn.second in seen else Verdict.LOOK
    if not loss:
        return Verdict.FLUKE if taken_blind else Verdict.SOUND
    if taken_blind and not safe:
        return Verdict.LUCK
    return Verdict.GAMBLE if unseen else Verdict.MISTAKE
