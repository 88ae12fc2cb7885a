"""The worlds lab's grid, typed and pasted."""

import pytest

from tests.support.cases import FILES
from webapp.core.errors import InputError
from webapp.labs.worlds.grid import Grid, Line, read_fact
from webapp.labs.worlds.pasted import read_pasted


@pytest.mark.parametrize(
    ("texts", "bounds"),
    [
        (["", "?", " - "], (0, None)),
        (["0", "=0", "０", "0.0", "Void", "x", "X", "×", "なし"], (0, 0)),
        (["2+", ">= 2", "≥2", "２＋", "2以上", ">1"], (2, None)),
        (["<=2", "≦2", "0-2", "0 – 2", "0..2", "0～2", "2以下", "< 3"], (0, 2)),
        (["-1", "1.5", "1 2", "many", "1e3", "<0", "²⁺⁺", "9" * 12], None),
    ],
)
def test_facts_are_read_as_people_write_them(texts, bounds):
    assert [read_fact(text) for text in texts] == [bounds] * len(texts)


@pytest.mark.parametrize(
    "text",
    [
        "\tA\tK\tQ\nNorth\t0\t\t1+\t3\nSouth\t\t\t\t4\n\t2\t3\t2\n",
        "Trick 3\n\tA\tK\tQ\nNorth\t0\t\t1+\t3\nSouth\t\t\t\t4\n\t2\t3\t2\nSouth leads",
        "\t\tA\tK\tQ\n\tNorth\t0\t\t1+\t3\n\tSouth\t\t\t\t4\n\t\t2\t3\t2",
        ",Hand size,A,K,Q\nCards of the rank,,2,3,2\nNorth,3,0,,1+\nSouth,4",
        "Hand,A,K,Q,Total\r\nNorth,0,,1+,3\r\nSouth,,,,4\r\nTotal,2,3,2,7\r\n",
        "\t枚数\tA\tK\tQ\n合計\t\t2\t3\t2\nNorth\t3\t0\t\t1+\nSouth\t4\t\t\t",
        "Hand,A,K,Q,Total\n,cards,cards,cards,cards\nNorth,0,,1+,3\nSouth,,,,4\nTotal,2,3,2,7",
        ",High,,Low,\nHand,A,K,Q,Totals\nNorth,0,,1+,3\nSouth,,,,4\nTotal,2,3,2,7",
        "Hand,A,K,Q,Total\n手札,エース,キング,クイーン,合計\nNorth,0,,1+,3\nSouth,,,,4\n,2,3,2,7",
        "A K Q Total\nNorth 0 ? 1+ 3\nSouth ? ? ? 4\nTotal 2 3 2",
        "A K Q\nNorth 0 ? 1+ 3\nSouth ? ? ? 4\nTotal 2 3 2",
    ],
)
def test_a_named_table_is_read_in_its_usual_layouts(text):
    grid = read_pasted(text).grid
    assert grid.hands == (Line("North", "3"), Line("South", "4"))
    assert grid.ranks == (Line("A", "2"), Line("K", "3"), Line("Q", "2"))
    setup = grid.read()
    assert (setup.lower[0], setup.upper[0]) == ([0, 0, 1], [0, None, None])


@pytest.mark.parametrize("top", ["Hand,10,J,", ",10,J,", ",7,8,"])
def test_numbered_hands_may_hold_numbered_ranks(top):
    grid = read_pasted(f"{top}\n1,0,,3\n2,,1+,4\n,2,5,").grid
    assert grid.hands == (Line("1", "3"), Line("2", "4"))
    assert grid.ranks == tuple(map(Line, top.split(",")[1:3], "25"))


def test_names_may_be_missing_or_be_numbers():
    bare = read_pasted("0\t\t3\n\t\t4\n2\t5").grid
    assert (bare.read().rows, bare.read().cols, bare.facts) == ([3, 4], [2, 5], {(0, 0): "0"})
    numbered = read_pasted("\t1\t2\t\nNorth\t\t\t3\nSouth\t\t\t4\n\t2\t5\t").grid
    assert numbered.ranks == (Line("1", "2"), Line("2", "5"))
    assert read_pasted(",A,B\nX,3,1\nY,1,3").grid.hands == (Line("X", "4"), Line("Y", "4"))
    seats = read_pasted("Seat\tA\tK\n1\t0\t\t3\n2\t\t\t4\n\t2\t5").grid
    assert (seats.hands, seats.facts) == ((Line("1", "3"), Line("2", "4")), {(0, 0): "0"})


@pytest.mark.parametrize(
    ("text", "sizes", "totals"),
    [
        (",A,K\nNorth,0,1+\nSouth,,2", ("", ""), ("", "")),
        (",A,K,Total\nNorth,0,1+,3\nSouth,,2,4", ("3", "4"), ("", "")),
        (",A,K\nNorth,0,1+\nSouth,,2\nTotal,2,5", ("", ""), ("2", "5")),
        (",A,K,Summe\nNorth,0,1+,3\nSouth,,2,4\nSumme,2,5,", ("3", "4"), ("2", "5")),
    ],
)
def test_a_table_without_totals_keeps_its_last_hand_and_rank(text, sizes, totals):
    grid = read_pasted(text).grid
    assert grid.hands == tuple(map(Line, ("North", "South"), sizes))
    assert grid.ranks == tuple(map(Line, "AK", totals))
    assert grid.facts == {(0, 0): "0", (0, 1): "1+", (1, 1): "2"}


