"""Lists in legacy encodings, which the command imports without a preview."""

import pytest

from tests.support.cases import FILES
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.admin.transfer.lists.layout import Corrections
from webapp.site.errors import NotFound


def listed(names):
    return "name,sub,special\n" + "".join(f"{name},Soap,Rinse\n" for name in names.split())


def imported(site, content, encoding="", **more):
    options = transfer.Options(Corrections(encoding))
    return transfer.import_and_publish(site, "mine", Upload("", content), options, **more)


@pytest.mark.parametrize(
    ("content", "first"),
    [
        (listed("新型モップ 雑巾").encode("cp932"), "新型モップ"),
        (listed("北海道 東京都 大阪府 沖縄県 京都府").encode("cp932"), "北海道"),
        (listed("あたらしいモップ ぞうきん").encode("euc_jp"), "あたらしいモップ"),
        (listed("Éléphant Chèvre Bœuf Hérisson Löwe").encode("cp1252"), "Éléphant"),
        ((FILES / "windows-1251.csv").read_bytes(), "Лиса"),
        ((FILES / "gbk.csv").read_bytes(), "狐狸"),
    ],
)
def test_an_ordinary_legacy_file_needs_no_option(site, workspace, content, first):
    imported(site, content)
    assert workspace("mine").published.roster.weapons[0].name == first


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Łoś Żubr Bóbr Słoń", "cp1250"),
        ("Λύκος Αλεπού Λαγός Αρκούδα", "cp1253"),
        ("Éléphant Chèvre Hérisson", "mac_roman"),
        ("Ayı Tavşan Kaplumbağa", "cp1254"),
    ],
)
def test_a_guess_is_named_and_can_be_corrected(site, workspace, names, encoding):
    content = listed(names).encode(encoding)
    warnings = [str(note) for note in imported(site, content, dry_run=True).notes if note.doubt]
    assert any("If names look garbled, choose its encoding" in text for text in warnings)
    with pytest.raises(NotFound):
        workspace("mine")
    imported(site, content, encoding)
    assert [weapon.name for weapon in workspace("mine").roster.weapons] == names.split()
