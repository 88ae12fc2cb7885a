"""What becomes of a ranked game when its day ends."""

import pytest

from tests.support.pages import HTMX, forms_in, game_id_in

MIDNIGHT = 1_800_057_600  # the end of 2027-01-15, where the clock starts
CLOSING, DAY = MIDNIGHT + 3600, "2027-01-15"


@pytest.mark.database
@pytest.mark.parametrize(("ends_at", "ranked"), [(CLOSING - 5, True), (CLOSING, False)])
def test_a_begun_game_is_ranked_only_if_it_ends_within_the_hour(player, clock, ends_at, ranked):
    player.start("daily")
    player.take_best(-1)
    clock.time = ends_at
    assert player.view["ranked"] is ranked
    assert player.take_best()["ranked"] is ranked
    clock.time = CLOSING + 60
    assert player.view["ranked"] is ranked
    assert player.get(f"/leaderboard?day={DAY}")["players"] == int(ranked)
    assert player.get("/statistics")["streak"] == int(ranked)


def test_practice_after_the_closing_is_a_new_game(player, clock):
    unfinished = player.start("daily")["id"]
    player.take_best(2)
    clock.time = CLOSING
    assert "Practise these cards" in player.client.get(f"/daily/{DAY}").text
    practice = player.start("daily", day=DAY)
    assert (practice["version"], practice["ranked"]) == (0, False) and practice["id"] != unfinished
    assert game_id_in(player.client.get("/daily").text) not in (unfinished, practice["id"])


@pytest.mark.parametrize("pairs", [0, 2])
def test_a_game_that_can_still_be_ranked_is_offered_in_place_of_practice(player, clock, pairs):
    ranked = player.start("daily")["id"]
    player.take_best(pairs)
    clock.time = MIDNIGHT + 60
    page = player.client.get(f"/daily/{DAY}").text
    assert "Finish your ranked game" in page and "Practise these cards" not in page
    assert player.start("daily", day=DAY)["id"] == ranked
    assert "ranked if you finish by 01:00 UTC" in player.client.get(f"/games/{ranked}").text


def test_a_tab_left_overnight_is_told_before_a_card_turns(player, clock):
    moves = f"/games/{player.start('daily')['id']}/moves"
    overnight = dict(forms_in(player.client.get("/daily").text))[moves]
    clock.time = CLOSING
    answer = player.post_form(moves, HTMX, **overnight, position=0)
    assert (answer.status_code, player.game.version) == (409, 0)
    reloaded = player.client.get(f"/games/{player.id}").text
    for page in (answer.text, reloaded):
        assert "has closed, so this is practice" in page and "Play today’s Daily" in page
        assert "One ranked try" not in page
    assert player.post_form(moves, HTMX, **dict(forms_in(reloaded))[moves], position=0).text
    assert player.game.version == 1


@pytest.mark.database
@pytest.mark.parametrize("pairs", [0, 2])
@pytest.mark.parametrize("finishes", [True, False])
def test_nobody_who_can_still_be_ranked_is_shown_anothers_cards(
    player, new_player, clock, pairs, finishes
):
    late, stranger = new_player(), new_player()
    player.play_daily(pairs=1)
    late.start("daily")
    late.take_best(pairs)
    clock.time = CLOSING - 60
    player.api(f"/games/{player.id}/challenge", 201)
    game, challenge = f"/games/{player.id}", f"/challenges/{player.view['challenge']}"

    def answers(visitor):
        got = [visitor.client.get(f"{root}{game}/review") for root in ("", "/api/v1")]
        posted = map(visitor.post_form, (f"{game}/retry", f"{game}/face-up", challenge))
        return [answer.status_code for answer in (*got, *posted)]

    assert answers(stranger) == [200, 200, 303, 303, 303]
    assert answers(late) == [403] * 5
    refusal = late.client.get(f"{game}/review").text
    assert "your own ranked Daily" in refusal and f'href="/games/{late.id}"' in refusal
    assert late.get(f"{game}/review", 403)["game"] == late.id
    if finishes:
        late.take_best()
    else:
        clock.time = CLOSING
    assert answers(late) == [200, 200, 303, 303, 303]
