from dataclasses import replace

import pytest

from tests.support.databases import everything
from tests.support.games import best_flips, game_of
from webapp.game.rules import Move
from webapp.play.games import housekeeping
from webapp.play.games import service as games
from webapp.site.errors import NotFound, TooOften
from webapp.site.visitor import Visitor

pytestmark = pytest.mark.database
VISITOR = Visitor("player", "203.0.113.1")


@pytest.fixture(autouse=True)
def sweep_often(monkeypatch):
    monkeypatch.setattr(housekeeping, "SWEEP_EVERY", 5)


def test_visits_that_never_flip_do_not_grow_the_database(app, site, monkeypatch):
    monkeypatch.setattr(housekeeping, "UNTOUCHED_KEPT", 10)
    begun = games.start(site, VISITOR).id
    games.move(site, VISITOR, begun, Move("flip", 0), None)
    for _ in range(40):
        assert app.test_client().get("/").status_code == 200
    rows = everything(site.database)
    assert 10 < len(rows["games"]) <= 1 + 10 + 5
    assert len(rows["counters"]) <= 3
    assert game_of(site, begun).version == 1


def test_abandoned_games_expire_and_results_stay(site, clock):
    abandoned, finished, recent = (games.start(site, VISITOR).id for _ in range(3))
    games.move(site, VISITOR, abandoned, Move("flip", 0), None)
    for position in best_flips(game_of(site, finished)):
        games.move(site, VISITOR, finished, Move("flip", position), None)
    clock.time += 29 * housekeeping.DAY
    games.move(site, VISITOR, recent, Move("flip", 0), None)
    clock.time += 2 * housekeeping.DAY
    games.start(site, VISITOR)
    with pytest.raises(NotFound):
        games.load(site, abandoned)
    assert (game_of(site, finished).over, game_of(site, recent).version) == (True, 1)


def test_too_many_new_games_are_refused_until_the_hour_is_over(site, clock):
    site.settings = replace(site.settings, games_per_hour=2)
    playing = [games.start(site, VISITOR).id for _ in range(2)]
    with pytest.raises(TooOften, match="60 min"):
        games.start(site, VISITOR)
    games.move(site, VISITOR, playing[0], Move("flip", 0), None)
    clock.time += 3601
    games.start(site, VISITOR)
    assert len(everything(site.database)["games"]) == 3


def test_no_number_of_visits_deletes_an_invitation(app, site, monkeypatch):
    monkeypatch.setattr(housekeeping, "UNTOUCHED_KEPT", 3)
    invitation = games.start(site, VISITOR, "versus", opponent="friend").id
    spare = games.start(site, VISITOR).id
    for _ in range(12):
        app.test_client().get("/")
    assert games.find(site, invitation) is not None
    assert games.find(site, spare) is None


def test_a_head_request_deals_nothing(client, site):
    assert [client.head(path).status_code for path in ("/", "/puzzle", "/daily")] == [200] * 3
    assert everything(site.database)["games"] == []
