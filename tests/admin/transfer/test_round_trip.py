"""Export, edit in a spreadsheet, import: what was meant changes, and nothing else."""

import csv
import io
import random
from dataclasses import replace

import pytest

from tests.support.server import run_command
from webapp.admin.transfer.listing import Remedy
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import write_roster
from webapp.admin.transfer.lists.layout import Corrections, read_layout
from webapp.admin.transfer.merging import merge
from webapp.game.roster import SLOTS
from webapp.rosters.service import SEED_NAMES, read_seed

SEEDS = {key: read_seed(key) for key in SEED_NAMES}
ROSTER = SEEDS["splatoon2"]


def exported(roster=ROSTER):
    return list(csv.DictReader(io.StringIO(write_roster(roster, "csv").decode())))


def saved(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader(), writer.writerows(rows)
    return text.getvalue()


def imported(rows, roster=ROSTER, **options):
    listing = read_listing(read_layout(saved(rows), Corrections()))
    return merge(roster, listing, list(SEEDS.values()), **options)


def offers(merged):
    return [(note.remedy, *note.suggestion) for note in merged.notes if note.suggestion]


def renamed_throughout():
    return [row | {"sub": row["sub"].replace("Sprinkler", "Lawn Toy")} for row in exported()]


@pytest.mark.parametrize("seed", range(24))
def test_one_cell_changes_one_part_of_one_weapon(seed):
    rng, rows = random.Random(seed), exported()
    row, slot = rng.choice(rows), rng.choice(SLOTS)
    part = rng.choice(list(ROSTER.parts[slot].values()))
    row.update({slot: part.name} if seed % 2 else {f"{slot}_ja": part.name_ja})
    weapons = [replace(w, **{slot: part.key}) if w.key == row["key"] else w for w in ROSTER.weapons]
    assert imported(rows).roster == replace(ROSTER, weapons=tuple(weapons))


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ({"sub": "Lawn Toy"}, ("Lawn Toy", "")),
        ({"sub_ja": "ラインマーカー"}, ("Angle Shooter", "ラインマーカー")),
    ],
)
def test_a_new_part_does_not_take_the_old_ones_other_name(cell, names):
    rows = exported()
    rows[0].update(cell)
    roster = imported(rows).roster
    sub = roster.cards[rows[0]["key"]].sub
    assert (sub.name, sub.name_ja) == names
    assert roster.parts["sub"] == {**ROSTER.parts["sub"], sub.key: sub}


@pytest.mark.parametrize("place", [0, 139])
def test_a_copied_and_renamed_row_adds_one_weapon(place):
    rows = exported()
    original = next(row for row in rows if row["key"] in {w.reskin_of for w in ROSTER.weapons})
    rows.insert(place, original | {"name": "Brand New", "sub": "Torpedo"})
    roster = imported(rows).roster
    *old, new = roster.weapons
    assert replace(roster, weapons=tuple(old)) == ROSTER
    assert (new.name, new.name_ja, new.sub) == ("Brand New", "", "torpedo")


def test_a_name_replaced_throughout_is_offered_as_a_rename():
    assert offers(imported(renamed_throughout())) == [(Remedy.RENAME, "Sprinkler", "Lawn Toy")]
    merged = imported(renamed_throughout(), renames={"Sprinkler": "Lawn Toy"})
    subs = ROSTER.parts["sub"] | {
        "sprinkler": replace(ROSTER.parts["sub"]["sprinkler"], name="Lawn Toy")
    }
    assert merged.roster == replace(ROSTER, parts={**ROSTER.parts, "sub": subs})
    assert offers(merged) == []


@pytest.mark.parametrize(
    ("name", "main", "meant"),
    [
        ("Splat Roller Neo", "", "Splat Roller"),
        ("Splat Roller Neo", "Splat Roller Neo", "Splat Roller"),
        ("スプラローラーネオ", "", "スプラローラー"),
    ],
)
def test_a_new_kit_is_offered_its_main(name, main, meant):
    rows = [{"name": name, "main": main, "sub": "Torpedo", "special": "Baller"}]
    assert offers(imported(rows)) == [(Remedy.MAIN, name, meant)]
    *old, new = imported(rows, mains={name: meant}).roster.weapons
    assert (tuple(old), new.main) == (ROSTER.weapons, "splat-roller")


def test_a_part_that_lacks_only_its_number_is_pointed_out():
    rows = exported(SEEDS["splatoon3"])
    rows[0]["special"] = "Killer Wail"
    merged = imported(rows, SEEDS["splatoon3"])
    assert offers(merged) == [(Remedy.SAME, "Killer Wail", "Killer Wail 5.1")]


def test_the_preview_counts_deleted_rows_and_takes_a_rename(admin, workspace):
    page = admin.preview(saved(exported()[3:])).text
    assert "The list lacks 3 weapons" in page and "already matches" not in page
    assert (
        'name="rename" value="Sprinkler&#9;Lawn Toy"'
        in admin.preview(saved(renamed_throughout())).text
    )
    admin.import_text(saved(renamed_throughout()[3:]), "?replace=1&rename=Sprinkler%09Lawn+Toy")
    assert workspace().roster.parts["sub"]["sprinkler"].name == "Lawn Toy"
    assert len(workspace().roster.cards) == 136


def test_the_command_offers_the_same(home, tmp_path):
    (file := tmp_path / "list.csv").write_text(saved(renamed_throughout()[3:]), encoding="utf-8")
    told = run_command(
        home, "import", file, "--roster", "splatoon2", "--rename", "Sprinkler=Lawn Toy"
    ).stdout
    assert "The list lacks 3 in play" in told and "name: Sprinkler -> Lawn Toy" in told
