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
    """Return the highlights that show, in a drawing, why a graph has no perfect matching.

    `removed` holds the vertices of a witness, also called a Tutte set. `odd_groups` holds
    the odd-sized components that are left without those vertices.

    The first highlight covers `removed`. Each component then gets a highlight of its own,
    with a numbered badge.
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

    `present` lists the vertices to draw. Two of them have an edge if their entry in the
    matrix `weights` is not 0. `marked` maps a vertex to its highlight, which has a style.

    An edge's class is the first of these that applies:

    - "is-gone", if either end has the style "gone" (a card that has been taken).
    - "is-aside", if either end has the style "aside" (a vertex of a witness).
    - "is-group-N", if either end has the style "group-N" (a component drawn in colour N).
    - "", for any other edge.
    """
    edges = defaultdict(list)
    for a, b in combinations(present, 2):
        if weights[a][b]:
            ends = [marked[end][0] for end in (a, b) if end in marked]
            styles = [s for s in ("gone", "aside") if s in ends] + [s for s in ends if "group" in s]
            edges[f"is-{styles[0]}" if styles else ""].append((a, b))
    return edges
