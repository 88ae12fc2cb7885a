import json

import pytest
from click.testing import CliRunner

from tests.support.admin import Admin
from tests.support.animals import ANIMALS, JAPANESE_WORDS, picture_file
from webapp.admin.drafts.store import Upload
from webapp.admin.publishing import service as publishing
from webapp.admin.transfer import service as transfer
from webapp.admin.transfer.lists.layout import Corrections, read_layout
from webapp.cli.admin import import_list
from webapp.core.errors import InputError
from webapp.game.words import Words
from webapp.rosters import service as rosters
from webapp.settings import Settings
from webapp.startup import open_site

WORDS = Words(card="Animal", main="Habitat", sub="Diet", special="Continent")
ROWS = ANIMALS.splitlines()[1:]


def listed(titles, shape="{row}"):
    rows = (shape.format(*row.split(","), row=row, n=n) for n, row in enumerate(ROWS))
    return "\n".join([titles, *rows])


def imported(site, key, content):
    transfer.import_and_publish(site, key, Upload("", content), transfer.Options())


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (ANIMALS, "name main sub special"),
        ("My zoo,,,\n" + ANIMALS, "name main sub special"),
        (listed("Name,Type,Diet,Continent"), "name main sub special"),
        (listed("動物,生息地,食性,大陸"), "name main sub special"),
        (listed("Animal,Diet,Continent", "{0},{2},{3}"), "name sub special"),
        (listed("No.,Animal,Habitat,Diet,Continent", "{n},{row}"), "- name main sub special"),
        (
            listed("Animal,Latin,Habitat,Diet,Continent", "{0},{0}us,{1},{2},{3}"),
            "name - main sub special",
        ),
        (
            listed("Animal,Habitat,Diet,Continent,Diet (ja)", "{row},{2}食"),
            "name main sub special sub_ja",
        ),
        ("\n".join(ROWS), ""),
        (listed("Picture,Animal,Diet,Continent", "img/{n}.jpg,{0},{2},{3}"), "- name sub special"),
        (listed("Name,Price,Level", "{0},100,2"), "name"),
    ],
)
def test_unknown_titles_are_read_in_their_order(text, columns):
    wanted = {field: column for column, field in enumerate(columns.split()) if field != "-"}
    assert read_layout(text, Corrections()).header.columns == wanted


def test_the_page_offers_the_titles_and_an_empty_roster_takes_them(app, site, workspace):
    admin = Admin(app, site, publishing.create(site, "", "Zoo", "", "", ""))
    page = admin.preview(ANIMALS).text
    assert ('value="words" checked' in page, "22 animals were read" in page) == (True, True)
    admin.import_text(ANIMALS, "?titles_as=columns")
    assert workspace("zoo").roster.words == Words()
    assert 'value="columns" checked' in admin.preview(ANIMALS).text
    admin.import_text(ANIMALS, "?titles_as=words")
    roster = workspace("zoo").roster
    assert roster.words == WORDS
    assert [weapon.name for weapon in roster.weapons] == [row.split(",")[0] for row in ROWS]


def test_a_roster_knows_its_own_words_as_titles_in_any_order(zoo, workspace):
    zoo.form("/settings", "words").send(**JAPANESE_WORDS)
    assert 'id="titles"' not in zoo.preview(ANIMALS).text
    zoo.import_text("Continent,Animals,Diet,Habitat,動物\nAsia,Tapir,Herbivore,Forest,バク")
    tapir = workspace("animals").roster.weapons[-1]
    assert (tapir.name_ja, tapir.kit) == ("バク", ("forest", "herbivore", "asia"))


def test_the_command_asks_before_it_reads_a_list_by_unknown_titles(site, workspace, monkeypatch):
    monkeypatch.setattr("webapp.cli.admin.open_site", lambda _: site)

    def run(*options):
        return CliRunner().invoke(import_list, ["-", "--roster", *options], input=ANIMALS)

    assert "--column special=D --titles-as words" in run("animals").output
    assert "word for main: none -> Habitat" in run("animals", "--titles-as", "words").output
    assert workspace("animals").roster.words == WORDS
    assert "Nothing changed" in run("animals").output
    assert "--titles-as columns" in run("splatoon1").output
    assert workspace("splatoon1").head.number == 1
    run("splatoon1", "--titles-as", "words")
    assert workspace("splatoon1").roster.words == WORDS

    by_letter = [f"--column={pair}" for pair in ("name=A", "sub=C", "special=D")]
    assert "To confirm, add: --header-row 1" in run("lettered", *by_letter).output
    assert "add: --titles-as words" in run("lettered", *by_letter, "--header-row=1").output
    lettered = workspace("lettered").roster
    assert (lettered.words, len(lettered.weapons)) == (Words(), len(ROWS))


def test_an_export_carries_words_and_pictures_to_another_site(zoo, workspace, tmp_path):
    zoo.form("/settings", "words").send(**JAPANESE_WORDS, word_card_plural="Beasts")
    zoo.edit("lion", picture=picture_file("lion.png"))
    zoo.publish()
    export, other = zoo.get("/export.json").data, open_site(Settings(tmp_path / "other"))
    assert json.loads(export)["version"] == 2
    imported(other, "animals", export)
    roster = rosters.revision(other, rosters.choose(other, "animals").revision_id)
    assert roster.words == workspace("animals").roster.words
    assert [w.key for w in roster.weapons if rosters.picture(other, w.picture)] == ["lion"]
    other.database.close()


def test_older_exports_and_tables_leave_words_and_pictures_alone(zoo, site, workspace):
    first = json.loads(zoo.get("/export.json").data) | {"version": 1}
    del first["words"], first["card_pictures"]
    zoo.edit("lion", picture=picture_file("lion.png"))
    zoo.publish()
    for content in (json.dumps(first).encode(), zoo.get("/export.csv").data, ANIMALS.encode()):
        imported(site, "animals", content)
        assert workspace("animals").head.number == 2
    imported(site, "copy", json.dumps(first).encode())
    assert len(workspace("copy").roster.weapons) == len(ROWS)


def test_an_export_without_a_theme_is_version_1_and_takes_a_later_one_away(admin, site, workspace):
    export, before = admin.get("/export.json").data, workspace().roster
    assert json.loads(export)["version"] == 1
    admin.form("/settings", "words").send(word_sub="Gadget")
    admin.edit("splattershot", picture=picture_file("any.png"))
    admin.publish()
    imported(site, "splatoon2", export)
    assert (workspace().head.number, workspace().roster) == (3, before)


@pytest.mark.parametrize(
    "words", [{"sub": ["Diet"]}, {"diet": "Diet"}, {"sub": "x" * 31}, {"capitals": "no"}]
)
def test_bad_words_in_an_export_are_named(zoo, site, words):
    document = json.loads(zoo.get("/export.json").data) | {"words": words}
    with pytest.raises(InputError, match="At words"):
        imported(site, "animals", json.dumps(document).encode())


def test_a_new_animal_without_a_habitat_does_not_become_one(zoo, site):
    with pytest.raises(InputError, match=r"Row 3, column B .Habitat.: This must not be empty"):
        imported(site, "animals", b"Animal,Habitat,Diet,Continent\nLion,,a,b\nTapir,,a,b")
