"""The swap round: its rules, par, and the fewest swaps against a breadth-first search."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from tests.support.finished_games import TRAP
from tests.support.rosters import seed_graph
from webapp.core.errors import InputError
from webapp.core.matching import best_matching
from webapp.game.deal import board_of, deal, deal_with_opening
from webapp.game.graph import RosterGraph
from webapp.game.players import ORDINARY_PERSON, RANDOM_PERSON, simulate_person
from webapp.game.rules import IllegalMove, Mode, Move, par_stars, play, replay, rules_of
from webapp.game.swaps import score_of, shortest_way, swapped
from webapp.game.view import view_of
from webapp.play.games.store import decode_moves, encode_moves

RULES = rules_of(Mode.CLASSIC, swaps=True)
# The best pairs are 0-2, 1-3 and 4-5, for 120. These flips take 0-1 and 3-4, for 100.
BOARD = board_of(RosterGraph(TRAP), range(6))
SHORT = "0 1 3 4"


def after(moves, board=BOARD):
    return replay(board, RULES, decode_moves(moves))


def fewest_by_search(points, layout):
    def score(rows):
        return sum(points[a][b] for a, b in rows)

    start = frozenset(map(frozenset, zip(layout[::2], layout[1::2], strict=True)))
    target, level, seen, depth = best_matching(points).weight, {start}, {start}, 0
    while all(score(rows) < target for rows in level):
        level = {
            rows - {one, other} | {frozenset(new), (one | other) - set(new)}
            for rows in level
            for one, other in combinations(rows, 2)
            for new in ((min(one), card) for card in other)
        } - seen
        seen, depth = seen | level, depth + 1
    return depth


def follow(points, layout, way):
    for a, b in way:
        assert layout.index(a) // 2 != layout.index(b) // 2
        layout = swapped(layout, a, b)
    return score_of(points, layout)


def random_points(size, rng):
    """Few different weights give many best matchings, and a low density leaves cards unpaired."""
    density, values = rng.choice((0.2, 0.4, 0.8)), rng.choice(((1,), (1, 2), (3, 4, 9)))
    edges = {
        pair: rng.choice(values) for pair in combinations(range(size), 2) if rng.random() < density
    }
    cards = range(size)
    return tuple(tuple(edges.get((min(a, b), max(a, b)), 0) for b in cards) for a in cards)


@pytest.mark.parametrize(("size", "count"), [(4, 30), (6, 60), (8, 60), (10, 30), (12, 3)])
def test_the_shortest_way_is_as_short_as_a_breadth_first_search_finds(size, count):
    rng = random.Random(size)
    for index in range(count):
        dealt = size > 4 and index % 2 == 0
        points = deal(seed_graph(), size, rng).weights if dealt else random_points(size, rng)
        layout = tuple(rng.sample(range(size), size))
        way = shortest_way(points, layout)
        assert follow(points, layout, way) == best_matching(points).weight
        assert len(way) == fewest_by_search(points, layout)


@pytest.mark.parametrize("size", [14, 16, 20, 24])
def test_hints_alone_reach_the_target_and_up_to_16_cards_in_the_fewest_swaps(size):
    rng = random.Random(size)
    for _ in range(4):
        board = replace(deal(seed_graph(), size, rng), in_rows=True)
        game = after("", board)
        way = shortest_way(board.weights, game.swap_round.layout)
        assert follow(board.weights, game.swap_round.layout, way) == board.target
        while not game.over:
            game = play(game, Move("hint"))
            a, b = view_of(game).swap_round.hinted
            game = play(game, Move("swap", a, other=b))
        assert game.swaps == game.fewest_swaps if size <= 16 else game.swaps < size // 2


def test_flips_that_fall_short_turn_the_cards_up_in_rows():
    view = view_of(after(SHORT))
    assert not view.over and view.score == 100 and view.par.fewest_swaps == 2
    assert [(row.positions, row.points) for row in view.rows] == [
        ((0, 1), 50),
        ((3, 4), 50),
        ((2, 5), 0),
    ]
    assert all(card.card and card.state == "up" for card in view.cards)
    assert (view.reach, view.loss, view.shortfall) == (None, 0, None)


def test_flips_that_reach_the_target_end_the_game_at_par():
    game = after("0 2 1 3 4 5")
    assert game.over and (game.fewest_swaps, game.over_par, game.swap_round) == (0, 0, None)


@pytest.mark.parametrize(
    ("moves", "over_par"),
    [
        (f"{SHORT} 1-2 1-4", 0),
        (f"0 5 {SHORT} 1-2 1-4", 0),  # A miss that shows a new card is free.
        (f"0 5 0 5 {SHORT} 1-2 1-4", 1),
        (f"{SHORT} 0-5 undo 1-2 1-4", 1),
        (f"{SHORT} hint hint 1-2 1-4", 1),
        (f"{SHORT} hint 1-2 hint 1-4", 2),
    ],
)
def test_over_par_counts_slips_hints_and_spare_swaps(moves, over_par):
    game = after(moves)
    assert game.over and game.score == 120 and game.over_par == over_par
    assert encode_moves(game.moves) == moves


def test_the_opening_counts_as_seen():
    assert after("0 5", replace(BOARD, opening=(0, 5))).slips == 1


def test_finishing_keeps_the_best_rows_so_far():
    game = after(f"{SHORT} 0-5")
    assert game.score < game.best_score == 100
    game = play(game, Move("finish"))
    assert game.over and game.score == 100 and game.over_par is None
    assert sum(row.points for row in view_of(game).rows) == 100


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ("0-1", IllegalMove),
        ("finish", IllegalMove),
        ("hint", IllegalMove),
        (f"{SHORT} 0-1", IllegalMove),
        (f"{SHORT} 2", IllegalMove),
        (f"{SHORT} undo", IllegalMove),
        (f"{SHORT} finish 1-2", IllegalMove),
        (f"{SHORT} 0-5 finish undo", IllegalMove),
        (f"{SHORT} 2-2", InputError),
        (f"{SHORT} 2-6", InputError),
    ],
)
def test_a_move_that_does_not_fit_is_refused(moves, error):
    with pytest.raises(InputError) as refusal:
        after(moves)
    assert refusal.type is error


@pytest.mark.parametrize(
    ("over_par", "assisted", "stars"),
    [(None, False, 0), (0, False, 3), (1, False, 2), (3, False, 2), (4, False, 1), (0, True, 1)],
)
def test_stars(over_par, assisted, stars):
    assert par_stars(over_par, assisted) == stars


def test_an_ordinary_person_wins_every_board_and_often_makes_par():
    rng = random.Random(1)
    boards = [deal_with_opening(seed_graph(), 12, rng) for _ in range(60)]
    ordinary, blind = (
        [simulate_person(board, RULES, person, rng).over_par for board in boards]
        for person in (ORDINARY_PERSON, RANDOM_PERSON)
    )
    assert None not in ordinary
    assert ordinary.count(0) >= 20 and blind.count(0) <= 3
