import pytest

from tests.support.players import Player


@pytest.fixture
def new_player(app, site):
    return lambda: Player(app, site)


@pytest.fixture
def player(new_player):
    return new_player()
