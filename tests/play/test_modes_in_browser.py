"""Each mode is played to its end, and is checked on the way for fit and with axe."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways, tap
from tests.support.games import best_flips, game_of, two_cards
from tests.support.pages import game_id_in

SCREENS = pytest.mark.parametrize(("viewport", "locale"), [(PHONE, "ja"), (DESKTOP, "en")])


@pytest.fixture
def peek(server_site):
    return lambda page: game_of(server_site, game_id_in(page.get_attribute("#play", "action")))


def at_version(page, version):
    expect(page.locator("#table")).to_have_attribute("data-version", str(version))


def press(page, *buttons):
    """Click each card (a position) or button (an id), and wait for its move."""
    for button in buttons:
        version = int(page.get_attribute("#table", "data-version"))
        tap(page, f"#{button}" if isinstance(button, str) else f"#card-{button}")
        at_version(page, version + 1)


def fits(page):
    parts = "#scoreboard, #prompt, .card, #pairs, #tools"
    return not scrolls_sideways(page) and page.locator(parts).evaluate_all(
        "parts => parts.every(part => part.getBoundingClientRect().bottom + scrollY <= innerHeight)"
    )


def deal_eight(page, address):
    page.goto(address)
    page.click("#tools [popovertarget=new-game]")
    page.check("#new-game [name=cards][value='8']")
    page.click("#new-game .primary")
    page.wait_for_url("**/games/*")


def start_versus(page, opponent):
    page.goto("/versus")
    page.click(f".rival-{opponent}")
    page.wait_for_url("**/games/*")


@SCREENS
def test_every_mode_is_close_at_hand_and_fits_the_window(new_page, peek, viewport, locale):
    page = new_page(viewport=viewport, locale=locale)
    page.goto("/")
    assert fits(page)
    for mode in ("tactics", "puzzle", "relaxed", "daily", "versus"):
        if mode in ("daily", "versus"):
            tap(page, f".modes [href='/{mode}']")
            page.wait_for_url(f"**/{mode}")
        else:
            tap(page, "#tools [popovertarget=new-game]")
            expect(page.locator(f".mode-{mode} span")).to_be_in_viewport(ratio=1)
            page.check(f".mode-{mode} input")
            with page.expect_navigation():
                tap(page, "#deal")
            assert peek(page).rules.mode == mode
        if mode == "versus":
            assert axe_violations(page) == []
            page.click(".rival-local")
        page.wait_for_selector("#sound")
        assert fits(page), mode
        press(page, *peek(page).board.pairs[0])
        assert fits(page), mode


UNFIT = """() => {
  const shown = [...document.querySelectorAll("main *, header *")]
    .filter((e) => e.checkVisibility());
  const hasText = (e) => [...e.childNodes].some((node) => node instanceof Text && node.data.trim());
  const isTiny = (e) => hasText(e) && parseFloat(getComputedStyle(e).fontSize) < 11;
  const isFiddly = (e) => e.matches(".card, .modes a, .tool, #choices button")
    && Math.min(e.offsetWidth, e.offsetHeight) < 44;
  return shown.filter((e) => isTiny(e) || isFiddly(e)).map((e) => e.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize("locale", ["en", "ja"])
def test_every_offered_size_fits_a_small_phone_and_names_its_open_cards(new_page, peek, locale):
    page = new_page(locale=locale)
    page.goto("/tactics")
    for cards in 8, 12, 16, 20:
        form = {"csrf_token": page.input_value("#play [name=csrf_token]"), "cards": cards}
        page.goto(page.request.post("/games", form=form | {"mode": "tactics"}).url)
        board = peek(page).board
        page.set_viewport_size(PHONE)
        before = page.locator("#board").bounding_box()
        press(page, *board.pairs[0])
        assert page.locator("#board").bounding_box() == before
        for viewport in PHONE, {"width": 320, "height": 568}:
            page.set_viewport_size(viewport)
            assert fits(page) and page.evaluate(UNFIT) == [], (cards, viewport)
        weapon = board.cards[board.pairs[0][0]].weapon
        line = page.locator(".open-cards p").first
        expect(line).to_be_in_viewport(ratio=0.99)
        expect(line).to_contain_text(weapon.name_ja if locale == "ja" else weapon.name)


def test_the_board_fits_a_phone_on_its_side_and_fills_an_upright_tablet(page, peek):
    page.goto("/tactics")
    press(page, *peek(page).board.pairs[0])
    for width, height in (667, 375), (844, 390), (1366, 650), (800, 1100):
        page.set_viewport_size({"width": width, "height": height})
        assert fits(page), (width, height)
    assert page.locator("#board").bounding_box()["width"] > 700


def test_tactics_is_played_by_keyboard_alone(page, peek):
    page.goto("/tactics")
    pairs, version, at = peek(page).board.pairs, 0, 0
    page.keyboard.press("ArrowRight")

    def key(name):
        nonlocal version
        page.keyboard.press(name)
        at_version(page, version := version + 1)

    for pair, answer in zip([pairs[0], *pairs], ["l", "Enter", *"ttttt"], strict=True):
        for position in pair:
            expect(page.locator(f"#card-{at}")).to_be_focused()
            for _ in range(abs(position - at)):
                page.keyboard.press("ArrowRight" if position > at else "ArrowLeft")
            at = position
            key("Enter")
        expect(page.locator("#take")).to_be_focused()
        expect(page.get_by_role("status").first).to_contain_text("Take or leave?")
        if answer == "l":
            assert axe_violations(page) == []
        key(answer)
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("100%")


def test_a_puzzle_is_solved_with_undo_and_hints(new_page, peek):
    page = new_page(viewport=PHONE)
    page.goto("/puzzle")
    board = peek(page).board
    press(page, 0)
    partners = [f"+{points}" for points in board.weights[0] if points]
    expect(page.locator(".is-worth")).to_have_text(partners)
    assert axe_violations(page) == []
    press(page, "undo")
    while not (game := peek(page)).over:
        left = game.remaining
        press(page, *max((board.weights[a][b], a, b) for a in left for b in left)[1:])
    expect(page.locator("#result")).to_contain_text("Undo to find them")
    press(page, "undo")
    while not page.locator("#result").count():
        press(page, "hint")
        hinted = page.locator(".is-hinted").evaluate_all("cards => cards.map(card => +card.value)")
        press(page, *hinted or ["undo"])
    expect(page.locator("#result")).to_contain_text("100%")
    expect(page.locator("#assisted")).to_be_visible()


def test_a_relaxed_game_clears_and_becomes_a_challenge_for_a_friend(new_page, peek):
    page, friend = new_page(), new_page(viewport=PHONE)
    deal_eight(page, "/relaxed")
    press(page, *two_cards(peek(page), pairing=False))
    while not ((game := peek(page)).over or game.swap_round):
        press(page, *two_cards(game, pairing=True))
    if not game.over:
        press(page, "finish")
    expect(page.locator(".row.is-pair")).to_have_count(4)
    tap(page, "#challenge")
    friend.goto(page.input_value("#link"))
    assert axe_violations(friend) == [] and not scrolls_sideways(friend)
    friend.click("#accept")
    friend.wait_for_url("**/games/*")
    press(friend, *best_flips(game))
    expect(friend.locator("#verdict")).to_have_text("You beat the challenger!")
    assert not scrolls_sideways(friend)
    tap(friend, "#review")
    friend.wait_for_url("**/review")


def test_the_daily_ends_with_a_rank_share_text_and_a_nickname(new_page, peek):
    permissions = ["clipboard-read", "clipboard-write"]
    page = new_page(viewport=PHONE, timezone_id="Pacific/Kiritimati", permissions=permissions)
    page.goto("/daily")
    game = peek(page)
    press(page, *game.board.opening, *best_flips(game))
    expect(page.locator("#streak")).to_have_text("1")
    assert axe_violations(page) == []
    tap(page, "role=button[name='Share']")
    tap(page, "[data-copy]")
    expect(page.locator(".share-done")).to_have_text("Copied!")
    assert re.fullmatch(
        r"Inkmatch #\d+ ★★☆\n1 move, par 0.\n🟧🟩+\nhttp://[\d.:]+/daily",
        page.evaluate("navigator.clipboard.readText()"),
    )
    page.keyboard.press("Escape")
    tap(page, "text=Add a nickname.")
    page.fill("#nickname", "<i>Player 1</i>")
    page.keyboard.press("Enter")
    expect(page.locator(".is-yours bdi")).to_have_text("<i>Player 1</i>")
    assert page.locator(".is-yours th").evaluate("name => name.scrollWidth <= name.clientWidth")
    for address in (page.url, "/statistics"):
        page.goto(address)
        assert axe_violations(page) == [] and not scrolls_sideways(page)
    expect(page.locator("#chart svg").first).to_be_visible()


def test_the_computers_flips_come_one_at_a_time_with_a_pause_before_each(page, peek):
    page.clock.install()
    start_versus(page, "hard")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    table = page.locator("#table")

    def shown(version):
        at_version(page, version)
        page.clock.run_for(50)  # htmx settles on a timer
        expect(page.locator("[data-pending], .htmx-request")).to_have_count(0)

    game, version = peek(page), 0
    while not game.over:
        for position in two_cards(game, pairing=version > 0):
            page.click(f"#card-{position}")
            shown(version := version + 1)
        game = peek(page)
        for move in game.moves[version:]:
            page.locator(".card").first.dispatch_event("click")
            page.clock.run_for(700)
            assert table.get_attribute("data-version") == str(version)
            page.clock.run_for(int(table.get_attribute("data-pause")) - 700)
            shown(version := version + 1)
            expect(page.locator(f"#card-{move.position} .face")).to_have_count(1)
    expect(page.locator("#result-heading")).to_have_text(
        {0: "You win!", 1: "Computer wins!", None: "A draw!"}[game.winner]
    )


def test_two_play_on_one_device(new_page, peek):
    page = new_page(viewport=PHONE, locale="ja")
    start_versus(page, "local")
    game = peek(page)
    press(page, *two_cards(game, pairing=False))
    expect(page.locator("#status")).to_contain_text("プレイヤー2の番です")
    press(page, *best_flips(game))
    expect(page.locator("#result-heading")).to_have_text("プレイヤー2の勝ち!")
    assert axe_violations(page) == []


RECORD_VERSIONS = """() => {
  window.versions = [];
  const table = document.getElementById("table");
  new MutationObserver(() => versions.push(+table.dataset.version))
    .observe(table, { attributeFilter: ["data-version"] });
}"""


def test_friends_see_every_flip_keep_their_seats_and_play_a_rematch(new_page, peek):
    host, guest, watcher = new_page(), new_page(viewport=PHONE), new_page()
    start_versus(host, "friend")
    game = peek(host)
    guest.goto(host.input_value("#link"))
    assert axe_violations(host) == []
    guest.click("#join")
    expect(host.locator("#status")).to_contain_text("Your turn.")
    watcher.goto(host.url)
    expect(watcher.locator(".card[aria-disabled]")).to_have_count(12)

    # The guest is cut off while the host plays a pair and a miss, and catches up flip by flip.
    guest.evaluate(RECORD_VERSIONS)
    guest.context.set_offline(True)
    press(host, *game.board.pairs[0])
    press(host, *two_cards(peek(host), pairing=False))
    expect(guest.locator("#notice")).to_contain_text("cannot be reached")
    guest.context.set_offline(False)
    expect(guest.locator("#status")).to_contain_text("No match. Your turn.")
    assert sorted(set(guest.evaluate("versions"))) == [1, 2, 3, 4]
    expect(guest.locator("#notice")).to_be_empty()
    expect(host.locator(".card[aria-disabled]")).to_have_count(12)
    assert axe_violations(guest) == []

    guest.reload()
    press(guest, *best_flips(game)[2:])
    for page, words in (guest, "You win!"), (host, "Friend wins!"), (watcher, "Player 2 wins!"):
        expect(page.locator("#result-heading")).to_have_text(words)
    watcher.close()

    host.click("#rematch")
    expect(guest.locator("#rematch-offer")).to_be_visible()
    guest.click("#rematch")
    expect(guest.locator("#status")).to_contain_text("Your turn.")
    host.click("#resign-toggle")
    host.click("[value=resign]")
    expect(guest.locator("#result")).to_contain_text("Friend resigned.")


def test_tactics_and_the_computer_need_no_javascript(new_page, peek):
    page = new_page(java_script_enabled=False)
    deal_eight(page, "/tactics")
    for pair in peek(page).board.pairs:
        press(page, *pair, "take")
    expect(page.locator("#result")).to_contain_text("100%")
    start_versus(page, "easy")
    press(page, *two_cards(peek(page), pairing=False))
    at_version(page, 3)
