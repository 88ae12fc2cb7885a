"""Highlights for the vertices and edges of a graph drawing: their styles, badges and labels."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations

from webapp.core.matching.graph import Pair
from webapp.web.i18n import _

Mark = tuple[str, str, str, Collection[int]]  # style, badge, label, positions

GROUP_COLOURS = 4


def stranded(positions: Collection[int]) -> Mark:
    return "stranded", "!", _("Stranded"), positions


def tutte_set(removed: Collection[int], odd_groups: Sequence[Collection[int]]) -> list[Mark]:
    """Return the highlights that show why a graph has no perfect matching.

    One is for the vertices in `removed`, which form a witness (a Tutte set). Then comes a numbered
    one for each of `odd_groups`, the components of odd size that removing those vertices leaves.
    """
    groups: list[Mark] = [
        (f"group-{i % GROUP_COLOURS}", str(i + 1), _("Odd group %(number)s", number=i + 1), group)
        for i, group in enumerate(odd_groups)
    ]
    return [("aside", "U", _("Set aside"), removed), *groups]


def by_position(marks: Iterable[Mark]) -> dict[int, Mark]:
    return {position: mark for mark in marks for position in mark[3]}


def edges_by_style(
    weights: Sequence[Sequence[int]], present: Iterable[int], marked: dict[int, Mark]
) -> dict[str, list[Pair]]:
    """Group the edges of a graph drawing by their CSS class, as {class: [pairs of vertices]}.

    Only edges between the vertices in `present` are included. Two vertices have an edge if their
    entry in the matrix `weights` is not 0. `marked` maps a vertex to its highlight, and an edge's
    class follows from the highlights of its ends:

    - The edge is faded if either end is shown as gone from the board, or as part of a witness.
    - Otherwise, if an end is coloured as part of an odd-sized component, the edge has that colour.
    - Any other edge is plain, and is listed under "".
    """
    edges = defaultdict(list)
    for a, b in combinations(present, 2):
        if weights[a][b]:
            ends = [marked[end][0] for end in (a, b) if end in marked]
            styles = [s for s in ("gone", "aside") if s in ends] + [s for s in ends if "group" in s]
            edges[f"is-{styles[0]}" if styles else ""].append((a, b))
    return edges
