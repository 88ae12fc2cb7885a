"""The review of a game with the swap round, checked against a breadth-first search."""

import re
from functools import cache
from itertools import combinations

import pytest

from tests.play.review.test_every_sentence import words
from tests.play.review.test_practice import practise
from tests.support.brute_force import Moment, moments_of
from tests.support.finished_games import random_swap_games, store_game, store_trap_game
from tests.support.lab_pages import part_of
from tests.support.party import Room
from webapp.game.rules import MAX_MOVES, new_game, play
from webapp.play.review.par import review_par
from webapp.rosters import service as rosters

# Turn 3 is a slip. The flips end with the rows 0-1, 4-5 and 2-3, one swap from the target.
FLIPS = [2, 5, 0, 3, 0, 5, 0, 1, 4, 5]


def as_set(rows):
    return frozenset(map(frozenset, rows))


def trade(rows, a, b):
    return as_set([{a: b, b: a}.get(card, card) for card in row] for row in rows)


def score(board, rows):
    return sum(board.weights[a][b] for a, b in rows)


@cache
def distance(board, rows):
    reached, swaps = {rows}, 0
    pairs = list(combinations(range(len(board.cards)), 2))
    while all(score(board, each) < board.target for each in reached):
        reached, swaps = {trade(each, a, b) for each in reached for a, b in pairs}, swaps + 1
    return swaps


def swaps_of(game):
    """Each swap made: its cards, the rows before it, and whether it was hinted and undone."""
    made, standing, state, hinted = [], [], new_game(game.board, game.rules), False
    for move in game.moves:
        if move.action == "swap":
            layout = state.swap_round.layout
            rows = as_set(zip(layout[::2], layout[1::2], strict=True))
            made.append({"cards": (move.position, move.other), "rows": rows, "hinted": hinted})
            standing.append(made[-1])
        elif move.action == "undo":
            standing.pop()["undone"] = True
        state, hinted = play(state, move), move.action == "hint"
    return made


def last_seen(game, card, before):
    shown = [n for n, turn in enumerate(game.turns[: before - 1], 1) if card in turn[:2]]
    assert shown or card in game.board.opening
    return max(shown, default=0)


@pytest.fixture
def stored_games(site):
    head = rosters.choose(site)

    def store(count, size=8):
        games = random_swap_games(count, size, rosters.graph_of(site, head.revision_id))
        return [(game, store_game(site, game, head.key, head.revision_id)) for game in games]

    return store


def test_the_api_lists_the_slips_the_swaps_and_a_shortest_way(player, stored_games):
    totals = {"slips": 0, "swaps": 0, "shortest_way": 0}
    for game, game_id in stored_games(40):
        answer, board = player.get(f"/games/{game_id}/review"), game.board
        totals = {name: total + len(answer[name]) for name, total in totals.items()}
        assert {(t["verdict"], t["loss"]) for t in answer["turns"]} <= {
            (verdict, 0) for verdict in ("look", "slip", "sound", "fluke")
        }
        slips = [m for m in moments_of(game) if m.verdict == "slip"]
        for slip, m in zip(answer["slips"], slips, strict=True):
            assert (slip["turn"], slip["positions"]) == (m.number, list(m.pair))
            assert slip["seen_on"] == [last_seen(game, card, m.number) for card in m.pair]
            points, partner = board.weights[m.turn.first], slip["partner"]
            most = max(points[card] for card in m.seen & m.table)
            assert most == (points[partner["position"]] if partner else 0)
            assert not partner or partner["seen_on"] == last_seen(
                game, partner["position"], m.number
            )

        for told, made in zip(answer["swaps"], swaps_of(game), strict=True):
            after = score(board, trade(made["rows"], *made["cards"]))
            assert set(told["positions"]) == set(made["cards"])
            assert (told["score"], told["gain"]) == (after, after - score(board, made["rows"]))
            assert (told["after_hint"], told["undone"]) == (made["hinted"], "undone" in made)

        if answer["rows"]:
            rows = as_set(answer["rows"])
            assert len(answer["shortest_way"]) == distance(board, rows) == answer["fewest_swaps"]
            for swap in answer["shortest_way"]:
                rows = trade(rows, *swap["positions"])
                assert swap["score"] == score(board, rows)
            assert score(board, rows) == board.target
        if answer["over_par"] is not None:
            moves = len(answer["slips"]) + len(answer["swaps"]) + answer["hints"]
            assert answer["over_par"] == moves - answer["fewest_swaps"]
    assert min(totals.values()) > 40


