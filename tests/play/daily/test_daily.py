import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa

from tests.support.admin import Admin
from tests.support.games import game_of
from tests.support.pages import csrf_token, game_id_in
from tests.support.rosters import seed_graph
from webapp.db.schema import metadata
from webapp.game.rules import Turn
from webapp.play.daily import service as daily
from webapp.play.daily import standings
from webapp.play.daily import store as daily_store
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.games.tallies import service as tallies
from webapp.play.nicknames import service as nicknames
from webapp.rosters import store as rosters_store
from webapp.settings import Settings
from webapp.site.visitor import Visitor
from webapp.startup import open_site

DAY, MIDNIGHT = 86400, 1_800_057_600  # the end of 2027-01-15, where the clock starts


@pytest.fixture
def settings(home, database_url):
    return Settings(home, database_url, admin_password="a long enough password")


def cards_of(site, name):
    table = games.start(site, Visitor(name, ""), "daily")
    return [card.weapon.key for card in game_of(site, table.id).board.cards]


@pytest.mark.database
def test_racing_first_visits_get_the_same_cards_in_their_own_places(site):
    with ThreadPoolExecutor(4) as pool:
        a, b, c, a_again = pool.map(lambda name: cards_of(site, name), "abca")
    assert set(a) == set(b) == set(c) and len(a) == 12
    assert a == a_again and a != b


def test_a_restart_or_an_edit_changes_nothing_and_the_next_day_does(site, settings, clock):
    first = set(cards_of(site, "a"))
    with site.database.write() as connection:
        other = seed_graph("splatoon3").roster
        rosters_store.add_revision(connection, "splatoon2", other, note="", now=site.now())
    restarted = open_site(settings, clock)
    clock.time = MIDNIGHT - 1
    assert set(cards_of(restarted, "b")) == first
    clock.time = MIDNIGHT
    assert set(cards_of(restarted, "b")) != first
    restarted.database.close()


def test_two_installations_with_one_secret_and_date_deal_different_cards(tmp_path, clock):
    sites = [open_site(Settings(tmp_path / name, secret_key="s" * 40), clock) for name in "ab"]
    assert set(cards_of(sites[0], "a")) != set(cards_of(sites[1], "a"))
    for site in sites:
        site.database.close()


@pytest.mark.database
def test_there_is_one_attempt_even_after_its_game_has_expired(player, site):
    game_id = player.start("daily")["id"]
    player.flip(0)
    assert player.start("daily")["version"] == 1
    assert player.start("daily", day="2027-01-15")["id"] == game_id
    with site.database.write() as connection:
        tallies.count_batch(connection)  # the sweep spares a game until then
        games_store.delete_idle(connection, "playing", site.now())
    player.api("/games", 409, mode="daily")


def test_cards_review_and_challenge_stay_private_until_the_day_ends(player, new_player, clock):
    view = player.play_daily(pairs=1)
    hidden = [card for card in view["cards"] if card["state"] == "down"]
    assert len(hidden) == 8 and not any("weapon" in card for card in hidden)
    page = player.client.get("/daily").text
    assert page.count('class="face"') == 4 and "The best pairs" not in page
    assert player.client.get(f"/games/{player.id}/review").status_code == 200
    assert new_player().client.get(f"/games/{player.id}/review").status_code == 403
    player.api(f"/games/{player.id}/challenge", 403)
    clock.time = MIDNIGHT
    assert all("weapon" in card for card in player.view["cards"])
    assert new_player().client.get(f"/games/{player.id}/review").status_code == 200
    player.api(f"/games/{player.id}/challenge", 201)


def test_a_game_begun_before_midnight_finishes_as_that_days(player, clock):
    clock.time = MIDNIGHT - 30
    game_id = player.start("daily")["id"]
    player.take_best(2)
    clock.time += 60
    assert game_id_in(player.client.get("/daily").text) == game_id
    assert player.start("daily", day="2027-01-15")["id"] == game_id  # no practice meanwhile
    assert player.take_best()["day"] == "2027-01-15"
    assert player.get("/leaderboard?day=2027-01-15")["players"] == 1
    assert player.get("/leaderboard")["players"] == 0
    assert game_id_in(player.client.get("/daily").text) != game_id


def test_practice_and_a_forgotten_board_are_not_ranked(player, clock):
    player.start("daily")
    cards = set(player.game.board.cards)
    clock.time += DAY
    assert player.take_best()["ranked"] is False
    assert player.start("daily", day="2027-01-15")["ranked"] is False
    assert set(player.game.board.cards) == cards
    player.take_best()
    assert player.get("/leaderboard?day=2027-01-15")["players"] == 0
    assert player.get("/statistics")["streak"] == 0


