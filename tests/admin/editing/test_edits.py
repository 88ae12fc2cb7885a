from dataclasses import replace

import pytest

from webapp.admin.drafts.differences import compare, empty_roster
from webapp.admin.drafts.impact import impact
from webapp.admin.editing import parts, weapons
from webapp.core.errors import InputError
from webapp.game.appearance.looks import mark_of
from webapp.game.graph import RosterGraph
from webapp.rosters.service import SEED_NAMES, read_seed

ROSTER = read_seed("splatoon2")
MOP = {"name": "Mop", "sub": "Soap", "special": "Rinse"}


def test_a_new_weapon_reuses_parts_by_either_name_and_new_parts_get_their_own_marks():
    roster, key = weapons.save_weapon(ROSTER, None, MOP | {"special": "いかすふぃあ"})
    assert roster.cards[key].weapon.kit == ("mop", "soap", "baller")
    for slot in ("main", "sub"):
        assert len({mark_of(part) for part in roster.parts[slot].values()}) == len(
            roster.parts[slot]
        )


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": ".52 GAL"}, "name"),
        ({"name_ja": ".52ガロン"}, "name_ja"),
        ({"sub": ""}, "sub"),
        ({"special": "x" * 81}, "special"),
        ({"reskin_of": "Nothing"}, "reskin_of"),
    ],
)
def test_a_bad_weapon_is_refused_at_its_field(typed, field):
    with pytest.raises(InputError) as refusal:
        weapons.save_weapon(ROSTER, None, MOP | typed)
    assert refusal.value.field == field


def test_copies_are_numbered_and_follow_their_original():
    roster, _ = weapons.duplicate_weapon(weapons.duplicate_weapon(ROSTER, "52-gal")[0], "52-gal")
    assert [weapon.name for weapon in roster.weapons[:3]] == [
        ".52 Gal",
        ".52 Gal (3)",
        ".52 Gal (2)",
    ]


def test_differences_tell_each_kind_of_change():
    roster = weapons.bulk_edit(ROSTER, ["52-gal"], "sub", "torpedo")
    roster = weapons.set_retired(roster, ["96-gal"], True)
    roster, _ = weapons.save_weapon(parts.fix_points(roster, "main", "５"), None, MOP)
    found = compare(ROSTER, roster)
    assert [(c.action, c.item.key) for c in found.weapons] == [
        ("changed", "52-gal"),
        ("retired", "96-gal"),
        ("added", "mop"),
    ]
    [sub] = found.weapons[0].fields
    assert (sub.before.name, sub.after.name) == ("Point Sensor", "Torpedo")
    assert [(c.field, c.before, c.after) for c in found.points] == [("main", None, 5)]
    assert [c.action for c in compare(roster, ROSTER).weapons] == ["changed", "restored", "removed"]
    assert not compare(roster, roster)


def test_merging_two_spellings_moves_the_weapons():
    roster = weapons.bulk_edit(ROSTER, ["kensa-52-gal"], "sub", "Splsh Wall")
    [(typo, meant)] = parts.likely_misspellings(roster, "sub")
    assert parts.merge_parts(roster, "sub", typo.key, meant.key) == ROSTER


@pytest.mark.parametrize("key", SEED_NAMES)
def test_no_shipped_part_is_taken_for_a_misspelling(key):
    roster = read_seed(key)
    assert not any(parts.likely_misspellings(roster, slot) for slot in roster.parts)


def test_a_reverted_weapon_gets_back_a_part_that_was_merged_away():
    merged = parts.merge_parts(ROSTER, "sub", "point-sensor", "torpedo")
    assert weapons.revert_weapon(merged, ROSTER, "52-gal").cards["52-gal"] == ROSTER.cards["52-gal"]
    added, key = weapons.duplicate_weapon(ROSTER, "52-gal")
    assert weapons.revert_weapon(added, ROSTER, key) == ROSTER


@pytest.mark.parametrize(
    "change",
    [
        {"name": "sprinkler"},
        {"colour": "red;x"},
        {"glyph": "nothing"},
        {"glyph": ROSTER.parts["sub"]["sprinkler"].glyph},
        {"bonus": "1e9"},
        {"monogram": "long"},
    ],
)
def test_a_bad_or_lookalike_part_is_refused_at_its_field(change):
    with pytest.raises(InputError) as refusal:
        parts.save_part(ROSTER, "sub", replace(ROSTER.parts["sub"]["torpedo"], **change))
    assert refusal.value.field in change


def test_the_impact_shows_lonely_weapons_lost_sizes_and_new_points():
    bombers = [key for key, card in ROSTER.cards.items() if card.sub.key == "splat-bomb"][:8]
    roster = weapons.set_retired(ROSTER, set(ROSTER.cards) - set(bombers), True)
    roster, key = weapons.save_weapon(parts.fix_points(roster, "sub", 500), None, MOP)
    found = impact(RosterGraph(ROSTER), RosterGraph(roster), seed=1)
    assert found.newly_lonely == {key}
    assert (found.sizes, found.lost_sizes) == ([6, 8], list(range(10, 25, 2)))
    assert {new.key: (old.points, new.points) for old, new in found.kinds}["sub"] == (38, 500)
    assert set(found.targets) == {2000}


def test_an_empty_roster_deals_nothing():
    found = impact(RosterGraph(ROSTER), RosterGraph(empty_roster("None")), seed=1)
    assert (found.sizes, found.boards, found.targets) == ([], [], [])
