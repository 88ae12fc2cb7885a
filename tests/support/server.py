"""A real `inkmatch serve` on loopback, and the `inkmatch` command, for tests and benchmarks."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import psutil

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = (sys.executable, "-m", "webapp")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(home, **settings):
    """This process's environment, with no Inkmatch settings but the given ones."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("INKMATCH_")}
    given = {f"INKMATCH_{name.upper()}": str(value) for name, value in settings.items()}
    return kept | given | {"INKMATCH_HOME": str(home), "PYTHONUTF8": "1"}


def run_command(home, *arguments, input=None, **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(home, **settings),
        cwd=CHECKOUT,
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )


class Server:
    """`with Server(home, admin_password="…") as server:` serves at `server.url`."""

    def __init__(self, home, *, workers=1, port=None, command=COMMAND, cwd=CHECKOUT, **settings):
        self.home, self.settings, self.port = Path(home), settings, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "serve", "--port", str(self.port), "--workers", str(workers)]
        self._cwd = cwd
        self.process = self._output = None

    def __enter__(self):
        return self.launch().wait_until_ready()

    def __exit__(self, *_):
        self.kill()

    def launch(self):
        self._output = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - outlives this call
        self.process = subprocess.Popen(
            self._command,
            env=environment(self.home, **self.settings),
            cwd=self._cwd,
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )
        return self

    def wait_until_ready(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 90
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), direct.open(self.url + "/healthz", timeout=30):
                if "Inkmatch is at" in self.output:
                    return self
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read().decode()

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def kill(self):
        """As `kill -9` on the server and all its children."""
        if self.process.poll() is not None:
            return
        doomed = self.processes()
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        for process in doomed[1:]:
            with suppress(psutil.NoSuchProcess):
                while process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1:
                    time.sleep(0.01)

    def restart(self):
        self.kill()
        self.launch().wait_until_ready()
