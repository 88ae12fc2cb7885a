"""Games played to their end, for reviews."""

import random
import secrets

from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import board_of
from webapp.game.mode_deals import deal_for
from webapp.game.opening import deal_with_opening
from webapp.game.rules import MODES, Game, Move, play, replay
from webapp.play.games import store as games_store
from webapp.rosters import store as rosters_store
from webapp.rosters.service import graph_of

# The pairs are 0-1 and 3-4 for 50, and 0-2, 1-3, 2-4 and 4-5 for 40. The target is 120.
# Taking 0 with 1 leaves 2, 3 and 5 all waiting for 4.
TRAP = roster_of(
    ["Max", "Mby", "caP", "Qbd", "QeP", "feg"],
    fixed_points={"main": 50, "sub": 40, "special": 40},
)


def random_games(mode, count, size=8, graph=None):
    """Finished games of a mode. Every other Classic has an opening."""
    rng, graph = random.Random(mode), graph or seed_graph()
    for index in range(count):
        if mode == "classic" and index % 2:
            board = deal_with_opening(graph, size, rng)
        else:
            board = deal_for(MODES[mode].boards, graph, size, rng)
        yield played_at_random(board, rng, mode)


def played_at_random(board, rng, mode="classic"):
    game = Game(board, MODES[mode])
    while not game.over:
        if game.offer:
            game = play(game, Move(rng.choice(["take", "leave"])))
        elif game.can_undo and rng.random() < 0.05:
            game = play(game, Move("undo"))
        else:
            choices = [position for position in game.remaining if position != game.first]
            game = play(game, Move("flip", rng.choice(choices)))
    return game


def trap_game(graph, moves, mode="classic"):
    """A number flips that weapon; a word is an action."""
    made = [Move("flip", move) if isinstance(move, int) else Move(move) for move in moves]
    return replay(board_of(graph, range(6)), MODES[mode], made)


def store_game(site, game, roster, revision):
    """The id of someone's game."""
    opponent = "local" if game.rules.players > 1 else None
    stored = games_store.StoredGame(
        secrets.token_hex(12), "someone", roster, revision, game, opponent=opponent
    )
    with site.database.write() as connection:
        games_store.insert(connection, stored, site.now())
    return stored.id


def store_trap_game(site, moves, mode="classic"):
    """The id of someone's game on the roster TRAP, which is not offered for play."""
    with site.database.write() as connection:
        revision = rosters_store.add_revision(
            connection, "trap", TRAP, note="", now=site.now(), offered=False
        )
    game = trap_game(graph_of(site, revision), moves, mode)
    return store_game(site, game, "trap", revision)
