"""Which cards and edges a graph drawing picks out, and how."""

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
    """Mark the vertices of a Tutte set, and number the odd groups that removing it leaves."""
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
    """Group the edges by how they are drawn.

    An edge fades with a card that is out of play, and takes the colour of its odd group.
    """
    edges = defaultdict(list)
    for a, b in combinations(present, 2):
        if weights[a][b]:
            ends = [marked[end][0] for end in (a, b) if end in marked]
            styles = [s for s in ("gone", "aside") if s in ends] + [s for s in ends if "group" in s]
            edges[f"is-{styles[0]}" if styles else ""].append((a, b))
    return edges
