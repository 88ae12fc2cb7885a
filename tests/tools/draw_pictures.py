"""Draw the icons, the pictures of link previews, and the manual's screenshots.

No link preview holds a card's face, so none can spoil a game. It needs a browser, as the tests do:

    python -m tests.tools.draw_pictures            draws everything
    python -m tests.tools.draw_pictures editor     draws only the named screenshots
"""

import json
import re
import sys
import tempfile
import time
from base64 import b64encode
from io import BytesIO
from itertools import count
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import DESKTOP, PHONE, launch
from tests.support.games import game_of, lowest_pair, way_to_target
from tests.support.server import CHECKOUT, Server
from tests.support.visitor import Visitor
from webapp import paths
from webapp.game.swaps import shortest_way
from webapp.settings import Settings
from webapp.startup import open_site

PASSWORD = "for the screenshots"
FOLDER = paths.STATIC / "play/sharing"
GROUND, LIME, PINK, CYAN, ORANGE = "#17112b", "#c8f53c", "#ff5cab", "#4de1ff", "#ffa53d"
# The name, its size, and the logo's part of that. A mask may cut all but the middle 80%.
ICONS = [("icon", 180, 0.8), ("icon", 192, 0.86), ("icon", 512, 0.86), ("maskable", 512, 0.66)]
PREVIEWS = {
    "home": ("Flip. Pair. Splat!", CYAN),
    "daily": ("The Daily", ORANGE),
    "challenge": ("Beat my score!", CYAN),
    "invitation": ("You vs me!", ORANGE),
}


def embedded(name, kind="image/svg+xml"):
    return f"url(data:{kind};base64,{b64encode((paths.STATIC / name).read_bytes()).decode()})"


def blot(number, ink, style):
    mask = f"{embedded(f'shared/img/splat-{number}.svg')} center / contain no-repeat"
    return f'<i style="position: absolute; background: {ink}; mask: {mask}; {style}"></i>'


def logo(style):
    return f'<div style="background: {embedded("shared/img/logo.svg")} 0 0 / 100%; {style}"></div>'


def icon(size, part):
    return logo(f"position: absolute; inset: {size * (1 - part) / 2}px")


def preview(words, ink):
    font = embedded("vendor/titan-one-5.3.0/titan-one-latin-400-normal.woff2", "font/woff2")
    backs = "".join(
        f'<b style="rotate: {tilt}deg">{blot(n % 3 + 1, colour, "inset: 6px")}<span>?</span></b>'
        for n, (tilt, colour) in enumerate([(-7, LIME), (5, PINK), (4, CYAN), (-5, ORANGE)])
    )
    return f"""<style>
      @font-face {{ font-family: Display; src: {font} }}
      main {{ position: absolute; inset: 0 60px; display: flex; align-items: center;
        justify-content: space-between; font: 116px/1.1 Display; color: {LIME} }}
      p {{ margin: 0; rotate: -3deg; text-shadow: 0 8px #0008 }}
      section {{ display: grid; grid-template-columns: 200px 200px; gap: 26px }}
      b {{ position: relative; display: grid; place-items: center; height: 236px;
        border: 6px solid #5b45b0; border-radius: 26px; box-shadow: 0 9px #0007;
        background: repeating-linear-gradient(-45deg, #3a2a85 0 20px, #412f93 20px 40px) }}
      b span {{ position: relative; color: {GROUND}; font: 64px Display }}
    </style>
    {blot(1, "#43174b", "top: -300px; right: -220px; width: 860px; height: 860px")}
    {blot(2, "#2a1d5c", "bottom: -360px; left: -280px; width: 800px; height: 800px")}
    <main><div>{logo("width: 210px; height: 210px")}
      <p>Ink<span style="color: {PINK}">match</span></p>
      <p style="margin-top: 14px; color: {ink}; font-size: 62px">{words}</p>
    </div><section>{backs}</section></main>"""


def save(page, name, width, height, body):
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(f'<html style="overflow: hidden; background: {GROUND}"><body>{body}')
    screenshot(page).quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        FOLDER / name, optimize=True
    )


def draw_artwork(page):
    for name, size, part in ICONS:
        save(page, f"{name}-{size}.png", size, size, icon(size, part))
    for name, (words, ink) in PREVIEWS.items():
        save(page, f"{name}.png", 1200, 630, preview(words, ink))


