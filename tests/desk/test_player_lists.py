import io

import openpyxl
import pytest

from tests.support.cases import FILES
from webapp.core.errors import TooLarge
from webapp.desk.player_lists import read_players
from webapp.sheets.writing import write_table

TWO = ["Player One", "Player Two"]


@pytest.mark.parametrize(
    "lines",
    [
        ["One, Player", "Player 2", "Player 3"],
        ["{Clan} Player 1", "[2] Player"],
        ["[INK] Player 1", "{Player 2}"],
        ['"Player 1', "Player 2"],
        ["Player 1", "Name", "Player 3"],
        ["=1+1", "007", "1. Player"],
        ["1", "2", "3"],
    ],
)
def test_typed_lines_are_names_as_they_stand(lines):
    listed = read_players("\r\n\r\n".join(f" {line} " for line in lines))
    assert (listed.names, listed.verbatim) == (lines, True)


@pytest.mark.parametrize(
    "source",
    [
        "Name\nPlayer One\nPlayer Two",
        "Player One, Player Two",
        "No,Name\n1,Player\tOne\n2,Player Two",
        "Who is coming?\nPlayer One\nPlayer Two",
        "1. Player One\n2) Player Two",
        "- Player One\n- Player Two",
        "1\tPlayer One\tpaid\n2\tPlayer Two\tpaid",
        '["Player One", "Player Two"]',
        "Friday night\n1. Player One\n2. Player Two",
        "1 - Player One\n2: Player Two",
        "Friday:\n1. Player One\n2. Player Two\n3.\n4",
        "Nr  Spieler     Bezahlt\n1   Player One  ja\n2   Player Two  nein",
        "Player One one@example.com\nPlayer Two <two@example.com>",
        "19:01 Player One\n19:05 Player Two",
        "Player  One\nPlayer  Two",
        "①Player One\n②Player Two",
        b"Player One\nPlayer Two\n",
        b"1. Player One\n2. Player Two",
        b"Friday night\nName\nPlayer One\nPlayer Two",
        b"Name,Paid\nPlayer One,20\nPlayer Two,20\nTotal,40",
        b"Name,Paid\nPlayer One,20\nPlayer Two,20\nTotals,40\nGenerated on Friday,",
        "Player One\nPlayer Two\nTotal: 2",
        "Player One\nPlayer Two\n合計 2名",
        b"Time,Club,What is your name?\n9:00,North,Player One\n9:05,South,Player Two",
        "時刻,お名前（必須）\n9:00,Player One\n9:05,Player Two".encode(),
        b"Players\nNo.;Club;Player Name\n1;North;Player One\n2;South;Player Two\n3;East;",
        b"Surname,First name\nOne,Player\nTwo,Player",
        b"one@example.com,Player One\ntwo@example.com,Player Two",
        b'[{"id": 1, "name": "Player One"}, {"id": 2, "name": "Player Two"}]',
        "番号,姓,名\n1,Player,One\n2,Player,Two".encode("cp932"),
        pytest.param(write_table([["No.", "氏名"], *enumerate(TWO)], "xlsx"), id="xlsx"),
    ],
)
def test_names_are_found_in_a_table_and_marked_as_guessed(source):
    listed = read_players(source)
    assert (listed.names, listed.verbatim) == (TWO, False)


def test_a_file_without_headings_offers_each_column_and_both_together():
    listed = read_players(b"Player,One\nPlayer,Two")
    offered = {r.title: r.names for r in listed.readings if r.extent == "column"}
    assert offered == {"B": ["One", "Two"], "A": ["Player"] * 2, "A + B": TWO}


def test_lines_taken_for_titles_can_be_had_back():
    listed = read_players(b"Player 1\nName\nPlayer 3\nPlayer 4")
    assert listed.readings[1].names == ["Player 1", "Name", "Player 3", "Player 4"]


@pytest.mark.parametrize("lines", [["Name", *TWO], TWO])
def test_a_workbooks_cover_sheet_is_passed_over(lines):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Friday night"])
    sheet = book.create_sheet()
    for line in lines:
        sheet.append([line])
    book.save(content)
    assert read_players(content.getvalue()).names == TWO


def test_a_file_of_names_may_begin_with_a_clan_tag():
    assert read_players(b"[INK] Player 1\nPlayer 2").names == ["[INK] Player 1", "Player 2"]


SIX = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"]


@pytest.mark.parametrize(
    ("file", "names", "other"),
    [
        ("players-unknown-headings.csv", SIX, ["Spieler", *SIX]),
        ("players-timestamps.csv", SIX, ["Who is coming?", *SIX]),
        ("players-comma-in-name.txt", None, SIX),
    ],
)
def test_a_table_is_previewed_alike_pasted_or_uploaded(file, names, other):
    text = (FILES / file).read_text()
    pasted, uploaded = read_players(text), read_players(text.encode())
    assert (pasted.names, pasted.verbatim) == (names or text.splitlines(), False)
    assert pasted.readings == uploaded.readings
    assert other in [reading.names for reading in pasted.readings]


@pytest.mark.parametrize(
    "cell", ["{} March 2026", "7:0{} PM", "2026年3月{}日", "{}0 EUR", "p{}@example.com", "{}pm"]
)
@pytest.mark.parametrize("heading", ["", "Username,Wer\n"])
def test_times_numbers_and_addresses_are_never_the_likeliest_names(cell, heading):
    names = ["Alpha", "Bravo", "Alpha"]
    text = heading + "".join(f"{cell.format(n)},{name}\n" for n, name in enumerate(names, 1))
    assert read_players(text).names == names


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Friday\nNo,Name\n1,Alpha\n2,Bravo\nTotal,2", "totals or notes: row 1, 5."),
        ("No,Name\n1,Alpha\n2,\n3,#N/A\n4,Bravo", "blank or an error: row 3-4."),
        ("Friday\n1. Alpha\n2. Bravo", "totals or notes: row 1."),
        ("1. Alpha\n2.\nLate:\n1. Bravo", "notes: row 3. Left out because the name is blank"),
        ("Name,Name\nAlpha,One\nBravo,Two", "titled “Name”, and differ in row 2"),
        (
            '{"tables": [{"id": 1, "name": "Red", "on": 1}], "players": ['
            '{"id": 1, "name": "Alpha", "on": 1}, {"id": 2, "name": "Bravo", "on": 1}]}',
            "Only “players” was read",
        ),
    ],
)
def test_what_is_left_out_is_said(text, said):
    reading = read_players(text).readings[0]
    assert reading.names == ["Alpha", "Bravo"]
    assert said in " ".join(map(str, reading.remarks))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Alpha\n2. Bravo\nCharlie\n3. Delta", SIX[:4]),
        ("Alpha, Bravo, Charlie,\nDelta, Echo, Foxtrot", SIX),
        ("1\tAlpha\t2\tBravo\n3\tCharlie\t4\tDelta", SIX[:4]),
        ("50 Cent\n21 Savage\nAlpha", ["50 Cent", "21 Savage", "Alpha"]),
    ],
)
def test_an_untidy_list_is_previewed_with_the_right_reading_on_offer(text, names):
    listed = read_players(text)
    assert not listed.verbatim
    assert names in [reading.names for reading in listed.readings]


def test_a_list_is_refused_at_the_desks_limit_before_the_rest_is_read():
    full = "No,Name\n" + "".join(f"{n},Player {n}\n" for n in range(5_000))
    assert len(read_players(full + ",\n" * 100_000).names) == 5_000
    with pytest.raises(TooLarge, match="more than 5,000"):
        read_players(full + "1,Late\n" * 200 + '"never closed')
