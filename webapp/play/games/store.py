"""The `games` database table and its queries.

A game is rebuilt from its dealt board and its moves. Columns such as the score and status repeat
what follows from those, so that queries can use them.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum, auto
from functools import cache
from typing import Any

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import holds_player
from webapp.db.schema import metadata
from webapp.game.board import Board, Origin
from webapp.game.roster import Roster
from webapp.game.rules import Action, Game, Mode, Move, replay, rules_of


def _where(condition: str) -> dict[str, Any]:
    """Return the keyword arguments that limit a SQLAlchemy index to rows that meet `condition`.

    They make it a partial index on both SQLite and PostgreSQL.
    """
    return dict.fromkeys(("sqlite_where", "postgresql_where"), sa.text(condition))


UNCOUNTED = sa.text("counted_version <> version AND NOT practice")

games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("mode", sa.Text, nullable=False),
    sa.Column("roster_key", sa.ForeignKey("rosters.key"), nullable=False),
    sa.Column("revision_id", sa.ForeignKey("revisions.id"), nullable=False),
    sa.Column("board", sa.Text, nullable=False),  # see `encode_board`
    sa.Column("moves", sa.Text, nullable=False),  # see `encode_moves`
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("status", sa.Text, nullable=False),  # a `Status`
    sa.Column("score", sa.Integer, nullable=False),  # the best so far
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("assisted", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Column("day", sa.Text),  # whose Daily cards these are, as YYYY-MM-DD
    sa.Column("ranked", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("challenge_id", sa.Text),  # shared by the games of one challenge
    sa.Column("opponent", sa.Text),  # an `Opponent`
    sa.Column("guest", sa.Text),  # the friend in seat 1; `player` has seat 0
    sa.Column("waiting_for", sa.Integer),  # the seat whose friend has yet to join
    sa.Column("winner", sa.Integer),
    sa.Column("rematch_id", sa.Text),  # no foreign key: a rematch that nobody plays expires
    # Practice counts for no ranking or statistic, and is never resumed.
    sa.Column("practice", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("absent_seat", sa.Integer),  # the seat that may not know that play has begun
    sa.Column("level", sa.Integer),  # of the ladder
    sa.Column("names_only", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("of_draft", sa.Boolean, nullable=False, server_default=sa.false()),  # admins only
    sa.Column("started_at", sa.Double),  # of the first move; older games have none
    sa.Column("counted_version", sa.Integer, nullable=False, server_default="0"),  # see tallies/
    sa.Column("counted_share", sa.Integer),
    sa.Column("swap_round", sa.Boolean, nullable=False, server_default=sa.false()),  # in its rules
    sa.Column("swaps", sa.Integer, nullable=False, server_default="0"),
    sa.Column("over_par", sa.Integer),
    sa.Column("series", sa.Text),  # see `StoredGame`
    sa.Index("ix_games_in_series", "series", "player", **_where("series IS NOT NULL")),
    sa.Index("ix_games_to_count", "created_at", sqlite_where=UNCOUNTED, postgresql_where=UNCOUNTED),
    sa.Index(None, "player", "mode", "created_at"),
    sa.Index(None, "status", "updated_at"),
    sa.Index(None, "challenge_id", "created_at"),
    sa.Index(None, "guest", "created_at"),
    sa.Index("ix_games_of_player", "player", "status", "created_at"),
    sa.Index("ix_games_of_guest", "guest", "status", "created_at", **_where("guest IS NOT NULL")),
    sa.Index("ix_games_finished_by_player", "player", "updated_at", **_where("status = 'over'")),
    sa.Index(
        "ix_games_finished_by_guest",
        "guest",
        "updated_at",
        **_where("status = 'over' AND guest IS NOT NULL"),
    ),
    sa.Index(
        "ix_games_unfinished_by_player", "player", "updated_at", **_where("status = 'playing'")
    ),
    sa.Index(
        "ix_games_challenges_by_move", "player", "updated_at", **_where("challenge_id IS NOT NULL")
    ),
    sa.Index(
        "ix_games_in_challenges", "player", "created_at", **_where("challenge_id IS NOT NULL")
    ),
)


class Status(StrEnum):
    DEALT = auto()
    PLAYING = auto()
    OVER = auto()


@dataclass(frozen=True)
class StoredGame:
    id: str
    player: str
    roster_key: str
    revision_id: str
    game: Game
    assisted: bool = False
    day: str | None = None
    ranked: bool = False
    challenge_id: str | None = None
    opponent: str | None = None
    guest: str | None = None
    waiting_for: int | None = None
    absent_seat: int | None = None
    rematch_id: str | None = None
    practice: bool = False  # counts for no ranking or statistic, and is never resumed
    of_draft: bool = False  # practice on an unpublished draft, for admins only
    level: int | None = None  # of the ladder
    # A feature that deals games of its own names them here, as "<feature>:<id>". They are not
    # resumed by a mode's URL, listed one by one, or counted in a player's statistics.
    series: str | None = None
    updated_at: float = 0.0


_PLAIN_FIELDS = [field.name for field in fields(StoredGame) if field.name != "game"]

# One sweep holds the write lock, so a backlog is worked off in parts.
_SWEPT_AT_ONCE = 500

# Built once: a move spends more time building statements than running them.
_BY_ID = sa.select(
    *games.c["board", "mode", "names_only", "swap_round", "moves", *_PLAIN_FIELDS]
).where(games.c.id == sa.bindparam("game_id"))
_SAVE = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.version == sa.bindparam("old_version")
)
_MET_SWAP_ROUND = (
    sa.select(games.c.id)
    .where(games.c.player == sa.bindparam("player"), games.c.swap_round)
    .where((games.c.swaps > 0) | (games.c.status + "" == Status.OVER) & games.c.over_par.is_(None))
    .limit(1)
)
_LATEST = (
    sa.select(games.c.id)
    .where(games.c.player == sa.bindparam("player"), games.c.mode == sa.bindparam("mode"))
    .where(~games.c.practice, games.c.level.is_(None), games.c.series.is_(None))
    .where(games.c.challenge_id.is_(None) | (games.c.status == Status.OVER))
    .order_by(games.c.created_at.desc())
    .limit(1)
)


def insert(connection: Connection, stored: StoredGame, now: float) -> bool:
    """Store a new game. Return False, with nothing changed, if its id is already in use."""
    row = {name: getattr(stored, name) for name in _PLAIN_FIELDS} | {
        "mode": stored.game.rules.mode,
        "names_only": stored.game.rules.names_only,
        "swap_round": stored.game.rules.swaps,
        "board": encode_board(stored.game.board),
        "target": stored.game.board.target,
        "created_at": now,
    }
    statement = upsert(connection, games).on_conflict_do_nothing().returning(games.c.id)
    return connection.execute(statement, row | _progress(stored.game, now)).first() is not None


def save(connection: Connection, before: StoredGame, after: StoredGame) -> bool:
    """Update a stored game from the state `before` to the state `after`, and return True.

    Return False, with nothing changed, if another move was saved since `before` was loaded.
    """
    guard = {"game_id": before.id, "old_version": before.game.version}
    # Only changed fields are written, because others can be set without a move in the meantime.
    changed = {
        name: value
        for name in _PLAIN_FIELDS
        if (value := getattr(after, name)) != getattr(before, name)
    }
    if not before.game.moves:
        changed["started_at"] = after.updated_at
    progress = _progress(after.game, after.updated_at)
    if _status(after.game) == _status(before.game):
        del progress["status"]  # SQLite would rewrite an index of it, even for the same value.
    return connection.execute(_SAVE, guard | changed | progress).rowcount == 1


def mark_assisted(connection: Connection, game_id: str) -> bool:
    """Mark an unfinished game as played with help, such as the coach's odds, and return True.

    If the game is over or does not exist, change nothing and return False.
    """
    unfinished = games.update().where(games.c.id == game_id, games.c.status != Status.OVER)
    return connection.execute(unfinished.values(assisted=True)).rowcount == 1


def mark_answer_shown(connection: Connection, game_id: str) -> None:
    """Mark a finished game as played with help, because its solution has been shown.

    Some modes let a player undo moves after the end. Without this mark, they could copy the
    solution and have it count as their own result.
    """
    connection.execute(games.update().where(games.c.id == game_id).values(assisted=True))


def load(
    connection: Connection, game_id: str, roster_of: Callable[[str], Roster]
) -> StoredGame | None:
    row = connection.execute(_BY_ID, {"game_id": game_id}).first()
    if row is None:
        return None
    board, mode, names_only, swaps, moves, *plain = row
    values = dict(zip(_PLAIN_FIELDS, plain, strict=True))
    dealt = decode_board(board, roster_of(values["revision_id"]))
    rules = rules_of(Mode(mode), names_only, swaps)
    return StoredGame(game=replay(dealt, rules, decode_moves(moves)), **values)


def versions(connection: Connection, game_ids: Sequence[str]) -> dict[str, int]:
    """Return {game id: version} for these games, leaving out ids that are not stored.

    A game's version is the number of moves made in it.
    """
    query = sa.select(games.c.id, games.c.version).where(games.c.id.in_(game_ids))
    return dict(connection.execute(query).all())


def has_finished_one(connection: Connection, player: str) -> bool:
    """Say whether the player has finished any game, as its owner or as the invited friend."""
    # The expression keeps SQLite off the index on status, which holds everyone's games.
    finished = sa.select(games.c.id).where(games.c.status + "" == Status.OVER).limit(1)
    seats = games.c.player, games.c.guest
    return any(connection.execute(finished.where(seat == player)).first() for seat in seats)


def has_met_swap_round(connection: Connection, player: str) -> bool:
    """Return whether the player has reached the swap round in any game.

    A game with a swap round counts if the player made a swap in it. It also counts if it
    ended with the score below the target.
    """
    return connection.execute(_MET_SWAP_ROUND, {"player": player}).first() is not None


def count_played(connection: Connection, player: str) -> int:
    """Count the player's games that have at least one move.

    This includes two-player games that someone else started and the player joined.
    """
    seated = (games.c.player == player) | (games.c.guest == player)
    return connection.scalar(sa.select(sa.func.count()).where(seated, games.c.version > 0)) or 0


def latest(connection: Connection, player: str, mode: str) -> str | None:
    """Return the id of the player's newest game of this mode, or None if there is none.

    It ignores practice games, ladder levels, the games of a Party or Run, and unfinished games that
    were started from another player's challenge link. Each of those is reached by a URL of its own.
    """
    return connection.execute(_LATEST, {"player": player, "mode": mode}).scalar()


def delete_idle(connection: Connection, status: str, before: float) -> None:
    """Delete games that have this status and have not changed since the timestamp `before`.

    One call deletes at most `_SWEPT_AT_ONCE` games. Two kinds of game are kept:

    - Games whose moves have yet to be added to the site's statistics.
    - Games that belong to a challenge.
    """
    counted = (games.c.counted_version == games.c.version) | games.c.practice
    idle = (games.c.status == status) & (games.c.updated_at < before) & counted
    # A challenge's first game stores its cards. Each later game records that a friend has used
    # their one try.
    _delete(connection, idle & games.c.challenge_id.is_(None))


def delete_surplus(connection: Connection, keep: int) -> None:
    """Limit the number of unplayed solo games to about `keep`, by deleting the oldest.

    A game is unplayed if it has no moves. Such games pile up, because opening the site deals
    one. Games in a challenge or a series are neither counted nor deleted.

    One call deletes at most `_SWEPT_AT_ONCE` games, so a large surplus takes several calls.
    """
    spare = sa.and_(
        games.c.status == Status.DEALT,
        games.c.opponent.is_(None),
        games.c.challenge_id.is_(None),
        games.c.series.is_(None),
    )
    newest_first = sa.select(games.c.updated_at).where(spare).order_by(games.c.updated_at.desc())
    if oldest_kept := connection.scalar(newest_first.offset(keep - 1).limit(1)):
        _delete(connection, spare & (games.c.updated_at < oldest_kept))


def _delete(connection: Connection, doomed: sa.ColumnElement[bool]) -> None:
    batch = sa.select(games.c.id).where(doomed).limit(_SWEPT_AT_ONCE)
    connection.execute(games.delete().where(games.c.id.in_(batch), doomed))


def encode_board(board: Board) -> str:
    """Encode a board as JSON for the `board` column.

    Cards are stored as their weapons' keys. The matrix of points between cards is symmetric, so
    only the part below its diagonal is stored.
    """
    document = {
        "cards": [card.weapon.key for card in board.cards],
        "points": [row[:index] for index, row in enumerate(board.weights)],
        "pairs": board.pairs,
        "target": board.target,
        "best_clear": board.best_clear,
    }
    if board.opening:
        document["opening"] = board.opening
    if board.stand_in:
        document["stand_in"] = True
    if board.chosen:
        document["chosen"] = True
    if board.in_rows:
        document["in_rows"] = True
    if board.origin:
        document["origin"] = board.origin
    return json.dumps(document, separators=(",", ":"))


def decode_board(text: str, roster: Roster) -> Board:
    document = json.loads(text)
    below = document["points"]
    return Board(
        cards=tuple(roster.cards[key] for key in document["cards"]),
        weights=tuple(
            (*row, 0, *[later[index] for later in below[index + 1 :]])
            for index, row in enumerate(below)
        ),
        pairs=tuple((a, b) for a, b in document["pairs"]),
        target=document["target"],
        best_clear=document["best_clear"],
        opening=tuple(document.get("opening", ())),
        stand_in=document.get("stand_in", False),
        chosen=document.get("chosen", False),
        origin=Origin(*document["origin"]) if "origin" in document else None,
        in_rows=document.get("in_rows", False),
    )


def encode_moves(moves: Sequence[Move]) -> str:
    """Encode a game's moves as text for the database, with spaces between the moves.

    - A flip is the card's position: "3".
    - A swap is two positions: "3-7".
    - Any other move is the name of its action: "undo".
    - If such a move records which player made it, their number is added: "resign:1".
    """
    return " ".join(map(_encode_move, moves))


def decode_moves(text: str) -> list[Move]:
    return list(map(_decode_move, text.split()))


def _encode_move(move: Move) -> str:
    if move.other is not None:
        return f"{move.position}-{move.other}"
    if move.position is not None:
        return str(move.position)
    return move.action if move.player is None else f"{move.action}:{move.player}"


@cache
def _decode_move(word: str) -> Move:
    if word.isdigit():
        return Move(Action.FLIP, int(word))
    if word[0].isdigit():
        first, second = map(int, word.split("-"))
        return Move(Action.SWAP, first, other=second)
    action, _, seat = word.partition(":")
    return Move(Action(action), player=int(seat) if seat else None)


def _status(game: Game) -> Status:
    return Status.OVER if game.over else Status.PLAYING if game.moves else Status.DEALT


def _progress(game: Game, now: float) -> dict[str, object]:
    return {
        "moves": encode_moves(game.moves),
        "version": game.version,
        "status": _status(game),
        "score": game.best_score,
        "swaps": game.swaps,
        "over_par": game.over_par,
        "turns": len(game.turns),
        "winner": game.winner,
        "updated_at": now,
    }


def _export(connection: Connection, player: str) -> Iterator[dict[str, Any]]:
    """Yield a dict for each game that the player took part in, for their personal data download.

    A dict's `cards` is None if the cards may still be secret. That is so for an unfinished game, a
    game in a series, and a Daily (the board that everyone plays on one day).
    """
    shown = games.c[
        *("id", "mode", "roster_key", "status", "score", "target", "turns", "swaps", "over_par"),
        *("assisted", "practice", "day", "ranked", "level", "series", "challenge_id", "opponent"),
        *("winner", "moves", "board", "created_at", "updated_at"),
    ]
    seat = sa.case((games.c.player == player, 0), else_=1).label("seat")
    query = sa.select(*shown, seat).where((games.c.player == player) | (games.c.guest == player))
    for row in connection.execute(query.order_by(games.c.created_at)).mappings():
        game = dict(row)
        cards = json.loads(game.pop("board"))["cards"]
        is_open = game["status"] == Status.OVER and not (game["day"] or game["series"])
        yield game | {"cards": cards if is_open else None}


holds_player(games.c.player, export=_export)
holds_player(games.c.guest, export=())
