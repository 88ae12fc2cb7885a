"""Works out what a player could have done instead on one turn of a finished game.

For example, they might have flipped another card that they had already seen, and made
a better pair. The game's review uses these facts to explain the turn.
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
    """The facts that a game's review uses to explain one turn.

    `loss_if_taken` is how many points the best possible final score drops by if the player
    takes the two flipped cards. `loss_if_left` is the drop if the player leaves them. Other
    fields name alternatives, such as `partner`, a card that would have made a better pair.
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
    """Work out what else the player could have done on one turn of a finished game.

    `step` is that turn. The returned `Lesson` compares taking the two flipped cards with
    leaving them. It also names a better pair or a better second flip, if there was one.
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
    """Return the best matching of the cards that would remain after taking a given pair.

    The pair is the first card of the turn `step`, and the card at position `second`. Cards
    taken on earlier turns are gone too. If the game has a turn limit, the matching has at
    most one pair for each turn left after this one.
    """
    return best_left(game.board, step.gone | {step.turn.first, second}, step.turns_after)


def _better_partner(game: Game, step: JudgedTurn, to_beat: int) -> Partner | None:
    """Find a card that would have been a better second flip on the turn `step`.

    Only cards that the player had already seen, and that pair with the turn's first card,
    are considered. Return None if none of them is better.

    In a two-player game, better means scoring more points than the turn did. The card that
    scores most is returned.

    In a solo game, better means having a smaller loss than `to_beat`. A card's loss is how
    far taking its pair would lower the best possible final score. The card with the
    smallest loss is returned. If the player flipped two already seen cards that did not
    pair, a card with no loss counts as better even when `to_beat` is 0.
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
