"""Dealing the special boards that some modes need.

On a clearing board, no choice of pairs can strand a card. On a tactical board, always taking the
highest pair falls short of the target.
"""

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
TRAP = 0.95  # a tactical board should give greedy play at most this share of the target


def deal_for(kind: BoardKind, graph: RosterGraph, size: int, rng: random.Random) -> Board:
    """Deal a connected, clearing or tactical board, as `kind` says, in shuffled positions.

    Raise `NoBoard` if none can be found.
    """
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
    """Search briefly for a clearing or tactical board, and return None if none turns up.

    Unlike a refusal from `deal_for`, None does not mean that a later search will fail too.
    """
    nodes = _SEARCHES[kind](graph, size, rng, attempts)
    return board_of(graph, rng.sample(nodes, size)) if nodes else None


def can_deal_for(kind: BoardKind, graph: RosterGraph, size: int) -> bool:
    """Say whether `deal_for` will succeed. The answer does not depend on chance."""
    if not (dealable := can_deal(graph, size)) or kind == BoardKind.CONNECTED:
        return dealable
    return not isinstance(_reserve_board(kind, graph, size), NoBoard)


def greedy_score(weights: Sequence[Sequence[int]]) -> int:
    """Return the score of always taking the highest pair left, with the luckiest choice in ties."""
    edges = [(weights[a][b], 1 << a | 1 << b) for a, b in combinations(range(len(weights)), 2)]
    edges = sorted((edge for edge in edges if edge[0]), reverse=True)

    @cache
    def best_after(gone: int) -> int:
        free = [(points, cards) for points, cards in edges if not cards & gone]
        if not free:
            return 0
        highest, some = free[0]
        tied = [cards for points, cards in free if points == highest]
        # Greedy play must take `some` or a tied pair that touches it, so only those need trying.
        return highest + max(best_after(gone | cards) for cards in tied if cards & some)

    return best_after(0)


@lru_cache(maxsize=128)
def _reserve_board(kind: BoardKind, graph: RosterGraph, size: int) -> tuple[int, ...] | NoBoard:
    """Find cards for `deal_for` to fall back on when its random search fails.

    Return their indices in `graph.cards`, or a `NoBoard` error, not raised, if none are found. The
    search has a fixed seed, so a size is either always dealt or never.
    """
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
    """Search for cards whose best matching uses them all and beats taking the highest pairs.

    A board where greedy play loses only a point or two is returned only if no better one turns up.
    """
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
    """Search for cards that end up all paired, whichever pairs are taken.

    Such a board is made of groups of even size, in which every two cards pair, with no pair between
    groups. Small groups make the better game, so they are tried first.
    """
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
    """Pick `size` cards in groups that each share a part, with no pair between two groups.

    A group has at most `largest` cards. Return indices in `graph.cards`, or None if the roster runs
    out. With `thrifty`, each group takes the most similar weapons, which leaves more parts free for
    the other groups.
    """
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
