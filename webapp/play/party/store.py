"""The database tables and queries for Party rooms, their players, rounds and results."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import before_erase, before_merge, erased_player, holds_player
from webapp.db.schema import metadata
from webapp.play.party.state import (
    ANONYMOUS,
    ROUNDS,
    Member,
    Party,
    PartyRound,
    PartySettings,
    Presence,
    RoundEntry,
    RoundResult,
)

rooms = sa.Table(
    "rooms",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("code", sa.Text, unique=True),  # NULL once another room may have it
    sa.Column("creator", sa.Text, index=True),  # NULL, like `host`, if that player was deleted
    sa.Column("host", sa.Text, index=True),
    sa.Column("rounds", sa.Integer, nullable=False),
    sa.Column("seconds", sa.Integer, nullable=False),
    sa.Column("cards", sa.Integer),  # NULL for boards that grow
    sa.Column("roster", sa.Text),  # a key, or NULL for the site's default
    sa.Column("face_up", sa.Boolean, nullable=False),
    sa.Column("locked", sa.Boolean, nullable=False),  # closed to newcomers
    sa.Column("round", sa.Integer, nullable=False),  # the latest that has begun; 0 in the lobby
    sa.Column("version", sa.Integer, nullable=False),  # counts every change but moves
    sa.Column("host_seen_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False, index=True),
)

room_players = sa.Table(
    "room_players",
    metadata,
    sa.Column("room_id", sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("player", sa.Text, nullable=False, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),  # a `Presence`
)

room_rounds = sa.Table(
    "room_rounds",
    metadata,
    sa.Column("room_id", sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), nullable=False),
    sa.Column("board", sa.Text, nullable=False),  # as in `games`
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("starts_at", sa.Double, nullable=False),
    sa.Column("ends_at", sa.Double, nullable=False),  # the bell
)

# A result repeats a few numbers of its game, because unfinished games are swept away in time.
room_results = sa.Table(
    "room_results",
    metadata,
    sa.Column("room_id", sa.Text, primary_key=True),
    sa.Column("round", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("seat", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("game_id", sa.Text, nullable=False, unique=True),
    sa.Column("version", sa.Integer, nullable=False),  # the game's
    sa.Column("share", sa.Integer, nullable=False),  # the best so far, in per cent of the target
    sa.Column("bonus", sa.Integer, nullable=False),
    sa.Column("finished_at", sa.Double),
    sa.ForeignKeyConstraint(
        ["room_id", "seat"], ["room_players.room_id", "room_players.seat"], ondelete="CASCADE"
    ),
)


class StoredBoard(NamedTuple):
    revision_id: str
    board: str
    target: int


_SETTINGS = rooms.c[PartySettings._fields]
_RESULT = room_results.c[RoundResult._fields]
_POINTS = room_results.c.share + room_results.c.bonus
_IS_PRESENT = room_players.c.status == Presence.PRESENT

# Every move and every look for news runs some of these, so they are built once.
_ROOMS = sa.select(rooms, room_rounds.c.starts_at, room_rounds.c.ends_at).outerjoin(
    room_rounds, (room_rounds.c.room_id == rooms.c.id) & (room_rounds.c.number == rooms.c.round)
)
_ROOMS_BY_ID = _ROOMS.where(rooms.c.id.in_(sa.bindparam("keys", expanding=True)))
_ROOMS_BY_CODE = _ROOMS.where(rooms.c.code.in_(sa.bindparam("keys", expanding=True)))
_MEMBERS = (
    sa.select(*room_players.c["room_id", "seat", "player", "name", "status"], *_RESULT)
    .join_from(room_players, rooms)
    .outerjoin(
        room_results,
        (room_results.c.room_id == room_players.c.room_id)
        & (room_results.c.round == rooms.c.round)
        & (room_results.c.seat == room_players.c.seat),
    )
    .where(room_players.c.room_id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(room_players.c.seat)
)
_ENTRY = (
    sa.select(
        *rooms.c["id", "code", "host", "rounds", "seconds"],
        *room_results.c["round", "seat"],
        *room_rounds.c["starts_at", "ends_at"],
        *_RESULT,
    )
    .join_from(room_results, rooms, rooms.c.id == room_results.c.room_id)
    .join(
        room_rounds,
        (room_rounds.c.room_id == rooms.c.id) & (room_rounds.c.number == room_results.c.round),
    )
    .where(room_results.c.game_id == sa.bindparam("game"))
)
_SAVE_RESULT = room_results.update().where(
    room_results.c.game_id == sa.bindparam("game"), room_results.c.finished_at.is_(None)
)


# Rooms


def by_codes(connection: Connection, codes: Sequence[str], now: float) -> list[Party]:
    """Load the Party rooms that have these join codes, in their state at the time `now`.

    Rooms that have ended, by being idle for too long, are left out.
    """
    return [party for party in _load(connection, _ROOMS_BY_CODE, codes, now) if party.code]


def by_id(connection: Connection, room_id: str, now: float) -> Party | None:
    return next(iter(_load(connection, _ROOMS_BY_ID, [room_id], now)), None)


def _load(
    connection: Connection, query: sa.Executable, keys: Sequence[str], now: float
) -> list[Party]:
    if not (rows := connection.execute(query, {"keys": keys}).all()):
        return []
    members = defaultdict(list)
    for room_id, seat, player, name, status, *result in connection.execute(
        _MEMBERS, {"ids": [row.id for row in rows]}
    ).all():
        played = RoundResult(*result) if result[0] else None
        members[room_id].append(Member(seat, player, name, status, played))
    return [
        Party(
            id=row.id,
            held_code=row.code,
            creator=row.creator,
            host=row.host,
            settings=PartySettings(*(row._mapping[column] for column in _SETTINGS)),
            locked=row.locked,
            round=PartyRound(row.round, row.starts_at, row.ends_at) if row.round else None,
            members=tuple(members[row.id]),
            changes=row.version,
            host_seen_at=row.host_seen_at,
            updated_at=row.updated_at,
            now=now,
        )
        for row in rows
    ]


def of_player(
    connection: Connection, player: str, skip: int, limit: int, idle_before: float
) -> list[str]:
    """List the ids of the Party rooms that a player is in or created, most recently active first.

    The first `skip` rooms are passed over, and at most `limit` are returned. A room in which no
    round was ever started is left out if its last activity was before the time `idle_before`.
    """
    ids = sa.union(
        sa.select(room_players.c.room_id).where(room_players.c.player == player, _IS_PRESENT),
        sa.select(rooms.c.id).where(rooms.c.creator == player),
    )
    worth_listing = (rooms.c.round > 0) | (rooms.c.updated_at >= idle_before)
    query = sa.select(rooms.c.id).where(rooms.c.id.in_(ids), worth_listing)
    query = query.order_by(rooms.c.updated_at.desc(), rooms.c.id).offset(skip).limit(limit)
    return list(connection.scalars(query))


def insert(connection: Connection, party: Party) -> bool:
    """Store a new Party room, without its members, and return True.

    Return False, with nothing stored, if another room already has the same join code, which
    is the code that players type to enter a room.
    """
    row = party.settings._asdict() | {
        "id": party.id,
        "code": party.held_code,
        "creator": party.creator,
        "host": party.host,
        "locked": party.locked,
        "round": 0,
        "version": party.changes,
        "host_seen_at": party.now,
        "updated_at": party.now,
    }
    statement = upsert(connection, rooms).on_conflict_do_nothing().returning(rooms.c.id)
    return connection.execute(statement, row).first() is not None


def update(connection: Connection, room_id: str, **columns: object) -> None:
    connection.execute(rooms.update().where(rooms.c.id == room_id), columns)


def release_idle(connection: Connection, before: float) -> None:
    """Free for reuse the join codes of the Party rooms that have not changed since time `before`.

    Any of those rooms that never began a round is deleted.
    """
    idle = rooms.c.code.is_not(None) & (rooms.c.updated_at < before)
    connection.execute(rooms.delete().where(idle, rooms.c.round == 0))
    connection.execute(rooms.update().where(idle).values(code=None))


# Members


def put_members(connection: Connection, room_id: str, members: Sequence[Member]) -> None:
    """Insert these members of a Party room into the database, or update those already stored.

    A member is identified by their `seat` number in the room. An update changes only the name and
    status.
    """
    statement = upsert(connection, room_players)
    changed = {"name": statement.excluded.name, "status": statement.excluded.status}
    statement = statement.on_conflict_do_update(index_elements=["room_id", "seat"], set_=changed)
    columns = "seat", "player", "name", "status"
    rows = [{"room_id": room_id, **{c: getattr(each, c) for c in columns}} for each in members]
    if rows:
        connection.execute(statement, rows)


# Rounds and results


def add_round(
    connection: Connection,
    room_id: str,
    begun: PartyRound,
    board: StoredBoard,
    results: dict[int, RoundResult],
) -> None:
    """Store a room's new round, `begun`, with its board and its players' initial results.

    `results` is keyed by seat, the number that identifies a player within the room.
    """
    connection.execute(
        room_rounds.insert(), {"room_id": room_id} | begun._asdict() | board._asdict()
    )
    key = {"room_id": room_id, "round": begun.number}
    rows = [key | {"seat": seat} | result._asdict() for seat, result in results.items()]
    connection.execute(room_results.insert(), rows)


def board_of(connection: Connection, room_id: str, number: int) -> StoredBoard:
    query = sa.select(*room_rounds.c[StoredBoard._fields]).where(_is_round(room_id, number))
    return StoredBoard(*connection.execute(query).one())


def move_bell(connection: Connection, room_id: str, number: int, ends_at: float) -> None:
    connection.execute(room_rounds.update().where(_is_round(room_id, number)), {"ends_at": ends_at})


def _is_round(room_id: str, number: int) -> sa.ColumnElement[bool]:
    return (room_rounds.c.room_id == room_id) & (room_rounds.c.number == number)


def entry_of(connection: Connection, game_id: str) -> RoundEntry:
    """Load the room, round and result that belong to the Party game `game_id`.

    In each round, every player has a game of their own. The returned `RoundEntry` also
    holds `seat`, the number that identifies this game's player within the room.
    """
    row = connection.execute(_ENTRY, {"game": game_id}).one()
    room_id, code, host, rounds, seconds, number, seat, starts_at, ends_at, *result = row
    played = PartyRound(number, starts_at, ends_at)
    return RoundEntry(room_id, code, host, rounds, seconds, played, seat, RoundResult(*result))


def save_result(connection: Connection, game_id: str, **columns: object) -> None:
    """Update the row that holds a player's result in a Party round, given their game's id.

    `columns` gives the new values by column name. A result that is already marked as finished is
    left unchanged.
    """
    connection.execute(_SAVE_RESULT, {"game": game_id} | columns)


def totals(connection: Connection, room_id: str, before_round: int) -> dict[int, int]:
    """Add up each player's points in a Party room, over the rounds before `before_round`.

    Return {seat: points}, where a seat is the number that identifies a player within the
    room. Players who played none of those rounds are left out.
    """
    query = (
        sa.select(room_results.c.seat, sa.func.sum(_POINTS).label("points"))
        .where(room_results.c.room_id == room_id, room_results.c.round < before_round)
        .group_by(room_results.c.seat)
    )
    return {row.seat: row.points for row in connection.execute(query)}


def results_of(connection: Connection, room_id: str, seat: int) -> dict[int, RoundResult]:
    """Return one player's results in a Party room, as {round number: result}.

    `seat` is the number that identifies the player within the room.
    """
    query = (
        sa.select(room_results.c.round, *_RESULT)
        .where(room_results.c.room_id == room_id, room_results.c.seat == seat)
        .order_by(room_results.c.round)
    )
    return {number: RoundResult(*result) for number, *result in connection.execute(query)}


# When a player is merged with another, exported or erased


def _export(connection: Connection, player: str) -> Sequence[sa.RowMapping]:
    query = (
        sa.select(*room_players.c["room_id", "name"], *room_results.c["round", "share", "bonus"])
        .outerjoin(room_results)
        .where(room_players.c.player == player)
        .order_by(room_players.c.room_id, room_results.c.round)
    )
    return connection.execute(query).mappings().all()


holds_player(rooms.c.creator, export=("id", *PartySettings._fields))
holds_player(rooms.c.host, export=())
holds_player(room_players.c.player, export=_export)


@before_merge
def _keep_one_place(connection: Connection, kept: str, merged: str) -> None:
    """Make sure that merging two players does not put one person in a Party room twice.

    `kept` and `merged` are the two players' ids. If both are in the same room, the one with
    more points stays, and the other is marked as having left. Nobody is marked once the
    room's last round has begun.
    """
    of_either = room_players.c.player.in_([kept, merged]) & _IS_PRESENT
    shared = sa.select(room_players.c.room_id).where(of_either).group_by(room_players.c.room_id)
    for room_id in connection.scalars(shared.having(sa.func.count() > 1)).all():
        here = of_either & (room_players.c.room_id == room_id)
        points = totals(connection, room_id, ROUNDS.stop)
        seats = connection.scalars(sa.select(room_players.c.seat).where(here).order_by("seat"))
        best = max(seats, key=lambda seat: points.get(seat, 0))
        _vacate(connection, here & (room_players.c.seat != best))


@before_erase
def _stay_without_a_name(connection: Connection, player: str) -> None:
    """Make an erased player's Party results anonymous, so that the results can be kept.

    The player is also marked as having left any room that still has rounds to play, and is no
    longer recorded as the host or creator of any room.
    """
    own = room_players.c.player == player
    _vacate(connection, own)
    nobody = erased_player(room_players.c.room_id + sa.cast(room_players.c.seat, sa.Text))
    connection.execute(room_players.update().where(own).values(player=nobody, name=ANONYMOUS))
    for column in rooms.c.creator, rooms.c.host:
        connection.execute(rooms.update().where(column == player).values({column: None}))


def _vacate(connection: Connection, seats: sa.ColumnElement[bool]) -> None:
    """Mark the Party members who match the SQL condition `seats` as having left their rooms.

    A member is not marked if the room has expired and given up its join code, or if its
    last round has begun. In every case the room's version number is increased, so that
    pages showing the room refresh.
    """
    their_rooms = rooms.c.id.in_(sa.select(room_players.c.room_id).where(seats))
    connection.execute(rooms.update().where(their_rooms).values(version=rooms.c.version + 1))
    still_on = sa.select(rooms.c.id).where(
        rooms.c.code.is_not(None), rooms.c.round < rooms.c.rounds
    )
    leaving = room_players.update().where(seats, _IS_PRESENT, room_players.c.room_id.in_(still_on))
    connection.execute(leaving.values(status=Presence.LEFT))
