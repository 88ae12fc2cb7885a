"""Hints on a face-down table: they win, they are always legal, and they know no hidden card."""

import random
from dataclasses import replace

import pytest

from tests.support.rosters import seed_graph
from webapp.game.pointers import HintReason, pointer_for
from webapp.game.rules import Action, Move, play
from webapp.game.view import is_face_down
from webapp.play.ladder.deal import deal_level
from webapp.play.ladder.levels import LEVELS

FACE_DOWN = [level for level in LEVELS if not level.idea]


def follow(game):
    pointer = pointer_for(game)
    return play(game, Move(pointer.action, pointer.tap))


def stumble(game, rng):
    if game.offer:
        return play(game, Move(rng.choice((Action.TAKE, Action.LEAVE))))
    return play(game, Move(Action.FLIP, rng.choice([c for c in game.remaining if c != game.first])))


def with_other_hidden_cards(game, rng):
    """The cards not yet seen pair in some other way, and the board's answer is lost."""
    weights = [list(row) for row in game.board.weights]
    for a in set(game.remaining) - game.seen:
        for b in set(range(len(weights))) - {a}:
            weights[a][b] = weights[b][a] = rng.choice((0, 0, 40, 200))
    cards = [card if at in game.seen else None for at, card in enumerate(game.board.cards)]
    board = replace(game.board, cards=cards, weights=tuple(map(tuple, weights)), pairs=(), target=0)
    return game._replace(board=board)


@pytest.mark.parametrize("level", FACE_DOWN, ids=lambda level: level.number)
def test_following_them_reaches_the_target_or_the_swap_round_without_a_slip(level):
    for seed in range(4):
        game = deal_level(seed_graph(), level, random.Random(seed))
        while is_face_down(game):
            game = follow(game)
        assert game.slips == 0 if level.rules.swaps else game.score == game.board.target


def test_after_any_play_they_are_true_of_the_seen_cards_and_blind_to_the_rest():
    rng, met = random.Random(1), set()
    for level in FACE_DOWN * 4:
        game = deal_level(seed_graph(), level, rng)
        while is_face_down(game):
            pointer, weights = pointer_for(game), game.board.weights
            assert pointer == pointer_for(with_other_hidden_cards(game, rng))
            met.add(pointer.reason)
            new = pointer.reason in (HintReason.NEW, HintReason.LOOK, HintReason.BLIND)
            assert all((card not in game.seen) == new for card in pointer.positions)
            if pointer.reason in (HintReason.SAFE, HintReason.PARTNER):
                assert bool(weights[game.first][pointer.tap]) == (
                    pointer.reason == HintReason.PARTNER
                )
            elif pointer.reason == HintReason.PAIR:
                assert weights[pointer.tap][pointer.positions[1]]
            game = rng.choice((follow(game), stumble(game, rng)))
    assert met == set(HintReason)
