"""Checks that the cards can be dealt within given limits, and explains why if they cannot.

The limits are the size of each hand, the number of cards of each rank, and the least and most cards
of each rank that each hand may hold.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from webapp.core.errors import N_, InputError, WordedError
from webapp.core.worlds.problem import Ints, Problem


class NoWorld(InputError):
    """Raised when no deal of the cards fits all the given totals and bounds together.

    The numbers are each valid by themselves, but they contradict one another.
    """


@dataclass(frozen=True)
class Naming:
    """The names by which error messages refer to the hands and ranks of a card deal.

    A hand or rank that has no name is referred to by its number, counted from 1.
    """

    hands: Sequence[str] = ()
    ranks: Sequence[str] = ()
    a_hand: str = N_("hand %(name)s")
    some_hands: str = N_("hands %(name)s")
    a_rank: str = N_("rank %(name)s")

    def hand(self, hand: int) -> WordedError:
        return WordedError(self.a_hand, name=_name(self.hands, hand))

    def group(self, hands: list[int]) -> WordedError:
        return WordedError(self.some_hands, name=", ".join(_name(self.hands, i) for i in hands))

    def rank(self, rank: int) -> WordedError:
        return WordedError(self.a_rank, name=_name(self.ranks, rank))


def _name(names: Sequence[str], place: int) -> str:
    return f"“{names[place]}”" if names and names[place] else str(place + 1)


@dataclass(frozen=True)
class Feasibility:
    """A cached check of whether the cards can be dealt in any way that satisfies `problem`.

    `problem` gives the size of each hand, the number of cards of each rank, and the least and
    most cards of each rank that each hand may hold.

    The check runs only when its answer is first needed, since it may solve a maximum-flow
    problem, which takes longer than sampling a hundred worlds.
    """

    problem: Problem

    @cached_property
    def obstacle(self) -> NoWorld | None:
        """Return the error that says why no world fits, or None if one does."""
        try:
            check_feasible(self.problem, Naming())
        except NoWorld as obstacle:
            return obstacle
        return None

    def check(self) -> None:
        if self.obstacle:
            raise self.obstacle.with_traceback(None)


def check_feasible(problem: Problem, naming: Naming) -> None:
    """Raise NoWorld if the cards cannot be dealt in any way that satisfies `problem`.

    `problem` gives the size of each hand, the number of cards of each rank, and the least and
    most cards of each rank that each hand may hold.

    The error's message names the simplest cause: one hand's limits for one rank, a whole
    hand, a whole rank, or a group of hands. `naming` gives the names that it uses for hands
    and ranks.

    >>> from webapp.core.worlds.problem import read_problem
    >>> check_feasible(read_problem([1, 1], [1, 1], None, [[0, 1], [1, 1]], None), Naming())
    """
    if problem.plain:
        return
    _check_cells(problem, naming)
    _check_hands(problem, naming)
    _check_ranks(problem, naming)
    if (problem.upper < problem.room).any():
        _check_flow(problem, naming)


def _check_cells(problem: Problem, naming: Naming) -> None:
    for hand, rank in np.argwhere(problem.lower > problem.upper).tolist():
        raise NoWorld(
            "No world fits: %(hand)s must hold at least %(least)s of %(rank)s, "
            "but at most %(most)s.",
            hand=naming.hand(hand),
            rank=naming.rank(rank),
            least=int(problem.lower[hand, rank]),
            most=int(problem.upper[hand, rank]),
        )


def _check_hands(problem: Problem, naming: Naming) -> None:
    for hand, size in enumerate(problem.rows.tolist()):
        if (least := int(problem.lower[hand].sum())) > size:
            raise NoWorld(
                "No world fits: %(hand)s has size %(size)s, "
                "but its lower bounds add up to %(least)s.",
                hand=naming.hand(hand),
                size=size,
                least=least,
            )
        if (most := int(np.minimum(problem.upper[hand], problem.cols).sum())) < size:
            raise NoWorld(
                "No world fits: %(hand)s has size %(size)s, "
                "but its upper bounds leave room for only %(most)s.",
                hand=naming.hand(hand),
                size=size,
                most=most,
            )


def _check_ranks(problem: Problem, naming: Naming) -> None:
    for rank, size in enumerate(problem.cols.tolist()):
        if (least := int(problem.lower[:, rank].sum())) > size:
            raise NoWorld(
                "No world fits: %(rank)s has a total of %(size)s, "
                "but its lower bounds add up to %(least)s.",
                rank=naming.rank(rank),
                size=size,
                least=least,
            )
        if (most := int(np.minimum(problem.upper[:, rank], problem.rows).sum())) < size:
            raise NoWorld(
                "No world fits: %(rank)s has a total of %(size)s, "
                "but its upper bounds leave room for only %(most)s.",
                rank=naming.rank(rank),
                size=size,
                most=most,
            )


def _check_flow(problem: Problem, naming: Naming) -> None:
    lacking = problem.rows - problem.lower.sum(axis=1)
    spare = problem.cols - problem.lower.sum(axis=0)
    room = problem.upper - problem.lower
    if group := starved_hands(lacking, spare, room):
        reachable = np.minimum(room[group].sum(axis=0), spare).sum() + problem.lower[group].sum()
        raise NoWorld(
            "No world fits: %(hands)s need a total of %(need)s, "
            "but the bounds let them have only %(most)s.",
            hands=naming.group(group),
            need=int(problem.rows[group].sum()),
            most=int(reachable),
        )


def starved_hands(lacking: Ints, spare: Ints, room: Ints) -> list[int]:
    """Find a group of hands that together need more cards than they can be dealt.

    Return the indices of those hands, or [] if every hand can be filled.

    - `lacking[hand]` is the number of cards that the hand still needs.
    - `spare[rank]` is the number of cards of that rank that are left.
    - `room[hand, rank]` is how many more cards of that rank the hand may take.

    In the example, two hands each need a card and may only take an ace. One ace is left.

    >>> starved_hands(np.array([1, 1]), np.array([1, 1]), np.array([[1, 0], [1, 0]]))
    [0, 1]
    """
    hands, ranks = room.shape
    source, sink = hands + ranks, hands + ranks + 1
    import networkx as nx  # 20 MB that a worker serving only games never needs

    network: nx.DiGraph[int] = nx.DiGraph()
    for hand in range(hands):
        network.add_edge(source, hand, capacity=int(lacking[hand]))
    for rank in range(ranks):
        network.add_edge(hands + rank, sink, capacity=int(spare[rank]))
    for hand, rank in np.argwhere(room).tolist():
        network.add_edge(hand, hands + rank, capacity=int(room[hand, rank]))
    # Cards are a flow from hands to ranks. The group is on the source's side of a minimum cut.
    flow, (near_source, _) = nx.minimum_cut(network, source, sink)
    if flow == lacking.sum():
        return []
    return sorted(node for node in near_source if node < hands and lacking[node])
