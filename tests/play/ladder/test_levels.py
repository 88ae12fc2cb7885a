"""Levels through the API and the pages: dealing, stars, hints, the guide and the map."""

import re
from dataclasses import replace
from html import unescape

import pytest

from tests.support.pages import forms_in, game_id_in
from tests.support.rosters import roster_of
from webapp.game.ideas import Idea
from webapp.game.mode_deals import greedy_score
from webapp.game.rules import MODES, Game, rules_of
from webapp.game.swaps import score_of, swapped
from webapp.play.games import service as games
from webapp.play.games import store as games_store
from webapp.play.ladder import store
from webapp.play.ladder.levels import LEVELS, Chapter, stars_for
from webapp.rosters import store as rosters_store

TRAP, SAFE_CARD = (
    next(level.number for level in LEVELS if level.chapter == chapter)
    for chapter in (Chapter.TRAP, Chapter.SAFE_CARD)
)


def start(player, level, **options):
    return player.start(None, level=level, **options)


def stars(player):
    return {row["number"]: row["stars"] for row in player.get("/levels")["levels"] if row["stars"]}


def page_of(player, address=None):
    page = player.client.get(address or f"/games/{player.id}", follow_redirects=True).text
    return unescape(page)


def test_every_level_is_dealt_as_it_is_listed_and_can_earn_three_stars(player):
    listed = player.get("/levels")["levels"]
    assert [row["number"] for row in listed] == list(range(1, len(listed) + 1)) and len(
        listed
    ) >= 30
    assert [(row["mode"], row["cards"]) for row in (listed[0], listed[-1])] == [
        ("puzzle", 6),
        ("classic", 16),
    ]
    for row in listed:
        view = start(player, row["number"])
        dealt = view["level"], view["mode"], len(view["cards"]), view["names_only"]
        assert dealt == (row["number"], row["mode"], row["cards"], row["names_only"])
        assert (view["phase"] == "flip") == row["swaps"]
        assert row["side"] == (25 <= row["number"] <= 33)
        assert row["side"] or row["swaps"] != (row["mode"] == "puzzle")
        assert f"Level {row['number']}<" in page_of(player)
        assert player.take_best()["stars"] == 3
    assert set(stars(player).values()) == {3} and "You have climbed it all" in page_of(
        player, "/ladder"
    )
    assert 'id="all-levels"' in page_of(player) and 'id="next-level"' not in page_of(player)


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"level": 0}, "levels 1 to 36, not 0"),
        ({"level": 37}, "levels 1 to 36, not 37"),
        ({"level": "1"}, "whole number"),
        ({"level": 1, "mode": "classic"}, "settles “mode”"),
        ({"level": 1, "cards": 8}, "settles “cards”"),
        ({"level": 1, "roster": "none"}, "no roster"),
    ],
)
def test_a_level_that_cannot_be_meant_is_refused(player, body, complaint):
    assert complaint in str(player.api("/games", 400, **body))


def test_an_ordinary_game_has_no_level_and_a_missing_level_no_page(player):
    assert player.start("classic")["level"] is None
    assert player.client.get("/ladder/37").status_code == 404


@pytest.mark.parametrize(
    ("share", "assisted", "earned"),
    [(79, False, 0), (80, True, 1), (99, False, 1), (100, True, 2), (100, False, 3)],
)
def test_stars(share, assisted, earned):
    assert stars_for(share, assisted) == earned


@pytest.mark.database
def test_the_best_stars_are_kept_for_each_player(player, new_player, site):
    for hinted, best in (True, 2), (False, 3), (True, 3):
        start(player, 4)
        if hinted:
            player.do("hint")
        player.take_best()
        assert stars(player) == {4: best}
    other = new_player()
    start(other, 4)
    other.flip(0)
    start(other, 5)
    assert stars(other) == {}
    with site.database.read() as connection:
        assert store.climbers(connection) == {4: (2, 1)}
    assert re.search(r'id="climb"[^>]*href="/ladder/5"', page_of(player, "/ladder"))


@pytest.mark.parametrize(("looked", "earned"), [(False, 3), (True, 2)])
def test_undo_is_free_but_the_answer_is_help(player, looked, earned):
    while start(player, TRAP) and greedy_score(player.game.board.weights) == player.view["target"]:
        pass
    assert player.take_highest()["stars"] <= 1
    if looked:
        player.client.get(f"/games/{player.id}/review")
    while player.game.taken:
        player.do("undo")
    player.take_best()
    assert stars(player) == {TRAP: earned}


