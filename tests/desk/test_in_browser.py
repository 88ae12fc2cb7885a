import re

from playwright.sync_api import expect

from tests.desk.night import names
from tests.support.browser import PHONE, axe_violations, scrolls_sideways, tap
from tests.support.server import Server

TELEVISION = {"width": 1280, "height": 720}


def start(page, players):
    page.goto("/desk")
    page.fill("#names", "\n".join(players))
    page.click("button.primary")
    expect(page.locator("#remaining")).to_have_text(str(len(players)))
    return page.url


def bust(page, where, count=1):
    for _ in range(count):
        left = int(page.inner_text("#remaining"))
        tap(page, f"{where} .bust")
        expect(page.locator("#remaining")).to_have_text(str(left - 1))


def table_sizes(page):
    count = "cards => cards.map(card => card.querySelectorAll('.bust').length)"
    return page.locator(".table-card").evaluate_all(count)


def give_blinds(page):
    page.click("#need button")
    page.wait_for_selector(".action-bar")
    for table in page.locator(".blinds").all():
        table.locator("input[value='5']").check()
    page.click("[value=blinds]")
    page.wait_for_selector("#plan")


def screen_of(page, new_page, **options):
    screen = new_page(**{"viewport": TELEVISION} | options)
    screen.goto(page.get_attribute(".headcount a", "href"))
    return screen


