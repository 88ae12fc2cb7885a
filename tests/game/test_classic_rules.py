import pytest

from tests.support.rosters import roster_of
from webapp.core.errors import InputError
from webapp.game.board import Board
from webapp.game.rules import MAX_MOVES, MODES, Game, IllegalMove, Move, play
from webapp.game.view import view_of

# A path 0 - 1 - 2 - 3 whose middle pair is worth more than the two outer ones together.
CARDS = list(roster_of(["ax1", "by1", "cy2", "dz2"]).cards.values())
BOARD = Board.solve(CARDS, [[0, 10, 0, 0], [10, 0, 50, 0], [0, 50, 0, 10], [0, 0, 10, 0]])


def after(*positions):
    game = Game(BOARD, MODES["classic"])
    for position in positions:
        game = play(game, Move("flip", position))
    return game


def states(game):
    return [card.state for card in view_of(game).cards]


def test_the_best_score_may_leave_cards():
    assert (BOARD.target, BOARD.best_clear) == (50, 20)


def test_a_pair_is_taken_at_once_and_names_what_matched():
    view = view_of(after(0, 1))
    assert (view.score, view.turns, view.over) == (10, 1, False)
    assert [(pair.positions, pair.shared) for pair in view.pairs] == [((0, 1), ("special",))]


def test_a_miss_stays_up_until_the_next_flip_which_may_be_one_of_the_two():
    assert states(after(0, 2)) == ["up", "down", "up", "down"]
    assert states(after(0, 2, 2)) == ["down", "down", "up", "down"]


def test_the_game_ends_when_no_pair_is_left_and_shows_the_stranded_cards():
    view = view_of(after(1, 2))
    assert (view.over, view.share) == (True, 100)
    assert [(card.position, card.card) for card in view.stranded] == [(0, CARDS[0]), (3, CARDS[3])]


def test_a_view_holds_nothing_of_a_face_down_card():
    shown = repr(view_of(after(0)))
    assert [card.weapon.name in shown for card in CARDS] == [True, False, False, False]


@pytest.mark.parametrize(
    ("before", "move"),
    [
        ((0,), Move("flip", 0)),
        ((0, 1), Move("flip", 1)),
        ((1, 2), Move("flip", 0)),
        ((), Move("take")),
        ((0, 2) * (MAX_MOVES // 2), Move("flip", 0)),
    ],
    ids=["same card", "taken card", "game over", "no offer", "endless game"],
)
def test_illegal_moves_are_refused(before, move):
    with pytest.raises(IllegalMove):
        play(after(*before), move)


@pytest.mark.parametrize("move", [Move("flip"), Move("flip", -1), Move("flip", 4), Move("peek", 0)])
def test_a_malformed_move_is_another_error_than_an_illegal_one(move):
    with pytest.raises(InputError) as caught:
        play(after(), move)
    assert not isinstance(caught.value, IllegalMove)
