"""Simulates poker tournaments, to compare the methods of choosing which players change tables.

Each tournament is played down to its final table.
"""

import random
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.seating.cost import AnyWeights
from webapp.core.seating.field import Field
from webapp.core.seating.plan import Move
from webapp.core.seating.policies import rebalance

__all__ = ["Outcome", "sample_field", "simulate"]

MOST_HANDS_BETWEEN_BUSTS = 4


class Outcome(NamedTuple):
    """Statistics on the moves between tables in one simulated poker tournament.

    - `moves` is the total number of moves.
    - `most_moves` is the most times that any one player was moved.
    - `blind_change` is the average number of hands by which a move shortened or lengthened
      the player's wait for the big blind.
    - `server_hops` is the number of moves between tables on different game servers.
    - `late_position` is the fraction of moves that put the player on the dealer button or
      in the seat before it.
    - `short_into_blinds` considers only players who have fewer chips than the median. It is
      the fraction of their moves that put them in a blind.
    """

    moves: float
    most_moves: float  # for one player
    blind_change: float  # in hands until the big blind, per move
    server_hops: float
    late_position: float  # of all moves: onto the button or the seat before it
    short_into_blinds: float  # of the moves of players with less than the median stack


def sample_field(players: int, seats: int, servers: int = 4, seed: int | None = None) -> Field:
    """Make up a random tournament of players named "1", "2" and so on, with random chip stacks.

    Each table has `seats` seats, and the tables are given to `servers` game servers in turn.

    Raises InputError for fewer than one server, or for a number of seats that a table cannot have.

    >>> [(table.size, table.server) for table in sample_field(27, 9, servers=2).tables]
    [(9, 1), (9, 2), (9, 1)]
    """
    if servers < 1:
        raise InputError("There must be at least one server.", field="servers")
    rng = random.Random(seed)
    names = [str(number) for number in range(1, players + 1)]
    field = Field.draw(names, seats, rng.getrandbits(32))
    return replace(
        field,
        tables=tuple(replace(t, server=(t.number - 1) % servers + 1) for t in field.tables),
        stacks={name: 100 * round(1 + 200 * rng.lognormvariate(0, 0.7)) for name in names},
    )


def simulate(
    policy: str,
    seed: int,
    *,
    players: int = 90,
    seats: int = 9,
    servers: int = 4,
    weights: AnyWeights = "default",
    busts: int = 1,
    time_limit: float = 2.0,
) -> Outcome:
    """Simulate a poker tournament down to its final table, and return move statistics.

    Each table has `seats` seats. The tables are spread over `servers` online game servers.
    Players are eliminated in groups of `busts`. After each group, `rebalance` moves players
    to even out the tables. `policy`, `weights` and `time_limit` are passed on to it.
    `policy` names the method of choosing the moves: "greedy", "tda" or "fair".

    `seed` fixes the initial seating, the order of eliminations and the number of hands
    between them. Use the same seed to compare policies on the same tournament.

    Raise `InputError` if `busts` is below 1, or if `sample_field` or `rebalance` rejects an
    argument.

    >>> simulate("tda", seed=1, players=10, seats=9).moves
    4
    """
    if busts < 1:
        raise InputError("At least one player must bust at a time.", field="busts")
    rng = random.Random(seed)
    field = start = sample_field(players, seats, servers, rng.getrandbits(32))
    moves: list[Move] = []
    most = 0
    order = rng.sample(start.players, max(0, players - seats))
    for first in range(0, len(order), busts):
        tables = field.tables
        for _ in range(rng.randint(1, MOST_HANDS_BETWEEN_BUSTS)):
            tables = tuple(table.after_hand() for table in tables)
        field = replace(field, tables=tables).without(*order[first : first + busts])
        plan = rebalance(field, policy, rng.getrandbits(32), weights=weights, time_limit=time_limit)
        if plan.moves:
            field = field.apply(plan.moves)
            moves += plan.moves
            most = max(most, *field.moves.values())
    if not moves:
        return Outcome(0, 0, 0, 0, 0, 0)
    server = {table.number: table.server for table in start.tables}
    middle = median(start.stacks.values())
    short = [move.after.blind for move in moves if start.stacks[move.player] < middle]
    return Outcome(
        moves=len(moves),
        most_moves=most,
        blind_change=fmean(abs(move.before.b - move.after.b) for move in moves),
        server_hops=sum(server[move.from_table] != server[move.to_table] for move in moves),
        late_position=fmean(move.after.p in (0, 1) for move in moves),
        short_into_blinds=fmean(short or [0]),
    )
