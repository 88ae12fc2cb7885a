"""The plain way to deal: grow a board one card at a time, then test it, and retry if it fails.

The game does not use it. The lab shows it, and the benchmarks take it as their baseline.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from webapp.core.matching.graph import Weights, read_weights
from webapp.game.deal import NoBoard, check_size
from webapp.labs.matching.graphs.custom import LabGraph, weights_among

MAX_ATTEMPTS = 200

Check = Callable[[Weights], frozenset[int] | None]


@dataclass(frozen=True)
class GrownBoard:
    """One attempt at a deal, made by adding one card at a time, and the result of testing it.

    `sources` and `witness` hold positions in `nodes`.
    """

    nodes: tuple[int, ...]  # in the order they were added
    sources: tuple[int | None, ...]  # whose neighbour each one was; None for the first
    witness: frozenset[int] | None  # a set that breaks Tutte's condition, if there is one


def check_all_subsets(weights: Weights) -> frozenset[int] | None:
    """Try Tutte's condition on each of the 2^n sets; return a smallest one that breaks it."""
    from scipy.sparse.csgraph import connected_components  # slow to import

    adjacent = np.array(read_weights(weights)) > 0
    vertices = range(len(adjacent))
    for size in range(len(adjacent) + 1):
        for removed in combinations(vertices, size):
            if kept := [vertex for vertex in vertices if vertex not in removed]:
                _, labels = connected_components(adjacent[np.ix_(kept, kept)], directed=False)
                if np.count_nonzero(np.bincount(labels) % 2) > size:
                    return frozenset(removed)
    return None


def deal_plainly(
    graph: LabGraph, size: int, rng: random.Random, check: Check = check_all_subsets
) -> list[GrownBoard]:
    """Grow boards until one passes the check, and return every attempt. The last is the deal."""
    attempts = []
    for _ in range(MAX_ATTEMPTS):
        nodes, sources = grow_plainly(graph, size, rng)
        witness = check(weights_among(graph, nodes))
        attempts.append(GrownBoard(nodes, sources, witness))
        if witness is None:
            return attempts
    raise NoBoard(
        "The plain method grew %(count)s boards, and none could be cleared.",
        count=MAX_ATTEMPTS,
    )


def grow_plainly(
    graph: LabGraph, size: int, rng: random.Random
) -> tuple[tuple[int, ...], tuple[int | None, ...]]:
    """Grow a board from a random weapon by adding random neighbours, one at a time.

    Return its nodes and, for each, the position of the card that brought it in.
    """
    check_size(size)
    starts = [node for part in graph.components if len(part) >= size for node in part]
    if not starts:
        raise NoBoard("This roster has no %(size)s weapons linked by shared parts.", size=size)
    nodes = [rng.choice(starts)]
    sources: list[int | None] = [None]
    growing = [0]  # positions that may still have a new neighbour
    while len(nodes) < size:
        source = rng.choice(growing)
        if new := graph.neighbours(nodes[source]).difference(nodes):
            growing.append(len(nodes))
            nodes.append(rng.choice(sorted(new)))
            sources.append(source)
        else:
            growing.remove(source)
    return tuple(nodes), tuple(sources)
