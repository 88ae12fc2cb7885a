import csv
import io
import random
import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.support.databases import everything
from tests.support.games import best_flips, game_of
from webapp.admin.insights import service as insights
from webapp.db.failures import FULL, Unavailable
from webapp.game.players import ORDINARY_PERSON, RANDOM_PERSON, Style, simulate, simulate_person
from webapp.game.rules import Mode, Move
from webapp.play.games import housekeeping
from webapp.play.games import service as games
from webapp.play.games.feature import GameOptions
from webapp.play.games.housekeeping import DAY
from webapp.play.games.store import games as games_table
from webapp.play.games.tallies import service as tallies
from webapp.play.ladder import service as ladder
from webapp.play.ladder import store as ladder_store
from webapp.play.ladder.levels import LEVELS
from webapp.play.review import service as review
from webapp.play.versus import service as versus
from webapp.site.visitor import Visitor

pytestmark = pytest.mark.database
ANN, BOB = Visitor("ann", "203.0.113.1"), Visitor("bob", "203.0.113.2")


def begin(site, visitor=ANN, **wish):
    game_id = games.start(site, visitor, **wish).id
    games.move(site, visitor, game_id, Move("flip", 0), None)
    return game_id


def finish(site, visitor=ANN, style=None, **wish):
    game_id = games.start(site, visitor, **wish).id
    game = game_of(site, game_id)
    moves = [Move("flip", position) for position in best_flips(game)]
    if style:
        moves = simulate(game.board, style, random.Random(0), mode=game.rules.mode).moves
    for move in moves:
        games.move(site, visitor, game_id, move, None)
    return game_id


def download(admin, name):
    response = admin.get(f"/admin/insights/{name}.csv")
    assert response.headers["Content-Disposition"].startswith("attachment")
    return list(csv.reader(io.StringIO(response.data.decode("utf-8-sig"))))


def totals(site, **chosen):
    total = insights.read(site, 1).breakdown(**chosen).total
    return total.games, total.finished, dict(total.shares)


def test_days_count_players_returners_and_games_by_their_first_move(admin, site, clock):
    finish(site)
    begin(site)
    untouched = games.start(site, BOB).id
    clock.time += 2 * DAY
    begin(site)
    games.move(site, BOB, untouched, Move("flip", 0), None)
    assert download(admin, "days") == [
        ["day", "players", "returning_players", "games", "finished"],
        ["2027-01-15", "1", "0", "2", "1"],
        ["2027-01-16", "0", "0", "0", "0"],
        ["2027-01-17", "2", "1", "2", "0"],
    ]
    assert re.findall(r"</span><b>(.*?)</b>", admin.get("/admin").text) == ["4", "25%", "2"]


def test_modes_rosters_and_revisions_are_told_apart(admin, site):
    finish(site)
    begin(site, roster="splatoon1")
    games.move(site, ANN, ladder.start(site, ANN, LEVELS[0]).id, Move("flip", 0), None)
    admin.edit("52-gal", name="Renamed")
    admin.publish()
    finish(site, mode=Mode.PUZZLE)
    assert [row[:8] + row[-3:-2] for row in download(admin, "shares")[1:]] == [
        ["splatoon1", "1", "classic", "1", "0", "", "", "", ""],
        ["splatoon2", "1", "classic", "1", "1", "100", "100", "100", "1"],
        ["splatoon2", "1", "ladder", "1", "0", "", "", "", ""],
        ["splatoon2", "2", "puzzle", "1", "1", "100", "100", "100", "1"],
    ]
    page = admin.get("/admin/insights?mode=classic&roster=splatoon2").text
    rows = re.findall(r'<th scope="row">([^<]*)</th>\s*<td class="number">(\d+)', page)
    assert rows == [("Classic", "1"), ("Splatoon 2", "1"), ("Splatoon 2 · Revision 1", "1")]


def test_games_with_the_swap_round_are_listed_apart_with_their_rate_of_par(admin, site):
    finish(site)
    begin(site, swaps=True)
    results = []
    for person in ORDINARY_PERSON, ORDINARY_PERSON, RANDOM_PERSON:
        stored = games.start(site, ANN, swaps=True)
        game = simulate_person(stored.game.board, stored.game.rules, person, random.Random(0))
        for move in game.moves:
            games.move(site, ANN, stored.id, move, None)
            if move is game.moves[1]:
                totals(site)  # counted once as unfinished
        results.append(game.over_par == 0)
    finish(site, swaps=True)  # a best matching at once is par
    at_par = sum(results) + 1
    titles, *rows = download(admin, "shares")
    assert titles[-3:] == ["share_100", "swaps", "at_par"]
    assert [row[2:5] + row[-2:] for row in rows] == [
        ["classic", "1", "1", "0", ""],
        ["classic", "5", "4", "1", str(at_par)],
    ]
    page = re.sub(r"(<[^>]+>|\s)+", " ", admin.get("/admin/insights?mode=classic").text)
    assert f"Classic with swaps 5 80% {25 * at_par}% " in page and "Classic 1 100% – 100%" in page


def test_a_series_counts_under_its_own_name(admin, site):
    dealt = games.deal(site, ANN, GameOptions(swaps=True))
    games.add(site, ANN, replace(dealt, series="party:abc"))
    with site.database.write() as connection:
        connection.execute(games_table.update().values(version=1))
    assert [row[2:4] for row in download(admin, "shares")[1:]] == [["party", "1"]]
    assert '<th scope="row">Party</th>' in admin.get("/admin/insights?mode=party").text


