"""The database tables of jobs and their files, which let any server report on any job.

While a job waits or runs, its server regularly updates `touched_at`. This is the job's heartbeat.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum, auto

import sqlalchemy as sa

from webapp.db.database import Connection
from webapp.db.player_rows import before_erase, erased_player, holds_player
from webapp.db.schema import metadata

jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("player", sa.Text, nullable=False),
    sa.Column("params", sa.Text, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("progress", sa.Double, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("touched_at", sa.Double, nullable=False),
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("ticket", sa.Integer, nullable=False, server_default="0"),  # the order of the queue
    sa.Column("shared", sa.Boolean, nullable=False, server_default=sa.false()),
)
holds_player(jobs.c.player, export=("kind", "params", "state", "touched_at"))
job_files = sa.Table(
    "job_files",
    metadata,
    sa.Column("job_id", sa.Text, sa.ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)


class JobState(StrEnum):
    RUNNING = auto()  # or waiting in the queue
    DONE = auto()
    FAILED = auto()


_RUNNING = jobs.c.state == JobState.RUNNING


@dataclass(frozen=True)
class StoredJob:
    id: str
    kind: str
    player: str
    params: str  # JSON
    touched_at: float  # while it runs, the time of its server's latest heartbeat
    state: str = JobState.RUNNING
    progress: float = 0.0
    size: int = 0  # bytes of the outcome and the files
    outcome: str = "null"  # JSON: the result, or the error
    ticket: int = 0
    shared: bool = False  # other visitors wait for it too, so its starter may not stop it


def insert(connection: Connection, job: StoredJob) -> None:
    connection.execute(jobs.insert().values(asdict(job)))


def load(connection: Connection, job_id: str) -> StoredJob | None:
    row = connection.execute(jobs.select().where(jobs.c.id == job_id)).mappings().first()
    return StoredJob(**row) if row else None


def running(connection: Connection, since: float) -> list[StoredJob]:
    """Return the running or waiting jobs whose last heartbeat was at or after the time `since`.

    A server regularly updates a timestamp on each of its jobs, so this leaves out the jobs of a
    server that has died.
    """
    rows = connection.execute(jobs.select().where(_RUNNING, jobs.c.touched_at >= since))
    return [StoredJob(**row) for row in rows.mappings()]


def count_ahead(connection: Connection, ticket: int, since: float) -> int:
    """Count the running or waiting jobs that are ahead of a given job in the queue.

    Jobs are queued in the order of their ticket numbers, and `ticket` is the given job's.
    A job counts only if its server has updated it at or after the time `since`, which
    leaves out the jobs of a server that has died.
    """
    ahead = sa.select(sa.func.count()).where(_RUNNING, jobs.c.touched_at >= since)
    return connection.scalar(ahead.where(jobs.c.ticket < ticket)) or 0


def share(connection: Connection, job_id: str) -> None:
    connection.execute(jobs.update().where(jobs.c.id == job_id).values(shared=True))


def find_done(connection: Connection, kind: str, params: str) -> str | None:
    alike = sa.and_(jobs.c.kind == kind, jobs.c.params == params, jobs.c.state == JobState.DONE)
    job_id: str | None = connection.scalar(sa.select(jobs.c.id).where(alike).limit(1))
    return job_id


def update_running(connection: Connection, job_id: str, now: float, **values: object) -> bool:
    """Set the columns in `values` on an unfinished job, and record that it is alive at `now`.

    Return False if the job has ended or no longer exists.
    """
    update = jobs.update().where(jobs.c.id == job_id, _RUNNING).values(touched_at=now, **values)
    return connection.execute(update).rowcount == 1


def add_files(connection: Connection, job_id: str, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        connection.execute(job_files.insert().values(job_id=job_id, name=name, content=content))


def file_names(connection: Connection, job_id: str) -> list[str]:
    names = sa.select(job_files.c.name).where(job_files.c.job_id == job_id)
    return sorted(connection.scalars(names))


def load_file(connection: Connection, job_id: str, name: str) -> bytes | None:
    wanted = sa.and_(job_files.c.job_id == job_id, job_files.c.name == name)
    content: bytes | None = connection.scalar(sa.select(job_files.c.content).where(wanted))
    return content


def sweep(connection: Connection, before: float, most_jobs: int, most_bytes: int) -> None:
    """Delete the jobs that were last updated before the time `before`.

    Then delete the oldest ended jobs, until at most `most_jobs` of them remain and their results
    take at most `most_bytes`.
    """
    connection.execute(jobs.delete().where(jobs.c.touched_at < before))
    newest_first = sa.select(jobs.c.id, jobs.c.size).where(~_RUNNING).order_by(-jobs.c.touched_at)
    total, doomed = 0, []
    for count, (job_id, size) in enumerate(connection.execute(newest_first).all(), 1):
        total += size
        if count > most_jobs or total > most_bytes:
            doomed.append(job_id)
    if doomed:
        connection.execute(jobs.delete().where(jobs.c.id.in_(doomed)))


@before_erase
def _keep_shared_jobs(connection: Connection, player: str) -> None:
    """Keep a player's shared jobs from being deleted when the player is erased.

    A job is shared if other visitors have asked for it too. The player's id in each such
    job is replaced with an anonymous id.
    """
    shared = jobs.update().where(jobs.c.player == player, jobs.c.shared)
    connection.execute(shared.values(player=erased_player(jobs.c.id)))
