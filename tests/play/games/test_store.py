from dataclasses import replace

import pytest

from webapp.game.rules import MAX_MOVES, Move, play
from webapp.play.games import service as games
from webapp.play.games import store
from webapp.site.visitor import Visitor

VISITOR = Visitor("someone", "")


def flipped(stored, *positions):
    game = stored.game
    for position in positions:
        game = play(game, Move("flip", position))
    return replace(stored, game=game)


@pytest.mark.database
def test_of_two_saves_from_one_version_only_the_first_is_kept(site):
    game_id = games.start(site, VISITOR).id
    first, second = games.load(site, game_id), games.load(site, game_id)
    with site.database.write() as connection:
        assert store.save(connection, first, flipped(first, 0))
    with site.database.write() as connection:
        assert not store.save(connection, second, flipped(second, 1))
    assert games.load(site, game_id).game.moves == (Move("flip", 0),)


def test_a_save_keeps_a_mark_that_was_set_since_the_load(site):
    stored = games.start(site, VISITOR)
    games.assist(site, stored.id)
    with site.database.write() as connection:
        assert store.save(connection, stored, flipped(stored, 0))
    assert games.load(site, stored.id).assisted


def test_a_game_that_can_take_no_more_moves_is_not_resumed(site):
    stored = games.start(site, VISITOR)
    miss = 0, stored.game.board.weights[0].index(0, 1)
    assert games.resume(site, VISITOR).id == stored.id
    with site.database.write() as connection:
        store.save(connection, stored, flipped(stored, *miss * (MAX_MOVES // 2)))
    assert games.resume(site, VISITOR).id != stored.id
