import io

import openpyxl
import pytest

from webapp.desk.player_lists import read_players
from webapp.sheets.writing import write_table

TWO = ["Player One", "Player Two"]


@pytest.mark.parametrize(
    "lines",
    [
        ["One, Player", "Two, Player"],
        ["Player, One", "Player, Two"],
        ["[INK] Player 1", "{Player 2}"],
        ['"Player 1', "Player 2"],
        ["Player 1", "Name", "Player 3"],
        ["=1+1", "007", "1. Player"],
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
        "1. Player One\n2) Player Two",
        "- Player One\n- Player Two",
        "1\tPlayer One\tpaid\n2\tPlayer Two\tpaid",
        '["Player One", "Player Two"]',
        "Friday night\n1. Player One\n2. Player Two",
        "①Player One\n②Player Two",
        b"Player One\nPlayer Two\n",
        b"1. Player One\n2. Player Two",
        b"Friday night\nName\nPlayer One\nPlayer Two",
        b"Name,Paid\nPlayer One,20\nPlayer Two,20\nTotal,40",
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
    assert dict(listed.choices) == {"B": ["One", "Two"], "A": ["Player"] * 2, "A + B": TWO}


def test_lines_taken_for_titles_can_be_had_back():
    listed = read_players(b"Player 1\nName\nPlayer 3\nPlayer 4")
    assert listed.choices[1].names == ["Player 1", "Name", "Player 3", "Player 4"]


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
