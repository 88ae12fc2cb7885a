"""The mark on a game whose player has used the Odds coach."""

from webapp.db.database import Connection
from webapp.play.games.store import Status, games


def mark_assisted(connection: Connection, game_id: str) -> bool:
    """False, with nothing changed, if the game has ended: a result is never marked afterwards."""
    unfinished = games.update().where(games.c.id == game_id, games.c.status != Status.OVER)
    return connection.execute(unfinished.values(assisted=True)).rowcount == 1
