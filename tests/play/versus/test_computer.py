import random

import pytest

from tests.support.games import two_cards
from tests.support.rosters import seed_graph
from tests.support.simulated_games import boards_for, shares, wins
from webapp.game.rules import MODES, Game, Move, play, replay, rules_of
from webapp.game.view import view_of
from webapp.play.versus.opponents import LEVELS, Computer
from webapp.play.versus.service import computer_turns

SCORING = seed_graph().scoring


def lookalike(game, rng):
    """The same game with the cards that nobody has seen shuffled among their places."""
    seen = {move.position for move in game.moves}
    unseen = [position for position in range(12) if position not in seen]
    moved = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    board = game.board.rearranged([moved.get(position, position) for position in range(12)])
    return replay(board, game.rules, game.moves)


def next_move(game, memory):
    computer = Computer(memory, SCORING, random.Random(0))
    for version in range(1, game.version + 1):
        computer.watch(view_of(replay(game.board, game.rules, game.moves[:version])))
    return computer.choose(view_of(game))


@pytest.mark.parametrize("memory", LEVELS.values())
def test_the_computer_acts_alike_on_boards_that_look_alike(memory):
    rng, differed = random.Random(1), 0
    for board in boards_for("versus", 4, rng):
        game = Game(board, MODES["versus"])
        while not game.over and game.version < 14:
            twin, move = lookalike(game, rng), next_move(game, memory)
            differed += twin.board != game.board
            assert next_move(twin, memory) == move
            game = play(game, move)
    assert differed > 25


@pytest.mark.parametrize(("level", "kept"), [("easy", 1), ("normal", 2), ("hard", 4)])
def test_each_level_remembers_the_cards_seen_last(level, kept):
    [board] = boards_for("tactics", 1, random.Random(2))
    game, computer = Game(board, MODES["tactics"]), Computer(LEVELS[level], SCORING, None)
    for position in (5, 2, 7, 0):
        game = play(game, Move("flip", position))
        computer.watch(view_of(game))
    assert list(computer.known) == [5, 2, 7, 0][-kept:]


def test_the_computer_plays_on_until_it_misses_or_the_game_ends():
    rng = random.Random(3)
    for board in boards_for("versus", 10, rng):
        game = Game(board, MODES["versus"])
        for position in two_cards(game, pairing=False):
            game = play(game, Move("flip", position))
        game = computer_turns(game, Computer(None, SCORING, rng))
        own = game.turns[1:]
        assert all(turn.player == 1 for turn in own) and all(turn.taken for turn in own[:-1])
        assert game.over or own[-1] == own[-1]._replace(points=0, taken=False)


def test_more_memory_wins_more_and_scores_more_in_tactics():
    rng = random.Random(4)
    boards = boards_for("tactics", 30, rng)
    assert sum(wins(boards, LEVELS["hard"], LEVELS["easy"], rng)) / 60 > 60
    assert set(shares(boards, "tactics", None, rng)) == {100}
    assert sum(shares(boards, "tactics", 0, rng)) / 30 < 65


@pytest.mark.parametrize("memory", LEVELS.values())
def test_with_names_only_the_computer_plays_as_it_does_with_kits(memory):
    for board in boards_for("versus", 3, random.Random(4)):
        played = []
        for names_only in False, True:
            game, rng = Game(board, rules_of("versus", names_only)), random.Random(5)
            while not game.over and game.version < 30:
                for position in rng.sample(game.remaining, 2):
                    game = play(game, Move("flip", position))
                game = computer_turns(game, Computer(memory, SCORING, rng))
            played.append(game.moves)
        assert played[0] == played[1]
