"""A whole party on a real server: a shared screen, and three phones."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways, tap
from tests.support.games import game_of
from tests.support.party import best_swaps

TELEVISION = {"width": 1280, "height": 720}


def join(phone, name):
    phone.fill("#name", name)
    phone.keyboard.press("Enter")
    expect(phone.locator("#party")).to_be_visible()


def game_id(phone):
    phone.wait_for_url("**/games/*")
    return phone.url.rpartition("/")[2]


def solve_by_tapping(phone, site):
    for version, swap in enumerate(best_swaps(game_of(site, game_id(phone))), 1):
        for card in swap:
            tap(phone, f"#card-{card}")
        expect(phone.locator("#table")).to_have_attribute("data-version", str(version))


def move(phone, **body):
    assert phone.request.post(f"/api/v1/games/{game_id(phone)}/moves", data=body).ok


def test_a_party_with_a_shared_screen_a_reload_and_a_latecomer(new_page, server_site):
    screen = new_page(viewport=TELEVISION)
    ann, bo = new_page(viewport=PHONE), new_page(viewport=PHONE)
    late = new_page(viewport=PHONE, locale="ja-JP")
    screen.goto("/versus")
    screen.click("#start-party")
    expect(screen.locator("#start")).to_be_disabled()
    link = screen.input_value("#party-link")
    code = link.rpartition("/")[2]
    screen.click("#settings-toggle")
    screen.check("#rounds-3")
    screen.check("#seconds-180")
    screen.check("#cards-8")

    ann.goto("/party")
    ann.fill("#code", f"{code[:3]} {code[3:]}")
    ann.keyboard.press("Enter")
    join(ann, "Ann")
    bo.goto(link)
    join(bo, "Bo")
    expect(screen.locator("[id^='guest-']")).to_have_text(["Ann", "Bo"])
    screen.click("#settings-form button")  # The arrivals have not undone the choices.
    expect(ann.locator("#party-state")).to_contain_text("3 rounds")
    assert axe_violations(screen) == []

    tap(screen, "#start")
    first_game = game_id(bo)
    expect(bo.locator("#rows")).to_be_visible(timeout=15_000)  # after the count-in
    move(bo, action="swap", positions=[0, 2])
    move(bo, action="undo")
    bo.reload()
    expect(bo.locator("#table")).to_have_attribute("data-version", "2")
    late.goto(link)
    join(late, "ちか")
    expect(late.locator("#own-state")).to_contain_text("次のラウンドから")
    expect(ann.locator("#party-curtain")).to_be_hidden()
    solve_by_tapping(ann, server_site)
    expect(screen.locator("#race .is-finished")).to_contain_text("Ann")
    expect(bo.locator("#party-place")).to_have_text("#2 of 2")
    assert screen.locator(".face").count() == 0

    tap(screen, "#bell")
    expect(screen.locator("h1")).to_have_text("Ann takes the round!")
    assert screen.locator("#answer .face").count() >= 6
    expect(bo.locator("#answer h2").first).to_contain_text("Your pairs")
    expect(ann.locator("#own-place")).to_have_text("#1 of 2")
    assert axe_violations(bo) == []

    # Through the API a round has no count-in, and this one ends when all have finished.
    assert screen.request.post(f"/api/v1/rooms/{code}/start").ok
    assert game_id(bo) != first_game
    for swap in best_swaps(game_of(server_site, game_id(late))):
        move(late, action="swap", positions=swap)
    move(ann, action="finish")
    bo.click("#finish")
    tap(bo, "#finish-ranked .primary")
    expect(screen.locator(".standing-row")).to_have_count(3)
    screen.click("#room-toggle")
    screen.click("#finish")

    standings = screen.request.get(f"/api/v1/rooms/{code}").json()["players"]
    for page in screen, ann, bo, late:
        expect(page.locator(".podium-name")).to_have_text([each["name"] for each in standings])
        assert not scrolls_sideways(page)
    tap(screen, "#again")
    for page in screen, late:
        expect(page.locator("[id^='guest-']")).to_have_text(["Ann", "Bo", "ちか"])
