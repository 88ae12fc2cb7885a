"""Playing a Run through the JSON API, for a `Player` who may peek at the stored game."""

from itertools import combinations

from webapp.game.reach import best_left


def wrong_pair(game):
    """Find two cards that pair and put the target out of reach."""
    board = game.board
    return next(
        (a, b)
        for a, b in combinations(game.remaining, 2)
        if (points := board.weights[a][b])
        and game.score + points + best_left(board, game.taken | {a, b}).weight < board.target
    )


def miss_board(player):
    """End the player's face-up board short of its target, and return the last view."""
    view = player.flip(*wrong_pair(player.game))
    return view if view["status"] == "over" else player.take_highest()


def play_run(player, outcomes):
    """Start or resume a Run, and solve a board for each "+" and miss one for each "-"."""
    run_id = player.client.post("/api/v1/runs", json={}).json["id"]
    for outcome in outcomes:
        player.id = player.client.post(f"/api/v1/runs/{run_id}/boards", json={}).json["id"]
        player.take_best() if outcome == "+" else miss_board(player)
    return player.get(f"/runs/{run_id}")
