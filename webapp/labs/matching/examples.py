"""Finds example boards for the matching lab, such as one whose cards cannot all be paired.

They are found by random search, so any roster can supply them.
"""

import random
from collections.abc import Callable
from functools import lru_cache, partial

from webapp.game.deal import NoBoard, draw
from webapp.game.graph import RosterGraph
from webapp.labs.matching.graphs.custom import LabGraph
from webapp.labs.matching.plain_deal import grow_plainly
from webapp.labs.matching.study import Study

ATTEMPTS = 800
# An attempt costs more in a larger roster, so past this many weapons fewer are made.
USUAL_ROSTER = 200
SIZE = 8

Nodes = tuple[int, ...]
Attempt = Callable[[RosterGraph, random.Random], Nodes | None]


def find_example(graph: RosterGraph, name: str, rng: random.Random) -> Nodes:
    """Search a roster at random for a board that illustrates some property of matchings.

    `name` is a key of `EXAMPLES` and picks the property: "clique", for instance, asks for six cards
    that all pair with each other. Return the board's cards as indices into the roster's `graph`.
    Raise `NoBoard` if no such board turns up.
    """
    for _ in range(attempts_for(graph)):
        if nodes := EXAMPLES[name](graph, rng):
            return nodes
    raise NoBoard("No such board turned up in this roster. Try again, or try another roster.")


def attempts_for(graph: LabGraph) -> int:
    return ATTEMPTS * USUAL_ROSTER // max(USUAL_ROSTER, len(graph.cards)) if graph.cards else 0


@lru_cache(maxsize=64)
def fixed_example(graph: RosterGraph, name: str) -> Nodes:
    """Find an example board of the type `name`, such as "clique", with the same result every time.

    `name` is a key of `EXAMPLES`. Return the cards' indices in `graph.cards`, or an empty tuple if
    the search finds no such board in this roster.
    """
    try:
        return find_example(graph, name, random.Random(1))
    except NoBoard:
        return ()


def _dealt(graph: RosterGraph, rng: random.Random) -> Nodes:
    return tuple(draw(graph, SIZE, rng))


def _three_scores(graph: RosterGraph, rng: random.Random) -> Nodes | None:
    """Deal a board, and return its cards if it shows how the choice of pairs affects the score.

    Each of these must score more than the next, or else None is returned:

    1. The highest-scoring matching, which may leave cards unpaired.
    2. The highest-scoring matching that pairs every card.
    3. The worst way to run out of pairs to take: the fewest pairs, and then the fewest points.

    The cards are returned as indices into `graph.cards`.
    """
    study = Study(graph, draw(graph, SIZE, rng))
    if study.clear and study.best.weight > study.clear.weight > study.worst.weight:
        return study.nodes
    return None


def _bottleneck(graph: RosterGraph, rng: random.Random) -> Nodes | None:
    """Make one random attempt to find cards that are connected but cannot all be paired.

    Return their indices in `graph.cards`, or None if the cards that were picked can all be paired.
    """
    nodes, _ = grow_plainly(graph, SIZE, rng)
    return nodes if Study(graph, nodes).blockage else None


def _claw(graph: RosterGraph, rng: random.Random) -> Nodes | None:
    """Make one random attempt to find six connected cards that cannot all be paired.

    The first card is a hub. Removing it leaves three odd groups that cannot pair with each other:
    the second card, the third card, and the last three cards. Return the cards' indices in
    `graph.cards`, or None if the attempt fails.
    """
    nodes = [rng.randrange(len(graph.cards))]
    barred = set(nodes)
    for _ in range(3):
        if not (free := sorted(graph.neighbours(nodes[0]) - barred)):
            return None
        nodes.append(rng.choice(free))
        barred |= graph.neighbours(nodes[-1]) | {nodes[-1]}
    others = graph.neighbours(nodes[3]).difference(nodes, *map(graph.neighbours, nodes[1:3]))
    # With fewer lines to the first card, the picture is easier to read.
    distant = others - graph.neighbours(nodes[0])
    if len(pool := distant if len(distant) > 1 else others) < 2:
        return None
    fifth = rng.choice(sorted(pool))
    return *nodes, fifth, rng.choice(sorted(pool & graph.neighbours(fifth) or pool - {fifth}))


def _cliques(graph: RosterGraph, rng: random.Random, sizes: tuple[int, ...]) -> Nodes | None:
    """Try once to pick separate groups of cards at random, one group for each of `sizes`.

    The cards of a group all share one part, and no card pairs with a card of another group. Return
    all the cards' indices in `graph` as one tuple, or None if this attempt fails.
    """
    nodes: list[int] = []
    barred: set[int] = set()
    groups = list(graph.groups.values())
    for size in sizes:
        free = [node for node in rng.choice(groups) if node not in barred]
        if len(free) < size:
            return None
        for node in rng.sample(free, size):
            nodes.append(node)
            barred |= graph.neighbours(node) | {node}
    return tuple(nodes)


def _four_in_a_row(graph: RosterGraph, rng: random.Random, closed: bool) -> Nodes | None:
    """Pick four random cards whose possible pairs form a path, and return their indices in `graph`.

    For cards a, b, c and d, the only pairs are a-b, b-c and c-d. If `closed`, d also pairs with a,
    which makes a cycle. Return None if this one random attempt fails.
    """
    a = rng.randrange(len(graph.cards))
    b = graph.random_mate(a, rng)
    c = graph.random_mate(b, rng)
    near_a = graph.neighbours(a)
    if c == a or c in near_a:
        return None
    ends = graph.neighbours(c) - graph.neighbours(b) - {b}
    fitting = sorted(ends & near_a if closed else ends - near_a)
    return (a, b, c, rng.choice(fitting)) if fitting else None


EXAMPLES: dict[str, Attempt] = {
    "dealt": _dealt,
    "differ": _three_scores,
    "bottleneck": _bottleneck,
    "claw": _claw,
    "odd-islands": partial(_cliques, sizes=(3, 3)),
    "clique": partial(_cliques, sizes=(6,)),
    "islands": partial(_cliques, sizes=(4, 4)),
    "square": partial(_four_in_a_row, closed=True),
    "chain": partial(_four_in_a_row, closed=False),
}
