"""The worker process that runs heavy tasks for the web server, one at a time.

It reads pickled tasks from standard input, and writes their progress and results to
standard output. Only the server writes to that input, so unpickling it is safe. The
worker runs at low priority and never opens the database.
"""

import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import BinaryIO

from webapp.core.errors import InputError
from webapp.site.jobs.task import Task, pack

# At a lower priority than this, a busy machine would starve every job past its time limit.
NICENESS = 10
PROGRESS_SECONDS = 0.2
GRACE_SECONDS = 5


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    # Solvers print from C; that must not get among the reports.
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    # On Windows, loading a DLL that looks at standard input waits for any read of it to end.
    pipe = os.fdopen(os.dup(0), "rb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    orders: queue.SimpleQueue[tuple[bytes, float]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, orders), daemon=True).start()
    while True:
        task, seconds = orders.get()
        with Path(os.devnull).open("w") as nowhere:
            # This ends the process even if the server dies while C code blocks `_listen`.
            faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=nowhere)
            _run(task, reports)
            faulthandler.cancel_dump_traceback_later()


def _listen(pipe: BinaryIO, orders: "queue.SimpleQueue[tuple[bytes, float]]") -> None:
    """Read tasks and their time limits from the server's `pipe`, and put them on `orders`.

    Exit the process when the pipe closes, as it does if the server dies.
    """
    try:
        while True:
            orders.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _run(pickled_task: bytes, reports: BinaryIO) -> None:
    """Run one pickled task, and write its progress and outcome to the pipe `reports`.

    The server reads each report as a pickled pair. Any number of ("progress", fraction) come first.
    The last report is ("done", result), ("refused", error) if the task's input was bad, or
    ("crashed", traceback).
    """
    last_report = 0.0

    def send(kind: str, value: object) -> None:
        try:
            reports.write(pickle.dumps((kind, value)))
            reports.flush()
        except OSError:
            os._exit(0)

    def progress(fraction: float) -> None:
        nonlocal last_report
        if (now := time.monotonic()) - last_report >= PROGRESS_SECONDS:
            last_report = now
            send("progress", min(1.0, max(0.0, float(fraction))))

    try:
        task: Task = pickle.loads(pickled_task)
        send("done", pack(task(progress)))
    except InputError as error:
        send("refused", error)
    except Exception:
        send("crashed", traceback.format_exc())


if __name__ == "__main__":
    main()
