"""Simulated players: light HTTP clients that use the routes and pauses of the real page."""

import asyncio
import gzip
import html
import random
import re
import time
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
    polls: int = 0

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
        self.cookies = {}
        self.token = self.table = self.game = self.head = ""
        self.tally, self._streams = Tally(0), None

    async def ask(self, path, form=None, htmx=False, timed=False, expect=(200, 204, 303)):
        self._streams = self._streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._streams
        body = "" if form is None else urlencode({"csrf_token": self.token, **form})
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1"]
        lines += ["Accept-Encoding: gzip"]
        cookies = "; ".join(map("=".join, self.cookies.items()))
        lines += [f"Cookie: {cookies}"] * bool(cookies) + ["HX-Request: true"] * htmx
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

    async def open_page(self, path):
        self.table = await self.ask(path)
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
        down = re.findall(r'value="(\d+)" data-state="down"', self.table)
        form = {"position": self.rng.choice(down or [0]), "version": self.data("version")}
        self.table = await self.ask(f"{self.game}/moves", form, htmx=True, timed=True)


async def fetch(client, path, status=200):
    while client.tally.running:
        await client.ask(path, timed=True, expect=[status])


async def play_classic(client):
    """Flat out, game after game. Only moves are counted; dealing and its page take time too."""
    if not client.game:
        await client.open_page("/")
    while client.tally.running:
        if client.data("event") == "over":
            await client.post_and_follow("/games")
        await client.flip()


async def link(host, guest):
    await host.open_page("/")
    await host.post_and_follow("/games", mode="versus", opponent="friend")
    await guest.open_page(host.game)
    await guest.post_and_follow(f"{host.game}/join")
    await host.open_page(host.game)


async def play_linked(client):
    """Poll as the page says, flip at a person's pace, and ask for a rematch at the end."""
    await asyncio.sleep(client.rng.random())
    while client.tally.running:
        if client.data("event") == "over":
            await client.post_and_follow(f"{client.game}/rematch")
        elif "data-locked" in client.table:
            await asyncio.sleep(int(client.data("pause")) / 1000)
            client.table = await client.ask(client.data("poll"), htmx=True) or client.table
            client.tally.polls += 1
        else:
            await asyncio.sleep(client.rng.uniform(0.5, 1.5) * SECONDS_PER_FLIP)
            await client.flip()


async def run(clients, behaviour, seconds, *arguments):
    tally = Tally(seconds)
    for client in clients:
        client.tally = tally
    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*(behaviour(client, *arguments) for client in clients))
    for client in clients:
        client.hang_up()
    return tally
