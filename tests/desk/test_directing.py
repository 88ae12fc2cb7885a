import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Barrier

import pytest
import sqlalchemy as sa

from tests.desk.night import Director, names, sizes, text_of
from webapp.app import create_app
from webapp.desk.service import saving
from webapp.desk.store.tournament_steps import steps
from webapp.desk.store.tournaments import tournaments
from webapp.desk.tournament import actions
from webapp.startup import open_site

pytestmark = pytest.mark.database


@pytest.fixture
def second_server(site, settings, clock, compiled_templates):
    """Another process's view of the same database: it shares nothing else."""
    other = open_site(settings, clock)
    app = create_app(other)
    app.testing, app.jinja_env.bytecode_cache = True, compiled_templates
    yield app
    other.database.close()


def together(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call().status_code

    with ThreadPoolExecutor(len(calls)) as pool:
        return sorted(pool.map(run, calls))


def test_every_kind_of_step_is_undone_and_redone_on_another_server(director, second_server):
    director.start(18)
    seats = director.tournament.tables
    script = [
        lambda: director.do(f"/players/{seats[2][1]}", do="lock"),
        lambda: director.do(f"/players/{seats[2][2]}", do="rename", name="プレイヤー"),
        lambda: director.bust(1, 1),
        lambda: director.bust(1, 2),
        lambda: director.do(f"/players/{seats[1][3]}", do="remove"),
        lambda: director.preview() and director.apply(),
        lambda: director.do("/late-entry", name="Player 19"),
        lambda: director.do(f"/players/{seats[1][1]}", do="return"),
        lambda: director.do(f"/players/{seats[1][9]}", do="move", seat=free_seat(director)),
        lambda: director.do("/settings", do="save", name="Saturday", policy="fair"),
        lambda: director.do("/redraw", seats=6, last=director.value("last", "/redraw")),
        lambda: director.do(f"/players/{seats[2][1]}", do="unlock"),
    ]

    def now():
        return replace(director.tournament, last_entry=0)

    states = [now()]
    for step in script:
        step()
        assert now() != states[-1]
        states.append(now())
    other = Director(second_server, director.key)
    assert "Balancing: 1 player moved" in text_of(other.get("/history"))

    for expected in reversed(states[:-1]):
        other.do(undo=other.value("undo"))
        assert now() == expected
    assert "no step to undo" in text_of(other.post(undo=other.value("undo")))
    for expected in states[1:]:
        other.do(redo=other.value("redo"))
        assert now() == expected
    other.do("/history", last=other.value("last", "/history"), back_to=4)
    assert now() == states[2]


def free_seat(director):
    return "{}-{}".format(*director.tournament.free_seats()[0])


def test_a_new_step_ends_redo_and_an_entry_number_is_never_given_again(director):
    director.start(5).do("/late-entry", name="Player 6")
    director.do(undo=director.value("undo"))
    redo = director.value("redo")
    director.do("/late-entry", name="Player 7")
    assert director.post(redo=redo).status_code == 409
    assert "no entry 6" in text_of(director.post(bust=6))
    assert director.tournament.players[7].name == "Player 7"


def test_devices_that_apply_a_plan_at_once_apply_it_once(director, second_server):
    director.start(27).bust(1, 1, 2, 3)
    director.preview()
    plan = director.value("plan", "/balance")
    devices = [Director(app, director.key) for app in (director.app, second_server) * 2]
    calls = [lambda d=device: d.post("/balance", do="apply", plan=plan) for device in devices]
    assert together(*calls) == [303, 409, 409, 409]
    assert sizes(director.tournament) == {1: 8, 2: 8, 3: 8}
    assert sum(player.moves for player in director.tournament.players.values()) == 2
    # Not even once the very same seats are back.
    director.do(undo=director.value("undo"))
    director.preview()
    assert director.post("/balance", do="apply", plan=plan).status_code == 409


def test_simultaneous_busts_all_count_but_undo_and_redraw_happen_once(director, second_server):
    director.start(27)
    devices = [Director(app, director.key) for app in (director.app, second_server) * 2]

    def everyone(path, forms):
        pairs = zip(devices, forms, strict=True)
        return together(*(lambda d=device, f=form: d.post(path, **f) for device, form in pairs))

    assert everyone("", [{"bust": entry} for entry in (1, 2, 3, 3)]) == [303, 303, 303, 409]
    assert sorted(director.tournament.places.values()) == [25, 26, 27]
    assert everyone("", [{"undo": director.value("undo")}] * 4) == [303, 409, 409, 409]
    assert director.tournament.remaining == 25
    redraw = {"seats": 9, "last": director.value("last", "/redraw")}
    assert everyone("/redraw", [redraw] * 4) == [303, 409, 409, 409]


def test_a_plan_that_another_device_changed_is_shown_and_not_applied(director):
    director.start(18).bust(1, 1, 2)
    director.preview()
    seen, other = director.value("plan", "/balance"), director.other_device()
    other.do("/balance", do="begin")
    assert other.value("plan", "/balance") == seen
    mover, instead = (director.tournament.tables[2][seat] for seat in (6, 9))
    other.do("/balance", do="amend", plan=seen, change=mover, entry=instead, seat="1-2")
    refused = director.post("/balance", do="apply", plan=seen)
    assert refused.status_code == 409
    assert "changed on another page" in text_of(refused)
    assert "Table 2 seat 9 to table 1 seat 2" in text_of(refused)
    assert sizes(director.tournament) == {1: 7, 2: 9}


def test_a_plan_outlives_a_bust_elsewhere_but_not_one_at_its_tables(director):
    director.start(45).bust(1, 1, 2)
    director.preview()
    draft = director.stored.draft
    director.bust(next(n for n in range(1, 6) if n not in draft.tables), 1)
    assert director.stored.draft == draft
    plan = director.value("plan", "/balance")
    director.do(bust=draft.slips[0].entry)
    assert "That plan is closed" in text_of(director.post("/balance", do="apply", plan=plan))
    assert not any(player.moves for player in director.tournament.players.values())


def test_deleting_erases_one_tournament_with_its_history(director, site):
    kept = director.other_device().start(3)
    screen = director.start(5).stored.screen_key
    director.do(bust=1)
    assert "was deleted" in text_of(director.do("/settings", do="delete"))
    for response in (director.get(), director.client.get(f"/desk/screen/{screen}")):
        assert response.status_code == 404
    with site.database.read() as connection:
        for column in (tournaments.c.id, steps.c.tournament_id):
            assert connection.execute(sa.select(column)).scalars().all() == [kept.stored.id]


def test_an_address_can_start_only_so_many_tournaments_an_hour(director, site, clock):
    site.settings = replace(site.settings, tournaments_per_hour=2)
    assert director.submit_list(names="Player 1").status_code == 400  # and is not counted
    director.start(3).start(3)
    refused = director.submit_list(names="\n".join(names(3)))
    assert refused.status_code == 429
    assert "Player 3" in text_of(refused)
    director.do(bust=1)
    clock.time += 3601
    director.start(3)


def stored_bytes(site):
    with site.database.read() as connection:
        texts = [tournaments.c.state], [steps.c.facts, steps.c.slips, steps.c.changes]
        rows = [row for columns in texts for row in connection.execute(sa.select(*columns))]
    return sum(len(text.encode()) for row in rows for text in row if text)


def test_large_draws_use_up_the_hourly_limit_by_their_size(director, site):
    site.settings = replace(site.settings, tournaments_per_hour=8)
    director.start(500)
    for _ in range(8):
        answer = director.post("/redraw", seats=9, last=director.stored.version)
    assert answer.status_code == 429
    assert director.stored.version == 2
    assert stored_bytes(site) <= 8 * saving.DRAW_BYTES
    director.do("/late-entry", name="Player 501")  # a running tournament goes on


def test_steps_have_an_hourly_limit_that_never_stops_a_bust_or_an_undo(director, monkeypatch):
    monkeypatch.setattr(saving, "STEP_KB_PER_HOUR", 2)
    director.start(5).do("/players/1", do="lock")
    director.do("/players/2", do="lock")
    assert director.post("/players/3", do="lock").status_code == 429
    assert not director.tournament.players[3].locked
    director.do(undo=director.value("undo"))
    director.do(bust=1)


def test_lists_are_counted_by_size_before_they_are_read(director, site, clock):
    site.settings = replace(site.settings, tournaments_per_hour=1)
    unreadable = "x" * (2 * saving.LIST_BYTES)
    answers = [director.submit_list(names=unreadable) for _ in range(2)]
    assert [answer.status_code == 429 for answer in answers] == [False, True]
    assert unreadable in answers[1].text  # what was typed is still there
    clock.time += 3601
    director.start(3)


def test_others_write_while_busts_are_worked_out_and_no_bust_is_lost(
    director, second_server, monkeypatch
):
    other = Director(second_server, director.start(9).key)

    def interrupted(tournament, entry):
        monkeypatch.undo()
        other.do(bust=9)  # this would wait in vain if the write lock were held
        return actions.bust(tournament, entry)

    monkeypatch.setattr(actions, "bust", interrupted)
    assert director.post("/busts?entries=1+2").json["seated"] == []
    assert director.tournament.places == {9: 9, 1: 8, 2: 7}


def test_a_change_in_progress_does_not_bring_back_replaced_links(
    director, second_server, monkeypatch
):
    other = Director(second_server, director.start(9).key)

    def interrupted(tournament, entry):
        monkeypatch.undo()
        other.do("/settings", do="replace-links")
        return actions.bust(tournament, entry)

    monkeypatch.setattr(actions, "bust", interrupted)
    assert director.post(bust=1).status_code == 404
    assert director.get().status_code == 404


def test_numbers_too_large_for_a_column_are_refused_plainly(director):
    huge = 10**16
    director.start(3).do(bust=1)
    assert director.get(f"/slips/{huge**2}").status_code == 404
    assert director.get(f"/history?up_to=-{huge}").status_code == 200
    assert director.post(undo=huge).status_code == 409
    assert director.post("/history", last=2, back_to=-huge).status_code == 400


def test_a_tournament_in_the_first_stored_format_opens_applies_and_undoes(app, site, monkeypatch):
    rows = json.loads(Path(__file__).with_name("format_1.json").read_text(encoding="utf-8"))
    with site.database.write() as connection:
        connection.execute(tournaments.insert(), rows["tournaments"])
        connection.execute(steps.insert(), rows["tournament_steps"])
    monkeypatch.setattr(random.SystemRandom, "getrandbits", None)  # nothing may be drawn anew
    director = Director(app, rows["tournaments"][0]["desk_key"])
    assert director.get("/players.csv").text.splitlines()[1:] == rows["export"]
    assert rows["slip"] in text_of(director.apply())
    director.do("/history", last=director.value("last", "/history"), back_to=2)
    assert director.get("/players.csv").text.splitlines()[1:] == rows["export_at_the_draw"]
