"""From a bare checkout to a test run: `python3 -m tests.run [pytest options]`."""

import subprocess
import sys

from webapp.launch import CHECKOUT, prepare

FIND_BROWSER = """
from playwright.sync_api import sync_playwright
from tests.support.browser import find_browser
with sync_playwright() as playwright:
    raise SystemExit(not find_browser(playwright))
"""


def main():
    python = prepare("test,postgres")
    if subprocess.call([python, "-c", FIND_BROWSER], cwd=CHECKOUT):
        print("No Chromium or Chrome was found; fetching Playwright's.", flush=True)
        # If this fails too, pytest ends by saying which tests it had to skip.
        subprocess.call([python, "-m", "playwright", "install", "chromium"])
    # The tests start hundreds of processes. Under PYTHONDONTWRITEBYTECODE each would compile anew.
    subprocess.call([python, "-m", "compileall", "-q", "webapp"], cwd=CHECKOUT)
    options = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder"]
    return subprocess.call([python, "-m", "pytest", *options, *sys.argv[1:]], cwd=CHECKOUT)


if __name__ == "__main__":
    sys.exit(main())
