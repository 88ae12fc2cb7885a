"""The queue. A job runs once fewer than MAX_RUNNING live jobs hold an earlier ticket."""

import time
from contextlib import suppress

from webapp.db.database import Connection
from webapp.db.failures import Unavailable
from webapp.site.installation import Site
from webapp.site.jobs import store
from webapp.site.jobs.store import StoredJob

MAX_RUNNING = 2  # on all servers together
MAX_WAITING = 30
SILENT_SECONDS = 15  # without a heartbeat, after which a job counts as interrupted

_SECONDS_PER_PLACE = 0.25  # the further back a job is, the less often it checks its place
_LONGEST_PAUSE = 3


def place_of(site: Site, connection: Connection, job: StoredJob) -> int:
    """Return the job's place in the queue: 1 if it runs next, and 0 if it may run now."""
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
