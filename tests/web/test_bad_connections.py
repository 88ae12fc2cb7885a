"""Clients that are cut off, stall, trickle or crowd the server."""

import asyncio
import io
import json
import select
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPResponse

import pytest
from flask import Flask

from tests.support.databases import everything, everything_in
from tests.support.job_tasks import wait_for
from tests.support.server import COMMAND, Server
from tests.support.visitor import Visitor
from webapp.db.database import Database
from webapp.site.jobs import store as jobs
from webapp.web.serving import gateway
from webapp.web.serving.sockets import allow_many_connections

# Still JSON without its last byte, as `bust=17` is still a form.
BODY = b'{"mode": "classic"} '
WHOLE = f"Content-Length: {len(BODY)}"
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("hasty"), wait_seconds=1) as server:
        yield server


@pytest.fixture
def export(server):
    """A lab's result of 10 MB on the server: its path and its text."""
    text = "".join(f"{number:09}\n" for number in range(1_000_000))
    with closing(Database(server.home / "inkmatch.db")) as database, database.write() as connection:
        jobs.insert(connection, jobs.StoredJob("big", "worlds", "", "{}", time.time(), "done"))
        jobs.add_files(connection, "big", {"worlds.csv": text.encode()})
    return "/labs/jobs/big/files/worlds.csv", text


def begin(server, framing, sent, path="/api/v1/games", kind="application/json"):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: {kind}\r\n{framing}\r\n\r\n"
    connection.sendall(head.encode() + sent)
    return connection


def answer_to(connection):
    with connection, HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read().decode()


async def status_of(front, path, method="GET"):
    async def receive():
        return {"type": "http.request", "body": b"", "more_body": False}

    sent = asyncio.Queue()
    scope = {"method": method, "raw_path": path.encode(), "query_string": b"", "headers": []}
    ends = dict.fromkeys(("server", "client"), ("127.0.0.1", 80))
    await front(scope | ends | {"scheme": "http", "http_version": "1.1"}, receive, sent.put)
    return (await sent.get())["status"]


def run_apart(coroutine):
    """Once a browser test has run, Playwright's event loop occupies the main thread."""
    with ThreadPoolExecutor(1) as apart:
        return apart.submit(asyncio.run, coroutine).result()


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
    runs, release, threads = [], threading.Event(), gateway.THREADS["players"]
    app.add_url_rule("/slow", "slow", lambda: str(runs.append(1) or release.wait(30)))
    front = gateway.Gateway(app, wait_seconds=0.1)

    async def crowd():
        running = [asyncio.create_task(status_of(front, "/slow")) for _ in range(threads)]
        others = await asyncio.gather(status_of(front, "/slow"), status_of(front, "/healthz"))
        release.set()
        return others, set(await asyncio.gather(*running))

    assert run_apart(crowd()) == ([503, 200], {200})
    assert len(runs) == threads


def test_the_url_is_printed_only_once_it_works(home):
    server = Server(home).launch()
    try:
        wait_for(lambda: server.url in server.output)
        socket.create_connection(("127.0.0.1", server.port)).close()
    finally:
        server.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs ulimit")
def test_silent_connections_lock_nobody_out_and_are_closed(home):
    low_limit = ("sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *COMMAND)
    with Server(home, command=low_limit, wait_seconds=1) as server, ExitStack() as stack:
        Visitor().get(server.url)  # compiles the templates
        allow_many_connections()  # for this end of them
        place = ("127.0.0.1", server.port)
        silent = [stack.enter_context(socket.create_connection(place, 30)) for _ in range(2100)]
        assert Visitor().get(server.url).status == 200
        silent[-1].setblocking(False)
        with pytest.raises(BlockingIOError):  # the visitor did not have to wait for their timeout
            silent[-1].recv(1)
        silent[-1].settimeout(30)
        assert {connection.recv(1) for connection in silent} == {b""}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux drops a stalled reader")
def test_stalled_downloads_are_bounded_and_dropped(server, export):
    path, text = export

    def download():
        connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        return connection

    def is_open(connection):
        worker = server.processes()[-1]
        return connection.getsockname() in [end.raddr for end in worker.net_connections()]

    with ExitStack() as stack:
        stalled = [stack.enter_context(download()) for _ in range(8)]
        statuses = [int(connection.recv(12)[-3:]) for connection in stalled]
        assert sorted(statuses) == [200] * 5 + [503] * 3
        Visitor().new_game(server)
        wait_for(lambda: not any(map(is_open, stalled)))
    wait_for(lambda: answer_to(download()) == (200, text))


@pytest.mark.parametrize(
    ("method", "path"),
    [("POST", "/desk"), ("GET", "/desk/a"), ("GET", "/admin/"), ("GET", "/labs")],
)
def test_heavy_requests_leave_the_players_threads_free(method, path):
    release, app, usual = threading.Event(), Flask(__name__), sys.getswitchinterval()
    app.add_url_rule(path, "heavy", lambda: str(release.wait(30)), methods=[method])
    app.add_url_rule("/move", "move", lambda: "")
    front = gateway.Gateway(app, wait_seconds=5)

    async def crowd():
        heavy = [asyncio.create_task(status_of(front, path, method)) for _ in range(8)]
        await asyncio.sleep(0)
        assert await status_of(front, "/move") == 200
        assert not any(task.done() for task in heavy)
        assert sys.getswitchinterval() < usual
        release.set()
        return set(await asyncio.gather(*heavy))

    assert run_apart(crowd()) == {200}
    assert sys.getswitchinterval() == usual
