"""Breaks the dealing of a board into frames that a visitor can step through.

The plain method adds one card at a time, and starts again if the cards cannot all be paired. The
other method adds a pair at a time, as the game does.
"""

import random
from dataclasses import dataclass
from enum import StrEnum

from webapp.core.matching import tutte
from webapp.core.matching.graph import Pair, Weights
from webapp.game.deal import DEFAULT_SIZE, SIZES, NoBoard, draw, grow_thoroughly
from webapp.labs.matching.examples import attempts_for
from webapp.labs.matching.graphs.custom import CustomGraph, LabGraph, weights_among
from webapp.labs.matching.plain_deal import MAX_ATTEMPTS, deal_plainly, grow_plainly

DealMethod = StrEnum("DealMethod", "PLAIN PAIRS")
SEEDS = range(1_000_000)


@dataclass(frozen=True)
class DealFrame:
    """One frame of the animation that shows a board being dealt.

    `nodes` lists the board's cards as vertices of the graph, in the order dealt. The first
    `shown` of them are visible. The other fields refer to cards by their index in `nodes`:

    - `new` holds the cards that this frame adds.
    - `links` holds edges (a, b), where card b was dealt because it pairs with an earlier
      card a.
    - `pairs` holds the pairs dealt so far. It is empty if cards are dealt one at a time.
    """

    nodes: tuple[int, ...]
    shown: int  # how many of them are on the table
    new: tuple[int, ...]  # what this frame adds; nothing when the board is being checked
    links: tuple[Pair, ...]  # each joins an earlier card to the card it brought in
    pairs: tuple[Pair, ...] = ()  # added together


def deal_size(graph: LabGraph) -> int:
    """Return how many cards to deal from `graph` in the lab's animation of dealing.

    For a roster's graph, return 12. For a `CustomGraph`, return about two thirds of the
    number of vertices in its largest connected component, but at least 6 and at most 12.
    Raise `NoBoard` if that component has fewer than 6 vertices.
    """
    if not isinstance(graph, CustomGraph):
        return DEFAULT_SIZE
    linked = len(graph.components[0])
    if linked < SIZES[0]:
        raise NoBoard(
            "A deal takes at least %(size)s linked vertices, and this graph has %(count)s.",
            size=SIZES[0],
            count=linked,
        )
    # Dealing the whole component would give the same cards every time.
    return min(DEFAULT_SIZE, max(SIZES[0], linked // 3 * 2))


def frames(
    graph: LabGraph, method: DealMethod, seed: int, size: int = DEFAULT_SIZE
) -> list[DealFrame]:
    """Return the frames of an animation that shows a board of `size` cards being dealt.

    The cards are vertices of `graph`. `method` says whether to add a pair at a time, or to add
    single cards and start again if they cannot all be paired. Each attempt ends with a frame in
    which the full board is checked for a perfect matching.
    """
    rng = random.Random(seed)
    return (
        _plain_frames(graph, size, rng)
        if method == DealMethod.PLAIN
        else _pair_frames(graph, size, rng)
    )


def failing_seed(graph: LabGraph, rng: random.Random, size: int = DEFAULT_SIZE) -> int:
    """Return a seed for which the first attempt of `DealMethod.PLAIN` fails.

    An attempt picks `size` cards from `graph`, one at a time. It fails if the cards cannot
    all be paired. `rng` chooses the seeds to try. Raise `NoBoard` if no attempt fails.
    """
    seeds = rng.sample(SEEDS, attempts_for(graph))
    for seed in seeds:
        nodes, _ = grow_plainly(graph, size, random.Random(seed))
        if not tutte(weights_among(graph, nodes)).perfect:
            return seed
    raise NoBoard("All of %(count)s plain deals passed the check. Try again.", count=len(seeds))


def _plain_frames(graph: LabGraph, size: int, rng: random.Random) -> list[DealFrame]:
    found = []
    for attempt in deal_plainly(graph, size, rng, _quick_check):
        links = tuple((old, new) for new, old in enumerate(attempt.sources) if old is not None)
        found += [DealFrame(attempt.nodes, new + 1, (new,), links[:new]) for new in range(size)]
        found.append(DealFrame(attempt.nodes, size, (), links))
    return found


def _quick_check(weights: Weights) -> frozenset[int] | None:
    """Return a witness that the graph has no perfect matching, or None if it has one.

    `weights` is the graph's matrix of edge weights. This is much faster than testing Tutte's
    condition on every subset of the vertices.
    """
    return tutte(weights).witness


def _grow_by_pairs(graph: LabGraph, size: int, rng: random.Random) -> list[int]:
    if not isinstance(graph, CustomGraph):
        return draw(graph, size, rng)
    for _ in range(MAX_ATTEMPTS):
        if nodes := grow_thoroughly(graph.neighbours, size, rng.choice(graph.components[0]), rng):
            return nodes
    raise NoBoard("No %(size)s linked vertices that can all be paired turned up.", size=size)


def _pair_frames(graph: LabGraph, size: int, rng: random.Random) -> list[DealFrame]:
    nodes = tuple(_grow_by_pairs(graph, size, rng))
    weights = weights_among(graph, nodes)
    pairs = tuple((first, first + 1) for first in range(0, size, 2))
    links = tuple(
        next((old, new) for new in pair for old in range(pair[0]) if weights[old][new])
        for pair in pairs[1:]
    )
    growth = [
        DealFrame(nodes, 2 * index + 2, pair, links[:index], pairs[: index + 1])
        for index, pair in enumerate(pairs)
    ]
    return [*growth, DealFrame(nodes, size, (), links, pairs)]
