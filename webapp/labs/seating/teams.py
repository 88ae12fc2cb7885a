"""The game as an assignment: pair each weapon of one team with one of the other."""

import random
from dataclasses import dataclass
from itertools import chain

from webapp.core.errors import InputError
from webapp.core.matching import best_matching
from webapp.game.deal import deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import Card

SIZE = 4
_DEALS_TRIED = 20


@dataclass(frozen=True)
class Teams:
    cards: list[Card]  # one team, then the other
    weights: list[list[int]]  # the game's points, but nothing within a team

    @property
    def points(self) -> list[list[int]]:
        return [row[SIZE:] for row in self.weights[:SIZE]]

    @property
    def highest(self) -> int:
        return max(map(max, self.points))

    @property
    def best(self) -> int:
        """By the game's own search, which knows nothing of sides."""
        return best_matching(self.weights).weight


def draw(graph: RosterGraph, rng: random.Random) -> list[str]:
    """Weapon keys. Of several deals, the one with the most varied points."""
    drawn = (_facing(graph, list(deal(graph, 2 * SIZE, rng).cards)) for _ in range(_DEALS_TRIED))
    richest = max(drawn, key=lambda teams: (len({*chain(*teams.points)}), teams.best))
    return [card.weapon.key for card in richest.cards]


def named(graph: RosterGraph, keys: str) -> Teams:
    wanted = keys.split(",")
    if len(wanted) != 2 * SIZE or len(set(wanted)) != len(wanted):
        raise InputError("Two teams take %(count)s different weapons.", count=2 * SIZE)
    if unknown := [key for key in wanted if key not in graph.roster.cards]:
        raise InputError("This roster has no weapon called “%(name)s”.", name=unknown[0][:40])
    return _facing(graph, [graph.roster.cards[key] for key in wanted])


def _facing(graph: RosterGraph, cards: list[Card]) -> Teams:
    weights = [
        [points * ((a < SIZE) != (b < SIZE)) for b, points in enumerate(row)]
        for a, row in enumerate(graph.weights(cards))
    ]
    return Teams(cards, weights)
