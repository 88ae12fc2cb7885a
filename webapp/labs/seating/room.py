"""The seating lab's small example poker tournament, and the plans that balance its tables.

The class `Room` holds the tournament, and is unrelated to a Party's room. A "field" is
the tournament's tables together with the players seated at them. The lab stores the
field in the page's URL.
"""

import random
import re
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.seating import POLICIES, Field, Plan, Table, Terms, Weights, rebalance
from webapp.core.seating.simulation import sample_field

SEATS = range(2, 11)
ROOM_PLAYERS = range(2, 61)
SERVERS = 2
OPENING_SEED = 9275  # a field on which each preset shows its effect
# The plan is made inside a request. These rooms rarely need a tenth of this time.
SOLVER_SECONDS = 0.5

_TABLE = re.compile(r"(\d{1,2})-(\d{1,2})-(\d{1,2})-([\dm.]+)", re.ASCII)
_SITTER = re.compile(r"([1-9]\d?)(?:m(\d{1,3}))?", re.ASCII)


class PlanSummary(NamedTuple):
    plan: Plan
    terms: Terms
    blind_change: int
    moved_again: int
    server_hops: int
    late_position: int
    into_blinds: int


@dataclass(frozen=True)
class Room:
    """A small poker tournament in the seating lab, with the settings for balancing its tables.

    `out` names the players who have been knocked out. `start` is the seating with those
    players still in their seats, so that a knockout can be undone. `weights` sets how the
    cost of moving a player is calculated.
    """

    start: Field
    out: tuple[str, ...]
    weights: Weights
    seed: int

    @property
    def field(self) -> Field:
        return self.start.without(*self.out)

    def plan(self, policy: str) -> Plan:
        return rebalance(
            self.field, policy, self.seed, weights=self.weights, time_limit=SOLVER_SECONDS
        )

    def compare(self, known: dict[str, Plan]) -> dict[str, PlanSummary]:
        """Plan the balancing of these poker tables by three methods, and summarise each plan.

        Return a dict from the method's name to the summary. "greedy" moves random players, "tda"
        follows the rules of the Tournament Directors Association, and "fair" looks for the cheapest
        moves. `known` holds plans that were already made, by method name, so that they are not
        computed again.
        """
        plans = {policy: known.get(policy) or self.plan(policy) for policy in POLICIES}
        return {policy: _summary(self.start, plan) for policy, plan in plans.items()}

    def with_random_busts(self, count: int) -> "Room":
        """Return a copy of this poker tournament with `count` more random players knocked out.

        Fewer are knocked out if that is needed to keep two players in.
        """
        left = self.field.players
        rng = random.Random(f"{self.seed} {len(left)}")
        more = rng.sample(left, max(0, min(count, len(left) - 2)))
        return replace(self, out=(*self.out, *more))

    def played_on(self, plan: Plan) -> "Room":
        """Return this poker tournament as it will be after the plan's moves and one more hand.

        Each table with at least two players plays the hand, so its blinds pass to the next
        players.
        """
        field = self.field.apply(plan.moves)
        tables = tuple(table.after_hand() for table in field.tables)
        return replace(self, start=replace(field, tables=tables), out=())


def draw(players: int, seats: int, seed: int) -> Field:
    """Make up a poker tournament in progress, and return its tables and seated players.

    `players` is the number of players, and `seats` the number of seats at a table. Some players are
    recorded as having already changed table once or twice.
    """
    field = sample_field(players, seats, SERVERS, seed)
    rng = random.Random(seed)
    moves = {player: rng.choice([0, 0, 0, 1, 1, 2]) for player in field.players}
    return decode(encode(replace(field, moves=moves)), seed)


@cache
def opening() -> Room:
    """Return the poker tournament that the seating lab's workbench shows by default.

    Two of its tables have lost players, so the tables need balancing.
    """
    field = draw(36, 9, OPENING_SEED)
    short = {1: (3, 4, 8, 9), 4: (1, 3, 5, 8)}
    out = (field.table(table).players[seat] for table, seats in short.items() for seat in seats)
    return Room(field, tuple(out), Weights(), OPENING_SEED)


def encode(field: Field) -> str:
    """Encode the poker tables and players in `field` as compact text for a URL.

    Tables are joined by `_`. For example, `1-3-4-7..12m2.5` describes one table:

    - `1` is the table's number.
    - `3` and `4` are the seats that posted the small and big blind in the previous hand.
    - `7..12m2.5` lists the seats, separated by dots. They hold player 7, nobody, player
      12 and player 5. `m2` means that player 12 has been moved twice.
    """

    def sitter(player: str) -> str:
        return f"{player}m{field.moves[player]}" if field.moves.get(player) else player

    seats = range(1, field.seats_per_table + 1)
    return "_".join(
        f"{table.number}-{table.last_sb_seat}-{table.last_bb_seat}-"
        + ".".join(sitter(table.players.get(seat, "")) for seat in seats)
        for table in field.tables
    )


def decode(text: str, seed: int) -> Field:
    """Rebuild a tournament's poker tables and players from the text that `encode` made.

    Raise `InputError` if the text is damaged. The text does not hold the players' chip
    counts, so they are drawn at random, using `seed`.
    """
    damaged = InputError("The tables in this link are damaged.", field="field")
    stacks = sample_field(ROOM_PLAYERS[-1], 9, seed=seed).stacks
    tables, moves, lengths = [], {}, set()
    for part in text.split("_"):
        if not (found := _TABLE.fullmatch(part)):
            raise damaged
        players = {}
        for seat, entry in enumerate(found[4].split("."), 1):
            if sitter := _SITTER.fullmatch(entry):
                players[seat], moves[sitter[1]] = sitter[1], int(sitter[2] or 0)
            elif entry:
                raise damaged
        lengths.add(found[4].count(".") + 1)
        number, small, big = map(int, found.group(1, 2, 3))
        # The text does not say which online poker server a table is on, so its number decides.
        tables.append(Table(number, players, small, big, server=(number - 1) % SERVERS + 1))
    seats = lengths.pop()
    if lengths or seats not in SEATS or not moves.keys() <= stacks.keys():
        raise damaged
    return Field(seats, tuple(tables), moves=moves, stacks={p: stacks[p] for p in moves})


def _summary(field: Field, plan: Plan) -> PlanSummary:
    moves = plan.moves
    return PlanSummary(
        plan,
        Terms(*(sum(move.terms[term] for move in moves) for term in range(len(Terms._fields)))),
        blind_change=sum(abs(move.before.b - move.after.b) for move in moves),
        moved_again=sum(field.moves.get(move.player, 0) > 0 for move in moves),
        server_hops=sum(
            field.table(move.from_table).server != field.table(move.to_table).server
            for move in moves
        ),
        late_position=sum(move.after.p in (0, 1) for move in moves),
        into_blinds=sum(move.after.blind for move in moves),
    )