def test_the_coach_is_help_and_practice_earns_nothing(player):
    start(player, SAFE_CARD)
    player.post_form(f"/games/{player.id}/odds")
    player.take_best()
    [retry] = set(
        re.findall(r'formaction="([^"]+)"', page_of(player, f"/games/{player.id}/review"))
    )
    player.id = player.post_form(retry).location.rpartition("/")[2]
    assert player.take_best()["level"] is None
    assert stars(player) == {SAFE_CARD: 2}


def test_a_level_is_resumed_at_its_own_address_only(player):
    for level, elsewhere in (1, "/puzzle"), (SAFE_CARD, "/"):
        start(player, level)
        player.flip(player.game.board.pairs[0][0])
        assert game_id_in(page_of(player, elsewhere)) != player.id
        assert game_id_in(page_of(player, f"/ladder/{level}")) == player.id
    assert f"Level {SAFE_CARD} · The safe card" in page_of(player, "/games")
    assert player.id not in player.post_form(f"/ladder/{SAFE_CARD}").location
    player.flip(player.game.board.pairs[0][1])
    player.take_best()
    assert player.get("/statistics")["shares"]["classic"] == []


def test_a_new_revision_replaces_an_untouched_level_and_a_poor_one_is_owned_up_to(player, site):
    untouched = game_id_in(page := page_of(player, "/ladder/22"))
    assert 'id="stand-in"' not in page
    with site.database.write() as connection:
        poor = roster_of((number, "x", number) for number in range(8))
        rosters_store.add_revision(connection, "splatoon2", poor, note="", now=0)
    for level in 1, 21, 22, 36:
        player.id = game_id_in(page := page_of(player, f"/ladder/{level}"))
        assert player.id != untouched and "so this is the nearest" in page
        assert player.view["level"] == level and player.view["stand_in"]
        if level < 22:
            assert player.do("hint")["hint"]["idea"] == "swap" and 'id="idea"' in page_of(player)
        assert player.take_best()["stars"] == (2 if level < 22 else 3)


def test_the_next_level_keeps_the_roster(player):
    start(player, 1, roster="splatoon3")
    player.take_best()
    assert re.search(r'id="next-level"[^>]*href="/ladder/2\?roster=splatoon3"', page_of(player))


@pytest.mark.parametrize("chosen_at", ["/ladder", "/ladder/1", "/run", "New game"])
def test_the_last_roster_chosen_anywhere_is_dealt_everywhere(player, chosen_at):
    if chosen_at == "New game":
        player.post_form("/games", mode="tactics", roster="splatoon3")
    else:
        page_of(player, f"{chosen_at}?roster=splatoon3")
    player.post_form("/run")
    for address in "/ladder/2", "/relaxed", "/run":
        player.id = game_id_in(page_of(player, address))
        assert player.view["roster"] == "splatoon3"


@pytest.mark.parametrize("idea", list(Idea))
def test_hints_lead_to_the_target_and_name_the_chapters_idea(player, idea):
    level = next(level for level in LEVELS if level.idea == idea and not level.guided)
    view, named = start(player, level.number), []
    while view["stand_in"]:
        view = start(player, level.number)
    while view["status"] != "over":
        hint = player.do("hint")["hint"]
        named.append(Idea(hint["idea"]))
        a, b = hint["positions"]
        assert re.search(rf'id="idea".*Take {a + 1} and {b + 1}\.', page_of(player), re.S)
        view = player.flip(a, b)
    assert view["score"] == view["target"] and max(named, key=lambda idea: idea.rank) == idea


@pytest.mark.parametrize("level", [22, SAFE_CARD, 28, 31])
def test_face_down_hints_are_help_but_no_move_and_lead_to_the_target(player, level):
    view = start(player, level)
    assert view["hint"] is None and 'id="hint"' in page_of(player)
    while view["status"] != "over" and view["phase"] != "swap":
        hinted = player.do("hint", version=view["version"])
        hint = hinted["hint"]
        assert hinted == view | {"assisted": True, "hint": hint} and hint["idea"]
        page = player.post_form(f"/games/{player.id}/moves", action="hint").text
        marked = re.findall(r'id="card-(\d+)"[^>]*is-guided', page)
        assert 'id="idea"' in page and list(map(int, marked)) == hint.get("positions", [])[:1]
        view = player.flip(*hint["positions"]) if marked else player.do(hint["action"])
    while view["status"] != "over":
        view = player.do("swap", positions=player.do("hint")["hint"]["positions"])
    assert view["score"] == view["target"]
    assert stars(player) == {level: 1 if view["phase"] else 2}


