"""The game's modes, moves and state, and the rules that say what each move does.

A `Game` is immutable. Every move, whether by a person or a program, goes through the function
`play`, which returns a new `Game`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache, reduce
from itertools import combinations, takewhile
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.game.board import Board
from webapp.game.swaps import Layout, row_mate, score_of, shortest_way, swapped

# Loading a stored game replays its moves, so their number needs a bound.
MAX_MOVES = 2000
STALEMATE_TURNS = 6
MOST_OVER_PAR_FOR_TWO_STARS = 3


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
    SWAP = auto()
    FINISH = auto()


class BoardKind(StrEnum):
    CONNECTED = auto()
    CLEARING = auto()
    TACTICAL = auto()


class IllegalMove(InputError):
    """The error raised when a move is well formed, but the rules do not allow it at this point.

    A malformed move raises a plain InputError instead.
    """


@dataclass(frozen=True)
class Rules:
    mode: Mode
    boards: BoardKind = BoardKind.CONNECTED
    optional: bool = False  # a pair is offered, and there are as many turns as cards
    face_up: bool = False  # every card shows, and there are undo and hints
    players: int = 1
    names_only: bool = False  # a card shows its kit only once it is taken; an option of any mode
    swaps: bool = False  # flips that end short of the target are followed by the swap round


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
SWAP_MODES = Mode.CLASSIC, Mode.RELAXED  # the modes in which a player can ask for the swap round


@dataclass(frozen=True)
class Move:
    action: Action
    position: int | None = None
    player: int | None = None  # None for whoever is to move
    other: int | None = None  # the second card of a swap


class Turn(NamedTuple):
    first: int
    second: int
    points: int  # 0 for a miss
    taken: bool
    player: int = 0


class SwapRound(NamedTuple):
    """The state of the swap round, which some games have after the cards have been flipped.

    The cards lie face up in rows of two, and the player swaps cards to raise the rows' total score.
    """

    start: Layout
    layout: Layout
    best: Layout  # the first layout with the highest score so far
    undoable: tuple[tuple[int, int], ...] = ()  # the swaps that have not been taken back
    swaps: int = 0  # undone ones included
    hints: int = 0
    hinted: bool = False  # a hint has been given for this layout


class Game(NamedTuple):
    board: Board
    rules: Rules
    moves: tuple[Move, ...] = ()
    turns: tuple[Turn, ...] = ()
    first: int | None = None  # the card that opened the turn in progress
    offer: int | None = None  # the points of the last turn's pair, until it is taken or left
    taken: frozenset[int] = frozenset()
    score: int = 0  # of all players together
    over: bool = False
    swap_round: SwapRound | None = None  # once it has begun

    @property
    def version(self) -> int:
        return len(self.moves)

    @property
    def last_action(self) -> Action | None:
        return self.moves[-1].action if self.moves else None

    @property
    def face_up(self) -> tuple[int, ...]:
        """Return the positions of the cards that have been turned up but not taken.

        Before any move, these are the opening cards, if the board has any. During a turn, it is
        the card flipped first. After a turn that took no pair, both of its cards stay up until
        the next flip.
        """
        if not self.moves:
            return self.board.opening
        if self.first is not None:
            return (self.first,)
        if self.turns and not (last := self.turns[-1]).taken:
            return last.first, last.second
        return ()

    @property
    def seen(self) -> frozenset[int]:
        """Return the positions of all cards that have been face up so far, taken or not."""
        if self.rules.face_up or self.swap_round:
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
        """Return the index, 0 or 1, of the player to move. Taking a pair earns another turn."""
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
        """Return the index, 0 or 1, of the player who won this two-player game.

        Return None if the game is a solo game, is not over yet, or was drawn.
        """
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
        """Say whether the player may take back a move now.

        In the swap round, a swap can be undone until the game is over. Outside the swap round,
        only a Puzzle allows undoing. A Puzzle allows it even after the game is over, unless the
        target was reached.
        """
        if self.swap_round:
            return bool(self.swap_round.undoable) and not self.over
        begun = self.first is not None or bool(self.taken)
        return self.rules.face_up and begun and not (self.over and self.score == self.board.target)

    @property
    def best_score(self) -> int:
        """Return the highest score that this game has had at any point so far.

        It differs from the present score only in the swap round, where a swap can lose points.
        """
        return score_of(self.board.weights, self.swap_round.best) if self.swap_round else self.score

    @property
    def swaps(self) -> int:
        return self.swap_round.swaps if self.swap_round else 0

    @property
    def hints(self) -> int:
        return self.swap_round.hints if self.swap_round else 0

    @property
    def slips(self) -> int:
        return sum(find_slips(self))

    @property
    def fewest_swaps(self) -> int | None:
        """Return par: the fewest swaps that reach the target from the start of the swap round.

        Return 0 if the player reached the target by flipping, before any swap round began.
        Return None while cards are still being flipped, or if the rules have no swap round.
        """
        if self.swap_round:
            return len(shortest_way(self.board.weights, self.swap_round.start))
        return 0 if self.rules.swaps and self.over else None

    @property
    def over_par(self) -> int | None:
        """Return how far the player was from perfect play, where 0 is perfect.

        Start with the number of swaps made beyond par. Add one for each hint, and one for each
        wasted turn. A turn is wasted if it takes no pair and shows no new card.

        Return None if the rules have no swap round, or if the target has not been reached.
        """
        if not self.rules.swaps or self.score < self.board.target:
            return None
        return max(0, self.slips + self.hints + self.swaps - (self.fewest_swaps or 0))


def par_stars(over_par: int | None, assisted: bool) -> int:
    """Return the stars, 0 to 3, for a finished game whose rules include the swap round.

    `over_par` is the game's `Game.over_par`: its extra swaps, hints and wasted turns.

    - 3 stars: `over_par` is 0.
    - 2 stars: it is from 1 to `MOST_OVER_PAR_FOR_TWO_STARS`.
    - 1 star: it is higher.
    - 0 stars: it is None, which means that the target was not reached.

    `assisted` means that the player had help, such as the coach. It limits the result to 1.
    """
    if over_par is None:
        return 0
    if assisted or over_par > MOST_OVER_PAR_FOR_TWO_STARS:
        return 1
    return 2 if over_par else 3


@cache
def rules_of(mode: Mode, names_only: bool = False, swaps: bool = False) -> Rules:
    """Return the rules for a game mode, with two optional variations.

    `names_only` makes the cards show only the weapons' names, and `swaps` adds the swap round.

    A Daily with `swaps` is played like the Classic mode: a flipped pair is always taken, and turns
    are unlimited. In a Daily without `swaps`, a pair may be declined, and turns are limited.
    """
    base = MODES[Mode.CLASSIC if swaps and mode == Mode.DAILY else mode]
    return replace(base, mode=Mode(mode), names_only=names_only, swaps=swaps)


def new_game(board: Board, rules: Rules) -> Game:
    """Return a game on `board` with no moves yet.

    If `board.in_rows` is true, there are no cards to flip, and the game begins at the swap round.
    """
    game = Game(board, rules)
    return _begin_swaps(game) if board.in_rows else game


def read_mode(text: str) -> Mode:
    if text not in MODES:
        raise InputError("The mode must be one of: %(modes)s.", modes=", ".join(Mode))
    return Mode(text)


def read_action(text: str) -> Action:
    if text not in tuple(Action):
        raise InputError("The action must be one of: %(actions)s.", actions=", ".join(Action))
    return Action(text)


def play(game: Game, move: Move) -> Game:
    """Return the game as it is after `move`, leaving `game` itself unchanged.

    Raise `InputError` if the move is malformed, or its subclass `IllegalMove` if the rules forbid
    it.
    """
    check_form(game, move)
    if game.over and not (move.action == Action.UNDO and game.can_undo):
        raise IllegalMove("This game is over.")
    if game.version >= MAX_MOVES and move.action != Action.FINISH:
        raise IllegalMove("This game has reached %(limit)s moves. Deal a new one.", limit=MAX_MOVES)
    if game.swap_round:
        return _play_in_rows(game, game.swap_round, move)
    if move.action in (Action.SWAP, Action.FINISH):
        if game.rules.swaps:
            raise IllegalMove("The swap round begins when no pair is left to flip.")
        raise IllegalMove("This game has no swap round.")
    if move.position is not None:
        return _flip(game, move, move.position)
    game = game._replace(moves=(*game.moves, move))
    if move.action in (Action.TAKE, Action.LEAVE):
        return _decide(game, take=move.action == Action.TAKE)
    if move.action in (Action.RESIGN, Action.CLAIM):
        return _concede(game, move)
    if not game.rules.face_up:
        raise IllegalMove("Undo and hints need every card to be face up.")
    return _undo(game) if move.action == Action.UNDO else game._replace(first=None)


def replay(board: Board, rules: Rules, moves: Iterable[Move]) -> Game:
    return reduce(play, moves, new_game(board, rules))


def rewound(game: Game, turns: int) -> Game:
    """Return a solo game as it stood after its first `turns` turns.

    The result is built by replaying those turns in a new game. So its `moves` include no
    hints, no undos and no moves that were undone.
    """
    moves: list[Move] = []
    for turn in game.turns[:turns]:
        moves += Move(Action.FLIP, turn.first), Move(Action.FLIP, turn.second)
        if game.rules.optional and turn.points:
            moves.append(Move(Action.TAKE if turn.taken else Action.LEAVE))
    return replay(game.board, game.rules, moves)


def check_form(game: Game, move: Move) -> None:
    """Raise an `InputError` if the move's card positions do not suit its action.

    A flip needs one position on the board, a swap two different ones, and other actions take none.
    """
    cards = range(len(game.board.cards))
    if move.action == Action.SWAP:
        if move.position not in cards or move.other not in cards or move.position == move.other:
            raise InputError(
                "A swap needs two different positions from 0 to %(last)s.", last=cards[-1]
            )
    elif move.action != Action.FLIP:
        if move.position is not None:
            raise InputError("Only a flip takes a position.")
    elif move.position not in cards:
        raise InputError("A flip needs a position from 0 to %(last)s.", last=cards[-1])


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
    if game.first is None:
        return game._replace(moves=moves, first=position, offer=None)
    points = game.board.weights[game.first][position]
    turns = (*game.turns, Turn(game.first, position, points, False, game.player))
    game = game._replace(moves=moves, turns=turns, first=None, offer=points or None)
    if not points:
        return game._replace(over=True) if game.turns_left == 0 or _stalemate(game) else game
    return game if game.rules.optional else _decide(game, take=True)


def _decide(game: Game, take: bool) -> Game:
    if game.offer is None:
        raise IllegalMove("No pair is on offer.")
    if not take:
        return game._replace(offer=None, over=game.turns_left == 0)
    last = game.turns[-1]
    turns = (*game.turns[:-1], last._replace(taken=True))
    taken, score = game.taken | {last.first, last.second}, game.score + last.points
    game = game._replace(turns=turns, offer=None, taken=taken, score=score)
    if game.turns_left != 0 and has_pair(game):
        return game
    if game.rules.swaps and score < game.board.target:
        return _begin_swaps(game)
    return game._replace(over=True)


def layout_of_pairs(game: Game) -> Layout:
    """Return the cards' positions, reordered so that each pair that was taken lies side by side.

    The pairs come first, in the order in which they were taken, and then the cards that are left.
    For example, if only cards 1 and 3 of four were taken, the result is (1, 3, 0, 2).
    """
    pairs = [card for turn in game.turns if turn.taken for card in (turn.first, turn.second)]
    return (*pairs, *game.remaining)


def _begin_swaps(game: Game) -> Game:
    layout = layout_of_pairs(game)
    score = score_of(game.board.weights, layout)
    begun = SwapRound(start=layout, layout=layout, best=layout)
    return game._replace(swap_round=begun, score=score, over=score == game.board.target)


def _play_in_rows(game: Game, state: SwapRound, move: Move) -> Game:
    points = game.board.weights
    if move.action == Action.HINT:
        state = state._replace(hints=state.hints + (not state.hinted), hinted=True)
    elif move.action == Action.FINISH:
        state = state._replace(layout=state.best, hinted=False)
    elif move.action == Action.UNDO:
        if not state.undoable:
            raise IllegalMove("There is no swap to take back.")
        layout = swapped(state.layout, *state.undoable[-1])
        state = state._replace(layout=layout, undoable=state.undoable[:-1], hinted=False)
    elif move.position is not None and move.other is not None:
        if row_mate(state.layout, move.position) == move.other:
            raise IllegalMove("Those two cards are in one row. Swap cards of different rows.")
        layout = swapped(state.layout, move.position, move.other)
        best = max(state.best, layout, key=lambda each: score_of(points, each))
        undoable = (*state.undoable, (move.position, move.other))
        state = SwapRound(state.start, layout, best, undoable, state.swaps + 1, state.hints)
    else:
        raise IllegalMove("The cards are in rows now. Swap two of them, or finish.")
    score = score_of(points, state.layout)
    over = move.action == Action.FINISH or score == game.board.target
    return game._replace(moves=(*game.moves, move), swap_round=state, score=score, over=over)


def _stalemate(game: Game) -> bool:
    """Say whether a two-player game should end because neither player is making progress.

    That is so when the last `STALEMATE_TURNS` turns took no pair and showed no new card.
    Without this rule, both players could flip known cards forever, to avoid showing the
    opponent a new one.
    """
    return game.rules.players > 1 and stale_turns(game) >= STALEMATE_TURNS


def find_slips(game: Game) -> list[bool]:
    """Return a flag for each turn, which is True if the turn was wasted.

    A wasted turn, or slip, flips two cards that had both been seen before and takes no pair.
    """
    seen = set(game.board.opening)
    slips = []
    for turn in game.turns:
        slips.append(not turn.taken and turn.first in seen and turn.second in seen)
        seen.update((turn.first, turn.second))
    return slips


def stale_turns(game: Game) -> int:
    """Count how many turns in a row have been wasted, going back from the latest turn.

    A turn is wasted if it takes no pair and shows no new card.
    """
    return len(list(takewhile(bool, reversed(find_slips(game)))))


def _undo(game: Game) -> Game:
    """Return a Puzzle game with its last picked card or last taken pair put back.

    If the player has picked only the first card of a turn, cancel that pick. Otherwise put
    back the last pair that was taken. The turn that took it is removed from `turns`, and so
    are all later turns.

    Raise `IllegalMove` if there is nothing to undo.
    """
    if not game.can_undo:
        raise IllegalMove("There is no card or pair to put back.")
    if game.first is not None:
        return game._replace(first=None)
    index = max(index for index, turn in enumerate(game.turns) if turn.taken)
    turn = game.turns[index]
    return game._replace(
        turns=game.turns[:index],
        taken=game.taken - {turn.first, turn.second},
        score=game.score - turn.points,
        over=False,
    )


def _concede(game: Game, move: Move) -> Game:
    """End a two-player game because a player resigns, or claims a win over an absent opponent.

    The rules have no clock, so the caller decides when a game may be claimed.
    """
    if game.rules.players == 1:
        raise IllegalMove("Only a game for two can be resigned or claimed.")
    if move.action == Action.CLAIM and move.player in (None, game.player):
        raise IllegalMove("It is your turn, so there is nothing to claim.")
    return game._replace(first=None, over=True)
