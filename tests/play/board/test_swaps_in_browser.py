"""The swap round by tap, drag and keyboard, and its fit on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, tap
from tests.support.games import game_of, lowest_pair, way_to_target
from webapp.game.swaps import row_mate


def in_swap_round(page, site, cards=12, fewest=2):
    """Open a game whose flips have ended at least this many swaps from the target."""
    while True:
        game_id = page.request.post("/api/v1/games", data={"swaps": True, "cards": cards}).json()[
            "id"
        ]
        while not ((game := game_of(site, game_id)).over or game.swap_round):
            for position in lowest_pair(game):
                move = {"action": "flip", "position": position}
                page.request.post(f"/api/v1/games/{game_id}/moves", data=move)
        if game.fewest_swaps >= fewest:
            page.goto(f"/games/{game_id}")
            return lambda: game_of(site, game_id)


def has_moves(page, count):
    expect(page.locator("#moves")).to_have_text(str(count))


def test_the_guide_and_then_taps_win_a_game_on_a_phone(new_page, server_site):
    page = new_page(viewport=PHONE, locale="ja")
    now = in_swap_round(page, server_site)
    expect(page.locator(".is-guide:visible")).to_have_count(1)
    tap(page, ".is-guide-0")
    expect(page.locator(".is-guide-1 .is-guide")).to_be_visible()
    assert axe_violations(page) == []
    tap(page, ".is-guide-1")
    has_moves(page, 1)
    for made, (a, b) in enumerate(way_to_target(now()), 2):
        game = now()
        tap(page, f"#card-{a}")
        layout, points = game.swap_round.layout, game.board.weights[a]
        places = [card for card in layout if a not in (card, row_mate(layout, card))]
        tags = [
            f"ここ +{points[row_mate(layout, card)]}"
            for card in places
            if points[row_mate(layout, card)]
        ]
        expect(page.locator(".is-worth:not(:empty)")).to_have_text(tags)
        tap(page, f"#card-{b}")
        has_moves(page, made)
    expect(page.locator("#result .is-earned")).to_have_count(3)
    expect(page.locator("#result .button").first).to_have_id("again")
    for part in "#board", "#again":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert axe_violations(page) == []


def test_dragging_swaps_two_cards_and_only_those_two_move(new_page, server_site):
    page = new_page(viewport=DESKTOP, reduced_motion="no-preference")
    now = in_swap_round(page, server_site)
    a, b = way_to_target(now())[0]
    page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          window.moved = [];
          Element.prototype.animate = function (...how) {
            moved.push(this.id);
            return animate.apply(this, how);
          };
        }"""
    )
    page.drag_and_drop(f"#card-{a}", f"#card-{b}")
    has_moves(page, 1)
    assert now().swap_round.undoable == ((a, b),)
    page.wait_for_function("() => moved.length")
    assert sorted(page.evaluate("moved")) == sorted([f"card-{a}", f"card-{b}"])
    expect(page.locator(".is-chosen, .is-dragged, [data-pending]")).to_have_count(0)


def test_the_keyboard_chooses_swaps_undoes_and_asks_for_a_hint(page, server_site):
    now = in_swap_round(page, server_site)
    start = now().swap_round.layout
    page.focus(f"#card-{start[0]}")
    page.keyboard.press("Enter")
    expect(page.locator(f"#card-{start[0]}")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(page.locator(".is-chosen")).to_have_count(0)
    for key in "Enter", "ArrowDown", "Enter":
        page.keyboard.press(key)
    has_moves(page, 1)
    assert now().swap_round.undoable == ((start[0], start[4]),)
    expect(page.locator(f"#card-{start[4]}")).to_be_focused()
    page.keyboard.press("u")
    expect(page.locator("#status")).to_contain_text("Undone.")
    page.keyboard.press("h")
    expect(page.locator(".is-hinted")).to_have_count(2)
    assert now().swap_round.layout == start


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_every_offered_size_and_both_sheets_fit_a_phone(new_page, server_site, locale):
    page = new_page(viewport=PHONE, locale=locale)
    for cards in 8, 12, 16, 20:
        in_swap_round(page, server_site, cards, fewest=1)
        for part in "#scoreboard", "#status", "#rows", "#finish", "#tools":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert not scrolls_sideways(page)
        assert page.locator("#status").evaluate("line => line.scrollHeight <= line.clientHeight")
    for sheet in "how-to-play", "new-game":
        assert page.locator(f"#{sheet}").evaluate(
            "sheet => (sheet.showPopover(), sheet.scrollHeight <= sheet.clientHeight)"
        )


def test_new_game_keeps_every_choice_when_the_mode_changes(page):
    page.goto("/")
    page.click("#new-game-toggle")
    for name in "Splatoon 3", "Names only", "Relaxed":
        page.locator("#new-game").get_by_label(name).check()
    page.get_by_label("16", exact=True).check()
    page.click("#deal")
    page.wait_for_url("**/games/*")
    view = page.request.get(page.url.replace("/games/", "/api/v1/games/")).json()
    assert (view["mode"], view["roster"], len(view["cards"]), view["names_only"]) == (
        "relaxed",
        "splatoon3",
        16,
        True,
    )


def test_a_finished_daily_left_open_counts_down_and_then_reloads(page):
    page.clock.install()
    page.goto("/daily/leaderboard")
    seconds = int(page.get_attribute("#time-left", "data-seconds"))
    page.clock.fast_forward(max(0, seconds - 50) * 1000)
    expect(page.locator("#time-left")).to_have_text("New cards in 0 h 1 min.")
    with page.expect_navigation():
        page.clock.fast_forward(60_000)
