"""The Odds coach beside a real board."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, tap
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

    page.click("#odds-toggle")
    page.click("#odds-on")
    expect(page.locator(".odds-tally")).to_have_count(2)
    assert unseen() == 12
    tap(page, f"#card-{first}")
    expect(page.locator("#odds-chance")).to_contain_text("%")
    assert unseen() == 11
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
