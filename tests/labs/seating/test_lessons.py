"""What the lab sets out to show, it shows."""

import html
import random
import re
from dataclasses import replace
from itertools import permutations
from urllib.parse import urlencode

import pytest
from scipy import stats

from tests.support.pages import forms_in
from tests.support.rosters import seed_graph
from webapp.core.assignment import hungarian
from webapp.core.seating import PRESETS
from webapp.labs.seating import matrices, room, trials
from webapp.web.drawing.chart_geometry import interval


@pytest.mark.parametrize("seed", range(10))
def test_two_teams_total_the_same_by_assignment_by_matching_and_by_trying_all(seed):
    graph = seed_graph()
    chosen = matrices.named_teams(graph, ",".join(matrices.draw_teams(graph, random.Random(seed))))
    most = max(
        sum(row[column] for row, column in zip(chosen.points, order, strict=True))
        for order in permutations(range(4))
    )
    cost = hungarian(matrices.of_teams(chosen, "abcdefgh").costs).cost
    assert 4 * chosen.highest - cost == chosen.best == most > 0


def test_the_teams_page_ends_on_that_total_and_names_a_bad_link(client):
    address = client.get("/labs/seating/teams").location
    page = client.get(f"{address}&step=99").text
    by_assignment, by_matching = re.search(r"= (\d+) points.*finds (\d+)", page).groups()
    assert by_assignment == by_matching and 'id="assignment"' in page
    assert "no weapon called" in client.get(f"{address}x").text
    assert "take 8 different" in client.get("/labs/seating/hungarian?teams=a,b").text


@pytest.mark.parametrize(
    ("preset", "measure", "change"),
    [
        ("few-hops", "server_hops", -2),
        ("button-pull", "late_position", 2),
        ("blinds-pull", "into_blinds", 1),
        ("short-stacks", "into_blinds", 1),
    ],
)
def test_each_preset_shows_its_effect_in_the_opening_room(preset, measure, change, monkeypatch):
    monkeypatch.setattr(room, "SOLVER_SECONDS", 30)
    usual, pulled = (
        getattr(replace(room.opening(), weights=PRESETS[name]).compare({})["fair"], measure)
        for name in ("default", preset)
    )
    assert pulled - usual == change


@pytest.mark.parametrize(
    ("preset", "measure", "sign"),
    [("few-hops", "server_hops", -1), ("button-pull", "late_position", 1)],
)
def test_a_preset_shows_in_the_simulator_as_it_opens(preset, measure, sign):
    result = trials.run(trials.Trial(preset=preset), lambda _: None)
    (_, tda, fair), [usual] = (result[part][measure]["means"] for part in ("measures", "usual"))
    assert sign * (fair / tda - 1) > 0.2 and sign * (fair / usual - 1) > 0.1


@pytest.mark.parametrize("values", [[4, 5], [1, 5, 2, 8, 3]])
def test_margins_are_students(values):
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert trials.margin(values) == pytest.approx((high - low) / 2)


def test_an_interval_stays_within_what_is_possible():
    assert interval(0.5, trials.margin([0, 1]), ".0%") == "(0%–100%)"
    assert interval(4.5, trials.margin([4, 5]), ".1f") == "(0.0–10.9)"


def test_an_arriving_player_is_who_a_click_on_their_seat_is_about(client):
    page, moves = client.get("/labs/seating/room").text, room.opening().plan("fair").moves
    arrivals = re.findall(r'<label for="out-(\d+)".*?data-arriving.*?>(\d+)<', page, re.S)
    assert sorted(arrivals) == sorted((move.player, move.player) for move in moves)


@pytest.mark.parametrize("seed", range(3))
def test_the_address_holds_the_room_after_any_actions(client, seed):
    def shown(page):
        return re.search(r'<div id="room">.*</section>', page, re.S)[0]

    def resent(page):
        """What the room's form sends as it stands, which htmx makes the address."""
        [(action, values), *_] = forms_in(page)
        out = re.findall(r'name="out" value="(\d+)"[^>]* checked>', page)
        own = {name: value for name, value in values.items() if name not in ("out", "seed")}
        room_seed = re.search(r'<input type="hidden" name="seed" value="(\d+)"', page)[1]
        return client.get(f"{action}?{urlencode(own | {'out': out, 'seed': room_seed}, True)}").text

    rng, page = random.Random(seed), client.get("/labs/seating?policy=tda").text
    for _ in range(4):
        links = re.findall(r'href="(/labs/seating/room\?[^"]+)"', page)
        page = client.get(html.unescape(rng.choice(links))).text
        facts = r'class="policy-cost">.*|data-(?:leaving|arriving).*|players? left'
        assert re.findall(facts, shown(resent(page))) == re.findall(facts, shown(page))
