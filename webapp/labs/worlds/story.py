"""The data for the worlds lab's story: a half-played board and the worlds that fit it.

It also measures how far two simple sampling methods are from the true chances.
"""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import cycle, islice

import numpy as np

from webapp.core.worlds import Chances, Worlds
from webapp.game.deal import DEFAULT_SIZE, deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import Card
from webapp.game.rules import MODES, Game, Mode
from webapp.game.view import view_of
from webapp.labs.worlds.grid import Cell, Setup
from webapp.labs.worlds.tasks import GLANCED_WORLDS, is_quick
from webapp.play.coach.odds import Cells, Clues, candidates, clues_of, draw_sets
from webapp.rosters.service import nearest_size

FRAMES = 6  # worlds that the picture cycles through; the style sheet has a keyframe for each
DEALS_TRIED = 60
MOST_SUBS, MOST_SPECIALS = 4, 5  # a larger matrix would leave a phone's first screen
BIAS_SIZES = 2, 3, 6, 12
BIAS_SAMPLES = 50_000


@dataclass(frozen=True)
class ImaginedWorld:
    """One way that the unseen cards could lie."""

    cards: dict[int, Card]  # by position
    cells: Counter[Cell]  # the same cards, counted by the matrix's row and column


@dataclass(frozen=True)
class HalfPlayed:
    """A board in mid-game, with some cards face up and the rest unseen.

    Its counts and chances come from `clues` alone, which is what the player knows.
    """

    graph: RosterGraph
    clues: Clues
    faces: Mapping[int, Card]  # by position, the cards that are face up
    unseen: Mapping[int, Card]  # by position, what a flip would turn up

    def flipped(self, position: int) -> "HalfPlayed":
        """Return a copy of the board with the unseen card at `position` turned up.

        A sub or special with no unseen card left stays in the clues, with a count of zero.
        """
        card = self.unseen[position]
        unseen = {other: under for other, under in self.unseen.items() if other != position}
        return HalfPlayed(
            self.graph, self.clues.after_seeing(card), {**self.faces, position: card}, unseen
        )

    @cached_property
    def candidates(self) -> Cells:
        return candidates(self.clues, self.graph.roster)

    @cached_property
    def setup(self) -> Setup:
        rows, cols = ([n for _, n in tally] for tally in (self.clues.subs, self.clues.specials))
        stock = [[len(cell) for cell in row] for row in self.candidates]
        return replace(Setup.of_totals(rows, cols), stock=stock)

    @cached_property
    def count(self) -> int | None:
        """Count the worlds that fit, or return None if that would take too long."""
        return self.setup.worlds().count() if is_quick(self.setup) else None

    @cached_property
    def chances(self) -> Chances:
        worlds = self.setup.worlds()
        if self.count is None:
            return Chances.from_samples(worlds.sample(GLANCED_WORLDS, seed=1))
        return worlds.chances()

    @property
    def most_open_cell(self) -> Cell:
        """Return the cell whose chance of holding a card is nearest to a half."""
        empty = self.chances.table[:, :, 0]
        row, column = divmod(int(np.abs(empty - 0.5).argmin()), empty.shape[1])
        return row, column

    def imagine(self) -> list[ImaginedWorld]:
        """Sample `FRAMES` worlds, and put each one's cards on the unseen positions at random.

        The worlds are all different if there are enough.
        """
        rng = random.Random(1)
        rows, columns = (
            {part.key: index for index, (part, _) in enumerate(tally)}
            for tally in (self.clues.subs, self.clues.specials)
        )
        drawn: dict[frozenset[tuple[Cell, int]], tuple[Card, ...]] = {}
        for cards, _ in draw_sets(self.clues, self.candidates, rng):
            cells = Counter((rows[card.sub.key], columns[card.special.key]) for card in cards)
            drawn.setdefault(frozenset(cells.items()), cards)
            if len(drawn) == FRAMES:
                break
        return [
            ImaginedWorld(_laid_out(cards, self.unseen, rng), Counter(dict(cells)))
            for cells, cards in islice(cycle(drawn.items()), FRAMES)
        ]


@lru_cache(maxsize=64)
def half_played(graph: RosterGraph, seed: int) -> HalfPlayed:
    """Return a dealt board on which half of the pairs are face up.

    Of many deals, it picks the one with the most worlds, preferring those with few unseen subs and
    specials.
    """
    rng, size = random.Random(seed), nearest_size(graph, DEFAULT_SIZE)

    def dealt() -> HalfPlayed:
        game = Game(deal(graph, size, rng), MODES[Mode.CLASSIC])
        board = HalfPlayed(graph, clues_of(game), {}, dict(enumerate(game.board.cards)))
        for pair in game.board.pairs[: size // 4]:
            board = board.flipped(pair[0]).flipped(pair[1])
        subs, specials = (
            tuple(line for line in tally if line[1])
            for tally in (board.clues.subs, board.clues.specials)
        )
        return replace(board, clues=replace(board.clues, subs=subs, specials=specials))

    boards = [dealt() for _ in range(DEALS_TRIED)]
    small = [
        board
        for board in boards
        if len(board.clues.subs) <= MOST_SUBS and len(board.clues.specials) <= MOST_SPECIALS
    ]
    return max(small or boards, key=lambda board: board.count or 0)


def from_game(graph: RosterGraph, game: Game) -> HalfPlayed:
    """Return a player's game as a `HalfPlayed`, with a random guess for each unseen card.

    A flip therefore turns up the guess, not the real card. Only the player's view and the coach's
    clues are read, and neither holds a face-down card.
    """
    cards, clues = view_of(game).cards, clues_of(game)
    faces = {seen.position: seen.card for seen in cards if seen.card and seen.seen}
    unseen = [seen.position for seen in cards if not seen.seen]
    rng = random.Random(0)
    guess, _ = next(draw_sets(clues, candidates(clues, graph.roster), rng))
    return HalfPlayed(graph, clues, faces, _laid_out(guess, unseen, rng))


@cache
def same_card_shares(cards: int) -> dict[str, float]:
    """Return, by sampling method, how often a given sub and special land on the same card.

    There are `cards` hidden cards, and that sub and that special each occur once among them. The
    true chance is therefore 1 in `cards`.
    """
    worlds = Worlds([1, cards - 1], [1, cards - 1])
    return {
        method: float(worlds.sample(BIAS_SAMPLES, method, seed=1)[:, 0, 0].mean())
        for method in ("shuffle", "dealing", "greedy")
    }


def _laid_out(
    cards: tuple[Card, ...], positions: Iterable[int], rng: random.Random
) -> dict[int, Card]:
    return dict(zip(positions, rng.sample(cards, len(cards)), strict=True))
