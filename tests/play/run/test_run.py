"""The Run through the API and the pages: lives, accidents, secrets and the player's best."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from itertools import pairwise

import pytest

from tests.support.devices import columns_holding, device_id, link
from tests.support.pages import game_id_in
from tests.support.rosters import roster_of, seed_graph
from tests.support.runs import miss_board, play_run, wrong_pair
from webapp.game.ideas import Idea
from webapp.play.games.housekeeping import DAY
from webapp.play.ladder.graded import luck_of
from webapp.play.run import service
from webapp.play.run.service import deal_board
from webapp.rosters import store as rosters_store
from webapp.site.visitor import Visitor


def page_of(player, address=None):
    page = player.client.get(address or f"/games/{player.id}", follow_redirects=True).text
    return unescape(page)


def begin(player):
    run = player.api("/runs", 201)
    player.id = run["game"]
    return run


def test_boards_leave_less_and_less_to_luck():
    boards = [deal_board(seed_graph(), n, random.Random(n)).board for n in (1, 6, 12, 20, 30)]
    luck = [luck_of(board.weights, board.pairs) for board in boards]
    assert all(a > b for a, b in pairwise(luck)) and luck[-1] < 0.005


@pytest.mark.database
def test_three_misses_end_a_run_and_the_best_one_is_kept(player):
    run = play_run(player, "+-+-")
    assert (run["status"], run["solved"], run["lives"], run["game"]) == ("playing", 2, 1, None)
    run = play_run(player, "-")
    assert (run["status"], run["solved"], run["lives"]) == ("over", 2, 0)
    assert [board["solved"] for board in run["boards"]] == [True, False, True, False, False]
    player.api(f"/runs/{run['id']}/boards", 409)
    for page in page_of(player), page_of(player, run["url"]):
        assert "2 boards solved\n🟩💔🟩💔💔\nhttp://localhost/run<" in page
        assert "New personal best" in page
    play_run(player, "+---")
    assert "Best to beat: 2" in page_of(player) and "New personal best" not in page_of(player)
    listed = player.get("/runs")
    assert listed["best"] == 2 and [run["solved"] for run in listed["runs"]] == [1, 2]


def test_a_board_has_no_undo_no_hint_and_no_answer_until_it_ends(player):
    begin(player)
    player.flip(0)
    player.do("undo")  # This only puts the chosen card back.
    player.do("hint", 409)
    wrong = wrong_pair(player.game)
    if (view := player.flip(*wrong))["status"] != "over":
        assert not any(view[name] for name in ("mistake", "can_undo", "hint", "reach"))
        player.do("undo", 409)
        assert not re.search(r'id="(undo|hint|why)"', page_of(player))
        player.get(f"/games/{player.id}/review", 409)
        for action in "retry", "face-up":
            assert player.post_form(f"/games/{player.id}/{action}").status_code == 409
        view = player.take_highest()
    assert view["mistake"]["positions"] == list(wrong) and view["mistake"]["idea"] in list(Idea)
    page = page_of(player)
    assert f"/ladder#chapter-{view['mistake']['idea']}" in page and "The best pairs" in page
    player.do("undo", 409)
    player.api(f"/games/{player.id}/challenge", 409)


def test_practice_on_a_missed_board_does_not_win_the_life_back(player):
    run = play_run(player, "-")
    player.id = player.post_form(f"/games/{player.id}/retry").location.rpartition("/")[2]
    player.take_best()
    assert player.get(f"/runs/{run['id']}") == run


def test_a_reload_or_a_repeated_request_costs_no_life_and_deals_no_board(player):
    for _ in range(2):
        player.post_form("/run")
    [run] = player.get("/runs")["runs"]
    player.id = run["game"]
    player.flip(0)
    assert game_id_in(page_of(player, "/run")) == player.id
    assert player.api("/runs") == run
    assert player.api(f"/runs/{run['id']}/boards")["id"] == player.id
    player.do("undo")
    last = miss_board(player)
    player.do("flip", 409, position=0, version=last["version"] - 1)
    assert game_id_in(page_of(player, "/run")) == player.id
    assert len({player.post_form(f"/run/{run['id']}/boards").location for _ in range(2)}) == 1
    run = player.get(f"/runs/{run['id']}")
    assert (run["lives"], len(run["boards"])) == (2, 2)


@pytest.mark.database
def test_racing_tabs_get_one_run_and_one_next_board(player, site):
    visitor = Visitor(device_id(player), "")
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: service.start(site, visitor)[0].id, range(4)))
        run = play_run(player, "+")
        assert set(runs) == {run["id"]}
        boards = pool.map(lambda _: service.next_board(site, visitor, run["id"])[0].id, range(4))
        assert len(set(boards)) == 1
    assert len(player.get(f"/runs/{run['id']}")["boards"]) == 2


def test_an_ended_run_keeps_its_score_and_takes_no_more_moves(player):
    run = play_run(player, "+")
    player.id = player.api(f"/runs/{run['id']}/boards", 201)["id"]
    for _ in range(2):
        assert player.post_form(f"/run/{run['id']}/end").location == f"/run/{run['id']}"
    player.do("flip", 409, position=0)
    assert "This Run is over" in page_of(player)
    assert player.post_form(f"/run/{run['id']}/boards").location == f"/run/{run['id']}"
    assert player.get("/runs")["best"] == 1 and begin(player)["id"] != run["id"]


def test_a_run_is_its_players_alone(player, new_player):
    run, other = begin(player), new_player()
    other.get(f"/runs/{run['id']}", 403)
    other.get(f"/games/{player.id}", 403)
    for action in "boards", "end":
        other.api(f"/runs/{run['id']}/{action}", 403)
    other.get("/runs/none", 404)
    assert "no roster" in other.api("/runs", 400, roster="none")["error"]


def test_a_board_that_expires_counts_as_missed_and_the_run_goes_on(player, site, clock):
    run = begin(player)
    player.flip(0)
    clock.time += (site.settings.abandoned_days + 1) * DAY
    player.start("classic")  # A new game sets off the sweep.
    assert "so it counts as missed" in page_of(player, "/run")
    assert play_run(player, "+")["lives"] == 2 and player.get("/runs")["runs"][0]["id"] == run["id"]


def test_a_poor_roster_still_gives_boards(player, site):
    with site.database.write() as connection:
        poor = roster_of((number, "x", number) for number in range(6))
        rosters_store.add_revision(connection, "splatoon2", poor, note="", now=0)
    assert play_run(player, "++++")["solved"] == 4


def test_its_boards_are_not_listed_resumed_or_counted_as_puzzles(player):
    run = play_run(player, "+")
    player.id = player.api(f"/runs/{run['id']}/boards", 201)["id"]
    player.flip(0)
    assert player.get("/games")["games"] == []
    assert player.get("/statistics")["shares"]["puzzle"] == []
    page = page_of(player, "/games")
    assert "1 board solved" in page and "Nothing here yet" not in page
    assert game_id_in(page_of(player, "/puzzle")) != player.id


def test_it_is_offered_on_the_map_at_the_ladders_end_and_after_a_solved_puzzle(player):
    assert 'id="run-offer"' in page_of(player, "/ladder")
    for mode, level, offered in (
        ("puzzle", None, 1),
        (None, 36, 1),
        (None, 5, 0),
        ("classic", None, 0),
    ):
        player.start(mode, level=level)
        player.take_best()
        assert page_of(player).count('id="try-run"') == offered


@pytest.mark.database
def test_a_merge_keeps_the_personal_best_and_the_longer_run_under_way(player, new_player):
    other = new_player()
    play_run(other, "+++---")
    longer, shorter = play_run(other, "++"), play_run(player, "+")
    link(player, other)
    for device in player, other:
        listed = device.get("/runs")
        status = {run["id"]: run["status"] for run in listed["runs"]}
        assert listed["best"] == 3 and len(status) == 3
        assert (status[longer["id"]], status[shorter["id"]]) == ("playing", "over")
    assert play_run(player, "+")["solved"] == 3


@pytest.mark.database
def test_runs_are_downloaded_and_deleted_with_the_player(player, site):
    run = play_run(player, "+-")
    [saved] = player.client.get("/privacy/data").json["runs"]
    assert saved["solved"] == 1 and [board["solved"] for board in saved["boards"]] == [True, False]
    player.api("/player", 204, "DELETE")
    assert columns_holding(site, run["id"]) == set()
