import random
import re
from dataclasses import replace
from itertools import combinations

import networkx as nx
import pytest

from tests.support.rosters import seed_graph
from webapp.admin.editing.subjects import PartBonus
from webapp.admin.tuning.oddities import oddities
from webapp.admin.tuning.playtest import Measure, playtest, shifts, trap_chance
from webapp.game.deal import deal
from webapp.game.graph import RosterGraph
from webapp.game.scoring import KIND_SLOTS, shared_slots
from webapp.rosters.service import SEED_NAMES


@pytest.fixture
def few_sample_boards():
    """Keep the real number of boards, since these tests are about the figures."""


def tuned(bonuses=None, **points):
    roster = seed_graph("splatoon2").roster
    for part, bonus in (bonuses or {}).items():
        roster = PartBonus(*part.split(":")).changed(roster, {"bonus": bonus})
    return RosterGraph(replace(roster, fixed_points=points))


def fix(admin, kind, points):
    return admin.form("/scores", f"kind-{[*KIND_SLOTS].index(kind) + 1}").send(points=points)


def finding(page):
    return re.search(r'playtest-finding">(.*?)</p>', page.text)[1]


def bonuses_of(workspace):
    parts = workspace().roster.parts
    return {f"{slot}:{p.key}": p.bonus for slot in parts for p in parts[slot].values() if p.bonus}


def test_traps_agree_with_networkx():
    rng, chances = random.Random(0), set()
    for _ in range(30):
        board = deal(seed_graph("splatoon2"), 8, rng)
        graph = nx.Graph()
        for a, b in combinations(range(8), 2):
            graph.add_edge(a, b, weight=board.weights[a][b])
        top, traps = max(map(max, board.weights)), []
        for a, b in (edge for edge in graph.edges if graph.edges[edge]["weight"] == top):
            rest = nx.max_weight_matching(graph.subgraph(set(graph) - {a, b}))
            traps.append(top + sum(board.weights[x][y] for x, y in rest) < board.target)
        assert trap_chance(board) == pytest.approx(sum(traps) / len(traps))
        chances.add(trap_chance(board))
    assert {0, 1} < chances


def test_doubling_every_kind_changes_only_the_target():
    before = seed_graph("splatoon2")
    after = tuned(
        **{key: 2 * kind.points for key, kind in before.scoring.kinds.items() if kind.count}
    )
    old, new = playtest(before, 12), playtest(after, 12)
    assert [shift.measure for shift in shifts(old, new)] == [Measure.TARGET]
    assert old.mean(Measure.RANDOM) < old.mean(Measure.GREEDY) < old.mean(Measure.CAREFUL) < 100
    assert old.commonest == [37, 38]
    assert 100 * old.spread([37, 39])[0] == pytest.approx(old.mean(Measure.SAMENESS))


def test_the_ordinary_player_makes_par_more_often_on_smaller_boards():
    small, usual = (playtest(seed_graph("splatoon2"), size).mean(Measure.PAR) for size in (6, 12))
    assert 35 <= usual <= 65 < small


def test_the_sentence_says_what_changed_and_only_that(admin):
    assert re.search(r"8\d% of pairs are worth 37 or 38", finding(admin.get("/playtest")))
    admin.form("/weapons/52-gal", "edit").send(retire="yes")
    admin.edit("96-gal", sub="Torpedo")
    assert "no measurable difference" in finding(admin.get("/playtest"))
    fix(admin, "main", 200)
    said = finding(admin.get("/playtest"))
    before, after = re.search(r"random player’s share goes from (\d+)% to (\d+)%", said).groups()
    assert int(after) < int(before) - 5
    for page in "/scores", "/review":
        assert 'hx-get="/admin/rosters/splatoon2/playtest"' in admin.get(page).text


@pytest.mark.parametrize("key", SEED_NAMES)
def test_the_shipped_points_make_sense(key):
    assert not oddities(seed_graph(key))


def test_main_alone_over_all_three_is_warned_of(admin):
    fix(admin, "main", 120)
    warning = "only Main scores 120, more than the 99 of one that shares Main + Sub + Special"
    assert warning in admin.get("/scores").text
    review = admin.get("/review").text
    assert warning in review and "Safe to publish" not in review


@pytest.mark.parametrize(("bonus", "low"), [(70, 99), (-50, 25)])
def test_a_bonus_is_named_where_it_inverts_real_pairs(bonus, low):
    graph = tuned({"sub:splat-bomb": bonus})
    [found] = oddities(graph).inversions
    assert (found.part.key, found.low) == ("splat-bomb", low)
    real = {
        (shared_slots(a, b), graph.scoring.points(a, b)) for a, b in combinations(graph.cards, 2)
    }
    assert {(found.fewer, found.high), (found.more, found.low)} <= real


def test_equal_points_for_everything_are_warned_of():
    assert oddities(tuned(**dict.fromkeys(KIND_SLOTS, 10))).flat_points == 10


def test_suggested_bonuses_are_shown_first_and_spread_the_points(admin, workspace):
    page = admin.get("/scores/suggestion")
    assert not workspace().has_draft
    after, before = re.search(r"cover (\d+)% of pairs instead of (\d+)%", finding(page)).groups()
    assert int(before) > 80 and int(after) < 40
    form = admin.form(page, "suggestion")
    assert len(str(form.values)) < 500  # nothing for each part, which a large roster could not send
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    graph, bonuses = workspace().graph, bonuses_of(workspace)
    by_carriers = {
        len(cards): bonuses.get(f"sub:{key}", 0)
        for (slot, key), cards in graph.groups.items()
        if slot == "sub"
    }
    assert (by_carriers[18], by_carriers[9], by_carriers[4]) == (0, 10, 22)
    assert not oddities(graph) and workspace().head.number == 1
    assert "already as suggested" in admin.get("/scores/suggestion").text


def test_a_suggestion_does_not_replace_a_bonus_that_it_did_not_show(admin, workspace):
    form = admin.form("/scores/suggestion", "suggestion")
    admin.form("/scores", "new-bonus").send(part="sub:torpedo", bonus=3)
    refused = form.send()
    assert (refused.status_code, bonuses_of(workspace)) == (409, {"sub:torpedo": 3})
    assert "This replaces 1 bonus" in refused.text
    admin.form(refused, "suggestion").send()
    assert bonuses_of(workspace)["sub:torpedo"] > 3


def test_a_suggestion_that_has_changed_is_shown_again(admin, workspace):
    form = admin.form("/scores/suggestion?strength=20", "suggestion")
    admin.edit("96-gal", sub="Torpedo")
    assert (form.send().status_code, bonuses_of(workspace)) == (409, {})


def test_an_empty_roster_has_nothing_to_test_or_suggest(admin):
    admin.roster = admin.form("/admin", "create").send(name="Empty").location.split("/")[-1]
    assert "cannot deal any board" in admin.get("/playtest").text
    assert admin.get("/scores/suggestion").status_code == 200
