"""The Odds coach: what a player can infer about the cards that were never turned over.

Counted by sub and special, those cards are a world: the coach tells the player both totals, and
a cell picks its cards from the roster's unseen weapons of that kit.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from webapp.core.worlds import Worlds
from webapp.game.roster import Card, Part, Roster
from webapp.game.rules import Game
from webapp.game.scoring import shared_slots

Tally = tuple[tuple[Part, int], ...]
SAMPLES = 2_000


@dataclass(frozen=True)
class Clues:
    """All that the coach may know. It holds no unseen card, so the odds cannot betray one."""

    subs: Tally  # of the unseen cards, the commonest first
    specials: Tally
    seen: frozenset[str]  # weapon keys
    first: Card | None  # the card that opened the turn in progress

    @property
    def unseen(self) -> int:
        return sum(count for _, count in self.subs)


def clues_of(game: Game) -> Clues:
    turned = {move.position for move in game.moves}
    cards = game.board.cards
    unseen = [card for position, card in enumerate(cards) if position not in turned]
    return Clues(
        subs=_tally(card.sub for card in unseen),
        specials=_tally(card.special for card in unseen),
        seen=frozenset(
            card.weapon.key for position, card in enumerate(cards) if position in turned
        ),
        first=None if game.first is None else cards[game.first],
    )


def candidates(clues: Clues, roster: Roster) -> list[list[list[Card]]]:
    """By sub and special of the tallies: the weapons that an unseen card of that kit may be."""
    cells: dict[tuple[str, str], list[Card]] = {}
    for key, card in roster.cards.items():
        if key not in clues.seen:
            cells.setdefault((card.sub.key, card.special.key), []).append(card)
    return [
        [cells.get((sub.key, special.key), []) for special, _ in clues.specials]
        for sub, _ in clues.subs
    ]


def pair_chance(clues: Clues, roster: Roster) -> float | None:
    """The chance that one unseen card pairs with the first; None without both.

    It takes every set of weapons that fits the clues as equally likely. The dealer prefers
    some, so this is an estimate.
    """
    if clues.first is None or not clues.unseen:
        return None
    cells = candidates(clues, roster)
    stock = np.array([[len(cell) for cell in row] for row in cells])
    partners = np.array(
        [[sum(bool(shared_slots(clues.first, c)) for c in cell) for cell in row] for row in cells]
    )
    worlds = Worlds([n for _, n in clues.subs], [n for _, n in clues.specials], stock=stock)
    held = worlds.chances(samples=SAMPLES, seed=0).mean
    # Rounding turns a certainty that has picked up floating-point dust back into 1.
    return round(float((held * partners / stock.clip(min=1)).sum()) / clues.unseen, 12)


def _tally(parts: Iterable[Part]) -> Tally:
    """In an order that owes nothing to the cards' positions."""
    return tuple(sorted(Counter(parts).items(), key=lambda item: (-item[1], item[0].key)))
