import io
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image

from webapp.admin.transfer.lists import document
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import write_roster
from webapp.admin.transfer.lists.layout import Corrections, read_layout
from webapp.cli.admin import import_list
from webapp.core.errors import TooLarge
from webapp.rosters import service as rosters
from webapp.rosters.service import read_seed
from webapp.settings import Settings
from webapp.sheets.table import MAX_BYTES
from webapp.startup import open_site

START = b'{\n  "format": "inkmatch-roster",\n  "pictures": {\n'
LINE = b'    "%032x": "UklGR' + b"A" * 39_995 + b'",\n'


def test_the_command_opens_an_export_that_its_pictures_take_past_the_limit(
    zoo, tmp_path, monkeypatch
):
    for seed, animal in enumerate(("lion", "zebra", "tiger")):
        file = io.BytesIO()
        Image.frombytes("RGB", (160, 160), random.Random(seed).randbytes(76_800)).save(file, "PNG")
        zoo.edit(animal, picture=(io.BytesIO(file.getvalue()), "noise.png"))
    export, other = zoo.get("/export.json?draft=1").data, open_site(Settings(tmp_path / "other"))
    for module in (document.__name__, "webapp.sheets.reading"):
        monkeypatch.setattr(f"{module}.MAX_BYTES", len(export) // 2)
    monkeypatch.setattr("webapp.cli.admin.open_site", lambda _: other)
    run = CliRunner().invoke(import_list, ["-", "--roster", "animals"], input=export)
    assert "Published revision 1" in run.output
    roster = rosters.revision(other, rosters.choose(other, "animals").revision_id)
    pictured = [weapon.key for weapon in roster.weapons if rosters.picture(other, weapon.picture)]
    assert pictured == ["lion", "zebra", "tiger"]
    other.database.close()


def test_an_export_with_more_pictures_than_a_table_has_columns_reads_whole():
    seed = read_seed("splatoon2")
    weapons = [
        replace(seed.weapons[0], key=f"w{n}", name=f"W{n}", picture=f"{n:032x}") for n in range(300)
    ]
    pictures = {weapon.picture: weapon.key.encode() for weapon in weapons}
    export = write_roster(replace(seed, weapons=tuple(weapons)), "json", pictures)
    rules = read_listing(read_layout(export, Corrections())).rules
    assert rules.pictures == pictures
    assert rules.card_pictures == {weapon.key: weapon.picture for weapon in weapons}


@pytest.mark.parametrize(("start", "filler"), [(b"", b"a,b,c\n"), (START, b"x"), (START, b"[],\n")])
def test_reading_stops_soon_in_any_other_large_file(start, filler):
    file = io.BytesIO(start + filler * (3 * MAX_BYTES // len(filler)))
    assert len(document.read_apart(file)[0]) > MAX_BYTES
    assert file.read(1)


def test_the_pictures_have_a_limit_too(monkeypatch):
    monkeypatch.setattr(document, "MAX_MEGABYTES", 6)
    with pytest.raises(TooLarge, match="larger than 6 MB"):
        document.read_apart(io.BytesIO(START + b"".join(LINE % n for n in range(200))))
