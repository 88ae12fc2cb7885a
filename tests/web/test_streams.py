"""Event streams: what they say, how they end, and how they reach from one server to another."""

import asyncio
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from queue import SimpleQueue

import pytest

from tests.support.events import Stream
from tests.support.server import Server
from tests.support.visitor import Visitor
from webapp.db.failures import BUSY, Unavailable
from webapp.play.versus.service import LINKED_GAMES
from webapp.site import news
from webapp.site.installation import Site
from webapp.web.serving import streams


def events_of(server, game_id, visitor=None):
    return Stream(f"{server.url}/api/v1/games/{game_id}/events", visitor)


def test_a_solo_game_sends_its_player_an_event_now_and_after_each_move(server):
    player = Visitor()
    game_id = player.new_game(server, mode="classic")
    with events_of(server, game_id) as stranger, events_of(server, "none") as missing:
        assert (stranger.response.status, missing.response.status) == (403, 404)
    with events_of(server, game_id, player) as stream:
        assert stream.response.headers.get_content_type() == "text/event-stream"
        assert stream.next() == {"version": 0}
        for position in range(3):
            player.flip(server, game_id, position)
            assert stream.next() == {"version": position + 1}


def test_listeners_hold_no_thread_and_their_streams_end_with_the_game(server):
    host = Visitor()
    game_id = host.new_game(server, mode="versus", opponent="friend")
    with ExitStack() as stack:
        watchers = [stack.enter_context(events_of(server, game_id)) for _ in range(20)]
        assert {each.next()["stage"] for each in watchers} == {"waiting"}
        assert host.post_json(f"{server.url}/api/v1/games/{game_id}/cancel").status == 204
        assert {each.next() for each in watchers} == {None}


def test_ctrl_c_ends_streams_without_waiting_for_them(home):
    with Server(home) as server:
        game_id = Visitor().new_game(server, mode="versus", opponent="friend")
        with events_of(server, game_id) as stream:
            stream.next()
            server.process.send_signal(signal.SIGINT)
            assert stream.response.read() == b""  # A killed worker would cut the response off.
            assert server.process.wait(30) == 0


@pytest.fixture
def reports():
    return SimpleQueue()


@pytest.fixture
def watch(site, reports, monkeypatch):
    """Watches a topic as another process would, and never looks without a reason."""
    monkeypatch.setattr(news, "_MOST_SECONDS", 600)
    monkeypatch.setattr(news, "_watchers", [])
    watcher = news.Watcher(Site(site.settings), lambda *report: reports.put(report[-1]))
    news._watchers.clear()
    watched = []

    def add(topic, key):
        watched.append((topic, key))
        watcher.add(topic, key)

    yield add
    for each in watched:
        watcher.remove(*each)


@pytest.mark.database
def test_news_reaches_another_process(client, watch, reports, site):
    game_id = client.post("/api/v1/games", json={"mode": "versus", "opponent": "friend"}).json["id"]
    watch(LINKED_GAMES, game_id)
    assert reports.get(timeout=30)["stage"] == "waiting"
    listening = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query ^@ 'LIS'"
    )
    while not site.database.path:
        with site.database.read() as connection:
            if connection.exec_driver_sql(listening).first():
                break
        time.sleep(0.01)
    client.post(f"/api/v1/games/{game_id}/cancel")
    assert reports.get(timeout=30) is None


def test_news_that_nobody_announced_outlasts_an_outage(client, watch, reports, monkeypatch):
    monkeypatch.setattr(news, "_MOST_SECONDS", 0.01)
    answers = [{"version": 1}, Unavailable(BUSY), {"version": 1}, {"version": 2}]

    def read(_connection, keys, _now):
        if isinstance(answer := answers.pop(0) if answers else None, Exception):
            raise answer
        return {keys[0]: answer} if answer else {}

    watch(news.Topic("test", read), "key")
    assert [reports.get(timeout=30) for _ in range(3)] == [{"version": 1}, {"version": 2}, None]


def test_streams_are_limited_by_network_and_in_all_and_closing_one_frees_its_place(site):
    topic = news.Topic("test", lambda _, keys, __: {key: {"version": 0} for key in keys})
    worker, gone = streams.Streams(connections=6), asyncio.Event()  # room for 4, and 1 each

    async def ignore(_):
        pass

    async def fill():
        serving = []
        for network in "abcd":
            assert worker.has_room(network)
            listener = streams.Listener(site, topic, "key", network, b"first")
            serving.append(asyncio.create_task(worker.serve(listener, b"", ignore, gone.wait)))
            await asyncio.sleep(0)
            assert not worker.has_room(network)
        assert not worker.has_room("e")
        gone.set()
        await asyncio.gather(*serving)
        assert worker.has_room("a")

    with ThreadPoolExecutor() as apart:  # Playwright has an event loop on the main thread.
        apart.submit(asyncio.run, fill()).result()


def test_over_the_limit_and_under_another_server_a_client_can_still_poll(client):
    url = f"/api/v1/games/{client.post('/api/v1/games').json['id']}/events"
    full = {streams.STREAMS: streams.Streams(connections=0)}
    assert client.get(url, environ_overrides=full).status_code == 429
    for answer in client.get(f"{url}?once", environ_overrides=full), client.get(url):
        assert answer.text == 'retry: 1000\nid: 0\ndata: {"version": 0}\n\n'
