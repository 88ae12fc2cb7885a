import io
import re

import pytest

from tests.admin.editing.test_drafts import picture
from tests.support.admin import Admin, ticks, undo
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("published", [False, True])
def test_a_part_renamed_meanwhile_is_not_made_again(admin, workspace, language, published):
    admin.client.set_cookie("lang", language)
    torpedo = workspace().roster.parts["sub"]["torpedo"]
    untouched, picked = (admin.form(f"/weapons/{key}", "edit") for key in ("52-gal", "96-gal"))
    for key in "point-sensor", "torpedo":
        admin.form(f"/parts/sub/{key}", "part").send(name=f"New {key}", name_ja=f"新{key}")
    if published:
        admin.publish()
    untouched.send(special="Inkjet")
    picked.send(sub=torpedo.name_ja if language == "ja" else torpedo.name)
    cards = workspace().roster.cards
    assert cards["52-gal"].weapon.kit[1:] == ("point-sensor", "inkjet")
    assert cards["96-gal"].weapon.sub == "torpedo"


def test_an_old_name_typed_after_the_rename_makes_a_new_part(admin, workspace):
    admin.form("/parts/sub/torpedo", "part").send(name="Fish")
    admin.edit("52-gal", sub="Torpedo")
    assert workspace().roster.cards["52-gal"].sub.name == "Torpedo"


@pytest.mark.parametrize(("typed", "status"), [({"name": "Mine"}, 409), ({"bonus": "x"}, 400)])
def test_a_refusal_keeps_the_picture_and_the_others_edits(admin, workspace, typed, status):
    late = admin.form("/parts/sub/torpedo", "part")
    admin.form("/parts/sub/torpedo", "part").send(name="Theirs", bonus="9")
    refused = late.send(picture=(io.BytesIO(picture()), "a.png"), **typed)
    assert (refused.status_code, "picture that you chose is kept" in refused.text) == (status, True)
    mended = {"bonus": "0"} if status == 400 else {}
    assert admin.form(refused, "part").send(**mended).status_code == 303
    part = workspace().roster.parts["sub"]["torpedo"]
    assert (part.name, part.bonus, bool(part.picture)) == (typed.get("name", "Theirs"), 9, True)


def test_a_picture_must_be_one_that_is_kept(admin):
    assert admin.form("/parts/sub/torpedo", "part").send(held_picture="none").status_code == 400


def test_a_merge_notices_a_change_carries_bonus_and_picture_and_asks_between_two(admin, workspace):
    page, late = "/parts/sub/torpedo", admin.form("/parts/sub/torpedo", "merge")
    admin.form(page, "part").send(bonus="9", picture=(io.BytesIO(picture()), "a.png"))
    admin.form("/parts/sub/sprinkler", "part").send(bonus="4")
    assert late.send(into="sprinkler").status_code == 409
    asked = admin.form(page, "merge").send(into="sprinkler")
    assert (asked.status_code, "Choose whose to keep" in asked.text) == (400, True)
    admin.form(asked, "merge").send(into="sprinkler", prefer="kept")
    subs = workspace().roster.parts["sub"]
    assert ("torpedo" in subs, subs["sprinkler"].bonus) == (False, 4)
    assert subs["sprinkler"].picture


@pytest.mark.parametrize(("button", "in_play"), [("retire", 138), ("duplicate", 140)])
def test_a_button_in_an_open_row_saves_what_was_typed(admin, workspace, button, in_play):
    form = admin.form("/weapons/52-gal", "edit")
    form.action += f"/{button}"
    assert form.send(name="").status_code == 400
    form.send(name="Typed")
    assert (workspace().roster.weapons[0].name, len(workspace().roster.cards)) == ("Typed", in_play)


def test_review_undoes_every_kind_of_change(admin, workspace):
    admin.form("/new-weapon", "edit").send(name="Mop", sub="Soap", special="Rinse")
    admin.edit("52-gal", sub="Sand")
    admin.form("/parts/special/baller", "part").send(name="Ball", bonus="3")
    admin.form("/parts/sub/torpedo", "merge").send(into="sprinkler")
    admin.form("/scores", "kind-1").send(points="5")
    admin.form("/settings", "rename").send(name="Mine")
    page = admin.get("/review")  # one undo does not make the others stale
    assert "The new weapon “Mop” has this part" in undo(admin, "part", "sub:soap", page).text
    for change in (
        ("weapon", "mop"),
        ("part", "sub:sand"),
        ("part", "special:baller"),
        ("part", "sub:torpedo"),
        ("points", "main"),
        ("setting", "name"),
    ):
        assert workspace().has_draft
        assert undo(admin, *change, page).status_code == 303
    assert not workspace().has_draft


