"""The Odds coach tells nothing until a game is marked as assisted, and only where it may."""

import re

import pytest

from tests.support.pages import HTMX, csrf_token
from webapp.play.games import service as games


def new_game(client, **options):
    return client.post("/api/v1/games", json=options).json["id"]


def flip(client, game_id, *positions):
    for position in positions:
        move = {"action": "flip", "position": position}
        assert client.post(f"/api/v1/games/{game_id}/moves", json=move).status_code == 200


def switch_on(client, game_id):
    form = {"csrf_token": csrf_token(client)}
    return client.post(f"/games/{game_id}/odds", data=form, headers=HTMX)


@pytest.mark.database
@pytest.mark.parametrize("mode", ["classic", "relaxed", "tactics"])
def test_the_tallies_show_only_once_the_game_is_marked(client, site, mode):
    game_id = new_game(client, mode=mode)
    for path in (f"/games/{game_id}", f"/games/{game_id}/odds"):
        assert "Show the odds" in client.get(path).text
        assert "Unseen subs" not in client.get(path).text
    assert not games.load(site, game_id).assisted
    assert "Unseen subs" in switch_on(client, game_id).text
    flip(client, game_id, 0)
    assert games.load(site, game_id).assisted
    assert "Estimated chance" in client.get(f"/games/{game_id}/odds").text


@pytest.mark.parametrize(
    "options", [{"mode": "daily"}, {"mode": "puzzle"}, {"mode": "versus", "opponent": "local"}]
)
def test_ranked_open_and_two_player_games_have_no_coach(client, site, options):
    game_id = new_game(client, **options)
    assert 'id="odds' not in client.get(f"/games/{game_id}").text
    assert switch_on(client, game_id).status_code == 403
    assert not games.load(site, game_id).assisted


def test_nobody_else_can_read_the_odds_or_mark_a_game(app, client):
    game_id = new_game(client)
    switch_on(client, game_id)
    stranger = app.test_client()
    assert stranger.get(f"/games/{game_id}/odds").status_code == 403
    assert switch_on(stranger, game_id).status_code == 403


@pytest.mark.database
def test_a_finished_game_cannot_be_marked_afterwards(client, site):
    game_id = new_game(client)
    for pair in games.load(site, game_id).game.board.pairs:
        flip(client, game_id, *pair)
    assert switch_on(client, game_id).status_code == 409
    assert not games.load(site, game_id).assisted


def test_the_seen_cards_are_sorted_into_safe_ones_and_partners(client, site):
    game_id = new_game(client, mode="tactics")
    switch_on(client, game_id)
    weights = games.load(site, game_id).game.board.weights
    flip(client, game_id, *range(9))
    text = client.get(f"/games/{game_id}/odds").text
    safe = re.findall(r'odds-safe"[^>]*>(\d+)<', text)
    partners = re.findall(r'odds-partner">(\d+) <small>\+(\d+)', text)
    assert safe == [str(p + 1) for p in range(8) if not weights[8][p]]
    assert dict(partners) == {str(p + 1): str(weights[8][p]) for p in range(8) if weights[8][p]}
    assert f"/labs/worlds/story?game={game_id}" in text
