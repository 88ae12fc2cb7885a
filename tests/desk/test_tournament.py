import math
import random
from collections import Counter

import pytest

from tests.desk.night import bust_seats, drawn, names, sizes
from webapp.core.errors import InputError
from webapp.desk.tournament import actions, balancing, draw
from webapp.desk.tournament.state import MAX_ENTRIES


def planned(tournament, answers, seed=0):
    rng = random.Random(seed)
    return balancing.plan(tournament, balancing.begin(tournament, rng), answers, rng)


def lock(tournament, *entries):
    for entry in entries:
        tournament = actions.lock(tournament, entry, True).tournament
    return tournament


def assert_seated_well(tournament):
    seats = [(p.table, p.seat) for p in tournament.players.values() if not p.out]
    counts = Counter(table for table, _ in seats).values()
    assert len(set(seats)) == len(seats)
    assert all(1 <= seat <= tournament.seats for _, seat in seats)
    assert len(counts) == math.ceil(len(seats) / tournament.seats)
    assert max(counts) - min(counts) <= 1


@pytest.mark.parametrize(("count", "seats"), [(2, 9), (3, 2), (10, 9), (27, 9), (100, 12)])
def test_a_draw_seats_everyone_at_the_fewest_even_tables(count, seats):
    tournament = drawn(count, seats)
    assert_seated_well(tournament)
    assert all(seat in tournament.tables[n] for n, seat in tournament.buttons.items())


@pytest.mark.parametrize(
    ("players", "seats", "policy", "message"),
    [
        (names(1), 9, "tda", "at least two"),
        (names(MAX_ENTRIES + 1), 9, "tda", "5,000 entries, not 5,001"),
        (["x" * 61, "y"], 9, "tda", "too long"),
        (names(5), 13, "tda", "from 2 to 12"),
        (names(5), 9, "greedy", "TDA procedure or the house rule"),
    ],
)
def test_a_draw_names_what_is_wrong_with_it(players, seats, policy, message):
    with pytest.raises(InputError, match=message):
        draw.start("Friday", players, seats, policy, random.Random(0))


def test_a_redraw_keeps_locked_seats_or_refuses_only_what_cannot_be_done():
    outcomes = Counter()
    for seed in range(300):
        rng = random.Random(seed)
        before = drawn(rng.randint(8, 20), rng.randint(3, 7), seed=seed)
        for entry in rng.sample(list(before.players), rng.randint(0, 4)):
            before = actions.bust(before, entry).tournament
        alive = [entry for entry, player in before.players.items() if not player.out]
        locked = rng.sample(alive, rng.randint(0, len(alive)))
        before, seats = lock(before, *locked), before.seats + rng.choice([-1, 0, 0, 1])

        tables = math.ceil(len(alive) / seats)
        room = [len(alive[start::tables]) for start in range(tables)]
        need = sorted(Counter(before.players[e].table for e in locked).values(), reverse=True)
        possible = len(need) <= tables and all(map(int.__le__, need, room))
        possible &= all(before.players[entry].seat <= seats for entry in locked)
        outcomes[possible] += 1
        if not possible:
            with pytest.raises(InputError, match="lock"):
                draw.redraw(before, seats, rng)
            continue
        after = draw.redraw(before, seats, rng).tournament
        assert_seated_well(after)
        assert all(after.players[entry] == before.players[entry] for entry in locked)
    assert min(outcomes.values()) > 30


def test_a_redraw_around_a_lock_favours_no_seat():
    before = lock(drawn(6, 4), 1)
    home = before.players[1]
    landed = Counter(
        draw.redraw(before, 4, random.Random(seed)).tournament.players[2][1:3]
        for seed in range(2000)
    )
    # Two of the five others join the locked player, in three seats; three share four seats.
    assert len(landed) == 7
    for (table, _), count in landed.items():
        assert count / 2000 == pytest.approx(2 / 15 if table == home.table else 3 / 20, abs=0.03)


def test_a_late_entry_draws_a_seat_at_the_shortest_table_or_opens_one():
    full, rng = drawn(18), random.Random(0)
    short = bust_seats(bust_seats(full, 1, 4), 2, 1, 2)
    entered = actions.enter(short, "Player 19", None, rng, namesake=False).tournament
    assert entered.players[19][1:3] in [(2, 1), (2, 2)]
    opened = actions.enter(full, "Player 19", None, rng, namesake=False).tournament
    assert sizes(opened) == {1: 9, 2: 9, 3: 1}
    assert opened.short_tables == [3]


