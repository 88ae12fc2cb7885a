"""A real server under load, on loopback: python -m tests.benchmarks.load [WORKERS] [PART ...]

The parts are those of PARTS. `postgres` needs INKMATCH_TEST_POSTGRES, as the tests do.
Runs that are compared take turns, so that a drifting machine affects both alike.
"""

import asyncio
import os
import random
import secrets
import statistics
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa

from tests.benchmarks.players import Client, Tally, fetch, play_classic, run
from tests.support.server import Server
from webapp.game.rules import Move, play
from webapp.play.daily import store as daily_store
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.settings import Settings
from webapp.site.visitor import Visitor
from webapp.startup import open_site

CLIENTS, ROUNDS, SECONDS = 50, 3, 3
PARTS = ("moves", "lab", "growth", "postgres")


def report(label, figure, target):
    print(f"{label:52}{figure:>9}   target {target}")


def merged(tallies):
    total = Tally(sum(tally.seconds for tally in tallies))
    for tally in tallies:
        total.latencies += tally.latencies
        total.requests += tally.requests
        total.errors += tally.errors
    return total


def describe(name, tally):
    times = f"p50 {tally.percentile(0.5):.1f} ms, p99 {tally.percentile(0.99):.1f} ms"
    print(f"{name}: {tally.rate:.0f} a second, {times}", *tally.errors[:3])


def resident_mb(server):
    return sum(process.memory_info().rss for process in server.processes()) / 1e6


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in server.processes())


async def against_postgres(sqlite, postgres):
    servers = {"SQLite": sqlite, "PostgreSQL": postgres}
    players = {name: [Client(s.port, n) for n in range(CLIENTS)] for name, s in servers.items()}
    tallies = {name: [] for name in servers}
    for _ in range(1 + ROUNDS):
        for name in servers:
            tallies[name].append(await run(players[name], play_classic, SECONDS))
    moves = {name: merged(tallies[name][1:]) for name in servers}  # the first round warms up
    for name, tally in moves.items():
        describe(f"moves on {name}", tally)
    report("PostgreSQL / SQLite", f"{moves['PostgreSQL'].rate / moves['SQLite'].rate:.2f}", "none")


@contextmanager
def new_postgres(server_url):
    url = sa.make_url(server_url).set(drivername="postgresql+psycopg")
    name = f"inkmatch_{secrets.token_hex(6)}"
    engine = sa.create_engine(url, isolation_level="AUTOCOMMIT", poolclass=sa.NullPool)
    with engine.connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


async def throughput(server):
    players = [Client(server.port, seed) for seed in range(CLIENTS)]
    await run(players, play_classic, SECONDS)  # warms the caches
    moves, memory = [], [resident_mb(server)]
    for _ in range(ROUNDS):
        moves.append(await run(players, play_classic, SECONDS))
        memory.append(resident_mb(server))
    describe("moves", merged(moves))
    report("errors", len(merged(moves).errors), "0")
    print("resident MB after each round:", *(f"{size:.0f}" for size in memory))


async def beside_a_lab(server):
    players, reader = [Client(server.port, seed) for seed in range(CLIENTS)], Client(server.port, 0)
    await reader.open_page("/")
    await run(players, play_classic, 1)
    alone, beside = [], []
    for _ in range(ROUNDS):
        alone.append(await run(players, play_classic, 3))
        await reader.ask("/labs/matching/experiment", {"deals": 20000})
        job = "/labs/jobs/" + reader.header("location").partition("job=")[2].partition("#")[0]
        beside.append(await run(players, play_classic, 3))
        await reader.ask(job, htmx=True)
        assert not reader.header("hx-trigger"), "the job ended before the run did"
        await reader.ask(f"{job}/stop", {}, htmx=True)
        await asyncio.sleep(1.5)
    assert not reader.tally.errors, reader.tally.errors
    ratio = merged(beside).rate / merged(alone).rate
    report("moves while a lab computes / moves alone", f"{ratio:.2f}", "at least 0.70")


def fill(home, count):
    """Finished games, all ranked attempts at today's Daily: the leaderboard's worst case."""
    site, rng = open_site(Settings(home)), random.Random(0)
    model = games.load(site, games.start(site, Visitor("first", ""), "daily").id)
    endings = [random_ending(model.game, rng) for _ in range(500)]
    with closing(site.database), site.database.write() as connection:
        for _ in range(count):
            ids = {"id": games.new_id(), "player": games.new_id()}
            stored = replace(model, game=rng.choice(endings), **ids)
            games_store.insert(connection, stored, site.now())
            daily_store.begin_attempt(connection, stored)
            daily_store.finish_attempt(connection, stored)


def random_ending(game, rng):
    while not game.over:
        free = sorted(set(game.remaining) - {game.first})
        game = play(game, Move("finish") if game.swap_round else Move("flip", rng.choice(free)))
    return game


async def with_many_games(small, large):
    clients = {server: [Client(server.port, 0)] for server in (small, large)}
    for name, *behaviour in ("move", play_classic), ("leaderboard", fetch, "/daily/leaderboard"):
        medians, errors = {small: [], large: []}, []
        for _ in range(5):
            for server, times in medians.items():
                tally = await run(clients[server], behaviour[0], 1, *behaviour[1:])
                times.append(tally.percentile(0.5))
                errors += tally.errors
        few, many = (statistics.median(times) for times in medians.values())
        print(f"{name}: {few:.2f} ms with 1,000 games, {many:.2f} ms with 100,000", *errors[:3])
        report(f"{name}, 100,000 / 1,000 games", f"{many / few:.2f}", "at most 1.5")


async def main(workers, parts):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))

        def serve(name, **settings):
            # Players who never think start far more games from one address than any classroom.
            server = Server(folder / name, workers=workers, games_per_hour=1_000_000, **settings)
            return stack.enter_context(server)

        server = serve("load")
        if "moves" in parts:
            await throughput(server)
        if "lab" in parts:
            await beside_a_lab(server)
        if "growth" in parts:
            fill(folder / "small", 1_000)
            fill(folder / "large", 100_000)
            await with_many_games(serve("small"), serve("large"))
        if "postgres" in parts and (url := os.environ.get("INKMATCH_TEST_POSTGRES")):
            postgres = serve("postgres", database_url=stack.enter_context(new_postgres(url)))
            await against_postgres(server, postgres)
        elif "postgres" in parts:
            print("PostgreSQL is not measured: INKMATCH_TEST_POSTGRES is not set.")


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[1:] if word.isdigit()]
    chosen = [word for word in sys.argv[1:] if not word.isdigit()]
    if not set(chosen) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    asyncio.run(main(counts[0] if counts else 1, chosen or PARTS))
