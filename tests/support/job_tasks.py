"""For tests of jobs: patience, and tasks that a worker process can import."""

import os
import time

import numpy as np
import psutil

from webapp.core.errors import InputError
from webapp.site.jobs.task import WithFiles


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def describe_worker(progress):
    os.write(1, b"solvers print to standard output\n")
    return {"pid": os.getpid(), "nice": psutil.Process().nice(), "squares": np.arange(3) ** 2}


def read_standard_input(progress):
    return os.read(0, 1).decode()


def make_file(content, progress):
    return WithFiles({"bytes": len(content)}, {"worlds.csv": content})


def make_huge_file(progress):
    return WithFiles(None, {"huge.csv": bytes(26_000_000)})


def stall(progress):
    progress(0.25)
    time.sleep(60)


def refuse(progress):
    raise InputError("Ask for %(low)s to %(high)s deals.", field="deals", low=1, high=2)


def divide_by_zero(progress):
    return 1 / 0


def die(progress):
    os._exit(1)
