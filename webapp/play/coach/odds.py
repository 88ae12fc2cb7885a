"""The coach's estimates of how likely a flip is to make a pair.

An unseen card is one that has never been face up. The coach tells the player how many
unseen cards have each sub, and how many have each special. To estimate a chance, it
finds sets of the roster's weapons that agree with those counts, and averages over them.

Some of the sampling is done by `core/worlds/`. Here, a world is a matrix with a row for
each sub and a column for each special. A cell counts the unseen cards that have both.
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
    """The facts about a board that the coach may use to work out a player's odds.

    They include the cards that the player has seen. The unseen cards appear only as counts:
    how many have each sub, and how many have each special. So the odds cannot give away
    which card lies where.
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
        """Return a copy of what the player knows of the board, updated for having seen `card`.

        The card joins the seen cards, and the counts of unseen cards with its sub and with its
        special each drop by one. A sub or special whose count reaches zero stays listed.
        """
        return replace(
            self,
            subs=tuple((sub, count - (sub.key == card.sub.key)) for sub, count in self.subs),
            specials=tuple((part, n - (part.key == card.special.key)) for part, n in self.specials),
            seen=(*self.seen, card),
            table=(*self.table, card),
        )


def clues_of(game: Game) -> Clues:
    """Collect the facts from which a player's chance of turning up a pair is worked out.

    They are the cards that the player has seen, and how many of the unseen cards have each sub and
    each special. They do not say which card lies where among the unseen.
    """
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
    """List the roster's cards that an unseen card could be, grouped by sub and special.

    In the result, `[i][j]` lists the cards that have the sub in `clues.subs[i]` and the
    special in `clues.specials[j]`.

    Cards already seen are left out. If the game began with two cards face up, any card that
    would pair with both is left out too, since such a card is never dealt.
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
    """Estimate the chance that a random unseen card pairs with the card just flipped.

    The card just flipped is `clues.first`, the first card of the current turn. `graph`
    holds the roster. The estimate assumes that all boards that agree with `clues` are
    equally likely. That is only roughly true of real deals.

    Return None if no turn is in progress, if every card has been seen, or if no board is
    found that agrees with `clues`.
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
    """Yield batches of guesses at the board's unseen cards, the quickest batch first.

    Each batch is (guesses, complete). A guess is (cards, relative probability), and agrees
    with `clues`. `complete` is True if the batch holds every possible guess.

    Usually there is just one batch. It is drawn at random from `cells`, the result of
    `candidates`.

    If few cards are unseen, or the game is in the Relaxed mode, each batch comes from a
    call of `search.run` instead. Each call searches more thoroughly than the one before.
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
    """Yield random guesses at which weapons a board's unseen cards are.

    `clues` says how many unseen cards have each sub and each special, and every guess agrees with
    those counts. `cells[i][j]` lists the possible cards with the i-th sub and the j-th special.

    Each guess is (cards, weight), for use in a weighted average. The weight is always 1, since
    every set of cards that agrees with the counts is equally likely to be drawn.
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
    """Return the guesses in `sets` that could really be the board's unseen cards.

    A guess is (cards, relative probability). Its cards and the seen cards in `clues`
    together make a whole board. The guess is kept if both of these hold:

    - The game could have dealt that board. `graph` supplies the points between its cards.
    - Two of the cards that are not yet taken would make a pair.

    `complete` says that `sets` holds every possibility, and then every guess is checked.
    Otherwise, checking stops once enough guesses have been kept for a good estimate.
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
    """Count how often each part occurs, and return (part, count) pairs with the commonest first.

    Ties are sorted by the part's key, so the order does not reveal where the cards lie on the
    board.
    """
    return tuple(sorted(Counter(parts).items(), key=lambda item: (-item[1], item[0].key)))


def could_be_dealt(kind: BoardKind, weights: Matrix) -> bool:
    """Say whether some cards meet the requirements for a board of the type `kind`.

    `weights[a][b]` is the points for pairing cards a and b. Think of a graph with an edge
    between any two cards that pair. The requirements are:

    - CONNECTED: the graph is connected, and has a perfect matching.
    - CLEARING: the graph has several components. Each has an even number of cards, and any
      two of its cards pair.
    - TACTICAL: the graph is connected, and its highest-scoring matching uses every card.
      Always taking the pair with the most points must score less than that matching.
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
