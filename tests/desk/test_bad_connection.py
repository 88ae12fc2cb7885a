"""Dropped, slow and doubled taps, in a browser against the real server."""

import re

import pytest
from playwright.sync_api import expect

from tests.desk.night import names
from tests.desk.test_in_browser import bust, give_blinds, screen_of, start, table_sizes
from tests.support.browser import PHONE, axe_violations, tap


def taps(url):
    return re.compile(re.escape(url) + r"\?page=1$")


def sitters(page, *seats):
    return [page.inner_text(f"#seat-1-{seat} .who > span >> nth=0") for seat in seats]


def finishers(page, url):
    rows = page.request.get(f"{url}/players.csv").text().splitlines()
    return [row.split(",")[1] for row in reversed(rows) if ",out," in row]


def listed(page):
    return page.locator("#unrecorded li > span")


def test_failed_busts_stay_by_name_until_they_are_sent_again_or_forgotten(new_page):
    page = new_page(viewport=PHONE)
    url, held = start(page, names(9)), []
    first, second, third, fourth = sitters(page, 5, 6, 7, 8)
    page.route(taps(url), lambda route: held.append(route), times=1)
    for seat in (5, 6, 7):
        page.click(f"#seat-1-{seat} .bust")
    row = page.locator("#seat-1-8").bounding_box()
    held[0].abort()
    expect(listed(page)).to_have_text([first, second, third])
    expect(page.locator("#notice")).to_be_empty()  # the server answers again
    expect(page.locator("body")).not_to_have_css("padding-top", "0px")
    assert page.locator("#seat-1-8").bounding_box() == pytest.approx(row, abs=1)
    page.click("#seat-1-8 .bust")
    page.click(".tabs a[href$=history]")  # the list leaves the tabs within reach
    expect(listed(page)).to_have_text([first, second, third, fourth])
    assert axe_violations(page) == []
    tap(page, "#unrecorded li:nth-child(2) button")
    tap(page, "[data-resend]")
    expect(page.locator(".history .kind-bust")).to_have_count(3)
    page.goto(url)
    expect(page.locator("#remaining")).to_have_text("6")
    expect(page.locator("#unrecorded")).to_be_hidden()
    assert finishers(page, url) == [first, third, fourth]


def test_a_new_bust_waits_behind_an_unrecorded_one_and_keeps_its_place(page):
    url, held = start(page, names(9)), []
    tapped = sitters(page, 1, 5, 9)
    page.route(taps(url), lambda route: route.abort(), times=2)
    tap(page, "#seat-1-1 .bust")
    expect(listed(page)).to_have_text(tapped[:1])
    tap(page, "#seat-1-5 .bust")
    with page.expect_event("requestfailed"):
        tap(page, "#seat-1-1 .bust")  # first in line, so it is tried again
    expect(listed(page)).to_have_text(tapped[:2])
    assert finishers(page, url) == []

    page.route(
        "**/busts?*",
        lambda r: r.fallback() if r.request.method == "GET" or held else held.append(r),
    )
    tap(page, "[data-resend]")
    tap(page, "#seat-1-9 .bust")  # while the other two are on their way
    expect(listed(page)).to_have_text(tapped)
    held[0].continue_()
    expect(page.locator("#remaining")).to_have_text("6")
    assert finishers(page, url) == tapped


def press_offline_then_online(page, button):
    url = page.url
    page.context.set_offline(True)
    tap(page, button)
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    assert page.url == url
    page.context.set_offline(False)
    tap(page, button)


def test_a_dropped_form_stays_as_it_was_filled_in_and_can_be_sent_again(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/desk")
    page.fill("#names", "\n".join(names(18)))
    press_offline_then_online(page, "button.primary")
    expect(page.locator("#remaining")).to_have_text("18")
    url, (wrong, other, right) = page.url, sitters(page, 1, 2, 3)
    bust(page, "#table-1", 2)

    page.goto(f"{url}/players/{wrong.split()[1]}")
    page.select_option("#other", label=right)
    press_offline_then_online(page, "text=Swap the two")
    expect(page.locator("#last-step")).to_contain_text(f"It was {right}")
    assert finishers(page, url) == [right, other]

    press_offline_then_online(page, "#need button")
    for table in page.locator(".blinds").first, page.locator(".blinds").last:
        table.locator("input[value='5']").check()
    press_offline_then_online(page, "[value=blinds]")
    page.wait_for_selector("#plan")
    press_offline_then_online(page, "[value=apply]")
    expect(page.locator(".slip")).to_have_count(1)


def test_a_form_whose_answer_was_lost_is_not_done_twice(page):
    url = start(page, names(18))
    bust(page, "#table-1", 2)
    give_blinds(page)
    page.route("**/balance", lambda route: route.fetch() and route.abort(), times=1)
    tap(page, "[value=apply]")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    tap(page, "[value=apply]")
    expect(page.locator("main")).to_contain_text("That plan is closed")
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator("main .callout[role=alert]")).to_be_focused()
    page.click("text=Slips")
    expect(page.locator(".slip")).to_have_count(1)
    page.goto(url)
    assert table_sizes(page) == [8, 8]


