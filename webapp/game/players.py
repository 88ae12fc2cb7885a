"""Simulated players for solo games, to measure what kind of play a board or a roster rewards.

They make their moves under the same rules as people do. They do not cheat: they look up points only
between cards that they remember.
"""

import random
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import combinations
from typing import NamedTuple

from webapp.game.board import Board
from webapp.game.reach import best_left
from webapp.game.rules import MAX_MOVES, MODES, Action, Game, Mode, Move, Rules, new_game, play
from webapp.game.swaps import Layout, Points, score_of, shortest_way, swapped


class Style(StrEnum):
    """How a simulated player chooses cards to flip."""

    RANDOM = auto()  # remembers nothing
    GREEDY = auto()  # sees every card, and takes the highest pair left
    EAGER = auto()  # takes the highest pair that it remembers, or else turns new cards
    CAREFUL = auto()  # misses on purpose until its memory is full, then takes the best pairs


def simulate(
    board: Board,
    style: Style,
    rng: random.Random,
    memory: int | None = None,
    mode: Mode = Mode.CLASSIC,
) -> Game:
    """Have a simulated player play `board` to the end, with no swap round, and return the game.

    `style` is the player's strategy, such as flipping at random, and `mode` selects the game's
    rules. `memory` is how many cards the player remembers between turns. None means all of them.
    """
    game = Game(board, MODES[mode])
    player = _Player(game, style, 0 if style == Style.RANDOM else memory, rng)
    while not game.over and game.version + 3 <= MAX_MOVES:
        game = player.take_turn(game)
    return game


class Person(NamedTuple):
    """The skill of a simulated player, for games with the swap round.

    `memory` is how many cards they remember between turns. `lookahead` is how many swaps
    ahead they think. If `lookahead` is 0, they choose their swaps at random.
    """

    memory: int  # cards kept between turns
    lookahead: int  # swaps thought through before making one; 0 plays at random


RANDOM_PERSON = Person(memory=0, lookahead=0)
ORDINARY_PERSON = Person(memory=4, lookahead=1)
MOST_RANDOM_SWAPS = 30


def simulate_person(board: Board, rules: Rules, person: Person, rng: random.Random) -> Game:
    """Simulate a human playing a whole game with the swap round, and return the finished game.

    The player remembers up to `person.memory` cards. They take any pair that they
    remember, and otherwise flip a card that they do not remember.

    In the swap round, they look for a way to beat their best score so far in at most
    `person.lookahead` swaps. If they find none, they take a hint. If `person.lookahead`
    is 0, they swap at random instead.
    """
    game = new_game(board, rules)
    player = _Player(game, Style.EAGER, person.memory, rng, reads_marks=person.lookahead > 0)
    while not (game.over or game.swap_round) and game.version + 3 <= MAX_MOVES:
        game = player.take_turn(game)
    while game.swap_round and not game.over:
        layout = game.swap_round.layout
        if game.version + person.lookahead + 2 > MAX_MOVES or (
            not person.lookahead and game.swaps == MOST_RANDOM_SWAPS
        ):
            return play(game, Move(Action.FINISH))
        if not person.lookahead:
            plan: Sequence[tuple[int, int]] = [rng.choice(list(_possible_swaps(layout)))]
        else:
            # A hinted swap can lose points for the moment, and must not be taken straight back.
            plan = best_swaps(board.weights, layout, person.lookahead, game.best_score)
        if not plan:
            game, plan = play(game, Move(Action.HINT)), shortest_way(board.weights, layout)[:1]
        for a, b in plan:
            game = play(game, Move(Action.SWAP, a, other=b))
    return game


def best_swaps(
    points: Points, layout: Layout, depth: int, score: int
) -> tuple[tuple[int, int], ...]:
    """Find the shortest sequence of swaps that makes `layout` score more than `score`.

    `points` is the matrix of points between cards. Each swap is given as the two cards to exchange.
    If several sequences are equally short, return the one that scores most. Return () if it would
    take more than `depth` swaps.
    """
    ways: dict[Layout, tuple[tuple[int, int], ...]] = {layout: ()}
    for _ in range(depth):
        ways = {
            swapped(before, *swap): (*way, swap)
            for before, way in ways.items()
            for swap in _possible_swaps(before)
        }
        best = max(ways, key=lambda each: score_of(points, each))
        if score_of(points, best) > score:
            return ways[best]
    return ()


def _possible_swaps(layout: Layout) -> Iterator[tuple[int, int]]:
    """Yield every swap that changes which cards share a row, as the two cards to exchange.

    Swaps with the same outcome are yielded only once. For rows (a, b) and (c, d), that leaves two:
    a with c, and a with d.
    """
    for first, second in combinations(range(0, len(layout), 2), 2):
        yield layout[first], layout[second]
        yield layout[first], layout[second + 1]


class _Player:
    """A simulated player who flips cards, and who does not play the swap round.

    It remembers up to `memory` cards (all, if None), and forgets first the one that it has known
    longest. `style` is its strategy for choosing cards.
    """

    def __init__(
        self,
        game: Game,
        style: Style,
        memory: int | None,
        rng: random.Random,
        reads_marks: bool = False,
    ) -> None:
        self.board, self.style, self.rng = game.board, style, rng
        self.never_seen = set(game.remaining) - game.seen if reads_marks else set()
        self.left = game.remaining
        sees_all = style == Style.GREEDY or (game.rules.face_up and style != Style.RANDOM)
        self.memory = len(self.left) if memory is None or sees_all else memory
        self.known = list(self.left if sees_all else self.board.opening)  # oldest first

    def take_turn(self, game: Game) -> Game:
        """Play one turn by flipping two cards, and return the updated game.

        If the cards pair and the rules let the player choose whether to take the pair, make that
        choice too.
        """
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
        """List the remembered pairs that this simulated player would take now, highest score first.

        For most styles, list every two remembered cards that pair.

        For `Style.CAREFUL`, list the pairs in the best matching of the remembered cards. This
        style waits before it takes anything, so list nothing until one of these is true:

        - The player's memory is full.
        - The player remembers every card on the table.
        - The player has no turns to spare.
        """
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
        """Say whether the simulated player has no turns to spare under the game's limit on turns.

        That is so when there are no more turns left than pairs still to take.
        """
        return game.turns_left is not None and game.turns_left + bool(game.offer) <= (
            len(self.left) // 2
        )

    def _second_card(self, game: Game, first: int) -> int:
        """Choose the second card to flip, when the player has no pair that they want to take.

        `first` is the position of the card already flipped. Return the position of a card
        that the player does not remember, except in two cases:

        - The player remembers every card. Then choose a card that does not pair with `first`.
          If all cards pair with `first`, choose the one that scores most.
        - The player's style is `CAREFUL`, and the rules do not allow leaving a pair. Then
          choose a remembered card that does not pair with `first`, if there is one.
        """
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
        """Choose a random card that the player does not remember, and return its position.

        The card is added to the player's memory. If the player was created with
        `reads_marks=True`, cards that have never been face up are chosen before forgotten ones.
        """
        unknown = [card for card in self.left if card not in self.known]
        card = self.rng.choice(sorted(self.never_seen) or unknown)
        self.never_seen.discard(card)
        self.known.append(card)
        return card
