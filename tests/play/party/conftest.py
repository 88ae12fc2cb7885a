import pytest

from tests.support.party import Room


@pytest.fixture
def new_room(new_player):
    return lambda *names, **settings: Room(new_player, names or ("Ann", "Bo"), settings)


@pytest.fixture
def room(new_room):
    """A lobby for two rounds, with Ann and Bo in it. Its host does not play."""
    return new_room(rounds=2)
