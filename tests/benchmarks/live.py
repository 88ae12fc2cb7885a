"""The cost of a move and the speed of news: python -m tests.benchmarks.live [PART ...]

The parts are those of PARTS. `cost` compares with the first release, so it needs the git history.
With INKMATCH_TEST_POSTGRES set, `news` is also measured on PostgreSQL.
"""

import asyncio
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks.load import cpu_seconds, describe, merged, new_postgres, report, resident_mb
from tests.benchmarks.players import Client, Tally, link, play_classic, play_linked, run
from tests.support.server import CHECKOUT, Server, environment
from webapp.web.serving.sockets import allow_many_connections

RELEASE = "faae5dd"
CLIENTS, LINKED_GAMES, LISTENERS = 50, 200, 2000
# Players who never think start far more games from one IP address than any classroom.
UNLIMITED = {"games_per_hour": 1_000_000}


def unpack_release(checkout, synced=False):
    """Unpack the first release. It did not sync each move to disk, so `synced` makes it do so."""
    archive = checkout.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=CHECKOUT, check=True)
    with tarfile.open(archive) as files:
        files.extractall(checkout, filter="data")
    if synced:
        source = checkout / "webapp/store/database.py"
        source.write_text(source.read_text().replace("durable=False", "durable=True"))
    return checkout


def cost_in_the_app(folder, checkouts):
    with ExitStack() as stack:
        players = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", Path(__file__).with_name("flip_cost.py").read_text()],
                    cwd=checkout,
                    env=environment(folder / f"app-{number}", **UNLIMITED),
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    bufsize=0,
                )
            )
            for number, checkout in enumerate(checkouts.values())
        ]

        def measure(player):
            player.stdin.write(b"\n")
            return float(player.stdout.readline())

        rounds = [[measure(player) for player in players] for _ in range(120)][40:]
    costs = dict(zip(checkouts, map(statistics.mean, zip(*rounds, strict=True)), strict=True))
    print("a flip in the app:", ", ".join(f"{1e6 * s:.0f} µs {name}" for name, s in costs.items()))
    now = costs.pop("now")
    for name, then in costs.items():
        report(f"CPU of a flip in the app, now / {name}", f"{now / then:.2f}", "at most 1")


async def cost(folder, serve):
    checkouts = {
        "as released": unpack_release(folder / "released"),
        "released, synced": unpack_release(folder / "synced", synced=True),
        "now": CHECKOUT,
    }
    cost_in_the_app(folder, checkouts)
    servers = [serve(f"cost-{n}", cwd=checkout) for n, checkout in enumerate(checkouts.values())]
    players = {server: [Client(server.port, n) for n in range(CLIENTS)] for server in servers}
    tallies, spent = {server: [] for server in servers}, dict.fromkeys(servers, 0.0)
    for server in servers:
        await run(players[server], play_classic, 3)  # to warm the caches
    for _ in range(6):
        for server in servers:
            before = cpu_seconds(server)
            tallies[server].append(await run(players[server], play_classic, 1.5))
            spent[server] += cpu_seconds(server) - before
    rates = {}
    for name, server in zip(checkouts, servers, strict=True):
        tally = merged(tallies[server])
        rates[name] = tally.rate
        each = 1000 * spent[server] / len(tally.latencies)
        describe(f"moves, {name}, with {each:.2f} ms of the server's CPU each", tally)
    now = rates.pop("now")
    for name, then in rates.items():
        report(f"moves a second, now / {name}", f"{now / then:.2f}", "at least 0.9")


