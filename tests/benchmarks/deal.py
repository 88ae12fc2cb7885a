"""A 12-card deal with its opening, and a first visit: python -m tests.benchmarks.deal"""

import random
import statistics
import tempfile
import time
from dataclasses import replace

import networkx as nx
from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.rosters import seed_graph
from tests.support.server import Server
from webapp.game.deal import deal_with_opening
from webapp.game.graph import RosterGraph
from webapp.labs.matching.plain_deal import deal_plainly

ROUNDS, BOARDS, PLAIN_BOARDS = 7, 300, 5


def seconds_each(work, items):
    started = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - started) / len(items)


def tenfold(roster):
    copies = (replace(w, key=f"{w.key}-{copy}") for copy in range(10) for w in roster.weapons)
    return replace(roster, weapons=tuple(copies))


def as_networkx(board):
    rows = enumerate(board.weights)
    return nx.Graph((a, b, {"weight": row[b]}) for a, row in rows for b in range(a) if row[b])


def deal(graph, seed):
    return deal_with_opening(graph, 12, random.Random(seed))


def dealing():
    graph, seeds = seed_graph(), range(BOARDS)
    large = RosterGraph(tenfold(graph.roster))
    boards = [as_networkx(deal(graph, seed)) for seed in seeds]
    rounds = [
        (
            seconds_each(lambda seed: deal(graph, seed), seeds),
            seconds_each(nx.max_weight_matching, boards),
            seconds_each(lambda seed: deal(large, seed), seeds),
        )
        for _ in range(ROUNDS)
    ]
    ours, networkx, on_large = map(statistics.median, zip(*rounds, strict=True))
    deal_plainly(graph, 6, random.Random(0))  # so that importing scipy is not counted
    plain = seconds_each(
        lambda seed: deal_plainly(graph, 12, random.Random(seed)), range(PLAIN_BOARDS)
    )
    print(f"deal {ours * 1e6:.0f} us, networkx {networkx * 1e6:.0f} us, plain method {plain:.2f} s")
    print(f"deal / one networkx matching   {ours / networkx:8.2f}   target at most 1")
    print(f"plain method / deal            {plain / ours:8.0f}   target at least 1000")
    print(f"ten times the roster / deal    {on_large / ours:8.2f}   target at most 2")


def first_visit():
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as driver:
        browser = launch(driver)
        for locale in "en", "ja":
            page = browser.new_page(locale=locale)
            page.goto(server.url, wait_until="networkidle")
            page.click(".card[data-state=down]")
            page.wait_for_selector("#table[data-version='1']")
            page.wait_for_timeout(500)
            sent = page.evaluate(
                "performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0)"
            )
            print(f"first load and flip, {locale}    {sent / 1000:12.0f}   KB, target at most 200")
        resident = max(process.memory_info().rss for process in server.processes())
        print(f"idle worker, resident          {resident / 1e6:8.0f}   MB, target under 150")


if __name__ == "__main__":
    dealing()
    first_visit()
