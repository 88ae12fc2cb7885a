"""Starts and finds the worlds lab's background jobs.

Each job works on the worlds that fit a visitor's grid. It counts and samples them,
compares the speed and accuracy of the sampling methods, or exports samples as a file.

A job starts only once the cheap checks of its input have passed.
"""

import json
import secrets
import threading
from functools import cache, lru_cache, partial

from webapp.core.errors import InputError
from webapp.labs.worlds import presets, tasks
from webapp.labs.worlds.grid import Setup
from webapp.site.installation import Site
from webapp.site.jobs import runner
from webapp.site.jobs.store import JobState
from webapp.site.jobs.task import pack
from webapp.site.visitor import Visitor

SURVEY, COMPARISON, EXPORT = "worlds-survey", "worlds-comparison", "worlds-export"
EXPORTED_WORLDS = range(1, 100_001)
MAX_EXPORTED_CELLS = 3_000_000
GLANCED_CARDS = 12  # up to this many, the tables are small whatever the facts

_glancing = threading.Lock()  # so that a preset opened by many at once is computed once


def new_seed() -> int:
    return secrets.randbelow(1_000_000)


def glance(setup: Setup) -> runner.Job | None:
    """Compute the worlds lab's results for a simple grid at once, without a background job.

    `setup` holds the numbers from the grid. A grid is simple if it has at most
    `GLANCED_CARDS` cards or is one of the lab's built-in examples. Return None for any
    other grid.

    The results include sample worlds and the probabilities of what each hand holds. They
    are wrapped in a finished `Job`, so that callers can treat them like any job's results.
    """
    if sum(setup.rows) > GLANCED_CARDS and setup not in _preset_setups():
        return None
    with _glancing:
        return _glance(json.dumps(vars(setup)))


@cache
def _preset_setups() -> list[Setup]:
    return [grid.read() for grid in presets.fixed_presets(str).values()]


@lru_cache(maxsize=64)
def _glance(setup: str) -> runner.Job:
    survey = tasks.glance(Setup(**json.loads(setup)))
    return runner.Job("glance", JobState.DONE, result=json.loads(pack(survey).json))


def start_survey(site: Site, visitor: Visitor, setup: Setup) -> str:
    """Start a job that counts and samples the worlds that fit `setup`, and return the job's id.

    `setup` holds the numbers from the visitor's grid. If a recent job had the same `setup`,
    return that job's id and start nothing.
    """
    task = partial(tasks.survey, setup)
    return runner.start(site, visitor, SURVEY, task, vars(setup), reuse=True)


def start_comparison(site: Site, visitor: Visitor, setup: Setup, with_facts: bool) -> str:
    task = partial(tasks.compare, setup if with_facts else setup.totals_alone(), new_seed())
    return runner.start(site, visitor, COMPARISON, task, vars(setup) | {"with_facts": with_facts})


def most_exported(setup: Setup) -> int:
    most = min(EXPORTED_WORLDS[-1], MAX_EXPORTED_CELLS // (len(setup.rows) * len(setup.cols)))
    return most - most % 1_000


def start_export(site: Site, visitor: Visitor, setup: Setup, order: tasks.Order) -> str:
    if order.count > (most := most_exported(setup)):
        raise InputError("Ask for 1 to %(most)s worlds.", most=f"{most:,}", field="count")
    setup.worlds().sample(0, order.method)  # refuses a method that does not apply
    task = partial(tasks.export, setup, order)
    return runner.start(site, visitor, EXPORT, task, vars(setup) | {"order": vars(order)})


def find_for(site: Site, job_id: str, kind: str, setup: Setup) -> runner.Job | None:
    """Return the job `job_id`, or None if that job was run for a different grid.

    `setup` holds the numbers from the grid that the caller wants results for. `kind` is the
    expected type of job: `SURVEY`, `COMPARISON` or `EXPORT`.

    If the job no longer exists or is of another type, return a failed job. Its error says
    that the result is no longer kept.
    """
    job = runner.find(site, job_id, kind)
    if job.params and any(job.params[name] != value for name, value in vars(setup).items()):
        return None
    return job
