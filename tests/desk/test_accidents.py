"""Wrong taps, stale pages and ended links, through the pages."""

import csv
import io
import re

import pytest

from tests.desk.night import sizes, text_of
from tests.support.pages import HTMX, forms_in


def swap(director, entry, other):
    path = f"/players/{entry}"
    return director.do(path, do="swap", other=other, last=director.value("last", path))


def exported(director):
    rows = csv.DictReader(io.StringIO(director.get("/players.csv").data.decode("utf-8-sig")))
    return {row["Name"]: row for row in rows}


def assert_history_agrees_with_the_export(director):
    told = re.findall(r"(Player \d+) is out in (\d+)", text_of(director.get("/history")))
    rows = exported(director).items()
    assert sorted(told) == sorted((name, r["Place"]) for name, r in rows if r["Status"] == "out")


def bust(director, *entries):
    for entry in entries:
        director.do(bust=entry)


@pytest.mark.database
def test_a_wrong_bust_swaps_with_the_right_one_and_no_other_place_changes(director):
    director.start(9).do("/players/4", do="lock")
    before = director.tournament.players[4]
    bust(director, 1, 4, 5, 6)
    assert "It was Player 7, not Player 4" in text_of(swap(director, 4, 7))
    assert director.tournament.places == {1: 9, 7: 8, 5: 7, 6: 6}
    assert director.tournament.players[4] == before
    assert_history_agrees_with_the_export(director)
    swap(director, 1, 6)
    assert director.tournament.places == {6: 9, 7: 8, 5: 7, 1: 6}
    assert_history_agrees_with_the_export(director)
    director.do(undo=director.value("undo"))
    director.do(undo=director.value("undo"))
    assert director.tournament.places == {1: 9, 4: 8, 5: 7, 6: 6}
    assert_history_agrees_with_the_export(director)


def test_a_swap_gives_the_others_seat_if_ones_own_has_gone(director):
    other = director.start(9).tournament.players[7]
    bust(director, 4)
    director.do("/late-entry", name="Player 10")
    assert f"Player 4 Table 1 Seat {other.seat}" in text_of(swap(director, 4, 7))
    assert director.tournament.tables[1][other.seat] == 4
    assert sizes(director.tournament) == {1: 9}


def test_a_swap_can_change_the_winner_and_is_not_made_twice(director):
    bust(director.start(3), 1, 2)
    swap(director, 2, 3)
    form = {"do": "swap", "other": 3, "last": director.value("last", "/players/1")}
    assert director.post("/players/1", **form | {"other": 1}).status_code == 400
    assert [director.post("/players/1", **form).status_code for _ in range(2)] == [303, 409]
    assert director.tournament.places == {2: 1, 1: 2, 3: 3}


def test_history_follows_late_entries_returns_and_removals(director):
    bust(director.start(6), 1, 2, 3)
    for path, form in [
        ("/late-entry", {"name": "Player 7"}),
        ("/players/3", {"do": "return"}),
        ("", {"bust": 3}),
        ("/players/1", {"do": "return"}),
        ("/players/2", {"do": "remove"}),
    ]:
        director.do(path, **form)
        assert_history_agrees_with_the_export(director)


def test_a_lock_sleeps_while_its_player_is_out(director):
    director.start(5).do("/players/1", do="lock")
    bust(director, 1)
    assert exported(director)["Player 1"]["Locked"] == ""
    assert "Seat locked" not in director.get("?q=Player 1").text
    director.do("/players/1", do="return")
    assert exported(director)["Player 1"]["Locked"] == "yes"


def test_busts_sent_again_count_once_and_in_order(director):
    bust(director.start(4), 2)
    assert director.get("/busts?entries=2+3+99").json == {"seated": [3], "winner": None}
    for _ in range(2):
        assert director.post("/busts?entries=2+4+99+1+3").json == {"seated": [3], "winner": 3}
    assert director.tournament.places == {3: 1, 1: 2, 4: 3, 2: 4}
    for bad in ("one", "1+" * 21):
        assert director.post(f"/busts?entries={bad}").status_code == 400


