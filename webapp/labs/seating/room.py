"""A small tournament that is written into the page's URL, and each policy's plan for it."""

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
    """A field and its weights.

    `start` still seats the players who are `out`, so they can be brought back.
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
        """Summarise every policy's plan, without solving the `known` plans again."""
        plans = {policy: known.get(policy) or self.plan(policy) for policy in POLICIES}
        return {policy: _summary(self.start, plan) for policy, plan in plans.items()}

    def with_random_busts(self, count: int) -> "Room":
        """Return the room with up to `count` more players out, leaving at least two."""
        left = self.field.players
        rng = random.Random(f"{self.seed} {len(left)}")
        more = rng.sample(left, max(0, min(count, len(left) - 2)))
        return replace(self, out=(*self.out, *more))

    def played_on(self, plan: Plan) -> "Room":
        """Return the room after the plan's moves are made and every table has played a hand."""
        field = self.field.apply(plan.moves)
        tables = tuple(table.after_hand() for table in field.tables)
        return replace(self, start=replace(field, tables=tables), out=())


def draw(players: int, seats: int, seed: int) -> Field:
    """Draw a field in mid-tournament, in which some players have already been moved."""
    field = sample_field(players, seats, SERVERS, seed)
    rng = random.Random(seed)
    moves = {player: rng.choice([0, 0, 0, 1, 1, 2]) for player in field.players}
    return decode(encode(replace(field, moves=moves)), seed)


@cache
def opening() -> Room:
    """Return the room that the workbench opens on, in which two tables have run short."""
    field = draw(36, 9, OPENING_SEED)
    short = {1: (3, 4, 8, 9), 4: (1, 3, 5, 8)}
    out = (field.table(table).players[seat] for table, seats in short.items() for seat in seats)
    return Room(field, tuple(out), Weights(), OPENING_SEED)


def encode(field: Field) -> str:
    """Write a field as text for a URL, such as `1-3-4-7..12m2.5_2-…`.

    Each table has its number, the seats of its last blinds, and each seat's player, with `m` and a
    count if that player has moved before.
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
    """Read a field that `encode` wrote, or raise `InputError`.

    The text has no servers or stacks: they follow from the tables' numbers and from the seed.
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
