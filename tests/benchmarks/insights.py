"""Insights at 10,000 games and at 100,000: python -m tests.benchmarks.insights"""

import random
import tempfile
import time
from pathlib import Path

from tests.benchmarks.admin import seconds
from tests.support.admin import Admin
from tests.support.history import add_history
from webapp.app import create_app
from webapp.play.games.tallies import service as tallies
from webapp.settings import Settings
from webapp.startup import open_site

SIZES = 10_000, 100_000
REPEATS = 9
TARGET = 3
PAGES = {
    "Insights": "/admin/insights",
    "Insights, a year": "/admin/insights?days=365",
    "First page": "/admin",
    "Days, CSV": "/admin/insights/days.csv",
    "Shares, CSV": "/admin/insights/shares.csv",
    "Ladder, CSV": "/admin/insights/ladder.csv",
}


def installation(home, games):
    site = open_site(Settings(home, admin_password="benchmark"))
    add_history(site, games, random.Random(0))
    started = time.process_time()
    while not tallies.catch_up(site):
        pass
    print(f"Counting {games:,} stored games, once: {time.process_time() - started:.1f} s")
    admin = Admin(create_app(site), site)
    days = admin.get(PAGES["Days, CSV"]).text.splitlines()[1:]
    assert sum(int(line.split(",")[3]) for line in days) == games
    assert all(admin.get(path).status_code == 200 for path in PAGES.values())
    return admin


def main():
    with tempfile.TemporaryDirectory() as folder:
        admins = [installation(Path(folder, str(games)), games) for games in SIZES]
        print(f"CPU time, at {SIZES[0]:,} and at {SIZES[1]:,} games")
        for label, path in PAGES.items():
            rounds = [
                [seconds(lambda admin=admin, path=path: admin.get(path)) for admin in admins]
                for _ in range(REPEATS)
            ]
            small, large = map(min, zip(*rounds, strict=True))
            verdict = "met" if large <= TARGET * small else "MISSED"
            print(
                f"  {label:17} {small * 1e3:6.1f} {large * 1e3:6.1f} ms  {large / small:4.1f}x"
                f"  (target: at most {TARGET}x, {verdict})"
            )
        for admin in admins:
            admin.site.database.close()


if __name__ == "__main__":
    main()
