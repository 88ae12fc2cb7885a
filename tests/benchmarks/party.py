"""Sixty phones in one room on one worker: python -m tests.benchmarks.party"""

import asyncio
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.load import describe, report
from tests.benchmarks.players import Client, run
from tests.support.pages import forms_in
from tests.support.server import Server
from webapp.play.party.views import COUNT_IN_SECONDS

PLAYERS, CARDS, STARTS = 60, 12, 5
SECONDS, SECONDS_PER_SWAP = 16, 2


class Phone(Client):
    """Follows a room's news on a second connection, as its page does."""

    async def enter(self, path):
        page = await self.ask(path)
        self.token = forms_in(page)[-1][1]["csrf_token"]

    async def listen(self, code):
        reader, self._listening = await asyncio.open_connection("127.0.0.1", self.port)
        cookies = "; ".join(map("=".join, self.cookies.items()))
        head = f"GET /api/v1/rooms/{code}/events HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookies}"
        self._listening.write(f"{head}\r\n\r\n".encode())
        self.events, self._news = [], asyncio.Event()
        self._task = asyncio.create_task(self._read(reader))

    async def _read(self, reader):
        while line := await reader.readline():
            if line.startswith(b"data:"):  # Sixty phones would each parse their own.
                self.events.append((time.perf_counter(), line[5:]))
                self._news.set()

    async def hear(self, stage, number):
        """Wait until the room is at this stage of this round, and return when that was heard."""
        while True:
            for heard_at, data in self.events:
                state = json.loads(data)
                if (state["stage"], state["round"]) == (stage, number):
                    return heard_at
            self._news.clear()
            await self._news.wait()

    async def open_board(self, room):
        await self.ask(room)
        await self.open_page(self.header("location"))
        self.layout = list(range(CARDS))

    async def fetch_cards(self):
        self.table = await self.ask(self.game, htmx=True)

    def stop(self):
        self._task.cancel()
        self._listening.close()


async def swap(phone, pause):
    """Swap at random, which all but never ends a round, with `pause` seconds between on average."""
    await asyncio.sleep(phone.rng.uniform(0, pause))
    while phone.tally.running and phone.data("event") != "over":
        a, b = (2 * row + phone.rng.randrange(2) for row in phone.rng.sample(range(CARDS // 2), 2))
        layout = phone.layout
        form = {"chosen": layout[a], "position": layout[b], "version": phone.data("version")}
        phone.table = await phone.ask(f"{phone.game}/moves", form, htmx=True, timed=True)
        layout[a], layout[b] = layout[b], layout[a]
        await asyncio.sleep(phone.rng.uniform(0.5, 1.5) * pause)


async def gather_room(server, count):
    screen, *phones = (Phone(server.port, seed) for seed in range(count + 1))
    await screen.enter("/party")
    await screen.ask("/party", {})
    room = screen.header("location")
    await screen.ask(f"{room}/settings", {"rounds": STARTS, "seconds": 300, "cards": CARDS})
    for number, phone in enumerate(phones):
        await phone.enter(room)
        await phone.ask(f"{room}/join", {"name": f"Player {number}"})
    for listener in screen, *phones:
        await listener.listen(room[-6:])
        await listener.hear("lobby", 0)
    return room, screen, phones


async def start_round(room, screen, phones, number, show_cards=True):
    """Return the milliseconds until every phone has heard of the start, and has its page.

    The third figure is the wait for the cards after the count-in, if `show_cards` sits it out.
    """
    if number > 1:
        await screen.ask(f"{room}/bell", {}, htmx=True)
        await asyncio.gather(*(phone.hear("between", number - 1) for phone in phones))
    for phone in phones:
        phone.events.clear()
    started = time.perf_counter()
    await screen.ask(f"{room}/start", {}, htmx=True)
    while not all(phone.events for phone in phones):
        await asyncio.sleep(0.002)
    heard = await asyncio.gather(*(phone.hear("round", number) for phone in phones))
    await asyncio.gather(*(phone.open_board(room) for phone in phones))
    loaded = time.perf_counter()
    if show_cards:
        await asyncio.sleep(max(0, max(heard) + COUNT_IN_SECONDS - loaded))
        await asyncio.gather(*(phone.fetch_cards() for phone in phones))
    shown = time.perf_counter() - max(heard) - COUNT_IN_SECONDS
    return 1000 * (max(heard) - started), 1000 * (loaded - started), 1000 * shown


async def main():
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        # The lone player makes as many swaps a second as the whole room will.
        room, screen, phones = await gather_room(server, 2)
        for number, seconds in (1, 1), (2, SECONDS / 2):
            await start_round(room, screen, phones, number)
            alone = await run(phones[:1], swap, seconds, SECONDS_PER_SWAP / PLAYERS)
        for listener in screen, *phones:
            listener.stop()

        room, screen, phones = await gather_room(server, PLAYERS)
        numbers = range(1, STARTS + 1)
        starts = [await start_round(room, screen, phones, n, n == STARTS) for n in numbers]
        heard, loaded, _ = map(median, zip(*starts, strict=True))
        screen.events.clear()
        full = await run(phones, swap, SECONDS, SECONDS_PER_SWAP)
        scenes = {json.loads(data)["scene"] for _, data in screen.events}
        for listener in screen, *phones:
            listener.stop()

    describe("a lone player's swaps", alone)
    describe(f"swaps in a room of {PLAYERS}", full)
    ratio, lone_move = full.percentile(0.99) / alone.percentile(0.99), alone.percentile(0.5)
    report("p99 in the full room / alone", f"{ratio:.1f}", "at most 5")
    in_moves = f"{heard / lone_move:.1f} ({heard:.0f} ms)"
    report("the start heard by all / a lone move", in_moves, "at most 20")
    report("ms until every phone has its board", f"{loaded:.0f}", "within the count-in, 3000")
    report("ms from Go until every phone has its cards", f"{starts[-1][2]:.0f}", "under 1000")
    per_swap = len(screen.events) / len(full.latencies)
    report("events to each page / swaps", f"{per_swap:.2f}", "far below 1")
    report("redraws of a page caused by swaps", len(scenes) - 1, "0")
    report("errors", len(alone.errors + full.errors), "0")


if __name__ == "__main__":
    asyncio.run(main())
