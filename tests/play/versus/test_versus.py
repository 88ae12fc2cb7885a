from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.games import two_cards
from tests.support.pages import HTMX


def showing(view):
    return {card["position"] for card in view["cards"] if "weapon" in card}


def test_the_computer_replies_at_once_and_each_of_its_flips_can_be_seen(player, new_player):
    player.start("versus", opponent="hard")
    view = player.miss()
    assert view["version"] >= 4 and (view["can_move"] or view["status"] == "over")
    for version, move in enumerate(player.game.moves):
        step = player.get(f"/games/{player.id}?after={version}")
        assert step["version"] == version + 1 and move.position in showing(step)
    player.get(f"/games/{player.id}?after={view['version']}", 204)
    new_player().get(f"/games/{player.id}?after={view['version']}", 403)


def test_the_games_to_resume_are_those_played_last(player):
    started = []
    for _ in range(6):
        started.append(player.start("versus", opponent="local")["id"])
        player.flip(0)
    player.api(f"/games/{started[0]}/moves", action="flip", position=1)
    page = player.client.get("/versus").text
    assert [game_id in page for game_id in started] == [True, False, False, True, True, True]


def test_the_page_stops_at_the_players_own_miss_and_asks_for_the_rest(player):
    player.start("versus", opponent="easy")
    first, second = two_cards(player.game, pairing=False)
    player.flip(first)
    table = player.post_form(f"/games/{player.id}/moves", HTMX, position=second, version=1).text
    assert 'data-version="2"' in table and "data-locked" in table and "?after=2" in table


def test_two_on_one_device_move_in_turn(player):
    player.start("versus", opponent="local")
    assert player.miss()["turn"] == 1
    view = player.take_best()
    assert (view["scores"], view["winner"]) == ([0, view["target"]], 1)
    assert player.api(f"/games/{player.id}/rematch", 201)["opponent"] == "local"


def test_nobody_moves_until_the_friend_joins_and_looking_takes_no_seat(player, new_player):
    player.start("versus", opponent="friend")
    assert new_player().client.get(f"/games/{player.id}").status_code == 200
    assert player.join(player.id)["stage"] == "waiting"
    player.do("flip", 409, position=0)
    assert new_player().join(player.id)["seat"] == 1
    assert player.flip(0)["stage"] == "live"


@pytest.mark.database
def test_of_friends_who_join_together_one_gets_the_seat(player, new_player):
    path = f"/api/v1/games/{player.start('versus', opponent='friend')['id']}/join"
    with ThreadPoolExecutor(4) as pool:
        statuses = pool.map(lambda _: new_player().client.post(path).status_code, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]


def test_a_third_visitor_watches_and_a_move_out_of_turn_is_refused(friends, new_player):
    host, guest = friends
    watcher = new_player()
    watcher.join(host.id, 409)
    assert "not your turn" in guest.do("flip", 409, position=0)["error"]
    host.flip(0)
    assert (watcher.view["seat"], showing(watcher.view)) == (None, {0})
    watcher.do("flip", 403, position=1)
    watcher.do("resign", 403)
    watcher.api(f"/games/{host.id}/rematch", 403)
    assert host.view["version"] == 1


def test_a_miss_is_seen_even_when_play_has_gone_on(friends):
    host, guest = friends
    missed = showing(host.miss())
    guest.take_best(2)
    assert showing(host.get(f"/games/{host.id}?after=1")) == missed


@pytest.mark.database
def test_a_linked_games_stream_follows_the_clock_and_ends_with_the_game(friends, clock):
    host, guest = friends
    events = f"/api/v1/games/{host.id}/events"
    assert 'id: 0\ndata: {"version": 0, "stage": "live"}\n\n' in host.client.get(events).text
    clock.time += 120
    assert '"stage": "idle"' in host.client.get(events).text
    guest.api(f"/games/{host.id}/cancel", 204)
    assert host.client.get(events).status_code == 404


def test_the_waiting_player_can_claim_after_two_minutes_without_a_move(friends, clock):
    host, guest = friends
    clock.time += 100
    host.flip(0)
    clock.time += 119
    guest.do("claim", 409)
    clock.time += 1
    assert guest.get(f"/games/{host.id}?after=1&stage=live")["can_claim"]
    assert 'id="claim"' in guest.client.get(f"/games/{host.id}").text
    host.do("claim", 409)
    view = guest.do("claim")
    assert (view["winner"], view["ending"]) == (1, "abandoned")
    assert "Friend wins!" in host.client.get(f"/games/{host.id}").text


@pytest.mark.database
def test_a_rematch_swaps_seats_and_begins_when_both_have_asked(friends, new_player):
    host, guest = friends
    path = f"/games/{host.id}/rematch"
    host.api(path, 409)
    assert guest.do("resign")["winner"] == 0
    assert host.client.get(f"/games/{host.id}/review").status_code == 200
    offered = guest.api(path, 201)
    assert (offered["seat"], offered["stage"]) == (0, "waiting")
    assert guest.api(path, 201)["stage"] == "waiting"
    assert host.view["rematch"] == offered["id"]
    new_player().join(offered["id"], 409)
    accepted = host.api(path, 201)
    assert (accepted["id"], accepted["seat"], accepted["stage"]) == (offered["id"], 1, "live")
    assert offered["id"] in host.client.get("/versus").text
    records = [friend.get("/statistics")["versus"]["friend"] for friend in friends]
    assert [(record["won"], record["lost"]) for record in records] == [(1, 0), (0, 1)]


def test_the_guest_of_a_finished_game_can_take_a_nickname(friends):
    host, guest = friends
    guest.api("/nickname", 409, "PUT", nickname="Tako")
    host.do("resign")
    assert guest.api("/nickname", method="PUT", nickname="Tako") == {"nickname": "Tako"}
