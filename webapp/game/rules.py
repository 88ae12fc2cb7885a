"""The rules. `play` is the only way a game changes, for people and programs alike."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import reduce
from itertools import combinations
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.game.board import Board

# Loading a stored game replays its moves, so their number needs a bound.
MAX_MOVES = 2000
STALEMATE_TURNS = 6


class Mode(StrEnum):
    CLASSIC = auto()
    RELAXED = auto()
    TACTICS = auto()
    PUZZLE = auto()
    DAILY = auto()
    VERSUS = auto()


class Action(StrEnum):
    FLIP = auto()
    TAKE = auto()
    LEAVE = auto()
    UNDO = auto()
    HINT = auto()
    RESIGN = auto()
    CLAIM = auto()


class BoardKind(StrEnum):
    CONNECTED = auto()
    CLEARING = auto()
    TACTICAL = auto()


class IllegalMove(InputError):
    """A well-formed move that the rules forbid now. A malformed one is a plain InputError."""


@dataclass(frozen=True)
class Rules:
    mode: Mode
    boards: BoardKind = BoardKind.CONNECTED
    optional: bool = False  # a pair is offered, and there are as many turns as cards
    face_up: bool = False  # every card shows, and there are undo and hints
    players: int = 1
    names_only: bool = False  # a card shows its kit only once it is taken; an option of any mode


MODES = {
    rules.mode: rules
    for rules in (
        Rules(Mode.CLASSIC),
        Rules(Mode.RELAXED, BoardKind.CLEARING),
        Rules(Mode.TACTICS, BoardKind.TACTICAL, optional=True),
        Rules(Mode.PUZZLE, BoardKind.TACTICAL, face_up=True),
        Rules(Mode.DAILY, BoardKind.TACTICAL, optional=True),
        Rules(Mode.VERSUS, players=2),
    )
}


@dataclass(frozen=True)
class Move:
    action: Action
    position: int | None = None
    player: int | None = None  # None for whoever is to move


class Turn(NamedTuple):
    first: int
    second: int
    points: int  # 0 for a miss
    taken: bool
    player: int = 0


@dataclass(frozen=True)
class Game:
    board: Board
    rules: Rules
    moves: tuple[Move, ...] = ()
    turns: tuple[Turn, ...] = ()
    first: int | None = None  # the card that opened the turn in progress
    offer: int | None = None  # the points of the last turn's pair, until it is taken or left
    taken: frozenset[int] = frozenset()
    score: int = 0  # of all players together
    over: bool = False

    @property
    def version(self) -> int:
        return len(self.moves)

    @property
    def last_action(self) -> Action | None:
        return self.moves[-1].action if self.moves else None

    @property
    def face_up(self) -> tuple[int, ...]:
        """Cards turned but not taken. A miss, or a pair that was left, stays until a flip."""
        if not self.moves:
            return self.board.opening
        if self.first is not None:
            return (self.first,)
        if self.turns and not (last := self.turns[-1]).taken:
            return last.first, last.second
        return ()

    @property
    def seen(self) -> frozenset[int]:
        """Every card that has been face up, taken or not."""
        if self.rules.face_up:
            return frozenset(range(len(self.board.cards)))
        turned = [card for turn in self.turns for card in (turn.first, turn.second)]
        return frozenset((*self.board.opening, *turned, *self.face_up))

    @property
    def remaining(self) -> list[int]:
        return [position for position in range(len(self.board.cards)) if position not in self.taken]

    @property
    def turns_left(self) -> int | None:
        return len(self.board.cards) - len(self.turns) if self.rules.optional else None

    @property
    def player(self) -> int:
        """Who is to move. A pair earns another turn."""
        if not self.turns:
            return 0
        last = self.turns[-1]
        return last.player if last.taken else (last.player + 1) % self.rules.players

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(turn.points for turn in self.turns if turn.taken and turn.player == player)
            for player in range(self.rules.players)
        )

    @property
    def winner(self) -> int | None:
        """None in a solo game, before the end, and for a draw."""
        if not self.over or self.rules.players == 1:
            return None
        last = self.moves[-1]
        mover = self.player if last.player is None else last.player
        if last.action in (Action.RESIGN, Action.CLAIM):
            return mover if last.action == Action.CLAIM else 1 - mover
        first, second = self.scores
        return None if first == second else int(second > first)

    @property
    def can_undo(self) -> bool:
        """Also after the end, unless the target was reached."""
        begun = self.first is not None or bool(self.taken)
        return self.rules.face_up and begun and not (self.over and self.score == self.board.target)


def rules_of(mode: Mode, names_only: bool = False) -> Rules:
    return replace(MODES[mode], names_only=True) if names_only else MODES[mode]


def read_mode(text: str) -> Mode:
    if text not in MODES:
        raise InputError("The mode must be one of: %(modes)s.", modes=", ".join(Mode))
    return Mode(text)


def read_action(text: str) -> Action:
    if text not in tuple(Action):
        raise InputError("The action must be one of: %(actions)s.", actions=", ".join(Action))
    return Action(text)


def play(game: Game, move: Move) -> Game:
    """Apply a move and return the new game, or raise and change nothing."""
    check_form(game, move)
    if game.over and not (move.action == Action.UNDO and game.can_undo):
        raise IllegalMove("This game is over.")
    if game.version >= MAX_MOVES:
        raise IllegalMove("This game has reached %(limit)s moves. Deal a new one.", limit=MAX_MOVES)
    if move.position is not None:
        return _flip(game, move, move.position)
    game = replace(game, moves=(*game.moves, move))
    if move.action in (Action.TAKE, Action.LEAVE):
        return _decide(game, take=move.action == Action.TAKE)
    if move.action in (Action.RESIGN, Action.CLAIM):
        return _concede(game, move)
    if not game.rules.face_up:
        raise IllegalMove("Only a Puzzle has undo and hints.")
    return _undo(game) if move.action == Action.UNDO else replace(game, first=None)


def replay(board: Board, rules: Rules, moves: Iterable[Move]) -> Game:
    return reduce(play, moves, Game(board, rules))


def rewound(game: Game, turns: int) -> Game:
    """A solo game as it stood after this many turns, without its hints and undone pairs."""
    moves: list[Move] = []
    for turn in game.turns[:turns]:
        moves += Move(Action.FLIP, turn.first), Move(Action.FLIP, turn.second)
        if game.rules.optional and turn.points:
            moves.append(Move(Action.TAKE if turn.taken else Action.LEAVE))
    return replay(game.board, game.rules, moves)


def check_form(game: Game, move: Move) -> None:
    if move.action != Action.FLIP:
        if move.position is not None:
            raise InputError("Only a flip takes a position.")
    elif move.position is None or not 0 <= move.position < len(game.board.cards):
        raise InputError(
            "A flip needs a position from 0 to %(last)s.", last=len(game.board.cards) - 1
        )


def has_pair(game: Game) -> bool:
    return any(game.board.weights[a][b] for a, b in combinations(game.remaining, 2))


def _flip(game: Game, move: Move, position: int) -> Game:
    if move.player is not None and move.player != game.player:
        raise IllegalMove("It is not your turn.")
    if position in game.taken:
        raise IllegalMove("That card is already taken.")
    if position == game.first:
        raise IllegalMove("That card is already face up. Pick another.")
    if game.turns_left == 0:
        raise IllegalMove("No turns are left. Take this pair or leave it.")
    moves = (*game.moves, move)
    # Loading a game replays every flip, and `replace` would double the cost of that.
    board, rules, taken, score = game.board, game.rules, game.taken, game.score
    if game.first is None:
        return Game(board, rules, moves, game.turns, position, None, taken, score)
    points = board.weights[game.first][position]
    turns = (*game.turns, Turn(game.first, position, points, False, game.player))
    game = Game(board, rules, moves, turns, None, points or None, taken, score)
    if not points:
        return replace(game, over=True) if game.turns_left == 0 or _stalemate(game) else game
    return game if rules.optional else _decide(game, take=True)


def _decide(game: Game, take: bool) -> Game:
    if game.offer is None:
        raise IllegalMove("No pair is on offer.")
    if not take:
        return replace(game, offer=None, over=game.turns_left == 0)
    last = game.turns[-1]
    turns = (*game.turns[:-1], last._replace(taken=True))
    taken, score = game.taken | {last.first, last.second}, game.score + last.points
    game = replace(game, turns=turns, offer=None, taken=taken, score=score)
    return game if game.turns_left != 0 and has_pair(game) else replace(game, over=True)


def _stalemate(game: Game) -> bool:
    """Two players could otherwise flip known cards for ever, to give nothing away."""
    return game.rules.players > 1 and stale_turns(game) >= STALEMATE_TURNS


def stale_turns(game: Game) -> int:
    """How many turns in a row, up to now, have taken no pair and shown no new card."""
    seen: set[int] = set()
    run = 0
    for turn in game.turns:
        flipped = {turn.first, turn.second}
        run = run + 1 if not turn.taken and flipped <= seen else 0
        seen |= flipped
    return run


def _undo(game: Game) -> Game:
    """Put back the chosen card, or else the last pair along with the misses since."""
    if not game.can_undo:
        raise IllegalMove("There is no card or pair to put back.")
    if game.first is not None:
        return replace(game, first=None)
    index = max(index for index, turn in enumerate(game.turns) if turn.taken)
    turn = game.turns[index]
    return replace(
        game,
        turns=game.turns[:index],
        taken=game.taken - {turn.first, turn.second},
        score=game.score - turn.points,
        over=False,
    )


def _concede(game: Game, move: Move) -> Game:
    """The rules have no clock: the caller decides when a game may be claimed."""
    if game.rules.players == 1:
        raise IllegalMove("Only a game for two can be resigned or claimed.")
    if move.action == Action.CLAIM and move.player in (None, game.player):
        raise IllegalMove("It is your turn, so there is nothing to claim.")
    return replace(game, first=None, over=True)
