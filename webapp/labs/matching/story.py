"""The six-card examples in the matching lab's introduction.

This module chooses the cards, keeps track of the pairs that the visitor makes, and lays out the
picture, in which a line joins every two cards that can pair.
"""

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
    """A card's column and row in the picture of six cards in the matching lab's introduction.

    The property `point` converts them to percentages of the picture's size. The same percentages
    are written in `static/labs/matching/story.css`, and the two must agree.
    """

    column: int
    row: int

    @property
    def point(self) -> complex:
        """Return where the card's centre lies in the picture, as the complex number x + yj.

        x and y are percentages of the picture's width and height.
        """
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
    """A visitor's progress in pairing the six example cards of the matching lab's story.

    The visitor makes a pair by tapping one card, which selects it, and then another.
    `study` holds the cards and the points between them, and `pairs` the pairs made so far.
    `held` is the index of the selected card, or None.
    """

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
        """Say whether it is impossible to make another pair from the unpaired cards.

        This is also True when every card has been paired.
        """
        return not any(self.study.weights[a][b] for a, b in combinations(self.left, 2))

    def after_tap(self, card: int) -> tuple[str | None, int | None]:
        """Return what the pairs and the selected card would be if the visitor tapped `card`.

        Both are in the form that a link's URL needs: the pairs as text such as "0-1,2-5", and the
        card as its index. Each is None if there is none.
        """
        pairs, held = by_hand.chosen(self.study.weights, self.pairs, self.held, card)
        return by_hand.write_pairs(pairs) or None, held


@lru_cache(maxsize=32)
def unpairable(graph: RosterGraph) -> Study:
    """Find six cards that cannot all be paired, as an example for the matching lab's story.

    Return them as a `Study`, which holds the cards and works out their matchings. The
    preferred example has a witness that consists of a single card. If no example is found
    in the roster, return an ordinary deal of six cards instead.
    """
    nodes = fixed_example(graph, "claw") or fixed_example(graph, "odd-islands")
    return Study(graph, nodes or draw(graph, CARDS, random.Random(1)))


@lru_cache(maxsize=64)
def tempting_deal(graph: RosterGraph, seed: int) -> tuple[Study, list[DealFrame]]:
    """Deal six example cards, chosen if possible so that greedy pairing misses the best score.

    Greedy pairing always takes the highest-scoring pair that is left.

    Return (study, frames). The study holds the cards and works out their matchings. The
    frames are an animation that deals the cards one pair at a time.

    Many deals are tried. They are ranked by these criteria, the most important first:

    1. Some pairs score clearly more than others.
    2. Greedy pairing scores less than the best matching.
    3. There are few enough possible pairs to draw clearly.
    4. The best matching pairs all six cards.
    5. The best matching differs from the pairs that were dealt.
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
    """Return where to draw the cards and edge labels of a six-card example.

    `study` holds the cards and the edges between them. The cards normally go on a ring.

    `trial`, if given, holds the cards that the visitor removed from the graph while looking
    for a witness. If those cards are a witness, the cards of each remaining odd component
    are drawn together, so that the components are easy to count.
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
    """Return the order in which to draw six cards around a circle, for the clearest picture.

    `edges` lists the pairs of cards, numbered from 0, that are joined by a line. The order has the
    fewest crossing lines and, among such orders, the fewest lines that pass close to another card.
    """

    def clutter(order: tuple[int, ...]) -> tuple[int, int]:
        chords = [sorted((order.index(a), order.index(b))) for a, b in edges]
        crossings = sum(a < c < b < d for (a, b), (c, d) in permutations(chords, 2))
        return crossings, sum(b - a in (2, 4) for a, b in chords)

    return min(((0, *rest) for rest in permutations(range(1, CARDS))), key=clutter)
