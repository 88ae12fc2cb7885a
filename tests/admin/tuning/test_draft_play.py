import re

import pytest

from tests.support.databases import everything
from tests.support.games import best_flips, game_of
from tests.support.pages import forms_in
from webapp.admin.insights import service as insights
from webapp.admin.tuning import store

pytestmark = pytest.mark.database


@pytest.fixture(autouse=True)
def draft(admin):
    for number in 1, 2, 3:
        admin.form("/scores", f"kind-{number}").send(points=500 + number)


def deal(admin, **wish):
    return admin.form("/review", "play-draft").send(**wish).location


def post(admin, address, data=None):
    token = forms_in(admin.client.get("/versus").text)[0][1]["csrf_token"]
    return admin.client.post(address, data={"csrf_token": token, **(data or {})})


def board_at(site, address):
    return game_of(site, address.split("/")[-1]).board


def finish(admin, site, address):
    for version, position in enumerate(best_flips(game_of(site, address.split("/")[-1]))):
        sent = {"action": "flip", "position": position, "version": version}
        assert post(admin, f"{address}/moves", data=sent).status_code == 303


@pytest.mark.parametrize("mode", ["classic", "relaxed", "tactics", "puzzle"])
def test_it_has_the_swap_round_where_the_pages_do(admin, site, mode):
    game = game_of(site, deal(admin, mode=mode).split("/")[-1])
    assert game.rules.swaps == (mode in ("classic", "relaxed"))


def test_it_plays_the_draft_and_leaves_no_trace(admin, site, workspace):
    statistics = admin.client.get("/api/v1/games").json
    address = deal(admin)
    assert {501, 502, 503} & {points for row in board_at(site, address).weights for points in row}
    finish(admin, site, address)
    assert "The flips alone reached the target." in admin.client.get(address).text
    assert insights.read(site, 1).shares == []
    assert admin.client.get("/api/v1/games").json == statistics
    assert address not in admin.client.get("/").text
    assert post(admin, f"{address}/challenge").status_code == 409
    admin.publish()
    assert workspace().head.number == 2
    assert re.findall(r"/history/(-?\d+)\"", admin.get("/history").text) == ["2", "1"]


def test_it_is_for_admins_only(admin, site, client):
    address = deal(admin)
    finish(admin, site, address)
    retry = post(admin, f"{address}/face-up").location
    pages = address, f"{address}/review", f"/api/v1{address}", f"/api/v1{address}/review", retry
    assert [admin.client.get(page).status_code for page in pages] == [200] * 5
    assert [client.get(page).status_code for page in pages] == [403] * 5
    late = admin.form("/review", "play-draft")
    post(admin, "/admin/sign-out")
    assert late.send().status_code == 403
    assert [admin.client.get(page).status_code for page in pages] == [403] * 5
    move = {"action": "flip", "position": 0}
    assert post(admin, f"{retry}/moves", data=move).status_code == 403


def test_a_game_keeps_its_draft_and_play_again_deals_the_next(admin, site):
    form = admin.form("/review", "play-draft")
    address = form.send(mode="puzzle", cards=8).location
    assert form.send(mode="puzzle", cards=8).location == address
    assert len(board_at(site, address).cards) == 8
    admin.form("/review", "discard").send()
    again = re.search(
        r'id="play-again" method="post" action="(.*?)"', admin.client.get(address).text
    )
    refused = post(admin, again[1], data={"mode": "puzzle", "cards": 8})
    assert refused.status_code == 409 and "There is no draft to play" in refused.text


def test_old_snapshots_make_room(admin, site, monkeypatch):
    monkeypatch.setattr(store, "SNAPSHOTS_KEPT", 2)
    addresses = []
    for name in "One", "Two", "Three":
        admin.edit("52-gal", name=name)
        addresses += deal(admin), deal(admin)
    assert [admin.client.get(page).status_code for page in addresses] == [404] * 2 + [200] * 4
    assert len(everything(site.database)["revisions"]) == 3 + 2
