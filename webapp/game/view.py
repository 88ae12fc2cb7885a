"""What a player may see. Pages and JSON get this, so a face-down card has no way to leak."""

from dataclasses import dataclass
from typing import Literal

from webapp.game.roster import Card, Slot
from webapp.game.rules import Game
from webapp.game.scoring import shared_slots

CardState = Literal["down", "up", "taken"]


@dataclass(frozen=True)
class CardView:
    position: int
    state: CardState
    card: Card | None  # None while it is face down and the game goes on
    matched: tuple[Slot, ...] = ()  # what it shared with the card it was taken with


@dataclass(frozen=True)
class PairView:
    positions: tuple[int, int]
    cards: tuple[Card, Card]
    shared: tuple[Slot, ...]
    points: int  # 0 for a miss


@dataclass(frozen=True)
class GameView:
    mode: str
    version: int
    over: bool
    score: int
    target: int
    best_clear: int
    turns: int
    cards: tuple[CardView, ...]
    pairs: tuple[PairView, ...]  # taken, in order
    first: CardView | None  # the card that opened the turn in progress
    last_turn: PairView | None  # until the next flip
    best_pairs: tuple[PairView, ...]  # empty until the game is over

    @property
    def share(self) -> int:
        """Per cent of the target, rounded down so that 100 means all of it."""
        return 100 * self.score // self.target

    @property
    def stranded(self) -> tuple[CardView, ...]:
        return tuple(card for card in self.cards if self.over and card.state != "taken")


def view_of(game: Game) -> GameView:
    board, face_up = game.board, game.face_up

    def pair(a: int, b: int) -> PairView:
        cards = board.cards[a], board.cards[b]
        return PairView((a, b), cards, shared_slots(*cards), board.weights[a][b])

    pairs = tuple(pair(turn.first, turn.second) for turn in game.turns if turn.taken)
    matched = {position: taken.shared for taken in pairs for position in taken.positions}

    def card(position: int) -> CardView:
        if position in game.taken:
            return CardView(position, "taken", board.cards[position], matched[position])
        if position in face_up:
            return CardView(position, "up", board.cards[position])
        return CardView(position, "down", board.cards[position] if game.over else None)

    cards = tuple(map(card, range(len(board.cards))))
    last = game.turns[-1] if game.turns and game.first is None else None
    return GameView(
        mode=game.rules.mode,
        version=game.version,
        over=game.over,
        score=game.score,
        target=board.target,
        best_clear=board.best_clear,
        turns=len(game.turns),
        cards=cards,
        pairs=pairs,
        first=None if game.first is None else cards[game.first],
        last_turn=pair(last.first, last.second) if last else None,
        best_pairs=tuple(pair(a, b) for a, b in board.pairs) if game.over else (),
    )
