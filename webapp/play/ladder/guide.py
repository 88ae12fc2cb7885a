"""The guide of the first levels: what to tap next. It is a lesson, so it does not count as help."""

from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.game.reach import best_left
from webapp.game.rules import Action, Game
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
    partners = {a: [b for b in game.remaining if weights[a][b]] for a in game.remaining}
    forced = [card for pair in best.pairs for card in pair if len(partners[card]) == 1]
    if not forced or 2 * len(best.pairs) < len(partners):
        return None
    if game.first is not None:
        only, *others = partners[game.first]
        return Guide(Cue.PUT_BACK) if others else Guide(Cue.PARTNER, only)
    if len(forced) == len(partners):
        return Guide(Cue.ANY_PAIR, forced[0])
    # The last guided level lets go, and points again only after a false start.
    stumbled = game.last_action == Action.UNDO or bool(game.face_up)
    if level.number == GUIDED_LEVELS and not stumbled:
        return Guide(Cue.FIND)
    return Guide(Cue.ONE_PARTNER, forced[0])