def test_a_bust_whose_answer_is_too_slow_is_listed_until_the_server_confirms_it(page):
    page.clock.install()
    url, held = start(page, names(9)), []
    page.route(taps(url), lambda route: held.append(route.fetch()), times=1)  # stored, unanswered
    page.route("**/busts?*", lambda route: route.abort())
    page.click("#seat-1-1 .bust")
    expect(page.locator("[data-pending]")).to_have_count(1)
    page.clock.fast_forward(9000)
    expect(listed(page)).to_have_count(1)
    page.click("[data-resend]")
    expect(page.locator("[data-why=unreachable]")).to_be_visible()
    page.unroute("**/busts?*")
    expect(page.locator("#unrecorded")).to_be_hidden()
    expect(page.locator("#remaining")).to_have_text("8")


def test_busts_still_queued_are_stored_when_the_page_is_left(page, new_page):
    url, other = start(page, names(9)), new_page()
    other.goto(url)
    tapped = sitters(page, 3, 1, 5)
    # The taps hang in the page. While Playwright intercepts, it can lose a closing page's request.
    page.evaluate("""() => {
      const [send, never] = [fetch, new Promise(() => {})];
      window.fetch = (url, options) =>
        options.method === "POST" && !options.keepalive ? never : send(url, options);
    }""")
    for seat in (3, 1, 5):
        page.click(f"#seat-1-{seat} .bust")
    assert finishers(other, url) == []
    page.goto("/desk")
    expect(other.locator("#remaining")).to_have_text("6")
    assert finishers(other, url) == tapped
    page.goto(url)
    expect(page.locator("#unrecorded")).to_be_hidden()


def test_a_double_tap_on_undo_takes_back_one_step(new_page):
    page = new_page(viewport=PHONE)
    start(page, names(9))
    bust(page, "#table-1", 3)
    # The second tap comes as soon as the first has been answered.
    page.evaluate("""async () => {
        const click = () => new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
        const [first, second] = [click(), click()];
        const done = new Promise((go) => document.addEventListener("htmx:finally:request", go));
        document.getElementById("undo").dispatchEvent(first);
        await done;
        document.getElementById("undo").dispatchEvent(second);
    }""")
    expect(page.locator("[data-pending]")).to_have_count(0)
    expect(page.locator("#remaining")).to_have_text("7")
    expect(page.locator("#last-step")).to_contain_text("is out in 8th place")


def test_undo_does_not_reach_past_a_bust_that_fails(page):
    url, held = start(page, names(9)), []
    bust(page, "#seat-1-1")
    page.route(taps(url), lambda route: held.append(route), times=1)
    page.click("#seat-1-5 .bust")
    page.click("#undo")
    held[0].abort()
    expect(listed(page)).to_have_count(1)
    tap(page, "#unrecorded li button")
    bust(page, "#seat-1-9")
    assert len(finishers(page, url)) == 2


def test_the_big_screen_asks_again_for_old_moves_and_for_its_wake_lock(page, new_page):
    url = start(page, names(17))
    screen = screen_of(page, new_page)
    screen.evaluate("() => { window.locks = 0; navigator.wakeLock.request = async () => locks++ }")
    screen.click("#fullscreen")
    screen.wait_for_function("() => locks === 1")
    screen.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert screen.evaluate("locks") == 2

    page.goto(f"{url}/late-entry")
    page.fill("#name", "Player 18")
    page.click("button.primary")
    expect(screen.locator(".moved")).to_have_count(1)
    with screen.expect_request(lambda request: "hx-request" in request.headers):
        screen.evaluate("() => { const now = Date.now; Date.now = () => now() + 601_000 }")
