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
    guest.clock.fast_forward(10_000)
    expect(guest).to_have_title(f"● {title}")
    hide(False)
    expect(guest.locator("#status")).to_contain_text("Your turn.")
    guest.clock.fast_forward(70_000)
    expect(guest.locator("#claim-countdown")).to_be_visible()
