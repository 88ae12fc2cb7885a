"""A roster as a weighted graph, from which boards are dealt.

Each weapon in play has one card, and each card is a node, numbered by its index in
`RosterGraph.cards`. Two cards have an edge if they pair, and its weight is that pair's points.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from webapp.core.matching.graph import flood
from webapp.game.roster import SLOTS, Card, Roster, Slot
from webapp.game.scoring import Scoring


class RosterGraph:
    """A roster as a graph: its cards are the vertices, joined if they share a part.

    A large roster has too many edges to list, so they are not stored. Instead, the attribute
    `groups` maps each part to the cards that have it. Any two cards in such a group are joined.
    """

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.scoring = Scoring(roster)
        self.cards = tuple(roster.cards.values())
        groups: dict[tuple[Slot, str], list[int]] = defaultdict(list)
        self._groups_of: list[list[list[int]]] = []
        for node, card in enumerate(self.cards):
            own = [groups[part] for part in zip(SLOTS, card.weapon.kit, strict=True)]
            for group in own:
                group.append(node)
            self._groups_of.append(own)
        self.groups = dict(groups)

    def neighbours(self, node: int) -> set[int]:
        """Return the indices in `cards` of the cards that pair with the card at index `node`."""
        return {other for group in self._groups_of[node] for other in group} - {node}

    def is_isolated(self, node: int) -> bool:
        """Say whether the card with index `node` cannot pair with any other card in the roster."""
        return all(len(group) == 1 for group in self._groups_of[node])

    def random_mate(self, node: int, rng: random.Random) -> int:
        """Pick a random card that has the same main, sub or special as the card `node`.

        Both cards are given as indices in `cards`, and the result may be `node` itself. This takes
        constant time, however large the roster is.
        """
        mains, subs, specials = self._groups_of[node]
        index = int(rng.random() * (len(mains) + len(subs) + len(specials)))
        if index < len(mains):
            return mains[index]
        index -= len(mains)
        return subs[index] if index < len(subs) else specials[index - len(subs)]

    def weights(self, cards: Sequence[Card]) -> list[list[int]]:
        """Return a matrix in which `[i][j]` is the points for pairing `cards[i]` with `cards[j]`.

        An entry is 0 if the two cards share no part, and on the diagonal.
        """
        matrix = [[0] * len(cards) for _ in cards]
        points = self.scoring.points
        for a, card in enumerate(cards):
            for b in range(a):
                matrix[a][b] = matrix[b][a] = points(card, cards[b])
        return matrix

    @cached_property
    def components(self) -> list[list[int]]:
        """List the connected components of the graph, largest first."""
        unopened = dict(self.groups)  # each group is read once, however many cards share it

        def mates(node: int) -> list[int]:
            parts = zip(SLOTS, self.cards[node].weapon.kit, strict=True)
            return [other for part in parts for other in unopened.pop(part, ())]

        return sorted(flood(range(len(self.cards)), mates), key=len, reverse=True)
