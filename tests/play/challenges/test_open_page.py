import pytest

from webapp.play.challenges import service
from webapp.play.games.housekeeping import DAY


@pytest.mark.database
def test_an_open_challenge_has_news_only_when_its_table_changes(player, new_player):
    player.start("relaxed")
    player.take_best()
    challenge, friend = player.api(f"/games/{player.id}/challenge", 201)["id"], new_player()

    def state():
        return player.client.get(f"/challenges/{challenge}/events").text

    states = [state()]
    friend.id = friend.api(f"/challenges/{challenge}/games", 201)["id"]
    assert state() == states[0]
    friend.take_best()
    states.append(state())
    for nickname in "Ann", "Anna":
        friend.api("/nickname", method="PUT", nickname=nickname)
        states.append(state())
    assert len(set(states)) == 4
    assert player.client.get("/challenges/none/events").status_code == 404


@pytest.fixture
def challenge(player):
    """The path of a challenge whose sender missed once, and then reached the target."""
    player.start("relaxed")
    player.miss()
    player.take_best()
    return f"/challenges/{player.api(f'/games/{player.id}/challenge', 201)['id']}"


def accept(friend, challenge):
    friend.id = friend.api(f"{challenge}/games", 201)["id"]
    return friend


def test_the_board_names_the_result_to_beat_and_the_end_asks_for_a_nickname(
    challenge, player, new_player
):
    friend = accept(new_player(), challenge)
    page = friend.client.get(f"/games/{friend.id}").text
    assert f"To beat: {player.view['score']} points" in page and 'name="nickname"' not in page
    friend.take_best()
    pages = f"/games/{friend.id}", challenge
    assert all('name="nickname"' in friend.client.get(path).text for path in pages)
    refused = friend.post_form(f"{challenge}/nickname", nickname="You")
    assert refused.status_code == 400 and "Choose another nickname" in refused.text
    assert friend.post_form(f"{challenge}/nickname", nickname="Ika").location == challenge
    assert all('name="nickname"' not in friend.client.get(path).text for path in pages)
    assert "Ika" in player.client.get(challenge).text


def test_the_sender_is_told_in_words_how_they_stand(challenge, player, new_player):
    for misses, words in (2, "still ahead"), (1, "1 player has tied"), (0, "1 player has beaten"):
        friend = accept(new_player(), challenge)
        for _ in range(misses):
            friend.miss()
        friend.take_best()
        assert words in player.client.get(challenge).text
        assert words in player.client.get(f"/games/{player.id}").text


@pytest.mark.database
def test_an_unfinished_answer_stays_its_players_one_try(challenge, player, new_player, clock):
    friend = accept(new_player(), challenge)
    friend.miss()
    for _ in range(2):
        clock.time += 31 * DAY
        player.start("classic")  # A new game runs the sweep.
    assert friend.api(f"{challenge}/games", 201)["version"] == 2


def test_unfinished_answers_take_no_place_in_the_table(challenge, player, new_player, monkeypatch):
    monkeypatch.setattr(service, "ENTRIES_COMPARED", 2)
    accept(new_player(), challenge).miss()
    accept(new_player(), challenge).take_best()
    assert len(player.get(challenge)["places"]) == 2
