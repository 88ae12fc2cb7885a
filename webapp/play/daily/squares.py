"""A game as a square a turn. Squares name no card, no position and no points."""

from enum import StrEnum, auto

from webapp.game.rules import Game
from webapp.game.verdicts import JudgedTurn, judge


class Square(StrEnum):
    SOUND = auto()  # a pair taken without loss
    COSTLY = auto()  # a pair taken with loss
    LEFT = auto()
    MISS = auto()


def squares_of(game: Game) -> list[Square]:
    return list(map(_square, judge(game)))


def _square(judged: JudgedTurn) -> Square:
    if judged.turn.taken:
        return Square.COSTLY if judged.loss else Square.SOUND
    return Square.LEFT if judged.turn.points else Square.MISS
