"""Features stay in their folders, and templates stay out of the database."""

import re

import pytest
from flask import render_template_string
from jinja2 import ChoiceLoader, DictLoader

from tests.support.admin import Admin
from tests.support.players import Player
from webapp import paths
from webapp.play.games.feature import Feature
from webapp.rosters import service as rosters
from webapp.settings import Settings
from webapp.site.errors import Forbidden

FEATURE_WORDS = r"versus|duel|daily|ladder|challenge|coach|\breview\b|party|admin|statistics"


@pytest.fixture
def settings(home):
    return Settings(home, admin_password="open sesame")


def test_a_query_in_a_template_fails_the_test_that_draws_it(app, site):
    with app.test_request_context(), pytest.raises(AssertionError, match="ran SQL while drawn"):
        render_template_string("{{ offered() }}", offered=lambda: rosters.offered(site))


def test_no_page_runs_sql_while_it_is_drawn(app, site):
    """`conftest.py` watches every page that any test draws. This one visits every route."""
    player = Player(app, site)
    player.client = Admin(app, site).client
    player.start("classic")
    player.take_best()
    values = {
        "game_id": player.id,
        "challenge_id": player.api(f"/games/{player.id}/challenge", 201)["id"],
        "key": "splatoon2",
        "number": 1,
        "mode": "puzzle",
    }
    urls = app.url_map.bind("localhost")
    drawn = 0
    for rule in app.url_map.iter_rules():
        if "GET" in rule.methods and rule.arguments <= values.keys() and "events" not in rule.rule:
            url = urls.build(rule.endpoint, {name: values[name] for name in rule.arguments})
            response = player.client.get(url)
            assert response.status_code < 500, url
            drawn += response.status_code == 200 and response.mimetype == "text/html"
    assert drawn > 25


def test_the_shared_service_and_the_boards_templates_name_no_feature():
    files = [paths.PACKAGE / "play/games/service.py", *paths.TEMPLATES.glob("play/board/*")]
    named = {
        file.name: words
        for file in files
        if (words := re.findall(FEATURE_WORDS, file.read_text(encoding="utf-8").lower()))
    }
    assert len(files) > 10 and named == {}


def test_a_new_feature_needs_only_its_own_code_and_a_place_in_the_list(app, site):
    recorded = []

    class NoFirstCard(Feature):
        def takes_part(self, stored):
            return stored.game.rules.face_up

        def before_move(self, site, visitor, stored, move):
            if move.position == 0:
                raise Forbidden("Not that one.")
            return move

        def record(self, connection, before, after):
            recorded.append(after.game.version)

    slots = "{% macro tag(shown, panel) %}House rules{% endmacro %}"
    app.jinja_env.loader = ChoiceLoader([DictLoader({"new.html": slots}), app.jinja_env.loader])
    site.features = (*site.features, NoFirstCard(slots="new.html"))
    player = Player(app, site)
    player.start("puzzle")
    assert player.do("flip", 403, position=0)["error"] == "Not that one."
    player.flip(1)
    assert recorded == [1]
    assert "House rules" in player.client.get("/puzzle").text
    assert "House rules" not in player.client.get("/").text
