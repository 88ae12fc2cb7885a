import re
from html import unescape
from itertools import combinations

import networkx as nx
import pytest

from tests.support.games import deal_old_daily
from tests.support.pages import game_id_in
from webapp.play.daily import standings
from webapp.play.games import service as games
from webapp.site.visitor import Visitor


def best_of(board, positions):
    graph = nx.Graph()
    graph.add_weighted_edges_from(
        (a, b, board.weights[a][b]) for a, b in combinations(positions, 2)
    )
    return sum(board.weights[a][b] for a, b in nx.max_weight_matching(graph))


def share_text(player):
    page = player.client.get("/daily").text
    return unescape(re.search(r'id="share-text"[^>]*>(.*?)</textarea>', page, re.S)[1])


def test_the_squares_tell_a_sound_pair_from_a_costly_one_and_name_no_card(player, new_player, site):
    deal_old_daily(site)
    player.start("daily")
    board = player.game.board
    costly = next(
        (a, b)
        for a, b in combinations(range(12), 2)
        if 0 < board.weights[a][b] < board.target - best_of(board, set(range(12)) - {a, b})
    )
    player.miss()
    player.flip(*costly, *costly)
    player.do("take")
    player.run_out()
    text = share_text(player)
    assert text.splitlines()[2].startswith("⬛🟨🟥") and player.id not in text
    assert not any(card.weapon.name in text for card in board.cards)
    careful = new_player()
    careful.play_daily(misses=1)
    assert share_text(careful).splitlines()[2] == "⬛" + "🟩" * 6


def test_the_result_offers_the_review_and_a_practice_board(player):
    player.play_daily()
    page = player.client.get("/daily").text
    [review] = re.findall(r'id="review"[^>]* href="([^"]+)"', page)
    assert player.client.get(review).status_code == 200
    action, mode = re.search(r'"practice-board".*formaction="(.+?)".*value="(\w+)"', page).groups()
    board = player.client.get(player.post_form(action, mode=mode).location).text
    assert player.get(f"/games/{game_id_in(board)}")["mode"] == "classic"


def test_the_share_text_has_the_number_the_stars_and_a_line_for_each_round(player, site):
    deal_old_daily(site, swap_round=True)
    assert player.start("daily")["number"] == 76
    player.miss(), player.miss()
    view = player.take_highest()
    player.do("hint"), player.do("hint")
    player.swap_to_target()
    par, text = view["fewest_swaps"], share_text(player)
    title, moves, flips, swaps, link = text.splitlines()
    assert (title, moves) == ("Inkmatch #76 ★☆☆", f"{par + 2} moves, par {par}.")
    assert flips == "⬛🟧" + "🟩" * len(view["pairs"])
    assert re.fullmatch(f"🟪[🟦⬜]{{{par - 1}}}🟦", swaps) and link.endswith("/daily")
    assert not any(card.weapon.name in text for card in player.game.board.cards)


@pytest.mark.database
def test_ranks_go_by_score_then_par_then_moves(new_player, site):
    deal_old_daily(site, swap_round=True)
    players = gives_up, slips, swaps, flips = [new_player() for _ in range(4)]
    for player in players:
        player.start("daily")
    gives_up.take_highest(), gives_up.do("finish")
    slips.miss(), slips.miss(), slips.take_best()
    swaps.miss(), swaps.take_highest(), swaps.swap_to_target()
    flips.take_best()
    own = [next(p for p in each.get("/leaderboard")["places"] if p["yours"]) for each in players]
    assert [(place["rank"], place["over_par"]) for place in own] == [
        (4, None),
        (3, 1),
        (2, 0),
        (1, 0),
    ]
    visitor = Visitor(games.load(site, slips.id).player, "")
    assert standings.leaderboard(site, visitor, limit=1).own.rank == 3


def test_a_day_dealt_before_the_swap_round_keeps_its_rules_and_the_streak_goes_on(
    player, site, clock
):
    deal_old_daily(site)
    view = player.start("daily")
    assert (view["phase"], view["turns_left"]) == (None, 12)
    player.take_best()
    clock.time += 86400
    view = player.start("daily")
    assert (view["phase"], view["turns_left"]) == ("flip", None)
    player.take_best()
    assert player.get("/statistics")["streak"] == 2
    assert player.start("daily", day="2027-01-15")["phase"] is None