@pytest.mark.parametrize(("spare_swaps", "earned"), [(0, 3), (3, 2), (4, 1)])
def test_a_level_with_the_swap_round_earns_stars_against_par(player, spare_swaps, earned):
    start(player, 24)
    player.fall_short()
    weights, layout = player.game.board.weights, player.game.swap_round.layout
    worst = min(
        ((layout[0], card) for card in layout[2:]),
        key=lambda swap: score_of(weights, swapped(layout, *swap)),
    )
    for _ in range(spare_swaps):
        player.do("swap", positions=worst)
        player.do("undo")
    view = player.swap_to_target()
    assert (view["over_par"], view["stars"], stars(player)) == (spare_swaps, earned, {24: earned})
    assert re.search(r'id="next-level"[^>]*href="/ladder/34"', page_of(player))


def test_finishing_a_swap_round_short_earns_no_star(player):
    start(player, 24)
    player.fall_short()
    assert player.do("finish")["stars"] == 0 and stars(player) == {}
    assert "Reach the target for a star" in page_of(player)


@pytest.mark.parametrize(
    ("level", "rules"),
    [(23, MODES["relaxed"]), (35, rules_of("classic", names_only=True)), (36, MODES["tactics"])],
)
def test_a_level_dealt_before_the_swap_round_keeps_its_rules_and_stars(player, site, level, rules):
    start(player, level)
    dealt = games.load(site, player.id)
    old = replace(dealt, id="old", game=Game(dealt.game.board, rules))
    with site.database.write() as connection:
        games_store.insert(connection, old, site.now())
    player.id = game_id_in(page := page_of(player, f"/ladder/{level}"))
    assert player.id == "old" and "80% of the target" in page and 'id="advice"' not in page
    player.do("hint")
    view = player.take_best()
    assert (view["mode"], view["phase"], view["stars"]) == (rules.mode, None, 2)
    assert stars(player) == {level: 2}


def test_play_again_after_practice_on_a_level_deals_that_level(player):
    start(player, SAFE_CARD, roster="splatoon3")
    player.take_best()
    for _ in range(2):  # Practice can start from the review of practice.
        player.id = player.post_form(f"/games/{player.id}/retry").location.rpartition("/")[2]
        player.take_best()
        form = re.search(r'<form id="play-again".*?</form>', page_of(player), re.S)[0]
        [(action, fields)] = forms_in(form)
        again = player.client.post(action, data=fields).location
        view = player.get(again)
        assert (view["level"], view["roster"]) == (SAFE_CARD, "splatoon3")


def test_a_refused_hint_marks_nothing(player, new_player):
    player.start("classic")
    player.do("hint", 409)
    assert not player.view["assisted"] and 'id="hint"' not in page_of(player)
    start(player, SAFE_CARD)
    player.do("hint", 409, version=5)
    new_player().api(f"/games/{player.id}/moves", 403, action="hint")
    player.take_best()
    player.do("hint", 409)
    assert not player.view["assisted"]


def test_a_newcomer_is_guided_through_three_levels_for_nine_stars(player):
    address = re.search(r'id="learn"[^>]*href="([^"]+)"', page_of(player, "/"))[1]
    for level in 1, 2, 3:
        page = page_of(player, address)
        player.id = game_id_in(page)
        assert player.view["level"] == level and ('id="lesson"' in page) == (level == 1)
        while 'id="result"' not in page:
            if 'data-cue="find"' in page:
                player.flip(player.game.remaining[0])
                player.do("undo")
                page = page_of(player)
            [tap] = re.findall(r'id="card-(\d+)"[^>]*is-guided', page)
            player.flip(int(tap))
            page = page_of(player)
        address = re.search(r'id="next-level"[^>]*href="([^"]+)"', page)[1]
    assert stars(player) == {1: 3, 2: 3, 3: 3} and 'id="guide"' not in page_of(player, address)


def test_the_guide_and_a_hint_send_a_wrong_pair_back(player):
    start(player, 2)
    board = player.game.board
    wrong = next(
        (a, b)
        for b in range(6)
        for a in range(b)
        if board.weights[a][b] and (a, b) not in board.pairs
    )
    player.flip(wrong[0])
    assert 'data-cue="put_back"' in page_of(player)
    player.flip(wrong[1])
    assert 'data-cue="undo"' in page_of(player) or player.game.over
    if not player.game.over:
        assert player.do("hint")["hint"] == {"action": "undo"}
        assert re.search(r'id="idea".*Undo a pair', page_of(player), re.S)


def test_my_games_shows_the_stars_of_a_face_up_level(player):
    start(player, 4)
    player.do("hint")
    player.take_best()
    assert 'aria-label="2 of 3 stars"' in page_of(player, "/games")
