"""Export, edit in a spreadsheet, import: what was meant changes, and nothing else."""

import csv
import io
import random
from dataclasses import replace

import pytest

from tests.support.server import run_command
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.admin.transfer.edited_rows import Evidence, Language, with_renames
from webapp.admin.transfer.listing import Remedy
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import write_roster
from webapp.admin.transfer.lists.layout import Corrections, read_layout
from webapp.admin.transfer.merging import merge
from webapp.core.errors import InputError
from webapp.game.roster import SLOTS
from webapp.rosters.service import SEED_NAMES, read_seed

SEEDS = {key: read_seed(key) for key in SEED_NAMES}
ROSTER = SEEDS["splatoon2"]
SEEDS_TRIED = 30


def exported(roster=ROSTER):
    return list(csv.DictReader(io.StringIO(write_roster(roster, "csv").decode())))


def saved(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader(), writer.writerows(rows)
    return text.getvalue()


def imported(rows, roster=ROSTER, **options):
    listing = read_listing(read_layout(saved(rows), Corrections()))
    return merge(roster, listing, list(SEEDS.values()), transfer.Options(**options), Evidence())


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
    "renames", [{"Sprinkler": "torpedo"}, {"Sprinkler": "Torpedo", "Torpedo": "Sprinkler"}]
)
def test_a_rename_to_the_name_of_another_part_is_refused(renames):
    with pytest.raises(InputError, match=r"“Sprinkler” cannot be renamed.*called “Torpedo”"):
        imported(exported(), renames=renames)


def test_renames_that_pass_a_name_on_can_be_sent_twice():
    renames = {"Sprinkler": "Lawn Toy", "Torpedo": "Sprinkler"}
    once = with_renames(ROSTER, renames)
    subs = once.parts["sub"]
    assert (subs["sprinkler"].name, subs["torpedo"].name) == ("Lawn Toy", "Sprinkler")
    assert with_renames(once, renames) == once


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


def test_the_preview_names_the_clash_if_an_offered_name_was_taken_meanwhile(admin):
    page = admin.preview(saved(exported()), "?rename=Sprinkler%09Torpedo").text
    assert "“Sprinkler” cannot be renamed, because another part is called “Torpedo”." in page


def test_the_command_offers_the_same(home, tmp_path):
    (file := tmp_path / "list.csv").write_text(saved(renamed_throughout()[3:]), encoding="utf-8")
    told = run_command(
        home, "import", file, "--roster", "splatoon2", "--rename", "Sprinkler=Lawn Toy"
    ).stdout
    assert "The list lacks 3 in play" in told and "name: Sprinkler -> Lawn Toy" in told


def publish(site, rows, key="splatoon2", **options):
    upload = Upload("", saved(rows).encode())
    return transfer.import_and_publish(site, key, upload, transfer.Options(**options))


def edit(rows, rng, number):
    """Make one of the edits that people make in a spreadsheet."""
    row, other, slot = rng.choice(rows), rng.choice(rows), rng.choice(SLOTS)
    copy = row | {"name": f"Copy {number}"}
    rng.choice(
        [
            lambda: row.update({slot: other[slot]}),
            lambda: row.update({f"{slot}_ja": other[f"{slot}_ja"]}),
            lambda: row.update({slot: f"Part {number}"}),
            lambda: row.update({slot: f"Part {number}", f"{slot}_ja": f"パーツ{number}"}),
            lambda: row.update({f"{slot}_ja": f"パーツ{number}"}),
            lambda: row.update(name=f"Renamed {number}"),
            lambda: row.update(name_ja=rng.choice(["", f"ブキ{number}", other["name_ja"]])),
            lambda: rows.insert(rng.randrange(len(rows)), copy),
            lambda: rows.insert(rng.randrange(len(rows)), copy | {slot: other[slot]}),
            lambda: rows.remove(row),
        ]
    )()


def test_importing_a_file_twice_changes_nothing_the_second_time(site, workspace):
    published = 0
    for seed in range(SEEDS_TRIED):
        rng, key = random.Random(seed), f"list-{seed % 3}"
        if seed < 3:
            publish(site, exported()[30:54], key)
        rows = exported(workspace(key).roster)[-24:]
        for number in range(rng.randint(1, 5)):
            edit(rows, rng, 10 * seed + number)
        key = f"new-{seed}" if seed % 7 == 6 else key
        try:
            try:
                publish(site, rows, key)
            except transfer.Unconfirmed:
                publish(site, rows, key, trust=rng.choice(list(Language)))
        except InputError as error:
            assert "Japanese name" in str(error), seed
            continue
        published += 1
        assert not publish(site, rows, key).changes, seed
        japanese = [w.name_ja for w in workspace(key).roster.weapons if w.name_ja]
        assert len(set(japanese)) == len(japanese), seed
    assert published > 0.8 * SEEDS_TRIED


@pytest.mark.database
@pytest.mark.parametrize("cell", [{"sub": "Splat Bomb"}, {"sub_ja": "スプラッシュボム"}])
@pytest.mark.parametrize("key", ["splatoon2", "new"])
def test_an_edit_of_one_language_stays_and_renames_no_part(site, workspace, key, cell):
    rows = exported()
    rows[0].update(cell)
    assert [bool(publish(site, rows, key).revision) for _ in range(3)] == [True, False, False]
    roster = workspace(key).roster
    assert roster.cards["52-gal"].sub.name == "Splat Bomb"
    assert {p.name: p.name_ja for p in roster.parts["sub"].values()} == {
        p.name: p.name_ja for p in ROSTER.parts["sub"].values()
    }


@pytest.mark.parametrize("place", [0, 139])
@pytest.mark.parametrize("key", ["splatoon2", "new"])
def test_a_copy_never_takes_the_originals_japanese_name_or_replicas(site, workspace, key, place):
    rows = exported()
    original = next(row for row in rows if row["key"] in {w.reskin_of for w in ROSTER.weapons})
    rows.insert(place, original | {"name": "Brand New"})
    for _ in range(2):
        publish(site, rows, key)
        weapons = {weapon.key: weapon for weapon in workspace(key).roster.weapons}
        assert weapons.pop("brand-new").name_ja == ""
        assert [(w.name_ja, w.reskin_of) for w in weapons.values()] == [
            (w.name_ja, w.reskin_of) for w in ROSTER.weapons
        ]


def test_two_new_weapons_cannot_share_a_japanese_name():
    rows = [
        {"name": name, "name_ja": "モップ", "sub": "a", "special": "b"} for name in ("Mop", "Rag")
    ]
    with pytest.raises(InputError, match=r"Row 3, .* “Mop” has this Japanese name too"):
        imported(rows)


def test_cells_that_could_each_be_the_edit_are_asked_about(admin, command, workspace):
    rows = exported()
    rows[0]["sub"] = "Splat Bomb"
    admin.edit("52-gal", sub="Splat Bomb")
    admin.publish()
    run = command("import", "--roster", "splatoon2", content=saved(rows), catch_exceptions=True)
    assert run.exit_code == 1
    assert "Row 2: “.52 Gal” has “Splat Bomb” beside" in run.output and "--trust" in run.output
    assert "English and Japanese disagree" in admin.preview(saved(rows)).text
    assert admin.import_text(saved(rows)).status_code == 400
    admin.import_text(saved(rows), "?trust=japanese")
    assert workspace().roster.cards["52-gal"].sub.name == "Point Sensor"
    assert "already matches" in admin.preview(saved(rows)).text
