"""The worlds lab without a browser: its work, and its pages as plain requests."""

import csv
import html
import io
import json
import re
import time
from fractions import Fraction

import numpy as np
import pytest

from tests.core.worlds_reference import CASES, fits
from tests.support.lab_pages import every_page, link
from tests.support.pages import csrf_token
from webapp.labs.worlds import presets, tasks
from webapp.labs.worlds.grid import Grid, Line
from webapp.labs.worlds.illustrations import picture_of
from webapp.site.jobs import runner

TWO_BY_TWO = "size=2&size=2&total=2&total=2"


def setup_of(rows, cols, facts=None):
    hands, ranks = (tuple(Line("", str(size)) for size in sizes) for sizes in (rows, cols))
    return Grid(hands, ranks, facts or {}).read()


def quietly(fraction):
    assert 0 <= fraction <= 1


def finished(client, address):
    """The page once its jobs have ended."""
    deadline = time.monotonic() + 60
    while 'data-state="running"' in (page := client.get(address)).text:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return page


def words(page):
    markup = getattr(page, "text", page).replace("<wbr>", "")
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def test_a_small_comparison_measures_the_distances_of_the_case_file():
    case = CASES["small_3-3-3_x_3-3-3"]
    found = tasks.compare(setup_of(case["rows"], case["cols"]), 1, quietly)
    assert len(found.listed) == 55
    for pair, distance in case["tv"].items():
        method, law = pair.split("_vs_")
        assert found.trials[method].distance[law] == pytest.approx(Fraction(distance), abs=0.015)


def test_worlds_that_break_the_facts_count_against_a_shortcut():
    found = tasks.compare(setup_of([2, 2], [2, 2], {(0, 0): "1+"}), 1, quietly)
    assert found.trials["uniform"].misfits == 0
    greedy = found.trials["greedy"]
    assert (greedy.misfits, greedy.distance["uniform"]) == pytest.approx((1 / 3, 1 / 3), abs=0.02)


def test_a_shortcut_may_never_fit_the_facts(monkeypatch):
    monkeypatch.setattr(tasks, "COMPARED_WORLDS", 200)
    found = tasks.compare(setup_of([30, 30], [30, 30], {(0, 0): "0"}), 1, quietly)
    assert found.trials["dealing"].distance == pytest.approx({"shuffle": 1, "uniform": 1})


def test_a_large_comparison_charts_cells(monkeypatch):
    monkeypatch.setattr(tasks, "COMPARED_WORLDS", 5_000)
    found = tasks.compare(setup_of([13] * 4, [13] * 4), 1, quietly)
    assert found.listed is None
    assert len(set(found.cells)) == 2
    shuffle = found.trials["shuffle"]
    assert shuffle.distance["shuffle"] < 0.05 < 0.25 < shuffle.distance["uniform"]


def test_a_survey_leaves_out_what_is_too_large():
    found = tasks.survey(setup_of([50] * 16, [40] * 20), quietly)
    assert (found.count, list(found.laws)) == (None, ["shuffle"])
    assert found.laws["shuffle"].chances.exact


def test_every_preset_has_worlds_and_the_board_comes_from_the_roster(site):
    for grid in presets.fixed_presets(str).values():
        grid.read()
    grid = presets.board_preset(site, "splatoon3", lambda part: part.name_ja)
    assert sum(grid.read().rows) == 12
    assert grid.read().worlds().deals() >= 1
    assert all(part for parts in presets.parts_named(site, grid) for part in parts)


def test_the_address_holds_the_grid_and_the_question(client):
    page = finished(client, f"/labs/worlds?{TWO_BY_TWO}&fact-1-1=1%2B&who=1&what=1&k=2")
    counts = words(client.get(link(page.text, "page-grid")))
    assert "Possible worlds 2 " in counts
    assert "Deals of real cards 5 " in counts
    assert "20.0% Real shuffle Exact 50.0% Uniform Exact" in words(page)
    for k, cause in (("-1", "fewer than 0"), ("1.5", "must be a whole number")):
        assert cause in words(finished(client, f"/labs/worlds?{TWO_BY_TWO}&k={k}"))


