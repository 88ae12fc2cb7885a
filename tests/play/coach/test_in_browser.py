"""The Odds coach beside a real board."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, tap
from tests.support.games import two_cards
from tests.support.pages import game_id_in
from webapp.play.games import service as games


@pytest.mark.parametrize(("viewport", "locale"), [(DESKTOP, "en"), (PHONE, "ja")])
def test_the_coach_follows_a_whole_game_and_covers_no_card(new_page, server_site, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)
    page.goto("/")
    board = games.load(server_site, game_id_in(page.content())).game.board
    first, *rest = [position for pair in board.pairs for position in pair]

    def unseen():
        return sum(map(int, page.locator(".odds-tally").first.locator("b").all_text_contents()))

    tap(page, "#odds-toggle")
    tap(page, "#odds-on")
    expect(page.locator(".odds-tally")).to_have_count(2)
    assert unseen() == 12 - len(board.opening)
    tap(page, f"#card-{first}")
    expect(page.locator("#odds-chance")).to_contain_text("%")
    assert unseen() == 12 - len({first, *board.opening})
    assert axe_violations(page) == []
    assert not scrolls_sideways(page)

    page.reload()
    expect(page.locator("#odds-chance")).to_be_visible()
    page.wait_for_function(
        """() => {
            const box = (id) => document.getElementById(id).getBoundingClientRect();
            return box("card-11").bottom <= box("odds").top;
        }"""
    )
    for version, position in enumerate(rest, 2):
        tap(page, f"#card-{position}")
        expect(page.locator("#table")).to_have_attribute("data-version", str(version))
    expect(page.locator("#assisted")).to_be_visible()
    expect(page.locator("#odds")).to_be_hidden()


def overlap(page, one, other):
    a, b = page.locator(one).bounding_box(), page.locator(other).bounding_box()
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_on_a_phone_a_failed_request_leaves_no_figure_and_nothing_covered(new_page, server_site):
    page = new_page(viewport=PHONE)
    page.goto("/")
    options = {"mode": "tactics", "cards": 24}
    game_id = page.request.post("/api/v1/games", data=options).json()["id"]
    weights = games.load(server_site, game_id).game.board.weights
    page.goto(f"/games/{game_id}")
    tap(page, "#odds-toggle")
    tap(page, "#odds-on")
    tap(page, "#card-0")
    expect(page.locator(".odds-short")).to_be_visible()
    assert page.evaluate(
        """() => {
            const buttons = document.querySelector(".odds-buttons").getBoundingClientRect();
            return [...document.querySelectorAll(".odds-tally li")].every(
                (tally) => tally.getBoundingClientRect().right <= buttons.left);
        }"""
    )

    page.route("**/odds", lambda route: route.abort())
    page.click("#card-1")
    page.click("#card-2")
    expect(page.locator("#table")).to_have_attribute("data-version", "3")
    expect(page.locator(".odds-failed")).to_be_visible()
    expect(page.locator(".odds-figure")).to_be_hidden()
    expect(page.locator(".notice")).to_be_visible()
    assert not overlap(page, ".notice", "#odds")

    page.unroute("**/odds")
    expect(page.locator(".odds-short")).to_be_visible()
    expect(page.locator(".notice")).to_be_hidden()
    expect(page.locator(".card[data-safe]")).to_have_count(weights[2][:2].count(0))


def test_the_coach_leaves_when_the_swap_round_begins(page, server_site):
    page.goto("/")
    for _ in range(20):  # careless flips can happen to be the best, which ends the game
        game_id = page.request.post("/api/v1/games", data={"swaps": True}).json()["id"]
        page.goto(f"/games/{game_id}")
        page.click("#odds-toggle")
        while not (
            (stored := games.load(server_site, game_id)).game.swap_round or stored.game.over
        ):
            for position in two_cards(stored.game, pairing=True):
                page.locator(f"#card-{position}").press("Enter")
            version = str(stored.game.version + 2)
            expect(page.locator("#table")).to_have_attribute("data-version", version)
        if not stored.game.over:
            break
    expect(page.locator("#odds")).to_be_hidden()
    expect(page.locator("#odds-toggle")).to_be_hidden()
    form = {"csrf_token": page.locator("[name=csrf_token]").first.input_value()}
    assert page.request.post(f"/games/{game_id}/odds", form=form).status == 403
    assert not games.load(server_site, game_id).assisted
