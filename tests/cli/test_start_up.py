"""What stops a start gets one plain message, and the database is left as it was."""

import socket
import time
from contextlib import closing

import psutil
import pytest

from tests.support.databases import run_sql
from tests.support.server import Server, free_port, run_command


def assert_refused(result, cause):
    assert result.returncode == 1
    assert cause in result.stderr
    assert len(result.stderr.strip().splitlines()) == 1, result.stderr


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def foreign(path):
    path.unlink()
    run_sql(path, "CREATE TABLE recipes (name)")


SPOILERS = {
    "not a database": lambda path: path.write_text("Shopping list\n" * 500),
    "damaged": lambda path: overwrite(path, path.stat().st_size - 8192, b"\xff" * 8192),
    "newer Inkmatch": lambda path: run_sql(path, "UPDATE alembic_version SET version_num='9999'"),
    "another program": foreign,
    # SQLite will not write a file whose write version is above 2; unlike chmod, this stops root.
    "read-only": lambda path: overwrite(path, 18, b"\x03"),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_database_that_cannot_be_used_is_named_and_left_untouched(home, cause):
    path = home / "inkmatch.db"
    SPOILERS[cause](path)
    before = path.read_bytes()
    result = run_command(home, "serve", "--port", free_port())
    assert_refused(result, cause)
    assert str(path) in result.stderr
    assert path.read_bytes() == before


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"postgresql://ink:hunter2@127.0.0.1:{not_listening.getsockname()[1]}/ink"
        result = run_command(tmp_path, "serve", "--port", free_port(), database_url=url)
    assert_refused(result, "cannot be reached")
    assert "hunter2" not in result.stderr


def test_a_busy_port_is_refused_before_anything_is_created(tmp_path, server):
    assert_refused(run_command(tmp_path / "new", "serve", "--port", server.port), "is in use")
    assert not (tmp_path / "new").exists()


def test_of_two_servers_started_together_on_one_port_one_is_refused(tmp_path):
    port = free_port()
    twins = [Server(tmp_path / name, port=port).launch() for name in ("a", "b")]
    try:
        for _ in range(600):
            if stopped := [twin for twin in twins if twin.process.poll() is not None]:
                break
            time.sleep(0.05)
        assert ["is in use" in twin.output for twin in stopped] == [True]
    finally:
        for twin in twins:
            twin.kill()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"database_url": "mysql://localhost/ink"}, "INKMATCH_DATABASE_URL"),
        ({"trusted_proxies": "yes"}, "INKMATCH_TRUSTED_PROXIES"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, settings, cause):
    assert_refused(run_command(tmp_path, "deal", **settings), cause)


def test_a_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert_refused(run_command(tmp_path / "file", "deal"), "file")


def test_workers_listen_on_loopback_and_leave_when_the_main_process_is_killed(home):
    with Server(home, workers=2) as server:
        assert server.url in server.output
        main, *workers = server.processes()
        listening = {
            connection.laddr.ip
            for process in (main, *workers)
            for connection in process.net_connections()
            if connection.status == psutil.CONN_LISTEN
        }
        assert listening == {"127.0.0.1"}
        main.kill()
        server.process.wait()
        for _ in range(300):
            with closing(socket.socket()) as probe:
                if probe.connect_ex(("127.0.0.1", server.port)):
                    return
            time.sleep(0.1)
        for worker in workers:
            worker.kill()
        pytest.fail("the workers still hold the port")
