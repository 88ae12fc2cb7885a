"""The three stories in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, axe_violations, scrolls_sideways

TALL_PHONE = {"width": 390, "height": 844}
SMALL_TEXT = """() => [...document.querySelectorAll("main :not(svg, svg *)")]
  .filter((node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim()))
  .filter((node) => node.checkVisibility() && parseFloat(getComputedStyle(node).fontSize) < 11)
  .map((node) => node.outerHTML)"""
SHOWN_FRAMES = """() => [...new Set([...document.querySelectorAll("[class*=frame-]")]
  .filter((node) => getComputedStyle(node).opacity === "1")
  .map((node) => node.className.match(/frame-(\\d)/)[1]))].join()"""


@pytest.mark.parametrize(("viewport", "locale"), [(DESKTOP, "en-US"), (TALL_PHONE, "ja")])
def test_a_story_opens_on_its_picture_and_result_and_is_short(new_page, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)
    for lab in "matching", "worlds", "seating":
        page.goto(f"/labs/{lab}")
        for part in ".scene-picture", ".scene-verdict":
            expect(page.locator(part).first).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollHeight") <= 4 * viewport["height"]
        assert (axe_violations(page), scrolls_sideways(page)) == ([], False)


def test_no_text_is_under_eleven_pixels_on_a_phone(new_page):
    page = new_page(viewport=TALL_PHONE)
    for path in "seating/teams", "seating/story?step=5", "seating/room", "worlds/grid", "worlds":
        page.goto(f"/labs/{path}")
        assert page.evaluate(SMALL_TEXT) == []


def test_the_board_and_the_matrix_show_one_world_at_a_time_and_can_be_paused(new_page):
    page = new_page(reduced_motion="no-preference")
    page.goto("/labs/worlds")
    page.locator(".is-unseen").first.press("Enter")
    expect(page.locator("#flip-result")).to_contain_text("ruled out")
    expect(page.locator(".is-flipped")).to_be_focused()
    page.wait_for_function(f"() => /^[1-5]$/.test(({SHOWN_FRAMES})())")
    page.get_by_label("Pause").check()
    shown = page.locator(".ghost.frame-0").all_text_contents()
    page.click("#next-world")
    expect(page.locator(".ghost.frame-5")).to_have_text(shown)
    page.wait_for_function(f"() => ({SHOWN_FRAMES})() === '0'")
    expect(page.get_by_label("Pause")).to_be_checked()


@pytest.mark.parametrize("scripted", [True, False])
def test_the_slider_changes_who_moves_and_keeps_the_other_steps(new_page, scripted):
    page = new_page(java_script_enabled=scripted)
    page.goto("/labs/seating")
    page.click("#seat-1")
    expect(page.locator(".mover-cost")).to_have_text("9")
    mover = page.inner_text("#weigh-result h3")
    page.locator("#weigh-moves").press("End")
    if not scripted:
        page.get_by_role("button", name="Update the plan").click()
    expect(page.locator("#weigh-form b")).to_have_text("10")
    expect(page.locator("#weighing [data-arrow]")).to_have_count(int(scripted))
    page.reload()
    assert page.inner_text("#weigh-result h3") != mover
    expect(page.locator(".mover-cost")).to_have_text("9")
