"""However the owner stops the server, it is gone, and its one file holds everything."""

import shutil
import signal
from contextlib import suppress

import psutil
import pytest

from tests.support.databases import everything_in
from tests.support.server import COMMAND, Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="needs POSIX signals")


def send_to_all(server, name):
    """As a terminal does."""
    for process in server.processes():
        with suppress(psutil.NoSuchProcess):
            process.send_signal(getattr(signal, name))


@pytest.fixture
def in_a_terminal():
    """The tests themselves may run under nohup, which their children would inherit."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT"])
def test_a_stop_leaves_no_process_and_no_log(home, tmp_path, name, in_a_terminal):
    with Server(home) as server:
        for _ in range(3):
            Visitor().new_game(server)
        _, *workers = server.processes()
        send_to_all(server, name)
        assert server.process.wait(60) == 0, server.output
        assert psutil.wait_procs(workers, 30)[1] == []
    assert sorted(path.name for path in home.iterdir()) == ["inkmatch.db", "secret"]
    copy = shutil.copy(home / "inkmatch.db", tmp_path)
    assert len(everything_in(tmp_path / copy)["games"]) == 3


def test_under_nohup_the_server_outlives_its_terminal(home):
    with Server(home, command=("nohup", *COMMAND)) as server:
        before = server.processes()
        send_to_all(server, "SIGHUP")
        assert psutil.wait_procs(before, 1)[0] == []
        Visitor().new_game(server)
        assert server.processes() == before
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert not (home / "inkmatch.db-wal").exists()
