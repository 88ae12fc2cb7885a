"""Works out what a player could have done instead on one turn of a finished game.

For each alternative, it finds how many points of the best possible final score that choice would
have given up. The review uses this to explain the turn.
"""

from dataclasses import dataclass

from webapp.core.matching import Matching
from webapp.core.matching.graph import Pair
from webapp.game.reach import best_left
from webapp.game.rules import Game
from webapp.game.verdicts import JudgedTurn, Verdict


@dataclass(frozen=True)
class Partner:
    """A card that the player had already seen, and that pairs with the first card of a turn."""

    position: int
    points: int
    loss: int  # had that pair been taken
    seen_on: int | None  # the last turn that showed it; None if it only began face up


@dataclass(frozen=True)
class Lesson:
    """The facts with which a game's review explains one turn.

    They include how far the best possible final score falls if the turn's pair is taken, and
    if it is left. They also name any better choice that the player had: a pair that would
    have done better, or a second card to flip that could not have made a costly pair.
    """

    after: Matching  # the best matching of the table once the turn's pair is taken
    loss_if_taken: int
    loss_if_left: int
    safe: int | None  # a card to turn instead of a risky second one
    partner: Partner | None  # one that would have done better than the turn did
    higher: Pair | None  # the highest of the best pairs, if it beats the turn's
    broken: list[Pair]  # the best pairs that needed one of the turn's cards
    known_best: Pair | None  # the highest of the best pairs whose cards were seen before the turn


def lesson_of(game: Game, step: JudgedTurn) -> Lesson:
    """Work out what else the player could have done on one turn, `step`, of a finished game.

    The result says how far the best possible final score falls if the turn's pair is taken,
    and if it is left. It also names any better choice that the player had: a pair that would
    have done better, or a second card to flip that could not have made a costly pair.
    """
    board, turn, weights = game.board, step.turn, game.board.weights
    without_turn = best_left(board, step.gone, step.turns_after)
    after = _best_after(game, step, turn.second) if turn.points else without_turn
    risky = turn.taken and step.unseen and (step.loss or step.verdict == Verdict.FLUKE)
    # A miss on purpose is free only in a solo game with no limit on turns.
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
        broken=[pair for pair in best if len({*pair, *step.pair}) == 3],
        known_best=next((pair for pair in best if step.seen.issuperset(pair)), None),
    )


def _best_after(game: Game, step: JudgedTurn, second: int) -> Matching:
    """Return the best matching of the cards left if a turn had ended with a different card.

    `step` is the turn that was played, and `second` is the position of the card to try as its
    second flip. That card, the turn's first card and all cards taken earlier are left out of the
    matching. If turns are limited, it has no more pairs than there were turns left.
    """
    return best_left(game.board, step.gone | {step.turn.first, second}, step.turns_after)


def _better_partner(game: Game, step: JudgedTurn, to_beat: int) -> Partner | None:
    """Find a card that would have been a better second flip on the turn `step`, or return None.

    The card must be one that the player had already seen, and must pair with the turn's first
    card. In a game for two, choose the card that scores most, if it scores more than the turn
    did.

    In a solo game, choose the card whose pair would lower the best possible final score the
    least. `to_beat` is how many points of that score the actual turn lost, and the card must
    lose fewer. If `to_beat` is 0, a card that also loses nothing is returned, but only if the
    turn was wasted on two already seen cards that did not pair.
    """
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
    """Return the number of the last turn on which `card` was flipped, before turn number `before`.

    Turns are numbered from 1. Return None if no earlier turn flipped it.
    """
    earlier = enumerate(game.turns[: before - 1], 1)
    return max((number for number, t in earlier if card in (t.first, t.second)), default=None)