def test_a_27_player_tournament_runs_from_a_phone_to_its_final_table(new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    start(page, names(27))
    screen = screen_of(page, new_page)
    assert table_sizes(page) == [9, 9, 9]

    bust(page, "#table-1", 3)
    expect(page.locator("#need")).to_contain_text("Table 1 is three or more short")
    next_big_blind = page.inner_text("#seat-2-6 .who").strip()
    instead = page.inner_text("#seat-3-2 .who").strip()
    give_blinds(page)
    expect(page.locator(".planned-move h2").first).to_have_text(next_big_blind)
    page.get_by_role("link", name="Change").last.click()
    page.get_by_label("Who moves").select_option(label=f"2 · {instead}")
    page.get_by_role("button", name="Change the move").click()
    page.get_by_role("button", name="Apply 2 moves").click()
    expect(page.locator(".slip-text")).to_have_text(
        ["Table 2 seat 6 to table 1 seat 1", "Table 3 seat 2 to table 1 seat 2"]
    )
    page.get_by_role("link", name="Back to the tables").click()
    page.reload()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#table-1 .bust")).to_have_count(6)
    page.get_by_role("button", name="Redo").click()
    expect(page.locator("#table-1 .bust")).to_have_count(8)
    expect(screen.locator(".seat-list .moved span")).to_have_count(2)

    sizes = table_sizes(page)
    for left in range(23, 9, -1):
        bust(page, f".table-card:nth-child({sizes.index(max(sizes)) + 1})")
        if left == 18:
            expect(page.locator("#need")).to_contain_text("A table can break")
            give_blinds(page)
            page.click("[value=apply]")
            page.get_by_role("link", name="Back to the tables").click()
            page.wait_for_selector("#dock")
        sizes = table_sizes(page)
        assert (sum(sizes), len(sizes)) == (left, -(-left // 9))
        assert max(sizes) - min(sizes) <= 1

    bust(page, ".table-card")
    finalists = page.locator("a.who > span:first-child").all_inner_texts()
    page.get_by_role("link", name="Redraw").click()
    page.get_by_role("button", name="Draw the final table").click()
    expect(page.locator(".slip")).to_have_count(9)
    page.get_by_role("link", name="Back to the tables").click()
    expect(page.locator(".table-card h2")).to_have_text(["Final table"])
    seated = page.locator("a.who > span:first-child").all_inner_texts()
    assert sorted(seated) == sorted(finalists)
    expect(screen.locator(".chair-name")).to_have_text(seated)
    assert axe_violations(screen) == []


def test_the_desks_pages_are_accessible_and_fit_a_phone_in_japanese(new_page):
    page = new_page(viewport=PHONE, locale="ja")

    def check(shown=page):
        shown.wait_for_load_state()
        assert (axe_violations(shown), scrolls_sideways(shown)) == ([], False), shown.url

    page.goto("/desk")
    page.fill("#names", "\n".join([*names(16), "Player 1", "W" * 60]))
    page.fill("#name", "W" * 60)
    page.click("button.primary")
    page.wait_for_selector(".callout.warning")
    check()
    page.click("button.primary")
    page.wait_for_selector("#dock")
    url = page.url
    bust(page, "#table-1", 3)
    check()
    page.click("#need button")
    page.wait_for_selector(".blinds")
    check()
    page.goto(url)
    give_blinds(page)
    page.click(".planned-move a")
    page.wait_for_selector(".amend")
    check()
    page.click("[value=amend]")
    page.click("[value=apply]")
    page.wait_for_selector(".slip")
    check()
    for path in ("players", "players/18", "late-entry", "redraw", "history", "settings"):
        page.goto(f"{url}/{path}")
        check()
    page.goto(url)
    check(screen_of(page, new_page, viewport=PHONE, locale="ja"))


def test_quick_taps_on_a_slow_link_each_bust_one_player_and_reach_another_device(new_page):
    page, other = new_page(viewport=PHONE), new_page()
    other.goto(url := start(page, names(18)))
    held = []
    page.route(re.compile(re.escape(url) + r"\?"), lambda route: held.append(route), times=1)
    for seat in (1, 1, 2, 3):
        page.click(f"#seat-1-{seat} .bust")
    expect(page.locator("[data-pending]")).to_have_count(3)
    held[0].continue_()
    for device in (page, other):
        expect(device.locator("#table-1 .is-empty .seat-number")).to_have_text(["1", "2", "3"])
    expect(page.locator("#notice")).to_be_empty()


def test_a_proxys_page_replaces_neither_the_tables_nor_the_page(page):
    url = start(page, names(9))
    page.route("**/desk/**", lambda route: route.fulfill(status=404, body="<h1>Blocked</h1>"))
    page.click("#seat-1-1 .bust")
    expect(page.locator("#notice")).to_contain_text("HTTP 404")
    expect(page.locator("#offline")).to_be_visible()  # the poll has had its answer too
    expect(page.locator("#remaining")).to_have_text("9")
    assert page.url == url


def test_a_search_finds_a_player_to_bust_by_keyboard_and_keeps_the_focus(page):
    start(page, names(30))
    page.fill("#q", "player 25")
    page.locator("#matches .bust").press("Enter")
    expect(page.locator("#matches")).to_contain_text("Out in 30th place")
    expect(page.locator("#match-25")).to_be_focused()
    assert axe_violations(page) == []


def test_a_tap_that_is_lost_says_so_and_undo_still_works_after_a_crash(new_page, home):
    with Server(home) as server:
        page = new_page(base_url=server.url)
        start(page, names(9))
        bust(page, "#seat-1-1")
        server.kill()
        page.click("#seat-1-2 .bust")
        expect(page.locator("#notice")).to_contain_text("cannot be reached")
        expect(page.locator("[data-pending]")).to_have_count(0)
        server.restart()
        page.click("#undo")
        expect(page.locator("#remaining")).to_have_text("9")


def test_an_upload_is_refused_in_place_if_huge_or_lets_the_director_pick_the_column(page, tmp_path):
    page.goto("/desk")
    (huge := tmp_path / "film.csv").write_bytes(bytes(7_000_000))
    page.set_input_files("#file", huge)
    expect(page.locator("#file + .field-error")).to_have_text("The file is larger than 5 MB.")
    content = b"North,Player 1\nSouth,Player 2\nEast,Player 3"
    page.set_input_files("#file", {"name": "list.csv", "mimeType": "text/csv", "buffer": content})
    page.get_by_label("B: Player 1").check()
    expect(page.locator("#names")).to_have_value("\n".join(names(3)))


def test_the_big_screen_shows_every_name_as_its_pages_turn_and_prints_them_all(page, new_page):
    start(page, names(150))
    screen = screen_of(page, new_page)
    in_view = """() => [...document.querySelectorAll('.seat-list li')].filter(row => {
        const box = row.getBoundingClientRect();
        return box.left >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
    }).map(row => row.firstChild.textContent)"""
    screen.click("#pause")
    pages, seen = int(screen.inner_text("#page-number").split("/")[1]), set()
    for _ in range(pages):
        seen.update(screen.evaluate(in_view))
        screen.click("#turn")
    assert pages > 1
    assert seen == set(names(150))
    screen.emulate_media(media="print")
    assert not screen.locator("#seat-list").evaluate("list => list.scrollWidth > list.clientWidth")
    expect(screen.locator(".screen-tools")).to_be_hidden()
