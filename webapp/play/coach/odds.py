"""The Odds coach, an aid that tells a player the chances for the cards never yet turned over.

The coach reveals two tallies: how many unseen cards have each sub, and how many have each special.
It estimates chances by listing or sampling the sets of the roster's unseen weapons that fit both
tallies.

The tallies are the row and column sums of an unknown matrix, which counts the unseen cards by sub
and special. Such a matrix is what `core/worlds/` calls a world.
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
    """What the Odds coach, which estimates chances for a player, may know about a board.

    That is the cards that have been seen, and how many of the unseen cards have each sub and each
    special. It holds no unseen card, so the odds computed from it cannot reveal one.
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

    `clues` is what the player knows, including a list of the unseen cards' subs and one of their
    specials. In the result, `[i][j]` holds the cards that have the i-th sub and the j-th special.

    Cards already seen are left out. If the game began with two cards face up, any card that would
    pair with both is left out too, since such a card is never dealt.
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
    """Estimate the chance that flipping an unseen card would pair with the turn's first card.

    `clues` is what the player knows: the seen cards, and how many unseen cards have each sub and
    special. `graph` holds the roster. Every board that fits the clues is taken as equally likely,
    although the dealing algorithm prefers some.

    Return None if there is no first card, no unseen card, or no board that fits.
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
    """Yield batches of guesses at which weapons are on the cards that the player has not yet seen.

    A guess is (cards, relative probability), where the cards agree with `clues`, the
    player's knowledge. Each item yielded is (guesses, complete). `complete` is True if
    the guesses cover every possibility, and False if they are only a sample.

    Usually there is one batch, drawn at random from `cells`, the candidate cards grouped
    by sub and special. But if few cards are unseen, or the board is of the "clearing"
    type (no choice of pairs can leave a card unpaired), the batches come from `search`,
    an object that searches for sets of cards that agree with the clues. It is run several
    times, more thoroughly each time, and the caller can stop at the first useful batch.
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
    """Filter guesses at a board's unseen cards, and return those that are possible.

    Each guess in `sets` is (all the unseen cards, relative probability). `clues` holds what the
    player knows, including the cards already seen. A guess is possible if the whole board could
    have been dealt from the roster in `graph`, and a pair is still left to take.

    If `complete` is true, `sets` lists every possibility and all are checked. Otherwise `sets` is a
    sample, and checking stops once enough guesses have been kept.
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
    """Say whether the game could have dealt these cards as a board of the type `kind`.

    `weights` is the matrix of points between the cards. Only what each type guarantees is checked:

    - Connected: the cards are all linked through pairs, and can all be paired at once.
    - Clearing: they form separate groups of even size, within which any two cards pair.
    - Tactical: they are all linked and their best matching uses every card, but always taking the
      highest pair scores less than that matching.

    What the dealer merely prefers, such as variety, rules nothing out.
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
