"""Presses that the player did not mean: a double tap, a held key, a key behind a sheet."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, tap
from tests.support.games import best_flips, game_of, two_cards
from tests.support.pages import game_id_in

# As iOS Safari sends them: each tap is a first one. The second lands once the table has changed.
DOUBLE_TAP = """async ([first, second]) => {
  const tap = (selector, timeStamp) => {
    const click = new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true });
    Object.defineProperty(click, "timeStamp", { value: timeStamp });
    return document.querySelector(selector).dispatchEvent(click);
  };
  const start = performance.now() + 1000;
  const swapped = new Promise((done) => document.addEventListener("htmx:finally:request", done));
  tap(first, start);
  await swapped;
  return tap(second, start + 250);
}"""


@pytest.fixture
def peek(page, server_site):
    return lambda: game_of(server_site, game_id_in(page.get_attribute("#play", "action")))


def flip(page, *positions):
    for position in positions:
        version = int(page.get_attribute("#table", "data-version"))
        tap(page, f"#card-{position}")
        expect(page.locator("#table")).to_have_attribute("data-version", str(version + 1))


def test_a_second_tap_neither_opens_a_turn_nor_dismisses_the_result(page, peek):
    page.set_viewport_size(PHONE)
    page.goto("/relaxed")
    a, b = two_cards(peek(), pairing=False)
    flip(page, a)
    assert not page.evaluate(DOUBLE_TAP, [f"#card-{b}", f"#card-{b}"])
    *flips, last = best_flips(peek())
    flip(page, *flips)
    assert not page.evaluate(DOUBLE_TAP, [f"#card-{last}", "#result .primary"])
    expect(page.locator("#result")).to_be_visible()


def test_an_offer_outlasts_a_held_enter_and_keys_behind_a_sheet(page, peek):
    page.goto("/tactics")
    a, b = peek().board.pairs[0]
    flip(page, a)
    page.focus(f"#card-{b}")
    page.keyboard.down("Enter")
    expect(page.locator("#take")).to_be_focused()
    page.keyboard.down("Enter")  # down again before it is up: a repeat
    page.keyboard.up("Enter")

    tap(page, "[popovertarget=how-to-play]")
    page.keyboard.press("t")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    expect(page.locator(f"#card-{b}")).to_be_focused()

    tap(page, "#tools [popovertarget=new-game]")
    tap(page, "#take")  # closes the sheet, and no more
    expect(page.locator("#new-game")).to_be_hidden()
    page.keyboard.press("l")
    expect(page.locator("#table")).to_have_attribute("data-event", "left")
    assert [move.action for move in peek().moves] == ["flip", "flip", "leave"]
