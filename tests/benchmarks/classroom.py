"""A class of 30 opens the labs while others play: python -m tests.benchmarks.classroom"""

import asyncio
import re
import tempfile
from pathlib import Path

from tests.benchmarks.load import describe, merged, report
from tests.benchmarks.players import Client, play_classic, run
from tests.support.server import Server

PUPILS, PLAYERS, SECONDS = 30, 2, 8
PAGES = ("/labs/worlds?preset=dalmuti", "/labs/worlds?preset=dalmuti&exact=1", "/labs/matching")


async def visit(pupil, path):
    """As the page does: follow the job until it ends, then fetch its result."""
    page = await pupil.ask(path)
    if job := re.search(r'hx-get="(/labs/jobs/\w+)"', page):
        while pupil.tally.running and not pupil.header("hx-trigger"):
            await asyncio.sleep(0.5)
            await pupil.ask(job[1], htmx=True)
        page = await pupil.ask(path)
    if "queue is full" in page:
        pupil.tally.errors.append("turned away")


async def main():
    with tempfile.TemporaryDirectory() as home, Server(Path(home), games_per_hour=10**6) as server:
        players = [Client(server.port, seed) for seed in range(PLAYERS)]
        await run(players, play_classic, 1)
        for path in PAGES:
            pupils = [Client(server.port, seed) for seed in range(PUPILS)]
            usual = await run(players, play_classic, 3)
            beside, visits = await asyncio.gather(
                run(players, play_classic, SECONDS), run(pupils, visit, SECONDS, path)
            )
            describe("moves alone", usual)
            describe(f"moves beside {path}", beside)
            ratio = beside.percentile(0.99) / usual.percentile(0.99)
            report("p99 beside the class / usual", f"{ratio:.1f}", "at most 10")
            report("pupils turned away, and errors", len(merged([visits, beside]).errors), "0")


if __name__ == "__main__":
    asyncio.run(main())
