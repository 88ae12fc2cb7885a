import html
import re
from functools import cache
from statistics import fmean

import numpy as np
import pytest

from tests.support.pages import csrf_token
from webapp.core.assignment import hungarian
from webapp.core.seating import PRESETS
from webapp.core.seating.simulation import simulate
from webapp.labs.seating import matrices, room, trials
from webapp.labs.seating.typed_matrix import read_matrix

ROOM, STEPPER, SIMULATOR = (
    f"/labs/seating{part}" for part in ("/room", "/hungarian", "/simulator")
)


def link(page, pattern):
    return html.unescape(re.search(pattern, page.text)[1])


def test_a_room_survives_its_address_through_a_whole_tournament():
    current = room.Room(room.draw(60, 7, 3), (), PRESETS["default"], 3)
    while current.field.size > 2:
        current = current.with_random_busts(5)
        current = current.played_on(current.plan("fair"))
        assert room.decode(room.encode(current.start), 3) == current.start
    assert len(current.start.tables) == 1


def test_the_room_shows_each_policys_own_cost(client):
    page = client.get(ROOM).text
    shown = re.findall(r'class="policy-cost">.*?<b>(.*?)</b>', page)
    assert list(map(float, shown)) == [
        room.opening().plan(p).cost for p in ("greedy", "tda", "fair")
    ]


@pytest.mark.parametrize("preset", PRESETS)
def test_the_stepper_reaches_the_cost_of_the_plan_whose_matrix_it_shows(preset):
    for seed in range(5):
        busted = room.Room(room.draw(30, 8, seed), (), PRESETS[preset], seed).with_random_busts(9)
        solved = hungarian(matrices.of_room(busted).costs)
        assert solved.cost == pytest.approx(busted.plan("fair").cost)


@pytest.mark.parametrize(
    "query",
    [
        "players=2&seats=2",
        "players=60&seats=2",
        "field=1-1-2-1.2&out=1",
        "field=1-1-2-1.2&out=1&out=2&out=2",
        "field=1-1-2-..",
        "position=0&blinds=0&moves=0&size=0&server=0",
    ],
)
def test_odd_rooms_are_drawn_and_their_links_work(client, query):
    page = client.get(f"{ROOM}?{query}")
    assert page.status_code == 200
    for action in ("more-busts", "no-busts", "play-on"):
        assert client.get(link(page, f'id="{action}"[^>]*? href="(.*?)"')).status_code == 200


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("players=61", "must be from 2 to 60, not 61"),
        ("players=20&seats=x", "must be a whole number"),
        ("blinds=-1", "“Hands to big blind” must be from 0 to 50"),
        ("policy=<b>", "not “&lt;b&gt;”"),
        ("out=99&field=1-1-2-1.2", "99 has no seat"),
        ("field=1-1-2-1.2_2-1-2-1.", "1 is seated twice"),
        ("field=1-1-2-1.2_2-1-2-3.4.5", "damaged"),
        ("field=1-1-2-1.61", "damaged"),
        ("field=1-1-2-1.m", "damaged"),
        ("field=", "damaged"),
    ],
)
def test_a_bad_room_is_refused_with_the_cause(client, query, message):
    page = client.get(f"{ROOM}?{query}")
    assert page.status_code == 400
    assert message in page.text


@pytest.mark.parametrize(
    "text",
    [
        "1 -2.5\r\n\r\n3\t4",
        "1,-2.5\n3;4",
        "[[1, -2.5], [3, 4]]",
        "１　−２．５\n３、４",
        "[1 -2.5; 3 4]",
    ],
)
def test_a_matrix_is_read_however_it_is_typed(text):
    assert read_matrix(text).costs == [[1, -2.5], [3, 4]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n3", "Row 2 has a length of 1"),
        ("1 2\n3 <i>", "Row 2, column 2: “&lt;i&gt;”"),
        ("2,5\t1,000\n4\t3", "Row 1, column 2: “1,000” could be"),
        ("1 200\t2\n3\t4", "Row 1, column 1: “1 200”"),
        ("1\t2\n#N/A\t#N/A", "Row 2, column 1: “#N/A”"),
        ("1 2\nthree four", "Row 2, column 1: “three”"),
        ("nan", "Row 1, column 1"),
        (" ", "at least one number"),
        ("1 " * 13, "at most 12"),
    ],
)
def test_a_bad_matrix_is_refused_and_kept_in_the_box(client, text, message):
    page = client.get(STEPPER, query_string={"costs": text})
    assert page.status_code in (400, 413)
    assert message in page.text
    assert f">\n{html.escape(text)}</textarea>" in page.text


@pytest.mark.parametrize(("costs", "total"), [("5", "5"), ("0.1 9\n-1 0.2\n7 7", "0.3")])
def test_every_step_of_a_typed_matrix_is_drawn(client, costs, total):
    for step in range(12):
        page = client.get(STEPPER, query_string={"costs": costs, "step": step})
        assert page.status_code == 200
    assert link(page, 'id="least-total">(.*?)<') == total


def test_the_trap_example_does_trap_the_shortcut(client):
    page = client.get(link(client.get(STEPPER), r'href="([^"]*)"><b>A trap'))
    costs = read_matrix(re.search(r"<textarea.*?>(.*?)<", page.text, re.S)[1]).costs
    cover = hungarian(costs).steps[3]

    @cache
    def fewest_lines_by_shortcut(zeros):
        lines = [{z for z in zeros if z[axis] == n} for axis in (0, 1) for n in range(5)]
        most = [line for line in lines if len(line) == max(map(len, lines))]
        return 1 + min(fewest_lines_by_shortcut(zeros - line) for line in most) if zeros else 0

    assert len(cover.covered_rows + cover.covered_columns) == 4
    zeros = frozenset(map(tuple, np.argwhere(np.array(cover.matrix) == 0)))
    assert fewest_lines_by_shortcut(zeros) == 5


def test_a_trial_plays_every_policy_on_the_same_seeds_and_reports_progress():
    done, as_the_lab = [], {"servers": 2, "busts": 4, "time_limit": 0}
    result = trials.run(trials.Trial(30, 6, 4, "fair-blinds", seed=9), done.append)
    assert done == [0.25, 0.5, 0.75, 1]
    for index, policy in enumerate(result["policies"]):
        played = [
            simulate(policy, seed, players=30, seats=6, weights="fair-blinds", **as_the_lab)
            for seed in range(9, 13)
        ]
        expected = fmean(outcome.blind_change for outcome in played)
        assert result["measures"]["blind_change"]["means"][index] == expected


@pytest.mark.parametrize(
    ("form", "message"),
    [({"tournaments": "101"}, "from 2 to 100"), ({"preset": "x"}, "must be one of default")],
)
def test_a_bad_trial_is_refused_and_the_form_kept(client, form, message):
    token = csrf_token(client, SIMULATOR)
    page = client.post(SIMULATOR, data={"csrf_token": token, "players": "77"} | form)
    assert page.status_code == 400
    assert message in page.text
    assert 'value="77"' in page.text