def test_places_count_up_from_the_last_bust_and_make_room_for_late_entries():
    tournament = drawn(4)
    for entry in (2, 4):
        tournament = actions.bust(tournament, entry).tournament
    assert tournament.places == {4: 3, 2: 4}
    tournament = actions.enter(tournament, "Player 5", None, random.Random(0), namesake=False)[0]
    for entry in (1, 5):
        tournament = actions.bust(tournament, entry).tournament
    assert tournament.places == {3: 1, 5: 2, 1: 3, 4: 4, 2: 5}
    for action in (actions.bust, actions.remove):
        with pytest.raises(InputError, match="Player 3 is the last player left"):
            action(tournament, 3)


def test_a_table_is_flagged_from_three_short():
    assert bust_seats(drawn(27), 2, 1, 2).short_tables == []
    assert bust_seats(drawn(27), 2, 1, 2, 3).short_tables == [2]


def test_tda_sends_the_next_big_blind_to_the_seat_that_is_big_blind_soonest():
    tournament = bust_seats(drawn(18), 1, 2, 7)
    (slip,) = planned(tournament, {1: (None, 5), 2: (None, 9)}).slips
    assert slip[:7] == (tournament.tables[2][1], 2, 1, 1, 7, "balance", False)
    assert (slip.hands_before, slip.hands_after) == (0, 1)


def test_a_seat_between_the_button_and_the_small_blind_waits_a_hand():
    tournament = bust_seats(drawn(18), 1, 3, 4)
    draft = planned(tournament, {1: (None, 5), 2: (None, 9)})
    assert draft.blinds[1] == (2, 5)
    assert [(slip.to_seat, slip.waits) for slip in draft.slips] == [(3, True)]
    # Had seat 4 been the small blind when it busted, seat 3 would sit just before the button.
    assert not planned(tournament, {1: (4, 5), 2: (None, 9)}).slips[0].waits


def test_blinds_are_asked_only_where_they_matter():
    uneven = bust_seats(drawn(45), 4, 1, 2)
    asked = balancing.questions(uneven, balancing.begin(uneven, random.Random(0)))
    assert list(asked.values()) == [True, True]
    assert 4 in asked
    with pytest.raises(InputError, match="big blind’s seat at table"):
        planned(uneven, {4: (None, 5)})

    breaking = bust_seats(bust_seats(drawn(27), 1, 1, 2), 3, 1, 2, 3, 4, 5, 6, 7)
    draft = planned(breaking, {})
    assert balancing.questions(breaking, draft) == {1: False}
    assert [(slip.reason, slip.waits) for slip in draft.slips] == [("broken", None)] * 2


def test_taking_another_movers_seat_swaps_the_two():
    tournament = bust_seats(drawn(27), 1, 1, 2, 3)
    draft = planned(tournament, dict.fromkeys((1, 2, 3), (None, 5)))
    first, second = draft.slips
    swapped = balancing.amend(tournament, draft, first.entry, first.entry, (1, second.to_seat))
    assert [(s.to_seat, s.hands_after, s.reason) for s in swapped.slips] == [
        (second.to_seat, second.hands_after, "director"),
        (first.to_seat, first.hands_after, "director"),
    ]


def test_a_changed_move_cannot_take_a_locked_player_or_a_taken_seat():
    tournament = bust_seats(drawn(18), 1, 1, 2)
    tournament = lock(tournament, locked := tournament.tables[2][6])
    draft = planned(tournament, {1: (None, 5), 2: (None, 5)})
    mover = draft.slips[0].entry
    assert mover == tournament.tables[2][7]
    for entry, seat, message in [
        (locked, (1, 1), f"Player {locked} is locked"),
        (mover, (1, 9), "sits at table 1, seat 9"),
        (mover, (7, 1), "Table 7, seat 1 is not in use"),
        (tournament.tables[1][9], (1, 1), "someone else from table 2"),
    ]:
        with pytest.raises(InputError, match=message):
            balancing.amend(tournament, draft, mover, entry, seat)


@pytest.mark.parametrize(("policy", "nights"), [("tda", 60), ("fair", 8)])
def test_random_nights_stay_balanced_and_never_move_a_locked_player(policy, nights):
    plans = 0
    for seed in range(nights):
        rng = random.Random(seed)
        tournament = lock(drawn(rng.randint(10, 40), rng.randint(2, 12), policy, seed), 1)
        home = tournament.players[1]
        while others := [e for e, p in tournament.players.items() if not p.out and e != 1]:
            for entry in rng.sample(others, min(len(others), rng.randint(1, 5))):
                tournament = actions.bust(tournament, entry).tournament
            if rng.random() < 0.3:
                tournament = actions.enter(tournament, "Late", None, rng, namesake=True).tournament
            if not tournament.balanced:
                answers = {n: (None, rng.randint(1, tournament.seats)) for n in tournament.tables}
                tournament = balancing.apply(tournament, planned(tournament, answers, seed))[0]
                plans += 1
            assert_seated_well(tournament)
        assert (tournament.winner, tournament.players[1]) == (1, home)
    assert plans > nights
