"""Under Names only, nothing tells the kit of a card that has not been taken."""

import json
import re
from html import unescape

import pytest

from tests.support.pages import game_id_in


def assert_keeps_kits(player):
    """By name, or by the colour of a mark. A main's name is often part of its weapon's."""
    game = player.game
    page = unescape(player.client.get(f"/games/{player.id}").text)
    said = page + json.dumps([player.view, player.get("/games")], ensure_ascii=False)
    for card in game.board.cards:
        said = said.replace(card.weapon.name, "")
    shown = [part for position in game.taken for part in game.board.cards[position].parts.values()]
    for part in sorted(shown, key=lambda part: -len(part.name)):
        said = said.replace(part.name, "")
    for position in game.remaining:
        card = game.board.cards[position]
        assert set(player.view["cards"][position].get("weapon", ())) <= {"key", "name"}
        assert not [p.name for p in (card.sub, card.special) if p.name in said]
        colours = {part.colour for part in card.parts.values()} - {part.colour for part in shown}
        assert not [colour for colour in colours if colour in page.partition('id="how-to-play"')[0]]
    assert "is-worth" not in page and 'id="odds"' not in page
    return page


@pytest.mark.parametrize("mode", ["classic", "relaxed", "tactics", "puzzle", "versus"])
def test_a_card_shows_its_name_alone_until_it_is_taken(player, mode):
    options = {"opponent": "local"} if mode == "versus" else {"opening": mode == "classic"}
    assert player.start(mode, names_only=True, **options)["names_only"]
    assert_keeps_kits(player)
    player.miss()
    assert_keeps_kits(player)
    a, b = player.game.board.pairs[0]
    card = player.game.board.cards[a]
    assert player.flip(a)["cards"][a]["weapon"] == {
        "key": card.weapon.key,
        "name": card.weapon.name,
    }
    assert card.weapon.name in re.sub("<[^>]*>", "", assert_keeps_kits(player))
    if player.flip(b)["offer"]:
        assert_keeps_kits(player)
        player.do("take")
    assert player.view["cards"][a]["weapon"]["sub"] == card.sub.name
    assert card.sub.name in assert_keeps_kits(player)
    assert player.post_form(f"/games/{player.id}/odds").status_code == 403


def test_a_puzzle_that_can_be_undone_keeps_the_kits_of_stranded_cards(player):
    while not (
        player.start("puzzle", names_only=True) and player.take_highest()["ending"] == "no_pairs"
    ):
        pass
    assert_keeps_kits(player)


def test_the_option_is_offered_in_new_game_and_kept_by_play_again_and_a_challenge(
    player, new_player
):
    assert 'type="checkbox" name="names_only"' in player.client.get("/").text
    page = player.client.get(player.post_form("/games", names_only="on").location).text
    player.id = game_id_in(page)
    assert 'type="hidden" name="names_only"' in page and player.take_best()["names_only"]
    challenge = player.api(f"/games/{player.id}/challenge", 201)
    friend = new_player()
    assert "Names only" in friend.client.get(challenge["url"]).text
    friend.id = friend.api(f"/challenges/{challenge['id']}/games", 201)["id"]
    assert friend.view["names_only"]
    assert_keeps_kits(friend)


def test_the_daily_has_no_such_option(player):
    assert "no Names only" in str(player.api("/games", 400, mode="daily", names_only=True))
