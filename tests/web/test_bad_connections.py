"""Requests that are cut off, stall or trickle, sent to a real server."""

import asyncio
import io
import json
import select
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPResponse

import pytest

from tests.support.databases import everything, everything_in
from tests.support.server import Server
from tests.support.visitor import Visitor
from webapp.web.serving import gateway

# Still JSON without its last byte, as `bust=17` is still a form.
BODY = b'{"mode": "classic"} '
WHOLE = f"Content-Length: {len(BODY)}"
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hasty"), wait_seconds=1) as server:
        yield server


def begin(server, framing, sent, path="/api/v1/games", kind="application/json"):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n{framing}\r\n\r\n"
    connection.sendall(head.encode() + sent)
    return connection


def answer_to(connection):
    with connection, HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read().decode()


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def stored_games(server):
    return len(everything_in(server.home / "inkmatch.db")["games"])


@pytest.mark.parametrize(
    ("framing", "sent", "path", "kind"),
    [
        (WHOLE, BODY[:-1], "/api/v1/games", "application/json"),
        (WHOLE, b"", "/api/v1/games", "application/json"),
        (CHUNKED, chunk(BODY), "/api/v1/games", "application/json"),
        ("Content-Length: 8", b"cards=1", "/games", "application/x-www-form-urlencoded"),
        ("Content-Length: 900000", b"-" * 400_000, "/desk", "multipart/form-data; boundary=b"),
    ],
    ids=["one byte short", "no body", "no last chunk", "form", "upload"],
)
def test_a_request_that_is_cut_off_does_nothing(server, framing, sent, path, kind):
    before = stored_games(server)
    connection = begin(server, framing, sent, path, kind)
    connection.shutdown(socket.SHUT_WR)
    status, text = answer_to(connection)
    assert (status, "cut off" in text, stored_games(server)) == (400, True, before)


def test_a_short_body_is_refused_under_any_wsgi_server(client, site):
    environ = {"wsgi.input_terminated": True, "CONTENT_LENGTH": str(len(BODY))}
    response = client.post(
        "/api/v1/games",
        input_stream=io.BytesIO(BODY[:-1]),
        content_type="application/json",
        environ_overrides=environ,
    )
    assert (response.status_code, "cut off" in response.text) == (400, True)
    assert everything(site.database)["games"] == []


def test_stalled_requests_hold_up_nobody_and_time_out(server):
    with ExitStack() as stack:
        stalled = [stack.enter_context(begin(server, WHOLE, BODY[:5])) for _ in range(40)]
        slow = begin(server, CHUNKED, chunk(BODY[:5]))
        assert Visitor().get(f"{server.url}/healthz").status == 200
        Visitor().new_game(server)
        assert select.select(stalled, [], [], 0)[0] == []
        for byte in BODY[5:]:  # the slow one outlasts the others' deadline, since it keeps sending
            select.select(stalled[-1:], [], [], 0.4)
            slow.sendall(chunk(bytes([byte])))
        slow.sendall(chunk(b""))
        assert answer_to(slow)[0] == 201
        for status, text in map(answer_to, stalled):
            assert (status, "stalled" in json.loads(text)["error"]) == (408, True)


def test_a_body_past_the_limit_is_refused_before_it_is_sent(server):
    status, text = answer_to(begin(server, "Content-Length: 70000", b""))
    assert (status, "64 KB" in text) == (413, True)


def test_a_request_that_finds_no_thread_in_time_is_refused_and_never_run(app):
    runs, release = [], threading.Event()
    app.add_url_rule("/slow", "slow", lambda: str(runs.append(1) or release.wait(30)))
    front = gateway.Gateway(app, wait_seconds=0.1)

    async def status_of(path):
        sent = asyncio.Queue()
        scope = {"method": "GET", "raw_path": path, "query_string": b"", "headers": []}
        ends = dict.fromkeys(("server", "client"), ("127.0.0.1", 80))
        await front(scope | ends | {"scheme": "http", "http_version": "1.1"}, None, sent.put)
        return (await sent.get())["status"]

    async def crowd():
        running = [asyncio.create_task(status_of(b"/slow")) for _ in range(gateway.THREADS)]
        others = await asyncio.gather(status_of(b"/slow"), status_of(b"/healthz"))
        release.set()
        return others, set(await asyncio.gather(*running))

    # Once a browser test has run, Playwright's event loop occupies the main thread.
    with ThreadPoolExecutor(1) as apart:
        assert apart.submit(asyncio.run, crowd()).result() == ([503, 200], {200})
    assert len(runs) == gateway.THREADS
