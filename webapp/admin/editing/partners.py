"""Works out, for the admin pages, which cards pair with a weapon and how a pair is scored."""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import comb

from webapp.game.roster import Card, Part, Roster, Slot, Weapon
from webapp.game.scoring import Kind, Scoring, shared_slots


@dataclass(frozen=True)
class Partners:
    shared: dict[Slot, Part]
    points: int
    cards: list[Card]


@dataclass(frozen=True)
class Explanation:
    cards: tuple[Card, Card]
    shared: dict[Slot, Part]
    kind: Kind | None  # None for a miss
    all_pairs: int
    points: int


def partners(roster: Roster, weapon: Weapon) -> list[Partners]:
    """Return the cards that pair with `weapon`, grouped by which parts they share with it.

    The group whose pairs score the most comes first. If `weapon` has been retired from play, the
    result is what it would be if the weapon were brought back.
    """
    if weapon.retired:
        back = (replace(w, retired=False) if w == weapon else w for w in roster.weapons)
        roster = replace(roster, weapons=tuple(back))
    card, scoring = roster.cards[weapon.key], Scoring(roster)
    groups: defaultdict[tuple[Slot, ...], list[Card]] = defaultdict(list)
    for other in roster.cards.values():
        if other is not card and (slots := shared_slots(card, other)):
            groups[slots].append(other)
    found = [
        Partners({slot: card.parts[slot] for slot in slots}, scoring.points(card, cards[0]), cards)
        for slots, cards in groups.items()
    ]
    return sorted(found, key=lambda group: -group.points)


def explain_pair(roster: Roster, a: Card, b: Card) -> Explanation:
    scoring, slots = Scoring(roster), shared_slots(a, b)
    return Explanation(
        (a, b),
        {slot: a.parts[slot] for slot in slots},
        scoring.kinds.get("+".join(slots)),
        comb(len(roster.cards), 2),
        scoring.points(a, b),
    )
