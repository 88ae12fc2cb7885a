"""Games played to their end, for reviews."""

import random
import secrets
from dataclasses import replace

from tests.support.rosters import roster_of, seed_graph
from webapp.game.deal import board_of, deal_with_opening
from webapp.game.mode_deals import deal_for
from webapp.game.rules import MODES, Game, Move, new_game, play, replay, rules_of
from webapp.game.swaps import row_mate, shortest_way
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


def random_swap_games(count, size=8, graph=None):
    """Finished games with the swap round. Every fourth begins in rows."""
    rng, graph = random.Random(size), graph or seed_graph()
    for index in range(count):
        board = deal_with_opening(graph, size, rng)
        if index % 4 == 3:
            board = replace(board, opening=(), in_rows=True)
        game = new_game(board, rules_of("classic", swaps=True))
        while not game.over:
            game = play(game, _any_move(game, rng))
        yield game


def _any_move(game, rng):
    """Flip at random. In rows, mix good swaps with random ones, hints, undos and finishing."""
    if not game.swap_round:
        return Move("flip", rng.choice([card for card in game.remaining if card != game.first]))
    layout = game.swap_round.layout
    [kind] = rng.choices(["good", "any", "hint", "undo", "finish"], [10, 3, 2, 2, 1])
    if kind in ("hint", "finish") or (kind == "undo" and game.can_undo):
        return Move(kind)
    if kind == "good":
        a, b = rng.choice(shortest_way(game.board.weights, layout))
    else:
        a, b = rng.sample(layout, 2)
    return Move("hint") if row_mate(layout, a) == b else Move("swap", a, other=b)


def trap_game(graph, moves, mode="classic", swaps=False):
    """A number flips that weapon, two numbers swap them, and a word is an action."""

    def read(move):
        if isinstance(move, tuple):
            return Move("swap", move[0], other=move[1])
        return Move("flip", move) if isinstance(move, int) else Move(move)

    return replay(board_of(graph, range(6)), rules_of(mode, swaps=swaps), map(read, moves))


def store_game(site, game, roster, revision):
    """The id of someone's game."""
    opponent = "local" if game.rules.players > 1 else None
    stored = games_store.StoredGame(
        secrets.token_hex(12), "someone", roster, revision, game, opponent=opponent
    )
    with site.database.write() as connection:
        games_store.insert(connection, stored, site.now())
    return stored.id


def store_trap_game(site, moves, mode="classic", swaps=False):
    """The id of someone's game on the roster TRAP, which is not offered for play."""
    with site.database.write() as connection:
        revision = rosters_store.add_revision(
            connection, "trap", TRAP, note="", now=site.now(), offered=False
        )
    game = trap_game(graph_of(site, revision), moves, mode, swaps)
    return store_game(site, game, "trap", revision)
