"""Players who leave, reload, change their minds or come back late."""

import re

import pytest

from tests.support.games import two_cards
from tests.support.pages import HTMX

NO_RESULT = {"won": 0, "drawn": 0, "lost": 0}


def page_of(player, game_id=None):
    return player.client.get(f"/games/{game_id or player.id}").text


def version_on(page):
    return int(re.search(r'data-version="(\d+)"', page)[1])


def ask_for_rematch(asker):
    return asker.api(f"/games/{asker.id}/rematch", 201)["id"]


@pytest.mark.database
def test_a_host_who_never_came_loses_nothing(friends, clock):
    host, guest = friends
    guest.api(f"/games/{host.id}/cancel", 409)
    clock.time += 120
    assert (guest.view["can_claim"], guest.view["can_cancel"]) == (False, True)
    assert "no win to claim" in guest.do("claim", 409)["error"]
    assert "Call it off" in page_of(guest)
    guest.api(f"/games/{host.id}/cancel", 204)
    assert [each.get("/statistics")["versus"]["friend"] for each in friends] == [NO_RESULT] * 2


def test_a_guest_who_gave_up_waiting_loses_nothing_until_they_play(friends, clock):
    host, guest = friends
    clock.time += 3600
    host.miss()
    clock.time += 120
    host.do("claim", 409)
    guest.miss()
    host.miss()
    clock.time += 120
    host.api(f"/games/{host.id}/cancel", 409)
    assert host.do("claim")["winner"] == 0


def test_a_guest_who_saw_the_host_begin_can_be_claimed_against(friends, clock):
    host, _ = friends
    host.miss()
    clock.time += 120
    assert host.do("claim")["winner"] == 0


def test_whoever_asked_for_a_rematch_and_left_loses_nothing(friends, clock):
    host, guest = friends
    guest.do("resign")
    guest.join(ask_for_rematch(host))
    guest.miss()
    clock.time += 120
    guest.do("claim", 409)
    assert guest.view["can_cancel"]


def test_the_player_to_move_is_warned_before_a_claim(friends, clock):
    host, guest = friends
    host.miss()
    assert re.search(r'id="claim-countdown"[^>]* hidden>', page_of(guest))
    clock.time += 75
    assert '"60" >Move soon: in <b role="timer">45</b> s' in page_of(guest)
    assert "claim the win" not in page_of(host)
    clock.time += 45
    news = guest.client.get(f"/games/{host.id}?after=2", headers=HTMX)
    assert "Move now: your friend can claim the win." in news.text


def test_both_players_are_warned_before_a_stalemate(friends):
    cards, warnings = two_cards(friends[0].game, pairing=False), []
    for turn in range(7):
        friends[turn % 2].flip(*cards)
        address = f"/games/{friends[0].id}?after={2 * turn + 1}"
        pages = [each.client.get(address).text for each in friends]
        warnings.append(["".join(re.findall(r"(\d) more turn", page)) for page in pages])
    assert warnings == [[left] * 2 for left in ("", "", "", "3", "2", "1", "")]
    assert "0 points to 0. Six turns passed" in pages[0]


def test_a_reload_during_the_computers_turn_skips_none_of_its_flips(player):
    player.start("versus", opponent="hard")
    for position in two_cards(player.game, pairing=False):
        player.post_form(f"/games/{player.id}/moves", HTMX, position=position)
    for version in range(2, player.game.version):
        assert version_on(page_of(player)) == version
        player.client.get(f"/games/{player.id}?after={version}", headers=HTMX)
    assert version_on(page_of(player)) == player.game.version > 2


def test_a_player_who_comes_back_is_shown_what_the_friend_flipped_meanwhile(friends, new_player):
    host, guest = friends
    page_of(guest)
    host.take_best(1)
    host.miss()
    assert version_on(page_of(guest)) == 0 and '?after=0" data-pause' in page_of(guest)
    assert version_on(page_of(new_player(), host.id)) == 4
    guest.miss()
    assert version_on(page_of(guest)) == 6
    host.do("resign")
    assert "You win!" in page_of(guest)


