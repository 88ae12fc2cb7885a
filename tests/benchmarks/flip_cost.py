"""Prints the CPU time of a flip inside the app, once for each line that it reads.

`live.py` runs this file in two checkouts, so it uses only what every release has.
"""

import gc
import gzip
import random
import re
import sys
import time

from werkzeug.test import EnvironBuilder

from webapp.app import create_app

FLIPS = 25


def flips(app):
    """Play Classic games at random through the pages, and yield each flip's CPU seconds."""
    client, rng = app.test_client(), random.Random(0)
    token = re.search(r'name="csrf_token" value="([^"]+)"', client.get("/").text)[1]
    while True:
        page = client.post("/games", data={"csrf_token": token}, follow_redirects=True)
        table, path = page.text, re.search(r"/games/\w+/moves", page.text)[0]
        headers = {"HX-Request": "true", "Accept-Encoding": "gzip"}
        headers["Cookie"] = page.request.headers["Cookie"]
        states = {}  # An answer may leave out the cards that have not changed.
        while not re.search('data-event="(over|rows)"', table):
            states.update(re.findall(r'value="(\d+)" data-state="(\w+)"', table))
            position = rng.choice([card for card in states if states[card] == "down"] or [0])
            version = re.search(r'data-version="(\d+)"', table)[1]
            headers["Inkmatch-Showing"] = f"{version} open"
            form = {"csrf_token": token, "position": position, "version": version}
            environ = EnvironBuilder(path, method="POST", data=form, headers=headers).get_environ()
            started = time.thread_time()
            body = b"".join(app(environ, lambda *_: None))
            yield time.thread_time() - started
            table = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()


if __name__ == "__main__":
    costs = flips(create_app())
    gc.freeze()  # as `inkmatch serve` does
    for _ in sys.stdin:
        print(sum(next(costs) for _ in range(FLIPS)) / FLIPS, flush=True)
