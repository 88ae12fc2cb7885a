import pytest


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
