import pytest

from tests.support.lab_pages import part_of
from tests.support.pages import game_id_in


def practise(player, game_id, kind, **values):
    response = player.post_form(f"/games/{game_id}/{kind}", **values)
    assert response.status_code == 303, response.text
    player.id = response.location.rsplit("/", 1)[1]
    return player.view


def test_trying_again_resumes_before_the_turn_and_counts_for_nothing(player):
    origin = player.start("classic", opening=True)
    player.take_best(1)
    before = player.miss()
    player.take_best()
    figures, current = player.get("/statistics"), game_id_in(player.client.get("/").text)

    again = practise(player, origin["id"], "retry", turn=3)
    assert again == before | {"id": player.id, "url": again["url"], "practice": True}
    assert game_id_in(player.client.get("/").text) == current
    assert player.take_best()["status"] == "over"
    assert player.get("/statistics") == figures
    player.api(f"/games/{player.id}/challenge", 409)
    assert practise(player, origin["id"], "retry", turn=1)["cards"] == origin["cards"]
    assert player.post_form(f"/games/{origin['id']}/retry", turn=99).status_code == 404


@pytest.mark.parametrize("kind", ["retry", "face-up"])
def test_practice_on_todays_daily_stays_private_and_leaves_the_rank_alone(player, new_player, kind):
    origin = player.play_daily(pairs=1)
    standing = player.get("/leaderboard")["places"], player.get("/statistics")
    assert new_player().post_form(f"/games/{origin['id']}/{kind}").status_code == 403
    practise(player, origin["id"], kind)
    assert player.take_best()["score"] == origin["target"]
    assert "Practice" in part_of(player.client.get(f"/games/{player.id}").text, "result")
    assert (player.get("/leaderboard")["places"], player.get("/statistics")) == standing
    new_player().get(f"/games/{player.id}/review", 403)
    assert player.start("daily")["id"] == origin["id"]


def test_solving_face_up_deals_the_same_cards_as_a_puzzle(player):
    player.start("classic", opening=True)
    origin = player.take_best()
    puzzle = practise(player, origin["id"], "face-up")
    assert (puzzle["mode"], puzzle["target"], puzzle["score"]) == ("puzzle", origin["target"], 0)
    assert [card["weapon"] for card in puzzle["cards"]] == [c["weapon"] for c in origin["cards"]]
    assert game_id_in(player.client.get("/puzzle").text) != puzzle["id"]


@pytest.mark.parametrize(("kind", "place"), [("retry", "?turn=2#board"), ("face-up", "")])
def test_practice_leads_back_to_the_review_that_it_came_from(player, kind, place):
    origin = player.start("classic", opening=True)
    player.take_best()
    practise(player, origin["id"], kind, turn=2)
    link = f'href="/games/{origin["id"]}/review{place}"'
    assert f'id="origin" {link}' in player.client.get(f"/games/{player.id}").text
    player.take_best()
    result = player.client.get(f"/games/{player.id}").text
    assert f'id="back-to-review" class="button primary" {link}' in result


def test_an_unfinished_game_cannot_be_turned_face_up(player):
    player.start("classic")
    assert player.post_form(f"/games/{player.id}/face-up").status_code == 409


@pytest.mark.parametrize("by_stranger", [False, True])
@pytest.mark.parametrize("way", ["page", "api", "face-up", "retry"])
def test_any_sight_of_a_puzzles_answer_makes_it_assisted(player, new_player, way, by_stranger):
    player.start("puzzle", cards=6)
    assert not player.take_highest()["assisted"]
    assert "on turn" not in part_of(player.client.get(f"/games/{player.id}").text, "result")
    reader = new_player() if by_stranger else player
    if way in ("page", "api"):
        reader.client.get(f"{'/api/v1' * (way == 'api')}/games/{player.id}/review")
    else:
        reader.post_form(f"/games/{player.id}/{way}")
    assert player.do("undo")["assisted"]
    player.take_highest()
    assert part_of(player.client.get(f"/games/{player.id}/review").text, "about").startswith(
        "Puzzle Assisted"
    )


def test_the_review_of_a_solved_puzzle_leaves_it_unassisted(player):
    player.start("puzzle", cards=6)
    player.take_best()
    player.get(f"/games/{player.id}/review")
    assert not player.view["assisted"]
