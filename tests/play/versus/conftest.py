import pytest


@pytest.fixture
def friends(new_player):
    host, guest = new_player(), new_player()
    guest.join(host.start("versus", opponent="friend")["id"])
    return host, guest
