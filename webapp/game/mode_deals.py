"""The boards that modes ask for: ones that always clear, and ones that punish greed."""

import random
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations

from webapp.core.matching import always_clears, best_matching
from webapp.game.board import Board
from webapp.game.deal import NoBoard, board_of, can_deal, check_size, deal, draws
from webapp.game.graph import RosterGraph
from webapp.game.rules import BoardKind

Search = Callable[[RosterGraph, int, random.Random, int], list[int] | None]

# A search gives up after drawing this many cards, so that a refusal is quick at any size.
CARDS_TRIED = 2400
PICKY_ATTEMPTS = 30
TRAP = 0.95  # of the target, at most, for greedy play


def deal_for(kind: BoardKind, graph: RosterGraph, size: int, rng: random.Random) -> Board:
    """A board of this kind, in shuffled positions."""
    if kind == BoardKind.CONNECTED:
        return deal(graph, size, rng)
    check_size(size)
    reserve = _reserve_board(kind, graph, size)
    if isinstance(reserve, NoBoard):
        raise reserve.with_traceback(None)
    nodes = _SEARCHES[kind](graph, size, rng, CARDS_TRIED // size) or list(reserve)
    rng.shuffle(nodes)
    return board_of(graph, nodes)


def try_deal_for(
    kind: BoardKind, graph: RosterGraph, size: int, rng: random.Random, attempts: int
) -> Board | None:
    """For a caller with something else to deal: a short search, which settles nothing."""
    nodes = _SEARCHES[kind](graph, size, rng, attempts)
    return board_of(graph, rng.sample(nodes, size)) if nodes else None


def can_deal_for(kind: BoardKind, graph: RosterGraph, size: int) -> bool:
    if not (dealable := can_deal(graph, size)) or kind == BoardKind.CONNECTED:
        return dealable
    return not isinstance(_reserve_board(kind, graph, size), NoBoard)


def greedy_score(weights: Sequence[Sequence[int]]) -> int:
    """The most that always taking a highest pair can score, however its ties are broken."""
    edges = [(weights[a][b], 1 << a | 1 << b) for a, b in combinations(range(len(weights)), 2)]
    edges = sorted((edge for edge in edges if edge[0]), reverse=True)

    @cache
    def best_after(gone: int) -> int:
        free = [(points, cards) for points, cards in edges if not cards & gone]
        if not free:
            return 0
        highest, some = free[0]
        tied = [cards for points, cards in free if points == highest]
        # One of the tied pairs that touch any given one has to go, and order makes no difference.
        return highest + max(best_after(gone | cards) for cards in tied if cards & some)

    return best_after(0)


@lru_cache(maxsize=128)
def _reserve_board(kind: BoardKind, graph: RosterGraph, size: int) -> tuple[int, ...] | NoBoard:
    """One board found by a fixed search, so that a size is refused always or never."""
    if nodes := _SEARCHES[kind](graph, size, random.Random(size), CARDS_TRIED // size):
        return tuple(nodes)
    if kind == BoardKind.CLEARING:
        return NoBoard(
            "No board of %(size)s cards that cannot strand a card turned up in this roster. "
            "Try fewer cards or another roster.",
            size=size,
        )
    return NoBoard(
        "No board of %(size)s cards where the highest pairs are a trap turned up in this roster. "
        "Try another size or roster.",
        size=size,
    )


def _find_tactical(
    graph: RosterGraph, size: int, rng: random.Random, attempts: int
) -> list[int] | None:
    """Greed that costs a point or two is no trap, so such a board is only second choice."""
    bonuses = any(part.bonus for parts in graph.roster.parts.values() for part in parts.values())
    if not bonuses and len({k.points for k in graph.scoring.kinds.values() if k.count}) == 1:
        return None  # every pair of the roster is a highest one
    tried = set()
    second_choice = None
    boards = draws(graph, size, rng)
    for attempt in range(attempts):
        if second_choice and attempt >= PICKY_ATTEMPTS:
            break
        nodes = next(boards)
        if frozenset(nodes) in tried:
            continue
        tried.add(frozenset(nodes))
        weights = graph.weights([graph.cards[node] for node in nodes])
        if len({points for row in weights for points in row if points}) == 1:
            continue  # every pair is a highest one
        best = best_matching(weights)
        if 2 * len(best.pairs) == size and (greedy := greedy_score(weights)) < best.weight:
            if greedy <= TRAP * best.weight:
                return nodes
            second_choice = nodes
    return second_choice


def _find_clearing(
    graph: RosterGraph, size: int, rng: random.Random, attempts: int
) -> list[int] | None:
    """Even cliques with no part in common. Small ones make the better game, so they go first."""
    if any(len(group) == len(graph.cards) for group in graph.groups.values()):
        return None  # every card has one part in common
    for attempt in range(attempts):
        loose = attempt < PICKY_ATTEMPTS
        largest = min(4 if loose else rng.randrange(4, size, 2), size - 2)
        nodes = _gather_cliques(graph, size, largest, not loose, rng)
        if nodes and always_clears(graph.weights([graph.cards[node] for node in nodes])):
            return nodes
    return None


def _gather_cliques(
    graph: RosterGraph, size: int, largest: int, thrifty: bool, rng: random.Random
) -> list[int] | None:
    """`thrifty` fills each clique with weapons alike, which leaves more parts for the others."""
    nodes: list[int] = []
    used: set[tuple[int, str]] = set()

    def parts(node: int) -> set[tuple[int, str]]:
        return set(enumerate(graph.cards[node].weapon.kit))

    for group in rng.sample(list(graph.groups.values()), len(graph.groups)):
        free = [node for node in group if used.isdisjoint(parts(node))]
        rng.shuffle(free)
        wanted = largest if thrifty else rng.choice((2, largest, largest))
        for _ in range(min(wanted, size - len(nodes), len(free) // 2 * 2)):
            node = min(free, key=lambda node: len(parts(node) - used)) if thrifty else free[-1]
            free.remove(node)
            nodes.append(node)
            used |= parts(node)
        if len(nodes) == size:
            return nodes
    return None


_SEARCHES: dict[BoardKind, Search] = {
    BoardKind.TACTICAL: _find_tactical,
    BoardKind.CLEARING: _find_clearing,
}
