"""Two hosts on one database behave as one site."""

import random
from contextlib import ExitStack

import pytest

from tests.support.databases import everything_in
from tests.support.server import Server
from tests.support.visitor import Visitor

PASSWORD = "open sesame"
pytestmark = pytest.mark.database


@pytest.fixture
def url(database_url, tmp_path):
    return database_url or f"sqlite:///{tmp_path / 'shared.db'}"


@pytest.fixture
def servers(url, tmp_path):
    """Started at the same moment on an empty database, each with a home folder of its own."""
    settings = {"database_url": url, "secret_key": "k" * 64, "admin_password": PASSWORD}
    with ExitStack() as stack:
        launched = [Server(tmp_path / name, **settings).launch() for name in ("east", "west")]
        for server in launched:
            stack.callback(server.kill)
        yield [server.wait_until_ready() for server in launched]


def flippable(view):
    down = [card["position"] for card in view["cards"] if card["state"] == "down"]
    return down or [card["position"] for card in view["cards"] if card["state"] == "up"]


def test_they_seed_once_and_share_a_publish_the_throttle_and_a_linked_game(servers, url):
    east, west = servers
    assert len(everything_in(url)["revisions"]) == 3

    admin, player = Visitor(), Visitor()
    old_game = player.new_game(west)  # west now holds the old revision in its cache
    admin.sign_in(east, PASSWORD)
    rows = "".join(f"Gun {n},Sub {n},Special\n" for n in range(6))
    review = admin.draft_import(east, "splatoon1", "name,sub,special\n" + rows)
    assert "Gun 5" not in admin.get(f"{west.url}/admin/rosters/splatoon1/export.csv").text
    assert admin.submit(review, "/publish", via=west).status == 200
    for server in servers:
        assert "Gun 5" in admin.get(f"{server.url}/admin/rosters/splatoon1/export.csv").text
    assert player.flip(east, old_game, 0).json["cards"] == player.view(west, old_game)["cards"]

    guesses = [Visitor().sign_in(servers[n % 2], "wrong").status for n in range(7)]
    assert guesses == [403] * 5 + [429] * 2

    host, guest = Visitor(), Visitor()
    linked = host.new_game(east, mode="versus", opponent="friend")
    assert guest.post_json(f"{west.url}/api/v1/games/{linked}/join").status == 200
    seats, choices = [(host, east, west), (guest, west, east)], random.Random(1)
    while (view := host.view(east, linked))["status"] != "over":
        (mover, near, far), (other, *_) = seats if view["can_move"] else seats[::-1]
        position = choices.choice(flippable(view))
        assert other.flip(far, linked, position).status == 409
        cards = mover.flip(near, linked, position).json["cards"]
        assert (
            other.get(f"{far.url}/api/v1/games/{linked}?after={view['version']}").json["cards"]
            == cards
        )
    assert view["version"] >= 8
