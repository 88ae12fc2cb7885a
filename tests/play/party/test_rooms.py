"""Rooms: who gets in, what the host can do, codes, and where a party is found afterwards."""

import re

import pytest

from tests.support.party import solve
from webapp.play.party import codes, service
from webapp.play.party.state import HOST_AWAY_SECONDS, IDLE_SECONDS
from webapp.site.backup import service as backups
from webapp.web.qr import qr_path


def wrong_code(room):
    return "100000" if room.code != "100000" else "100001"


def at(player, address):
    player.client.environ_base["REMOTE_ADDR"] = address
    return player


def test_bad_settings_name_their_cause(player):
    for body, cause in (
        ({"seconds": 9}, "from 10 to 300"),
        ({"seconds": 301}, "from 10 to 300"),
        ({"rounds": 0}, "from 1 to 20"),
        ({"rounds": "5"}, "whole number"),
        ({"cards": 0}, "even number of cards"),
        ({"cards": 7}, "even number of cards"),
        ({"cards": 10**12}, "even number of cards"),
        ({"roster": "nothing"}, "no roster"),
        ({"face_up": 1}, "true or false"),
    ):
        assert cause in player.api("/rooms", 400, **body)["error"]
        assert cause in player.api("/rooms", 400, **{"face_up": False} | body)["error"]


def test_the_host_changes_the_settings_in_the_lobby_only(room):
    chosen = {"rounds": 3, "seconds": 90, "cards": 16, "roster": "splatoon1"}
    path = f"{room.page}/settings"
    assert room.guests[0].post_form(path, **chosen).status_code == 403
    assert "even number of cards" in room.host.post_form(path, cards=7).text
    assert room.host.post_form(path, **chosen, kind="flip").status_code == 303
    assert room.json.items() >= (chosen | {"face_up": False}).items()
    room.start()
    refused = room.host.post_form(path, rounds=1)
    assert (refused.status_code, room.json["rounds"]) == (409, 3)


def test_names_follow_the_nickname_rules_and_stay_text(room):
    for name in "", "  ", "x" * 21, "You", "a\u200bb":
        room.join(name, 400)
    room.join(" ａＮＮ", 409)
    room.do("join", by=room.guests[0], name="<b>A</b>")  # Joining again keeps the one place.
    assert list(room.totals) == ["<b>A</b>", "Bo"]
    pages = [room.host.client.get(room.page).text]
    for _ in range(2):
        room.play_round()
        pages.append(room.host.client.get(room.page).text)
    for page in *pages, room.host.client.get("/games").text:
        assert "&lt;b&gt;A&lt;/b&gt;" in page
        assert "<b>A</b>" not in page


def test_a_room_holds_from_two_players_to_its_limit(new_room, monkeypatch):
    assert service.MOST_PLAYERS == 60
    monkeypatch.setattr(service, "MOST_PLAYERS", 3)
    room = new_room("Ann")
    assert "two players" in room.do("start", 409)["error"]
    bo, _ = room.join("Bo"), room.join("Cy")
    room.join("Di", 409)
    room.do("leave", by=bo)
    room.join("Di")
    room.do("join", 409, by=bo, name="Bo")


def test_a_guest_cannot_do_the_hosts_work(room):
    before = room.json
    for action in "start", "bell", "finish", "again", "lock", "remove", "readmit", "host":
        room.do(action, 403, by=room.guests[0], seat=2)
    assert room.json == before


def test_a_closed_room_keeps_its_players_and_takes_no_others(room):
    room.do("lock")
    stranger = room.join("Cy", 403)
    assert "closed this party" in stranger.client.get(room.page).text
    room.do("join", by=room.guests[0], name="Annie")
    room.do("unlock")
    room.do("join", by=stranger, name="Cy")


@pytest.mark.database
def test_a_removed_player_is_out_until_the_host_relents(room):
    ann, bo = room.guests
    room.start()
    solve(ann)
    room.do("remove", 404, seat=3)
    assert room.do("remove", seat=2)["stage"] == "between"  # Nobody waits for them.
    assert list(room.totals) == ["Ann"]
    bo.do("finish", 409)
    room.do("join", 403, by=bo, name="Bo again")
    room.do("readmit", seat=2)
    assert room.do("join", by=bo, name="Bo")["stage"] == "between"


def test_a_player_carries_on_when_the_host_has_gone(room, clock, new_player):
    ann, bo = room.guests
    clock.time += HOST_AWAY_SECONDS - 1
    assert not room.json["host_away"]  # Looking is a sign of life.
    clock.time += HOST_AWAY_SECONDS - 1
    room.do("host", 403, by=ann)
    room.start()
    clock.time += 60 + HOST_AWAY_SECONDS - 1  # The wait begins at the bell.
    room.do("host", 403, by=ann)
    clock.time += 1
    assert "Take over as host" in ann.client.get(room.page).text
    room.do("host", 403, by=new_player())
    assert room.do("host", by=ann)["hosting"]
    room.do("host", 403, by=bo)
    room.do("start", 403)
    room.start(by=ann)
    assert room.do("host")["hosting"]  # Whoever made the room can have it back.


