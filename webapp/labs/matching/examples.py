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
    """Make one random attempt to deal a board on which three ways of pairing score differently.

    The three ways are listed here from the highest score to the lowest:

    1. Take the pairs that score the most in total, even though some cards are left over.
    2. Pair every card, for as many points as possible.
    3. Get stuck (no two remaining cards can pair) after as few pairs as possible. If there
       are several ways to do so, use the one that scores the least.

    Return the cards' indices in `graph.cards`, or None if the attempt fails.
    """
    study = Study(graph, draw(graph, SIZE, rng))
    if study.clear and study.best.weight > study.clear.weight > study.worst.weight:
        return study.nodes
    return None


def _bottleneck(graph: RosterGraph, rng: random.Random) -> Nodes | None:
    """Make one random attempt to find cards that cannot all be paired.

    The cards form a connected graph, in which an edge joins any two cards that can pair.
    Return their indices in `graph.cards`, or None if the attempt fails.
    """
    nodes, _ = grow_plainly(graph, SIZE, rng)
    return nodes if Study(graph, nodes).blockage else None


def _claw(graph: RosterGraph, rng: random.Random) -> Nodes | None:
    """Make one random attempt to find six cards that cannot all be paired.

    Call the cards a to f. Card a can pair with each of b, c and d. Cards b and c can pair
    only with a, so one of them is always left over. Cards e and f can each pair with d.

    Return the indices of a to f in `graph.cards`, or None if the attempt fails.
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
    """Make one random attempt to pick groups of cards that pair only within their group.

    `sizes` gives the size of each group: `(3, 3)` asks for two groups of three cards. All
    the cards in a group have a part in common. Return the cards' indices in `graph.cards`
    as one flat tuple, or None if the attempt fails.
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