def test_undo_always_names_its_step(director):
    bust(director.start(5), 1, 2)
    page = text_of(director.do(undo=director.value("undo")))
    assert "Undone: Player 2 was marked out" in page
    assert "Undo takes back: Player 1 is out in 5th place" in page


@pytest.mark.database
def test_undo_to_here_lists_the_steps_and_asks(director):
    bust(director.start(9), 1, 2, 3)
    history = director.get("/history").text
    assert history.count('name="back_to"') == 1
    link = re.search(r"/history\?undo_to=\d+", history)[0]
    asked = text_of(director.get(link))
    assert "Undo 2 steps?" in asked
    assert re.findall(r"Player (\d) is out", asked) == ["3", "2"]
    form = {name: director.value(name, link) for name in ("last", "back_to")}
    bust(director.other_device(), 4)
    assert "Undo 3 steps?" in text_of(director.post(link, **form))
    director.do(link, **form | {"last": director.value("last", link)})
    assert director.tournament.places == {1: 9}
    assert "undone already" in text_of(director.get(link))


@pytest.mark.parametrize("empty", [(4, 8), (3, 4)])
def test_the_slip_tells_of_a_single_big_blind_whoever_is_sent(director, empty):
    director.start(18).bust(1, *empty)
    assert "Posts a single big blind" in text_of(director.preview(big=4, **{"small-1": 3}))
    (slip,) = director.stored.draft.slips
    plan, instead = director.value("plan", "/balance"), director.tournament.tables[2][9]
    director.do("/balance", do="amend", plan=plan, change=slip.entry, entry=instead, seat="1-4")
    assert "Table 2 seat 9 to table 1 seat 4, posts a single big blind" in text_of(director.apply())


def test_heads_up_the_big_blind_stays_but_is_not_single(director):
    director.start(6, seats=3).bust(1, 1, 2)
    director.preview(big=2, **{"small-1": 1})
    assert "to table 1 seat 2, posts the big blind" in text_of(director.apply())


def test_the_blinds_are_offered_again_as_they_were_given(director):
    director.start(27).bust(1, 1, 2, 3)
    director.preview(big=5, **{"small-1": 3, "big-3": 0})
    page = director.do("/balance", do="ask-again", plan=director.value("plan", "/balance")).text
    bigs = re.findall(r'name="big-\d" value="(\d)"[^>]*checked', page)
    smalls = re.findall(r"<select.*?</select>", page, re.S)
    assert bigs == ["5", "5", "0"]
    assert [re.findall(r'value="(\d)" selected', small) for small in smalls] == [["3"], [], []]


def test_a_settings_page_left_open_changes_only_what_was_changed_on_it(director):
    page = director.start(5, name="Friday").get("/settings").text
    shown = next(dict(kept) for _, kept in forms_in(page) if "shown_name" in dict(kept))
    del shown["csrf_token"]
    director.other_device().do(
        "/settings", **shown | {"do": "save", "name": "Friday", "policy": "fair"}
    )
    director.do("/settings", **shown | {"do": "save", "name": "Saturday", "policy": "tda"})
    assert (director.tournament.name, director.tournament.policy) == ("Saturday", "fair")
    director.do("/settings", **shown | {"do": "save", "name": "Friday", "policy": "fair"})
    assert director.tournament.name == "Saturday"


def test_the_drawn_buttons_outlast_a_late_entry_and_its_balancing(director):
    drawn = director.start(18).tournament.buttons
    director.do("/late-entry", name="Player 19")
    director.preview(big=0)
    director.apply()
    now = director.tournament
    assert now.buttons == drawn | {3: now.buttons[3]}
    assert all(seat in now.tables[number] for number, seat in now.buttons.items())
    assert all((drawn[n] + 1) % 9 + 1 not in now.tables[n] for n in drawn)  # the first big blinds
    director.do(f"/players/{now.tables[1][drawn[1]]}", do="remove")
    assert director.tournament.buttons[1] == (drawn[1] - 2) % 9 + 1


