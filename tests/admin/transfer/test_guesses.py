"""What is only a guess is confirmed before it is published."""

import io
import shlex

import openpyxl
import pytest

from tests.support.animals import ANIMALS
from tests.support.cases import FILES
from webapp.site.errors import NotFound


def listed(names):
    return "name,sub,special\n" + "".join(f"{name},Soap,Rinse\n" for name in names.split())


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name in "Old list", "New":
        sheet = book.create_sheet(name)
        for line in listed(name).splitlines():
            sheet.append(line.split(","))
    book.save(out)
    return out.getvalue()


@pytest.fixture
def refused(command, workspace):
    """Run an import that must publish nothing, and give all that it says."""

    def run(content, *flags):
        done = command("import", "--roster", "mine", *flags, content=content, catch_exceptions=True)
        assert done.exit_code == 1
        with pytest.raises(NotFound):
            workspace("mine")
        return f"{done.output}{done.exception}"

    return run


@pytest.mark.parametrize(
    ("content", "first"),
    [
        (listed("新型モップ 雑巾").encode("cp932"), "新型モップ"),
        (listed("北海道 東京都 大阪府 沖縄県 京都府").encode("cp932"), "北海道"),
        (listed("あたらしいモップ ぞうきん").encode("euc_jp"), "あたらしいモップ"),
        (listed("Éléphant Chèvre Bœuf Hérisson Löwe").encode("cp1252"), "Éléphant"),
        ((FILES / "windows-1251.csv").read_bytes(), "Лиса"),
        ((FILES / "gbk.csv").read_bytes(), "狐狸"),
        ((FILES / "named-ditto.csv").read_bytes(), "Ditto"),
        (
            "".join(f"img/{n}.jpg,{row}\n" for n, row in enumerate(ANIMALS.splitlines())).replace(
                "img/0.jpg", "Picture"
            ),
            "Lion",
        ),
        ((FILES / "two-tables.csv").read_bytes(), ".52 Gal"),
        pytest.param(workbook(), "Old", id="sheets"),
    ],
)
def test_the_command_prints_the_flags_that_confirm_its_guess(
    command, refused, workspace, content, first
):
    flags = shlex.split(refused(content).partition("To confirm, add:")[2].splitlines()[0])
    assert (
        "Published revision 1"
        in command("import", "--roster", "mine", *flags, content=content).output
    )
    assert workspace("mine").published.roster.weapons[0].name == first
    assert (
        "Nothing changed" in command("import", "--roster", "mine", *flags, content=content).output
    )


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Łoś Żubr Bóbr Słoń", "cp1250"),
        ("Λύκος Αλεπού Λαγός Αρκούδα", "cp1253"),
        ("Éléphant Chèvre Hérisson", "mac_roman"),
        ("Ayı Tavşan Kaplumbağa", "cp1254"),
        ("獅子 縞馬 虎 象 熊 鹿", "Shift_JIS"),
    ],
)
def test_a_wrong_guess_can_be_corrected(command, refused, workspace, names, encoding):
    content = listed(names).encode(encoding)
    assert "is a guess" in refused(content)
    command("import", "--roster", "mine", "--encoding", encoding, content=content)
    assert [weapon.name for weapon in workspace("mine").roster.weapons] == names.split()


def test_the_right_encoding_is_among_the_samples(refused, admin, workspace):
    content = (FILES / "short-shift-jis.csv").read_bytes()
    assert "Shift_JIS    獅子 / 草原 / 肉食" in refused(content)
    page = admin.form("/files", "upload").send(file=(io.BytesIO(content), "list")).location
    assert all(text in admin.get(page).text for text in ("獅子 / 草原", "Confirm and import"))
    admin.form(page + "?encoding=Shift_JIS", "apply").send()
    assert [weapon.name for weapon in workspace().roster.weapons[-6:]] == [
        "獅子",
        "縞馬",
        "虎",
        "象",
        "熊",
        "鹿",
    ]


def test_titles_as_confirms_only_columns_that_are_in_order(refused):
    content = "Picture,Animal,Diet,Land\na.png,Lion,Meat,Asia\nb.png,Tiger,Meat,Asia"
    assert "--column name=B" in refused(content, "--titles-as", "words")


def test_rows_that_look_like_another_table_can_be_read_after_all(
    command, refused, admin, workspace
):
    content = listed("Mop Rag") + "\nPail,Foam,Dry\nTub,Gel,Spin"
    assert "To confirm, add: --skip-rows 5-6" in refused(content)
    assert "as in 9-11,14" in refused(content, "--skip-rows", "5 to 6")
    assert "Rows 5-6, from “Pail” on" in admin.preview(content).text
    assert "4 weapons were read" in admin.preview(content, "?skip_rows=0").text
    command("import", "--roster", "mine", "--skip-rows", "2, 6", content=content)
    assert list(workspace("mine").roster.cards) == ["rag", "pail"]


@pytest.mark.parametrize(
    ("content", "row"),
    [
        ("Mop,Soap,Rinse\nRag,Wax,Shine\nPail,Wax,Shine", 1),
        ("Mop,Soap,Rinse\nRag,Wax,Special\nPail,Wax,Shine", 2),
    ],
)
def test_columns_given_by_letter_lose_no_card_as_a_row_of_titles(
    command, refused, admin, workspace, content, row
):
    flags = [f"--column={pair}" for pair in ("name=A", "sub=B", "special=C")]
    assert f"To confirm, add: --header-row {row}" in refused(content, *flags)
    page = admin.preview(content, "?column_name=A&column_sub=B&column_special=C").text
    assert "Check the titles" in page and "Confirm and import" in page
    command("import", "--roster", "mine", "--header-row=0", *flags, content=content)
    assert list(workspace("mine").roster.cards) == ["mop", "rag", "pail"]


def test_a_list_without_kits_is_refused(refused):
    assert "has no subs or specials" in refused((FILES / "no-kits.json").read_bytes())


def test_a_part_that_is_often_blank_gets_one_message_and_a_way_on(command, refused, workspace):
    content = (FILES / "blank-part.csv").read_bytes()
    said = refused(content)
    assert said.count("must not be empty") == 1
    assert "Row 3, 5-6, 9, column C (Type 2)" in said and "add --column FIELD=COLUMN" in said
    flags = [f"--column={pair}" for pair in ("name=A", "sub=B", "special=D")]
    command("import", "--roster", "mine", "--header-row=1", *flags, content=content)
    assert len(workspace("mine").roster.weapons) == 8


def test_an_export_is_never_csv_under_a_workbooks_name(command, tmp_path):
    file = tmp_path / "weapons.ods"
    done = command("export", "--roster", "splatoon2", "--output", str(file), catch_exceptions=True)
    assert "End the name in .xlsx" in f"{done.output}{done.exception}" and not file.exists()
