"""The matching story's boards of six cards, and where their cards and lines are drawn."""

import random
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from webapp.core.matching.graph import Pair, matching_of
from webapp.game.deal import draw
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import greedy_score
from webapp.labs.matching import by_hand
from webapp.labs.matching.deal_steps import DealFrame, DealMethod, frames
from webapp.labs.matching.examples import fixed_example
from webapp.labs.matching.study import Study, TutteTrial

CARDS = 6
DEALS_TRIED = 150
MOST_LINES = 8  # more are hard to follow on a phone


class Spot(NamedTuple):
    """A card's column and row in the story's picture.

    `point` turns them into percentages, which `static/labs/matching/story.css` repeats.
    """

    column: int
    row: int

    @property
    def point(self) -> complex:
        """Return the card's centre as x + yj, in per cent of the picture."""
        return complex((13, 50, 87)[self.column], (12, 33, 40, 67, 88)[self.row])


_RING = Spot(0, 1), Spot(1, 0), Spot(2, 1), Spot(2, 3), Spot(1, 4), Spot(0, 3)
# The bottleneck, two single cards and a group of three.
_APART = Spot(1, 2), Spot(0, 0), Spot(2, 0), *_RING[3:]


@dataclass(frozen=True)
class Layout:
    spots: tuple[Spot, ...]  # by card
    labels: dict[Pair, complex]  # by line: where its label goes


@dataclass(frozen=True)
class Pairing:
    """The pairs that the visitor has made on a board, and the card that awaits a partner."""

    study: Study
    pairs: list[Pair]
    held: int | None

    @property
    def score(self) -> int:
        return matching_of(self.study.weights, self.pairs).weight

    @property
    def left(self) -> list[int]:
        return sorted(set(range(CARDS)).difference(*self.pairs))

    @property
    def is_stuck(self) -> bool:
        """Tell whether no more pairs can be made, which is also so when every card has one."""
        return not any(self.study.weights[a][b] for a, b in combinations(self.left, 2))

    def after_tap(self, card: int) -> tuple[str | None, int | None]:
        """Return the URL values for the pairs and the selected card after a tap on `card`."""
        pairs, held = by_hand.chosen(self.study.weights, self.pairs, self.held, card)
        return by_hand.write_pairs(pairs) or None, held


@lru_cache(maxsize=32)
def unpairable(graph: RosterGraph) -> Study:
    """Return a `Study` of six cards that cannot all be paired.

    If the roster allows, removing one of them leaves three odd components. In some rosters any six
    cards can be paired. Those get an ordinary deal.
    """
    nodes = fixed_example(graph, "claw") or fixed_example(graph, "odd-islands")
    return Study(graph, nodes or draw(graph, CARDS, random.Random(1)))


@lru_cache(maxsize=64)
def tempting_deal(graph: RosterGraph, seed: int) -> tuple[Study, list[DealFrame]]:
    """Deal six cards as the game does, and return them with a frame for each pair added.

    Of many deals, it prefers one with few lines and varied points, on which taking the richest
    pair first loses, and whose best pairs are not the ones that were dealt together.
    """

    def appeal(deal: tuple[Study, list[DealFrame]]) -> tuple[bool, ...]:
        study, steps = deal
        points = [study.weights[a][b] for a, b in study.edges]
        return (
            max(points) > 1.3 * min(points),
            greedy_score(study.weights) < study.best.weight,
            len(points) <= MOST_LINES,
            not study.left_by(study.best),
            set(study.best.pairs) != set(steps[-1].pairs),
        )

    seeds = range(seed * DEALS_TRIED, (seed + 1) * DEALS_TRIED)
    grown = (frames(graph, DealMethod.PAIRS, each, CARDS)[:-1] for each in seeds)
    return max(((Study(graph, steps[0].nodes), steps) for steps in grown), key=appeal)


def lay_out(study: Study, trial: TutteTrial | None = None) -> Layout:
    """Return where to draw each of the six cards, and the label of each edge.

    The cards go on a ring. If `trial` removes a set of cards that is a witness, the odd components
    that remain are drawn apart instead.
    """
    order, places = _ring_order(tuple(study.edges)), _RING
    if trial and trial.is_witness:
        groups = [sorted(group, key=order.index) for group in trial.odd_groups]
        order = (*trial.removed, *(card for group in groups for card in group))
        places = _APART if trial.removed else _RING
    spots = tuple(places[order.index(card)] for card in range(CARDS))
    labels = {}
    for a, b in study.edges:
        start, end = sorted((spots[a].point, spots[b].point), key=lambda point: point.imag)
        # Lines across the ring all meet at its centre, where their labels would collide.
        labels[a, b] = start + (end - start) * (0.36 if start + end == 100 + 100j else 0.5)
    return Layout(spots, labels)


@lru_cache(maxsize=128)
def _ring_order(edges: tuple[Pair, ...]) -> tuple[int, ...]:
    """Order the cards round the ring so that few lines cross, and few of them graze a card."""

    def clutter(order: tuple[int, ...]) -> tuple[int, int]:
        chords = [sorted((order.index(a), order.index(b))) for a, b in edges]
        crossings = sum(a < c < b < d for (a, b), (c, d) in permutations(chords, 2))
        return crossings, sum(b - a in (2, 4) for a, b in chords)

    return min(((0, *rest) for rest in permutations(range(1, CARDS))), key=clutter)
