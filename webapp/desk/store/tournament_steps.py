"""Stores a tournament's history in the database, one step for each action.

A step holds the old and new values of what changed, so undo and redo only copy values back and need
none of the tournament's rules.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.desk.store import tournament_format
from webapp.desk.store.tournaments import StoredDesk, tournaments
from webapp.desk.tournament.state import Effect, Slip, StepKind, Tournament

steps = sa.Table(
    "tournament_steps",
    tournaments.metadata,
    sa.Column(
        "tournament_id", sa.ForeignKey(tournaments.c.id, ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("number", sa.Integer, primary_key=True),  # the tournament's version after this step
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("facts", sa.Text, nullable=False),
    sa.Column("slips", sa.Text),
    sa.Column("changes", sa.Text, nullable=False),  # see `tournament_format.differences`
    sa.Index(None, "tournament_id", "undone", "number"),
)


class HistoryStep(NamedTuple):
    """One step of a tournament's history, loaded for display.

    `facts` holds the values to put into the step's description, such as a player's name.

    `busts` is {entry number: order} for the players who went out in this step. The order
    is 1 for the first player to go out of the tournament, and higher for later ones.
    """

    number: int
    kind: StepKind
    facts: Mapping[str, Any]
    created_at: float
    has_slips: bool
    busts: Mapping[int, int]


class NewStep(NamedTuple):
    """A history step that is ready to insert into the database, with its JSON already as text."""

    number: int
    kind: StepKind
    facts: str
    slips: str | None
    changes: str

    @property
    def size(self) -> int:
        """Count the bytes of JSON that the step will store."""
        return sum(len(text.encode()) for text in (self.facts, self.slips or "", self.changes))


def encode(number: int, before: Tournament, effect: Effect) -> NewStep:
    """Build the history step that records one action on a tournament, ready to be stored.

    `number` is the step's number in the history. `before` is the tournament before the action, and
    `effect` holds the tournament after it, with a description of the action. The step records the
    differences between the two as JSON.
    """
    dump = tournament_format.dump
    slips = dump(tournament_format.write_slips(effect.slips)) if effect.slips else None
    changes = dump(tournament_format.differences(before, effect.tournament))
    return NewStep(number, effect.kind, dump(effect.facts), slips, changes)


def add(connection: Connection, tournament_id: str, new: Sequence[NewStep], now: float) -> None:
    """Append the steps in `new` to a tournament's stored history.

    Any steps that the director had undone are deleted, so they can no longer be redone.
    """
    shared = {"tournament_id": tournament_id, "undone": False, "created_at": now}
    connection.execute(steps.delete().where(_of(tournament_id, undone=True)))
    connection.execute(steps.insert(), [shared | step._asdict() for step in new])


def latest(
    connection: Connection, tournament_id: str, limit: int, up_to: int | None = None
) -> list[HistoryStep]:
    """List the latest `limit` steps of a tournament's history, newest first.

    Steps that have been undone are left out, and so are those whose number is greater than `up_to`.
    """
    where = _of(tournament_id, undone=False)
    if up_to is not None:
        where &= steps.c.number <= _big(up_to)
    return _list(connection, where, steps.c.number.desc(), limit)


def count_from(connection: Connection, tournament_id: str, number: int) -> int:
    """Count the steps in a tournament's history from step `number` onwards, inclusive.

    Steps that have been undone are not counted.
    """
    where = _of(tournament_id, undone=False) & (steps.c.number >= _big(number))
    return connection.execute(sa.select(sa.func.count()).where(where)).scalar_one()


def seatings(
    connection: Connection, tournament_id: str, since: float, limit: int
) -> list[HistoryStep]:
    """List a tournament's history steps that gave someone a new seat, newest first.

    Steps that were undone, or made before the time `since`, are left out.
    """
    where = _of(tournament_id, undone=False) & steps.c.slips.is_not(None)
    return _list(connection, where & (steps.c.created_at >= since), steps.c.number.desc(), limit)


def next_undone(connection: Connection, tournament_id: str) -> HistoryStep | None:
    """Return the earliest undone step, which Redo would restore, or None if no step is undone."""
    found = _list(connection, _of(tournament_id, undone=True), steps.c.number.asc(), 1)
    return found[0] if found else None


def slips(connection: Connection, tournament_id: str, number: int) -> tuple[Slip, ...]:
    query = sa.select(steps.c.slips).where(
        _of(tournament_id, undone=False), steps.c.number == _big(number)
    )
    return tournament_format.read_slips(json.loads(connection.execute(query).scalar() or "[]"))


def replay(
    connection: Connection, stored: StoredDesk, numbers: tuple[int, int], *, backwards: bool
) -> Tournament:
    """Return the tournament in `stored` with some history steps redone, or undone if `backwards`.

    `numbers` gives the first and the last of those steps. Nothing is saved.
    """
    where = _of(stored.id, undone=not backwards) & steps.c.number.between(*numbers)
    order = steps.c.number.desc() if backwards else steps.c.number.asc()
    texts = connection.execute(sa.select(steps.c.changes).where(where).order_by(order)).scalars()
    return tournament_format.replay(stored.tournament, map(json.loads, texts), backwards=backwards)


def mark(
    connection: Connection, tournament_id: str, numbers: tuple[int, int], *, undone: bool
) -> None:
    """Mark a range of steps in a tournament's history as undone, or as redone if `undone` is false.

    `numbers` holds the first and the last step number of the range, both included.
    """
    where = _of(tournament_id, undone=not undone) & steps.c.number.between(*numbers)
    connection.execute(steps.update().where(where).values(undone=undone))


def _of(tournament_id: str, *, undone: bool) -> sa.ColumnElement[bool]:
    return (steps.c.tournament_id == tournament_id) & (steps.c.undone == undone)


def _big(number: int) -> sa.BindParameter[int]:
    """Wrap a number from a request as a 64-bit SQL parameter, capped at 2**62.

    Otherwise a huge number would make a PostgreSQL query fail.
    """
    return sa.literal(min(number, 2**62), sa.BigInteger)


def _list(
    connection: Connection, where: sa.ColumnElement[bool], order: sa.ColumnElement[Any], limit: int
) -> list[HistoryStep]:
    columns = steps.c.number, steps.c.kind, steps.c.facts, steps.c.created_at
    busts = sa.case((steps.c.kind.in_([StepKind.BUST, StepKind.SWAP]), steps.c.changes), else_="{}")
    query = sa.select(*columns, steps.c.slips.is_not(None), busts).where(where).order_by(order)
    return [
        HistoryStep(
            number,
            StepKind(kind),
            json.loads(facts),
            when,
            bool(has_slips),
            tournament_format.busts_in(json.loads(changes)),
        )
        for number, kind, facts, when, has_slips, changes in connection.execute(query.limit(limit))
    ]
