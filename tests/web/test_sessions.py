"""A player who keeps coming keeps their cookie, whatever the hosts' clocks say."""

import time

import pytest
from flask import Flask
from flask.sessions import SecureCookieSessionInterface

from tests.support.pages import game_id_in
from tests.support.server import Server
from tests.support.visitor import Visitor

DAY = 86400


@pytest.fixture
def travel(monkeypatch):
    start = time.time()
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: start + seconds)


def test_the_cookie_is_renewed_at_most_once_a_day(app, client, travel):
    game_id = game_id_in(client.get("/").text)
    client.get("/language/ja")
    assert "Set-Cookie" not in client.get("/").headers
    for day in 399, 798:
        travel(day * DAY)
        renewed = client.get(f"/games/{game_id}")
        assert renewed.status_code == 200
        names = [cookie.partition("=")[0] for cookie in renewed.headers.getlist("Set-Cookie")]
        assert sorted(names) == [app.config["SESSION_COOKIE_NAME"], "lang"]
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


def old_cookie(secret, player):
    """A cookie as the releases set it."""
    app = Flask(__name__)
    app.secret_key = secret
    serializer = SecureCookieSessionInterface().get_signing_serializer(app)
    return serializer.dumps({"player": player, "_permanent": True})


@pytest.mark.parametrize(("prefix", "old_one_stays"), [("", True), ("/ink", False)])
def test_a_cookie_of_an_earlier_release_keeps_its_games(app, site, prefix, old_one_stays):
    before, after, base_url = app.test_client(), app.test_client(), f"http://localhost{prefix}"
    with before.session_transaction() as session:
        session["player"] = "old"
    game_id = game_id_in(before.get("/").text)
    after.set_cookie("inkmatch", old_cookie(site.secret, "old"))
    assert game_id in after.get("/", base_url=base_url).text
    assert bool(after.get_cookie("inkmatch")) == old_one_stays
    after.delete_cookie("inkmatch")
    assert game_id in after.get("/", base_url=base_url).text


def test_under_a_prefix_no_cookie_reaches_or_harms_the_hosts_other_apps(client):
    client.set_cookie("inkmatch", theirs := old_cookie("another site's secret", "theirs"))
    for path in "/", "/language/ja":
        [cookie] = client.get(path, base_url="http://localhost/ink").headers.getlist("Set-Cookie")
        assert "Path=/ink" in cookie.split("; ")
    assert client.get_cookie("inkmatch").value == theirs


def test_a_player_keeps_their_games_on_two_sites_of_one_host(server, home):
    visitor = Visitor()
    with Server(home) as other:
        games = [(site, visitor.new_game(site)) for site in (server, other)]
        assert [visitor.flip(site, game_id, 0).status for site, game_id in games] == [200, 200]


def test_crawlers_are_kept_from_games_and_secret_links(client):
    rules = client.get("/robots.txt").text.partition("\n\n")[0].splitlines()
    assert (rules[0], rules[-1]) == ("User-agent: *", "Disallow: /")
    for rule in rules[1:-1]:
        if rule.endswith("$"):
            assert client.get(rule.removeprefix("Allow: ")[:-1]).status_code == 200
