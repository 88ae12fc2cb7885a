import random
from contextlib import suppress

import pytest

from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import board_of
from webapp.game.graph import RosterGraph
from webapp.game.mode_deals import deal_for
from webapp.game.rules import MODES, Action, Game, IllegalMove, Move, play, replay
from webapp.game.view import Conditions, view_of
from webapp.play.games.store import decode_moves, encode_moves
from webapp.play.review.analysis import review

# 0-1-2-3 is a path whose middle pair is the highest, and 4-5 stands apart.
KITS = ["ax1", "bx2", "by2", "cy3", "dz4", "ez5"]
POINTS = {"sub": 10, "main+special": 15}
BOARD = board_of(RosterGraph(roster_of(KITS, fixed_points=POINTS)), range(6))


def after(mode, moves):
    return replay(BOARD, MODES[mode], decode_moves(moves))


def test_a_pair_in_tactics_is_offered_and_scores_only_when_taken():
    offered = after("tactics", "1 2")
    assert (offered.offer, offered.score, offered.turns_left) == (15, 0, 5)
    assert after("tactics", "1 2 take").score == 15
    left = after("tactics", "1 2 leave")
    assert (left.offer, left.score, left.face_up, left.turns_left) == (None, 0, (1, 2), 5)


def test_flipping_on_leaves_the_offer():
    game = after("tactics", "1 2 1")
    assert (game.offer, game.first, game.score) == (None, 1, 0)


@pytest.mark.parametrize(
    ("last_turn", "score", "over"),
    [("0 1", 0, False), ("0 1 take", 10, True), ("0 1 leave", 0, True), ("0 5", 0, True)],
)
def test_the_last_turns_offer_can_still_be_taken(last_turn, score, over):
    game = after("tactics", "0 4 " * 5 + last_turn)
    assert (game.turns_left, game.score, game.over) == (0, score, over)
    assert view_of(game).ending == ("no_turns" if over else None)
    assert view_of(game).stranded == ()


@pytest.mark.parametrize(
    ("mode", "moves", "words"),
    [
        ("tactics", "take", "No pair"),
        ("tactics", "0 4 leave", "No pair"),
        ("tactics", "1 2 leave take", "No pair"),
        ("tactics", "1 2 0 take", "No pair"),
        ("tactics", "0 4 " * 5 + "0 1 2", "No turns"),
        ("tactics", "0 1 take undo", "need every card to be face up"),
        ("daily", "hint", "need every card to be face up"),
        ("classic", "resign", "for two"),
        ("puzzle", "undo", "no card or pair"),
        ("puzzle", "0 1 2 3 4 5 undo", "over"),
        ("versus", "claim:0", "your turn"),
        ("versus", "resign:1 0", "over"),
    ],
)
def test_a_move_that_the_mode_forbids_is_refused(mode, moves, words):
    game = after(mode, " ".join(moves.split()[:-1]))
    with pytest.raises(IllegalMove, match=words):
        play(game, decode_moves(moves)[-1])


def test_a_puzzle_shows_every_card_and_what_the_chosen_one_would_score():
    view = view_of(after("puzzle", "1"))
    assert all(card.card and card.state == "up" for card in view.cards)
    assert [card.worth for card in view.cards] == [10, 0, 15, 0, 0, 0]


def test_undo_puts_back_the_chosen_card_and_then_the_last_pair():
    assert after("puzzle", "1 2 0 undo").taken == {1, 2}
    game = after("puzzle", "4 5 0 3 0 1 undo")
    assert (game.taken, game.score, len(game.turns)) == ({4, 5}, 10, 2)
    assert after("puzzle", "4 5 0 3 undo").turns == ()


def test_a_puzzle_that_ended_short_keeps_its_answer_and_can_be_undone():
    stuck = after("puzzle", "4 5 1 2")
    assert stuck.over and view_of(stuck).best_pairs == ()
    solved = after("puzzle", "4 5 1 2 undo 0 1 2 3")
    assert (solved.over, solved.score, review(solved).lost) == (True, BOARD.target, 0)


def test_a_hint_names_a_pair_of_the_best_matching_or_says_to_undo():
    assert view_of(after("puzzle", "1 hint")).hint.pair.positions in BOARD.pairs
    assert view_of(after("puzzle", "1 2 hint")).hint.pair is None


def test_in_versus_a_pair_earns_another_turn_and_the_higher_score_wins():
    assert [after("versus", moves).player for moves in ("4 5", "4 5 0 3")] == [0, 1]
    game = after("versus", "4 5 0 3 1 2")
    assert (game.over, game.scores, game.winner) == (True, (10, 15), 1)
    with pytest.raises(IllegalMove, match="not your turn"):
        play(after("versus", "0 3"), Move("flip", 1, player=0))


def test_six_turns_with_no_pair_and_no_new_card_end_a_game_for_two():
    assert not after("versus", "0 3 " * 6).over  # the first of them showed new cards
    assert not after("versus", "0 3 " * 6 + "0 4 " + "0 3 " * 5).over
    assert not after("classic", "0 3 " * 9).over
    game = after("versus", "0 3 " * 7)
    assert (view_of(game).ending, game.winner) == ("stalemate", None)


@pytest.mark.parametrize(("last", "winner"), [("resign:0", 1), ("resign:1", 0), ("claim:1", 1)])
def test_resigning_and_claiming_decide_a_game_whatever_the_score(last, winner):
    view = view_of(after("versus", f"4 5 {last}"))
    assert (view.winner, view.last_turn) == (winner, None)  # the pair is not announced again


def test_a_private_ending_shows_no_more_than_the_game_did():
    view = view_of(after("daily", "0 4 " * 6), Conditions(private=True))
    assert view.over and view.best_pairs == ()
    assert [card.position for card in view.cards if card.card] == [0, 4]


@pytest.mark.parametrize("mode", MODES)
def test_any_game_replays_from_its_stored_moves_and_its_review_adds_up(mode):
    rng = random.Random(mode)
    actions = ["flip"] * 40 + ["take"] * 10 + [action for action in Action if action != Action.SWAP]
    for _ in range(15):
        game = Game(deal_for(MODES[mode].boards, seed_graph(), 8, rng), MODES[mode])
        while not game.over:
            action = rng.choice(actions)
            with suppress(IllegalMove):
                game = play(game, Move(action, rng.randrange(8) if action == "flip" else None))
        assert replay(game.board, game.rules, decode_moves(encode_moves(game.moves))) == game
        assert game.score == sum(game.scores)
        if game.rules.players == 1:
            assert game.score + review(game).lost == game.board.target
