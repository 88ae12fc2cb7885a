"""Keep the database from growing with games that nobody plays."""

from webapp.services.site import Site
from webapp.store import counters, games
from webapp.store.database import Connection
from webapp.store.games import Status

DAY = 86400
UNTOUCHED_KEPT = 5000
SWEEP_EVERY = 50  # new games


def after_new_game(site: Site, connection: Connection) -> None:
    """New games pay for the sweeping, so it needs no timer and keeps pace with any traffic."""
    now = site.now()
    count, _ = counters.add_one(connection, "sweep", now, DAY)
    if count % SWEEP_EVERY != 1:
        return
    idle_since = now - site.settings.abandoned_days * DAY
    crowded_out = games.untouched_cutoff(connection, UNTOUCHED_KEPT) or 0
    games.delete_idle(connection, Status.DEALT, max(idle_since, crowded_out))
    games.delete_idle(connection, Status.PLAYING, idle_since)
    counters.delete_expired(connection, now)
