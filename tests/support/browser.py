"""Finding a browser, and checks that every page must pass."""

import math
import os
import shutil
import time
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
_NAMES = (
    "chromium-headless-shell",  # first: with no browser windows to build, it is twice as quick
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
_QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_browser(playwright):
    """The path of the browser that a setting names, else one on PATH, else Playwright's own."""
    chosen = os.environ.get("INKMATCH_TEST_BROWSER")
    names = [chosen] if chosen else [*_NAMES, playwright.chromium.executable_path]
    return next((Path(found) for name in names if (found := shutil.which(name))), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_browser(playwright), args=_QUIET)


def axe_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [(rule["id"], [node["html"][:160] for node in rule["nodes"][:3]]) for rule in found]


def tap(page, selector):
    """Click as a person would: never so soon in the same place that it is a double tap."""
    target = page.locator(selector).first
    target.scroll_into_view_if_needed()
    box, (x, y, when) = target.bounding_box(), getattr(page, "last_tap", (0, 0, 0))
    place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if math.dist(place, (x, y)) < 40:
        page.wait_for_timeout(max(0, 420 - 1000 * (time.monotonic() - when)))
    target.click()
    page.last_tap = *place, time.monotonic()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
