"""Deals boards: chooses random cards from a roster so that all of them can be paired.

Cards are added one pair at a time. In each new pair, one card can also pair with an
earlier card. This keeps the board connected: a chain of possible pairs leads from any
card to any other.

In this module, a "node" is a card's index in `RosterGraph.cards`.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, compress, islice

from webapp.core.errors import InputError
from webapp.core.matching import tutte
from webapp.game.board import Board
from webapp.game.graph import RosterGraph

SIZES = range(6, 25, 2)
OFFERED_SIZES = (8, 12, 16, 20)
DEFAULT_SIZE = 12

QUICK_ATTEMPTS = 20  # at growing a board from random picks
VARIED_ATTEMPTS = 3  # of those, the ones that limit how many cards share a part
VARIED_FAILURES = 6  # in a row, after which that limit is no longer tried
DRAWS_PER_CARD = 30
THOROUGH_ATTEMPTS = 300
OPENING_ATTEMPTS = 20


class NoBoard(InputError):
    """The error raised when no board that meets the request can be dealt from a roster."""


def deal(graph: RosterGraph, size: int, rng: random.Random) -> Board:
    """Deal a shuffled board of `size` cards that can all be paired, from the roster in `graph`.

    The board is connected: a chain of possible pairs leads from any card to any other. Raise
    `NoBoard` if the roster has no such board of this size.
    """
    nodes = draw(graph, size, rng)
    rng.shuffle(nodes)
    return board_of(graph, nodes)


def deal_with_opening(graph: RosterGraph, size: int, rng: random.Random) -> Board:
    """Deal a board as `deal` does, but with two cards that begin face up.

    These two cards do not pair with each other, and no other card pairs with both. This
    lets the player avoid an unwanted pair: after any first flip, at least one of the two
    will not pair with the flipped card.

    Several boards are tried. If none has two such cards, the last board is returned with
    every card face down.
    """
    for nodes in islice(draws(graph, size, rng), OPENING_ATTEMPTS):
        rng.shuffle(nodes)
        weights = graph.weights([graph.cards[node] for node in nodes])
        if found := openings(weights):
            return replace(board_of(graph, nodes, weights), opening=rng.choice(found))
    return board_of(graph, nodes, weights)


def openings(weights: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """List the choices of two cards that may begin the game face up, as pairs of board positions.

    Two cards qualify if they do not pair with each other, and no third card pairs with both.
    `weights` is the matrix of points between the board's cards.
    """
    cards = range(len(weights))
    near = [{card, *compress(cards, weights[card])} for card in cards]
    return [(a, b) for a, b in combinations(cards, 2) if near[a].isdisjoint(near[b])]


def board_of(
    graph: RosterGraph, nodes: Sequence[int], weights: Sequence[Sequence[int]] | None = None
) -> Board:
    """Build a board from the cards whose indices in `graph.cards` are `nodes`, in that order.

    Raise `NoBoard` if the cards cannot all be paired. `weights` is the matrix of points between the
    cards, which is computed if it is not given.
    """
    cards = [graph.cards[node] for node in nodes]
    weights = weights or graph.weights(cards)
    if not tutte(weights).perfect:
        raise NoBoard("These cards fail Tutte's condition: they cannot all be paired.")
    return Board.solve(cards, weights)


def draw(graph: RosterGraph, size: int, rng: random.Random) -> list[int]:
    """Choose random cards for a board, and return their indices in `graph.cards`.

    The list is not shuffled: its first two cards pair, so do the next two, and so on.
    """
    return next(draws(graph, size, rng))


def draws(graph: RosterGraph, size: int, rng: random.Random) -> Iterator[list[int]]:
    """Yield an endless series of random boards, each a list of `size` indices in `graph.cards`.

    Boards on which only a few cards share any one part are preferred, but not guaranteed.
    Raise `NoBoard` if the roster cannot make a board of this size.
    """
    check_size(size)
    reserve = _reserve_board(graph, size)
    if isinstance(reserve, NoBoard):
        raise reserve.with_traceback(None)
    # Without a limit, one common sub can spread over the whole board, and then every flip pairs.
    capped, failures = [max(4, size // 3)] * VARIED_ATTEMPTS, 0
    free = [size] * (QUICK_ATTEMPTS - VARIED_ATTEMPTS)
    while True:
        # To save time, stop trying the limit once it has failed several times in a row.
        for crowd in capped + free if failures < VARIED_FAILURES else free:
            if nodes := _grow_quickly(graph, size, crowd, rng):
                failures = 0 if crowd < size else failures
                break
            failures += crowd < size
        yield nodes or list(reserve)


def can_deal(graph: RosterGraph, size: int) -> bool:
    """Say whether a board of `size` cards can be dealt from the roster in `graph`.

    Dealing is random, but whether it succeeds is not: if this returns True, `deal` will always
    succeed.
    """
    return size in SIZES and not isinstance(_reserve_board(graph, size), NoBoard)


def check_size(size: int) -> None:
    """Raise `InputError` unless `size` is an allowed number of cards for a board.

    The allowed sizes, `SIZES`, are the even numbers from 6 to 24.
    """
    if size not in SIZES:
        raise InputError(
            "A board has an even number of cards from %(low)s to %(high)s, not %(size)s.",
            field="cards",
            low=SIZES[0],
            high=SIZES[-1],
            size=size,
        )


def _grow_quickly(
    graph: RosterGraph, size: int, crowd: int, rng: random.Random
) -> list[int] | None:
    """Try to choose `size` cards for a board, and return their indices in `graph.cards`.

    Cards are added one random pair at a time. No card is used twice, and at most `crowd`
    cards may share any one part. Return None if the board is not full after a limited
    number of tries. The time taken does not depend on the size of the roster.
    """
    nodes: list[int] = []
    parts: list[tuple[int, str]] = []
    for _ in range(DRAWS_PER_CARD * size):
        if nodes:
            first = graph.random_mate(rng.choice(nodes), rng)
        else:
            first = rng.randrange(len(graph.cards))
        second = graph.random_mate(first, rng)
        if first == second or first in nodes or second in nodes:
            continue
        added = [
            part for node in (first, second) for part in enumerate(graph.cards[node].weapon.kit)
        ]
        grown = parts + added
        if all(grown.count(part) <= crowd for part in added):
            nodes += first, second
            parts = grown
            if len(nodes) == size:
                return nodes
    return None


@lru_cache(maxsize=64)
def _reserve_board(graph: RosterGraph, size: int) -> tuple[int, ...] | NoBoard:
    """Find `size` cards that make a board, as a fallback for when random dealing fails.

    The cards can all be paired, and a chain of possible pairs leads from any one to any other.
    Return their indices in `graph.cards`. If none are found, return (not raise) a `NoBoard` error
    that says why.

    The search has a fixed seed, so whether a roster can deal this size never depends on luck.
    """
    if len(graph.cards) < size:
        return NoBoard(
            "A board of %(size)s cards needs %(size)s weapons, and this roster has %(count)s.",
            size=size,
            count=len(graph.cards),
        )
    starts = [node for part in graph.components if len(part) >= size for node in part]
    if not starts:
        return NoBoard(
            "A board of %(size)s cards needs %(size)s weapons linked by shared parts, "
            "and this roster links at most %(count)s.",
            size=size,
            count=len(graph.components[0]),
        )
    # One large group is a board in itself, however sparse the rest of the roster is.
    largest = max(graph.groups.values(), key=len)
    if len(largest) >= size:
        return tuple(largest[:size])
    rng = random.Random(size)
    for _ in range(THOROUGH_ATTEMPTS):
        if nodes := grow_thoroughly(graph.neighbours, size, rng.choice(starts), rng):
            return tuple(nodes)
    return NoBoard(
        "No %(size)s linked weapons that can all be paired turned up in this roster. "
        "Try a smaller board, or add weapons that share parts.",
        size=size,
    )


def grow_thoroughly(
    neighbours: Callable[[int], set[int]], size: int, start: int, rng: random.Random
) -> list[int] | None:
    """Try to choose `size` cards for a board, beginning with the card `start`.

    A card is given by its index in the roster. `neighbours(card)` returns the cards that
    can pair with `card`.

    Cards are added one random pair at a time. Each new pair includes a neighbour of an
    earlier card, so the board is connected. Return the list of cards, or None if no more
    pairs can be added before the board is full.
    """
    nodes: list[int] = []
    frontier = {start}
    while frontier and len(nodes) < size:
        first = rng.choice(sorted(frontier))
        frontier.remove(first)
        if partners := sorted(neighbours(first).difference(nodes)):
            # Favour a partner with few other options, since it might have none left later.
            options = [len(neighbours(node).difference(nodes)) for node in partners]
            [second] = rng.choices(partners, [count**-3 for count in options])
            nodes += first, second
            frontier = (frontier | neighbours(first) | neighbours(second)) - {*nodes}
    return nodes if len(nodes) == size else None
