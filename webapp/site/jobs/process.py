"""The web server's code for starting, messaging and stopping the processes that run jobs.

These processes are started with `subprocess`, not `multiprocessing`. The web server may
be running as a daemon process, and `multiprocessing` does not let a daemon start a
child.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any

# Starting a worker means slow imports, so an idle one is kept this long for the next job.
IDLE_SECONDS = 120
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Worker:
    """The server's handle on a child process that runs jobs.

    Creating it starts the process, which runs the module `worker.py`. Tasks go to the process
    through one pipe, and its progress and results come back through another.
    """

    def __init__(self) -> None:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "webapp.site.jobs.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=flags,
        )
        assert self._process.stdin and self._process.stdout
        self._orders = self._process.stdin
        self._reports: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        in_background(self._read, self._process.stdout)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, pickled_task: bytes, seconds: float) -> None:
        """Send the worker process a task to run, and a time limit of `seconds` for it.

        The call never blocks, even if the process is still starting.
        """
        in_background(self._write, pickle.dumps((pickled_task, seconds)))

    def receive(self, timeout: float) -> tuple[str, Any]:
        """Wait up to `timeout` seconds for the worker process's next message about its job.

        Return ("progress", fraction done), ("done", result), ("refused", error) if the job's input
        was bad, or ("crashed", traceback). Return ("silence", None) if no message came in time.
        """
        try:
            return self._reports.get(timeout=timeout)
        except queue.Empty:
            return "silence", None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._orders.close()

    def _write(self, order: bytes) -> None:
        with contextlib.suppress(OSError, ValueError):  # `_read` reports a dead worker
            self._orders.write(order)
            self._orders.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            try:
                while True:
                    self._reports.put(pickle.load(pipe))
            except Exception as error:
                self._reports.put(("crashed", f"the worker stopped reporting: {error!r}"))


class SpareWorker:
    """Holds one idle worker process for reuse, and stops it after IDLE_SECONDS without a job."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: tuple[Worker, threading.Timer] | None = None

    def take(self) -> Worker:
        """Return a worker process to run a job: the idle one kept for reuse, or else a new one."""
        worker = self._swap(None)
        if worker and worker.alive:
            return worker
        if worker:
            worker.stop()
        return Worker()

    def keep(self, worker: Worker) -> None:
        timer = threading.Timer(IDLE_SECONDS, self.release)
        timer.daemon = True
        timer.start()
        if displaced := self._swap((worker, timer)):
            displaced.stop()

    def release(self) -> None:
        if worker := self._swap(None):
            worker.stop()

    def _swap(self, new: tuple[Worker, threading.Timer] | None) -> Worker | None:
        with self._lock:
            held, self._held = self._held, new
        if held is None:
            return None
        worker, timer = held
        timer.cancel()
        return worker


def in_background(function: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=function, args=arguments, daemon=True).start()
