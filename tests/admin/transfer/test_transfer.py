import io
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from tests.support.server import run_command
from webapp import paths
from webapp.admin.access import service as access
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.core.errors import InputError
from webapp.rosters.service import picture as picture_of
from webapp.settings import Settings
from webapp.startup import open_site

LIST = "Weapon;Sub;SP\n.52 Gal;Torpedo;Baller\nMop;Torpedo;Baller\n"


@pytest.mark.database
def test_the_page_previews_first_and_imports_once(admin, workspace):
    preview = admin.preview(LIST)
    assert all(text in preview.text for text in (">Semicolon<", "C (SP)", "its own main (1): Mop"))
    assert not workspace().has_draft
    form = admin.form(preview, "apply")
    assert [form.send().status_code for _ in range(2)] == [303, 303]
    assert [change.action for change in workspace().changes.weapons] == ["changed", "added"]


def test_corrections_on_the_page_are_those_applied(admin, workspace):
    text = "Baller,Mop,Torpedoe"
    assert "No column was found" in admin.preview(text).text
    query = "?header_row=0&column_name=B&column_sub=C&column_special=A&same=Torpedoe%09Torpedo"
    admin.import_text(text, query)
    assert workspace().roster.cards["mop"].weapon.kit == ("mop", "torpedo", "baller")


def test_an_import_is_refused_if_the_draft_changed_after_its_preview(admin, workspace):
    form = admin.form(admin.preview(LIST), "apply")
    admin.edit("52-gal", sub="Sprinkler")
    assert (form.send().status_code, len(workspace().changes)) == (409, 1)


def test_one_faulty_row_imports_nothing_and_is_named_in_japanese_too(admin, workspace):
    admin.client.set_cookie("lang", "ja")
    preview = admin.preview(LIST + "Rag;;Baller")
    assert "4行目、列 B (Sub): 空にはできません。" in preview.text
    assert admin.form(preview, "apply").send().status_code == 400
    assert not workspace().has_draft


def test_a_file_past_the_limit_is_refused(admin):
    file = io.BytesIO(b"a" * (5 * 2**20 + 1)), "large.csv"
    refused = admin.form("/files", "upload").send(file=file)
    assert (refused.status_code, "larger than 5 MB" in refused.text) == (413, True)


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "json"])
def test_a_download_uploads_again_as_no_change(admin, format):
    download = admin.get(f"/export.{format}")
    assert download.headers["Content-Disposition"] == f"attachment; filename=splatoon2.{format}"
    sent = admin.form("/files", "upload").send(file=(io.BytesIO(download.data), "list"))
    assert "already matches" in admin.get(sent.location).text


@pytest.mark.database
def test_the_command_publishes_unless_it_is_a_dry_run_or_changes_nothing(command, workspace):
    def imported(*flags):
        return command("import", "--roster", "splatoon2", *flags, content=LIST).output

    assert "changed .52 Gal (sub: Point Sensor -> Torpedo)" in imported("--dry-run")
    assert workspace().head.number == 1
    assert "1 added, 1 changed, 0 retired" in imported()
    assert "Nothing changed" in imported()
    assert (workspace().head.number, len(workspace().roster.cards)) == (2, 140)
    with pytest.raises(InputError, match="default roster"):
        imported("--replace")


def test_the_command_makes_a_new_roster_and_replace_retires(command, workspace):
    command("import", "--roster", "mine", content=(paths.DATA / "splatoon1.csv").read_bytes())
    assert (
        command("export", "--roster", "mine").stdout_bytes
        == (paths.DATA / "splatoon1.csv").read_bytes()
    )
    assert workspace("mine").head.offered
    assert "not offered" in command("import", "--roster", "mine", "--replace", content=LIST).output
    assert (len(workspace("mine").roster.cards), workspace("mine").head.offered) == (2, False)


def test_the_command_neither_publishes_nor_loses_an_open_draft(admin, command, workspace):
    admin.edit("96-gal", name="Pending")
    command("import", "--roster", "splatoon2", content=LIST)
    assert "mop" in workspace().published.roster.cards
    assert [change.item.name for change in workspace().changes.weapons] == ["Pending"]


@pytest.mark.database
def test_imports_that_run_together_lose_nothing(site, workspace):
    def add(name):
        upload = Upload("", f"name,sub,special\n{name},Torpedo,Baller".encode())
        return transfer.import_and_publish(site, "splatoon1", upload, transfer.Options()).revision

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(add, ["Mop", "Rag", "Broom"])) == [2, 3, 4]
    assert {"mop", "rag", "broom"} <= set(workspace("splatoon1").roster.cards)


def test_json_carries_rules_and_pictures_to_another_site(admin, command, tmp_path):
    png = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(png, "PNG")
    upload = io.BytesIO(png.getvalue()), "a.png"
    admin.form("/parts/sub/torpedo", "part").send(picture=upload, bonus="9")
    admin.form("/scores", "kind-1").send(points="5")
    exported, elsewhere = admin.get("/export.json?draft=1").data, tmp_path / "elsewhere"
    for last_words in "Published revision 2", "Nothing changed":
        run = command("import", "--roster", "splatoon2", content=exported, home=elsewhere)
        assert last_words in run.output
    copy = json.loads(
        command("export", "--roster", "splatoon2", "--format", "json", home=elsewhere).stdout
    )
    torpedo = next(part for part in copy["parts"]["sub"] if part["key"] == "torpedo")
    assert (copy["fixed_points"], torpedo["bonus"]) == ({"main": 5}, 9)
    site = open_site(Settings(elsewhere))
    assert Image.open(io.BytesIO(picture_of(site, torpedo["picture"]))).size == (8, 8)
    site.database.close()


def test_the_password_command_reads_a_pipe(command, home):
    said = command("password", input="from a pipe\n").output
    site = open_site(Settings(home))
    assert f"Database: {site.database}" in said
    assert access.is_signed_in(site, access.sign_in(site, "from a pipe", ""))
    site.database.close()


def test_a_refused_command_prints_its_cause_and_no_traceback(home):
    run = run_command(home, "import", "-", "--roster", "mine", input=LIST + "Rag;;Baller")
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.splitlines() == [
        "To choose columns, add --column FIELD=COLUMN for each. main= reads no main.",
        "Error: Row 4, column B (Sub): This must not be empty. "
        "Fill it in, or choose another column.",
    ]


@pytest.mark.parametrize("name", ["list.csv", "list.JSON", "list"])
def test_an_export_goes_to_a_file_in_the_format_of_its_name(command, tmp_path, name):
    assert not command("export", "--roster", "splatoon1", "--output", tmp_path / name).output
    printed = command("export", "--roster", "splatoon1", "--format", name[5:] or "csv").stdout_bytes
    with pytest.raises(InputError, match="no roster"):
        command("export", "--roster", "typo", "--output", tmp_path / name)
    assert (tmp_path / name).read_bytes() == printed