def test_an_undo_does_not_take_an_edit_that_it_did_not_show(admin):
    admin.edit("52-gal", sub="Sand")
    page = admin.get("/review")
    admin.form("/parts/sub/sand", "part").send(bonus="3")
    assert undo(admin, "weapon", "52-gal", page).status_code == 409


def test_an_import_names_the_unpublished_edits_that_it_replaces(admin):
    older = admin.get("/export.csv").text
    assert 'id="overwritten"' not in admin.preview(older.replace("Baller", "Inkjet")).text
    admin.edit("52-gal", sub="Torpedo")
    page = admin.preview(older.replace("Sprinkler", "Splat Bomb")).text
    named = re.search(r'id="overwritten".*?</section>', page, re.DOTALL)[0]
    assert re.findall("<b>(.*?)</b>", named) == [".52 Gal"]
    assert "Torpedo" in named and "Point Sensor" in named


@pytest.mark.parametrize("format", ["csv", "json"])
def test_an_older_export_names_the_rename_that_it_takes_back(admin, format):
    older = admin.get(f"/export.{format}").text
    admin.form("/parts/sub/torpedo", "part").send(name="Fish")
    page = admin.preview(older, "?trust=english").text
    named = re.search(r'id="overwritten".*?</section>', page, re.DOTALL)[0]
    assert "<del>Fish</del> → <ins>Torpedo</ins>" in named


def test_a_new_part_does_not_take_a_japanese_name_that_is_in_use(admin, workspace):
    admin.form("/parts/sub/torpedo", "part").send(name="Fish")
    admin.import_text("name,sub,special\nMop,Torpedo,Baller")
    subs = workspace().roster.parts["sub"].values()
    assert [part.name for part in subs if part.name_ja == "トーピード"] == ["Fish"]


def test_the_command_is_told_of_them_too(admin, site):
    def overwritten(text):
        upload = Upload("older.csv", text.encode())
        return transfer.import_and_publish(
            site, "splatoon2", upload, transfer.Options()
        ).overwritten

    older = admin.get("/export.csv").text
    admin.edit("52-gal", sub="Torpedo")
    assert not overwritten(older)  # nothing is imported
    lost = overwritten(older.replace("Kensa .52 Gal", "Renamed"))
    assert [change.item.key for change in lost.weapons] == ["52-gal"]


def test_signing_out_after_a_password_change_is_no_error(app, site, admin):
    form = admin.form("/admin", "create")
    form.action = "/admin/sign-out"
    with admin.client.session_transaction() as session:
        session["admin"] = "no longer valid"
    assert [form.send().location for _ in range(2)] == ["/admin/sign-in"] * 2


def test_search_filters_and_ticks_reach_past_the_page(app, site, workspace):
    admin = Admin(app, site, "mine")
    admin.form("/admin", "create").send(name="Mine")
    admin.import_text("name,sub,sp\n" + "".join(f"W{n},A{n % 2},B{n % 7}\n" for n in range(450)))

    def listed(query):
        return re.findall(r'<tr id="weapon-w(\d+)"', admin.get(query).text)

    pages = [listed(f"?page={number}") for number in (1, 2, 99)]
    assert [*pages[0], *pages[1], *pages[2]] == [str(n) for n in range(450)]
    assert listed("?q=ｗ４４&sub=a1&sort=-name") == ["449", "447", "445", "443", "441"]
    assert listed("?sub=gone&state=x&page=x") == pages[0]
    assert admin.edit("w449", name="Last").location.endswith("?page=3#weapon-w449")
    ticked = admin.get("/ticks?sub=a1").json
    admin.edit("w449", special="B5")
    refused = admin.form("", "bulk").send(ticked=ticked, field="special", value="B6")
    again = re.findall(r'name="ticked" value="([^"]+)"(?:>|[^>]* checked>)', refused.text)
    assert (refused.status_code, len(again)) == (409, 225)
    admin.form(refused, "bulk").send(ticked=again, field="special", value="B6")
    assert {w.special for w in workspace("mine").roster.weapons if w.sub == "a1"} == {"b6"}
    assert ticks(admin, "w1")[0] not in ticked
