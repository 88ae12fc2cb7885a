"""Does any world fit the bounds, and if none does, why not?

Messages number hands and ranks from 1, as people do.
"""

import numpy as np

from webapp.core.errors import InputError
from webapp.core.worlds.problem import Problem


class NoWorld(InputError):
    """The bounds are well formed, but nothing satisfies them."""


def check_feasible(problem: Problem) -> None:
    """Raise `NoWorld` with the simplest cause there is: a cell, a line, or a group of hands."""
    if problem.plain:
        return
    _check_cells(problem)
    _check_hands(problem)
    _check_ranks(problem)
    if (problem.upper < problem.room).any():
        _check_flow(problem)


def _check_cells(problem: Problem) -> None:
    for hand, rank in np.argwhere(problem.lower > problem.upper).tolist():
        raise NoWorld(
            "No world fits: hand %(hand)s must hold at least %(least)s of rank %(rank)s, "
            "but at most %(most)s.",
            hand=hand + 1,
            rank=rank + 1,
            least=int(problem.lower[hand, rank]),
            most=int(problem.upper[hand, rank]),
        )


def _check_hands(problem: Problem) -> None:
    for hand, size in enumerate(problem.rows.tolist()):
        if (least := int(problem.lower[hand].sum())) > size:
            raise NoWorld(
                "No world fits: hand %(hand)s has size %(size)s, "
                "but its lower bounds add up to %(least)s.",
                hand=hand + 1,
                size=size,
                least=least,
            )
        if (most := int(np.minimum(problem.upper[hand], problem.cols).sum())) < size:
            raise NoWorld(
                "No world fits: hand %(hand)s has size %(size)s, "
                "but its upper bounds leave room for only %(most)s.",
                hand=hand + 1,
                size=size,
                most=most,
            )


def _check_ranks(problem: Problem) -> None:
    for rank, size in enumerate(problem.cols.tolist()):
        if (least := int(problem.lower[:, rank].sum())) > size:
            raise NoWorld(
                "No world fits: rank %(rank)s has a total of %(size)s, "
                "but its lower bounds add up to %(least)s.",
                rank=rank + 1,
                size=size,
                least=least,
            )
        if (most := int(np.minimum(problem.upper[:, rank], problem.rows).sum())) < size:
            raise NoWorld(
                "No world fits: rank %(rank)s has a total of %(size)s, "
                "but its upper bounds leave room for only %(most)s.",
                rank=rank + 1,
                size=size,
                most=most,
            )


def _check_flow(problem: Problem) -> None:
    """Let the cards flow from hands to ranks. A small cut names hands that cannot all be filled."""
    hands, ranks = problem.shape
    lacking = problem.rows - problem.lower.sum(axis=1)
    spare = problem.cols - problem.lower.sum(axis=0)
    room = problem.upper - problem.lower
    source, sink = hands + ranks, hands + ranks + 1
    import networkx as nx  # 20 MB that a worker serving only games never needs

    network: nx.DiGraph[int] = nx.DiGraph()
    for hand in range(hands):
        network.add_edge(source, hand, capacity=int(lacking[hand]))
    for rank in range(ranks):
        network.add_edge(hands + rank, sink, capacity=int(spare[rank]))
    for hand, rank in np.argwhere(room).tolist():
        network.add_edge(hand, hands + rank, capacity=int(room[hand, rank]))
    flow, (near_source, _) = nx.minimum_cut(network, source, sink)
    if flow < lacking.sum():
        group = sorted(node for node in near_source if node < hands and lacking[node])
        reachable = np.minimum(room[group].sum(axis=0), spare).sum() + problem.lower[group].sum()
        raise NoWorld(
            "No world fits: hands %(hands)s need a total of %(need)s, "
            "but the bounds let them have only %(most)s.",
            hands=", ".join(str(hand + 1) for hand in group),
            need=int(problem.rows[group].sum()),
            most=int(reachable),
        )
