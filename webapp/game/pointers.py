"""A hint on a face-down table: careful play's next move, from the cards seen and no others."""

from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.core.matching import Matching
from webapp.game.ideas import Deduction, next_step
from webapp.game.reach import best_without
from webapp.game.roster import Part, Slot
from webapp.game.rules import Action, Game
from webapp.game.scoring import shared_slots
from webapp.game.verdicts import safe_cards


class Reason(StrEnum):
    LOOK = auto()  # at a new card
    SAFE = auto()  # a seen card that misses the first
    BLIND = auto()  # no seen card is of use
    PAIR = auto()  # of a best matching of the seen cards
    PARTNER = auto()  # the first card's best among them
    TOO_SOON = auto()  # to take an offer
    BEST_OFFER = auto()
    LESSER_OFFER = auto()


@dataclass(frozen=True)
class Pointer:
    reason: Reason
    idea: str  # an `Idea`, or one of the ladder's face-down chapters
    action: Action = Action.FLIP
    positions: tuple[int, ...] = ()  # to flip
    step: Deduction | None = None  # what shows a pair, once every card is known
    shared: tuple[Slot, Part] | None = None  # with a partner

    @property
    def tap(self) -> int | None:
        return self.positions[0] if self.positions else None


def pointer_for(game: Game) -> Pointer:
    """Of a solo game that is not over. It looks while there is time, and then takes the best."""
    unseen = [card for card in game.remaining if card not in game.seen]
    turns, pairs = game.turns_left, len(game.remaining) // 2
    looking = bool(unseen) and (turns is None or turns + bool(game.offer) > pairs)
    if game.offer:
        return _answer_offer(game, looking)
    known = game.seen - game.taken
    safe = () if game.first is None else safe_cards(game.board, game.first, known)
    if looking and (game.first is None or game.rules.optional):
        idea = "take_or_leave" if game.rules.optional else "remember"
        return Pointer(Reason.LOOK, idea, positions=(unseen[0],))
    if not looking and (found := _pair(game) if game.first is None else _partner(game, game.first)):
        return found
    if safe and not (game.rules.optional and unseen):
        return Pointer(Reason.SAFE, "safe_card", positions=safe[:1])
    return Pointer(Reason.BLIND, "remember", positions=(unseen[0],))


def _best_known(game: Game, without: tuple[int, ...] = (), spent: int = 0) -> Matching:
    """The best pairs among the seen cards, once `spent` more turns have gone."""
    hidden = frozenset(range(len(game.board.cards))) - game.seen
    turns = None if game.turns_left is None else game.turns_left - spent
    return best_without(game.board.weights, hidden.union(game.taken, without), turns)


def _answer_offer(game: Game, looking: bool) -> Pointer:
    if looking:
        return Pointer(Reason.TOO_SOON, "take_or_leave", Action.LEAVE)
    last = game.turns[-1]
    if last.points + _best_known(game, (last.first, last.second)).weight < _best_known(game).weight:
        return Pointer(Reason.LESSER_OFFER, "take_or_leave", Action.LEAVE)
    return Pointer(Reason.BEST_OFFER, "take_or_leave", Action.TAKE)


def _pair(game: Game) -> Pointer | None:
    weights, best = game.board.weights, _best_known(game).pairs
    # The face-up ideas are about a table that is at its best when it clears.
    if 2 * len(best) == len(game.remaining):
        step = next_step(weights, best)
        return Pointer(Reason.PAIR, step.idea, positions=step.pair, step=step)
    highest = max(best, key=lambda pair: weights[pair[0]][pair[1]], default=None)
    return highest and Pointer(Reason.PAIR, "remember", positions=highest)


def _partner(game: Game, first: int) -> Pointer | None:
    """None where the turn is better spent on a miss, and one can be had."""
    cards, points = game.board.cards, game.board.weights[first]
    others = sorted(game.seen - game.taken - {first})
    worth = {b: points[b] + _best_known(game, (first, b), 1).weight for b in others if points[b]}
    if not worth:
        return None
    partner = max(worth, key=worth.__getitem__)
    if len(worth) < len(others) and worth[partner] < _best_known(game, spent=1).weight:
        return None
    slot = shared_slots(cards[first], cards[partner])[0]
    idea = "names_only" if game.rules.names_only else "remember"
    shared = slot, cards[partner].parts[slot]
    return Pointer(Reason.PARTNER, idea, positions=(partner,), shared=shared)
