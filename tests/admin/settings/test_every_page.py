"""No page about an animal roster speaks of weapons, and Splatoon's pages still do."""

import html
import re
from collections import deque
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.animals import ANIMALS, JAPANESE_WORDS
from tests.support.finished_games import random_games, store_game
from tests.support.pages import HTMX, csrf_token
from webapp.play.games import service as games
from webapp.play.ladder.levels import LEVELS

USUAL = re.compile(
    r".{0,30}(?:\b(?:weapon|main|sub|special|kit|class)s?\b|ブキ|メイン|サブ|スペシャル).{0,30}",
    re.I,
)
SPOKEN = re.compile(r'\b(?:aria-label|alt|title|placeholder|content|data-text)="([^"]*)"')
# These are about no roster, or about all of them.
ELSEWHERE = re.compile(
    r"/(desk|labs/seating|static|language|api)|.*\.\w+($|\?)|/admin(?!/rosters/animals)"
)


def text_of(page):
    texts = [re.sub("<[^>]*>", "\n", page), *SPOKEN.findall(page)]
    return html.unescape("\n".join(texts))


def crawl(client, starts):
    """A page for each route and each of its parameters that links lead to, after `starts`."""
    routes, queue, kinds = client.application.url_map.bind(""), deque(starts), set()
    while queue:
        address = queue.popleft()
        parts = urlsplit(address)
        route = routes.match(parts.path)[0]
        shows = {(route, name) for name in ("", *parse_qs(parts.query))}
        if address in starts or not shows <= kinds:
            kinds |= shows
            starts = [start for start in starts if start != address]
            response = client.get(address, follow_redirects=True)
            assert response.status_code == 200, address
            yield address, response.text
            links = map(
                html.unescape, re.findall(r'(?:<a [^>]*href|hx-get)="(/[^"]*)"', response.text)
            )
            queue += [it for it in links if not ELSEWHERE.match(it) and "splatoon" not in it]


def played(client, site, mode, **more):
    """Every answer of a game in which each flip after the first finds a partner if it can."""
    token = csrf_token(client)
    wish = {"mode": mode, "roster": "animals", "cards": 8, "csrf_token": token, **more}
    address = urlsplit(client.post("/games", data=wish).location).path

    def post(path, **values):
        response = client.post(address + path, data={"csrf_token": token, **values}, headers=HTMX)
        assert response.status_code < 400, path
        return address + path, response.text

    if mode == "classic":
        yield post("/odds")
    while not (game := games.load(site, address.rpartition("/")[2]).game).over:
        if game.swap_round:
            yield post("/moves", version=game.version, action="finish" if game.hints else "hint")
            continue
        first, weights = game.first, game.board.weights
        if first is None:
            position = max(game.remaining, key=lambda p: max(weights[p][q] for q in game.remaining))
        else:
            position = max(game.remaining, key=weights[first].__getitem__)
        move = {"action": "take"} if game.offer else {"action": "flip", "position": position}
        yield post("/moves", version=game.version, **move)
        if mode == "classic" and first is None:
            yield "coach", client.get(f"{address}/odds").text
    yield "result", client.get(address).text
    if mode == "tactics":
        sent = client.post(f"{address}/challenge", data={"csrf_token": token})
        yield "challenge", client.get(sent.location).text


@pytest.mark.parametrize(("language", "word"), [("en", "habitat"), ("ja", "生息地")])
def test_every_page_speaks_in_the_rosters_words(zoo, site, workspace, language, word):
    zoo.form("/settings", "words").send(**JAPANESE_WORDS)
    zoo.publish()
    zoo.form("/settings", "standing").send(standing="default")
    zoo.edit("lion", sub="Piscivore")
    client, animals = zoo.client, workspace("animals")
    client.set_cookie("lang", language)
    finished = next(random_games("classic", 1, graph=animals.published))
    review = f"/games/{store_game(site, finished, 'animals', animals.head.revision_id)}/review"
    levels = {level.chapter: f"/ladder/{level.number}" for level in reversed(LEVELS)}
    starts = ["/", "/tactics", "/puzzle", "/labs/worlds/board", "/admin/rosters/animals", review]
    pages = [
        *crawl(client, [*starts, *levels.values(), "/labs/seating/hungarian"]),
        *played(client, site, "classic"),
        *played(client, site, "tactics"),
        *played(client, site, "versus", opponent="local"),
        ("import", zoo.preview(ANIMALS + "Okapi,,Herbivor,Africa").text),
        ("refusal", zoo.edit("lion", sub="").text),
        ("refusal", zoo.edit("lion", name="Zebra").text),
    ]
    assert {
        found: address for address, page in pages for found in USUAL.findall(text_of(page))
    } == {}
    spoken = {address for address, page in pages if word in text_of(page).lower()}
    assert spoken >= {*starts[:3], *starts[4:], "/labs/matching", "/versus", "result"}


def test_each_game_has_the_words_of_its_own_revision(zoo):
    def board(roster):
        wish = {"roster": roster, "mode": "puzzle", "csrf_token": csrf_token(zoo.client)}
        return zoo.client.post("/games", data=wish).location

    first = board("animals")
    assert "Diet: " in zoo.client.get(first).text
    zoo.form("/settings", "words").send(word_sub="Food")
    zoo.publish()
    for address, label in (board("animals"), "Food"), (first, "Diet"), (board("splatoon2"), "Sub"):
        assert set(re.findall(r"\b(Food|Diet|Sub): ", zoo.client.get(address).text)) == {label}
    assert re.findall(r"<dt>(Animals|Weapons)", zoo.get("/admin").text) == [
        "Animals",
        *["Weapons"] * 3,
    ]
