"""Statistics of par, the ladder, the Run and missed ideas, and the idea behind a mistake."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.rosters import seed_graph
from tests.support.runs import miss_board, play_run
from webapp.game.board import Board
from webapp.game.ideas import Idea, Mistake, first_mistake
from webapp.game.rules import MODES, Action, Game, Move, play, replay
from webapp.play.results.store import Result
from webapp.play.statistics.service import Finished, Mistakes


def figure(page, name):
    return re.search(rf'<b id="{name}">([^<]*)', page)[1]


def test_a_newcomer_has_no_figures_yet(player):
    page = player.client.get("/statistics").text
    assert [figure(page, name) for name in ("par-rate", "ladder-stars", "best-run")] == list("–0–")
    assert set(player.get("/statistics")["missed_ideas"].values()) == {0}


@pytest.mark.database
def test_par_counts_finished_games_with_the_swap_round_but_no_practice(player):
    for ending in "par", "hint", "finish", "unfinished":
        player.start("classic", swaps=True)
        player.fall_short()
        if ending in ("hint", "finish"):
            player.do(ending)
        if ending in ("par", "hint"):
            player.swap_to_target()
    for _ in "ranked", "practice":
        player.play_daily()
    for options in {"mode": "classic"}, {"mode": None, "level": 23}:
        player.start(**options)
        player.take_best()
    player.id = player.post_form(f"/games/{player.id}/retry").location.rpartition("/")[2]
    player.take_best()
    figures, page = player.get("/statistics"), player.client.get("/statistics").text
    assert (figures["par_stars"], figures["ladder_stars"]) == ([3, 1, 0, 3, 3], 3)
    assert (figure(page, "par-rate"), figure(page, "dailies-at-par")) == ("60%", "1")


def test_the_rate_of_par_forgets_games_more_than_ten_back():
    at_par = Result("", "", 100, 100, 6, 1, 0, False, None)
    games = Finished([replace(at_par, over_par=2)] * 2 + [at_par] * 10)
    assert games.par_rates[:4] == [0, 0, 33, 50] and games.par_rates[-3:] == [80, 90, 100]


@pytest.mark.database
def test_mistakes_on_levels_and_in_the_run_lead_to_the_commonest_ideas_chapter(player):
    player.start(None, level=10)
    miss_board(player)
    missed = [first_mistake(player.game).idea]
    while player.game.taken:
        player.do("undo")
    player.take_best()
    boards = play_run(player, "+---")["boards"][1:]
    missed += [player.get(f"/games/{board['game']}")["mistake"]["idea"] for board in boards]
    figures, page = player.get("/statistics"), player.client.get("/statistics").text
    assert +Counter(figures["missed_ideas"]) == Counter(missed) and figures["best_run"] == 1
    linked = re.findall(r'class="missed-idea".*?href="/ladder#chapter-(\w+)"', page, re.S)
    assert set(linked) == {i for i in missed if missed.count(i) == max(map(missed.count, missed))}
    assert "latest 5 face-up boards" in page


def test_ideas_that_are_missed_equally_often_are_all_named():
    counts = dict(zip(Idea, (1, 2, 0, 2, 0), strict=True))
    assert Mistakes(9, counts).commonest == [Idea.WORTH_BOTH, Idea.ODD_GROUP]


@pytest.mark.parametrize(
    ("points", "idea"),
    [
        ({(0, 1): 40, (1, 2): 30, (2, 3): 40}, Idea.ONE_PARTNER),
        ({(0, 1): 40, (1, 2): 60, (2, 3): 40}, Idea.TRAP),
        ({(0, 1): 99, (1, 2): 30, (2, 3): 30, (0, 3): 30}, Idea.WORTH_BOTH),
        ({(0, 1): 50, (1, 2): 40, (2, 3): 50, (0, 3): 40}, Idea.SWAP),
    ],
)
def test_a_wrong_pair_is_put_down_to_the_idea_that_rules_it_out(points, idea):
    weights = tuple(
        tuple(points.get((min(a, b), max(a, b)), 0) for b in range(4)) for a in range(4)
    )
    target = points[0, 1] + points[2, 3]
    board = Board(tuple(seed_graph().cards[:4]), weights, ((0, 1), (2, 3)), target, target)
    right = replay(board, MODES["puzzle"], [Move(Action.FLIP, card) for card in range(4)])
    assert first_mistake(right) is None
    wrong = play(play(Game(board, MODES["puzzle"]), Move(Action.FLIP, 1)), Move(Action.FLIP, 2))
    assert first_mistake(wrong) == Mistake((1, 2), idea)
