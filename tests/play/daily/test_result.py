import re
from html import unescape
from itertools import combinations

import networkx as nx

from tests.support.pages import game_id_in


def best_of(board, positions):
    graph = nx.Graph()
    graph.add_weighted_edges_from(
        (a, b, board.weights[a][b]) for a, b in combinations(positions, 2)
    )
    return sum(board.weights[a][b] for a, b in nx.max_weight_matching(graph))


def share_text(player):
    page = player.client.get("/daily").text
    return unescape(re.search(r'id="share-text"[^>]*>(.*?)</textarea>', page, re.S)[1])


def test_the_squares_tell_a_sound_pair_from_a_costly_one_and_name_no_card(player, new_player):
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
    assert player.get(f"/games/{game_id_in(board)}")["mode"] == "tactics"
