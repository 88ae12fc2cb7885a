"""What checking the device adds to a flip, and how long a merge of two long histories takes.

python -m tests.benchmarks.devices [URL of an empty PostgreSQL database]
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.devices import link
from tests.support.games import two_cards
from tests.support.pages import HTMX, csrf_token
from tests.support.players import Player
from webapp.app import create_app
from webapp.play.games.store import games
from webapp.settings import Settings
from webapp.startup import open_site
from webapp.web.context import _DeviceCheck

ROUNDS, FLIPS = 30, 40
GAMES_EACH = 2_000


def flips(player):
    """Return the time of each flip through the pages, and the part of it that the check took."""
    check, checks, totals = _DeviceCheck._check_before_write, [], []

    def timed_check(*arguments):
        start = time.perf_counter()
        check(*arguments)
        checks.append(time.perf_counter() - start)

    _DeviceCheck._check_before_write = timed_check
    token = csrf_token(player.client)
    for _ in range(ROUNDS):
        player.start("classic")
        cards = two_cards(player.game, pairing=False)
        checks.pop()
        for version in range(FLIPS):
            form = {"csrf_token": token, "position": cards[version % 2], "version": version}
            start = time.perf_counter()
            response = player.client.post(f"/games/{player.id}/moves", data=form, headers=HTMX)
            totals.append(time.perf_counter() - start)
            assert response.status_code == 200
    _DeviceCheck._check_before_write = check
    return median(totals), median(checks)


def with_history(player):
    player.start("relaxed")
    player.take_best()
    with player.site.database.write() as connection:
        game = connection.execute(games.select().where(games.c.id == player.id)).mappings().one()
        copies = [dict(game) | {"id": f"{player.id}{number}"} for number in range(GAMES_EACH)]
        connection.execute(games.insert(), copies)
    return player


def main(url=""):
    with tempfile.TemporaryDirectory() as home:
        site = open_site(Settings(Path(home), url))
        app = create_app(site)
        first, second = (with_history(Player(app, site)) for _ in range(2))
        start = time.perf_counter()
        link(first, second)
        print(f"Linking two players of {GAMES_EACH:,} games: {time.perf_counter() - start:.2f} s")
        total, check = flips(second)
        print(f"The check: {check * 1e3:.3f} ms of a flip's {total * 1e3:.2f}, {check / total:.1%}")
        site.database.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