@pytest.mark.database
def test_ranks_go_by_score_then_turns_and_equal_results_share_one(new_player):
    players = [new_player() for _ in range(4)]
    for player, (pairs, misses) in zip(players, [(1, 0), (6, 1), (6, 0), (6, 1)], strict=True):
        player.play_daily(pairs, misses)
    unfinished = new_player()
    unfinished.start("daily")
    unfinished.flip(0)
    board = players[1].get("/leaderboard")
    assert board["players"] == 4
    assert [(p["rank"], p["turns"], p["yours"]) for p in board["places"]] == [
        (1, 6, False),
        (2, 7, True),
        (2, 7, False),
        (4, 12, False),
    ]


@pytest.mark.database
def test_a_rank_below_the_listed_places_is_what_counting_everyone_gives(site):
    rng, results = random.Random(1), {}
    dealt = games.load(site, games.start(site, Visitor("first", ""), "daily").id)
    with site.database.write() as connection:
        for name in map(str, range(30)):
            score, turns = results[name] = rng.choice((50, 60, 70)), rng.choice((7, 8, 9))
            game = dealt.game._replace(score=score, turns=(Turn(0, 1, 0, False),) * turns)
            daily_store.begin_attempt(connection, replace(dealt, player=name))
            daily_store.finish_attempt(connection, replace(dealt, player=name, game=game))
    for name, (score, turns) in results.items():
        ahead = sum((s, -t) > (score, -turns) for s, t in results.values())
        assert standings.leaderboard(site, Visitor(name, ""), limit=5).own.rank == ahead + 1


@pytest.mark.database
def test_a_streak_lasts_through_today_and_ends_with_a_missed_day(player, clock):
    streaks = []
    for plays in (True, True, False, False, True):
        if plays:
            player.play_daily()
        streaks.append(player.get("/statistics")["streak"])
        clock.time += DAY
    assert streaks == [1, 2, 2, 0, 1]
    figures = player.get("/statistics")
    assert (figures["best_streak"], figures["shares"]["daily"]) == (2, [100] * 3)
    assert "Jan 19" in player.client.get("/daily/2027-01-19").text
    assert "1/19" in player.client.get("/statistics").text


@pytest.mark.database
def test_a_nickname_stays_text_and_an_admin_can_remove_it(player, app, site):
    player.api("/nickname", 409, "PUT", nickname="Player 1")
    player.play_daily()
    player.post_form("/daily/2027-01-15/nickname", nickname="  <b>100%</b>  イカ ")
    admin = Admin(app, site)
    pages = [player.client.get("/daily"), player.client.get("/daily/leaderboard")]
    for page in (*pages, admin.get("/admin/nicknames?q=<B>100%25")):
        assert "<bdi>&lt;b&gt;100%&lt;/b&gt; イカ</bdi>" in page.text
    assert nicknames.newest(site, "_") == []
    [nickname] = nicknames.newest(site)
    form = {"id": nickname.id, "csrf_token": csrf_token(admin.client, "/admin/nicknames")}
    for _ in range(2):
        assert admin.client.post("/admin/nicknames", data=form).status_code == 303
    [place] = player.get("/leaderboard")["places"]
    assert (place["nickname"], place["share"]) == (None, 100)


def test_a_bad_nickname_is_refused_and_the_old_one_stays(player):
    player.play_daily()
    player.api("/nickname", method="PUT", nickname="Player 1")
    for bad in ("x" * 21, "a\u202eb", "a\0", "\u200d", "\ud800", 7):
        player.api("/nickname", 400, "PUT", nickname=bad)
    page = player.post_form("/daily/2027-01-15/nickname", nickname="y" * 21)
    assert page.status_code == 400 and "y" * 21 in page.text and "<bdi>Player 1" in page.text
    assert player.api("/nickname", method="PUT", nickname=" ") == {"nickname": None}


def test_looking_at_the_pages_around_the_board_stores_nothing(player, site):
    def rows():
        with site.database.read() as connection:
            count = sa.select(sa.func.count())
            return [connection.scalar(count.select_from(table)) for table in metadata.sorted_tables]

    before = rows()
    for path in ("/daily/leaderboard", "/daily/2027-01-02", "/statistics", "/versus"):
        assert player.client.get(path).status_code == 200
    too_old = daily.shifted("2027-01-15", -daily.OPEN_DAYS - 1)
    assert player.client.get(f"/daily/{too_old}").status_code == 404
    assert rows() == before
