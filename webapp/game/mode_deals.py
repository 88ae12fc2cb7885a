"""Deals the two special types of board that some game modes need.

On a "clearing" board, every card ends up paired whichever pairs the player takes. On a "tactical"
board, always taking the highest-scoring pair falls short of the target.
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
    """Deal a board of `size` cards from the roster's `graph`, in shuffled positions.

    `kind` says what the board must be like:

    - connected: possible pairs link all the cards into one group, and they can all be paired;
    - clearing: no choice of pairs can leave a card without a partner;
    - tactical: always taking the highest pair left falls short of the target.

    Raise `NoBoard` if no such board can be found.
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
    """Try up to `attempts` times to deal a board of `size` cards from the roster's `graph`.

    `kind` must be one of these types of board:

    - clearing: every card ends up paired, whichever pairs the player takes;
    - tactical: always taking the highest-scoring pair falls short of the target.

    Return the board, or None if every try fails. The tries are random, so another call may
    still succeed.
    """
    nodes = _SEARCHES[kind](graph, size, rng, attempts)
    return board_of(graph, rng.sample(nodes, size)) if nodes else None


def can_deal_for(kind: BoardKind, graph: RosterGraph, size: int) -> bool:
    """Say whether the roster's `graph` can supply a board of `size` cards and of the type `kind`.

    `kind` is a requirement on the board, such as that no choice of pairs can leave a card without a
    partner. The answer does not depend on chance: if it is True, dealing such a board will succeed.
    """
    if not (dealable := can_deal(graph, size)) or kind == BoardKind.CONNECTED:
        return dealable
    return not isinstance(_reserve_board(kind, graph, size), NoBoard)


def greedy_score(weights: Sequence[Sequence[int]]) -> int:
    """Return the score of a player who always takes the highest-scoring pair that is left.

    `weights[a][b]` is the points of cards a and b, or 0 if they do not pair. When pairs tie, the
    player is assumed to take the one that leads to the best final score.
    """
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
    """Find a fallback board of `size` cards, for `deal_for` to use if its own search fails.

    `kind` is the type of board, "clearing" or "tactical", as described in `deal_for`.
    Return the cards' indices in `graph.cards`. The search has a fixed seed, so the same
    arguments always give the same result.

    If no board is found, return a `NoBoard` error. It is returned instead of raised so that
    the failure is cached too.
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
    """Search for a board on which greedy play scores less than the target.

    Greedy play always takes the highest-scoring pair that is left. The board must have
    `size` cards, and its best matching must use them all. Prefer a board on which greedy
    play scores at most `TRAP` times the target.

    Try up to `attempts` random boards. Return the cards' indices in `graph.cards`, or None
    if no board qualifies.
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
    """Search for a board on which every card ends up paired, whichever pairs are taken.

    Return `size` indices in `graph.cards`, or None if `attempts` random tries all fail.

    The board is built from groups, each with an even number of cards. A card pairs with
    every other card in its group, and with no card outside it. Small groups make a better
    game, so they are tried first.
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
    """Pick `size` cards in separate groups, so that cards pair only within their own group.

    A group has at most `largest` cards, which all share one part. Different groups share no
    part. Return the cards' indices in `graph.cards`, or None if this random try runs out of
    suitable cards.

    With `thrifty`, each group tries to use as few different parts as it can. That leaves
    more parts for later groups, so the try is more likely to succeed.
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
