"""Simulated players for solo games, to measure what a board or a roster rewards.

They move through the rules, and look up points only between cards that they remember.
"""

import random
from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import combinations

from webapp.game.board import Board
from webapp.game.reach import best_left
from webapp.game.rules import MAX_MOVES, MODES, Action, Game, Mode, Move, play


class Style(StrEnum):
    RANDOM = auto()  # remembers nothing
    GREEDY = auto()  # sees every card, and takes the highest pair left
    EAGER = auto()  # takes the highest pair that it remembers, or else turns new cards
    CAREFUL = auto()  # looks, missing on purpose, until it can hold no more; then takes the best


def simulate(
    board: Board,
    style: Style,
    rng: random.Random,
    memory: int | None = None,
    mode: Mode = Mode.CLASSIC,
) -> Game:
    """Play a board out. `memory` is how many cards are kept between turns; None is all."""
    game = Game(board, MODES[mode])
    player = _Player(game, style, 0 if style == Style.RANDOM else memory, rng)
    while not game.over and game.version + 3 <= MAX_MOVES:
        game = player.take_turn(game)
    return game


class _Player:
    def __init__(self, game: Game, style: Style, memory: int | None, rng: random.Random) -> None:
        self.board, self.style, self.rng = game.board, style, rng
        self.left = game.remaining
        sees_all = style == Style.GREEDY or (game.rules.face_up and style != Style.RANDOM)
        self.memory = len(self.left) if memory is None or sees_all else memory
        self.known = list(self.left if sees_all else self.board.opening)  # oldest first

    def take_turn(self, game: Game) -> Game:
        del self.known[: max(0, len(self.known) - self.memory)]
        wanted = self._wanted(game)
        first = wanted[0][0] if wanted else self._turn_new_card()
        wanted = wanted or self._wanted(game)
        partners = [b if a == first else a for a, b in wanted if first in (a, b)]
        second = partners[0] if partners else self._second_card(game, first)
        game = play(play(game, Move(Action.FLIP, first)), Move(Action.FLIP, second))
        if game.offer:
            take = partners or self.style != Style.CAREFUL or self._in_a_hurry(game)
            game = play(game, Move(Action.TAKE if take else Action.LEAVE))
        if game.turns[-1].taken:
            for card in first, second:
                self.left.remove(card)
                self.known.remove(card)
        return game

    def _wanted(self, game: Game) -> Sequence[tuple[int, int]]:
        """The remembered pairs that it would take now, highest first."""
        weights = self.board.weights
        if self.style != Style.CAREFUL:
            pairs = [(a, b) for a, b in combinations(self.known, 2) if weights[a][b]]
            self.rng.shuffle(pairs)
        elif len(self.known) >= min(self.memory, len(self.left)) or self._in_a_hurry(game):
            others = frozenset(range(len(weights))).difference(self.known)
            pairs = list(best_left(self.board, others, game.turns_left).pairs)
        else:
            return ()
        return sorted(pairs, key=lambda pair: -weights[pair[0]][pair[1]])

    def _in_a_hurry(self, game: Game) -> bool:
        return game.turns_left is not None and game.turns_left + bool(game.offer) <= (
            len(self.left) // 2
        )

    def _second_card(self, game: Game, first: int) -> int:
        points = self.board.weights[first]
        others = [card for card in self.known if card != first]
        safe = [card for card in others if not points[card]]
        all_known = len(self.known) == len(self.left)
        if safe and (all_known or (self.style == Style.CAREFUL and not game.rules.optional)):
            return safe[0]
        if all_known:
            return max(others, key=points.__getitem__)
        return self._turn_new_card()

    def _turn_new_card(self) -> int:
        card = self.rng.choice([card for card in self.left if card not in self.known])
        self.known.append(card)
        return card
