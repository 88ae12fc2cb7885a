"""What each kind of deal promises about its board, as a test that an imagined board must pass."""

from webapp.core.matching import best_matching, tutte
from webapp.core.matching.graph import Matrix, components
from webapp.core.matching.maximal import clearing_shape
from webapp.game.mode_deals import greedy_score
from webapp.game.rules import BoardKind


def could_be_dealt(kind: BoardKind, weights: Matrix) -> bool:
    """The dealer's mere preferences, such as for variety, rule nothing out."""
    groups = components(weights)
    if kind == BoardKind.CLEARING:
        return len(groups) > 1 and all(clearing_shape(weights, g) == "complete" for g in groups)
    if len(groups) > 1:
        return False
    if kind == BoardKind.CONNECTED:
        return tutte(weights).perfect
    best = best_matching(weights)
    return 2 * len(best.pairs) == len(weights) and greedy_score(weights) < best.weight
