import re
from dataclasses import replace

import pytest
import sqlalchemy as sa

from tests.support.games import two_cards
from tests.support.pages import game_id_in
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.my_games import store
from webapp.play.my_games.store import Listed, Shelf, SortedBy
from webapp.site.visitor import Visitor


def shelves(player, address="/games"):
    """The HTML of each shelf on the page."""
    page = player.client.get(address).text
    return dict(re.findall(r'<section id="(\w+)" class="panel shelf"(.*?)</section>', page, re.S))


def games_in(html):
    return list(dict.fromkeys(re.findall(r'href="/games/(\w+)"', html)))


def store_copies(site, ids, created_at):
    """Finished games of the player "regular"."""
    stored = games.load(site, games.start(site, Visitor("other", "")).id)
    stored = replace(stored, player="regular", game=stored.game._replace(over=True))
    with site.database.write() as connection:
        for game_id in ids:
            games_store.insert(connection, replace(stored, id=game_id), created_at(game_id))


@pytest.mark.database
def test_every_game_is_on_its_shelf_whatever_came_after_it(player, new_player):
    friend = new_player()
    invitation = player.start("versus", opponent="friend")["id"]
    half_played = player.start("relaxed")["id"]
    player.take_best(2)
    joined = player.join(friend.start("versus", opponent="friend")["id"])["id"]
    finished = player.start("relaxed")["id"]
    player.take_best()
    challenge = player.api(f"/games/{finished}/challenge", 201)["id"]
    friend.id = friend.api(f"/challenges/{challenge}/games", 201)["id"]
    assert "Play on" in shelves(friend)["challenges"]
    friend.miss()
    friend.take_best()
    friend.api("/nickname", method="PUT", nickname="Tako")
    for _ in range(5):
        player.start("versus", opponent="local")
        player.do("resign")
    player.start("classic")

    found = shelves(player)
    assert games_in(found["invitations"]) == [invitation]
    assert games_in(found["unfinished"]) == [joined, half_played]
    assert f"/challenges/{challenge}" in found["challenges"] and "Tako" in found["challenges"]
    assert "The challenger stays ahead." in shelves(friend)["challenges"]
    older = re.search(r'rel="next" href="([^"]+)"', found["finished"])[1].replace("&amp;", "&")
    [last] = shelves(player, older).values()
    assert games_in(last) == [finished] and f"/games/{finished}/review" in last
    assert invitation in player.client.get("/versus").text
    assert game_id_in(player.client.get(f"/games/{half_played}").text) == half_played
    assert shelves(new_player()) == {}


@pytest.mark.database
def test_the_api_pages_through_both_seats_newest_first_while_games_are_added(player, new_player):
    ids = [player.start("relaxed")["id"] for _ in range(21)]
    player.take_best()
    ids.append(player.join(new_player().start("versus", opponent="friend")["id"])["id"])
    first = player.get("/games")
    player.start("classic")
    second = player.client.get(first["next"]).json
    assert [game["id"] for game in first["games"] + second["games"]] == ids[::-1]
    assert (len(second["games"]), second["next"]) == (2, None)
    assert [(game["mode"], game["status"]) for game in first["games"][:2]] == [
        ("versus", "playing"),
        ("relaxed", "over"),
    ]
    assert player.client.get(first["games"][0]["url"]).status_code == 200
    assert [game["id"] for game in player.get("/games?shelf=finished")["games"]] == [ids[20]]
    assert new_player().get("/games") == {"games": [], "next": None}


@pytest.mark.parametrize("query", ["before=7", "before=nan-a", "before=1.0-%F0", "shelf=all"])
def test_a_bad_page_is_refused(player, query):
    assert player.get(f"/games?{query}", 400)["error"]


@pytest.mark.database
def test_games_of_one_instant_are_each_listed_once(site):
    store_copies(site, "abcde", lambda _: 5.0)
    with site.database.read() as connection:
        rest = store.newest(connection, "regular", None, Listed(5.0, "d"), 2)
    assert [row.id for row in rest] == ["c", "b"]


