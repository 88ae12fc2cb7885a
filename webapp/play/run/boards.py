"""How hard each board of a Run is, and dealing it."""

import random

from webapp.game.graph import RosterGraph
from webapp.game.ideas import Idea
from webapp.game.rules import MODES, Game, Mode
from webapp.play.ladder.deal import nearest_sizes
from webapp.play.ladder.graded import Difficulty, deal_graded

# A board's luck is the chance that random pairs solve it. Each board has less than the one before.
FIRST_LUCK = 0.36
LUCK_KEPT = 0.84  # from one board to the next
LUCK_SPREAD = 1.15  # a board may have this many times more or less luck than it should
LEAST_LUCK = 1e-6  # far below what any roster can supply

# What the boards are asked to be, each from the board with that number on.
_IDEAS = {1: Idea.ONE_PARTNER, 3: Idea.WORTH_BOTH, 5: Idea.TRAP, 8: Idea.ODD_GROUP, 11: Idea.SWAP}
_CARDS = {1: 6, 4: 8, 10: 10, 18: 12, 26: 14, 34: 16}
_DETOURS = {1: 0, 16: 2, 22: 3, 28: 4, 36: 5}


def difficulty_of(number: int) -> Difficulty:
    """Return what board `number` of a Run, counted from 1, is asked to be."""
    luck = max(FIRST_LUCK * LUCK_KEPT ** (number - 1), LEAST_LUCK)
    return Difficulty(
        idea=_IDEAS[max(first for first in _IDEAS if first <= number)],
        cards=_CARDS[max(first for first in _CARDS if first <= number)],
        detour=_DETOURS[max(first for first in _DETOURS if first <= number)],
        luck=(luck / LUCK_SPREAD, luck * LUCK_SPREAD),
    )


def deal_board(graph: RosterGraph, number: int, rng: random.Random) -> Game:
    """Deal board `number` of a Run. Raise `NoBoard` only if the roster has no board at all."""
    wanted = difficulty_of(number)
    wanted = wanted._replace(cards=nearest_sizes(graph, wanted.cards)[0])
    return Game(deal_graded(graph, wanted, rng), MODES[Mode.PUZZLE])
