from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, tap
from tests.support.games import best_flips, game_of, two_cards
from tests.support.pages import game_id_in
from tests.support.server import Server


def dealt(page, site):
    page.goto("/")
    return game_of(site, game_id_in(page.content()))


def at_version(page, version):
    expect(page.locator("#table")).to_have_attribute("data-version", str(version))


def flip(page, *positions):
    for position in positions:
        version = int(page.get_attribute("#table", "data-version"))
        tap(page, f"#card-{position}")
        at_version(page, version + 1)


def hold_moves(page):
    """A slow link: moves wait in the returned list until the test lets them go."""
    held = []
    page.route("**/moves", lambda route: held.append(route))
    return held


def answer_as_proxy(status, route, *_):
    route.fulfill(status=status, body="<h1>Blocked</h1>")


def release(page, held):
    for _ in range(500):
        if held:
            return held.pop().continue_()
        page.wait_for_timeout(20)
    raise AssertionError("no move was sent")


@pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "ja"), (DESKTOP, "en")])
def test_a_whole_game_fits_the_window_and_passes_axe(new_page, server_site, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)
    game = dealt(page, server_site)
    flips = best_flips(game)
    flip(page, *flips[:3])
    card = game.board.cards[flips[2]]
    expect(page.locator("#status")).to_contain_text(
        card.sub.name_ja if locale == "ja" else card.sub.name
    )
    page.evaluate("scrollTo(0, 0)")
    for part in "#score", "#turns", "#card-0", "#card-11", "#pairs":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not scrolls_sideways(page)
    assert axe_violations(page) == []

    flip(page, *flips[3:])
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result .is-earned")).to_have_count(3)
    assert axe_violations(page) == []
    page.reload()
    page.locator("#result .primary").click()
    at_version(page, 0)
    expect(page.locator("#score")).to_have_text("0")
    expect(page.locator("#turns")).to_have_text("0")
    expect(page.locator(".card[data-state=down]")).to_have_count(10)


def test_three_fast_clicks_on_a_slow_link_show_at_once_and_land_in_order(page, server_site):
    dealt(page, server_site)
    held = hold_moves(page)
    for position in 7, 2, 9:
        page.click(f"#card-{position}")
    expect(page.locator(".card[data-pending]")).to_have_count(3)
    for version in 1, 2, 3:
        release(page, held)
        at_version(page, version)
        expect(page.locator(".card[data-pending]")).to_have_count(3 - version)
    moves = game_of(server_site, game_id_in(page.content())).moves
    assert [move.position for move in moves] == [7, 2, 9]


def test_the_same_card_twice_is_no_pair_and_costs_no_turn(page, server_site):
    a, b = two_cards(dealt(page, server_site), pairing=False)
    page.dblclick(f"#card-{a}")
    at_version(page, 1)
    page.click(f"#card-{a}", force=True)
    page.dblclick(f"#card-{b}")
    at_version(page, 2)
    expect(page.locator(".card[data-pending]")).to_have_count(0)
    expect(page.locator(".card[data-state=up]")).to_have_count(2)
    expect(page.locator("#turns")).to_have_text("1")
    expect(page.locator("#score")).to_have_text("0")


def test_a_stale_tab_redraws_and_its_clicks_are_dropped(page, server_site):
    dealt(page, server_site)
    stale = page.context.new_page()
    stale.goto("/")
    flip(page, 0)
    held = hold_moves(stale)
    stale.click("#card-5")
    stale.click("#card-6")
    release(stale, held)
    expect(stale.locator("#card-0")).to_have_attribute("data-state", "up")
    expect(stale.locator(".card[data-pending]")).to_have_count(0)
    assert held == []
    assert game_of(server_site, game_id_in(page.content())).version == 1


def test_reload_back_and_a_restart_resume_the_game(new_page, home):
    with Server(home) as server:
        page = new_page(base_url=server.url)
        page.goto("/")
        flip(page, 4)
        page.goto("/healthz")
        for interruption in page.go_back, page.reload, server.restart:
            interruption()
            expect(page.locator(".site-header")).to_be_visible()
            expect(page.locator("#card-4")).to_have_attribute("data-state", "up")
        flip(page, 5)


def test_a_dropped_connection_shows_a_notice_and_play_goes_on(page, server_site):
    dealt(page, server_site)
    page.context.set_offline(True)
    tap(page, "#card-0")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect(page.locator(".card[data-pending]")).to_have_count(0)
    page.context.set_offline(False)
    expect(page.locator("#notice")).to_be_empty()
    flip(page, 0, 1)


