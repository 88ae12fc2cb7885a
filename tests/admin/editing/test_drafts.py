import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from PIL import Image

from tests.support.admin import Admin, ticks, undo
from webapp.admin.drafts import store as drafts_store
from webapp.admin.editing.service import Editor, WeaponAction

MARKUP = '<img src=x onerror="alert(1)">'


def picture(format="PNG", size=(400, 200)):
    out = io.BytesIO()
    Image.new("RGB", size, "teal").save(out, format)
    return out.getvalue()


@pytest.mark.database
def test_an_edit_stays_in_the_draft_and_undoing_it_leaves_no_draft(admin, workspace):
    assert admin.edit("52-gal", sub="torpedo").status_code == 303
    assert workspace().roster.cards["52-gal"].sub.name == "Torpedo"
    assert workspace().published.roster.cards["52-gal"].sub.name == "Point Sensor"
    undo(admin, "weapon", "52-gal")
    assert not workspace().has_draft


def test_saving_an_untouched_form_changes_nothing_in_either_language(admin, workspace):
    for language in "en", "ja":
        admin.client.set_cookie("lang", language)
        assert admin.edit("hero-shot-replica").status_code == 303
        assert admin.form("/parts/special/splat-bomb-launcher", "part").send().status_code == 303
        assert not workspace().has_draft


def test_a_refused_form_keeps_what_was_typed(admin):
    refused = admin.edit("52-gal", name=".96 Gal", sub="Soap")
    assert (refused.status_code, "already has this name" in refused.text) == (400, True)
    assert admin.form(refused, "edit").values["sub"] == "Soap"


@pytest.mark.database
@pytest.mark.parametrize(
    ("page", "origin", "field", "theirs", "mine"),
    [
        ("/weapons/52-gal", "edit", "name", "Theirs", "Mine"),
        ("/parts/sub/torpedo", "part", "name", "Theirs", "Mine"),
        ("/scores", "kind-1", "points", "11", "22"),
        ("/settings", "rename", "name", "Theirs", "Mine"),
    ],
)
def test_the_second_editor_sees_the_conflict_and_keeps_their_input(
    app, site, admin, page, origin, field, theirs, mine
):
    late = admin.form(page, origin)
    Admin(app, site).form(page, origin).send(**{field: theirs})
    refused = late.send(**{field: mine})
    assert (refused.status_code, f"Theirs: {theirs}" in refused.text) == (409, True)
    assert admin.form(page, origin).values[field] == theirs
    assert admin.form(refused, origin).send().status_code == 303
    assert admin.form(page, origin).values[field] == mine


def test_edits_to_different_rows_do_not_conflict(admin, workspace):
    forms = [admin.form(f"/weapons/{key}", "edit") for key in ("52-gal", "96-gal")]
    assert [form.send(sub="Torpedo").status_code for form in forms] == [303, 303]
    assert len(workspace().changes) == 2


def test_input_for_a_weapon_that_was_discarded_can_be_saved_as_a_new_one(admin, workspace):
    admin.form("/new-weapon", "edit").send(name="Mop", sub="Torpedo", special="Baller")
    late = admin.form("/weapons/mop", "edit")
    admin.form("/review", "discard").send()
    admin.form(late.send(name="Big Mop"), "edit").send()
    assert workspace().roster.weapons[-1].name == "Big Mop"


@pytest.mark.database
def test_a_double_submit_applies_once_even_when_both_arrive_together(admin, site, workspace):
    form = admin.form("/weapons/52-gal", "edit")
    form.action += "/duplicate"
    assert form.send().location == form.send().location
    with ThreadPoolExecutor(4) as pool:
        save = Editor(site, workspace(), "t").save_weapon
        copies = pool.map(lambda _: save("96-gal", {}, WeaponAction.DUPLICATE), range(4))
        keys = {copy.key for copy in copies}
    assert (len(keys), len(workspace().roster.weapons)) == (1, 141)


@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}])
@pytest.mark.parametrize("button", ["", "/retire", "/duplicate"])
def test_saving_a_weapon_loads_the_draft_once(admin, workspace, monkeypatch, button, headers):
    admin.edit("96-gal", sub="Torpedo")
    form, load = admin.form("/weapons/52-gal", "edit"), Mock(wraps=drafts_store.load)
    monkeypatch.setattr(drafts_store, "load", load)
    admin.client.post(form.action + button, data=form.values | {"sub": "Soap"}, headers=headers)
    assert load.call_count == 1
    assert workspace().roster.weapons[0].sub == "soap"


@pytest.mark.database
def test_a_save_keeps_an_edit_made_after_its_request_read_the_draft(admin, site, workspace):
    admin.edit("96-gal", sub="Torpedo")
    slow = Editor(site, workspace())
    admin.edit("96-gal", sub="Sprinkler")
    slow.save_weapon(None, {"name": "Mop", "sub": "Soap", "special": "Rinse"}, WeaponAction.SAVE)
    assert [workspace().roster.cards[key].sub.key for key in ("96-gal", "mop")] == [
        "sprinkler",
        "soap",
    ]


def test_a_bulk_edit_changes_the_ticked_rows_unless_one_has_changed(admin, workspace):
    form, ticked = admin.form("", "bulk"), ticks(admin, "52-gal", "96-gal")
    admin.edit("96-gal", special="Baller")
    refused = form.send(ticked=ticked, action="set", field="special", value="Inkjet")
    assert (refused.status_code, refused.text.count(" checked>")) == (409, 2)
    ticked = ticks(admin, "52-gal", "96-gal")
    admin.edit("96-gal", name="Renamed")
    form.send(ticked=ticked, action="set", field="special", value="Inkjet")
    assert [change.item.special for change in workspace().changes.weapons] == ["inkjet"] * 2
    for action, in_play in ("retire", 137), ("restore", 139):
        form.send(ticked=ticks(admin, "52-gal", "96-gal"), action=action)
        assert len(workspace().roster.cards) == in_play


