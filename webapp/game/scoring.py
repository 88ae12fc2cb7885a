"""Computes the points that a pair of cards scores, from how rare such pairs are in the roster.

For example, the fewer pairs of weapons share only their sub, the more each of those pairs scores.
"""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from webapp.game.roster import SLOTS, Card, Roster, Slot

KIND_SLOTS: dict[str, tuple[Slot, ...]] = {
    "+".join(slots): slots for size in (1, 2, 3) for slots in combinations(SLOTS, size)
}


@dataclass(frozen=True)
class Kind:
    """One kind of pair in a roster: how common it is, and how many points it scores.

    `key` names the slots that the two cards share, such as "sub+special". `count` is the
    number of such pairs in the roster. `formula` is the number of points calculated from
    `count`. `fixed` is an admin's override of those points, or None.
    """

    key: str
    count: int  # pairs in the roster that share exactly these slots
    share: float  # of all pairs of two weapons, matching or not
    formula: int | None  # None when the roster has no such pair
    fixed: int | None

    @property
    def slots(self) -> tuple[Slot, ...]:
        return KIND_SLOTS[self.key]

    @property
    def points(self) -> int | None:
        """Return the points that a pair of this kind scores.

        An admin may have set a fixed number of points. If not, the points are computed from how
        rare such pairs are in the roster, and are None if it has no such pair.
        """
        return self.formula if self.fixed is None else self.fixed


def shared_slots(a: Card, b: Card) -> tuple[Slot, ...]:
    """List the slots in which two cards have the same part."""
    kits = zip(SLOTS, a.weapon.kit, b.weapon.kit, strict=True)
    return tuple(slot for slot, mine, theirs in kits if mine == theirs)


class Scoring:
    """The points that each kind of pair scores in one roster. The rarer the kind, the more points.

    A kind scores 10 * log2(N / n), rounded and at least 1. N is the number of ways to choose two of
    the roster's cards, and n is how many of those are pairs of that kind. An admin can override
    this with fixed points.
    """

    def __init__(self, roster: Roster) -> None:
        all_pairs = math.comb(len(roster.cards), 2)
        self.kinds = {
            key: Kind(
                key,
                count,
                count / all_pairs if count else 0.0,
                max(1, round(10 * math.log2(all_pairs / count))) if count else None,
                roster.fixed_points.get(key),
            )
            for key, count in _count_kinds(roster).items()
        }
        self._points_by_sameness = {
            tuple(slot in kind.slots for slot in SLOTS): kind.points or 0
            for kind in self.kinds.values()
        }

    def points(self, a: Card, b: Card) -> int:
        """Return what two different cards score: 0 if they share no part, else at least 1."""
        x, y = a.weapon, b.weapon
        main, sub, special = same = x.main == y.main, x.sub == y.sub, x.special == y.special
        if not (main or sub or special):
            return 0
        bonus = main * a.main.bonus + sub * a.sub.bonus + special * a.special.bonus
        return max(1, self._points_by_sameness[same] + bonus)


def _count_kinds(roster: Roster) -> dict[str, int]:
    """Return a dict from each kind of pair to how many such pairs the roster's weapons can form.

    The pairs are never listed. For example, grouping the weapons by sub gives the number of pairs
    that share a sub. Subtracting the pairs that share another part too leaves those that share only
    a sub.
    """
    kits = [card.weapon.kit for card in roster.cards.values()]
    exact: dict[str, int] = {}
    for key, slots in reversed(KIND_SLOTS.items()):
        indices = [SLOTS.index(slot) for slot in slots]
        groups = Counter(tuple(kit[index] for index in indices) for kit in kits)
        wider = sum(count for other, count in exact.items() if set(slots) < set(KIND_SLOTS[other]))
        exact[key] = sum(math.comb(size, 2) for size in groups.values()) - wider
    return dict(reversed(exact.items()))
