"""The functions with which pages queue a job, check its progress, stop it and fetch its files."""

import json
import pickle
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from webapp.core.errors import InputError
from webapp.site.errors import Conflict, Forbidden, NotFound, TooOften
from webapp.site.installation import Site
from webapp.site.jobs import store
from webapp.site.jobs.process import in_background
from webapp.site.jobs.store import JobState, StoredJob
from webapp.site.jobs.supervisor import (
    MAX_RUNNING,
    MAX_WAITING,
    SILENT_SECONDS,
    fail,
    place_of,
    stored_error,
    supervise,
)
from webapp.site.jobs.task import Task
from webapp.site.visitor import Visitor

DEFAULT_SECONDS = 90
KEPT_SECONDS = 24 * 3600
KEPT_JOBS = 200
KEPT_BYTES = 100_000_000


class Busy(TooOften):
    """The error raised when a job cannot be accepted because the queue of jobs is full."""


@dataclass(frozen=True)
class Job:
    """A job's state and result, as pages show it."""

    id: str
    state: JobState
    progress: float = 0.0
    params: Any = None
    result: Any = None  # as JSON gives it back
    error: InputError | None = None
    files: tuple[str, ...] = ()
    place: int = 0  # in the queue, while it waits
    owner: str | None = None  # the player who may stop it


def start(
    site: Site,
    visitor: Visitor,
    kind: str,
    task: Task,
    params: Mapping[str, object] | None = None,
    seconds: float = DEFAULT_SECONDS,
    reuse: bool = False,
) -> str:
    """Queue `task` to run in a worker process, and return the job's id without waiting for it.

    `task` is called with one argument: a function for reporting its progress, from 0
    to 1. `seconds` is its time limit. `kind` names the type of calculation, and
    `params` describes its inputs. Raise Busy if the queue is full.

    Two jobs are duplicates if they have the same `kind` and `params`. In these cases,
    return a duplicate's id and queue nothing:

    - The duplicate is still queued or running, and `params` is not empty.
    - The duplicate has succeeded, and `reuse` is true. Set `reuse` only if the same
      `params` always give the same result.

    Queuing a new job stops the visitor's earlier jobs of this `kind`, unless other
    players are waiting for them too.
    """
    pickled_task = pickle.dumps(task)
    params_json = json.dumps(params or {}, sort_keys=True)
    with site.database.write() as connection:
        store.sweep(connection, site.now() - KEPT_SECONDS, KEPT_JOBS, KEPT_BYTES)
        if reuse and (done := store.find_done(connection, kind, params_json)):
            return done
        live = store.running(connection, since=site.now() - SILENT_SECONDS)
        alike = [other for other in live if other.kind == kind]
        if params and (same := next((j for j in alike if j.params == params_json), None)):
            if same.player != visitor.player:
                store.share(connection, same.id)
            return same.id
        own = [other for other in alike if other.player == visitor.player and not other.shared]
        if len(live) - len(own) >= MAX_RUNNING + MAX_WAITING:
            raise Busy("The lab’s queue is full. Please try again in a moment.")
        for older in own:
            fail(site, connection, older.id, InputError("A newer calculation took its place."))
        ticket = max((other.ticket for other in live), default=0) + 1
        job_id = secrets.token_hex(12)
        job = StoredJob(job_id, kind, visitor.player, params_json, site.now(), ticket=ticket)
        store.insert(connection, job)
    in_background(supervise, site, job, pickled_task, seconds)
    return job.id


def find(site: Site, job_id: str, kind: str | None = None) -> Job:
    """Return a job's current state, with its progress and its result or error.

    `kind`, if given, is the type of job that the caller expects. If the job no longer exists or is
    of another type, return a failed job whose error says that the result is no longer kept.
    """
    with site.database.read() as connection:
        job = store.load(connection, job_id)
        if job is None or kind not in (None, job.kind):
            gone = NotFound("That result is no longer kept. Run it again.")
            return Job("gone", JobState.FAILED, error=gone)
        params = json.loads(job.params)
        if job.state == JobState.DONE:
            files = tuple(store.file_names(connection, job.id))
            return Job(job.id, JobState.DONE, 1.0, params, json.loads(job.outcome), files=files)
        place = place_of(site, connection, job)
    if job.state == JobState.FAILED:
        return Job(job.id, JobState.FAILED, job.progress, params, error=stored_error(job.outcome))
    if job.touched_at < site.now() - SILENT_SECONDS:
        lost = InputError("The calculation was interrupted on the server. Run it again.")
        return Job(job.id, JobState.FAILED, job.progress, params, error=lost)
    owner = None if job.shared else job.player
    return Job(job.id, JobState.RUNNING, job.progress, params, place=place, owner=owner)


def stop(site: Site, visitor: Visitor, job_id: str) -> None:
    """Stop a job that the visitor started, by marking it as failed in the database.

    The server that is running the job notices shortly, and ends it. Raise `Forbidden` if
    another player started the job, and `Conflict` if others are waiting for its result.
    """
    with site.database.quick_write() as connection:
        job = store.load(connection, job_id)
        if job and job.player != visitor.player:
            raise Forbidden("Only whoever started a calculation can stop it.")
        if job and job.shared and job.state == JobState.RUNNING:
            raise Conflict("Others are waiting for the same calculation, so it goes on.")
        fail(site, connection, job_id, InputError("The calculation was stopped."))


def download(site: Site, job_id: str, name: str) -> bytes:
    """Return a file that a job produced. Raise NotFound if it is no longer kept."""
    with site.database.read() as connection:
        content = store.load_file(connection, job_id, name)
    if content is None:
        raise NotFound("That result is no longer kept. Run it again.")
    return content