def test_the_way_keeps_the_players_swaps_until_one_is_not_a_step_closer():
    partings = set()
    for game in random_swap_games(40):
        found, made = review_par(game), swaps_of(game)
        partings.add(found.parting)
        if found.parting and not any("undone" in swap for swap in made):
            swap = made[found.parting - 1]
            after = trade(swap["rows"], *swap["cards"])
            assert distance(game.board, after) >= distance(game.board, swap["rows"])
    assert {None, 1, 2} <= partings


def test_on_a_large_board_the_way_is_never_longer_than_the_players_own():
    for game in random_swap_games(12, size=20):
        found = review_par(game)
        assert len(found.way) <= game.fewest_swaps and found.way[-1].score == game.board.target
        assert game.over_par is None or len(found.way) <= game.swaps


def check_swap_words(said, board, made):
    before, after = made["rows"], trade(made["rows"], *made["cards"])
    was, now = distance(board, before), distance(board, after)
    away = f"The target is {'still' if now == was else 'then'} {now} swap{'s' * (now > 1)} away."
    verdict = "A step closer." if now < was else "A detour."
    expected = f"{verdict} {away}" if now else "That makes the target!"
    assert said == expected + " This swap was taken back." * ("undone" in made)


def check_slip_words(said, m):
    game, (first, second) = m.game, m.pair

    def seen(card):
        turn = last_seen(game, card, m.number)
        when = f"seen on turn {turn}" if turn else "face up at the start"
        return f"Card {card + 1} had been {when}."

    points = m.weights[first]
    best = max(sorted(m.seen & m.table), key=points.__getitem__)
    if points[best]:
        rest = f"Card {best + 1} pairs with card {first + 1}, for {points[best]}. {seen(best)}"
    elif m.table - m.seen:
        rest = f"No card seen by then pairs with card {first + 1}. Turning a new card is never"
    else:
        rest = f"Card {first + 1} had no partner left on the table."
    missed = f"On turn {m.number}, cards {first + 1} and {second + 1} did not pair."
    assert said.startswith(f"{missed} {seen(first)} {seen(second)} {rest}")


def test_each_sentence_is_true_and_none_speaks_of_a_loss(client, stored_games):
    for game, game_id in stored_games(12):
        made = swaps_of(game)
        slips = [m for m in moments_of(game) if m.verdict == "slip"]
        for index in range(max(1, len(made))):
            slip = slips[index % len(slips)] if slips else None
            query = {"step": index + 1, "turn": slip.number if slip else 0}
            page = client.get(f"/games/{game_id}/review", query_string=query).text
            text = words(page, r"<main.*?>(.*)</main>")
            assert not re.search(r"gambl|reach|cost|\blos[st]|mistake|short of", text, re.I)
            assert ("No slips" in text) == (bool(game.turns) and not slips)
            if made:
                said = words(page, r'id="swap-words".*?>(.*?)</p>')
                check_swap_words(said, game.board, made[index])
            if slip:
                said = words(page, r'id="slip-words".*?>(.*?)</div>')
                check_slip_words(said, Moment(game, slip.number))


