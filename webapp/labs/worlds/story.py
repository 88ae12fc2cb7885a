"""The data for the worlds lab's story: a half-played board and the worlds that fit it.

The story also shows that some ways of picking a random world are biased.
`same_card_shares` measures that bias.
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
    """One possible guess at all the face-down cards of the worlds lab's example board.

    `cards` maps each face-down position to the card guessed there. `cells` counts those cards by
    (row, column) in a matrix of subs by specials.
    """

    cards: dict[int, Card]  # by position
    cells: Counter[Cell]  # the same cards, counted by the matrix's row and column


@dataclass(frozen=True)
class HalfPlayed:
    """An example board in mid-game, with some cards face up and the rest unseen.

    `clues` holds what a player would know: the cards seen, and how many unseen cards have
    each sub and each special. From the clues alone, this class works out how likely each
    combination of sub and special is among the unseen cards.
    """

    graph: RosterGraph
    clues: Clues
    faces: Mapping[int, Card]  # by position, the cards that are face up
    unseen: Mapping[int, Card]  # by position, what a flip would turn up

    def flipped(self, position: int) -> "HalfPlayed":
        """Return a copy of this example board with the unseen card at `position` turned face up.

        The card is subtracted from the counts of how many unseen cards have each sub and each
        special. A sub or special whose count falls to zero stays listed.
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
        """Count the worlds that fit what a player knows about this half-played example board.

        Here a world says how many of the unseen cards have each combination of sub and special.
        Return None if counting would take too long.
        """
        return self.setup.worlds().count() if is_quick(self.setup) else None

    @cached_property
    def chances(self) -> Chances:
        worlds = self.setup.worlds()
        if self.count is None:
            return Chances.from_samples(worlds.sample(GLANCED_WORLDS, seed=1))
        return worlds.chances()

    @property
    def most_open_cell(self) -> Cell:
        """Return the combination of sub and special that the player is least sure about.

        Each combination has some chance of being on at least one unseen card. Pick the one
        whose chance is closest to 50%. Return it as (index in `clues.subs`, index in
        `clues.specials`).
        """
        empty = self.chances.table[:, :, 0]
        row, column = divmod(int(np.abs(empty - 0.5).argmin()), empty.shape[1])
        return row, column

    def imagine(self) -> list[ImaginedWorld]:
        """Return `FRAMES` random guesses at what the face-down cards are, for an animation.

        Each guess names a card for every face-down position, and fits what the player knows.
        Guesses are repeated if too few different ones are found.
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
    """Return an example board with half of its pairs face up, for the worlds lab's story.

    Deal many boards, and choose one in two steps. First keep the boards whose face-down
    cards have few enough different subs and specials to show on a phone. If there are none,
    keep them all. Then choose the board that has the most possible worlds.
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
    """Turn a player's game into an example board for the lab, without revealing hidden cards.

    Each unseen card is replaced by a random guess, so flipping it in the lab turns up the guess and
    not the real card. The guesses use only the cards that the player has seen, and how many unseen
    cards have each sub and each special.
    """
    cards, clues = view_of(game).cards, clues_of(game)
    faces = {seen.position: seen.card for seen in cards if seen.card and seen.seen}
    unseen = [seen.position for seen in cards if not seen.seen]
    rng = random.Random(0)
    guess, _ = next(draw_sets(clues, candidates(clues, graph.roster), rng))
    return HalfPlayed(graph, clues, faces, _laid_out(guess, unseen, rng))


@cache
def same_card_shares(cards: int) -> dict[str, float]:
    """Run a test for bias on three methods of picking a random world.

    The test has `cards` hidden cards. Exactly one has sub A, and exactly one has special B.
    The true chance that these are the same card is 1 / `cards`.

    Return a dict from each method's name to the fraction of its worlds in which they are
    the same card. The names are "shuffle", "dealing" and "greedy". See `Worlds.sample`.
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
