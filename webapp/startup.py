"""Opening an installation, for the server and for every command."""

import sys
import time
from collections.abc import Callable

from webapp.db import files, migrate
from webapp.features import FEATURES
from webapp.rosters import service as rosters
from webapp.settings import Settings
from webapp.site.installation import Site, naming_the_database
from webapp.site.secret import SECRET_FILE, load_secret

_LOST_DATABASE = (
    "{} was missing, although this home folder has been used before, so a new site begins. "
    "To get the old one back, stop Inkmatch and run “inkmatch restore BACKUP”."
)
_LOST_SECRET = (
    "The secret {} is missing, so a new one is made: players will not find their games, streaks "
    "or tournaments. To undo this, stop Inkmatch and put the old file back, set "
    "INKMATCH_SECRET_KEY to the old key, or run “inkmatch restore BACKUP”."
)


def open_site(
    settings: Settings, clock: Callable[[], float] = time.time, *, check: bool = False
) -> Site:
    """Open an installation, migrating and seeding it first if need be.

    With `check`, a damaged or read-only database is refused now rather than at its first use.
    """
    site = Site(settings, clock)
    site.features = FEATURES
    secret_file = settings.home / SECRET_FILE
    # A new site gets its file, its secret and its tables in that order, and each is looked for
    # after the next: a server that starts beside another never mistakes a new part for a lost one.
    with naming_the_database(site):
        if site.database.path:
            files.check_version()
            files.refuse_if_emptied(site.database.path)
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        had_secret = secret_file.exists()
        if site.database.path and not site.database.path.exists():
            files.create(site.database.path)
            if had_secret:
                _warn(_LOST_DATABASE.format(site.database))
        if check:
            migrate.check_integrity(site.database)
        with site.database.snapshot() as connection:
            had_tables = migrate.schema_of(connection) is not None
        if check and had_tables:
            migrate.check_writable(site.database)
    if had_tables and not (settings.secret_key or secret_file.exists()):
        _warn(_LOST_SECRET.format(secret_file))
    site.secret = load_secret(settings)
    with naming_the_database(site):
        migrate.prepare(site.database, site.now())
        rosters.seed_if_empty(site)
    return site


def _warn(message: str) -> None:
    print(f"Warning: {message}", file=sys.stderr, flush=True)
