"""Simulated players: light HTTP clients that use the routes and pauses of the real page."""

import asyncio
import gzip
import html
import json
import random
import re
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from urllib.parse import urlencode

SECONDS_PER_FLIP = 1.0  # of a person in a linked game, on average


@dataclass
class Tally:
    """What one run saw. It ends at `deadline`, or after `limit` requests."""

    seconds: float
    limit: int = 1_000_000
    latencies: list = field(default_factory=list)
    errors: list = field(default_factory=list)
    requests: int = 0
    # In linked games: when each flip was sent, and how much later the friend learnt of it.
    sent_at: dict = field(default_factory=dict)
    event_delays: list = field(default_factory=list)
    table_delays: list = field(default_factory=list)

    def __post_init__(self):
        self.deadline = time.perf_counter() + self.seconds

    @property
    def running(self):
        return time.perf_counter() < self.deadline and self.requests < self.limit

    @property
    def rate(self):
        return len(self.latencies) / self.seconds

    def percentile(self, share):
        return 1000 * sorted(self.latencies)[int(share * (len(self.latencies) - 1))]


class Client:
    """One kept-alive connection to loopback. A library client would cost more than the server."""

    def __init__(self, port, seed):
        self.port, self.rng = port, random.Random(seed)
        self.cookies, self.card_states = {}, {}
        self.token = self.table = self.game = self.head = ""
        self.tally, self._streams = Tally(0), None
        self.state, self.woken, self.heard_at = None, asyncio.Event(), {}

    async def ask(self, path, form=None, htmx=False, timed=False, expect=(200, 204, 303)):
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        body = "" if form is None else urlencode({"csrf_token": self.token, **form})
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        lines += ["Accept-Encoding: gzip"]
        cookies = "; ".join(map("=".join, self.cookies.items()))
        lines += [f"Cookie: {cookies}"] * bool(cookies) + ["HX-Request: true"] * htmx
        if htmx and (version := self.data("version")):
            lock = "locked" if "data-locked" in self.table else "open"
            lines += [f"Inkmatch-Showing: {version} {lock}"]
        if body:
            lines += ["Content-Type: application/x-www-form-urlencoded"]
            lines += [f"Content-Length: {len(body)}"]
        started = time.perf_counter()
        writer.write("\r\n".join([*lines, "", body]).encode())
        self.head = (await reader.readuntil(b"\r\n\r\n")).decode()
        sent = await reader.readexactly(int(self.header("content-length") or 0))
        text = (gzip.decompress(sent) if self.header("content-encoding") else sent).decode()
        self.tally.requests += 1
        if timed:
            self.tally.latencies.append(time.perf_counter() - started)
        if int(self.head[9:12]) not in expect:
            self.tally.errors.append(f"{self.head[9:12]} {path}")
        self.cookies.update(re.findall(r"\r\nset-cookie: (\w+)=([^;]*)", self.head))
        return text

    def header(self, name):
        return self.head.partition(f"\r\n{name}: ")[2].partition("\r")[0]

    def hang_up(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None

    def show(self, table):
        """Take in a table, which may leave out the cards that have not changed."""
        self.table = table
        self.card_states.update(re.findall(r'value="(\d+)" data-state="(\w+)"', table))

    async def open_page(self, path):
        self.card_states = {}
        self.show(await self.ask(path))
        assert self.head[9:12] == "200", f"{path}: {self.table}"
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.table)[1]
        self.game = re.search(r"(/games/\w+)/moves", self.table)[1]

    async def post_and_follow(self, path, **form):
        await self.ask(path, form)
        await self.open_page(self.header("location"))

    def data(self, name):
        found = re.search(rf'data-{name}="([^"]*)"', self.table)
        return found and html.unescape(found[1])

    async def flip(self):
        down = [card for card, state in self.card_states.items() if state == "down"]
        form = {"position": self.rng.choice(down or [0]), "version": self.data("version")}
        if self.data("events"):
            self.tally.sent_at[self.game, int(form["version"]) + 1] = time.perf_counter()
        self.show(await self.ask(f"{self.game}/moves", form, htmx=True, timed=True))

    async def listen(self, source="127.0.0.1"):
        """Keep `state` as the page's event stream reports it, until the task is cancelled."""
        address = {"host": "127.0.0.1", "port": self.port, "local_addr": (source, 0)}
        reader, writer = await asyncio.open_connection(**address)
        with closing(writer):
            writer.write(f"GET {self.data('events')} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            assert b" 200 " in await reader.readline()
            async for line in reader:
                if line.startswith(b"data: "):
                    self.state = json.loads(line[6:])
                    self.heard_at[self.state["version"]] = time.perf_counter()
                    self.woken.set()

    async def news(self):
        """Wait until the game is ahead of the table."""
        shown = int(self.data("version")), self.data("stage") != "waiting"
        while not self.state or (self.state["version"], self.state["stage"] != "waiting") <= shown:
            self.woken.clear()
            await self.woken.wait()

    async def fetch_next(self):
        self.show(await self.ask(self.data("next"), htmx=True))


async def fetch(client, path, status=200):
    while client.tally.running:
        await client.ask(path, timed=True, expect=[status])


async def play_classic(client):
    """Flat out, game after game. Only flips are counted; dealing and its page take time too."""
    if not client.game:
        await client.open_page("/")
    while client.tally.running:
        if client.data("event") in ("over", "rows"):
            await client.post_and_follow("/games")
        await client.flip()


async def link(host, guest):
    await host.open_page("/")
    await host.post_and_follow("/games", mode="versus", opponent="friend")
    await guest.open_page(host.game)
    await guest.post_and_follow(f"{host.game}/join")
    await host.open_page(host.game)


async def play_linked(client):
    """Follow the friend as the page does, flip at a person's pace, and then play a rematch."""
    await asyncio.sleep(client.rng.random())
    with suppress(TimeoutError):
        async with asyncio.timeout(client.tally.deadline - time.perf_counter()):
            while True:
                client.state, client.heard_at = None, {}
                listening = asyncio.create_task(client.listen())
                try:
                    while client.data("event") != "over":
                        await _take_turn_or_follow(client)
                finally:
                    listening.cancel()
                await client.post_and_follow(f"{client.game}/rematch")


async def _take_turn_or_follow(client):
    if "data-locked" not in client.table:
        await asyncio.sleep(client.rng.uniform(0.5, 1.5) * SECONDS_PER_FLIP)
        await client.flip()
        return
    await client.news()
    await client.fetch_next()  # The page's pause, which keeps a miss in view, is left out.
    tally, version = client.tally, int(client.data("version"))
    if sent_at := tally.sent_at.pop((client.game, version), None):
        heard_at = min(at for heard, at in client.heard_at.items() if heard >= version)
        tally.event_delays.append(heard_at - sent_at)
        tally.table_delays.append(time.perf_counter() - sent_at)


async def run(clients, behaviour, seconds, *arguments):
    tally = Tally(seconds)
    for client in clients:
        client.tally = tally
    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*(behaviour(client, *arguments) for client in clients))
    for client in clients:
        client.hang_up()
    return tally
