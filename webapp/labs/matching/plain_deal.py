"""A naive way to deal a board: add cards one by one, and start again if they cannot all be paired.

The game does not use this method. The matching lab demonstrates it, and the benchmarks take it as
their baseline.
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
    """One attempt to build a board by adding cards one at a time.

    - `nodes` lists the cards, as vertices of the graph, in the order they were added.
    - `sources[i]` is j if card `nodes[i]` was picked as a neighbour of `nodes[j]`. It is
      None for the first card.
    - `witness` is a set of indices into `nodes` that proves that the cards cannot all be
      paired. It is None if they can.
    """

    nodes: tuple[int, ...]  # in the order they were added
    sources: tuple[int | None, ...]  # whose neighbour each one was; None for the first
    witness: frozenset[int] | None  # a set that breaks Tutte's condition, if there is one


def check_all_subsets(weights: Weights) -> frozenset[int] | None:
    """Return a smallest set of vertices that proves there is no perfect matching, or else None.

    By Tutte's theorem, that is a set whose removal leaves more odd components than it has vertices.
    This tries up to all 2^n subsets of the graph whose weight matrix is `weights`.
    """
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
    """Deal a board of `size` cards from `graph` by trial and error, and return every attempt.

    Each attempt adds connected cards one at a time, and then calls `check` on their weight matrix.
    `check` returns None if the cards can all be paired, and otherwise a witness that they cannot.
    The first attempt that passes ends the list. Raise `NoBoard` if too many attempts fail.
    """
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
    """Pick `size` connected cards, by starting from a random one and adding random neighbours.

    Return `(nodes, sources)`. `nodes` lists the cards, as vertices of `graph`, in the
    order they were added. `sources[i]` is j if `nodes[i]` was picked as a neighbour of
    `nodes[j]`. It is None for the first card.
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
