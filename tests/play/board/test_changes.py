"""The answer to a flip leaves out what the page already shows, and nothing else."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import tap
from tests.support.games import game_of, two_cards
from tests.support.pages import HTMX, csrf_token, game_id_in
from webapp.play.ladder.levels import MAIN_LINE

PLACEHOLDER = re.compile(r'<(\w+) id="([\w-]+)" data-same></\1>')


def element_in(html, tag, name):
    start, depth = html.index(f'<{tag} id="{name}"'), 0
    for found in re.compile(f"<(/?){tag}\\b[^>]*>").finditer(html, start):
        depth += -1 if found[1] else 1
        if not depth:
            return html[start : found.end()]
    raise AssertionError(f"#{name} is not closed")


def tidy(html):
    return re.sub(r"\s*(<|>)\s*", r"\1", html)


class Page:
    """Keeps a table up to date as `changes.js` does, and compares it with the whole one."""

    def __init__(self, client, url):
        self.client, self.url, self.token = client, url, csrf_token(client)
        self.table, self.kept = client.get(url, headers=HTMX).text, 0

    @property
    def version(self):
        return int(re.search(r'data-version="(\d+)"', self.table)[1])

    @property
    def headers(self):
        lock = "locked" if "data-locked" in self.table else "open"
        return HTMX | {"Inkmatch-Showing": f"{self.version} {lock}"}

    def move(self, **form):
        form |= {"csrf_token": self.token, "version": self.version}
        self._show(self.client.post(f"{self.url}/moves", data=form, headers=self.headers))

    def follow(self):
        self._show(self.client.get(f"{self.url}?after={self.version}", headers=self.headers))

    def _show(self, answer):
        assert answer.status_code == 200
        whole = self.client.get(f"{self.url}?after={self.version}", headers=HTMX).text
        before = self.table
        self.table, kept = PLACEHOLDER.subn(
            lambda at: element_in(before, *at.groups()), answer.text
        )
        self.kept += kept
        assert not PLACEHOLDER.search(whole) and tidy(self.table) == tidy(whole)


def start(client, **choices):
    return client.post("/games", data={"csrf_token": csrf_token(client), **choices}).location


def move_at_random(page, game, rng):
    if game.offer and (game.turns_left == 0 or rng.random() < 0.6):
        page.move(action=rng.choice(["take", "leave"]))
    else:
        page.move(position=rng.choice([card for card in game.remaining if card != game.first]))


@pytest.mark.parametrize(
    "choices",
    [
        {"mode": "classic"},
        {"mode": "classic", "original": "on"},
        {"mode": "classic", "names_only": "on"},
        {"mode": "relaxed"},
        {"mode": "tactics"},
        {"mode": "daily"},
        {"mode": "versus", "opponent": "easy"},
    ],
    ids=lambda choices: "-".join(choices.values()),
)
def test_a_page_that_is_sent_only_changes_shows_the_whole_table(client, site, choices):
    page, rng = Page(client, start(client, **choices)), random.Random(0)
    while not re.search('data-event="(over|rows)"', page.table) and page.version < 40:
        game = game_of(site, page.url.split("/")[-1])
        if page.version < game.version:  # The computer has replied.
            page.follow()
        else:
            move_at_random(page, game, rng)
    assert page.kept > 20


def test_friends_and_a_watcher_keep_up_from_changes(app, site):
    host, guest, watcher = (app.test_client() for _ in range(3))
    url, rng = start(host, mode="versus", opponent="friend"), random.Random(0)
    guest.post(f"{url}/join", data={"csrf_token": csrf_token(guest)})
    pages = [Page(client, url) for client in (host, guest, watcher)]
    while not (game := game_of(site, url.split("/")[-1])).over and game.version < 20:
        move_at_random(pages[game.player], game, rng)
        for page in pages:
            if page.version == game.version:
                page.follow()
    assert all(page.kept > 20 for page in pages)


@pytest.mark.parametrize("showing", [None, "0 open", "1 locked", "2 open", "nonsense"])
def test_a_page_that_is_not_one_flip_behind_gets_everything(client, showing):
    page = Page(client, start(client))
    page.move(position=0)
    page.move(position=1)
    headers = HTMX | ({"Inkmatch-Showing": showing} if showing else {})
    assert "data-same" not in client.get(page.url, headers=headers).text
    assert "data-same" in client.get(page.url, headers=HTMX | {"Inkmatch-Showing": "1 open"}).text


def test_a_face_up_board_and_a_level_are_always_sent_whole(client):
    """Choosing a card marks its partners, and a level may point at any card."""
    number = next(level.number for level in MAIN_LINE if not level.rules.face_up)
    level = game_id_in(client.get(f"/ladder/{number}", follow_redirects=True).text)
    for url in start(client, mode="puzzle"), f"/games/{level}":
        page = Page(client, url)
        page.move(position=0)
        assert page.kept == 0
    assert 'data-state="down"' in page.table


def test_the_browser_keeps_what_an_answer_leaves_out(page, server_site):
    page.goto("/")
    game_id = game_id_in(page.content())
    for pairing in False, True:
        for position in two_cards(game_of(server_site, game_id), pairing=pairing)[::-1]:
            version = game_of(server_site, game_id).version
            with page.expect_response("**/moves") as answer:
                tap(page, f"#card-{position}")
            assert answer.value.text().count("data-same") >= 9
            expect(page.locator("#table")).to_have_attribute("data-version", str(version + 1))

    def drawn():
        return [tidy(page.inner_html(part)) for part in ("#scoreboard", "#board", "#pairs")]

    expect(page.locator("[data-pending], [data-same]")).to_have_count(0)
    after_flips = drawn()
    page.reload()
    assert after_flips == drawn()
