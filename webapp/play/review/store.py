"""The mark on a Puzzle whose answer has been shown."""

from webapp.db.database import Connection
from webapp.play.games.store import games


def mark_answer_shown(connection: Connection, game_id: str) -> None:
    connection.execute(games.update().where(games.c.id == game_id).values(assisted=True))
