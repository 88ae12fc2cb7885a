"""The worlds lab in a real browser."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways

TWO_BY_TWO = "/labs/worlds?size=2&size=2&total=2&total=2"


def paste_into(page, selector, text):
    page.locator(selector).evaluate(
        """(input, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def test_editing_the_grid_changes_the_count_and_the_address(page):
    page.goto(TWO_BY_TWO)
    expect(page.locator("#world-count b")).to_have_text("3")
    page.get_by_role("button", name="Add a hand").click()
    page.fill("#size-3", "1")
    expect(page.locator("#editor-sums")).to_contain_text("In hands: 5. In ranks: 4.")
    page.fill("#fact-1-1", "lots")
    page.fill("#total-2", "3")
    page.keyboard.press("Enter")
    expect(page.locator("#fact-1-1")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#size-3")).to_have_value("1")
    assert axe_violations(page) == []
    paste_into(page, "#fact-1-1", "0\t\n1+\t\n")
    page.get_by_role("button", name="Work it out").click()
    expect(page.locator("#world-count b")).to_have_text("2")
    assert "fact-1-1=0&fact-2-1=1%2B" in page.url
    page.get_by_role("button", name="Remove Hand 3").click()
    expect(page.locator("#grid-error")).to_contain_text("The totals differ")

    paste_into(page, "#fact-1-1", "\tA\tK\tQ\nNorth\t0\t\t1+\t3\nSouth\t\t\t\t4\n\t2\t3\t2\n")
    page.get_by_role("button", name="Use these cells").click()
    expect(page.locator("#world-count b")).to_have_text("2")
    page.fill("#fact-1-2", "1")  # a tab takes in what was typed
    page.click("#page-chances")
    expect(page.locator("#heat-map")).to_contain_text("North")
    expect(page.locator("#fact-1-2")).to_have_value("1")


def test_a_failed_request_leaves_the_reminder_and_fades_the_old_answer(page):
    page.goto(TWO_BY_TWO + "&k=1")
    page.click("#grid > summary")
    page.fill("#fact-1-1", "1+")
    page.context.set_offline(True)
    page.click("#ask-button")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect(page.locator("#editor-sums")).to_contain_text("Press “Work it out”")
    expect(page.locator("#answer")).to_have_css("opacity", "0.2")
    page.context.set_offline(False)
    page.click("#ask-button")
    expect(page.locator("#answer")).to_contain_text("100%")
    expect(page.locator("#answer")).to_have_css("opacity", "1")
    expect(page.locator("#editor-sums")).to_be_empty()


def test_a_question_is_answered_in_place_and_survives_a_reload(page):
    page.goto(TWO_BY_TWO)
    page.click("#page-chances")
    expect(page.locator("#answer")).to_contain_text("83.3%")
    page.fill("#field-k", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#answer")).to_contain_text("16.7%")
    page.check("#law-uniform")
    expect(page.locator("#heat-map b").first).to_have_text("33%")
    page.locator("#heat-map button").last.click()
    expect(page.locator("#field-who")).to_have_value("2")
    page.click("#page-samples")
    page.click("#more-worlds")
    expect(page.locator("#samples")).to_contain_text("Sample 5")
    page.reload()
    page.click("#page-chances")
    expect(page.locator("#field-what")).to_have_value("2")
    expect(page.locator("#heat-map b").first).to_have_text("33%")


def test_the_steps_draw_stars_and_bars_and_play_to_the_end(page):
    page.goto(TWO_BY_TWO + "&step=0")
    page.click("#step-next")
    expect(page.locator(".gap-stars i")).to_have_count(2)
    expect(page.locator(".stars-and-bars li")).to_have_count(2)
    page.click("#walk-dealing")
    expect(page.locator("#steps .stepper")).to_contain_text("Step 0 of 4")
    page.locator("#step-slider").press("ArrowRight")
    expect(page.locator("#step-story")).to_contain_text("Card 1")
    page.click("#step-next")
    expect(page.locator("#step-slider")).to_have_value("2")
    page.click("#step-play")
    expect(page.locator("#step-story")).to_contain_text("this is one world")
    expect(page.locator("#step-play")).to_have_text("Play")
    expect(page).to_have_url(re.compile("walk=dealing&step=4"))


def test_the_comparison_is_charted_and_a_file_downloads(page):
    page.goto("/labs/worlds/compare")
    page.click("#run-comparison")
    expect(page.locator("#comparison")).to_contain_text("How often each world came up")
    assert axe_violations(page) == []
    page.click("#page-download")
    page.fill("#field-count", "0")
    page.click("#export-json")
    expect(page.locator("#field-count-error")).to_contain_text("must be from 1 to")
    page.fill("#field-count", "7")
    page.click("#export-json")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download worlds-shuffle.json").click()
    assert len(json.loads(download.value.path().read_text(encoding="utf-8"))["worlds"]) == 7
    assert axe_violations(page) == []


def test_a_shared_address_shows_what_every_section_was_left_at(page, new_page):
    page.goto("/labs/worlds/chances?size=4&size=4&rank=Diamonds&rank=Clubs&total=4&total=4")
    page.select_option("#field-who", "2")
    expect(page).to_have_url(re.compile("who=2"))
    page.locator("#heat-map button").nth(1).click()
    expect(page.locator("#field-who")).to_have_value("1")
    page.click("#page-download")
    page.click("#grid > summary")
    page.fill("#fact-1-1", "1+")  # and no "Work it out"
    page.fill("#field-file-seed", "7")
    page.keyboard.press("Enter")
    expect(page.locator("#export")).to_contain_text("Seed: 7")
    page.click("#page-steps")
    page.click("#step-next")
    page.click("#step-next")
    expect(page.locator("#steps .stepper")).to_contain_text("Step 2")
    shared = new_page()
    shared.goto(page.url)
    assert shared.inner_text("#live") == page.inner_text("#live")
    for tab, field, value in ("download", "#field-file-seed", "7"), ("chances", "#field-what", "2"):
        shared.click(f"#page-{tab}")
        expect(shared.locator(field)).to_have_value(value)
    page.click("#page-grid")
    expect(page.locator("#fact-1-1")).to_have_value("1+")
    expect(page.locator("#world-count b")).to_have_text("4")
    cut_short = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".line-text, .name").evaluate_all(cut_short) == 0


def test_the_board_preset_fits_a_phone_in_japanese(new_page):
    page = new_page(viewport=PHONE, locale="ja")
    page.goto("/labs/worlds/grid")
    page.get_by_role("link", name="このゲームの盤面").click()
    expect(page.locator("#deal-count")).to_contain_text("ブキの選び方")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.click("#page-chances")
    expect(page.locator("#heat-map .mark").first).to_be_visible()
    assert not scrolls_sideways(page)
    assert axe_violations(page) == []
