"""Builds example cost matrices for the seating lab's page on the Hungarian method.

There are two kinds. In one, the rows are poker players who must move, and the columns
are their possible seats. In the other, the rows are one team of weapons, and the
columns are a second team to pair them with.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from webapp.core.errors import InputError
from webapp.core.matching import best_matching
from webapp.core.seating import Weights
from webapp.core.seating.plan import pairing_costs
from webapp.game.deal import deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import Card
from webapp.labs.seating.room import Room, draw
from webapp.sheets.table import Remark

MATRIX_SIDE = 12
DRAWN_VERTICES = 16
OPENING_SEED = 8  # five movers, and two adjustments
TEAM_SIZE = 4
_DEALS_TRIED = 20


@dataclass(frozen=True)
class Teams:
    """Two teams of weapons to pair with each other, as an example for the Hungarian method.

    Each pair has one weapon from each team. It scores the same points as those two
    weapons would in the card game.
    """

    cards: list[Card]  # one team, then the other
    weights: list[list[int]]  # the game's points, but nothing within a team

    @property
    def points(self) -> list[list[int]]:
        return [row[TEAM_SIZE:] for row in self.weights[:TEAM_SIZE]]

    @property
    def highest(self) -> int:
        return max(map(max, self.points))

    @property
    def best(self) -> int:
        """Return the highest total score of a matching between this example's two teams of weapons.

        Each pair has one weapon from each team. The game's own matching algorithm finds the total.
        """
        return best_matching(self.weights).weight


def draw_teams(graph: RosterGraph, rng: random.Random) -> list[str]:
    """Pick two teams of four random weapons, as an example for the Hungarian method.

    Return the eight weapons' keys. The first four are one team.

    A weapon scores points when it is paired with a weapon of the other team. Several
    random picks are tried, and the one with the most distinct pair scores is returned.
    """
    drawn = (
        _facing(graph, list(deal(graph, 2 * TEAM_SIZE, rng).cards)) for _ in range(_DEALS_TRIED)
    )
    richest = max(drawn, key=lambda teams: (len({*chain(*teams.points)}), teams.best))
    return [card.weapon.key for card in richest.cards]


def named_teams(graph: RosterGraph, keys: str) -> Teams:
    """Build two teams of four weapons, to be paired against each other in an assignment problem.

    `keys` lists the weapons' keys, separated by commas, with the first team first. Raise
    `InputError` unless it names eight different weapons of the roster.
    """
    wanted = keys.split(",")
    if len(wanted) != 2 * TEAM_SIZE or len(set(wanted)) != len(wanted):
        raise InputError("Two teams take %(count)s different weapons.", count=2 * TEAM_SIZE)
    if unknown := [key for key in wanted if key not in graph.roster.cards]:
        raise InputError("This roster has no weapon called “%(name)s”.", name=unknown[0][:40])
    return _facing(graph, [graph.roster.cards[key] for key in wanted])


def _facing(graph: RosterGraph, cards: list[Card]) -> Teams:
    weights = [
        [points * ((a < TEAM_SIZE) != (b < TEAM_SIZE)) for b, points in enumerate(row)]
        for a, row in enumerate(graph.weights(cards))
    ]
    return Teams(cards, weights)


@dataclass(frozen=True)
class Matrix:
    """A cost matrix for an assignment problem, and the names of its rows and columns.

    If the problem is to reseat poker players, `players` names the rows, and `seats` gives
    each column as (table, seat). If a visitor typed the matrix, `row_names` and
    `column_names` hold any labels that they gave, and `remarks` holds notes for them on how
    their text was interpreted.
    """

    costs: list[list[float]]
    players: tuple[str, ...] = ()
    seats: tuple[tuple[int, int], ...] = ()
    row_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()
    remarks: tuple[Remark, ...] = ()
    teams: Teams | None = None
    cards: tuple[Card, ...] = ()  # in the story, the card that each player is known by

    @property
    def edges(self) -> list[list[int]]:
        """Return the cost matrix as the adjacency matrix of a bipartite graph.

        The vertices are the cost matrix's rows, followed by its columns. A row and a column are
        joined, by a 1, if the cost of pairing them is finite.
        """
        allowed = np.isfinite(self.costs).astype(int)
        height, width = allowed.shape
        within = np.zeros((height, height), int), np.zeros((width, width), int)
        edges: list[list[int]] = np.block([[within[0], allowed], [allowed.T, within[1]]]).tolist()
        return edges


def of_teams(teams: Teams, names: Sequence[str]) -> Matrix:
    """Build the cost matrix for pairing each weapon of one team with a weapon of the other team.

    A pair's cost is how many points it falls short of the highest-scoring pair, so the cheapest
    assignment scores the most. `names` labels the first team's weapons, which are the rows, and
    then the second team's, which are the columns.
    """
    costs = [[float(teams.highest - points) for points in row] for row in teams.points]
    rows, columns = tuple(names[: len(costs)]), tuple(names[len(costs) :])
    return Matrix(costs, row_names=rows, column_names=columns, teams=teams)


def of_room(room: Room) -> Matrix:
    """Build a matrix of the cost of moving each player to each seat, to balance poker tables.

    The "fair" seating policy, which looks for the cheapest moves, is run on the tables of `room`.
    The rows are the players whom it moves, and the columns are the seats that they fill. Raise
    `InputError` if there are no moves, or too many to show.
    """
    moves = room.plan("fair").moves
    if not 1 <= len(moves) <= MATRIX_SIDE:
        raise InputError(
            "The stepper takes plans of 1 to %(limit)s moves, and this one has %(moves)s.",
            limit=MATRIX_SIDE,
            moves=len(moves),
        )
    seats = sorted((move.to_table, move.to_seat) for move in moves)
    players = [move.player for move in moves]
    costs = pairing_costs(room.field, players, seats, room.weights, room.seed)
    return Matrix(costs.round(2).tolist(), tuple(players), tuple(seats))


def breaking_table(seed: int) -> Room:
    """Return a random example tournament in which one poker table has to close.

    It has three tables of eight seats, but only 16 of its 24 players are left. They would
    fit at two tables. The same `seed` gives the same example.
    """
    return Room(draw(24, 8, seed), (), Weights(), seed).with_random_busts(8)
