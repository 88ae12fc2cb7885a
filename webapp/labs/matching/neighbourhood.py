"""One weapon's place in the roster's graph."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from webapp.game.graph import RosterGraph
from webapp.game.scoring import KIND_SLOTS, shared_slots

SHOWN_PARTNERS = 7
SHOWN_STRANGERS = 2


@dataclass(frozen=True)
class Neighbourhood:
    node: int
    partners: dict[str, list[int]]  # by kind of pair
    sample: tuple[int, ...]  # the weapon, partners of every kind, and some it cannot pair with

    @property
    def degree(self) -> int:
        return sum(map(len, self.partners.values()))

    def sample_pairs(self, kind: str) -> list[tuple[int, int]]:
        """The weapon's pairs of one kind, as positions in `sample`."""
        partners = self.partners.get(kind, ())
        return [(0, index) for index, other in enumerate(self.sample) if other in partners]


def neighbourhood(graph: RosterGraph, node: int) -> Neighbourhood:
    neighbours = graph.neighbours(node)
    by_slots = defaultdict(list)
    for other in sorted(neighbours):
        by_slots[shared_slots(graph.cards[node], graph.cards[other])].append(other)
    partners = {kind: by_slots[slots] for kind, slots in KIND_SLOTS.items() if slots in by_slots}
    in_turn = (other for other in chain(*zip_longest(*partners.values())) if other is not None)
    known = neighbours | {node}
    strangers = (other for other in range(len(graph.cards)) if other not in known)
    sample = node, *islice(in_turn, SHOWN_PARTNERS), *islice(strangers, SHOWN_STRANGERS)
    return Neighbourhood(node, partners, sample)
