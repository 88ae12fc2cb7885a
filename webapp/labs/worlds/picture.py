"""One deal as a matching: cards on the left, and the hands' slots on the right."""

import random
from dataclasses import dataclass

from webapp.labs.worlds.grid import Setup

MAX_PAIRS = 12  # the graph picture takes 24 vertices
EXCERPT = 8  # pairs shown of a larger deal


@dataclass(frozen=True)
class DealPicture:
    """The cards come first among the vertices."""

    ranks: list[int]  # of each card
    hands: list[int]  # of each slot
    weights: list[list[int]]  # 1 where a card may go
    pairs: list[tuple[int, int]]
    cards: int  # in the whole deal


def picture_of(setup: Setup, world: list[list[int]], seed: int) -> DealPicture:
    """Which of a rank's cards goes to which of a hand's slots is a fair draw, given the world."""
    luck = random.Random(seed)
    dealt = [
        (hand, rank)
        for hand, row in enumerate(world)
        for rank, cards in enumerate(row)
        for _ in range(cards)
    ]
    n = len(dealt) if len(dealt) <= MAX_PAIRS else EXCERPT
    shown = luck.sample(dealt, n)
    cards = sorted(range(n), key=lambda pair: (shown[pair][1], luck.random()))
    slots = sorted(range(n), key=lambda pair: (shown[pair][0], luck.random()))
    ranks, hands = [shown[pair][1] for pair in cards], [shown[pair][0] for pair in slots]
    weights = [[0] * 2 * n for _ in range(2 * n)]
    for card, rank in enumerate(ranks):
        for slot, hand in enumerate(hands, n):
            weights[card][slot] = weights[slot][card] = int(setup.span(hand, rank)[-1] > 0)
    pairs = [(card, n + slots.index(pair)) for card, pair in enumerate(cards)]
    return DealPicture(ranks, hands, weights, pairs, len(dealt))
