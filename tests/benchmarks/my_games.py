"""What My games costs when one player has 100,000 games, against 500."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.players import Player
from webapp.app import create_app
from webapp.play.games.store import games
from webapp.settings import Settings
from webapp.startup import open_site

FEW, MANY = 500, 100_000
REPEATS = 15
TARGET = 1.5


def player_with(site, count):
    """Copies of a finished game, one in ten of them a challenge, and of an unfinished one."""
    player = Player(create_app(site), site)
    for pairs in (2, None):
        player.start("relaxed")
        player.take_best(pairs)
    with site.database.write() as connection:
        unfinished, finished = connection.execute(games.select().order_by("created_at")).mappings()
        copies = [
            dict(unfinished if number % 10 == 1 else finished)
            | {"id": f"{number:024}", "created_at": float(number), "updated_at": float(number)}
            | {"challenge_id": None if number % 10 else str(number)}
            for number in range(count)
        ]
        connection.execute(games.insert(), copies)
    return player


def seconds(player, address):
    start = time.process_time()
    assert player.client.get(address).status_code == 200
    return time.process_time() - start


def main():
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        players = []
        for count in (FEW, MANY):
            site = open_site(Settings(home / str(count)))
            stack.callback(site.database.close)
            players.append(player_with(site, count))
        for address in ("/games", "/api/v1/games", "/api/v1/games?before=100.0-0"):
            runs = [[seconds(player, address) for player in players] for _ in range(REPEATS)]
            few, many = map(min, zip(*runs, strict=True))
            verdict = "met" if many / few <= TARGET else "MISSED"
            print(
                f"{address:30}{few * 1e3:6.1f} ms at {FEW}, {many * 1e3:.1f} ms at {MANY:,}: "
                f"ratio {many / few:.2f}    target: at most {TARGET}, {verdict}"
            )


if __name__ == "__main__":
    main()