@pytest.mark.parametrize(
    ("query", "status", "cause"),
    [
        ("size=2&total=3", 400, "The totals differ"),
        ("size=-2&total=3", 400, "not “-2”"),
        (f"{TWO_BY_TWO}&fact-1-1=0&fact-1-2=0", 400, "No world fits: hand 1"),
        (f"{TWO_BY_TWO}&fact-3-1=0", 400, "outside the grid"),
        (f"{TWO_BY_TWO}&stock=1.2", 400, "do not fit this grid"),
        ("size=1&" * 17 + "total=17", 413, "up to 16 hands"),
        ("size=2", 400, "at least one hand and one rank"),
        ("preset=poker", 400, "no preset “poker”"),
    ],
)
def test_a_bad_address_gets_the_editor_and_the_cause(client, query, status, cause):
    page = client.get(f"/labs/worlds?{query}")
    assert (page.status_code, 'id="editor"' in page.text) == (status, True)
    assert cause in words(page)


def test_a_paste_says_how_it_was_read_and_offers_its_totals_alone(client):
    form = {"pasted": "Friday\n\tA\tK\nN\t1\t2\nS\t4\t5", "csrf_token": csrf_token(client)}
    page = client.post("/labs/worlds/paste", data=form, follow_redirects=True)
    assert "size is the sum of its row" in page.text
    assert "totals or notes: row 1." in page.text
    offer = re.search(r'href="([^"]+)">Keep only the totals', page.text)[1].replace("&amp;", "&")
    assert "size=3&size=9&rank=A&rank=K&total=5&total=7&who=" in client.get(offer).location


@pytest.mark.parametrize(
    ("facts", "english", "japanese"),
    [
        ("fact-1-2=x1", "for hand “North” and rank “10”", "手札“North”、ランク“10”"),
        ("fact-1-2=0&fact-2-2=0", "rank “10” has a total of 3", "ランク“10”は3枚"),
        ("fact-1-1=3-1", "hand “North” must hold at least 3 of rank “J”", "手札“North”のランク“J”"),
        ("fact-2-1=0&fact-2-2=0", "hand 2 has size 3", "手札2は3枚"),
    ],
)
def test_an_error_calls_lines_by_their_names(client, facts, english, japanese):
    address = f"/labs/worlds?hand=North&size=3&size=3&rank=J&rank=10&total=3&total=3&{facts}"
    assert english in words(client.get(address))
    assert japanese in words(client.get(address, headers={"Accept-Language": "ja"}))


@pytest.mark.parametrize("preset", [*presets.fixed_presets(str), "board"])
def test_a_preset_opens_whole_without_a_job(client, monkeypatch, preset):
    monkeypatch.delattr(runner, "start")
    address = "/labs/worlds/board" if preset == "board" else f"/labs/worlds?preset={preset}"
    page = every_page(client, address)
    assert "Real shuffle Exact" in words(page) and 'id="deal-graph"' in page
    assert ("Count exactly" in page) == (preset == "dalmuti")


def test_counting_exactly_is_a_job(client, monkeypatch):
    started = []
    monkeypatch.setattr(runner, "start", lambda *given, **more: started.append(given[3]) or "job")
    client.get("/labs/worlds?preset=dalmuti&exact=1")
    assert [task.func for task in started] == [tasks.survey]


def test_a_sampled_zero_is_told_from_an_impossible_one(client):
    def answers(question):
        page = client.get(f"/labs/worlds?preset=dalmuti&{question}")
        return re.findall(
            r'class="splat-figure">([^<]+)</p>', html.unescape(page.text).replace("<0", "under 0")
        )

    assert answers("who=2&what=11&k=11") == ["under 0.1%", "≈0%"]
    assert answers("who=2&what=11&k=12") == answers("who=1&what=12&k=1") == ["0%", "0%"]
    assert answers("who=2&what=11&k=0") == ["100%", "100%"]


