from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.games import best_flips, game_of


def new_game(client, **body):
    response = client.post("/api/v1/games", json=body)
    assert response.status_code == 201
    return response.json


def move(client, game, **body):
    return client.post(f"/api/v1/games/{game['id']}/moves", json={"action": "flip", **body})


@pytest.mark.database
def test_a_game_is_played_to_its_target(client, site):
    game = new_game(client)
    assert (game["mode"], game["status"], game["version"]) == ("classic", "playing", 0)
    assert game["cards"] == [{"position": n, "state": "down"} for n in range(12)]
    stored = game_of(site, game["id"])
    for version, position in enumerate(best_flips(stored)):
        view = move(client, game, position=position, version=version).json
        assert view["version"] == version + 1
    assert (view["status"], view["score"]) == ("over", game["target"])
    first = stored.board.cards[0]
    assert view["cards"][0]["weapon"] == {
        "key": first.weapon.key,
        "name": first.weapon.name,
        "main": first.main.name,
        "sub": first.sub.name,
        "special": first.special.name,
    }
    assert client.get(f"/api/v1/games/{game['id']}").json == view


def test_roster_and_size_can_be_chosen(client):
    game = new_game(client, roster="splatoon3", cards=20)
    assert (game["roster"], len(game["cards"])) == ("splatoon3", 20)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"cards": 7}', "even number"),
        ('{"cards": 26}', "even number"),
        ('{"cards": "12"}', "whole number"),
        ('{"cards": true}', "whole number"),
        ('{"mode": "chess"}', "mode"),
        ('{"mode": []}', "string"),
        ('{"roster": "nope"}', "splatoon2"),
        ('{"roster": "\\ud800\\u0000"}', "no roster"),
        ("[]", "object"),
        ("{", "JSON"),
        pytest.param("[" * 50_000, "JSON", id="deep"),
    ],
)
def test_a_malformed_deal_is_refused_with_the_cause(client, body, cause):
    response = client.post("/api/v1/games", data=body, content_type="application/json")
    assert response.status_code == 400
    assert cause in response.json["error"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 400),
        ({"position": 12}, 400),
        ({"position": -1}, 400),
        ({"position": 1.0}, 400),
        ({"position": 1, "action": "peek"}, 400),
        ({"position": 1, "version": "1"}, 400),
        ({"position": 0}, 409),
        ({"position": 1, "version": 0}, 409),
        ({"action": "take"}, 409),
        ({"position": 1, "padding": "x" * 100_000}, 413),
    ],
)
def test_a_refused_move_changes_nothing(client, body, status):
    game = new_game(client)
    before = move(client, game, position=0).json
    response = move(client, game, **body)
    assert (response.status_code, list(response.json)) == (status, ["error"])
    assert client.get(f"/api/v1/games/{game['id']}").json == before


def test_strangers_and_unknown_games_are_refused(app, client):
    game, stranger = new_game(client), app.test_client()
    assert move(stranger, game, position=0).status_code == 403
    assert stranger.get(f"/api/v1/games/{game['id']}").status_code == 403
    assert move(client, {"id": "nothing"}, position=0).status_code == 404
    assert list(client.get("/api/v1/nothing").json) == ["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost"}, 201),
        ({"Sec-Fetch-Site": "same-origin"}, 201),
    ],
)
def test_only_this_sites_pages_may_call_the_api_from_a_browser(client, headers, status):
    assert client.post("/api/v1/games", json={}, headers=headers).status_code == status


def test_a_form_post_is_not_json(client):
    assert "application/json" in client.post("/api/v1/games", data={"cards": 8}).json["error"]


@pytest.mark.database
def test_copies_of_one_request_that_race_apply_once(app, client, site):
    game = new_game(client)

    def send(position):
        twin = app.test_client()
        name = client.application.config["SESSION_COOKIE_NAME"]
        twin.set_cookie(name, client.get_cookie(name).value)
        return move(twin, game, position=position, version=0).status_code

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(send, range(8))) == [200] + [409] * 7
    assert game_of(site, game["id"]).version == 1
