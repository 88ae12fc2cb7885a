"""A deal, frame by frame, by the plain method or by pairs."""

import random
from dataclasses import dataclass
from enum import StrEnum

from webapp.core.matching import tutte
from webapp.core.matching.graph import Pair, Weights
from webapp.game.deal import DEFAULT_SIZE, NoBoard, draw
from webapp.game.graph import RosterGraph
from webapp.labs.matching.exhibits import attempts_for
from webapp.labs.matching.plain_deal import deal_plainly, grow_plainly

DealMethod = StrEnum("DealMethod", "PLAIN PAIRS")
SEEDS = range(1_000_000)
FIRST_CHECK = DEFAULT_SIZE + 1  # the step, from 1, at which the plain method first checks its board


@dataclass(frozen=True)
class DealFrame:
    """Positions index `nodes`, the board as it will be when it is fully grown."""

    nodes: tuple[int, ...]
    shown: int  # how many of them are on the table
    new: tuple[int, ...]  # what this frame adds; nothing when the board is being checked
    links: tuple[Pair, ...]  # each joins an earlier card to the card it brought in
    pairs: tuple[Pair, ...] = ()  # added together


def frames(
    graph: RosterGraph, method: DealMethod, seed: int, size: int = DEFAULT_SIZE
) -> list[DealFrame]:
    rng = random.Random(seed)
    return (
        _plain_frames(graph, size, rng)
        if method == DealMethod.PLAIN
        else _pair_frames(graph, size, rng)
    )


def failing_seed(graph: RosterGraph, rng: random.Random, size: int = DEFAULT_SIZE) -> int:
    """A seed whose first plain attempt has no perfect matching."""
    seeds = rng.sample(SEEDS, attempts_for(graph))
    for seed in seeds:
        nodes, _ = grow_plainly(graph, size, random.Random(seed))
        if not tutte(graph.weights([graph.cards[node] for node in nodes])).perfect:
            return seed
    raise NoBoard("All of %(count)s plain deals passed the check. Try again.", count=len(seeds))


def _plain_frames(graph: RosterGraph, size: int, rng: random.Random) -> list[DealFrame]:
    found = []
    for attempt in deal_plainly(graph, size, rng, _quick_check):
        links = tuple((old, new) for new, old in enumerate(attempt.sources) if old is not None)
        found += [DealFrame(attempt.nodes, new + 1, (new,), links[:new]) for new in range(size)]
        found.append(DealFrame(attempt.nodes, size, (), links))
    return found


def _quick_check(weights: Weights) -> frozenset[int] | None:
    """The verdict of the all-subsets check, without its wait."""
    return tutte(weights).witness


def _pair_frames(graph: RosterGraph, size: int, rng: random.Random) -> list[DealFrame]:
    nodes = tuple(draw(graph, size, rng))
    weights = graph.weights([graph.cards[node] for node in nodes])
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
