"""The data for two of the worlds lab's pictures.

One is an animation in which a biased sampling method builds a world step by step. The
code calls such a method a "shortcut". The other is a diagram that shows which hand
holds each card.
"""

import random
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from webapp.core.errors import TooLarge
from webapp.core.worlds import Step
from webapp.labs.worlds.grid import Cell, Setup

Shortcut = StrEnum("Shortcut", "GREEDY DEALING")
MAX_WATCHED_CARDS = 200  # a frame is worked out in the request, at some 30 µs a card


@dataclass(frozen=True)
class WalkFrame:
    number: int  # of moves made
    last: int
    step: Step | None  # the latest move
    added: dict[Cell, int]  # by that move
    cells: list[list[int]]
    settled: set[Cell]  # where a greedy move has been, even if it left 0
    hands_lack: list[int]
    ranks_left: list[int]


def frame_at(setup: Setup, method: Shortcut, seed: int, number: int) -> WalkFrame:
    """Return one frame of an animation in which a biased sampling method builds a world.

    The frame shows the unfinished world after `method` has taken `number` steps. The same
    `seed` gives the same steps. Only the hand sizes and rank totals of `setup` are used.
    Its other constraints, such as voids, are ignored because these methods cannot obey
    them.
    """
    if method == Shortcut.DEALING and sum(setup.rows) > MAX_WATCHED_CARDS:
        raise TooLarge("Dealing is shown for up to %(limit)s cards.", limit=MAX_WATCHED_CARDS)
    steps = setup.totals_alone().worlds().steps(method, seed)
    made = steps[: max(number, 0)]
    cells = np.zeros((len(setup.rows), len(setup.cols)), dtype=int)
    added: dict[Cell, int] = {}
    for step in made:
        added = dict(zip(step.cells, step.shares, strict=True))
        for cell, share in added.items():
            cells[cell] += share
    return WalkFrame(
        number=len(made),
        last=len(steps),
        step=made[-1] if made else None,
        added=added,
        cells=cells.tolist(),
        settled={cell for step in made for cell in step.cells},
        hands_lack=(setup.rows - cells.sum(axis=1)).tolist(),
        ranks_left=(setup.cols - cells.sum(axis=0)).tolist(),
    )


MAX_PAIRS = 12  # the graph picture takes 24 vertices
EXCERPT = 8  # pairs shown of a larger deal


@dataclass(frozen=True)
class DealPicture:
    """The data for a diagram that shows which hand holds each card.

    The diagram is a bipartite graph. One side has a vertex for each card. The other side
    has the hands: a hand of three cards gets three vertices. The vertices are numbered from
    0, cards first. `pairs` matches each card's vertex to a vertex of the hand that holds
    it.
    """

    ranks: list[int]  # of each card
    hands: list[int]  # of each slot
    weights: list[list[int]]  # 1 where a card may go
    pairs: list[tuple[int, int]]
    cards: int  # in the whole deal


def picture_of(setup: Setup, world: list[list[int]], seed: int) -> DealPicture:
    """Build the data for a diagram that shows which hand holds each card of `world`.

    A hand of three cards is drawn as three places, and a line joins each card to one of
    them. `seed` decides which card gets which place. The diagram also shows every other
    place where `setup` allows a card of that rank.

    If there are more than `MAX_PAIRS` cards, only `EXCERPT` random ones are shown.
    """
    rng = random.Random(seed)
    dealt = [
        (hand, rank)
        for hand, row in enumerate(world)
        for rank, cards in enumerate(row)
        for _ in range(cards)
    ]
    n = len(dealt) if len(dealt) <= MAX_PAIRS else EXCERPT
    shown = rng.sample(dealt, n)
    cards = sorted(range(n), key=lambda pair: (shown[pair][1], rng.random()))
    slots = sorted(range(n), key=lambda pair: (shown[pair][0], rng.random()))
    ranks, hands = [shown[pair][1] for pair in cards], [shown[pair][0] for pair in slots]
    weights = [[0] * 2 * n for _ in range(2 * n)]
    for card, rank in enumerate(ranks):
        for slot, hand in enumerate(hands, n):
            weights[card][slot] = weights[slot][card] = int(setup.span(hand, rank)[-1] > 0)
    pairs = [(card, n + slots.index(pair)) for card, pair in enumerate(cards)]
    return DealPicture(ranks, hands, weights, pairs, len(dealt))
