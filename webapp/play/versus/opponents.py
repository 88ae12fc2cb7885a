"""The computer opponent in two-player games.

It sees only the cards that a human player would see. Its difficulty settings differ in how many
cards it remembers.
"""

import random
from itertools import combinations

from webapp.game.roster import Card
from webapp.game.rules import Action, Move
from webapp.game.scoring import Scoring
from webapp.game.view import GameView

# How many of the cards seen last each level remembers. None is all of them.
LEVELS: dict[str, int | None] = {"easy": 1, "normal": 2, "hard": None}


class Computer:
    """The computer player. It takes the best pair it remembers, or else flips an unknown card.

    `memory` is how many of the most recently seen cards it remembers, or None for all of them.
    """

    def __init__(self, memory: int | None, scoring: Scoring, rng: random.Random) -> None:
        self.memory = memory
        self.points = scoring.points  # the table that "How to play" shows everyone
        self.rng = rng
        self.known: dict[int, Card] = {}  # by position, oldest first

    def watch(self, view: GameView) -> None:
        """Let the computer player remember the card that was just flipped, as shown in `view`.

        Call this after every move, whoever made it. Between turns, if the computer knows more
        untaken cards than its `memory` limit allows, it forgets the ones seen longest ago. It
        forgets nothing while a turn's first card is still face up.
        """
        if (seen := view.flipped) and seen.card:
            self.known.pop(seen.position, None)
            self.known[seen.position] = seen.card
        if view.first:  # a card that lies face up takes no memory
            return
        kept = [item for item in self.known.items() if view.cards[item[0]].state != "taken"]
        forgotten = 0 if self.memory is None else max(0, len(kept) - self.memory)
        self.known = dict(kept[forgotten:])

    def choose(self, view: GameView) -> Move:
        if view.offer:
            return Move(Action.TAKE)
        first = view.first.position if view.first else None
        pairs = [
            (points, b if a == first else a)
            for a, b in combinations(self.known, 2)
            if first in (None, a, b) and (points := self.points(self.known[a], self.known[b]))
        ]
        if pairs:
            return Move(Action.FLIP, max(pairs)[1])
        left = [c.position for c in view.cards if c.state != "taken" and c.position != first]
        unknown = [position for position in left if position not in self.known]
        return Move(Action.FLIP, self.rng.choice(unknown or left))
