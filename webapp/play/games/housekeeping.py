"""Periodically deletes abandoned games, so that the database does not keep growing."""

from weakref import WeakKeyDictionary

from webapp.db.database import Connection, try_lock
from webapp.play.games import store
from webapp.play.games.store import Status
from webapp.play.games.tallies import service as tallies
from webapp.site.installation import Site
from webapp.site.limits import store as limits_store

DAY = 86400
UNTOUCHED_KEPT = 5000
SWEEP_EVERY = 50  # new games

# For each site: its new games since the last sweep, and the time of that sweep. Each process keeps
# its own count, since a shared row would make every new game wait for one host that has frozen.
_since_sweep: WeakKeyDictionary[Site, tuple[int, float]] = WeakKeyDictionary()


def after_new_game(site: Site, connection: Connection) -> None:
    """Count a newly created game, and clean up the database if a clean-up is due.

    The clean-up deletes abandoned games and expired rate-limit records. It is due on the
    first call in a process. After that it is due every `SWEEP_EVERY` games or after a day,
    whichever comes first. It is skipped if another server is already cleaning up.
    """
    now = site.now()
    count, swept_at = _since_sweep.get(site, (SWEEP_EVERY, now))
    # New games trigger the clean-up, so it needs no timer and keeps pace with any traffic.
    is_due = count >= SWEEP_EVERY or now - swept_at >= DAY
    _since_sweep[site] = (1, now) if is_due else (count + 1, swept_at)
    if not (is_due and try_lock(connection, "sweep")):
        return
    idle_since = now - site.settings.abandoned_days * DAY
    tallies.count_batch(connection)
    store.delete_surplus(connection, UNTOUCHED_KEPT)
    store.delete_idle(connection, Status.DEALT, idle_since)
    store.delete_idle(connection, Status.PLAYING, idle_since)
    limits_store.delete_expired(connection, now)
