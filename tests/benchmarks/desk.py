"""What the desk's requests cost as the field grows: python -m tests.benchmarks.desk"""

import logging
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.desk.night import Director
from tests.support.pages import HTMX
from webapp.app import create_app
from webapp.settings import Settings
from webapp.startup import open_site

FIELDS = (27, 2_000, 5_000)
ROUNDS = 5


def measure(director, players):
    """{request: [(milliseconds of CPU, bytes), ...]}"""
    figures = {}

    def timed(name, request, *arguments, **options):
        began = time.process_time()
        response = request(*arguments, **options)
        assert response.status_code < 400, name
        figures.setdefault(name, []).append(
            (1000 * (time.process_time() - began), len(response.data))
        )

    for _ in range(ROUNDS):
        director.start(players)
        timed("open the tables", director.get)
        timed("poll for changes", director.get, "/events?once")
        timed("search", director.get, "?q=player 12", headers=HTMX)
        timed("slips of the draw", director.get, "/slips/1")
        for entry in list(director.tournament.tables[1].values())[:5]:
            timed("bust", director.post, bust=entry, headers=HTMX)
        timed("undo", director.post, undo=director.value("undo"), headers=HTMX)
        director.preview()
        timed("apply a plan", director.post, "/balance", do="apply", plan=director.stored.version)
        timed("big screen", director.client.get, f"/desk/screen/{director.stored.screen_key}")
    return figures


def lock_times(director, site, players):
    """Return the milliseconds for which each batch of twenty busts holds the write lock."""
    write, held = site.database.write, []

    @contextmanager
    def timed_write():
        with write() as connection:
            began = time.perf_counter()
            yield connection
        held.append(1000 * (time.perf_counter() - began))

    director.start(players)
    with patch.object(site.database, "write", timed_write):
        for first in range(1, 20 * ROUNDS, 20):
            entries = "+".join(map(str, range(first, first + 20)))
            assert director.post(f"/busts?entries={entries}").json["seated"] == []
    return held


def main():
    with tempfile.TemporaryDirectory() as home:
        site = open_site(Settings(Path(home), tournaments_per_hour=10_000))
        director = Director(create_app(site))
        logging.disable(logging.INFO)
        columns = [measure(director, players) for players in FIELDS]
        held = lock_times(director, site, FIELDS[-1])
        site.database.close()
    print(f"{'Median CPU time and size':26}" + "".join(f"{n:>12,} players" for n in FIELDS))
    for name in columns[0]:
        medians = [map(statistics.median, zip(*column[name], strict=True)) for column in columns]
        print(f"{name:26}" + "".join(f"{ms:8.0f} ms{size / 1024:6.0f} KB" for ms, size in medians))
    print(f"Twenty busts among {FIELDS[-1]:,} hold the lock for {statistics.median(held):.0f} ms")


if __name__ == "__main__":
    main()
