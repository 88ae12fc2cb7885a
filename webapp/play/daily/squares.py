"""Summarises a player's daily game as lines of coloured squares, which they can send to friends.

Each square says how a turn, swap or hint went. The summary gives away no card, position or points.
"""

from enum import StrEnum, auto

from webapp.game.rules import Action, Game, find_slips
from webapp.game.verdicts import JudgedTurn, judge, swap_history


class Square(StrEnum):
    PAIR = auto()
    MISS = auto()
    SLIP = auto()
    GAIN = auto()  # a swap that raised the score
    SWAP = auto()  # any other swap
    HINT = auto()
    # Days without the swap round tell their pairs apart.
    SOUND = auto()  # a pair taken without loss
    COSTLY = auto()  # a pair taken with loss
    LEFT = auto()


def squares_of(game: Game) -> list[list[Square]]:
    """Summarise a game as lines of coloured squares, which a player can share without spoilers.

    The first line has a square for each turn, whose colour says how the turn went. If there were
    swaps or hints in a swap round, a second line has a square for each of those.
    """
    if not game.rules.swaps:
        return [list(map(_judged_square, judge(game)))]
    flips = [
        Square.PAIR if turn.taken else Square.SLIP if slipped else Square.MISS
        for turn, slipped in zip(game.turns, find_slips(game), strict=True)
    ]
    swaps = [
        Square.HINT if step.action == Action.HINT else Square.GAIN if step.gain > 0 else Square.SWAP
        for step in swap_history(game)
        if step.action != Action.UNDO
    ]
    return [flips, swaps] if swaps else [flips]


def _judged_square(judged: JudgedTurn) -> Square:
    if judged.turn.taken:
        return Square.COSTLY if judged.loss else Square.SOUND
    return Square.LEFT if judged.turn.points else Square.MISS
