import pytest
from playwright.sync_api import expect

from tests.support.animals import picture_file
from tests.support.browser import PHONE, axe_violations, scrolls_sideways
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pictures"), admin_password="open sesame") as server:
        yield server


def chosen(*names):
    content = picture_file("")[0].read()
    return [{"name": name, "mimeType": "image/png", "buffer": content} for name in names]


def test_pictures_go_up_from_an_open_row_and_many_at_once(new_page):
    page = new_page(viewport=PHONE)
    page.goto("/admin/rosters/splatoon1?q=inkbrush")
    page.fill("[name=password]", "open sesame")
    page.keyboard.press("Enter")
    page.click("#weapon-inkbrush th a")
    page.set_input_files("[name=picture]", chosen("any.png"))
    page.get_by_role("button", name="Retire", exact=True).last.click()
    expect(page.locator("#weapon-inkbrush img")).to_be_visible()

    page.get_by_role("link", name="Pictures").click()
    page.set_input_files("[name=files]", chosen("splat_roller.png", "Splat Chargr.png", "x.png"))
    page.get_by_role("button", name="Preview the matches").click()
    page.check("#likely input")
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.get_by_role("button", name="Use the ticked pictures").click()
    expect(page.locator(".face-picture")).to_have_count(2)
