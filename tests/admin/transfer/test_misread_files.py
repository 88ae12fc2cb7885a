"""Weapon lists of kinds that are easy to misread."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.support.cases import FILES
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.layout import Corrections, read_layout
from webapp.core.errors import InputError
from webapp.rosters.pictures import read_picture

SIX = [".52 Gal", ".96 Gal", "Splattershot", "Splat Roller", "Octobrush", "Slosher"]
TWO = "name,sub,special\nMop,Soap,Rinse\nRag,Wax,Shine\n"


def read(source, **given):
    listing = read_listing(read_layout(source, Corrections(**given)))
    return [entry.name for entry in listing.entries], " ".join(map(str, listing.notes))


@pytest.mark.parametrize(
    ("file", "names", "said"),
    [
        ("two-tables.csv", SIX, "notes: row 9-11."),
        ("escaped-return.xlsx", SIX, ""),
        ("strict.xlsx", SIX, ""),
        ("hidden-rows.xlsx", SIX, "count like the others: row 3-4."),
        ("open-document.ods", SIX, "count like the others: row 3."),
        ("beside-stages.json", SIX, "“stages” has no subs or specials"),
        ("labels.json", SIX, "“Training Dummy” has no sub or special"),
        ("windows-1251.csv", ["Лиса", "Заяц", "Волк", "Бобр", "Выдра", "Лось"], ""),
        ("gbk.csv", ["狐狸", "兔子", "灰狼", "河狸", "水獭", "驼鹿"], ""),
    ],
)
def test_each_file_gives_its_six_and_says_what_it_left_out(file, names, said):
    found, notes = read((FILES / file).read_bytes())
    assert found == names
    assert said in notes if said else not notes


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ((FILES / "ditto-marks.tsv").read_text(), "Row 3 has a quotation mark that swallows"),
        ((FILES / "stray-quote.csv").read_text(), "Row 2 has a quotation mark that swallows"),
        (TWO + "Pail,〃,Rinse", "Row 4, column B .* ditto"),
        (TWO + "Pail,#NUM!,Rinse", "Row 4, column B .* error #NUM!"),
        (TWO + "\nname,special,sub\nPail,Rinse,Soap", "Row 5 starts another list"),
        ("name,Sub,special,sub\nMop,a,b,a\nRag,a,b,c", "Columns B and D .* differ in row 3"),
        ('[{"name": "Mop", "sub": "a", "special": "b", "sub": "c"}]', "“sub” is given twice"),
    ],
)
def test_an_ambiguous_list_is_refused_with_its_row(source, cause):
    with pytest.raises(InputError, match=cause):
        read(source)


def test_twin_titles_are_fine_if_they_agree_or_one_is_chosen():
    assert read("name,sub,special,name\nMop,a,b,MOP")[0] == ["Mop"]
    assert read("name,sub,special,name\nMop,a,b,Rag", columns={"name": "D"})[0] == ["Rag"]


@pytest.mark.parametrize(
    ("more", "names", "said"),
    [
        ("\nStages\nStage,Mode,Size\nReef,Turf,Big", [], "row 5-7"),
        ("\nKarte,Art,Wert\nReef,Turf,5\n\nPail,Soap,Rinse", ["Pail"], "row 5-6"),
        ("\nWeapon,Sub Weapon,SP\nPail,Foam,Dry", ["Pail"], ""),
        ("\nPail,Foam,Dry\nTub,Gel,Spin", [], "row 5-6"),
        ("\nPail,Foam,Dry\nTub,Gel,Spin\n\nCup,Gel,Rinse", ["Cup"], "row 5-6"),
    ],
)
def test_rows_after_a_gap_are_weapons_unless_they_share_no_part_with_the_list(more, names, said):
    found, notes = read(TWO + more)
    assert found == ["Mop", "Rag", *names]
    assert said in notes if said else not notes


def test_a_class_in_common_shows_that_rows_after_a_gap_are_weapons():
    groups = "Mop,a,b,Brush\nRag,c,d,Brush\n\nPail,e,f,Brush\nTub,g,h,Slosher"
    assert read(f"name,sub,special,class\n{groups}") == (["Mop", "Rag", "Pail", "Tub"], "")


def test_a_16_bit_grey_picture_keeps_its_tones_and_transparency():
    levels = np.repeat(np.array([[0x4000, 0xC000, 0x1234]] * 32, np.uint16), 32, axis=1)
    out = io.BytesIO()
    Image.fromarray(levels).save(out, "PNG", transparency=0x1234)
    pixels = np.asarray(Image.open(io.BytesIO(read_picture(out.getvalue())[1])))[16, 16::32]
    assert pixels[:2, 0] == pytest.approx([0x40, 0xC0], abs=3)
    assert list(pixels[:, 3]) == [255, 255, 0]
