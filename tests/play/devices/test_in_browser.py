from playwright.sync_api import expect

from tests.support.browser import PHONE, axe_violations, scrolls_sideways


def test_a_typed_code_links_a_phone_and_both_pages_say_so(new_page):
    laptop, phone = new_page(), new_page(viewport=PHONE)
    laptop.goto("/games")
    laptop.get_by_role("button", name="Continue on another device").click()
    expect(laptop.get_by_role("img", name="QR code of the link")).to_be_visible()
    assert axe_violations(laptop) == []
    phone.goto("/link")
    phone.fill("#code", laptop.inner_text("#code").lower())
    phone.keyboard.press("Enter")
    expect(phone.locator("h1")).to_have_text("Is this you?")
    assert not scrolls_sideways(phone)
    phone.click("#confirm")
    for page in phone, laptop:
        expect(page.locator("main")).to_contain_text("Your devices are linked.")
    phone.get_by_role("link", name="Privacy").click()
    expect(phone.locator("h1")).to_have_text("Privacy")
    assert axe_violations(phone) == [] and not scrolls_sideways(phone)
