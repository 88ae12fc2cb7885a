from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.games import game_of, two_cards
from tests.support.visitor import Visitor


def test_a_hidden_tab_tells_of_its_turn_and_the_last_minute_is_counted_down(
    new_page, server, server_site
):
    host, guest = Visitor(), new_page(viewport=PHONE)
    game_id = host.new_game(server, mode="versus", opponent="friend")
    guest.clock.install()
    guest.goto(f"/games/{game_id}")
    guest.click("#join")
    expect(guest.locator("#status")).to_contain_text("Friend’s turn.")

    def hide(hidden):
        guest.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    guest.wait_for_load_state()
    hide(True)
    title = guest.title()
    for position in two_cards(game_of(server_site, game_id), pairing=False):
        host.flip(server, game_id, position)
    expect(guest).to_have_title(f"● {title}")
    hide(False)
    expect(guest.locator("#status")).to_contain_text("Your turn.")
    guest.clock.fast_forward(70_000)
    expect(guest.locator("#claim-countdown")).to_be_visible()


def test_seven_tabs_do_not_block_each_other_and_all_see_a_flip(new_page, server):
    host, first = Visitor(), new_page()
    game_id = host.new_game(server, mode="versus", opponent="friend")
    Visitor().post_json(f"{server.url}/api/v1/games/{game_id}/join")
    tabs = [first, *(first.context.new_page() for _ in range(6))]
    for tab in tabs:
        tab.goto(f"/games/{game_id}")
    host.flip(server, game_id, 0)
    for tab in tabs:
        expect(tab.locator("#table")).to_have_attribute("data-version", "1")


def test_a_page_waits_between_its_tries_during_an_outage_and_then_catches_up(new_page, server):
    host, page, tries = Visitor(), new_page(), []
    game_id = host.new_game(server, mode="versus", opponent="friend")
    Visitor().post_json(f"{server.url}/api/v1/games/{game_id}/join")
    page.route("**/events*", lambda route: (tries.append(route.request.url), route.abort()))
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.goto(f"/games/{game_id}")
    page.wait_for_timeout(500)
    assert 1 <= len(tries) <= 3  # With the page's clock stopped, no more are due.
    host.flip(server, game_id, 0)
    page.unroute("**/events*")
    page.clock.resume()
    expect(page.locator("#table")).to_have_attribute("data-version", "1")


def test_a_declined_rematch_brings_the_asker_back_to_the_result(new_page, server):
    host, guest = Visitor(), new_page()
    game_id = host.new_game(server, mode="versus", opponent="friend")
    api = f"{server.url}/api/v1/games"
    guest.goto(f"/games/{game_id}")
    guest.click("#join")
    expect(guest.locator("#status")).to_contain_text("Friend’s turn.")
    host.post_json(f"{api}/{game_id}/moves", action="resign")
    guest.click("#rematch")
    expect(guest.locator("#invitation")).to_contain_text("has been offered")
    host.post_json(f"{api}/{host.view(server, game_id)['rematch']}/cancel")
    expect(guest.locator("#rematch-cancelled")).to_have_text("Your friend declined the rematch.")


def test_each_rivals_caption_fits_its_tile_on_the_narrowest_phone(new_page):
    page = new_page(viewport={"width": 320, "height": 568}, locale="ja-JP")
    page.goto("/versus")
    page.evaluate("document.fonts.ready")
    for tile in page.locator(".rival").all():
        assert tile.locator(".hint").bounding_box()["width"] <= tile.evaluate("e => e.clientWidth")