def test_both_friends_are_players_and_their_game_has_no_share(site):
    game_id = games.start(site, ANN, Mode.VERSUS, opponent="friend").id
    versus.join(site, BOB, game_id)
    games.move(site, BOB, game_id, Move("resign"), None)
    assert totals(site) == (1, 1, {})
    assert insights.read(site, 1).period.days[0].players == 2


def test_practice_is_left_out(site):
    practice = review.solve_face_up(site, ANN, finish(site)).id
    games.move(site, ANN, practice, Move("flip", 0), None)
    assert totals(site) == (1, 1, {100: 1})


def test_a_puzzle_undone_after_its_end_is_unfinished_again(site):
    while not game_of(site, game_id := finish(site, style=Style.GREEDY, mode=Mode.PUZZLE)).can_undo:
        pass
    count, finished, _shares = totals(site)
    assert count == finished
    games.move(site, ANN, game_id, Move("undo"), None)
    assert totals(site)[:2] == (count, count - 1)
    assert sum(totals(site)[2].values()) == count - 1
    assert insights.read(site, 1).period.days[0].finished == count - 1


def test_swept_games_stay_counted_though_nobody_looked(site, clock, monkeypatch):
    for _ in range(3):
        begin(site)
    monkeypatch.setattr(tallies, "COUNTED_AT_ONCE", 2)
    for left in 1, 0:
        clock.time += 31 * housekeeping.DAY
        games.start(site, BOB)
        assert sum("ann" in row for row in everything(site.database)["games"]) == left
    assert totals(site) == (3, 0, {})


def test_games_from_before_the_tallies_count_on_the_day_of_their_deal(admin, site, clock):
    finish(site)
    with site.database.write() as connection:
        connection.execute(games_table.update().values(started_at=None))
    clock.time += DAY
    assert download(admin, "days")[1] == ["2027-01-15", "1", "0", "1", "1"]


def test_the_pages_can_be_read_while_nothing_can_be_saved(admin, site, monkeypatch):
    def disk_full(*_):
        raise Unavailable(FULL)

    begin(site)
    monkeypatch.setattr(tallies, "count_batch", disk_full)
    for page in map(admin.get, ("/admin/", "/admin/insights")):
        assert (page.status_code, "not been counted yet" in page.text) == (200, True)
    monkeypatch.undo()
    assert totals(site) == (1, 0, {})


def test_a_backlog_is_admitted_and_worked_off(admin, site, monkeypatch):
    for _ in range(5):
        begin(site)
    monkeypatch.setattr(tallies, "COUNTED_AT_ONCE", 2)
    monkeypatch.setattr(tallies, "CATCH_UP_SECONDS", 0)
    assert admin.get("/admin/insights/days.csv").status_code == 409
    assert "not been counted yet" in admin.get("/admin/insights").text
    assert "not been counted yet" not in admin.get("/admin/insights").text
    assert totals(site) == (5, 0, {})


@pytest.mark.parametrize("seed", range(3))
def test_the_totals_do_not_depend_on_when_they_were_counted(site, clock, monkeypatch, seed):
    monkeypatch.setattr(tallies, "COUNTED_AT_ONCE", 2)
    rng, visitors = random.Random(seed), [Visitor(name, name) for name in "abcde"]
    waiting = [(who, games.start(site, who, cards=6).id) for who in rng.choices(visitors, k=14)]
    dealt, begun = list(waiting), {}
    while waiting:
        who, game_id = entry = rng.choice(waiting)
        game = game_of(site, game_id)
        for position in best_flips(game)[game.version :][: rng.randint(1, 6)]:
            games.move(site, who, game_id, Move("flip", position), None)
        begun.setdefault(game_id, str(datetime.fromtimestamp(clock.time, UTC).date()))
        if game_of(site, game_id).over or rng.random() < 0.3:
            waiting.remove(entry)
        clock.time += DAY * (rng.random() < 0.2)
        if rng.random() < 0.15:
            tallies.catch_up(site)
    for day in insights.read(site, None).period.days:
        today = [(who, game_id) for who, game_id in dealt if begun[game_id] == day.day]
        players = {who for who, _ in today}
        earlier = {who for who, game_id in dealt if begun[game_id] < day.day}
        finished = sum(games.load(site, game_id).game.over for _, game_id in today)
        assert day[1:] == (len(players), len(players & earlier), len(today), finished)
    assert totals(site)[0] == len(dealt)


def test_the_ladder_shows_where_people_stop(admin, site):
    with site.database.write() as connection:
        for player, stars in {"a": [3, 1, 0], "b": [2, 1, 0], "c": [1]}.items():
            for level, won in enumerate(stars, 1):
                ladder_store.add_result(connection, player, level, won, 1, 0)
    counts = [row[2:] for row in download(admin, "ladder")[1:5]]
    assert counts == [["3", "3", "1"], ["2", "2", "0"], ["2", "0", "2"], ["0", "0", "0"]]
    assert "level 3 (One partner): 2 of 3" in admin.get("/admin/insights").text
    with site.database.write() as connection:
        ladder_store.add_result(connection, "d", 1, 0, 1, 0)
    assert "levels 1 and 3, each with 2 of 4" in admin.get("/admin/insights").text


def test_a_new_site_and_bad_queries_get_an_answer(admin, client):
    assert "No such game has been played yet." in admin.get("/admin/insights?mode=&roster=").text
    assert admin.get("/admin/insights?days=8").status_code == 400
    assert admin.get("/admin/insights?roster=nothing").status_code == 404
    assert client.get("/admin/insights/days.csv").status_code == 303