def test_a_page_takes_the_same_steps_however_many_games_there_are(site):
    def steps():
        counted = []
        with site.database.read() as connection:
            driver = connection.connection.driver_connection
            connection.execute(sa.text("SELECT 1 FROM games LIMIT 1"))
            driver.set_progress_handler(lambda: counted.append(1), 1)
            for shelf in (None, *Shelf):
                for before in (None, Listed(30.0, "30")):
                    store.newest(connection, "regular", shelf, before, 20)
                    if shelf:
                        store.newest(connection, "regular", shelf, before, 20, SortedBy.LAST_MOVE)
            driver.set_progress_handler(None, 1)
        return len(counted)

    store_copies(site, map(str, range(60)), float)
    few = steps()
    store_copies(site, map(str, range(60, 400)), float)
    with site.database.write() as connection:  # and other players' games, dealt and in play
        table = games_store.games
        dealt = connection.execute(table.select().where(table.c.player == "other")).mappings()
        row = dict(dealt.all()[0])
        others = [
            row | {"id": f"{status}{number}", "status": status, "updated_at": number}
            for status in ("dealt", "playing")
            for number in range(200)
        ]
        connection.execute(table.insert(), others)
    assert 0 < steps() < few + 340  # a scan would take several steps for each new game


def test_any_player_who_has_finished_a_game_sets_a_nickname_here(player):
    assert "Finish a game first" in player.post_form("/nickname", nickname="Ika").text
    player.start("relaxed")
    player.take_best()
    refused = player.post_form("/nickname", nickname="you")
    assert refused.status_code == 400 and "as a label" in refused.text
    saved = player.client.get(player.post_form("/nickname", nickname="Ika").location).text
    assert 'value="Ika"' in saved and "Saved." in saved and 'href="/statistics"' in saved


def words(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


@pytest.mark.database
def test_the_page_goes_by_the_last_move_and_the_api_by_the_deal(player, clock):
    ids = [player.start("relaxed")["id"] for _ in range(7)]
    clock.time += 3 * 86400
    for player.id in reversed(ids):
        player.take_best()
    clock.time += 7200
    first = shelves(player)["finished"]
    older = re.search(r'rel="next" href="([^"]+)"', first)[1].replace("&amp;", "&")
    assert games_in(first) + games_in(shelves(player, older)["finished"]) == ids
    assert first.count("2 hours ago") == 5
    assert [game["id"] for game in player.get("/games?shelf=finished")["games"]] == ids[::-1]


def test_a_row_names_the_friend_and_says_who_resigned(player, new_player):
    friend = new_player()
    friend.play_daily()
    friend.api("/nickname", method="PUT", nickname="<Tako>")
    friend.join(player.start("versus", opponent="friend")["id"])
    friend.do("resign")
    row = words(shelves(player)["finished"])
    assert "Versus · &lt;Tako&gt; 0–0 · Won · &lt;Tako&gt; resigned." in row
    assert "Versus · Friend 0–0 · Lost · You resigned." in words(shelves(friend)["finished"])


def test_rows_follow_the_swap_round(player):
    def stars():
        return re.search(r'aria-label="(\d) of 3 stars"', shelves(player)["finished"])[1]

    player.start("relaxed", swaps=True)
    player.take_best()
    assert stars() == "3" and "At par" in shelves(player)["finished"]
    player.start("classic", swaps=True)
    pair = two_cards(player.game, pairing=False)
    player.flip(*pair, *pair)
    assert "Flip round · 2 turns played" in words(shelves(player)["unfinished"])
    player.take_best()
    assert stars() == "2" and "1 over par" in shelves(player)["finished"]

    player.start("classic", swaps=True)
    player.fall_short()
    assert "Swap round · 0 swaps" in words(shelves(player)["unfinished"])
    player.do("finish")
    assert stars() == "0" and "Short of the target" in shelves(player)["finished"]


def test_games_in_a_series_are_not_listed(site):
    store_copies(site, "ab", lambda _: 5.0)
    with site.database.write() as connection:
        in_series = games_store.games.update().where(games_store.games.c.id == "a")
        connection.execute(in_series.values(series="run:1"))
        assert [row.id for row in store.newest(connection, "regular", None, None, 5)] == ["b"]
