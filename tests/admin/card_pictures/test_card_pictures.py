import io
import re

import pytest

from tests.support.animals import picture_file
from tests.support.rosters import roster_of, seed_graph
from webapp.admin.card_pictures import service
from webapp.admin.card_pictures.matching import PictureFile, match_files


@pytest.fixture
def pictures(workspace):
    return lambda: {w.key: w.picture for w in workspace("animals").roster.weapons if w.picture}


def upload(admin, *files):
    return admin.get(admin.form("/pictures", "pictures").send(files=list(files)).location)


def ticked(page):
    return re.findall(r'name="use" value="([^"]+)" checked', page.text)


@pytest.mark.parametrize(
    ("file", "fit", "card"),
    [
        ("splat_roller.PNG", "named", "Splat Roller"),
        (".52 Gal.jpeg", "named", ".52 Gal"),
        ("n-zap-85.png.png", "named", "N-ZAP '85"),
        ("わかは\u3099シューター.webp", "named", "Splattershot Jr."),
        ("012 Splat Roller (2).png", "likely", "Splat Roller"),
        ("Splat Rollr.png", "likely", "Splat Roller"),
        ("IMG_0042.jpg", "unknown", None),
        (".png", "unknown", None),
    ],
)
def test_a_file_name_finds_its_card(file, fit, card):
    [match] = match_files(seed_graph().roster, [PictureFile(file, "digest")])
    assert (match.fit, match.weapon and match.weapon.name) == (fit, card)


def test_a_key_names_a_card_too():
    [match] = match_files(roster_of(["ax1", "bx2"]), [PictureFile("w1.gif", "digest")])
    assert (match.fit, match.weapon.name) == ("named", "Weapon 1")


def test_the_preview_accounts_for_every_file_and_only_ticked_ones_are_used(zoo, pictures):
    names = "lion (1).png", "Lion.png", "giant_panda.png", "Girafe.png", "Unicorn.png"
    page = upload(zoo, *map(picture_file, names), (io.BytesIO(b"text"), "Zebra.png"))
    for told in ("Another file is for “Lion”", "No animal has this name", "not a readable PNG"):
        assert told in page.text
    assert 'value="giraffe:' in page.text
    assert not pictures()
    form = zoo.form(page, "matches")
    assert [form.send(use=ticked(page)).status_code for _ in range(2)] == [303, 303]
    assert pictures().keys() == {"lion", "giant-panda"}
    assert "has this picture already" in zoo.get(form.action).text


def test_a_picture_that_someone_set_meanwhile_is_not_replaced_unseen(zoo, pictures):
    page = upload(zoo, picture_file("Lion.png"), picture_file("Yak.png"))
    zoo.edit("lion", picture=picture_file("theirs.png", "blue"))
    zoo.edit("yak", name="Wild Yak")
    theirs = pictures()
    refused = zoo.form(page, "matches").send(use=ticked(page))
    assert (refused.status_code, pictures()) == (409, theirs)
    zoo.form(refused, "matches").send(use=ticked(refused))
    assert pictures()["lion"] == pictures()["yak"] != theirs["lion"]


def test_no_files_and_too_many_are_refused(zoo, monkeypatch):
    monkeypatch.setattr(service, "MAX_FILES", 1)
    form = zoo.form("/pictures", "pictures")
    assert "Choose some pictures" in form.send().text
    assert "That is 2 files" in form.send(files=[picture_file("a"), picture_file("b")]).text
    assert zoo.get("/pictures/gone").status_code == 404


@pytest.mark.database
def test_one_cards_picture_is_saved_copied_published_and_removed(zoo, pictures):
    refused = zoo.edit("lion", name="Zebra", picture=picture_file("any.png"))
    zoo.form(refused, "edit").send(name="Lion")
    digest = pictures()["lion"]
    form = zoo.form("/weapons/lion", "edit")
    form.action += "/duplicate"
    form.send()
    zoo.form("/new-weapon", "edit").send(
        name="Fox", main="Forest", sub="Omnivore", special="Asia", picture=picture_file("any.png")
    )
    zoo.publish()
    zoo.edit("lion", name_ja="ライオン")
    assert pictures() == dict.fromkeys(("lion", "lion-2", "fox"), digest)
    assert f'class="face-picture" src="/pictures/{digest}"' in zoo.get("/weapons/lion").text
    zoo.edit("lion", remove_picture="1")
    assert "lion" not in pictures()
    assert zoo.edit("lion", held_picture="unknown").status_code == 400
