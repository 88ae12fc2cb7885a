import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways, tap
from webapp.play.ladder.levels import LEVELS


def test_a_newcomer_taps_through_level_one_and_finds_it_on_the_map(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/")
    tap(page, "#learn")
    expect(page.locator("#lesson")).to_contain_text("Chapter 1")
    assert axe_violations(page) == []
    for version in range(6):
        expect(page.locator("#table")).to_have_attribute("data-version", str(version))
        expect(page.locator(".is-guided")).to_be_in_viewport(ratio=0.99)
        tap(page, ".is-guided")
    expect(page.get_by_role("img", name="3 of 3 stars")).to_be_in_viewport()
    expect(page.locator("#next-level")).to_be_in_viewport()
    page.keyboard.press("n")
    expect(page.locator("#scoreboard")).to_contain_text("Level 2")
    page.get_by_role("link", name="Ladder").click()
    expect(page.locator("#total")).to_contain_text("3 / 108")
    expect(page.locator("#level-2")).to_have_attribute("aria-current", "step")
    assert axe_violations(page) == [] and not scrolls_sideways(page)


@pytest.mark.parametrize("locale", ["en-US", "ja-JP"])
def test_a_banner_and_a_hint_fit_a_phone_held_sideways(new_page, locale):
    page = new_page(viewport={"width": 640, "height": 360}, locale=locale)
    misfits = """() => {
        const box = (selector) => document.querySelector(selector).getBoundingClientRect();
        const outside = [...document.querySelectorAll(".card, #tools")].filter(
            (part) => part.getBoundingClientRect().bottom > innerHeight);
        const covering = [...document.querySelectorAll("#prompt > *, #status > p")].filter(
            (part) => part.getBoundingClientRect().bottom > box("#tools").top);
        return [...outside, ...covering].map((part) => part.id || part.className);
    }"""
    for level in (level for level in LEVELS if level.opens_chapter):
        page.goto(f"/ladder/{level.number}")
        expect(page.locator(".lesson")).to_be_in_viewport(ratio=0.99)
        assert page.evaluate(misfits) == [] and not scrolls_sideways(page), level.number
        page.keyboard.press("h")
        expect(page.locator("#idea")).to_be_visible()
        assert page.evaluate(misfits) == [], level.number