def test_a_refusal_ends_an_outage_too(page, server_site):
    dealt(page, server_site)
    page.route("**/games/*", lambda route: route.abort())  # so that only a move can end it
    page.route("**/moves", lambda route: route.abort(), times=1)
    tap(page, "#card-0")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")

    def stale(route):
        route.continue_(post_data=route.request.post_data.replace("version=0", "version=9"))

    page.route("**/moves", stale)
    tap(page, "#card-1")
    expect(page.locator("#status")).to_contain_text("had moved on")
    expect(page.locator("#notice")).to_be_empty()


def test_a_move_whose_answer_was_lost_shows_up_by_itself(page, server_site):
    dealt(page, server_site)
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    page.click("#card-3")
    at_version(page, 1)
    expect(page.locator("#card-3")).to_have_attribute("data-state", "up")


def test_a_proxys_page_does_not_replace_the_board(page, server_site):
    dealt(page, server_site)
    for position, status in enumerate([502, 403, 404, 429, 200]):
        page.route("**/moves", partial(answer_as_proxy, status), times=1)
        tap(page, f"#card-{position}")
        expect(page.locator("#notice")).to_contain_text(
            "cannot be reached" if status == 502 else f"HTTP {status}"
        )
        expect(page.locator(".card")).to_have_count(12)
    flip(page, 7)
    expect(page.locator("#notice")).to_be_empty()


def test_the_keyboard_plays_and_a_face_down_card_says_only_its_position(page, server_site):
    game = dealt(page, server_site)
    down = min({0, 1, 2} - set(game.board.opening))
    expect(page.locator(f"#card-{down}")).to_have_accessible_name(f"Card {down + 1}, face down")
    for key in "ArrowRight", "ArrowRight", "ArrowDown", "Enter":
        page.keyboard.press(key)
    at_version(page, 1)
    expect(page.locator("#card-5")).to_be_focused()
    expect(page.locator("#status[role=status]")).to_contain_text(game.board.cards[5].weapon.name)


def test_plain_forms_play_without_javascript(new_page, server_site):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    page.get_by_role("button", name="New game").click()
    page.get_by_label("Splatoon 3").check()
    page.get_by_label("8", exact=True).check()
    page.get_by_role("button", name="Deal", exact=True).click()
    expect(page.locator(".card")).to_have_count(8)
    flip(page, *best_flips(game_of(server_site, game_id_in(page.content()))))
    expect(page.locator("#result")).to_contain_text("No swap needed!")


def test_sound_plays_until_muted_and_the_mute_is_remembered(page, server_site):
    page.add_init_script("window.notes = 0; OscillatorNode.prototype.stop = () => notes++")
    dealt(page, server_site)
    flip(page, 0)
    page.wait_for_function("() => notes > 0")
    page.click("#sound")
    page.reload()
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    flip(page, 1)
    assert page.evaluate("notes") == 0


@pytest.mark.parametrize(("motion", "turns"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(new_page, motion, turns):
    page = new_page(reduced_motion=motion)
    page.goto("/")
    style = page.locator(".card-turn").first.evaluate("e => getComputedStyle(e).transitionDuration")
    assert (style != "0s") == turns


def test_a_taken_pair_flies_to_the_tray_and_the_result_leaves_the_table_in_sight(
    new_page, server_site
):
    page = new_page(viewport=PHONE, reduced_motion="no-preference")
    flips = best_flips(dealt(page, server_site))
    flip(page, *flips[:2])
    expect(page.locator(".card[data-flown]")).to_have_count(2)
    expect(page.locator(".flying-card")).to_have_count(0)
    flip(page, flips[2])
    expect(page.locator(".card.is-gone")).to_have_count(2)
    flip(page, *flips[3:])
    for part in "#board", "#result .primary":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_every_deal_asks_for_the_same_files_and_only_from_this_server(new_page, server):
    def files_asked_for():
        page, asked = new_page(), set()
        page.on("request", lambda request: asked.add(request.url))
        page.goto("/", wait_until="networkidle")
        # Whether Chromium asks for this face while it lays out varies even on one board.
        page.evaluate("document.fonts.load('500 1em Rounded', 'a')")
        return asked

    first = files_asked_for()
    assert first == files_asked_for()
    assert all(url.startswith(server.url) for url in first)


def test_how_to_play_holds_the_points_table(page):
    page.goto("/")
    page.get_by_role("button", name="How to play").click()
    page.click("#how-to-play summary")
    expect(page.locator("#how-to-play td b")).to_have_text(["37", "38", "62", "75", "99"])
    assert axe_violations(page) == []


def test_an_english_page_loads_a_japanese_font_for_the_language_switch_alone(page):
    page.goto("/")
    page.evaluate("document.fonts.ready")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((file) => file.name)")
    fonts = {
        address.rpartition("/")[2].partition("-")[0] for address in loaded if "/fonts/" in address
    }
    assert fonts - {"fonts.css"} == {"latin", "switch"}
