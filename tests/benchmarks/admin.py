"""The admin at 139 weapons and at ten times as many: python -m tests.benchmarks.admin"""

import gc
import tempfile
import time
import tracemalloc
from pathlib import Path

from tests.support.admin import Admin
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.app import create_app
from webapp.rosters.service import read_seed
from webapp.settings import Settings
from webapp.sheets.writing import write_table
from webapp.startup import open_site

REPEATS = 5
TARGET = 15
KEY = "measured"


def weapon_list(copies, format):
    """Copies have mains of their own but share subs and specials, so pairs grow a hundredfold."""
    rows = [
        (f"{c.weapon.name} v{n}", f"{c.main.name} v{n}", c.sub.name, c.special.name)
        for n in range(copies)
        for c in read_seed("splatoon2").cards.values()
    ]
    return Upload("list", write_table([("Weapon", "Main", "Sub", "Special"), *rows], format))


def seconds(work):
    gc.collect()
    started = time.process_time()
    work()
    return time.process_time() - started


def peak_bytes(work):
    gc.collect()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def one_round(copies, format, measure):
    """In a new installation, so that every import finds the same rosters there."""
    with tempfile.TemporaryDirectory() as home:
        site = open_site(Settings(Path(home), admin_password="benchmark"))
        admin, upload = Admin(create_app(site), site, KEY), weapon_list(copies, format)
        admin.get("/admin")  # loads the shipped rosters, which is no part of an import's cost
        costs = {
            f"Import, {format}": measure(
                lambda: transfer.import_and_publish(site, KEY, upload, transfer.Options())
            )
        }
        if format == "csv":
            admin.edit("52-gal-v0", sub="Torpedo")
            for label, path in ("Impact preview", "/review"), ("Weapons page", ""):
                page = admin.get(path)  # compiles its templates
                assert page.status_code == 200 and ".52 Gal v0" in page.text
                costs[label] = measure(lambda path=path: admin.get(path))
            assert "playtest-finding" in admin.get("/playtest").text
            admin.edit("52-gal-v0", sub="Sprinkler")
            admin.publish()  # so that the playtest of neither side is cached
            admin.edit("52-gal-v0", sub="Torpedo")
            costs["Playtest"] = measure(lambda: admin.get("/playtest"))
        site.database.close()
        return costs


def costs_of(copies, measure, repeats):
    rounds = [
        one_round(copies, "csv", measure) | one_round(copies, "xlsx", measure)
        for _ in range(repeats)
    ]
    return {label: min(costs[label] for costs in rounds) for label in rounds[0]}


def main():
    for title, measure, repeats, unit, scale in (
        ("CPU time", seconds, REPEATS, "ms", 1e3),
        ("Peak memory allocated", peak_bytes, 1, "MB", 1e-6),
    ):
        small, large = (costs_of(copies, measure, repeats) for copies in (1, 10))
        print(f"{title}, at 139 and at 1,390 weapons")
        for label in sorted(small):
            ratio = large[label] / small[label]
            verdict = "met" if ratio <= TARGET else "MISSED"
            print(
                f"  {label:15} {small[label] * scale:7.1f} {large[label] * scale:7.1f} {unit}"
                f"  {ratio:4.1f}x  (target: at most {TARGET}x, {verdict})"
            )


if __name__ == "__main__":
    main()
