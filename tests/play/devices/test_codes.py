"""Link codes, recovery links and signing out."""

from dataclasses import replace

import pytest

from tests.support.admin import Admin
from tests.support.devices import columns_holding, game_ids, link, recovery_path
from tests.support.pages import HTMX
from webapp.site.devices.service import WRONG_GUESSES, digest_of


def play(player, nickname=None):
    game_id = player.start("relaxed")["id"]
    player.take_best()
    if nickname:
        player.api("/nickname", method="PUT", nickname=nickname)
    return game_id


@pytest.mark.database
def test_a_code_works_once_and_for_ten_minutes(phone, laptop, new_player, clock):
    first, second = (phone.api("/player/link", 201)["code"] for _ in range(2))
    clock.time += 599
    laptop.api("/player/join", code=first)
    laptop.api("/player/join", 404, code=first)
    new_player().api("/player/join", 404, code=first)
    clock.time += 2
    new_player().api("/player/join", 404, code=second)


@pytest.mark.parametrize(
    "typed",
    [
        lambda made: made["code"].lower().replace("-", " "),
        lambda made: "".join(chr(ord(c) + 0xFEE0) for c in made["code"]),  # a Japanese keyboard
        lambda made: f" {made['url']}?utm_source=chat\n",
    ],
)
def test_a_code_may_be_typed_loosely(phone, laptop, typed):
    played = play(phone)
    asked = laptop.post_form("/link", code=typed(phone.api("/player/link", 201)))
    assert game_ids(laptop) == set()
    laptop.post_form(asked.location)
    assert game_ids(laptop) == {played}


def test_bad_codes_are_refused_with_their_cause(phone):
    assert "eight letters" in phone.api("/player/join", 404, code="\ud800\0")["error"]
    assert "“code”" in phone.api("/player/join", 400)["error"]
    assert "string" in phone.api("/player/join", 400, code=12345678)["error"]
    page = phone.post_form("/link", code="AAAA-AAAA")
    assert page.status_code == 404 and 'value="AAAA-AAAA"' in page.text


def test_opening_a_link_only_asks_and_says_whose_history_it_is(phone, laptop, client):
    played, own = play(phone, "<Ika>"), play(laptop, "Tako")
    url = phone.api("/player/link", 201)["url"]
    assert "This is you already" in phone.client.get(url).text
    assert client.get(url).status_code == 200  # a link preview
    assert laptop.client.post(url).status_code == 400  # another site's form has no token
    asked = laptop.client.get(url).text
    assert "&lt;Ika&gt;" in asked and "Tako" in asked and game_ids(laptop) == {own}
    for _ in range(2):  # a double click
        assert laptop.post_form(url).location == "/games?linked=1"
    assert game_ids(laptop) == game_ids(phone) == {played, own}
    assert client.get(url).status_code == 404


@pytest.mark.database
def test_wrong_guesses_are_limited_and_right_ones_are_free(phone, laptop, clock):
    made = phone.api("/player/link", 201)
    for _ in range(WRONG_GUESSES // 2):
        assert laptop.client.get(made["url"]).status_code == 200
        laptop.api("/player/join", 404, code="AAAA-AAAA")
        assert laptop.client.get("/link/AAAA-AAAA").status_code == 404
    laptop.api("/player/join", 429, code=made["code"])
    assert laptop.client.get(made["url"]).status_code == 429
    clock.time += 600
    link(phone, laptop)


def test_the_page_with_the_code_learns_what_became_of_it(site, phone, laptop, clock):
    used, unused = (phone.api("/player/link", 201)["code"] for _ in range(2))

    def state(code):
        return phone.client.get(f"/devices/code/{digest_of(site, code)}", headers=HTMX)

    assert state(used).status_code == 204 and "HX-Redirect" not in state(used).headers
    laptop.api("/player/join", code=used)
    assert state(used).headers["HX-Redirect"] == "/games?linked=1"
    clock.time += 600
    assert "no longer works" in state(unused).text


def test_a_link_carries_no_admin_sign_in(app, site, phone, laptop):
    site.settings = replace(site.settings, admin_password="correct horse")
    phone.client = Admin(app, site).client
    link(phone, laptop)
    assert phone.client.get("/admin", follow_redirects=True).request.path != "/admin/sign-in"
    assert laptop.client.get("/admin", follow_redirects=True).request.path == "/admin/sign-in"


@pytest.mark.database
def test_a_recovery_link_lasts_until_it_is_replaced(site, phone, new_player, clock):
    assert "Get a recovery link" not in phone.client.get("/games").text
    played = play(phone, "Ika")
    assert "Get a recovery link" in phone.client.get("/games").text
    old = recovery_path(phone)
    assert "Get a recovery link" not in phone.client.get("/games").text
    assert columns_holding(site, old.rpartition("/")[2]) == set()
    clock.time += 300 * 86400
    for later in new_player(), new_player():
        later.post_form(old)
        assert game_ids(later) == {played}
    new = recovery_path(later)
    assert new_player().post_form(old).status_code == 404
    assert "Ika" in new_player().client.get(new).text


@pytest.mark.database
def test_a_lost_phone_that_is_signed_out_has_no_way_back(phone, laptop, new_player):
    played = play(phone, "Ika")
    open_game = phone.start("relaxed")["id"]
    link(phone, laptop)
    own_link = recovery_path(laptop)
    laptop.post_form("/devices/sign-out")
    assert new_player().client.get(own_link).status_code == 200

    link(laptop, phone)
    code, their_link = phone.api("/player/link", 201)["code"], recovery_path(phone)
    assert "also cancels the recovery link" in laptop.client.get("/devices").text
    laptop.post_form("/devices/sign-out")
    # These posts still carry the cookie that names the old player.
    stale = phone.client.get_cookie(phone.client.application.config["SESSION_COOKIE_NAME"])
    for attempt in {"position": 0}, {"position": 0, "version": 99}:
        phone.client.set_cookie(stale.key, stale.value)
        phone.do("flip", 403, **attempt)
    phone.client.set_cookie(stale.key, stale.value)
    phone.api("/player", 204, "DELETE")
    phone.api("/player/join", 404, code=code)
    assert phone.post_form(their_link).status_code == 404
    assert game_ids(phone) == set() and game_ids(laptop) == {played, open_game}


def test_a_signed_out_browser_is_told_and_can_play_the_daily(phone, laptop):
    phone.start("daily")
    link(phone, laptop)
    laptop.post_form("/devices/sign-out")
    assert "signed out from another device" in phone.client.get("/games").text
    assert phone.start("daily")["id"] != laptop.start("daily")["id"]


def test_a_dailys_result_offers_a_recovery_link_from_the_third_day(phone, clock):
    offers = []
    for _ in range(3):
        clock.time += 86400
        phone.play_daily()
        offers.append("Keep your streak safe" in phone.client.get("/daily").text)
    recovery_path(phone)
    assert offers == [False, False, True]
    assert "Keep your streak safe" not in phone.client.get("/daily").text
