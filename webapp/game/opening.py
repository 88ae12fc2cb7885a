"""The opening: two cards shown at the start, so that every turn has a safe card.

They neither pair nor have a partner in common. Whichever card opens a turn, one of them misses it.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, compress, islice

from webapp.game.board import Board
from webapp.game.deal import board_of, draws
from webapp.game.graph import RosterGraph

ATTEMPTS = 20


def deal_with_opening(graph: RosterGraph, size: int, rng: random.Random) -> Board:
    """A connected board. It has no opening only where the roster is too dense to supply one."""
    for nodes in islice(draws(graph, size, rng), ATTEMPTS):
        rng.shuffle(nodes)
        weights = graph.weights([graph.cards[node] for node in nodes])
        if found := openings(weights):
            return replace(board_of(graph, nodes, weights), opening=rng.choice(found))
    return board_of(graph, nodes, weights)


def openings(weights: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    cards = range(len(weights))
    near = [{card, *compress(cards, weights[card])} for card in cards]
    return [(a, b) for a, b in combinations(cards, 2) if near[a].isdisjoint(near[b])]
