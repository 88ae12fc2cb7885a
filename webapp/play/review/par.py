"""Builds the review of a game that has the swap round.

The review lists the player's slips. A slip is a turn that flips two cards that do not
pair, although the player has seen both before. The review also compares the player's
swaps with a shortest sequence of swaps that reaches the target.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from webapp.core.matching.graph import Pair
from webapp.game.board import Board
from webapp.game.rules import Action, Game, layout_of_pairs
from webapp.game.scoring import shared_slots
from webapp.game.swaps import EXACT_UP_TO_CARDS, Layout, rows_of, score_of, shortest_way, swapped
from webapp.game.verdicts import JudgedTurn, Verdict, judge, swap_history
from webapp.game.view import PairView


class Sighting(NamedTuple):
    """A card's position, and the number of the last turn on which the player saw it."""

    position: int
    turn: int  # 0 if it had only been shown at the start


class ReviewedSlip(NamedTuple):
    """A turn on which the player flipped two cards that do not pair, despite having seen both.

    A game's review lists these turns as lapses of memory.
    """

    step: JudgedTurn
    first: Sighting
    second: Sighting
    partner: Sighting | None  # the seen card that would have scored most with the first


@dataclass(frozen=True)
class ReviewedSwap:
    """One swap of two cards, as shown in a game's review.

    It holds the order of all the cards before and after the swap, the resulting score, and the
    points gained.
    """

    cards: Pair
    before: Layout
    after: Layout
    score: int  # after it
    gain: int  # may be negative
    after_hint: bool = False
    undone: bool = False


@dataclass(frozen=True)
class ParReview:
    """The data for the review page of a game that has the swap round.

    `slips` are the player's memory lapses: turns that flipped two cards that do not pair, though
    both had been seen before. `made` lists the swaps that the player made. `way` lists, for
    comparison, a shortest sequence of swaps that reaches the target, so its length is par.
    """

    game: Game
    turns: Sequence[JudgedTurn]
    slips: Sequence[ReviewedSlip]
    made: Sequence[ReviewedSwap]  # the player's swaps, undone ones included
    way: Sequence[
        ReviewedSwap
    ]  # a shortest way, which keeps the player's swaps for as long as it can

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def is_exact(self) -> bool:
        """Say whether `self.way`, the review's suggested swaps, is sure to be the shortest way.

        That is so on boards of up to `EXACT_UP_TO_CARDS` cards. On a larger board the sequence
        still reaches the target, but a shorter one may exist.
        """
        return len(self.board.cards) <= EXACT_UP_TO_CARDS

    @property
    def final_layout(self) -> Layout:
        """Return the layout of the cards at the end of the game.

        If the swap round never began, the layout starts with the pairs that the player took.
        The remaining cards come after them.
        """
        return self.game.swap_round.layout if self.game.swap_round else layout_of_pairs(self.game)

    @property
    def parting(self) -> int | None:
        """Return the number of the player's first swap that differs from the suggested one.

        Swaps are numbered from 1. The suggested swaps are `self.way`, a shortest sequence
        that reaches the target. Return None if no swap differs. If one sequence is longer
        than the other, its extra swaps are ignored.
        """
        ways = enumerate(zip(self.made, self.way, strict=False), 1)
        return next((number for number, (made, best) in ways if made.after != best.after), None)

    @property
    def made_the_way(self) -> bool:
        """Say whether the player made exactly the swaps that the review suggests, in order.

        The suggested swaps are `self.way`, a shortest sequence that reaches the target.
        """
        return len(self.made) == len(self.way) and self.parting is None

    def swaps_needed(self, layout: Layout) -> int:
        """Return how many swaps it takes to get from `layout` to the target score.

        On boards of up to 16 cards, this is the fewest possible. On larger boards the search
        is approximate, so the count may be higher than necessary.
        """
        return len(shortest_way(self.board.weights, layout))

    def rows(self, layout: Layout) -> list[PairView]:
        """Split `layout` into rows of two cards, and describe each row for display.

        Each `PairView` has the two cards' positions on the board, the cards themselves, the
        slots in which they have the same part, and the points that they score together.
        """
        cards, points = self.board.cards, self.board.weights
        return [
            PairView((a, b), (cards[a], cards[b]), shared_slots(cards[a], cards[b]), points[a][b])
            for a, b in rows_of(layout)
        ]


def review_par(game: Game) -> ParReview:
    """Build the review of a finished game whose rules include the swap round.

    The review gives a verdict on each turn, and lists the player's memory lapses. It
    also lists the player's swaps and, for comparison, a shortest sequence of swaps that
    reaches the target.
    """
    turns, made = judge(game), _made_swaps(game)
    return ParReview(game, turns, _slips(game.board, turns), made, _nearest_way(game, made))


def _slips(board: Board, turns: Sequence[JudgedTurn]) -> list[ReviewedSlip]:
    """List the turns on which the player flipped two cards seen before that do not pair.

    Each item records when the two cards were last seen. Its `partner` is the card that
    the player should have flipped second. Of the cards seen and not yet taken, that is
    the one that scores most with the first card. It is None if none of them pairs with
    the first card.
    """
    sightings = {card: Sighting(card, 0) for card in board.opening}
    slips = []
    for step in turns:
        first, second = step.pair
        if step.verdict == Verdict.SLIP:
            points = board.weights[first]
            partners = [card for card in sorted(step.seen - step.gone) if points[card]]
            partner = sightings[max(partners, key=points.__getitem__)] if partners else None
            slips.append(ReviewedSlip(step, sightings[first], sightings[second], partner))
        sightings |= {card: Sighting(card, step.number) for card in step.pair}
    return slips


def _made_swaps(game: Game) -> list[ReviewedSwap]:
    """List the swaps that the player made in the game's swap round, in order.

    Each one records whether it came straight after a hint, and whether the player later undid it.
    """
    made: list[ReviewedSwap] = []
    standing: list[int] = []  # indexes into `made` of the swaps not yet taken back
    hinted = False
    for step in swap_history(game):
        if step.action == Action.SWAP:
            a, b = step.cards
            before = swapped(step.layout, a, b)
            standing.append(len(made))
            made.append(ReviewedSwap((a, b), before, step.layout, step.score, step.gain, hinted))
        elif step.action == Action.UNDO:
            index = standing.pop()
            made[index] = replace(made[index], undone=True)
        hinted = step.action == Action.HINT
    return made


def _nearest_way(game: Game, made: Sequence[ReviewedSwap]) -> list[ReviewedSwap]:
    """Find a shortest sequence of swaps to the target, keeping close to what the player did.

    `made` lists the player's swaps. There are usually several shortest sequences. The one
    returned starts with as many of the player's swaps as possible. So the first
    difference shows where the player went wrong.
    """
    if not game.swap_round:
        return []
    points, layout = game.board.weights, game.swap_round.start
    swaps = list(shortest_way(points, layout))
    for index, swap in enumerate(made):
        rest = shortest_way(points, swap.after)
        if swap.before != layout or index + 1 + len(rest) > len(swaps):
            break
        swaps[index:], layout = (swap.cards, *rest), swap.after
    # On a large board the search is not exact, and the player may have done better than it.
    kept = [swap.cards for swap in made if not swap.undone]
    if game.score == game.board.target and len(kept) < len(swaps):
        swaps = kept

    way, layout = [], game.swap_round.start
    for cards in swaps:
        after = swapped(layout, *cards)
        score = score_of(points, after)
        way.append(ReviewedSwap(cards, layout, after, score, score - score_of(points, layout)))
        layout = after
    return way
