"""The rules. `play` is the only way a game changes, for people and programs alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations

from webapp.core.errors import InputError
from webapp.game.board import Board

ACTIONS = ("flip", "take", "leave")
# A stored game is replayed for every request, so its length needs a bound.
MAX_MOVES = 2000


class IllegalMove(InputError):
    """A well-formed move that the rules forbid now. A malformed one is a plain InputError."""


@dataclass(frozen=True)
class Rules:
    mode: str


MODES = {"classic": Rules("classic")}


@dataclass(frozen=True)
class Move:
    action: str
    position: int | None = None


@dataclass(frozen=True)
class Turn:
    first: int
    second: int
    points: int  # 0 for a miss
    taken: bool


@dataclass(frozen=True)
class Game:
    board: Board
    rules: Rules
    moves: tuple[Move, ...] = ()
    turns: tuple[Turn, ...] = ()
    first: int | None = None  # the card that opened the turn in progress
    taken: frozenset[int] = frozenset()
    score: int = 0
    over: bool = False

    @property
    def version(self) -> int:
        return len(self.moves)

    @property
    def face_up(self) -> tuple[int, ...]:
        """Cards showing but not taken. A miss stays until the next flip."""
        if self.first is not None:
            return (self.first,)
        if self.turns and not (last := self.turns[-1]).taken:
            return last.first, last.second
        return ()


def play(game: Game, move: Move) -> Game:
    """Apply a move and return the new game, or raise and change nothing."""
    _check_form(game, move)
    if game.over:
        raise IllegalMove("This game is over.")
    if game.version >= MAX_MOVES:
        raise IllegalMove("This game has reached %(limit)s moves. Deal a new one.", limit=MAX_MOVES)
    if move.position is None:
        raise IllegalMove("No pair is on offer.")
    return _flip(game, move, move.position)


def replay(board: Board, rules: Rules, moves: Iterable[Move]) -> Game:
    return reduce(play, moves, Game(board, rules))


def _check_form(game: Game, move: Move) -> None:
    if move.action not in ACTIONS:
        raise InputError("The action must be one of: %(actions)s.", actions=", ".join(ACTIONS))
    if move.action != "flip":
        if move.position is not None:
            raise InputError("Only a flip takes a position.")
    elif move.position is None or not 0 <= move.position < len(game.board.cards):
        raise InputError(
            "A flip needs a position from 0 to %(last)s.", last=len(game.board.cards) - 1
        )


def _flip(game: Game, move: Move, position: int) -> Game:
    if position in game.taken:
        raise IllegalMove("That card is already taken.")
    if position == game.first:
        raise IllegalMove("That card is already face up. Pick another.")
    moves = (*game.moves, move)
    if game.first is None:
        return replace(game, moves=moves, first=position)
    points = game.board.weights[game.first][position]
    turn = Turn(game.first, position, points, taken=points > 0)
    taken = game.taken | {game.first, position} if points else game.taken
    return replace(
        game,
        moves=moves,
        turns=(*game.turns, turn),
        first=None,
        taken=taken,
        score=game.score + points,
        over=turn.taken and not _has_pair(game.board, taken),
    )


def _has_pair(board: Board, taken: frozenset[int]) -> bool:
    left = [position for position in range(len(board.cards)) if position not in taken]
    return any(board.weights[a][b] for a, b in combinations(left, 2))