@pytest.mark.parametrize(
    ("path", "form"), [("/late-entry", {"name": "Player 3"}), ("/players/1", {"do": "return"})]
)
def test_seating_someone_after_the_winner_asks_first(director, path, form):
    bust(director.start(2), 1)
    refused = director.post(path, **form)
    assert (refused.status_code, director.tournament.winner) == (409, 2)
    assert text_of(refused).count("Player 2 has won") == 1
    director.do(path, reopen="on", **form)
    assert director.tournament.winner is None


def test_locks_that_block_name_the_fewest_to_unlock(director):
    first, second = (
        list(t.values()) for t in director.start(6, seats=3).tournament.tables.values()
    )
    for entry in (first[0], *second[:2]):
        director.do(f"/players/{entry}", do="lock")
    bust(director, *first[1:], second[2])
    redraw = {"seats": 3, "last": director.value("last", "/redraw")}
    for refused in (director.post("/balance", do="begin"), director.post("/redraw", **redraw)):
        assert f"The fewest to unlock: Player {first[0]}." in text_of(refused)
    director.do(f"/players/{first[0]}", do="unlock")
    director.do("/balance", do="begin")


def test_too_many_locks_at_one_table_are_named(director):
    locked = sorted(director.start(6, seats=3).tournament.tables[1].values())
    for entry in locked:
        director.do(f"/players/{entry}", do="lock")
    director.bust(2, 1, 2)
    listed = ", ".join(f"Player {entry}" for entry in locked)
    assert f"Unlock 1 of these: {listed}." in text_of(director.post("/balance", do="begin"))


def test_a_refused_change_of_a_move_names_the_player(director):
    director.start(27).bust(1, 1, 2, 3, 4, 5)
    director.bust(3, 9)
    director.preview()
    slips = {slip.from_table: slip for slip in director.stored.draft.slips}

    def amend(seat):
        plan, entry = director.value("plan", "/balance"), slips[2].entry
        return director.post(
            "/balance", do="amend", plan=plan, change=entry, entry=entry, seat=seat
        )

    assert amend("3-9").status_code == 303
    refused = text_of(amend(f"1-{slips[3].to_seat}"))
    assert f"Player {slips[3].entry} is already at table 3" in refused


def test_accents_matter_neither_to_a_search_nor_to_the_order(director):
    director.start(["Zèbre", "Éclair", "Ørred", "Fig", "Pine", "ハス", "バス"])
    for text, found in [("eclair", "2"), ("ZEBRÉ", "1"), ("orr", "3"), ("はす", "6")]:
        assert re.findall(r'name="bust" value="(\d)"', director.get(f"?q={text}").text) == [found]
    screen = director.client.get(f"/desk/screen/{director.stored.screen_key}").text
    assert re.findall(r"<li><span>(.)", screen) == list("ÉFØPZハバ")


def test_the_big_screen_says_when_its_moves_stop_being_news(director, clock):
    director.start(5).do("/late-entry", name="Player 6")
    address = f"/desk/screen/{director.stored.screen_key}"
    clock.time += 100
    assert 'data-fresh-for="500"' in director.client.get(address).text
    clock.time += 501
    assert not re.search('data-fresh-for|class="moved"', director.client.get(address).text)


def test_an_ended_link_leads_to_the_desk_and_not_to_the_game(director):
    old = director.start(3).stored
    assert "Back to the tables" in text_of(director.get("/players/9"))
    director.do("/settings", do="replace-links")
    screen = director.client.get(f"/desk/screen/{old.screen_key}")
    for page, advice in [
        (screen, "Ask the tournament director"),
        (director.get("/history"), "Go to the tournament desk"),
        (director.post(bust=1), "Go to the tournament desk"),
    ]:
        assert page.status_code == 404
        assert advice in text_of(page)
        assert "Go to the game" not in text_of(page)
    assert director.post(bust=1, headers=HTMX).headers["HX-Refresh"] == "true"