def test_a_win_is_added_up_against_par(site, client):
    game_id = store_trap_game(site, [*FLIPS, (0, 4), "undo", "hint", (1, 2)], swaps=True)
    page = client.get(f"/games/{game_id}/review").text
    assert words(page, r'id="summary".*?>(.*?)</section>') == (
        "3 over par It can be done in 1 swap, so that is par. See where the ways part "
        "Swaps 2 + Slips 1 + Hints 1 = Moves 4"
    )
    assert "Weapon 0 Weapon 4 −90 taken back" in words(page, r'id="made-1".*?>(.*?)</a>')
    assert page.count("is-marked") == 4


def test_a_player_who_finished_at_once_is_shown_a_way_and_no_par(site, client):
    page = client.get(f"/games/{store_trap_game(site, [*FLIPS, 'finish'], swaps=True)}/review").text
    assert part_of(page, "headline").startswith("2 pairs made!")
    assert not re.search(r"\bpar\b|star", words(page, r"<main.*?>(.*)</main>").replace("start", ""))
    assert 'id="way"' in page and 'id="made"' not in page


@pytest.mark.parametrize(
    ("query", "status"),
    [("step=2", 200), ("step=3", 404), ("step=0", 404), ("turn=5", 200), ("turn=6", 404)],
)
def test_only_steps_and_turns_of_the_game_have_a_page(site, client, query, status):
    game_id = store_trap_game(site, [*FLIPS, (1, 2)], swaps=True)
    assert client.get(f"/games/{game_id}/review?{query}").status_code == status


def test_the_longest_game_makes_a_page_of_the_usual_size(site, client):
    sizes = []
    for repeats in 10, (MAX_MOVES - len(FLIPS)) // 4:
        moves = [*[0, 5] * repeats, *FLIPS, *[(0, 4)] * 2 * repeats, "finish"]
        game_id = store_trap_game(site, moves, swaps=True)
        page = client.get(f"/games/{game_id}/review?step={repeats}&turn={repeats}").text
        assert f"Swap {repeats} of {2 * repeats}" in page
        sizes.append(len(page))
    assert sizes[1] < 1.05 * sizes[0]


def test_trying_the_swaps_again_begins_with_the_same_rows_and_no_slips(player, stored_games):
    for game, game_id in stored_games(4):
        if not game.fewest_swaps:
            continue
        view = practise(player, game_id, "face-up")
        assert (view["phase"], view["practice"], view["slips"]) == ("swap", True, 0)
        assert view["fewest_swaps"] == game.fewest_swaps
        assert player.game.board.cards == tuple(game.board.cards[c] for c in game.swap_round.start)


def test_a_game_that_began_in_rows_has_no_flips_to_replay(player, stored_games):
    game, game_id = stored_games(4)[-1]
    page = player.client.get(f"/games/{game_id}/review").text
    assert game.board.in_rows and 'id="face-up"' in page
    assert 'id="from-start"' not in page and "slip" not in part_of(page, "live").lower()
    assert player.post_form(f"/games/{game_id}/retry").status_code == 404


def test_replaying_from_a_slip_keeps_the_swap_round(site, player):
    game_id = store_trap_game(site, [*FLIPS, "finish"], swaps=True)
    view = practise(player, game_id, "retry", turn=3)
    assert (view["phase"], view["slips"], view["practice"]) == ("flip", 0, True)


def test_a_party_game_has_its_review_once_the_round_has_ended(new_player):
    room = Room(new_player, ["Ann", "Bo"], {"rounds": 2})
    room.start()
    quitter = room.guests[0]
    quitter.do("finish")
    game, review = f"/games/{quitter.id}", f"/games/{quitter.id}/review"
    assert review not in quitter.client.get(game).text
    assert "until the party" in quitter.get(review, 403)["error"]
    assert quitter.post_form(f"{game}/face-up").status_code == 403
    room.do("bell")
    assert review in quitter.client.get(game).text
    page = quitter.client.get(review).text
    assert "A shortest way" in page and "Only you can open" not in page
