import json

import pytest

from tests.support.admin import undo
from tests.support.animals import JAPANESE_WORDS
from webapp.admin.drafts.store import drafts


def save(admin, **typed):
    return admin.form("/settings", "words").send(**typed)


@pytest.mark.database
def test_two_editors_keep_each_others_words_and_review_undoes_one(zoo, workspace):
    first, second, third = (zoo.form("/settings", "words") for _ in range(3))
    first.send(word_main="Biome")
    second.send(**JAPANESE_WORDS)
    assert "Theirs: Biome" in third.send(word_main="Home").text
    assert "First part (Word)" in zoo.get("/review").text
    undo(zoo, "setting", "word_sub_ja")
    zoo.publish()
    words = workspace("animals").published.roster.words
    assert (words.main, words.main_ja, words.sub_ja) == ("Biome", "生息地", "")


def test_words_keep_their_capitals_until_that_is_taken_back(zoo, workspace):
    save(zoo, word_capitals="as typed")
    assert "22 of 22 Animals" in zoo.get().text
    assert "<del>In lower case</del> → <ins>As typed</ins>" in zoo.get("/review").text
    save(zoo, word_capitals="")
    assert not workspace("animals").has_draft


def test_a_word_cannot_name_two_things(zoo):
    refused = save(zoo, word_sub="habitat")
    assert (refused.status_code, "is used twice" in refused.text) == (400, True)


def test_words_stay_text(zoo):
    save(zoo, word_card="<i>100%(x)s")
    for page in (zoo.get(), zoo.edit("lion", name="Zebra")):
        assert "&lt;i&gt;100%(x)s" in page.text
        assert "<i>100" not in page.text


def test_a_draft_from_before_words_and_pictures_opens(admin, site, workspace):
    admin.edit("splattershot", name="Renamed")
    before = workspace().roster
    with site.database.write() as connection:
        data = json.loads(connection.execute(drafts.select()).one().roster)
        del data["words"]
        for weapon in data["weapons"]:
            del weapon["picture"]
        connection.execute(drafts.update().values(roster=json.dumps(data)))
    assert workspace().roster == before


def test_a_blank_habitat_is_refused_and_a_blank_main_is_the_weapon_itself(zoo, admin, workspace):
    page = zoo.get("/new-weapon")
    assert "Its own" not in page.text
    refused = zoo.form(page, "edit").send(name="Okapi", sub="Herbivore", special="Africa")
    assert (refused.status_code, 'id="edit--main-error"' in refused.text) == (400, True)
    assert zoo.form(refused, "edit").values["name"] == "Okapi"
    assert zoo.edit("lion", main=" ").status_code == 400
    assert not workspace("animals").has_draft
    admin.form("/new-weapon", "edit").send(name="Mop", sub="Torpedo", special="Baller")
    assert workspace().roster.cards["mop"].main.name == "Mop"
