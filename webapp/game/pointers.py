"""Hints for solo games whose cards are face down.

A hint suggests the move that a player with a perfect memory would make next. It never relies
on what is on a card that the player has not seen.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from webapp.core.matching import Matching
from webapp.game.ideas import Deduction, next_step
from webapp.game.reach import best_without
from webapp.game.roster import Part, Slot
from webapp.game.rules import Action, Game
from webapp.game.scoring import shared_slots
from webapp.game.verdicts import safe_cards


class HintReason(StrEnum):
    """An enum of the reasons that a hint can give the player for the move that it suggests."""

    NEW = auto()  # turn a new card, since no two seen cards pair
    LOOK = auto()  # turn a new card, to see them all before taking a pair
    SAFE = auto()  # turn a seen card that does not pair with the open one
    BLIND = auto()  # turn a new card, since no seen card helps the open one
    PAIR = auto()  # take a pair from the best matching of the seen cards
    PARTNER = auto()  # turn the best seen partner of the open card
    TOO_SOON = auto()  # leave the offered pair, since there is time to see more cards
    BEST_OFFER = auto()  # take the offered pair
    LESSER_OFFER = auto()  # leave the offered pair, since it would spoil better ones


@dataclass(frozen=True)
class Pointer:
    """A hint for a game with face-down cards: the suggested move, and why it is suggested."""

    reason: HintReason
    idea: str  # an `Idea`, or the name of one of the ladder's face-down chapters
    action: Action = Action.FLIP
    positions: tuple[int, ...] = ()  # the cards to flip
    step: Deduction | None = None  # the reasoning for a pair, once every card has been seen
    shared: tuple[Slot, Part] | None = None  # what the open card shares with its partner

    @property
    def tap(self) -> int | None:
        """Return the position of the card that this hint says to flip, or None if it names none."""
        return self.positions[0] if self.positions else None


def pointer_for(game: Game) -> Pointer:
    """Return a hint for the next move of an unfinished solo game whose cards are face down.

    If the game has a swap round, the hint is to take any pair that the player has seen,
    since swaps can improve the pairs later.

    In other games, the hint is to flip unseen cards first. Once all cards have been seen,
    or there are no turns to spare, the hint is to take the best pairs.
    """
    unseen = [card for card in game.remaining if card not in game.seen]
    if game.rules.swaps:
        return _suggest_before_swaps(game, unseen)
    turns, pairs = game.turns_left, len(game.remaining) // 2
    looking = bool(unseen) and (turns is None or turns + bool(game.offer) > pairs)
    if game.offer:
        return _answer_offer(game, looking)
    if looking and (game.first is None or game.rules.optional):
        idea = "take_or_leave" if game.rules.optional else "remember"
        return Pointer(HintReason.LOOK, idea, positions=(unseen[0],))
    if not looking:
        found = _suggest_pair(game) if game.first is None else _suggest_partner(game, game.first)
        if found:
            return found
    known = game.seen - game.taken
    safe = () if game.first is None else safe_cards(game.board, game.first, known)
    if safe and not (game.rules.optional and unseen):
        return Pointer(HintReason.SAFE, "safe_card", positions=safe[:1])
    return Pointer(HintReason.BLIND, "remember", positions=(unseen[0],))


def _suggest_before_swaps(game: Game, unseen: list[int]) -> Pointer:
    """Return a hint on which card to flip next, in a game that ends with the swap round.

    `unseen` lists the positions of the cards that the player has never seen. The hint
    suggests the first of these that is possible:

    1. Make a pair from cards already seen. Any pair will do, as swaps can improve it later.
    2. Flip an unseen card.
    3. Flip a seen card that does not pair, just to end the turn.
    """
    if game.first is None:
        return _suggest_pair(game) or Pointer(HintReason.NEW, "remember", positions=(unseen[0],))
    points, others = game.board.weights[game.first], sorted(game.seen - game.taken - {game.first})
    if partners := [card for card in others if points[card]]:
        return _point_at_partner(game, game.first, max(partners, key=points.__getitem__))
    if unseen:
        return Pointer(HintReason.BLIND, "remember", positions=(unseen[0],))
    return Pointer(HintReason.SAFE, "remember", positions=(others[0],))


def _best_known(game: Game, without: tuple[int, ...] = (), spent: int = 0) -> Matching:
    """Return the best matching of the cards that have been seen but not yet taken.

    Cards at the positions in `without` are left out. Taking a pair uses a turn, so in a game with a
    turn limit the matching has no more pairs than there are turns left. `spent` is how many of
    those turns to count as already used.
    """
    hidden = frozenset(range(len(game.board.cards))) - game.seen
    turns = None if game.turns_left is None else game.turns_left - spent
    return best_without(game.board.weights, hidden.union(game.taken, without), turns)


def _answer_offer(game: Game, looking: bool) -> Pointer:
    """Return a hint on whether to take or leave the pair that the player has just flipped.

    `looking` is true if some cards are still unseen and the player has spare turns to flip
    them. In that case the hint is always to leave the pair. Otherwise the hint is to take
    it, unless taking it lowers the best score possible from the cards seen so far.
    """
    if looking:
        return Pointer(HintReason.TOO_SOON, "take_or_leave", Action.LEAVE)
    last = game.turns[-1]
    if last.points + _best_known(game, (last.first, last.second)).weight < _best_known(game).weight:
        return Pointer(HintReason.LESSER_OFFER, "take_or_leave", Action.LEAVE)
    return Pointer(HintReason.BEST_OFFER, "take_or_leave", Action.TAKE)


def _suggest_pair(game: Game) -> Pointer | None:
    """Return a hint to take a pair from the best matching of the cards seen so far.

    Return None if no two seen cards pair.
    """
    weights, best = game.board.weights, _best_known(game).pairs
    # The five ideas apply only where the best pairs take every card.
    if 2 * len(best) == len(game.remaining):
        step = next_step(weights, best)
        return Pointer(HintReason.PAIR, step.idea, positions=step.pair, step=step)
    highest = max(best, key=lambda pair: weights[pair[0]][pair[1]], default=None)
    return highest and Pointer(HintReason.PAIR, "remember", positions=highest)


def _suggest_partner(game: Game, first: int) -> Pointer | None:
    """Return a hint for a turn's second flip. `first` is the position of its first card.

    The hint names a card that the player has already seen and that pairs with the first.
    If there are several, it names the one that allows the highest total score from the
    cards seen so far.

    Return None if there is no such card, or if taking no pair on this turn would allow a
    higher total.
    """
    points = game.board.weights[first]
    others = sorted(game.seen - game.taken - {first})
    worth = {b: points[b] + _best_known(game, (first, b), 1).weight for b in others if points[b]}
    if not worth:
        return None
    partner = max(worth, key=worth.__getitem__)
    if len(worth) < len(others) and worth[partner] < _best_known(game, spent=1).weight:
        return None
    return _point_at_partner(game, first, partner)


def _point_at_partner(game: Game, first: int, partner: int) -> Pointer:
    cards = game.board.cards
    slot = shared_slots(cards[first], cards[partner])[0]
    idea = "names_only" if game.rules.names_only else "remember"
    shared = slot, cards[partner].parts[slot]
    return Pointer(HintReason.PARTNER, idea, positions=(partner,), shared=shared)
