"""Players' moves beside heavy requests, on loopback: python -m tests.benchmarks.heavy [KIND ...]

A few players move at a quick but steady pace, so the server is far from full and the usual p99 is
low. Beside them, another process keeps four heavy requests of one kind open. The server's hourly
limits are lifted, so that it really does the work. The usual p99 is measured between the kinds.
"""

import asyncio
import multiprocessing
import random
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, cycle
from urllib.parse import urlencode

from tests.benchmarks.load import merged
from tests.benchmarks.players import Client, run
from tests.support.server import Server
from tests.support.visitor import Answer, Visitor

PLAYERS, PAUSE, SENDERS, TARGET = 8, 0.25, 4, 10
SECONDS = 3
ROSTER = "/admin/rosters/splatoon2"
PASSWORD = "only for this benchmark"


def names(players):
    return "\n".join(f"Player {number}" for number in range(players))


def send_list(url, text):
    visitor = Visitor()
    page = visitor.get(f"{url}/desk")
    return lambda: visitor.submit(page, "/desk", names=text, seats=9)


def long_lists(url):
    """Send 5 MB of names, which is refused for its rows."""
    return send_list(url, names(330_000))


def wide_lists(url):
    """Send a table of 5 MB with few enough rows to be read whole."""
    return send_list(url, "\n".join(f"P{n}\t" + ("word " * 10 + "\t") * 19 for n in range(4_900)))


def tournament(url):
    visitor = Visitor()
    return visitor, visitor.submit(visitor.get(f"{url}/desk"), "/desk", names=names(5_000), seats=9)


def busts(url):
    """Send twenty queued busts at a time to a tournament of 5,000."""
    (visitor, floor), firsts = tournament(url), count(1, 20)

    def send():
        first = next(firsts)
        query = urlencode({"entries": " ".join(map(str, range(first, first + 20)))})
        form = f'<form action="{floor.url}/busts?{query}">{token_field(floor)}</form>'
        return visitor.submit(Answer(200, form, floor.url))

    return send


def token_field(page):
    return re.search(r'<input[^>]*name="csrf_token"[^>]*>', page.text)[0]


def desk_exports(url):
    """Fetch the CSV and the slips of a tournament of 5,000 in turn."""
    (visitor, floor), paths = tournament(url), cycle(["players.csv", "slips/1"])
    return lambda: visitor.get(f"{floor.url}/{next(paths)}")


def labs(url):
    """Open large pages of the three labs, with new inputs each time."""
    visitor, rng = Visitor(), random.Random(0)

    def send():
        sizes = [rng.randint(10, 16) for _ in range(5)]
        totals = [4] * (sum(sizes) // 4) + [sum(sizes) % 4]
        grid = urlencode({"size": sizes, "total": totals, "exact": 1}, doseq=True)
        seed = rng.randrange(10_000)
        pages = f"worlds?{grid}", f"seating?players=60&seed={seed}", f"matching?seed={seed}"
        return visitor.get(f"{url}/labs/{rng.choice(pages)}")

    return send


def admin(url):
    visitor = Visitor()
    visitor.submit(visitor.get(f"{url}/admin/sign-in"), password=PASSWORD)
    return visitor


def weapon_list():
    rows = (f"Weapon {n},Main {n // 3},Sub {n % 14},Special {n % 17}" for n in range(4_800))
    return "\n".join(["Weapon,Main,Sub,Special", *rows])


def imports(url):
    """Upload and preview a list of 4,800 weapons."""
    visitor, text = admin(url), weapon_list()
    page = visitor.get(f"{url}{ROSTER}/files")
    return lambda: visitor.submit(page, "/files", text=text)


def admin_exports(url):
    """Export a draft of nearly 5,000 weapons as a workbook and as JSON in turn."""
    visitor, formats = admin(url), cycle(["xlsx", "json"])
    if "Weapon 4799" not in visitor.get(f"{url}{ROSTER}/export.csv?draft").text:
        page = visitor.get(f"{url}{ROSTER}/files")
        visitor.submit(visitor.submit(page, "/files", text=weapon_list()))
        assert "Weapon 4799" in visitor.get(f"{url}{ROSTER}/export.csv?draft").text
    return lambda: visitor.get(f"{url}{ROSTER}/export.{next(formats)}?draft")


# Each kind with the status that shows that the server did what the kind is meant to make it do.
KINDS = {
    kind.__name__: (kind, status)
    for kind, status in (
        (long_lists, 413),
        (wide_lists, 200),
        (busts, 200),
        (desk_exports, 200),
        (labs, 200),
        (imports, 200),
        (admin_exports, 200),
    )
}
senders = []  # of the sending process


def prepare(name, url):
    senders[:] = [KINDS[name][0](url)] * SENDERS


def keep_sending(name):
    """Send heavy requests for SECONDS, and return how many were answered."""
    deadline = time.monotonic() + SECONDS

    def repeat(send):
        answered = 0
        while time.monotonic() < deadline:
            answer = send()
            assert answer.status == KINDS[name][1], f"{name}: {answer.status} {answer.url}"
            answered += 1
        return answered

    with ThreadPoolExecutor(SENDERS) as threads:
        return sum(threads.map(repeat, senders))


async def play_steadily(client):
    if not client.game:
        await client.open_page("/")
    while client.tally.running:
        await asyncio.sleep(client.rng.uniform(0, PAUSE))
        if client.data("event") in ("over", "rows"):
            await client.post_and_follow("/games")
        await client.flip()


async def measure(server, other_process, chosen):
    players = [Client(server.port, seed) for seed in range(PLAYERS)]
    await run(players, play_steadily, 1)  # warms the caches
    alone, beside = [], {}
    for name in chosen:
        other_process.submit(prepare, name, server.url).result()
        alone.append(await run(players, play_steadily, SECONDS / 2))
        sending = other_process.submit(keep_sending, name)
        beside[name] = await run(players, play_steadily, SECONDS), sending.result()
    return merged(alone), beside


def main(chosen):
    lifted = {"games_per_hour": 1_000_000, "tournaments_per_hour": 1_000_000}
    with (
        tempfile.TemporaryDirectory() as home,
        Server(home, admin_password=PASSWORD, **lifted) as server,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as other_process,
    ):
        alone, beside = asyncio.run(measure(server, other_process, chosen))
    usual, missed = alone.percentile(0.99), False
    print(f"{'Moves beside':15}{'heavy':>6}{'moves':>7}{'p50 ms':>8}{'p99 ms':>8}{'/ usual':>9}")
    for name, (tally, answered) in ({"nothing": (alone, 0)} | beside).items():
        p50, p99 = tally.percentile(0.5), tally.percentile(0.99)
        met = p99 <= TARGET * usual and not tally.errors
        missed |= not met
        figures = f"{answered:6}{len(tally.latencies):7}{p50:8.1f}{p99:8.1f}{p99 / usual:9.1f}"
        print(f"{name:15}{figures}", "" if met else "MISSED", *tally.errors[:3])
    print(f"Target: at most {TARGET} times the usual p99.")
    return missed


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(KINDS):
        sys.exit(f"The kinds are: {', '.join(KINDS)}.")
    sys.exit(main(sys.argv[1:] or list(KINDS)))