@pytest.mark.database
def test_an_invitation_is_cancelled_by_its_host_alone_and_only_until_it_is_taken(
    player, new_player
):
    guest, cancel = new_player(), f"/games/{player.start('versus', opponent='friend')['id']}/cancel"
    assert "Cancel the invitation" in page_of(player)
    guest.api(cancel, 403)
    for _ in range(2):
        assert player.post_form(cancel).location == "/games?cancelled=1"
    assert "called off" in guest.join(player.id, 404)["error"]

    guest.join(player.start("versus", opponent="friend")["id"])
    stale = player.post_form(f"/games/{player.id}/cancel")
    assert stale.status_code == 409 and "has begun" in stale.text
    player.api(f"/games/{player.start('classic')['id']}/cancel", 409)


def test_a_late_rematch_reaches_the_open_page_and_each_reads_their_own_part(
    friends, new_player, clock
):
    host, guest = friends
    guest.do("resign")
    clock.time += 3600
    events, following = (
        re.search(f'data-{name}="([^"]+)"', page_of(guest))[1] for name in ("events", "next")
    )
    assert '"stage": "closed"' in guest.client.get(events).text
    rematch = ask_for_rematch(host)
    assert '"stage": "rematch"' in guest.client.get(events).text
    assert "Join the rematch" in guest.client.get(following, headers=HTMX).text
    assert "Your friend asks for a rematch." in guest.client.get("/games").text
    assert "You asked for a rematch." in page_of(host) and "Join the" not in page_of(host)
    watched = page_of(new_player(), rematch)
    assert "You can watch here" in watched and "your friend" not in watched
    ask_for_rematch(guest)
    for each in friends:
        assert "Go to the rematch" in page_of(each) and "Join the" not in page_of(each)


@pytest.mark.database
def test_a_declined_rematch_can_be_asked_for_again(friends):
    host, guest = friends
    guest.do("resign")
    guest.api(f"/games/{ask_for_rematch(host)}/cancel", 204)
    assert (host.view["stage"], host.view["rematch"]) == ("over", None)
    assert host.join(ask_for_rematch(guest))["stage"] == "live"


def test_nobody_can_call_off_a_slow_game_once_both_have_flipped(friends, clock):
    for turn in range(4):
        clock.time += 121
        if turn >= 2:
            for each in friends:
                each.api(f"/games/{each.id}/cancel", 409)
                assert "Call it off" not in page_of(each)
            assert friends[1 - turn % 2].view["can_claim"]
        friends[turn % 2].miss()


@pytest.mark.database
@pytest.mark.parametrize(
    ("canceller", "to_host", "to_guest"),
    [
        (1, "Your friend declined", "You declined"),
        (0, "You took back", "Your friend took back"),
    ],
)
def test_a_cancelled_rematch_leads_back_to_the_result_and_says_why(
    friends, new_player, canceller, to_host, to_guest
):
    host, guest = friends
    guest.do("resign")
    rematch, result = ask_for_rematch(host), f"/games/{host.id}"
    for _ in range(2):
        assert friends[canceller].post_form(f"/games/{rematch}/cancel").location == result
    for each, words in (host, to_host), (guest, to_guest), (new_player(), "was called off"):
        assert each.client.get(f"/games/{rematch}").location == result
        assert words in page_of(each, host.id)
    host.get(f"/games/{rematch}", 404)
    ask_for_rematch(guest)
    assert "rematch-cancelled" not in page_of(host)


def test_a_cancelled_invitation_says_so_until_it_is_forgotten(player, new_player, clock):
    def invite_and_cancel():
        player.start("versus", opponent="friend")
        player.api(f"/games/{player.id}/cancel", 204)
        return f"/games/{player.id}"

    url, guest = invite_and_cancel(), new_player()
    assert guest.post_form(f"{url}/join").location == url
    assert guest.client.get(url, headers=HTMX).headers["HX-Redirect"] == url
    for each in player, guest:
        assert "The invitation was cancelled" in each.client.get(url).text
    clock.time += 31 * 86400
    invite_and_cancel()
    assert guest.client.get(url).status_code == 404
