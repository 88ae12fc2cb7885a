from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways, tap
from tests.support.games import best_flips, game_of, lowest_pair
from tests.support.runs import wrong_pair


def test_a_run_on_a_phone_from_the_map_to_its_share_text(new_page, server_site):
    page = new_page(viewport=PHONE)

    def game():
        return game_of(server_site, page.locator("#play").get_attribute("data-url").split("/")[-1])

    def take(cards):
        for card in cards:
            version = game().version
            tap(page, f"#card-{card}")
            expect(page.locator("#table")).to_have_attribute("data-version", str(version + 1))

    page.goto("/ladder")
    tap(page, "#run-offer a")
    expect(page.locator("#start-run")).to_be_in_viewport()
    assert axe_violations(page) == []
    tap(page, "#start-run")
    take(best_flips(game()))
    expect(page.locator("#result-heading")).to_have_text("Board 1 solved!")
    for number, lives in (2, "2 lives left"), (3, "1 life left"), (4, "0 lives left"):
        expect(page.locator("#next-board")).to_be_in_viewport()
        page.keyboard.press("n")
        expect(page.locator("#board-number")).to_have_text(str(number))
        page.reload()
        take(wrong_pair(game()))
        while not game().over:
            take(lowest_pair(game()))
        expect(page.get_by_role("img", name=lives)).to_be_in_viewport()
        expect(page.locator("#missed-idea")).to_be_in_viewport()
    assert axe_violations(page) == [] and not scrolls_sideways(page)
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.locator("#share-text")).to_contain_text("🟩💔💔💔")
    page.keyboard.press("Escape")
    tap(page, "#run-again")
    expect(page.locator("#board-number")).to_have_text("1")

    page.goto("/statistics")
    expect(page.locator("#best-run")).to_have_text("1")
    assert axe_violations(page) == [] and not scrolls_sideways(page)