@pytest.mark.parametrize(
    ("text", "cause", "field"),
    [
        (",A,K\nNorth,0,1+\nSouth,,", "Row 3 holds only “South”", None),
        (" ", "Paste some cells", None),
        ("1\t2\t3", "a row for each hand", None),
        ("A title", "a row for each hand", None),
        (",A,K\nNorth,,3-Jan,3\nSouth,,,4\n,2,5", "turned into a date", "fact-1-2"),
        ("-1\t\t3\n\t\t4\n2\t5", "“-1” is not a fact", "fact-1-1"),
        ("o\t\t1\t3\n\t\t\t4\n2\t3\t2", "“o” is not a fact", "fact-1-1"),
        (",A,K,Total\nN,1E+00,,3\nS,1E+00,,4\nTotal,2E+00,5", "not “2E", "total-1"),
        ("N,o,,1+,3\nS,,,,4\nTotal,2,3,2", "“o” is not a fact", "fact-1-1"),
        (",A,K,Total\nN,,,3\nS,,,4.5\nTotal,2,5", "not “4.5”", "size-2"),
        (",A,K,Total\nN,,,3\nS,,,4\nTotal,2,6", "hands hold 7 cards, but the ranks have 8", None),
        (",A,K\nNorth,0,1+\nSouth,,2", "needs its number of cards", "size-1"),
        (",A,K\nNorth,#N/A,1\nSouth,3,2", "“#N/A” is not a fact", "fact-1-1"),
        ("\t1\n" * 17 + "17", "up to 16 hands", None),
        pytest.param("1\t2\n" * 9_000, "too many rows: more than 200", None, id="long"),
        ("\t1001\n1001", "up to 1000 cards", None),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, cause, field):
    with pytest.raises(InputError, match=cause) as caught:
        read_pasted(text).grid.read()
    assert caught.value.field == field


def test_a_table_of_counts_gets_its_own_totals():
    pasted = read_pasted((FILES / "table-without-totals.tsv").read_text())
    setup = pasted.grid.read()
    assert (setup.rows, setup.cols) == ([22, 19, 18], [18, 21, 20])
    assert setup.lower == [[12, 7, 3], [4, 9, 6], [2, 5, 11]]
    assert (pasted.sizes, pasted.totals) == ("counted", "counted")


@pytest.mark.parametrize(
    ("text", "sizes", "totals"),
    [
        ("1 2 3\n4 5 9\n5 7 12", "added_up", "added_up"),
        ("1 2 3\n4 5 9", "added_up", "counted"),
        ("1 2\n4 5\n5 7", "counted", "added_up"),
        ("1 2\n4 5", "counted", "counted"),
        (",A,K,Total\n1,1,2,3\n2,4,5,9", "labelled", "counted"),
    ],
)
def test_edges_are_totals_only_if_labelled_or_adding_up(text, sizes, totals):
    pasted = read_pasted(text)
    assert (pasted.grid.read().rows, pasted.grid.read().cols) == ([3, 9], [5, 7])
    assert (pasted.sizes, pasted.totals) == (sizes, totals)


def test_a_first_row_that_could_be_a_hand_stays_one_and_its_totals_are_asked_for():
    pasted = read_pasted("Left,5,7,\nNorth,1,2,3\nSouth,4,5,9")
    assert [hand.name for hand in pasted.grid.hands] == ["Left", "North", "South"]
    assert (pasted.sizes, pasted.totals) == ("missing", "missing")


def test_edges_that_do_not_add_up_stay_a_hand_and_a_rank():
    pasted = read_pasted("\t\t3\n\t\t4\n2\t6")
    assert (len(pasted.grid.hands), len(pasted.grid.ranks)) == (3, 3)
    assert (pasted.sizes, pasted.totals) == ("missing", "missing")


@pytest.mark.parametrize(
    "text",
    [
        (FILES / "facts-with-x.tsv").read_text(),
        ",A,K,Q,Total\nLeft,x,,1+,3\nRight,,,,4\nTotal,2,3,2,",
        ",A,K,Q,\nLeft,x,,1+,3\nRight,,,,4\n,2,3,2,",
        ",A,K,Q,,Total\nNorth,x,,1+,,3\nSouth,,,,,4\n,,,,,\nTotal,2,3,2,,",
        "North,x,,1+,3\nSouth,,,,4\nTotal,2,3,2,",
        ",A,K,Q,Total,Note\nNorth,x,,1+,3,leads\nSouth,,,,4,slow\nTotal,2,3,2,,",
        "A,K,Q,Total,\nx,,1+,3,North\n,,,4,South\n2,3,2,,Total",
        "x,,1+,3\n,,,4\n2,3,2,",
    ],
)
def test_no_hand_is_lost_and_no_rank_gained(text):
    setup = read_pasted(text).grid.read()
    assert (setup.rows, setup.cols, setup.upper[0]) == ([3, 4], [2, 3, 2], [0, None, None])


def test_removing_a_line_keeps_the_other_facts_in_their_cells():
    lines = (Line("a"), Line("b"), Line("c"))
    grid = Grid(lines, lines, {(0, 0): "0", (1, 1): "1", (2, 2): "2"})
    assert grid.without_hand(1).facts == {(0, 0): "0", (1, 2): "2"}
    assert grid.without_rank(0).facts == {(1, 0): "1", (2, 1): "2"}
