"""Rounds: their boards, the clock, the points and the standings."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.party import best_swaps, solve
from tests.support.rosters import roster_of
from webapp.app import create_app
from webapp.game.graph import RosterGraph
from webapp.game.swaps import score_of, swapped
from webapp.play.party.state import IDLE_SECONDS
from webapp.startup import open_site


def share(view):
    return 100 * view["score"] // view["target"]


def news(room):
    text = room.host.client.get(f"/api/v1{room.path}/events").text
    return json.loads(text.partition("data:")[2].partition("\n")[0])


@pytest.mark.database
def test_a_party_from_the_lobby_to_another(new_room):
    room = new_room()
    ann, bo = room.guests
    lobby = ann.get(room.path)
    assert (lobby["stage"], lobby["round"], lobby["rounds"]) == ("lobby", 0, 5)
    assert (lobby["game"], lobby["seconds_left"]) == (None, None)
    assert [(each["name"], each["yours"]) for each in lobby["players"]] == [
        ("Ann", True),
        ("Bo", False),
    ]
    sizes, versions, idle_points = [], [lobby["version"]], 0
    for number in range(1, 6):
        room.start()
        assert (room.json["round"], room.json["seconds_left"], room.json["game"]) == (
            number,
            60,
            None,
        )
        mine, theirs = ann.view, bo.view
        assert (mine["phase"], mine["status"]) == ("swap", "playing")
        assert mine["id"] != theirs["id"]
        assert (mine["cards"], mine["rows"]) == (theirs["cards"], theirs["rows"])
        sizes.append(len(mine["cards"]))
        idle_points += share(theirs)
        solve(ann)
        assert room.json["stage"] == "round"
        versions.append(room.json["version"])
        bo.do("finish")
        assert room.json["stage"] == ("between" if number < 5 else "over")
        versions.append(room.json["version"])
    assert sizes == [8, 8, 10, 10, 12]
    assert room.totals == {"Ann": 750, "Bo": idle_points}
    assert [player["rank"] for player in room.json["players"]] == [1, 2]
    room.do("start", 409)

    again = room.do("again")
    assert (again["code"], again["stage"], again["round"]) == (room.code, "lobby", 0)
    assert room.do("again") == again  # sent twice
    assert room.totals == {"Ann": 0, "Bo": 0}
    versions.append(again["version"])
    assert versions == sorted(set(versions))


@pytest.mark.parametrize(
    ("seconds", "detours", "points"), [(20, 0, 140), (20, 1, 135), (58, 5, 100)]
)
def test_the_bonus_falls_with_time_and_with_moves_over_par(
    new_room, clock, seconds, detours, points
):
    room = new_room(cards=12)
    room.start()
    ann, game = room.guests[0], room.guests[0].game
    start, weights = game.swap_round.layout, game.board.weights
    harmless = next(
        card
        for card in range(2, 12)
        if score_of(weights, swapped(start, 0, card)) < game.board.target
    )
    for _ in range(detours):
        ann.do("swap", positions=[0, harmless])
        ann.do("undo")
    clock.time += seconds
    solve(ann)
    assert room.totals["Ann"] == 0  # A round counts once it has ended.
    room.do("bell")
    assert room.totals["Ann"] == points


def test_the_best_share_stands_and_no_move_counts_after_the_bell(new_room, clock):
    room = new_room(cards=12, seconds=10)
    room.start()
    ann, bo = room.guests
    shares = [share(ann.view)]
    for positions in best_swaps(ann.game)[:-1]:
        shares.append(share(ann.do("swap", positions=positions)))
    while ann.view["can_undo"]:
        ann.do("undo")
    ann.do("hint", 409)
    clock.time += 10
    assert "Time is up" in bo.do("swap", 409, positions=[0, 2])["error"]
    bo.do("finish", 409)
    assert (room.json["stage"], room.json["seconds_left"]) == ("between", None)
    assert room.totals == {"Ann": max(shares), "Bo": shares[0]}
    room.do("start")
    bo.do("swap", 409, positions=[0, 2])  # still the first round's game


def test_a_flip_and_swap_round_begins_face_down(new_room):
    room = new_room(face_up=False, rounds=1, roster="splatoon3")
    room.start()
    ann, bo = room.guests
    assert (ann.view["phase"], ann.view["roster"]) == ("flip", "splatoon3")
    assert ann.game.board == bo.game.board
    ann.take_best()
    taken = bo.take_best(1)
    room.do("bell")
    assert room.totals == {"Ann": 150, "Bo": share(taken)}
    assert "Your pairs" in bo.client.get(room.page).text


def test_nothing_gives_the_answer_away_during_a_round(room, new_player):
    room.start()
    ann, stranger = room.guests[0], new_player()
    ann.do("finish")
    weapons = [card["weapon"]["key"] for card in ann.view["cards"]]
    for viewer, path in (room.host, room.page), (stranger, f"{room.page}/screen"), (ann, room.page):
        page = viewer.client.get(path).text
        assert 'id="race"' in page
        assert "face-name" not in page
    assert not any(key in json.dumps([room.json, news(room)]) for key in weapons)
    assert "The best pairs" not in ann.client.get(f"/games/{ann.id}").text
    for viewer in ann, stranger:
        assert viewer.client.get(f"/games/{ann.id}/review").status_code == 403
    room.do("bell")
    assert "face-name" in room.host.client.get(room.page).text
    assert ann.client.get(f"/games/{ann.id}/review").status_code == 200


def test_a_swap_moves_the_bars_and_redraws_no_page(room):
    room.start()
    before = news(room)
    solve(room.guests[1])
    after = news(room)
    assert after["scene"] == before["scene"]
    assert after["version"] > before["version"]
    assert [(bar["name"], bar["finished"]) for bar in after["bars"]] == [
        ("Bo", True),
        ("Ann", False),
    ]
    assert after["bars"][0]["points"] == 150


def test_a_latecomer_plays_from_the_next_round(room):
    room.start()
    late = room.join("Cy")
    assert late.get(room.path)["game"] is None
    for guest in room.guests:
        guest.do("finish")
    assert room.json["stage"] == "between"  # Nobody waited for them.
    room.guests.append(late)
    room.start()
    solve(late)
    room.do("bell")
    assert room.totals["Cy"] == 150


@pytest.mark.database
def test_starts_that_race_or_come_from_an_old_page_begin_one_round(room, app):
    cookie = room.host.client.get_cookie(app.config["SESSION_COOKIE_NAME"])

    def start(_):
        client = app.test_client()
        client.set_cookie(cookie.key, cookie.value)
        return client.post(f"/api/v1{room.path}/start").status_code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(start, range(4))) == [200, 409, 409, 409]
    room.do("bell")
    room.do("start", 409, round=1)
    room.do("start", round=2)
    assert room.do("bell", round=1)["stage"] == "round"


def test_the_count_in_of_a_page_takes_nothing_from_the_round(room, clock):
    room.host.post_form(f"{room.page}/start")
    clock.time += 3
    assert room.json["seconds_left"] == 60


@pytest.mark.parametrize("face_up", [True, False])
def test_during_the_count_in_no_card_shows_and_no_move_is_taken(new_room, clock, face_up):
    room = new_room(face_up=face_up)
    room.host.post_form(f"{room.page}/start")
    ann = room.guests[0]
    ann.id = ann.client.get(room.page).location.rpartition("/")[2]
    move = {"action": "swap", "positions": [0, 2]} if face_up else {"action": "flip", "position": 0}
    clock.time += 2.9
    counting = ann.get(room.path)
    assert counting["game"] is None
    assert not any("weapon" in card for card in ann.view["cards"])
    page = ann.client.get(f"/games/{ann.id}").text
    assert "Get ready" in page and "face-name" not in page and "data-points" not in page
    assert "not started" in ann.api(f"/games/{ann.id}/moves", 409, **move)["error"]

    clock.time += 0.2
    started = ann.get(room.path)
    assert started["game"] == ann.id and started["version"] > counting["version"]
    assert any("weapon" in card for card in ann.view["cards"])
    ann.api(f"/games/{ann.id}/moves", 200, **move)


def test_a_host_who_plays_can_reach_the_room_from_the_board(room):
    room.do("join", name="Host")
    room.start()
    host, board = room.host.client, f"/games/{room.json['game']}"
    assert f'action="{room.page}/bell"' in host.get(board).text
    assert "/bell" not in room.guests[0].client.get(f"/games/{room.guests[0].id}").text
    aside = re.search(r'id="to-room"[^>]*href="(.*?)"', host.get(board).text)[1]
    page = host.get(aside).text
    assert 'id="remove-1"' in page and f'href="{board}"' in page
    room.do("bell")
    room.start()
    assert host.get(aside).location == f"/games/{room.json['game']}"  # the next round's board


def test_another_server_carries_on_in_the_middle_of_a_round(room, settings, clock):
    room.start()
    ann = room.guests[0]
    solve(ann)
    clock.time += 20
    site = open_site(settings, clock)
    room.host.client.application = create_app(site)
    assert room.json["seconds_left"] == 40
    clock.time += 40
    assert room.totals["Ann"] == 150
    site.database.close()


def test_equal_totals_share_a_rank_and_a_step_of_the_podium(new_room):
    room = new_room("Ann", "Bo", "Cy", "Di", "Ed", rounds=1)
    room.play_round()
    assert [player["rank"] for player in room.json["players"]] == [1, 2, 2, 2, 2]
    page = room.host.client.get(room.page).text
    assert re.findall(r"podium-step is-(\d)", page) == ["1", "2"]
    assert "and 1 more" in page


def test_a_roster_with_nothing_to_solve_is_refused_when_the_room_is_made(player, monkeypatch):
    all_alike = RosterGraph(roster_of((main, "x", main) for main in range(12)))
    monkeypatch.setattr("webapp.rosters.service.graph_of", lambda *_: all_alike)
    assert "nothing to solve" in player.api("/rooms", 400)["error"]
    player.api("/rooms", 201, face_up=False)


def test_a_board_that_is_opened_after_the_bell_leads_back_to_the_party(room, clock):
    room.play_round()
    bo = room.guests[1]
    assert f'data-url="{room.page}"' in bo.client.get(f"/games/{bo.id}").text
    clock.time += 2 * IDLE_SECONDS
    next_day = bo.client.get(f"/games/{bo.id}").text
    assert room.page not in next_day
    assert 'href="/party/results/' in next_day


def test_my_games_is_not_called_empty_under_a_party(room, new_player):
    assert "Nothing here yet" in new_player().client.get("/games").text
    page = room.guests[0].client.get("/games").text
    assert 'id="parties"' in page and "Nothing here yet" not in page
