"""Keep the database from growing with games that nobody plays."""

from webapp.db.database import Connection
from webapp.play.games import store
from webapp.play.games.store import Status
from webapp.play.games.tallies import service as tallies
from webapp.site.installation import Site
from webapp.site.limits import store as limits_store

DAY = 86400
UNTOUCHED_KEPT = 5000
SWEEP_EVERY = 50  # new games


def after_new_game(site: Site, connection: Connection) -> None:
    """New games pay for the sweeping, so it needs no timer and keeps pace with any traffic."""
    now = site.now()
    count, _ = limits_store.add(connection, "sweep", now, DAY)
    if count % SWEEP_EVERY != 1:
        return
    idle_since = now - site.settings.abandoned_days * DAY
    tallies.count_batch(connection, now)
    store.delete_surplus(connection, UNTOUCHED_KEPT)
    store.delete_idle(connection, Status.DEALT, idle_since)
    store.delete_idle(connection, Status.PLAYING, idle_since)
    limits_store.delete_expired(connection, now)
