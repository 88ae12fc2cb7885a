import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp import paths
from webapp.admin.drafts.differences import compare, empty_roster
from webapp.admin.editing.parts import fix_points, save_part
from webapp.admin.editing.weapons import save_weapon, set_retired
from webapp.admin.transfer.edited_rows import Evidence
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import FORMATS, write_roster
from webapp.admin.transfer.lists.layout import Corrections, read_layout
from webapp.admin.transfer.merging import Options, merge
from webapp.core.errors import InputError, TooLarge
from webapp.rosters.service import SEED_NAMES, read_seed

SEEDS = {key: read_seed(key) for key in SEED_NAMES}
SPLATOON2 = SEEDS["splatoon2"]
EMPTY = empty_roster("Mine")
HEADER = "name,sub,special\n"


def imported(source, roster=EMPTY, given=None, known=True, **options):
    listing = read_listing(read_layout(source, given or Corrections()))
    return merge(
        roster, listing, list(SEEDS.values()) if known else [], Options(**options), Evidence()
    )


def kits(roster):
    return [(c.weapon.name, c.main.name, c.sub.name, c.special.name) for c in roster.cards.values()]


def notes(merged):
    return "\n".join(map(str, merged.notes))


@pytest.mark.parametrize("key", SEEDS)
def test_an_export_of_a_seeded_roster_is_its_seed_file(key):
    assert write_roster(SEEDS[key], "csv") == (paths.DATA / f"{key}.csv").read_bytes()


@pytest.fixture(scope="module")
def edited():
    roster = set_retired(fix_points(SPLATOON2, "sub", 5), ["splattershot"], True)
    for name in ("=1+1", "+1+1", "-x", "@x", "'=x", "<b>x</b>", 'a, "b"', "52 Gal", "Total", "#1"):
        typed = {"name": name, "sub": name, "special": "Splat-Bomb", "weapon_class": "=Shooters"}
        roster, _ = save_weapon(roster, None, typed)
    return save_part(roster, "sub", replace(roster.parts["sub"]["torpedo"], bonus=7))


@pytest.mark.parametrize("format", FORMATS)
def test_importing_an_export_changes_nothing(edited, format):
    assert imported(write_roster(edited, format), edited, retire_missing=True).roster == edited


def test_json_carries_everything_into_a_new_roster(edited):
    copy = imported(write_roster(edited, "json")).roster
    assert replace(copy, name=edited.name, name_ja=edited.name_ja) == edited


@pytest.mark.parametrize(
    "source",
    [
        "Weapon;Sub Weapon;SP\n.52 Gal Deco;Curling Bomb;Sting Ray",
        "My weapons\n\nNo,subWeapon,special_weapon,WEAPON NAME\n"
        "1, curling  bomb ,STING RAY,.52 gal deco",
        "ブキ\tサブ\tスペシャル\n．５２ガロンデコ\tｶｰﾘﾝｸﾞﾎﾞﾑ\tハイパープレッサー".encode("cp932"),
        "名前,ブキ,サブ,スペシャル\nプレイヤー1,.52ガロンデコ,カーリングボム,ハイパープレッサー",
        "メイン,サブウェポン,スペシャルウェポン\n52ガロンデコ,カーリングボム,ハイパープレッサー",
        HEADER + "Shooters,,\n.52 Gal Deco,Curling Bomb,Sting Ray\nTotal,1,\n",
        '[{"name": ".52 Gal Deco", "sub": "Curling Bomb", "sp": "Sting Ray", "strength": 9}]',
        '{"tags": ["a"], "data": ['
        '{"weapon": ".52 Gal Deco", "sub": "Curling Bomb", "sp": "Sting Ray"}]}',
        '{".52 Gal Deco": {"sub": "Curling Bomb", "special": {"name": "Sting Ray"}}}',
        '{"weapons": {".52 Gal Deco": {"sub": "Curling Bomb", "special": "Sting Ray"}}}',
    ],
)
def test_ordinary_lists_just_work(source):
    roster = imported(source).roster
    assert kits(roster) == [(".52 Gal Deco", ".52 Gal", "Curling Bomb", "Sting Ray")]
    assert roster.weapons == (SPLATOON2.cards["52-gal-deco"].weapon,)


def test_the_source_of_each_main_is_stated():
    merged = imported(HEADER + "Kensa .52 Gal,Torpedo,Baller\nMop,Torpedo,Baller")
    assert [kit[1] for kit in kits(merged.roster)] == [".52 Gal", "Mop"]
    assert "known weapon of that name (1): Kensa .52 Gal" in notes(merged)
    assert "its own main (1): Mop" in notes(merged)


def test_a_mistyped_part_is_pointed_out_and_mended_only_on_request():
    source = "ブキ,サブ,スペシャル\nH3リールガンD,スプラスシールド,グレートバリア"
    merged = imported(source)
    assert kits(merged.roster)[0][2] == "スプラスシールド"
    assert merged.notes[0].suggestion == ("スプラスシールド", "スプラッシュシールド")
    mended = imported(source, same=dict([merged.notes[0].suggestion]))
    assert kits(mended.roster)[0][2] == "Splash Wall"
    assert not any(note.doubt for note in mended.notes)


def test_the_shipped_rosters_raise_no_doubts():
    merged = imported(write_roster(SEEDS["splatoon3"], "csv"), SPLATOON2)
    assert [str(note) for note in merged.notes if note.doubt] == []


