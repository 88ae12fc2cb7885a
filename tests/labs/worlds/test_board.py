"""A board in the lab: its own words, and the position that the coach is showing."""

import html
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.labs.worlds.test_page import finished, words
from tests.play.coach.test_coach import flip, new_game, switch_on
from tests.support.games import game_of
from tests.support.pages import csrf_token
from webapp.play.games import service as games

CARD_GAME_WORDS = r"(?i)(?<!13 )\b(?:hands?|ranks?)\b"  # one preset is called "13 ranks"


def coached_game(client):
    game_id = new_game(client)
    switch_on(client, game_id)
    flip(client, game_id, 0)
    return game_id


def test_a_board_never_speaks_of_hands_or_ranks(client):
    address = client.get("/labs/worlds/board").location
    race = address.replace("/grid?", "/comparison?")
    raced = client.post(race, data={"csrf_token": csrf_token(client)}).location
    changes = ["step=1", "walk=dealing", "walk=dealing&step=1", "k=-1", "fact-1-1=9", "fact-1-1=z"]
    urls = [address.replace("/grid?", "?") + f"&{more}" for more in changes]
    urls += [address.replace("/grid?", f"/{page}?") for page in ("chances", "samples", "download")]
    for page in [finished(client, raced), *map(client.get, urls)]:
        labels = " ".join(re.findall(r'aria-label="([^"]*)"', page.text))
        assert not re.findall(CARD_GAME_WORDS, f"{words(page)} {labels}")


def test_the_coach_s_position_holds_the_unseen_cards_and_leads_back(client, site):
    game_id = coached_game(client)
    address = client.get(f"/labs/worlds/board?game={game_id}").location
    query, unseen = parse_qs(urlsplit(address).query), game_of(site, game_id).board.cards[1:]
    for names, counts, slot in ("hand", "size", "sub"), ("rank", "total", "special"):
        listed = [
            name for name, n in zip(query[names], query[counts], strict=True) for _ in range(int(n))
        ]
        assert sorted(listed) == sorted(getattr(card, slot).name for card in unseen)
    assert f'href="/games/{game_id}">Back to the game' in html.unescape(client.get(address).text)


def test_the_position_owes_nothing_to_where_unseen_cards_lie(client, site, monkeypatch):
    game_id = coached_game(client)
    address = client.get(f"/labs/worlds/board?game={game_id}").location
    stored = games.load(site, game_id)
    first, *unseen = stored.game.board.cards
    board = replace(stored.game.board, cards=(first, *reversed(unseen)))
    turned = replace(stored, game=stored.game._replace(board=board))
    monkeypatch.setattr(games, "load_own", lambda *given: turned)
    assert client.get(f"/labs/worlds/board?game={game_id}").location == address


@pytest.mark.parametrize("mode", ["classic", "daily"])
def test_a_game_without_the_coach_is_refused_and_stays_unassisted(client, site, mode):
    game_id = new_game(client, mode=mode)
    assert client.get(f"/labs/worlds/board?game={game_id}").status_code == 403
    assert not games.load(site, game_id).assisted


def test_only_the_game_s_player_gets_its_position(app, client):
    assert (
        app.test_client().get(f"/labs/worlds/board?game={coached_game(client)}").status_code == 403
    )
    assert client.get("/labs/worlds/board?game=none").status_code == 404
