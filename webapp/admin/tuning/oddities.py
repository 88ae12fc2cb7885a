"""Finding flaws in a roster's points, so that the admin can be warned.

There are two sorts of flaw:

- One pair of cards shares fewer parts than another pair, but scores more.
- Pairs of different kinds all score the same.

Only pairs that can be made from the roster's cards are compared.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import comb

from webapp.game.graph import RosterGraph
from webapp.game.roster import Part, Slot
from webapp.game.scoring import KIND_SLOTS, Kind

Shared = frozenset[tuple[Slot, str]]  # the parts that two cards have in common


@dataclass(frozen=True)
class Inversion:
    """A case in which one pair of cards shares fewer parts than another pair but scores more.

    The higher-scoring pair shares the slots in `fewer` and scores `high` points. The
    lower-scoring pair shares the slots in `more` and scores `low` points.
    """

    fewer: tuple[Slot, ...]
    high: int
    more: tuple[Slot, ...]
    low: int
    part: Part | None = None  # whose bonus is the cause, if the kinds' own points are not


@dataclass(frozen=True)
class Oddities:
    inversions: list[Inversion]
    flat_points: int | None  # what every pair scores, if there are several kinds and no difference
    has_bonuses: bool

    def __bool__(self) -> bool:
        return bool(self.inversions or self.flat_points)


def oddities(graph: RosterGraph) -> Oddities:
    """Find flaws in a roster's points that an admin should be warned about.

    The result describes two sorts of flaw, and is falsy if there are none:

    - `inversions` lists cases, worst first, in which a pair of cards shares fewer parts
      than another pair but scores more.
    - `flat_points` is the score of every pair, if pairs of different kinds all score the
      same. Otherwise it is None.
    """
    worths = _worths(graph)
    kinds = [kind for kind in graph.scoring.kinds.values() if kind.count]
    inversions: dict[object, Inversion] = {}
    # The widest kinds come first, and one inversion for each cause is enough.
    for fewer, more in permutations(reversed(kinds), 2):
        if set(fewer.slots) < set(more.slots):
            for found in _inversions(graph, worths, fewer, more, more.slots == kinds[-1].slots):
                inversions.setdefault(found.part or found.fewer, found)
    values = {points for by_parts in worths.values() for points in by_parts.values()}
    flat = len(values) == 1 and len(kinds) > 1
    worst_first = sorted(inversions.values(), key=lambda found: found.low - found.high)
    has_bonuses = any(part.bonus for card in graph.cards for part in card.parts.values())
    return Oddities(worst_first, values.pop() if flat else None, has_bonuses)


def _inversions(
    graph: RosterGraph, worths: dict[str, dict[Shared, int]], fewer: Kind, more: Kind, widest: bool
) -> Iterator[Inversion]:
    high, low = fewer.points or 0, more.points or 0
    if high > low:
        yield Inversion(fewer.slots, high, more.slots, low)
        return
    parts = graph.roster.parts
    # A negative bonus can make one more shared part cost points.
    for shared, low in worths[more.key].items():
        kept = frozenset(part for part in shared if part[0] in fewer.slots)
        if (high := worths[fewer.key].get(kept, 0)) > low:
            dearest = min((parts[slot][key] for slot, key in shared - kept), key=lambda p: p.bonus)
            yield Inversion(fewer.slots, high, more.slots, low, dearest)
    # A large one can lift a single part over the widest kind.
    if widest and len(fewer.slots) == 1:
        low = min(worths[more.key].values())
        for [(slot, key)], high in worths[fewer.key].items():
            if high > max(low, more.points or 0):
                yield Inversion(fewer.slots, high, more.slots, low, parts[slot][key])


def _worths(graph: RosterGraph) -> dict[str, dict[Shared, int]]:
    """Return the points for each combination of parts that two of the roster's cards share.

    Look up a score as `result[kind][shared]`. For two cards that share only their sub,
    `kind` is "sub" and `shared` is `frozenset({("sub", key)})`, where `key` is that
    sub's key. A combination is listed only if some two cards share those parts and no
    others.
    """
    exact: dict[str, Counter[Shared]] = {}
    for kind, slots in reversed(KIND_SLOTS.items()):
        groups = Counter(
            frozenset((slot, getattr(card.weapon, slot)) for slot in slots) for card in graph.cards
        )
        pairs = Counter({shared: comb(size, 2) for shared, size in groups.items() if size > 1})
        for wider, counts in exact.items():
            if set(slots) < set(KIND_SLOTS[wider]):
                for shared, count in counts.items():
                    pairs[frozenset(part for part in shared if part[0] in slots)] -= count
        exact[kind] = +pairs

    def points(kind: Kind, shared: Shared) -> int:
        bonus = sum(graph.roster.parts[slot][key].bonus for slot, key in shared)
        return max(1, (kind.points or 0) + bonus)

    return {
        key: {shared: points(kind, shared) for shared in exact[key]}
        for key, kind in graph.scoring.kinds.items()
    }
