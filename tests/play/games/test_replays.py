"""A process goes on from its last replay of a game, yet the database alone says what a game is."""

from dataclasses import replace

from webapp.game.rules import Move, replay
from webapp.play.games import service as games
from webapp.play.games import store
from webapp.site.visitor import Visitor

VISITOR = Visitor("ann", "")


def test_a_game_whose_row_was_replaced_is_loaded_as_it_is_stored(site):
    stored, other = (games.start(site, VISITOR) for _ in range(2))
    versions = [
        (stored.game.board, [1]),
        (stored.game.board, [1, 2]),
        (stored.game.board, [3, 2]),
        (stored.game.board, [3]),
        (other.game.board, [3]),
    ]
    for board, positions in versions:
        game = replay(board, stored.game.rules, [Move("flip", each) for each in positions])
        with site.database.write() as connection:  # as restoring a backup would
            connection.execute(store.games.delete().where(store.games.c.id == stored.id))
            store.insert(connection, replace(stored, game=game), site.now())
        assert games.load(site, stored.id).game == game