def test_duplicates_are_pointed_out_and_contradictions_refused():
    merged = imported(HEADER + "Splattershot,Torpedo,Baller\nスプラシューター,Torpedo,Baller")
    assert len(merged.roster.weapons) == 1
    assert "duplicate of row 2" in notes(merged)
    with pytest.raises(InputError, match=r"Row 3, column A \(name\): .* row 2, but with other"):
        imported(HEADER + "Mop,a,b\nMOP,a,c")


def test_every_faulty_row_is_named_with_its_column_and_cause():
    with pytest.raises(InputError) as refusal:
        imported(f"Title\n\n{HEADER}Mop,,b\nBroom,a,{'x' * 81}\nBig, Mop,a,b\nRag,,")
    assert [line[:45] for line in str(refusal.value).splitlines()] == [
        "Row 4, 7, column B (sub): This must not be em",
        "Row 5, column C (special): This has 81 charac",
        "Row 6, column D: this cell has no title above",
        "Row 7, column C (special): This must not be e",
    ]


def test_columns_can_be_corrected_and_a_header_done_without():
    with pytest.raises(InputError, match="No column was found for: name, sub, special"):
        imported("Soap,Mop,Rinse")
    given = Corrections(header_row=0, columns={"name": "B", "sub": "A", "special": "C"})
    assert kits(imported("Soap,Mop,Rinse", given=given).roster) == [("Mop", "Mop", "Soap", "Rinse")]


def test_a_merge_keeps_what_the_list_lacks_unless_told_to_retire_it():
    source = "key,name,sub,special\n52-gal,Fifty-Two,Torpedo,Baller"
    changes = compare(SPLATOON2, imported(source, SPLATOON2).roster).weapons
    assert [[field.field for field in change.fields] for change in changes] == [["name", "sub"]]
    replaced = imported(source, SPLATOON2, retire_missing=True).roster
    assert (len(replaced.cards), len(replaced.weapons)) == (1, 139)


def named(english, japanese):
    return {"key": english.lower(), "name": {"de_DE": "?", "en_US": english, "ja_JP": japanese}}


@pytest.mark.parametrize(("main", "unskinned"), [("main", "mop"), ("main_ref", None)])
def test_statink_json_refers_to_mains_and_originals_by_key(main, unskinned):
    shared = {main: "mop", "type": named("Nozzlenoses", "リールガン"), "sub": named("Soap", "石鹸")}
    shared |= {"special": named("Rinse", "すすぎ"), "main_power_up": named("Damage", "威力")}
    weapons = [
        named("Copy", "写し") | shared | {"reskin_of": "mop"},
        named("Big Mop", "モップ") | shared | {"key": "mop", "reskin_of": unskinned},
        named("Unreleased", "未定") | shared | {"sub": None},
    ]
    merged = imported(json.dumps(weapons))
    assert write_roster(merged.roster, "csv").decode().splitlines()[1:] == [
        "copy,Copy,写し,Shooter,Big Mop,モップ,Soap,石鹸,Rinse,すすぎ,big-mop",
        "big-mop,Big Mop,モップ,Shooter,Big Mop,モップ,Soap,石鹸,Rinse,すすぎ,",
    ]
    assert "“Unreleased” has no sub or special" in notes(merged)


def test_statink_csv_holds_keys_for_parts():
    source = (
        "\ufeffcategory1,category2,key,subweapon,special,mainweapon,reskin,splatnet,"
        "[de-DE],[en-GB],[en-US],[ja-JP]\r\n"
        "shooter,shooter,52gal,pointsensor,sphere,52gal,52gal,50,?,?,.52 Gal,.52ガロン\r\n"
        "shooter,shooter,52gal_deco,curlingbomb,presser,52gal,52gal_deco,51,?,?,"
        ".52 Gal Deco,.52ガロンデコ\r\n"
    )
    assert imported(source.encode()).roster.weapons == SPLATOON2.weapons[:2]


def test_more_than_5000_weapons_are_refused():
    with pytest.raises(TooLarge, match="5,001 weapons"):
        imported(HEADER + "".join(f"w{n},a,b\n" for n in range(5001)))


CELLS = st.sampled_from(["", "a", "A.", "ア", "あ", "1", "=a", "yes", "item", "!", "a-", "mop"])
TITLES = ["key", "name_ja", "main", "main_ja", "sub_ja", "class", "reskin_of"]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.sampled_from(TITLES), unique=True), st.data())
def test_any_lists_merge_into_a_roster_that_survives_export_or_are_clearly_refused(titles, data):
    header, roster = ["name", "sub", "special", *titles], EMPTY
    row = st.lists(CELLS, min_size=len(header), max_size=len(header))
    for _ in range(2):
        rows = data.draw(st.lists(row, min_size=1, max_size=3))
        try:
            roster = imported("\n".join(map(",".join, [header, *rows])), roster, known=False).roster
        except InputError as error:
            assert str(error).endswith(".")
        else:
            for format in ("csv", "json"):
                assert imported(write_roster(roster, format), roster, known=False).roster == roster


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(
    st.sampled_from(["version", "name", "parts", "fixed_points", "pictures", "weapons"]),
    st.recursive(
        st.none() | st.integers() | st.text(max_size=2),
        lambda inner: (
            st.lists(inner, max_size=2)
            | st.dictionaries(st.sampled_from(["sub", "name", "bonus", "glyph"]), inner)
        ),
        max_leaves=5,
    ),
)
def test_a_mangled_export_is_read_or_clearly_refused(member, value):
    weapons = [{"name": "Mop", "sub": "a", "special": "b"}]
    document = {"format": "inkmatch-roster", "weapons": weapons, member: value}
    try:
        roster = imported(json.dumps(document), known=False).roster
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert member == "weapons" or kits(roster) == [("Mop", "Mop", "a", "b")]
