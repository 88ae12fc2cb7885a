"""Voids without tables: the random matching and pooled ranks, against enumeration."""

import random

import numpy as np
import pytest

from tests.core.worlds_positions import KINDS
from tests.core.worlds_reference import (
    cell_law,
    deals_of,
    every_world,
    exact_law,
    fits,
    p_value,
    world_p_value,
)
from webapp.core.worlds import NoWorld, Worlds, engine, slots
from webapp.core.worlds.problem import read_problem

PASS, REJECT = 1e-4, 1e-9
VOIDS = {
    "one void": ([3, 2, 3], [2, 3, 3], ["011", "111", "111"]),
    "derangements": ([1] * 4, [1] * 4, ["0111", "1011", "1101", "1110"]),
    "a ring": ([2] * 4, [2] * 4, ["1100", "0110", "0011", "1001"]),
    "a staircase": ([2, 2, 2, 1], [3, 2, 1, 1], ["1000", "1100", "1110", "1111"]),
    "a forced block": ([2, 2, 2, 2], [1, 3, 2, 2], ["1100", "1100", "1111", "0111"]),
    "empty lines": ([4, 0, 1, 3], [3, 0, 2, 3], ["1011", "0000", "0110", "1101"]),
}


def position(name):
    rows, cols, allowed = VOIDS[name]
    return rows, cols, None, [[9 * int(cell) for cell in row] for row in allowed]


def matched(known, trials=40_000):
    route = slots.Slots(read_problem(*known, None))
    return route.draw(trials, trials, np.random.default_rng(1))


def random_voids(luck):
    hands, ranks = luck.randint(2, 4), luck.randint(2, 5)
    held = np.zeros((hands, ranks), dtype=int)
    for _ in range(luck.randint(4, 9)):
        held[luck.randrange(hands), luck.randrange(ranks)] += 1
    upper = [[9 if cards or luck.random() < 0.4 else 0 for cards in row] for row in held]
    return held.sum(axis=1).tolist(), held.sum(axis=0).tolist(), None, upper


@pytest.mark.parametrize("name", VOIDS)
def test_the_matching_follows_the_shuffle_law(name):
    assert world_p_value(matched(position(name)), exact_law("shuffle", *position(name))) > PASS


def test_it_does_on_random_tight_voids():
    luck = random.Random(1)
    for known in (random_voids(luck) for _ in range(40)):
        assert world_p_value(matched(known, 8_000), exact_law("shuffle", *known)) > PASS / 10


def test_the_same_test_rejects_a_bound_that_is_no_bound(monkeypatch):
    monkeypatch.setattr(slots, "_h", lambda cards: np.maximum(cards, slots.NO_WAY) / 4)
    known = position("a ring")
    assert world_p_value(matched(known), exact_law("shuffle", *known)) < REJECT


@pytest.mark.parametrize("planning_entries", [0, 10**9])
def test_the_law_holds_whether_or_not_tables_take_over(planning_entries, monkeypatch):
    monkeypatch.setattr(engine, "PLANNING_ENTRIES", planning_entries)
    known = position("a forced block")
    assert world_p_value(Worlds(*known).sample(20_000, seed=1), exact_law("shuffle", *known)) > PASS


def test_single_worlds_follow_the_law_too():
    worlds, rng = Worlds(*position("a ring")), np.random.default_rng(1)
    samples = np.concatenate([worlds.sample(1, seed=rng) for _ in range(1_000)])
    assert world_p_value(samples, exact_law("shuffle", *position("a ring"))) > PASS


@pytest.mark.parametrize("kind", KINDS)
def test_a_bot_s_hundred_worlds_need_no_plan(kind, monkeypatch):
    monkeypatch.delattr(engine, "best_plan")
    luck = random.Random(2)
    for known in (KINDS[kind](luck) for _ in range(3)):
        assert fits(Worlds(*known).sample(100, seed=1), *known)


def test_a_real_position_agrees_with_the_tables_in_every_cell():
    known = KINDS["Dalmuti, 6 players"](random.Random(3))
    table, samples = Worlds(*known).chances().table, matched(known)
    for cell in np.ndindex(5, 13):
        seen = np.bincount(samples[:, *cell], minlength=table.shape[2])
        assert p_value(seen, table[cell]) > PASS / 65


def test_voids_are_sampled_past_every_table():
    known = [50] * 20, [50] * 20, None, 99 - 99 * np.eye(20, dtype=int)
    assert fits(Worlds(*known).sample(3, seed=1), *known)


@pytest.mark.parametrize("n", [0, 1, 100, 100_000])
@pytest.mark.parametrize("allowed", [["000", "111", "111"], ["100", "100", "111"], ["011"] * 3])
def test_voids_that_nothing_fits_are_refused(allowed, n):
    upper = [[9 * int(cell) for cell in row] for row in allowed]
    with pytest.raises(NoWorld):
        Worlds([2] * 3, [2] * 3, upper=upper).sample(n)


def test_pooled_ranks_give_the_chances_and_deals_of_enumeration(monkeypatch):
    monkeypatch.setattr(engine, "SMALL", 0)
    luck, pooled = random.Random(4), 0
    for known in (random_voids(luck) for _ in range(40)):
        worlds, law = Worlds(*known), exact_law("shuffle", *known)
        assert worlds.deals() == sum(map(deals_of, every_world(*known)))
        table = worlds.chances().table
        for cell in np.ndindex(table.shape[:2]):
            assert table[cell] == pytest.approx(cell_law(law, cell, table.shape[2]))
        pooled += bool(worlds._engine("shuffle")._pooled)
    assert pooled >= 10
