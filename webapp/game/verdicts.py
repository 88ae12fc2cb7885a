"""Each turn's verdict and loss, judged on what the player had seen when they decided."""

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
    LOOK = auto()  # took nothing, and showed a new card
    SLIP = auto()  # took nothing, and showed nothing new
    SOUND = auto()  # a pair without loss, whose second card was known
    FLUKE = auto()  # a pair without loss, by a blind flip
    LUCK = auto()  # a pair with loss, by a blind flip, when no card was safe
    GAMBLE = auto()  # any other pair with loss, while a card was still unseen
    MISTAKE = auto()  # a pair with loss, with every card seen


class Cause(StrEnum):
    """What a loss comes down to."""

    MEMORY = auto()
    GAMBLE = auto()
    CHOICE = auto()
    LUCK = auto()


@dataclass(frozen=True)
class JudgedTurn:
    number: int  # from 1
    turn: Turn
    verdict: Verdict
    loss: int  # the fall in reach
    gone: frozenset[int]  # taken before this turn
    seen: frozenset[int]  # before this turn, taken cards included
    unseen: frozenset[int]  # at the decision: before the second flip, or at the offer
    safe: tuple[int, ...]  # seen cards on the table that do not pair with the first
    turns_left: int | None  # this one included
    best: Matching  # the most that the table could still score, as the turn found it
    forced: bool  # a costly offer was taken, and leaving it would have cost as much

    @property
    def pair(self) -> tuple[int, int]:
        return self.turn.first, self.turn.second

    @property
    def turns_after(self) -> int | None:
        return None if self.turns_left is None else self.turns_left - 1

    @property
    def cause(self) -> Cause | None:
        if not self.loss:
            return None
        if self.verdict == Verdict.LUCK:
            return Cause.LUCK
        if self.turn.points and not self.turn.taken:
            return Cause.CHOICE
        if self.verdict == Verdict.SLIP:
            return Cause.MEMORY
        return Cause.CHOICE if self.verdict == Verdict.MISTAKE else Cause.GAMBLE


def judge(game: Game) -> list[JudgedTurn]:
    """In a finished solo game the losses add up to the target less the score.

    Two players are judged as one, on the points that they leave for both.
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
        same_table = not turn.taken and turns_after is None
        after = best if same_table else best_left(board, gone_after, turns_after)
        loss = best.weight - turn.points * turn.taken - after.weight
        unseen = everything - seen - (pair if rules.optional else {turn.first})
        safe = safe_cards(board, turn.first, seen - gone)
        verdict = _verdict(turn, loss, seen, unseen, safe)
        forced = bool(loss and turn.taken and rules.optional) and (
            best.weight - best_left(board, gone, turns_after).weight >= loss
        )
        judged.append(
            JudgedTurn(
                number, turn, verdict, loss, gone, seen, unseen, safe, turns_left, best, forced
            )
        )
        gone, seen, turns_left, best = gone_after, seen | pair, turns_after, after
    return judged


class SwapStep(NamedTuple):
    """One move of the swap round: a swap, an undo, or a hint that counted."""

    action: Action
    cards: tuple[int, ...]  # the two that traded places
    layout: Layout  # after the move
    score: int
    gain: int


def swap_history(game: Game) -> list[SwapStep]:
    """List what was done in the swap round, in order."""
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
    """Those of the `known` cards that can follow `first` without making a pair."""
    points = board.weights[first]
    return tuple([card for card in sorted(known) if card != first and not points[card]])


def costliest(turns: Sequence[JudgedTurn]) -> JudgedTurn | None:
    """The earliest of the turns that lost most; None if nothing was lost."""
    return max((turn for turn in turns if turn.loss), key=lambda turn: turn.loss, default=None)


def _verdict(
    turn: Turn, loss: int, seen: frozenset[int], unseen: frozenset[int], safe: Sequence[int]
) -> Verdict:
    if not turn.taken:
        return Verdict.SLIP if turn.first in seen and turn.second in seen else Verdict.LOOK
    blind = turn.second in unseen
    if not loss:
        return Verdict.FLUKE if blind else Verdict.SOUND
    if blind and not safe:
        return Verdict.LUCK
    return Verdict.GAMBLE if unseen else Verdict.MISTAKE
