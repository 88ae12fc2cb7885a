import re

import pytest
from playwright.sync_api import expect

from tests.support.animals import picture_file
from tests.support.browser import DESKTOP, PHONE, axe_violations, scrolls_sideways
from tests.support.server import Server

PASSWORD = "open sesame"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since these tests publish. No two of them edit the same weapon."""
    with Server(tmp_path_factory.mktemp("admin"), admin_password=PASSWORD) as server:
        yield server


@pytest.fixture
def signed_in(new_page):
    def open_page(path, **options):
        page = new_page(**options)
        page.goto(path)
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        expect(page.locator(".admin-links")).to_be_visible()
        return page

    return open_page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shown(page):
    return page.locator("#weapon-rows > tr:visible th a")


def first_card(page, roster):
    """Starts a game and flips one card."""
    game = page.request.post("/api/v1/games", data={"roster": roster, "cards": 8}).json()
    page.goto(f"/games/{game['id']}")
    page.click("#card-0")
    return page.locator("#card-0")


def test_an_edit_marks_the_other_weapon_that_it_leaves_without_a_partner(signed_in):
    page = signed_in("/admin")
    page.fill("[name=name]", "couple")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Import a list").click()
    page.fill("textarea", "name,sub,sp\nLeft,Soap,Rinse\nRight,Soap,Spin")
    page.click("form:has(textarea) .primary")
    page.click("[form=apply]")
    page.wait_for_url(re.compile("/review$"))
    page.goto("/admin/rosters/couple")
    other = page.locator("#weapon-right")
    other.get_by_role("checkbox").check()
    for sub, chips, state in ("Sand", 1, "playing drafted lonely"), ("Soap", 0, "playing drafted"):
        page.click("#weapon-left [data-column=sub]")
        page.fill(".editing [name=sub]", sub)
        page.keyboard.press("Enter")
        expect(other).to_have_attribute("data-state", state)
        expect(other.get_by_text("Pairs with nothing")).to_have_count(chips)
        expect(other.locator(".chip").first).to_have_text("Added")
    expect(other.get_by_role("checkbox")).to_be_checked()


def test_an_edit_is_previewed_published_played_and_rolled_back(signed_in):
    page = signed_in("/admin/rosters/splatoon1")
    page.click("#weapon-52-gal [data-column=sub]")
    expect(page.locator(".editing [name=sub]")).to_be_focused()
    page.keyboard.type("Soap")
    expect(page.locator(".weapon-preview .face")).to_contain_text("Soap")
    page.keyboard.press("Enter")
    expect(page.locator("#weapon-52-gal")).to_contain_text("Changed")
    expect(page.locator("#admin-message")).to_contain_text("new parts: Soap")
    expect(page.locator("#weapon-52-gal th a")).to_be_focused()

    # Every card gets the edit, so that any new board must show it.
    page.check("#tick-all")
    page.select_option("#bulk [name=field]", "special")
    page.fill("#bulk [name=value]", "Rinse")
    press(page, "Apply")
    expect(page.locator(".draft-bar")).to_contain_text("93 changes")
    page.click(".draft-bar a")
    expect(page.locator("#impact-points ins").first).to_be_visible()
    expect(page.locator(".sample-board .face").first).to_contain_text("Rinse")
    press(page, "Publish")
    expect(page.locator("#admin-message")).to_contain_text("Revision 2 is published")
    expect(first_card(page, "splatoon1")).to_contain_text("Rinse")
    played = page.url

    page.goto("/admin/rosters/splatoon1/history/1")
    press(page, "Roll back to revision 1")
    expect(page.locator("#admin-message")).to_contain_text("Revision 3 is published")
    card = first_card(page, "splatoon1")
    expect(card.locator(".face")).to_be_visible()
    expect(card).not_to_contain_text("Rinse")
    page.goto(played)
    expect(page.locator("#card-0")).to_contain_text("Rinse")


def test_search_filters_and_sorting_work_at_once_and_survive_a_reload(signed_in):
    page = signed_in("/admin/rosters/splatoon2")
    page.wait_for_load_state()
    for query in "52 gal", "５２がろん":
        with page.expect_response(re.compile(r"\?q=")):  # both find the same rows
            page.get_by_role("searchbox").fill(query)
        expect(shown(page)).to_have_text([".52 Gal", ".52 Gal Deco", "Kensa .52 Gal"])
    page.click("#sort-sub")
    by_sub = [".52 Gal Deco", ".52 Gal", "Kensa .52 Gal"]
    expect(shown(page)).to_have_text(by_sub)
    page.reload()
    expect(shown(page)).to_have_text(by_sub)
    page.select_option("#filters [name=special]", "baller")
    expect(shown(page)).to_have_text([".52 Gal"])
    expect(page.locator("#shown-count")).to_have_text("1 of 139 weapons")


def test_sorting_keeps_a_search_that_is_still_unanswered(signed_in):
    page = signed_in("/admin/rosters/splatoon2")
    page.wait_for_load_state()
    page.route(re.compile(r"\?q=52(?!.*sort=sub)"), lambda _: None)
    with page.expect_request(re.compile(r"\?q=52")):
        page.get_by_role("searchbox").fill("52 gal")
    page.click("#sort-sub")
    expect(shown(page)).to_have_text([".52 Gal Deco", ".52 Gal", "Kensa .52 Gal"])


def test_the_second_of_two_editors_sees_the_conflict_in_place(signed_in):
    first, second = (signed_in("/admin/rosters/splatoon2?q=96") for _ in range(2))
    for page, name in (first, "Theirs"), (second, "Mine"):
        page.click("#weapon-96-gal th a")
        page.fill(".editing [name=name]", name)
    press(first, "Save to the draft")
    expect(first.locator("#weapon-96-gal th a")).to_have_text("Theirs")
    press(second, "Save to the draft")
    expect(second.locator(".theirs")).to_have_text("Theirs: Theirs")
    expect(second.locator(".editing [name=name]")).to_have_value("Mine")
    assert axe_violations(second) == []
    second.keyboard.press("Escape")
    expect(second.locator("#weapon-96-gal th a")).to_have_text("Theirs")


def test_ticks_and_open_rows_outlast_searches_and_edits(signed_in):
    page = signed_in("/admin/rosters/splatoon3?q=octobrush")
    page.check("#weapon-octobrush [name=ticked]")
    page.click("#weapon-octobrush th a")
    page.fill(".editing [name=name]", "Typed")
    page.get_by_role("searchbox").fill("inkbrush")
    expect(page.locator("#weapon-inkbrush")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.check("#weapon-inkbrush [name=ticked]")
    page.locator(".editing").get_by_role("button", name="Retire").click()
    expect(page.locator("#weapon-octobrush th")).to_contain_text(re.compile(r"Typed\s+Retired"))
    expect(page.locator("#weapon-octobrush [name=ticked]")).to_be_checked()
    page.get_by_role("searchbox").fill("no such thing")
    expect(page.locator("#no-match")).to_be_visible()
    page.fill("#bulk [name=value]", "Soap")
    press(page, "Apply")
    expect(page.locator("#admin-message")).to_contain_text("2 weapons saved")
    expect(page.get_by_role("searchbox")).to_have_value("no such thing")


def test_saving_one_row_of_points_keeps_what_is_typed_in_another(signed_in):
    page = signed_in("/admin/rosters/splatoon3/scores")
    page.fill("#kind-1-points", "11")
    page.fill("#kind-2-points", "22")
    page.keyboard.press("Enter")
    expect(page.locator(".kinds th .chip")).to_have_count(1)
    expect(page.locator(".unsaved-chip:visible")).to_have_count(1)
    expect(page.locator("#kind-1-points")).to_have_value("11")
    page.press("#kind-1-points", "Enter")
    expect(page.locator(".kinds th .chip")).to_have_count(2)


def test_an_uploaded_list_is_corrected_in_its_preview(signed_in):
    page = signed_in("/admin/rosters/splatoon2/files")
    content = "ブキ,その1,SP\nモップ,スプラスシールド,イカスフィア".encode("cp932")
    page.set_input_files(
        "[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )
    press(page, "Preview the import")
    expect(page.locator("#import [role=alert]")).to_contain_text("No column was found for: sub")
    page.select_option("#choose-column_sub", "B")
    page.get_by_label("Read “スプラスシールド” as “スプラッシュシールド”").check()
    expect(page.locator(".changes").first).to_contain_text("Splash Wall")
    expect(page.locator("[name=same]")).to_be_focused()
    assert axe_violations(page) == []
    press(page, "Import into the draft")
    expect(page.locator(".changes li", has_text="モップ").first).to_contain_text("Splash Wall")


def test_a_weapon_can_be_edited_without_javascript(signed_in):
    page = signed_in("/admin/rosters/splatoon2", java_script_enabled=False)
    page.click("#weapon-aerospray-mg th a")
    page.get_by_label("Class").fill("Sprayer")
    press(page, "Save to the draft")
    expect(page.locator("#weapon-aerospray-mg")).to_contain_text("Sprayer")


@pytest.mark.parametrize(
    ("name", "options"),
    [("en", {"viewport": DESKTOP}), ("ja", {"viewport": PHONE, "locale": "ja"})],
)
def test_every_page_is_accessible_and_fits(signed_in, name, options):
    page = signed_in("/admin", **options)

    def check():
        assert not scrolls_sideways(page), page.url
        # axe is slow, so the wide layout gets it only where that differs from the narrow one.
        if name == "ja" or page.locator(".weapons, .kinds").count():
            assert axe_violations(page) == [], page.url

    check()
    page.fill("[name=name]", name)
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(f"/rosters/{name}$"))
    base = page.url
    page.goto(f"{base}/files")
    check()
    page.fill("textarea", "name,sub,sp\n" + "".join(f"W{n},A{n % 2},B{n % 3}\n" for n in range(8)))
    page.click("form:has(textarea) .primary")
    page.click("[form=apply]")
    page.wait_for_url(re.compile("/review$"))
    for path in (
        "/review",
        "",
        "/weapons/w1",
        "/parts",
        "/parts/sub/a1",
        "/scores",
        "/history",
        "/settings",
    ):
        page.goto(base + path)
        check()
    page.click(".admin-links button")
    page.wait_for_url(re.compile("/sign-in$"))
    check()


def test_a_draft_is_playtested_and_played(signed_in):
    page = signed_in("/admin/rosters/splatoon3/scores", viewport=PHONE)
    page.fill("#kind-3-points", "300")
    page.keyboard.press("Enter")
    expect(page.locator("#playtest-finding")).to_contain_text("the average target goes from")
    assert not scrolls_sideways(page)
    press(page, "Play this draft")
    expect(page.locator(".scoreboard-tag")).to_have_text("Draft")


def test_the_history_note_outlasts_playing_the_draft_but_not_discarding_it(signed_in):
    page = signed_in("/admin")
    page.fill("[name=name]", "noted")
    page.select_option("[name=copy_of]", "splatoon1")
    press(page, "Create the roster")
    page.wait_for_url(re.compile("/noted$"))

    def edit_and_review():
        page.goto("/admin/rosters/noted/scores")
        page.fill("#kind-1-points", "5")
        page.keyboard.press("Enter")
        page.click(".draft-bar a")

    edit_and_review()
    page.fill("[name=note]", "Cheaper mains")
    press(page, "Play this draft")
    expect(page.locator(".scoreboard-tag")).to_have_text("Draft")
    page.goto("/admin/rosters/noted/review")
    expect(page.locator("[name=note]")).to_have_value("Cheaper mains")
    press(page, "Discard the draft")
    press(page, "Yes, discard it")
    page.wait_for_url(re.compile("/noted$"))
    edit_and_review()
    page.wait_for_load_state()
    expect(page.locator("[name=note]")).to_have_value("")


def test_a_weapon_typed_before_a_sign_out_is_saved_with_its_picture(signed_in):
    page = signed_in("/admin/rosters/splatoon3/new-weapon", viewport=PHONE)
    file = {"name": "mop.png", "mimeType": "image/png", "buffer": picture_file("")[0].read()}
    for name, text in {"name": "Mop", "sub": "Torpedo", "special": "Trizooka"}.items():
        page.fill(f"[name={name}]", text)
    page.set_input_files("[name=picture]", file)
    page.request.post("/admin/sign-out", form={"csrf_token": page.input_value("[name=csrf_token]")})
    press(page, "Save to the draft")
    page.get_by_label("Choose again: mop.png").set_input_files(file)
    assert (axe_violations(page), scrolls_sideways(page)) == ([], False)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in and send it")
    expect(page.locator("#weapon-mop th img")).to_be_visible()
