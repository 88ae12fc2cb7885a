"""Two hosts on one database behave as one site."""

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


def test_they_seed_once_and_share_publishes_and_the_sign_in_throttle(servers, url):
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
    assert player.flip(east, old_game, 0).json == player.view(west, old_game)

    guesses = [Visitor().sign_in(servers[n % 2], "wrong").status for n in range(7)]
    assert guesses == [403] * 5 + [429] * 2
