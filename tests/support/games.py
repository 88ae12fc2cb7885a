"""Moves for tests that know the face-down cards."""

from itertools import combinations

from webapp.play.games import service as games


def game_of(site, game_id):
    return games.load(site, game_id).game


def two_cards(game, *, pairing):
    """Two cards still on the table that pair, or that do not."""
    left = [position for position in range(len(game.board.cards)) if position not in game.taken]
    return next(
        (a, b) for a, b in combinations(left, 2) if bool(game.board.weights[a][b]) == pairing
    )


def best_flips(game):
    return [position for pair in game.board.pairs for position in pair]
