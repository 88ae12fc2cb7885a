"""A year of made-up play, written straight into the database."""

from webapp.game.rules import MODES, Mode
from webapp.play.games import service, store
from webapp.play.games.housekeeping import DAY
from webapp.play.ladder.levels import LEVELS
from webapp.play.ladder.store import ladder_progress
from webapp.rosters.service import graph_of, offered

GAMES_PER_PLAYER = 5
ON_THE_LADDER = 0.2  # of the games
GOES_ON = 0.8  # from one level to the next


def add_history(site, count, rng):
    """The rows are of a real size, but their moves do not replay."""
    heads, now = offered(site), site.now()
    graph = graph_of(site, heads[0].revision_id)
    board = store.encode_board(service.deal_board(graph, MODES[Mode.CLASSIC], None))
    arrivals = [now - 365 * DAY * rng.random() for _ in range(count // GAMES_PER_PLAYER)]
    games, climbed = [], []

    def add(player, level=None):
        head, over = rng.choice(heads), rng.random() < 0.7
        when = min(now, arrivals[player] + rng.expovariate(1 / DAY))
        games.append(
            {
                "id": f"{rng.getrandbits(96):024x}",
                "player": f"{player:032x}",
                "mode": rng.choice(list(Mode)),
                "level": level,
                "roster_key": head.key,
                "revision_id": head.revision_id,
                "board": board,
                "moves": "0 1 " * 12,
                "version": 24,
                "status": store.Status.OVER if over else store.Status.PLAYING,
                "score": max(0, min(300, round(rng.gauss(240, 50)))),
                "target": 300,
                "turns": 12,
                "assisted": False,
                "created_at": when,
                "updated_at": when,
            }
        )

    for player in range(len(arrivals)):
        if len(games) >= count * ON_THE_LADDER:
            break
        for level in LEVELS:
            add(player, level.number)
            row = {"player": f"{player:032x}", "level": level.number, "updated_at": now}
            climbed.append(row | {"stars": rng.randrange(4), "tries": 1})
            if rng.random() > GOES_ON:
                break
    while len(games) < count:
        add(rng.randrange(len(arrivals)))
    with site.database.write() as connection:
        connection.execute(store.games.insert(), games)
        connection.execute(ladder_progress.insert(), climbed)
