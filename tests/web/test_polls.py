"""The short way for a poll with no news gives what the view would have given."""

from dataclasses import replace

import pytest
from flask import request_started

from webapp.app import create_app
from webapp.db.failures import BUSY, Unavailable
from webapp.play.versus import store

QUERIES = [
    *("after=0", "after=0&stage=waiting", "after=0&stage=", "after=00", "after=1", "after=x"),
    *("after=0&stage=live", "after=1&after=0", "after=&after=0", "after=0&x=%00", "stage=waiting"),
]


@pytest.fixture
def polls(client):
    game_id = client.post("/api/v1/games", json={"mode": "versus", "opponent": "friend"}).json["id"]
    return f"/games/{game_id}/poll", f"/api/v1/games/{game_id}"


@pytest.mark.database
def test_it_agrees_with_the_view(app, site, polls):
    site.settings = replace(site.settings, log_requests=1)  # every request then reaches Flask
    short, long = app.test_client(), create_app(site).test_client()
    asked = [(f"{path}?{query}", {}) for path in polls for query in QUERIES]
    asked += [(f"{polls[1]}?after=0", {"Sec-Fetch-Site": "cross-site"})]
    asked += [(f"/games/{game_id}/poll?after=0", {}) for game_id in ("none", "%00")]
    for address, headers in asked:
        ours, theirs = (client.get(address, headers=headers) for client in (short, long))
        assert ours.status_code == theirs.status_code, address
        for name in "Cache-Control", "Content-Security-Policy":
            assert ours.headers[name] == theirs.headers[name]


def test_it_opens_no_request(app, client, polls):
    opened = []
    with request_started.connected_to(lambda _: opened.append(1), app):
        assert [client.get(f"{path}?after=0").status_code for path in polls] == [204, 204]
        assert opened == []
        client.get(f"{polls[0]}?after=0&stage=live")
        assert opened == [1]


def test_an_outage_is_a_503_after_one_wait(client, polls, monkeypatch):
    waits = []

    def stall(*_):
        waits.append(1)
        raise Unavailable(BUSY)

    monkeypatch.setattr(store, "pulse", stall)
    assert (client.get(f"{polls[0]}?after=0").status_code, waits) == (503, [1])
