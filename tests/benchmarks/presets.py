"""Opening the worlds lab's presets: `python -m tests.benchmarks.presets`.

CPU time of the whole page at a process's first visit and at its second, and the first one's peak
allocation, which is traced in a run of its own.
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

from webapp.app import create_app
from webapp.labs.worlds import presets, service
from webapp.settings import Settings
from webapp.startup import open_site


def seconds(client, address):
    start = time.process_time()
    assert 'id="world-count"' in client.get(address, follow_redirects=True).text
    return time.process_time() - start


def main():
    addresses = {name: f"/labs/worlds?preset={name}" for name in presets.fixed_presets(str)}
    with tempfile.TemporaryDirectory() as home:
        site = open_site(Settings(home=Path(home)))
        client = create_app(site).test_client()
        seconds(client, "/labs/worlds?size=1&size=1&total=1&total=1&fact-1-1=0")  # imports
        for name, address in (addresses | {"board": "/labs/worlds/board"}).items():
            first, second = seconds(client, address), seconds(client, address)
            service._glance.cache_clear()
            tracemalloc.start()
            seconds(client, address)
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            print(f"{name:8} first {first:4.2f} s  again {second:4.2f} s  {peak:3.0f} MB")
        site.database.close()


if __name__ == "__main__":
    main()
