"""The Odds coach: what a player can infer about the cards that were never turned over.

The coach tells the player two tallies: how many unseen cards have each sub, and how many have each
special. These are the row and column sums of an unknown matrix that counts the unseen cards by sub
and special, which is a world in the sense of `core/worlds/`. Chances are estimated by listing or
sampling the sets of the roster's unseen weapons that fit both tallies.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from webapp.core.matching import best_matching, tutte
from webapp.core.matching.best import SUBSET_SEARCH_LIMIT
from webapp.core.matching.graph import Matrix, components
from webapp.core.matching.maximal import clearing_shape
from webapp.core.worlds import Worlds
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import greedy_score
from webapp.game.roster import Card, Part, Roster
from webapp.game.rules import BoardKind, Game
from webapp.game.scoring import shared_slots
from webapp.play.coach.search import Guess, PartKey, Search

Tally = tuple[tuple[Part, int], ...]
Cells = list[list[list[Card]]]

FEW_UNSEEN = 5  # up to this many, the sets that fit can usually be listed
SEARCH_WIDTHS = 250, 2_000  # the second is tried if the first finds nothing
DRAWS = 400
ENOUGH_BOARDS = 60  # their mean is then within about a percentage point
ENOUGH_COSTLY_BOARDS = 15  # where each needs the blossom algorithm
DOUBT = 0.001  # a sampled chance stays this far from 0 and 1, which it cannot prove


@dataclass(frozen=True)
class Clues:
    """What the coach may know: the seen cards, and counts of the unseen cards' subs and specials.

    It holds no unseen card, so the odds cannot reveal one.
    """

    subs: Tally  # of the unseen cards, the commonest first
    specials: Tally
    seen: tuple[Card, ...]  # taken ones too
    table: tuple[Card, ...]  # the seen cards not yet taken
    first: Card | None  # the card that opened the turn in progress
    opening: tuple[Card, ...]  # no card of the board pairs with both
    boards: BoardKind

    @property
    def unseen(self) -> int:
        return sum(count for _, count in self.subs)

    @property
    def size(self) -> int:
        return len(self.seen) + self.unseen

    def after_seeing(self, card: Card) -> "Clues":
        """Return new clues in which `card` has moved from the unseen cards to the seen ones.

        A sub or special whose count drops to zero stays in the list.
        """
        return replace(
            self,
            subs=tuple((sub, count - (sub.key == card.sub.key)) for sub, count in self.subs),
            specials=tuple((part, n - (part.key == card.special.key)) for part, n in self.specials),
            seen=(*self.seen, card),
            table=(*self.table, card),
        )


def clues_of(game: Game) -> Clues:
    """Return the cards that the player has seen, and tallies of the unseen subs and specials."""
    cards = game.board.cards
    seen = sorted(game.seen)
    unseen = [card for position, card in enumerate(cards) if position not in seen]
    return Clues(
        subs=_tally(card.sub for card in unseen),
        specials=_tally(card.special for card in unseen),
        seen=tuple(cards[position] for position in seen),
        table=tuple(cards[position] for position in seen if position not in game.taken),
        first=None if game.first is None else cards[game.first],
        opening=tuple(cards[position] for position in game.board.opening),
        boards=game.rules.boards,
    )


def candidates(clues: Clues, roster: Roster) -> Cells:
    """Return the roster's cards that an unseen card could be, in a grid by sub and special.

    Entry [i][j] lists the cards with the i-th sub of `clues.subs` and the j-th special of
    `clues.specials`. Seen cards are left out, as are those that pair with both opening cards.
    """
    seen = {card.weapon.key for card in clues.seen}
    cells: dict[tuple[str, str], list[Card]] = {}
    for key, card in roster.cards.items():
        bridges = clues.opening and all(shared_slots(card, shown) for shown in clues.opening)
        if key not in seen and not bridges:
            cells.setdefault((card.sub.key, card.special.key), []).append(card)
    return [
        [cells.get((sub.key, special.key), []) for special, _ in clues.specials]
        for sub, _ in clues.subs
    ]


def pair_chance(clues: Clues, graph: RosterGraph) -> float | None:
    """Estimate the chance that one unseen card pairs with the turn's first card.

    Return None if there is no first card, no unseen card, or no board that fits the clues. Every
    board that fits is taken as equally likely, although the dealer prefers some.
    """
    first = clues.first
    if first is None or not clues.unseen:
        return None
    cells = candidates(clues, graph.roster)
    search = _search(clues, cells)
    if len(answers := {bool(shared_slots(first, card)) for card in search.possible}) == 1:
        return float(answers.pop())
    for sets, complete in _attempts(clues, cells, search):
        if fitting := _fitting(clues, graph, sets, complete):
            partners = [sum(bool(shared_slots(first, c)) for c in cards) for cards, _ in fitting]
            mean = np.average(partners, weights=[weight for _, weight in fitting])
            chance = float(mean) / clues.unseen
            return chance if complete else min(max(chance, DOUBT), 1 - DOUBT)
    return None


def _attempts(clues: Clues, cells: Cells, search: Search) -> Iterator[tuple[Iterable[Guess], bool]]:
    """Yield batches of guesses at the unseen cards, for the caller to try until one is of use.

    A guess is a set of cards with a statistical weight. Each batch comes with a flag that is True
    if it lists every possible set, and False if it is only a sample.
    """
    rng = random.Random(0)
    if clues.boards != BoardKind.CLEARING and clues.unseen > FEW_UNSEEN:
        yield draw_sets(clues, cells, rng), False
    else:
        for width in SEARCH_WIDTHS:
            yield search.run(width, rng)


def _search(clues: Clues, cells: Cells) -> Search:
    tallies: dict[PartKey, int] = {("sub", sub.key): count for sub, count in clues.subs}
    tallies |= {("special", special.key): count for special, count in clues.specials}
    pool = [card for row in cells for cell in row for card in cell]
    return Search(pool, tallies, clues.seen, grouped=clues.boards == BoardKind.CLEARING)


def draw_sets(clues: Clues, cells: Cells, rng: random.Random) -> Iterator[Guess]:
    """Sample sets of cards that match the clues' counts of unseen subs and specials.

    `cells` is the grid of possible cards from `candidates`. Each set is as likely as any other, and
    so comes with a weight of 1.
    """
    stock = [[len(cell) for cell in row] for row in cells]
    worlds = Worlds([n for _, n in clues.subs], [n for _, n in clues.specials], stock=stock)

    def pick(world: list[list[int]]) -> Iterable[Card]:
        for row, counts in zip(cells, world, strict=True):
            for cell, count in zip(row, counts, strict=True):
                if count:
                    yield from rng.sample(cell, count)

    return ((tuple(pick(world.tolist())), 1.0) for world in worlds.sample(DRAWS, seed=0))


def _fitting(
    clues: Clues, graph: RosterGraph, sets: Iterable[Guess], complete: bool
) -> list[Guess]:
    """Keep the guesses at the unseen cards that make a dealable board with a pair still to take.

    `complete` says that `sets` lists every possibility, so all are checked. Otherwise it is a
    sample, and checking stops once enough have been kept.
    """
    costly = clues.boards == BoardKind.TACTICAL and clues.size > SUBSET_SEARCH_LIMIT
    enough = ENOUGH_COSTLY_BOARDS if costly else ENOUGH_BOARDS
    fitting = []
    for cards, weight in sets:
        goes_on = any(shared_slots(a, b) for a, b in combinations(clues.table + cards, 2))
        if goes_on and could_be_dealt(clues.boards, graph.weights(clues.seen + cards)):
            fitting.append((cards, weight))
            if len(fitting) == enough and not complete:
                break
    return fitting


def _tally(parts: Iterable[Part]) -> Tally:
    """Count the parts, commonest first, in an order that does not reveal the cards' places."""
    return tuple(sorted(Counter(parts).items(), key=lambda item: (-item[1], item[0].key)))


def could_be_dealt(kind: BoardKind, weights: Matrix) -> bool:
    """Say whether the dealer could deal a board with these points as a board of this `kind`.

    Only what a connected, clearing or tactical board guarantees is checked. What the dealer merely
    prefers, such as variety, rules nothing out.
    """
    groups = components(weights)
    if kind == BoardKind.CLEARING:
        return len(groups) > 1 and all(clearing_shape(weights, g) == "complete" for g in groups)
    if len(groups) > 1:
        return False
    if kind == BoardKind.CONNECTED:
        return tutte(weights).perfect
    best = best_matching(weights)
    return 2 * len(best.pairs) == len(weights) and greedy_score(weights) < best.weight
