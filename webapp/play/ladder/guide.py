"""The guide of the first levels: what to tap next. It is a lesson, so it does not count as help."""

from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.game.ideas import Idea, next_step
from webapp.game.reach import best_left
from webapp.game.rules import Game
from webapp.play.ladder.levels import GUIDED_LEVELS, Level


class Cue(StrEnum):
    ANY_PAIR = auto()  # no card has a choice of partners
    ONE_PARTNER = auto()  # this card has none
    FIND = auto()  # the player looks for such a card
    PARTNER = auto()  # of the chosen card
    PUT_BACK = auto()  # the chosen card has several partners
    UNDO = auto()  # the target is out of reach


@dataclass(frozen=True)
class Guide:
    cue: Cue
    tap: int | None = None


def guide_for(level: Level, game: Game) -> Guide | None:
    """Nothing where the board of a poor roster does not bear the lesson out."""
    if not level.guided or game.over:
        return None
    weights, best = game.board.weights, best_left(game.board, game.taken)
    if game.score + best.weight < game.board.target:
        return Guide(Cue.UNDO)
    if 2 * len(best.pairs) < len(game.remaining):
        return None
    step = next_step(weights, best.pairs)
    if step.idea != Idea.ONE_PARTNER:
        return None
    partners = {a: [b for b in game.remaining if weights[a][b]] for a in game.remaining}
    if game.first is not None:
        only, *others = partners[game.first]
        return Guide(Cue.PUT_BACK) if others else Guide(Cue.PARTNER, only)
    if all(len(mates) == 1 for mates in partners.values()):
        return Guide(Cue.ANY_PAIR, step.pair[0])
    # The last guided level points only after a miss, an undo or a pair.
    if level.number == GUIDED_LEVELS and not game.moves:
        return Guide(Cue.FIND)
    return Guide(Cue.ONE_PARTNER, step.pair[0])