def test_the_host_can_skip_to_the_podium(room):
    room.do("finish", 409)
    room.play_round()
    room.do("again", 409)
    assert room.do("finish")["stage"] == "over"


def test_a_code_is_read_as_people_type_it(room, client):
    wide = room.code.translate(str.maketrans("0123456789", "０１２３４５６７８９"))
    for typed in f" {room.code[:3]} {room.code[3:]} ", f"{room.code[:3]}-{room.code[3:]}", wide:
        assert client.get("/party", query_string={"code": typed}).location == room.page
    refused = client.get("/party", query_string={"code": wrong_code(room)})
    assert refused.status_code == 404
    assert f'value="{wrong_code(room)}"' in refused.text


@pytest.mark.database
def test_wrong_codes_stop_a_guesser_and_not_the_class(room, new_room, new_player, monkeypatch):
    monkeypatch.setattr(codes, "WRONG_PER_PLAYER", 3)
    monkeypatch.setattr(codes, "WRONG_PER_ADDRESS", 5)
    wrong, school = f"/rooms/{wrong_code(room)}", "203.0.113.7"
    room.do("join", by=at(new_player(), school), name="Teacher")
    elsewhere = new_room()

    guesser = at(new_player(), school)
    for status in 404, 404, 404, 429, 429, 429:
        guesser.get(wrong, status)
    guesser.get(room.path, 429)  # The answer must not tell a right guess from a wrong one.
    at(new_player(), school).get(elsewhere.path)

    for status in 404, 404, 429:  # The guesser throws each cookie away.
        at(new_player(), school).get(wrong, status)
    at(new_player(), school).get(elsewhere.path, 429)
    room.do("join", by=at(new_player(), school), name="Pupil")


@pytest.mark.database
def test_a_code_is_reused_only_after_its_room_has_ended(room, new_room, clock, monkeypatch):
    room.play_round()
    drawn = iter([room.code, wrong_code(room), room.code])
    monkeypatch.setattr(codes, "new_code", lambda: next(drawn))
    clock.time += IDLE_SECONDS - 10
    assert new_room().code != room.code
    clock.time += 10
    room.host.get(room.path, 404)
    assert new_room("Di").code == room.code
    assert list(room.totals) == ["Di"]
    assert "Ann</bdi> wins!" in room.guests[1].client.get("/games").text


def test_a_finished_party_stays_in_my_games(room, clock):
    bo = room.guests[1]
    assert f'href="{room.page}"' in bo.client.get("/versus").text
    room.play_round()
    room.play_round()
    room.do("again")
    clock.time += 2 * IDLE_SECONDS
    for player in bo, room.host:
        listed = player.client.get("/games").text
        assert "Classic ·" not in listed
        [address] = set(re.findall(r'href="(/party/[^"]+)"', listed))
        assert address in player.client.get("/party/mine").text
        results = player.client.get(address).text
        assert "Ann</bdi> wins!" in results
        assert ("Your rounds" in results) == (player is bo)
    assert "#2 of 2" in bo.client.get("/games").text


@pytest.mark.database
def test_two_browsers_that_become_one_player_keep_the_better_place(new_room):
    room = new_room("Ann", "Bo", "Cy")
    ann, bo, _ = room.guests
    room.play_round()
    ann.api("/player/join", code=bo.api("/player/link", 201)["code"])
    assert list(room.totals) == ["Ann", "Cy"]
    room.start()
    assert ann.id == bo.id


@pytest.mark.database
def test_deleted_players_leave_the_others_their_places_and_their_room(room):
    ann, bo = room.guests
    room.play_round()
    room.play_round()
    for player in ann, room.host:
        player.api("/player", 204, "DELETE")
    assert [(each["name"], each["rank"]) for each in room.json["players"]] == [
        ("Anonymous", 1),
        ("Bo", 2),
    ]
    assert "Ann<" not in bo.client.get(room.page).text
    room.do("host", by=bo)
    assert [each["name"] for each in room.do("again", by=bo)["players"]] == ["Bo"]


def test_the_lobby_gives_phones_an_address_or_says_why_it_cannot(room, monkeypatch):
    monkeypatch.setattr("webapp.web.local_network.own_address", lambda: "192.168.1.5")

    def lobby(listens_on):
        server = {"SERVER_NAME": listens_on, "SERVER_PORT": "80"}
        return room.host.client.get(room.page, environ_overrides=server).text

    assert " serve --host 0.0.0.0" in lobby("127.0.0.1")
    assert "qr-code" not in lobby("127.0.0.1")
    assert qr_path(f"http://192.168.1.5{room.page}").path in lobby("0.0.0.0")
    assert "inkmatch serve" not in lobby("0.0.0.0")


@pytest.mark.database
def test_a_room_is_in_a_backup(room, site, tmp_path):
    room.play_round()
    before, saved = room.json, tmp_path / "saved.db"
    backups.back_up(site, saved)
    room.do("remove", seat=1)
    backups.restore(site, saved)
    assert room.json == before
