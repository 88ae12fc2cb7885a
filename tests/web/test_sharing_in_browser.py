"""The Send button under a link, where the browser's share panel does not open."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("error", "said"), [("NotAllowedError", "Copied!"), ("AbortError", "")])
def test_a_refused_share_copies_and_a_cancelled_one_does_nothing(new_page, server, error, said):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(f"navigator.share = () => Promise.reject(new DOMException('', '{error}'))")
    body = {"mode": "versus", "opponent": "friend"}
    url = page.request.post(f"{server.url}/api/v1/games", data=body).json()["url"]
    page.goto(url)
    page.evaluate("navigator.clipboard.writeText('before')")
    page.click("[data-send]")
    expect(page.locator(".share-done")).to_have_text(said)
    assert page.evaluate("navigator.clipboard.readText()") == (url if said else "before")
