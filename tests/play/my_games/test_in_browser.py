from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways


def invite(host):
    host.goto("/versus")
    host.click("[value=friend]")
    return host.input_value("#link")


def test_an_invitation_cancelled_in_my_games_leaves_the_page_of_whoever_opened_it(new_page):
    host, guest = new_page(viewport=PHONE), new_page()
    guest.goto(invite(host))
    host.goto("/games")
    assert axe_violations(host) == [] and not scrolls_sideways(host)
    host.click("#invitations button")
    expect(host.locator("main")).to_contain_text("The game was called off.")
    expect(guest.locator("main")).to_contain_text("The invitation was cancelled")
