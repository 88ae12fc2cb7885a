import re

from tests.support.pages import HTMX


def test_an_open_challenge_is_sent_its_results_only_when_they_change(player, new_player):
    def poll_in(page):
        return re.search(r'data-poll="([^"]+)"', page.text)[1]

    player.start("relaxed")
    player.take_best()
    challenge, friend = player.api(f"/games/{player.id}/challenge", 201)["id"], new_player()
    poll = poll_in(player.client.get(f"/challenges/{challenge}"))
    friend.id = friend.api(f"/challenges/{challenge}/games", 201)["id"]
    assert player.client.get(poll, headers=HTMX).status_code == 204
    friend.take_best()
    news = player.client.get(poll, headers=HTMX)
    assert "Anonymous" in news.text
    assert player.client.get(poll_in(news), headers=HTMX).status_code == 204