@pytest.mark.database
def test_a_picture_is_drawn_anew_and_served_to_players(admin, client, workspace):
    upload = io.BytesIO(picture() + b"<script>"), "a.png"
    admin.form("/parts/sub/torpedo", "part").send(picture=upload)
    served = client.get(f"/pictures/{workspace().roster.parts['sub']['torpedo'].picture}")
    assert (served.mimetype, b"script" in served.data) == ("image/webp", False)
    assert Image.open(io.BytesIO(served.data)).size == (160, 80)
    admin.form("/parts/sub/torpedo", "part").send(remove_picture="yes")
    assert not workspace().has_draft


@pytest.mark.parametrize(
    ("make", "status"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', 400),
        (lambda: picture()[:60], 400),
        (lambda: picture("TIFF"), 400),
        (lambda: picture(size=(4200, 4200)), 413),
    ],
)
def test_only_sound_raster_pictures_are_taken(admin, workspace, make, status):
    refused = admin.form("/parts/sub/torpedo", "part").send(picture=(io.BytesIO(make()), "a.png"))
    assert (refused.status_code, workspace().has_draft) == (status, False)


def test_the_review_does_not_call_a_draft_with_a_misspelt_part_safe(admin):
    admin.edit("52-gal", sub="Point Senser")
    review = admin.get("/review").text
    assert "“Point Senser” may be a misspelling of “Point Sensor”" in review
    assert "Safe to publish" not in review


def test_a_misspelt_part_is_offered_for_merging(admin, workspace):
    admin.edit("52-gal", sub="Point Senser")
    admin.form("/parts", "merge").send(into="point-sensor")
    assert not workspace().has_draft


def test_the_tester_follows_fixed_points_bonuses_and_the_return_to_the_formula(admin):
    def tested(other="52-gal-deco"):
        page = admin.get(f"/scores?a=52-gal&b={other}").text
        return int(re.search(r'splat-figure">(\d+)', page)[1])

    assert (tested(), tested("96-gal")) == (62, 0)
    admin.form("/scores", "kind-1").send(points="100")
    admin.form("/scores", "new-bonus").send(part="main:52-gal", bonus="-7")
    assert tested() == 93
    admin.form("/scores", "kind-1").send(formula="yes")
    assert tested() == 55
    admin.form("/scores", "bonus-").send(no_bonus="yes")
    assert tested() == 62
    assert admin.form("/scores", "kind-1").send(points="0").status_code == 400


def test_markup_in_names_stays_text_on_every_page(admin):
    admin.form("/settings", "rename").send(name=MARKUP)
    admin.edit("52-gal", **dict.fromkeys(["name", "main", "sub", "weapon_class"], MARKUP))
    quoted = '"' + MARKUP.replace('"', '""') + 'x"'
    pages = [admin.preview(f"name,sub,special,{quoted}\n{quoted},{quoted},{quoted},{quoted}")]
    paths = (
        "",
        "/weapons/52-gal",
        "/parts",
        "/parts/sub/img-src-x-onerror-alert-1",
        "/scores",
        "/review",
    )
    pages += map(admin.get, paths)
    admin.publish(note=MARKUP)
    pages += map(admin.get, ("/history", "/history/1", "/admin"))
    for page in pages:
        assert "&lt;img src=x" in page.text and "<img src=x" not in page.text, page.request.path


@pytest.mark.parametrize(
    ("page", "origin", "field", "label"),
    [("/scores", "kind-1", "points", "Points"), ("/parts/sub/torpedo", "part", "bonus", "Bonus")],
)
def test_a_number_with_a_gap_is_refused_by_its_label(admin, workspace, page, origin, field, label):
    refused = admin.form(page, origin).send(**{field: "1 0"})
    assert (refused.status_code, workspace().has_draft) == (400, False)
    assert f"“{label}” must be a whole number, not “1 0”." in refused.text
    assert admin.form(refused, origin).values[field] == "1 0"
    admin.client.set_cookie("lang", "ja")
    assert f"“{label}”" not in (japanese := admin.form(page, origin).send(**{field: "x"}).text)
    assert "」は" in japanese and f"「{field}」" not in japanese


def test_a_button_that_clears_a_number_ignores_what_is_typed(admin, workspace):
    admin.form("/scores", "kind-1").send(points="5")
    admin.form("/scores", "new-bonus").send(part="sub:torpedo", bonus="5")
    assert len(workspace().changes) == 2
    admin.form("/scores", "kind-1").send(points="", formula="yes")
    admin.form("/scores", "bonus-").send(bonus="x", no_bonus="yes")
    assert not workspace().has_draft


def test_an_emptied_bonus_is_none(admin, workspace):
    for typed, bonus in ("７", 7), ("", 0):
        admin.form("/parts/sub/torpedo", "part").send(bonus=typed)
        assert workspace().roster.parts["sub"]["torpedo"].bonus == bonus


def test_only_the_last_message_is_shown_and_only_once(admin):
    for name in "One", "Two":
        form = admin.form("/settings", "rename")
        form.send(name=name), form.send(name=name)
    assert [admin.get().text.count("<span>Saved to the draft.") for _ in range(2)] == [1, 0]


def test_roster_names_are_compared_like_all_names(admin):
    assert admin.form("/admin", "create").send(name="ＳＰＬＡＴＯＯＮ2").status_code == 400


def test_an_imported_number_with_a_gap_is_not_read_as_ten(admin):
    exported = admin.get("/export.json").json | {"fixed_points": {"main": "1 0"}}
    assert "Use a whole number from 1 to 999." in admin.preview(json.dumps(exported)).text
