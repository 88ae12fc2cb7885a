"""Stored games. A game is its dealt board and its moves; the other columns serve queries."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from webapp.game.board import Board
from webapp.game.roster import Roster
from webapp.game.rules import MODES, Game, Move, replay
from webapp.store.database import Connection
from webapp.store.schema import metadata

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
    sa.Column("status", sa.Text, nullable=False),  # "dealt", then "playing", then "over"
    sa.Column("score", sa.Integer, nullable=False),
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("assisted", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    sa.Index(None, "player", "mode", "created_at"),
    sa.Index(None, "status", "updated_at"),
)


@dataclass(frozen=True)
class StoredGame:
    id: str
    player: str
    roster_key: str
    revision_id: str
    game: Game
    assisted: bool = False


# Built once: a move spends more time building statements than running them.
_BY_ID = games.select().where(games.c.id == sa.bindparam("game_id"))
_SAVE = games.update().where(
    games.c.id == sa.bindparam("game_id"), games.c.version == sa.bindparam("old_version")
)
_LATEST = (
    sa.select(games.c.id)
    .where(games.c.player == sa.bindparam("player"), games.c.mode == sa.bindparam("mode"))
    .order_by(games.c.created_at.desc())
    .limit(1)
)


def insert(connection: Connection, stored: StoredGame, now: float) -> None:
    row = {
        "id": stored.id,
        "player": stored.player,
        "mode": stored.game.rules.mode,
        "roster_key": stored.roster_key,
        "revision_id": stored.revision_id,
        "board": encode_board(stored.game.board),
        "target": stored.game.board.target,
        "assisted": stored.assisted,
        "created_at": now,
    }
    connection.execute(games.insert(), row | _progress(stored.game, now))


def save(connection: Connection, before: StoredGame, game: Game, now: float) -> bool:
    """Store a later state. False, with nothing changed, if someone else moved in between."""
    guard = {"game_id": before.id, "old_version": before.game.version}
    return connection.execute(_SAVE, guard | _progress(game, now)).rowcount == 1


def load(
    connection: Connection, game_id: str, roster_of: Callable[[str], Roster]
) -> StoredGame | None:
    row = connection.execute(_BY_ID, {"game_id": game_id}).first()
    if row is None:
        return None
    board = decode_board(row.board, roster_of(row.revision_id))
    game = replay(board, MODES[row.mode], decode_moves(row.moves))
    return StoredGame(row.id, row.player, row.roster_key, row.revision_id, game, row.assisted)


def latest(connection: Connection, player: str, mode: str) -> str | None:
    """The id of the player's newest game of this mode."""
    return connection.execute(_LATEST, {"player": player, "mode": mode}).scalar()


def encode_board(board: Board) -> str:
    """Weapon keys, whose revision never changes, and the points below the diagonal."""
    document = {
        "cards": [card.weapon.key for card in board.cards],
        "points": [row[:index] for index, row in enumerate(board.weights)],
        "pairs": board.pairs,
        "target": board.target,
        "best_clear": board.best_clear,
    }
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
    )


def encode_moves(moves: Sequence[Move]) -> str:
    """Words with spaces between: a flip is its position, any other move its action."""
    return " ".join(move.action if move.position is None else str(move.position) for move in moves)


def decode_moves(text: str) -> list[Move]:
    return [Move("flip", int(word)) if word.isdigit() else Move(word) for word in text.split()]


def _progress(game: Game, now: float) -> dict[str, object]:
    return {
        "moves": encode_moves(game.moves),
        "version": game.version,
        "status": "over" if game.over else "playing" if game.moves else "dealt",
        "score": game.score,
        "turns": len(game.turns),
        "updated_at": now,
    }
