import gzip
import re
from dataclasses import replace

import pytest
from markupsafe import escape

from tests.support.games import best_flips, game_of, two_cards
from tests.support.pages import HTMX, csrf_token, game_id_in
from tests.support.rosters import roster_of
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.rosters import store as rosters_store
from webapp.rosters.service import graph_of


class Player:
    def __init__(self, client):
        self.client, self.token = client, csrf_token(client)
        self.game_id = game_id_in(client.get("/").text)

    def post(self, path, headers=None, **form):
        return self.client.post(path, data={"csrf_token": self.token, **form}, headers=headers)

    def flip(self, position, headers=HTMX, **form):
        return self.post(f"/games/{self.game_id}/moves", headers, position=position, **form)


@pytest.fixture
def player(client):
    return Player(client)


def publish(site, key, roster):
    with site.database.write() as connection:
        rosters_store.add_revision(connection, key, roster, note="", now=0)


@pytest.mark.database
def test_home_resumes_the_game_until_it_is_over(player, site):
    first, *rest = best_flips(game_of(site, player.game_id))
    player.flip(first)
    assert game_id_in(player.client.get("/").text) == player.game_id
    for position in rest:
        last = player.flip(position)
    assert "100%" in last.text
    assert game_id_in(player.client.get("/").text) != player.game_id


def test_pages_of_boards_that_differ_only_face_down_are_the_same(player, site):
    player.flip(0)
    stored = games.load(site, player.game_id)
    board, order = stored.game.board, list(range(12))
    unseen = [position for position in order if position not in stored.game.seen]
    for position, other in zip(unseen, reversed(unseen), strict=True):
        order[position] = other
    other = board.rearranged(order)
    twin = replace(stored, id="f" * len(stored.id), game=stored.game._replace(board=other))
    with site.database.write() as connection:
        games_store.insert(connection, twin, site.now())

    def seen(path, game_id):
        response = player.client.get(path + game_id)
        assert response.status_code == 200
        text = re.sub(r'csrf_token" value="[^"]+', "", response.text)
        return text.replace(game_id, ""), response.headers.get("Set-Cookie")

    for path in "/games/", "/api/v1/games/":
        assert seen(path, stored.id) == seen(path, twin.id)
    with player.client.session_transaction() as session:
        assert set(session) == {"player", "csrf_token", "_permanent"}


def test_a_miss_leaves_the_page_when_the_next_card_is_flipped(player, site):
    game = game_of(site, player.game_id)
    a, b = two_cards(game, pairing=False)
    player.flip(a)
    assert player.flip(b).text.count('class="face"') == 2
    assert player.flip(a).text.count('class="face"') == 1


def test_a_card_that_was_seen_is_marked_once_it_is_face_down_again(player, site):
    game = game_of(site, player.game_id)
    a, b = two_cards(game, pairing=False)
    player.flip(a), player.flip(b)
    marked = re.findall(r"Card (\d+), face down, seen before", player.flip(a).text)
    assert {int(number) - 1 for number in marked} == {b, *game.board.opening} - {a}


def test_a_move_is_compressed_for_a_client_that_takes_it(player):
    packed = player.flip(0, HTMX | {"Accept-Encoding": "gzip, br"})
    plain = player.client.get(f"/games/{player.game_id}", headers=HTMX)
    assert (packed.content_encoding, plain.content_encoding) == ("gzip", None)
    assert gzip.decompress(packed.data) == plain.data


def test_a_repeated_request_is_refused_and_redraws_the_board(player):
    assert player.flip(3, version=0).status_code == 200
    again = player.flip(3, version=0)
    assert again.status_code == 409
    assert 'data-version="1"' in again.text


@pytest.mark.parametrize("position", ["", "x", "12", "-1", "1.5", "9" * 5000, "²", "\0"], ids=len)
def test_a_malformed_position_changes_nothing(player, site, position):
    response = player.flip(position)
    assert (response.status_code, response.headers["HX-Retarget"]) == (400, "#notice")
    assert game_of(site, player.game_id).version == 0


def test_a_move_needs_its_token_and_its_owner(app, player, site):
    assert player.flip(0, csrf_token="").status_code == 400
    stranger = Player(app.test_client())
    stranger.game_id = player.game_id
    assert stranger.flip(0).status_code == 403
    assert game_of(site, player.game_id).version == 0


def test_going_back_gets_a_whole_page(player):
    headers = HTMX | {"HX-History-Restore-Request": "true"}
    response = player.client.get(f"/games/{player.game_id}", headers=headers)
    assert response.text.startswith("<!doctype html>")
    assert response.headers["Cache-Control"] == "no-store"


def test_a_running_game_keeps_its_cards_when_the_roster_changes(player, site):
    before = game_of(site, player.game_id)
    publish(site, "splatoon2", roster_of([(n, "x", n) for n in range(8)]))
    graph_of.cache_clear()
    assert game_of(site, player.game_id) == before


def test_a_small_default_roster_deals_the_nearest_size(client, site):
    publish(site, "splatoon2", roster_of([(n, "x", n) for n in range(9)]))
    assert len(game_of(site, game_id_in(client.get("/").text)).board.cards) == 8


def test_a_size_that_the_roster_lacks_is_explained(player, site):
    publish(site, "tiny", roster_of([(n, "x", n) for n in range(8)]))
    response = player.post("/games", roster="tiny", cards=12)
    assert response.status_code == 400
    assert "this roster has 8" in response.text


def test_markup_in_a_name_stays_text(client, site):
    roster, name = roster_of([(n, "x", n) for n in range(12)]), '<img src=x onerror="1">'
    weapons = tuple(replace(weapon, name=name) for weapon in roster.weapons)
    publish(site, "splatoon2", replace(roster, name=name, weapons=weapons))
    player = Player(client)
    player.flip(0)
    html = client.get("/").text
    assert escape(name) in html
    assert name not in html


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ja", "ja"),
        ("ja-JP,en;q=0.8", "ja"),
        ("en-US,ja;q=0.9", "en"),
        ("fr,ja;q=0.5", "ja"),
        ("", "en"),
    ],
)
def test_the_browsers_language_is_followed(client, header, language):
    assert f'<html lang="{language}">' in client.get("/", headers={"Accept-Language": header}).text


@pytest.mark.parametrize(
    ("referrer", "location"),
    [
        ("http://localhost/games/1?x=2", "http://localhost/games/1?x=2"),
        ("http://localhost/games/1/moves", "/"),
        ("http://localhost.example.org/", "/"),
    ],
)
def test_the_language_switch_returns_to_this_site_only(client, referrer, location):
    assert client.get("/language/ja", headers={"Referer": referrer}).location == location
    assert '<html lang="ja">' in client.get("/").text


def test_a_game_is_read_from_its_row_whatever_was_loaded_before(player, site):
    row = games_store.games.update().where(games_store.games.c.id == player.game_id)
    for positions in [1], [10], [10, 2], [], [1]:
        with site.database.write() as connection:
            connection.execute(row.values(moves=" ".join(map(str, positions))))
        assert [move.position for move in game_of(site, player.game_id).moves] == positions


def test_a_cookie_with_a_wrong_signature_is_a_stranger_even_after_the_right_one(player):
    assert player.flip(0).status_code == 200
    name = player.client.application.config["SESSION_COOKIE_NAME"]
    payload, _, signature = player.client.get_cookie(name).value.rpartition(".")
    player.client.set_cookie(name, f"{payload}.{signature[::-1]}")
    assert player.client.get(f"/games/{player.game_id}").status_code == 403
