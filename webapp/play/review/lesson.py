"""What one turn has to teach: the moves that were open instead, and what each would have cost."""

from dataclasses import dataclass

from webapp.core.matching import Matching
from webapp.core.matching.graph import Pair
from webapp.game.reach import best_left
from webapp.game.rules import Game
from webapp.game.verdicts import JudgedTurn, Verdict


@dataclass(frozen=True)
class Partner:
    """A card seen earlier that pairs with the turn's first."""

    position: int
    points: int
    loss: int  # had that pair been taken
    seen_on: int | None  # the last turn that showed it; None if it only began face up


@dataclass(frozen=True)
class Lesson:
    after: Matching  # the best of the table once the turn's pair is taken
    loss_if_taken: int
    loss_if_left: int
    safe: int | None  # a card to turn instead of a risky second one
    partner: Partner | None  # one that would have done better than the turn did
    higher: Pair | None  # the highest of the best pairs, if it beats the turn's
    broken: Pair | None  # the highest of the best pairs that needed one of the turn's cards


def lesson_of(game: Game, step: JudgedTurn) -> Lesson:
    board, turn, weights = game.board, step.turn, game.board.weights
    without_turn = best_left(board, step.gone, step.turns_after)
    after = _best_after(game, step, turn.second) if turn.points else without_turn
    risky = turn.taken and step.unseen and (step.loss or step.verdict == Verdict.FLUKE)
    # Where a pair is only offered, or the other player moves next, a miss is no refuge.
    can_wait = game.rules.players == 1 and not game.rules.optional
    loss_if_taken = step.best.weight - turn.points - after.weight
    best = sorted(step.best.pairs, key=lambda pair: -weights[pair[0]][pair[1]])
    return Lesson(
        after=after,
        loss_if_taken=loss_if_taken,
        loss_if_left=step.best.weight - without_turn.weight,
        safe=step.safe[0] if risky and can_wait and step.safe else None,
        partner=_better_partner(game, step, min(step.loss, loss_if_taken)),
        higher=next(((a, b) for a, b in best if weights[a][b] > turn.points), None),
        broken=next((pair for pair in best if len({*pair, *step.pair}) == 3), None),
    )


def _best_after(game: Game, step: JudgedTurn, second: int) -> Matching:
    return best_left(game.board, step.gone | {step.turn.first, second}, step.turns_after)


def _better_partner(game: Game, step: JudgedTurn, to_beat: int) -> Partner | None:
    turn, points = step.turn, game.board.weights[step.turn.first]
    wasted = step.verdict == Verdict.SLIP and not turn.points
    if game.rules.players == 1 and not (to_beat or wasted):
        return None
    partners = [
        Partner(
            card,
            points[card],
            step.best.weight - points[card] - _best_after(game, step, card).weight,
            _last_seen(game, card, step.number),
        )
        for card in sorted(step.seen - step.gone)
        if points[card] and card != turn.second
    ]
    if game.rules.players > 1:  # each plays for their own points, whatever that spoils
        higher = [partner for partner in partners if partner.points > turn.points]
        return max(higher, key=lambda partner: partner.points, default=None)
    better = [partner for partner in partners if partner.loss < to_beat or not partner.loss]
    return min(better, key=lambda partner: (partner.loss, -partner.points), default=None)


def _last_seen(game: Game, card: int, before: int) -> int | None:
    earlier = enumerate(game.turns[: before - 1], 1)
    return max((number for number, t in earlier if card in (t.first, t.second)), default=None)
