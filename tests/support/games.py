"""Moves for tests that know the face-down cards."""

from itertools import combinations

from webapp.game.rules import MODES, Action, Move, play
from webapp.game.swaps import shortest_way
from webapp.play.daily import service as daily
from webapp.play.daily import store as daily_store
from webapp.play.games import service as games
from webapp.rosters import service as rosters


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


def pairs_from_lowest(game):
    points = game.board.weights
    pairs = [(a, b) for a, b in combinations(game.remaining, 2) if points[a][b]]
    return sorted(pairs, key=lambda pair: points[pair[0]][pair[1]])


def lowest_pair(game):
    return pairs_from_lowest(game)[0]


def pairs_that_fall_short(game):
    """Find pairs to take that lead to the swap round, or None if all pairs lead to the target.

    The lowest pairs are tried first. On a few boards even they reach the target.
    """
    if game.over or game.swap_round:
        return None if game.over else []
    for a, b in pairs_from_lowest(game):
        after = play(play(game, Move(Action.FLIP, a)), Move(Action.FLIP, b))
        if (rest := pairs_that_fall_short(after)) is not None:
            return [(a, b), *rest]
    return None


def way_to_target(game):
    return shortest_way(game.board.weights, game.swap_round.layout)


def deal_old_daily(site, swap_round=False):
    """Deal today's Daily from a Tactics board, as it was before the swap round.

    With `swap_round` it has today's rules, on a board where the highest pairs fall short.
    """
    head = rosters.choose(site)
    board = games.deal_board(rosters.graph_of(site, head.revision_id), MODES["daily"], None)
    deal = daily_store.DailyDeal(head.key, head.revision_id, board, swap_round)
    with site.database.write() as connection:
        daily_store.offer_deal(connection, daily.today(site), deal)
