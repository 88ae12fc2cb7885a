"""Runs a queued job, and records its progress and result.

A background thread waits for the job's turn, and then runs the job in a worker process.
Its turn comes when fewer than `MAX_RUNNING` unfinished jobs are ahead of it in the queue.

The thread regularly updates the job's database row. A job with no update for
`SILENT_SECONDS` is taken to be dead, and no longer holds up the jobs behind it.
"""

import json
import logging
import time
from contextlib import suppress

from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.db.failures import Unavailable
from webapp.site.installation import Site
from webapp.site.jobs import store
from webapp.site.jobs.process import SpareWorker, Worker
from webapp.site.jobs.store import JobState, StoredJob
from webapp.site.jobs.task import Packed

HEARTBEAT_SECONDS = 0.4

spare_worker = SpareWorker()
_log = logging.getLogger(__name__)

MAX_RUNNING = 2  # on all servers together
MAX_WAITING = 30
SILENT_SECONDS = 15  # without a heartbeat, after which a job counts as interrupted

_SECONDS_PER_PLACE = 0.25  # the further back a job is, the less often it checks its place
_LONGEST_PAUSE = 3


def supervise(site: Site, job: StoredJob, pickled_task: bytes, seconds: float) -> None:
    """Wait until a queued job may start, run it in a worker process, and store its result or error.

    `pickled_task` is the pickled function that does the job's work. It may run for at most
    `seconds`.
    """
    job_id = job.id
    try:
        outcome = _run(site, job_id, pickled_task, seconds) if await_turn(site, job) else None
    except Exception:
        _log.exception("A lab job failed")
        outcome = InputError("The calculation broke down on the server. Please try again.")
    try:
        with site.database.quick_write() as connection:
            if isinstance(outcome, InputError):
                fail(site, connection, job_id, outcome)
            elif outcome:
                done = {"state": JobState.DONE, "progress": 1, "outcome": outcome.json}
                if store.update_running(connection, job_id, site.now(), size=outcome.size, **done):
                    store.add_files(connection, job_id, outcome.files)
    except Unavailable as error:  # without a heartbeat, the job will show as interrupted
        _log.error("A lab job's result could not be saved: %s", error)


def fail(site: Site, connection: Connection, job_id: str, error: InputError) -> None:
    """Mark an unfinished job as failed, and store `error` as the reason.

    The error's message template and its values are stored separately, as JSON, so that the
    message can later be shown in the language of whoever reads it.
    """
    told = {"template": error.template, "field": error.field, "values": error.values}
    outcome = json.dumps(told, default=str)
    store.update_running(connection, job_id, site.now(), state=JobState.FAILED, outcome=outcome)


def stored_error(outcome: str) -> InputError:
    """Rebuild the InputError that a job failed with from `outcome`, its stored JSON form."""
    told = json.loads(outcome)
    return InputError(told["template"], field=told["field"], **told["values"])


def _run(site: Site, job_id: str, task: bytes, seconds: float) -> Packed | InputError | None:
    """Run a job's pickled `task` in a worker process, with a time limit of `seconds`.

    Return its result, or None if the job was stopped. If it fails or runs out of time, an
    `InputError` is returned, not raised.
    """
    worker = spare_worker.take()
    answer = None
    try:
        worker.send(task, seconds)
        answer = _await_answer(site, job_id, worker, seconds)
    except TimeoutError:
        return InputError(
            "The calculation was stopped at its limit of %(seconds)s seconds. Ask for less.",
            seconds=seconds,
        )
    finally:
        if answer is None:
            worker.stop()
        else:
            spare_worker.keep(worker)
    return answer


def _await_answer(
    site: Site, job_id: str, worker: Worker, seconds: float
) -> Packed | InputError | None:
    """Wait for `worker` to finish a job, and return the job's result or its `InputError`.

    Return None if the job is stopped first. Raise `TimeoutError` after `seconds`, and
    `RuntimeError` if the worker crashes.

    While waiting, save the job's progress to the database at regular intervals. These
    updates also tell the site's other servers that the job is still running.
    """
    started = last_beat = time.monotonic()
    progress = 0.0
    while (now := time.monotonic()) - started < seconds:
        if now - last_beat >= HEARTBEAT_SECONDS:
            last_beat = now
            # A busy database is no reason to throw the work away.
            with suppress(Unavailable), site.database.quick_write() as connection:
                if not store.update_running(connection, job_id, site.now(), progress=progress):
                    return None
        kind, value = worker.receive(HEARTBEAT_SECONDS)
        if isinstance(value, Packed | InputError):
            return value
        if kind == "crashed":
            raise RuntimeError(value)
        if kind == "progress":
            progress = value
    raise TimeoutError


def place_of(site: Site, connection: Connection, job: StoredJob) -> int:
    """Return the job's position among those waiting to run, or 0 if it need not wait.

    Position 1 means that it starts as soon as one of the running jobs ends.
    """
    ahead = store.count_ahead(connection, job.ticket, since=site.now() - SILENT_SECONDS)
    return max(0, ahead - MAX_RUNNING + 1)


def await_turn(site: Site, job: StoredJob) -> bool:
    """Sleep until the job may run. Return False if it was stopped while waiting."""
    while True:
        place = 1
        with suppress(Unavailable), site.database.quick_write() as connection:
            if not store.update_running(connection, job.id, site.now()):
                return False
            place = place_of(site, connection, job)
        if not place:
            return True
        time.sleep(min(_LONGEST_PAUSE, _SECONDS_PER_PLACE * place))