@pytest.mark.parametrize("scale", [1, 10])
def test_the_picture_is_a_perfect_matching_that_avoids_the_voids(scale):
    world = np.array([[0, 2, 2], [2, 1, 0], [1, 0, 0]]) * scale
    setup = setup_of(world.sum(axis=1), world.sum(axis=0), {(0, 0): "0"})
    picture = picture_of(setup, world.tolist(), 1)
    assert sorted(sum(picture.pairs, ())) == list(range(16))
    held = np.zeros_like(world)
    for card, slot in picture.pairs:
        held[picture.hands[slot - 8], picture.ranks[card]] += 1
    assert (held <= world).all()
    for card, slot in np.ndindex(8, 8):
        is_void = (picture.hands[slot], picture.ranks[card]) == (0, 0)
        assert picture.weights[card][8 + slot] == (not is_void)


def test_a_failed_paste_keeps_its_text(client):
    form = {"pasted": "<b>1\t2", "csrf_token": csrf_token(client)}
    page = client.post(f"/labs/worlds/paste?{TWO_BY_TWO}", data=form)
    assert (page.status_code, "&lt;b&gt;1\t2</textarea>" in page.text) == (400, True)


@pytest.mark.parametrize("walk", ["greedy", "dealing"])
def test_steps_past_the_end_show_the_finished_world(client, walk):
    page = client.get(f"/labs/worlds/steps?{TWO_BY_TWO}&walk={walk}&go=99")
    assert "this is one world" in page.text
    assert "this is one world" in client.get(link(page.text, "page-steps")).text


def download(client, query, **form):
    form |= {"csrf_token": csrf_token(client), "count": "50", "file-seed": "3"}
    page = finished(client, client.post(f"/labs/worlds/export?{query}", data=form).location)
    return client.get(re.search(r'href="([^"]+)" download', page.text)[1]).data


def test_both_files_hold_the_same_valid_worlds_and_names_stay_text(client):
    query = f"{TWO_BY_TWO}&hand=%3D1%2B1&hand=南&fact-1-1=0-1"
    document = json.loads(download(client, query, method="uniform", format="json"))
    text = download(client, query, method="uniform", format="csv").decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    assert header == ["world", "hand", "Rank 1", "Rank 2"]
    assert [row[:2] for row in rows[:2]] == [["1", "'=1+1"], ["1", "南"]]
    worlds = np.array([row[2:] for row in rows], dtype=int).reshape(50, 2, 2)
    assert worlds.tolist() == document["worlds"]
    assert fits(worlds, document["rows"], document["cols"], upper=[[1, 2], [2, 2]])


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"count": "100001"}, "must be from 1 to 100,000"),
        ({"count": "many"}, "must be a whole number"),
        ({"count": "5", "file-seed": "-1"}, "“Seed” must be from 0"),
        ({"count": "5", "method": "greedy"}, "takes no bounds"),
        ({"count": "5", "format": "xml"}, "one of csv, json"),
    ],
)
def test_a_bad_order_is_refused_in_its_form(client, form, cause):
    form = form | {"csrf_token": csrf_token(client)}
    page = client.post(f"/labs/worlds/export?{TWO_BY_TWO}&fact-1-1=0", data=form)
    assert page.status_code == 400
    assert cause in words(page)


def test_a_result_is_not_shown_for_another_grid(client):
    started = client.post(
        f"/labs/worlds/comparison?{TWO_BY_TWO}", data={"csrf_token": csrf_token(client)}
    )
    assert "Distance from uniform" in finished(client, started.location).text
    edited = started.location.replace(TWO_BY_TWO, "size=4&total=4")
    assert "Distance from uniform" not in finished(client, edited).text


def test_a_busy_lab_says_so_and_still_shows_the_grid_and_the_steps(client, monkeypatch):
    monkeypatch.setattr(runner, "MAX_RUNNING", 0)
    monkeypatch.setattr(runner, "MAX_WAITING", 0)
    page = words(every_page(client, "/labs/worlds?size=9&size=9&total=9&total=9"))
    assert "queue is full" in page
    assert "Try again" in page
    assert "Step 0 of" in page
