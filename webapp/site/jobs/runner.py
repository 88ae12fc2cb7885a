"""Starting, following and stopping jobs."""

import json
import pickle
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from webapp.core.errors import InputError
from webapp.site.errors import Forbidden, NotFound, TooOften
from webapp.site.installation import Site
from webapp.site.jobs import store
from webapp.site.jobs.process import in_background
from webapp.site.jobs.store import JobState, StoredJob
from webapp.site.jobs.supervisor import fail, stored_error, supervise
from webapp.site.jobs.task import Task
from webapp.site.visitor import Visitor

MAX_RUNNING = 2  # on all servers together
DEFAULT_SECONDS = 90
SILENT_SECONDS = 15  # after which a job's server is taken for dead
KEPT_SECONDS = 24 * 3600
KEPT_JOBS = 200
KEPT_BYTES = 100_000_000


class Busy(TooOften):
    """Every place for heavy work is taken."""


@dataclass(frozen=True)
class Job:
    id: str
    state: JobState
    progress: float = 0.0
    params: Any = None
    result: Any = None  # as JSON gives it back
    error: InputError | None = None
    files: tuple[str, ...] = ()


def start(
    site: Site,
    visitor: Visitor,
    kind: str,
    task: Task,
    params: Mapping[str, object] | None = None,
    seconds: float = DEFAULT_SECONDS,
    reuse: bool = False,
) -> str:
    """Run `task(progress)` in a worker process and return the job's id at once, or raise Busy.

    It replaces the visitor's running job of this kind. With `reuse`, `params` must settle the
    result: then a kept job that has the same ones is returned and nothing runs.
    """
    pickled_task = pickle.dumps(task)
    params_json = json.dumps(params or {}, sort_keys=True)
    job = StoredJob(secrets.token_hex(12), kind, visitor.player, params_json, site.now())
    with site.database.write() as connection:
        store.sweep(connection, site.now() - KEPT_SECONDS, KEPT_JOBS, KEPT_BYTES)
        if reuse and (done := store.find_done(connection, kind, params_json)):
            return done
        running = store.running(connection, since=site.now() - SILENT_SECONDS)
        own = [other for other in running if (other.kind, other.player) == (kind, job.player)]
        if reuse and own and own[0].params == params_json:
            return own[0].id
        if len(running) - len(own) >= MAX_RUNNING:
            raise Busy("The lab is busy with other calculations. Please try again in a moment.")
        for older in own:
            fail(site, connection, older.id, InputError("A newer calculation took its place."))
        store.insert(connection, job)
    in_background(supervise, site, job.id, pickled_task, seconds)
    return job.id


def find(site: Site, job_id: str, kind: str | None = None) -> Job:
    """The job as it stands. One that is gone, or of another kind, comes back as failed."""
    with site.database.read() as connection:
        job = store.load(connection, job_id)
        if job is None or kind not in (None, job.kind):
            gone = NotFound("That result is no longer kept. Run it again.")
            return Job("gone", JobState.FAILED, error=gone)
        params = json.loads(job.params)
        if job.state == JobState.DONE:
            files = tuple(store.file_names(connection, job.id))
            return Job(job.id, JobState.DONE, 1.0, params, json.loads(job.outcome), files=files)
    if job.state == JobState.FAILED:
        return Job(job.id, JobState.FAILED, job.progress, params, error=stored_error(job.outcome))
    if job.touched_at < site.now() - SILENT_SECONDS:
        lost = InputError("The calculation was interrupted on the server. Run it again.")
        return Job(job.id, JobState.FAILED, job.progress, params, error=lost)
    return Job(job.id, JobState.RUNNING, job.progress, params)


def stop(site: Site, visitor: Visitor, job_id: str) -> None:
    """Whichever server runs the job sees this at its next heartbeat and ends the worker."""
    with site.database.quick_write() as connection:
        job = store.load(connection, job_id)
        if job and job.player != visitor.player:
            raise Forbidden("Only whoever started a calculation can stop it.")
        fail(site, connection, job_id, InputError("The calculation was stopped."))


def download(site: Site, job_id: str, name: str) -> bytes:
    with site.database.read() as connection:
        content = store.load_file(connection, job_id, name)
    if content is None:
        raise NotFound("That result is no longer kept. Run it again.")
    return content
