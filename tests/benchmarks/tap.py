"""From a tap to the card's face, on a slow phone's link: python -m tests.benchmarks.tap

Taps and fetches of /healthz take turns in one page, so that a drifting machine affects both alike.
"""

import random
import statistics
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, launch
from tests.support.server import Server

TAPS = 30
LINK = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
CPU_SLOWDOWN = 2
BETWEEN_TAPS_MS = 600

ROUND_TRIP = """async () => {
  const start = performance.now();
  await (await fetch("/healthz")).text();
  return performance.now() - start;
}"""

# From the finger's leaving the glass to the end of the first frame with the face turned towards it.
WATCH = """(card) => {
  window.shown = new Promise((done) => {
    card.addEventListener("click", ({ timeStamp }) => {
      const isTurned = () =>
        new DOMMatrix(getComputedStyle(card.querySelector(".card-turn")).transform).a < 0;
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => done([arrived, performance.now() - timeStamp]);
      const look = () =>
        (isTurned() ? afterPaint.port2.postMessage(0) : requestAnimationFrame(look));
      let arrived;
      new MutationObserver((_, observer) => {
        if (!card.querySelector(".face")) return;
        observer.disconnect();
        arrived = performance.now() - timeStamp;
        requestAnimationFrame(look);
      }).observe(card, { childList: true, subtree: true });
    }, { once: true });
  });
}"""


def slow_phone(browser, url):
    page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True, base_url=url)
    page.goto("/", wait_until="networkidle")
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", {"offline": False, **LINK})
    tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    return page


def tap_a_card(page, rng):
    """Milliseconds until its face is in the page, and until it is drawn."""
    if page.query_selector("#result") or not page.query_selector(".card[data-state=down]"):
        page.context.clear_cookies()  # The home page would resume a game in its swap round.
        page.goto("/", wait_until="networkidle")
    card = rng.choice(page.query_selector_all(".card[data-state=down]"))
    box = card.bounding_box()
    card.evaluate(WATCH)
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return page.evaluate("shown")


def main():
    rng, trips, taps = random.Random(0), [], []
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as driver:
        page = slow_phone(launch(driver), server.url)
        for _ in range(TAPS):
            taps.append(tap_a_card(page, rng))
            page.wait_for_timeout(BETWEEN_TAPS_MS)
            trips.append(page.evaluate(ROUND_TRIP))
    trip = statistics.median(trips)
    arrived, drawn = map(statistics.median, zip(*taps, strict=True))
    print(
        f"/healthz {trip:.0f} ms; a face is in the page at {arrived:.0f} ms, drawn at {drawn:.0f}"
    )
    print(f"tap to face / round trip   {drawn / trip:8.2f}   target at most 1.5")


if __name__ == "__main__":
    main()
