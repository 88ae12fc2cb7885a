"""A player who keeps coming keeps their cookie, whatever the hosts' clocks say."""

import time

import pytest
from flask.sessions import SecureCookieSessionInterface

from tests.support.pages import game_id_in

DAY = 86400


@pytest.fixture
def travel(monkeypatch):
    start = time.time()
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: start + seconds)


def test_the_cookie_is_renewed_at_most_once_a_day(client, travel):
    game_id = game_id_in(client.get("/").text)
    client.get("/language/ja")
    assert "Set-Cookie" not in client.get("/").headers
    for day in 399, 798:
        travel(day * DAY)
        renewed = client.get(f"/games/{game_id}")
        assert renewed.status_code == 200
        names = [cookie.partition("=")[0] for cookie in renewed.headers.getlist("Set-Cookie")]
        assert sorted(names) == ["inkmatch", "lang"]
        assert "Set-Cookie" not in client.get(f"/games/{game_id}").headers
    travel((798 + 401) * DAY)
    assert client.get(f"/games/{game_id}").status_code == 403


def test_renewal_neither_undoes_a_change_of_language_nor_rides_on_a_cached_file(client, travel):
    client.get("/")
    client.get("/language/ja")
    travel(2 * DAY)
    assert "Set-Cookie" not in client.get("/static/any/shared/base.css").headers
    client.get("/language/en")
    assert client.get_cookie("lang").value == "en"


@pytest.mark.parametrize("behind", [2, DAY])
def test_a_host_whose_clock_is_behind_knows_the_player(client, travel, behind):
    game_id = game_id_in(client.get("/").text)
    travel(-behind)
    assert game_id_in(client.get("/").text) == game_id


def test_a_cookie_that_flask_itself_signed_stays_valid(app, client):
    serializer = SecureCookieSessionInterface().get_signing_serializer(app)
    client.set_cookie("inkmatch", serializer.dumps({"player": "old", "_permanent": True}))
    client.get("/")
    assert serializer.loads(client.get_cookie("inkmatch").value)["player"] == "old"


def test_crawlers_are_kept_from_games_and_secret_links(client):
    rules = client.get("/robots.txt").text.splitlines()
    assert (rules[0], rules[-1]) == ("User-agent: *", "Disallow: /")
    for rule in rules[1:-1]:
        if rule.endswith("$"):
            assert client.get(rule.removeprefix("Allow: ")[:-1]).status_code == 200
