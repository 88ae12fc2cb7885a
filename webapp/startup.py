"""Opening an installation, for the server and for every command."""

import time
from collections.abc import Callable

from webapp.db import migrate
from webapp.rosters import service as rosters
from webapp.settings import Settings
from webapp.site.installation import Site, naming_the_database
from webapp.site.secret import load_secret


def open_site(
    settings: Settings, clock: Callable[[], float] = time.time, *, check: bool = False
) -> Site:
    """Open an installation, migrating and seeding it first if need be.

    With `check`, a damaged or read-only database is refused now rather than at its first use.
    """
    site = Site(settings, clock)
    with naming_the_database(site):
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if site.database.path and not site.database.path.exists():
            site.database.path.touch(mode=0o600)  # it will hold secret links
        if check:
            migrate.check_integrity(site.database)
        migrate.prepare(site.database, site.now())
        rosters.seed_if_empty(site)
        if check:
            migrate.check_writable(site.database)
    site.secret = load_secret(settings)
    return site