def draw_a_game_on_a_phone(browser, server):
    """Return three phone screens side by side: the flips, the swap round, and the result."""
    page = browser.new_page(base_url=server.url, viewport=PHONE, reduced_motion="reduce")
    site, screens = open_site(Settings(server.home)), []

    def press(*cards):
        version = page.get_attribute("#table", "data-version")
        for card in cards:
            page.locator(f"#card-{card}").dispatch_event("click")
        page.wait_for_selector(f'#table:not([data-version="{version}"])')

    def flip_a_pair():
        for card in lowest_pair(game_of(site, game_id)):
            press(card)

    # The first game is a player's guided one, so the picture shows a later one.
    for played in count():
        deal = {"swaps": True, "opening": True}
        game_id = page.request.post("/api/v1/games", data=deal).json()["id"]
        page.goto(f"/games/{game_id}")
        flip_a_pair(), flip_a_pair()
        screens = [screenshot(page)]
        while not ((game := game_of(site, game_id)).over or game.swap_round):
            flip_a_pair()
        screens.append(screenshot(page))
        for swap in way_to_target(game) if game.swap_round else ():
            press(*swap)
        screens.append(screenshot(page))
        if played > 1 and game.fewest_swaps == 3:
            break
    site.database.close()
    gap, width = 24, PHONE["width"]
    picture = Image.new("RGB", (3 * width + 4 * gap, PHONE["height"] + 2 * gap), "#4b3b85")
    for index, screen in enumerate(screens):
        picture.paste(screen, (gap + index * (width + gap), gap))
    return picture


def screenshot(page):
    page.evaluate("document.fonts.ready")
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def open_editor(page):
    page.goto("/admin/rosters/splatoon2?q=gal")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    page.click("#weapon-52-gal [data-column=sub]")
    page.locator(".editing [name=sub]:focus").fill("Torpedo")
    page.locator(".weapon-preview .face", has_text="Torpedo").wait_for()


def find_bottleneck(page):
    page.goto("/labs/matching")
    page.click("#show-bottleneck")
    page.locator("#to-grow").wait_for()


def flip_in_worlds(page):
    page.goto("/labs/worlds")
    page.locator(".is-unseen").first.click()
    page.locator(".is-flipped").wait_for()


def seat_a_player(page):
    page.goto("/labs/seating")
    page.click("#seat-1")
    page.locator(".mover-cost").wait_for()


def finish_a_party(page):
    """Play two rounds with six guests, of whom the later ones stop further from the target."""
    room = page.request.post("/api/v1/rooms", data={"rounds": 2, "cards": 10}).json()
    api = room["url"].replace("/party/", "/api/v1/rooms/")
    guests = {name: Visitor() for name in ("Squiddo", "Blobby", "Inky", "たこ", "Drip", "Splotch")}
    for name, guest in guests.items():
        guest.post_json(f"{api}/join", name=name)
    for _ in range(2):
        page.request.post(f"{api}/start")
        for behind, guest in enumerate(guests.values()):
            game = guest.get(api).json["game"]
            board = guest.get(urljoin(api, f"/games/{game}")).text
            points = json.loads(re.search(r'data-points="([^"]+)"', board)[1])
            way = shortest_way(tuple(map(tuple, points)), tuple(range(10)))
            for swap in way[: max(0, len(way) - behind // 2)]:
                moves = urljoin(api, f"/api/v1/games/{game}/moves")
                guest.post_json(moves, action="swap", positions=swap)
            time.sleep(0 if behind else 3)  # The first keeps a lead in the bonus for speed.
        page.request.post(f"{api}/bell")
    page.goto(room["url"])


# Each becomes docs/NAME.png. Its function brings a new visitor's page to the state to show.
SCREENSHOTS = {
    "editor": open_editor,
    "party": finish_a_party,
    "lab-matching": find_bottleneck,
    "lab-worlds": flip_in_worlds,
    "lab-seating": seat_a_player,
}


def draw_screenshots(browser, names):
    with tempfile.TemporaryDirectory() as home, Server(home, admin_password=PASSWORD) as server:
        for name in names:
            if name == "swap-round":
                picture = draw_a_game_on_a_phone(browser, server)
            else:
                page = browser.new_page(
                    base_url=server.url, viewport=DESKTOP, reduced_motion="reduce"
                )
                SCREENSHOTS[name](page)
                picture = screenshot(page)
                page.close()
            small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
            small.save(CHECKOUT / f"docs/{name}.png", optimize=True)


if __name__ == "__main__":
    with sync_playwright() as playwright, launch(playwright) as browser:
        if not sys.argv[1:]:
            draw_artwork(browser.new_page())
        draw_screenshots(browser, sys.argv[1:] or ["swap-round", *SCREENSHOTS])