async def time_news(label, near, far, target):
    """Time one friend's flips on `near` until the other, on `far`, has their event and table."""
    answers, events, tables = [], [], []
    while len(answers) < 200:
        friends = Client(near.port, 0), Client(near.port, 1)
        await link(*friends)
        follower = Client(far.port, 2)
        await follower.open_page(friends[0].game)
        listening = asyncio.create_task(follower.listen())
        while follower.data("event") != "over" and len(answers) < 200:
            mover = next(each for each in friends if "data-locked" not in each.table)
            await asyncio.sleep(follower.rng.uniform(0.01, 0.03))
            started, mover.tally = time.perf_counter(), Tally(0)
            flipping = asyncio.create_task(mover.flip())
            await follower.news()
            events.append(time.perf_counter() - started)
            await follower.fetch_next()
            tables.append(time.perf_counter() - started)
            await flipping
            answers += mover.tally.latencies
            await friends[mover is friends[0]].fetch_next()
        listening.cancel()
    answer, event, table = (1000 * statistics.median(each) for each in (answers, events, tables))
    print(f"{label}: answer {answer:.1f} ms, event {event:.1f} ms, friend's table {table:.1f} ms")
    report("  event / answer, median", f"{event / answer:.2f}", target)
    report("  friend's table / answer, median", f"{table / answer:.2f}", target)


async def news(_folder, serve):
    near, far = serve("news"), serve("news")
    await time_news("one worker", near, near, "at most 2")
    await time_news("another worker, SQLite", near, far, "at most 20")
    if postgres := os.environ.get("INKMATCH_TEST_POSTGRES"):
        with new_postgres(postgres) as url:
            near, far = serve("shared", database_url=url), serve("shared", database_url=url)
            await time_news("another worker, PostgreSQL", near, far, "at most 20")


async def crowd(_folder, serve):
    server = serve("crowd")
    clients = [Client(server.port, seed) for seed in range(2 * LINKED_GAMES)]
    for host, guest in zip(clients[::2], clients[1::2], strict=True):
        await link(host, guest)
        host.hang_up(), guest.hang_up()
    tally = await run(clients, play_linked, 20)
    describe(f"moves in {LINKED_GAMES} linked games", tally)
    for name, delays in ("event", tally.event_delays), ("friend's table", tally.table_delays):
        late = Tally(tally.seconds, latencies=delays)
        describe(name, late)
        ratio = late.percentile(0.99) / tally.percentile(0.99)
        report(f"  {name} / answer, at p99", f"{ratio:.2f}", "at most 3")
    report("errors", len(tally.errors), "0")


async def idle(_folder, serve):
    """Compare two servers, of which one has listeners, each to a game of its own."""
    allow_many_connections()
    alone, beside = serve("alone"), serve("beside")
    hosts = [Client(beside.port, seed) for seed in range(LISTENERS)]
    await hosts[0].open_page("/")
    for host in hosts:
        await hosts[0].ask("/games", {"mode": "versus", "opponent": "friend"})
        host.table = f'data-events="/api/v1{hosts[0].header("location")}/events"'
    memory, listening = resident_mb(beside), []
    for number, host in enumerate(hosts):  # from several IP addresses, since each has a limit
        listening.append(asyncio.create_task(host.listen(f"127.0.0.{1 + number % 8}")))
        await asyncio.wait_for(host.woken.wait(), 30)
    each = 1000 * (resident_mb(beside) - memory) / LISTENERS
    players = {server: [Client(server.port, 0)] for server in (alone, beside)}
    tallies = {server: [] for server in players}
    for _ in range(8):
        for server in players:
            tallies[server].append(await run(players[server], play_classic, 1))
    assert not any(task.done() for task in listening), "a stream has ended"
    for task in listening:
        task.cancel()
    quiet, busy = (merged(each[2:]) for each in tallies.values())
    describe("moves alone", quiet)
    describe(f"moves beside {LISTENERS} listeners", busy)
    ratio = statistics.mean(busy.latencies) / statistics.mean(quiet.latencies)
    report("a move beside them / alone, mean", f"{ratio:.2f}", "at most 1.2")
    report("KB for each listener", f"{each:.0f}", "at most 100")


PARTS = {part.__name__: part for part in (cost, news, crowd, idle)}


def measure(part):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def serve(name, **settings):
            return stack.enter_context(Server(folder / name, **UNLIMITED, **settings))

        asyncio.run(part(folder, serve))


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    for name in sys.argv[1:] or PARTS:
        measure(PARTS[name])
