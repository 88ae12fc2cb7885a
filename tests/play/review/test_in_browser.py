import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, tap
from tests.support.finished_games import store_trap_game
from tests.support.pages import game_id_in
from webapp.play.games import service as games


def test_a_finished_game_leads_to_its_review_and_on_to_the_lab(page, new_page, server_site):
    page.goto("/")
    board = games.load(server_site, game_id_in(page.content())).game.board
    for version, position in enumerate(sum(board.pairs, ()), 1):
        tap(page, f"#card-{position}")
        expect(page.locator("#table")).to_have_attribute("data-version", str(version))
    page.click("a[href$='/review']")
    expect(page.locator("#headline")).to_have_text("No swap needed!")
    expect(page.locator("#made-heading")).to_have_text("Your pairs")

    stranger = new_page()
    stranger.goto(page.get_by_label("Link to this review").input_value())
    expect(stranger.locator("#made .row-card")).to_have_count(12)
    stranger.get_by_role("link", name="Open this board in the lab").click()
    expect(stranger.locator("#outcome-best b")).to_have_text(str(board.target))


@pytest.mark.parametrize(("viewport", "locale"), [(DESKTOP, "en-US"), (PHONE, "ja")])
def test_the_blocking_turn_is_drawn_and_the_review_is_accessible(
    new_page, server_site, viewport, locale
):
    page = new_page(viewport=viewport, locale=locale)
    page.goto(f"/games/{store_trap_game(server_site, [0, 5, 0, 1, 4, 5])}/review")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.click("#to-turn-2")
    expect(page).to_have_url(re.compile(r"\?turn=2$"))
    expect(page.locator("#headline")).to_be_in_viewport()
    expect(page.locator(".graph-card.is-aside")).to_be_hidden()
    page.click("#turn-next")
    expect(page.locator("#turn-next")).to_be_focused()
    page.click("#turn-previous")
    page.click("#why > summary")
    expect(page.locator(".graph-card.is-aside")).to_be_visible()
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.click("#try-again")
    expect(page.locator("#turns")).to_have_text("1")


@pytest.mark.parametrize(("viewport", "locale"), [(DESKTOP, "en-US"), (PHONE, "ja")])
def test_the_swaps_and_slips_are_stepped_through_and_tried_again(
    new_page, server_site, viewport, locale
):
    moves = [2, 5, 0, 3, 0, 5, 3, 2, 0, 1, 4, 5, (0, 4), "undo", (1, 2)]
    page = new_page(viewport=viewport, locale=locale)
    page.goto(f"/games/{store_trap_game(server_site, moves, swaps=True)}/review")
    made, way = (page.locator(lane).bounding_box() for lane in ("#made", "#way"))
    assert made["y"] == way["y"] and made["x"] + made["width"] < way["x"]
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.locator("#swap-next").press("Enter")
    expect(page.locator("#made-2")).to_have_attribute("aria-current", "step")
    expect(page.locator("#swap-next")).to_be_focused()
    page.click("#slip-next")
    expect(page).to_have_url(re.compile(r"\?step=2&turn=4$"))
    page.click("#face-up")
    expect(page.locator("#to-go")).to_contain_text("30")
