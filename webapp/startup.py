"""Prepares an installation for use by the web server or a command.

It opens the installation's data folder, database and secret key, and creates them on first use.
"""

import hashlib
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.db import files, migrate
from webapp.features import FEATURES
from webapp.rosters import service as rosters
from webapp.settings import Settings
from webapp.site.installation import (
    SECRET_FILE,
    Site,
    create_secret,
    existing_secret,
    naming_the_database,
)


class Renewed(NamedTuple):
    """A report of what `start_anew` did.

    `database` is True if it created a new database, and `secret` if it created a new secret
    key. A lost SQLite database may leave journal files behind. `start_anew` renames those
    files, and `old_logs` lists their new paths.
    """

    database: bool
    secret: bool
    old_logs: list[Path]  # what remained of a lost SQLite database, under its new names


def open_site(
    settings: Settings, clock: Callable[[], float] = time.time, *, check: bool = False
) -> Site:
    """Open the installation that `settings` describes, and return it as a `Site`.

    On first use, create its data folder, database and secret key. Run any pending database
    migrations. Publish the built-in rosters if the database has no rosters.

    Raise InputError if the installation has been used before but has lost its database or
    secret key. With `check`, also raise it if the database is damaged or read-only.
    """
    site = Site(settings, clock)
    site.features = FEATURES
    # A new site gets its file, its secret, its tables and its marker in that order, and each is
    # looked for after the next. So a server that starts beside another never takes a part that
    # is still to come for a lost one.
    with naming_the_database(site):
        if site.database.path:
            files.check_version()
            files.refuse_if_emptied(site.database.path)
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        was_used = _marker(site).exists()
        if site.database.path:
            _create_file_unless_lost(site, site.database.path)
        if check:
            migrate.check_integrity(site.database)
        has_tables = migrate.has_tables(site.database)
        if was_used and not has_tables:
            raise _lost_database()
        if check and has_tables:
            migrate.check_writable(site.database)
    if has_tables and not existing_secret(settings):
        site.database.close()
        raise InputError(
            "The secret %(path)s is missing or empty, and players need it to find their games. "
            "Put the file back, set INKMATCH_SECRET_KEY to the old key, or run “inkmatch restore "
            "BACKUP”. To go on with a new secret instead, run “inkmatch start-anew”.",
            path=str(settings.home / SECRET_FILE),
        )
    site.secret = existing_secret(settings) or create_secret(settings)
    with naming_the_database(site):
        migrate.prepare(site.database, site.now())
        rosters.seed_if_empty(site)
    if settings.secret_key or not site.database.path:  # otherwise the secret is marker enough
        with suppress(OSError):  # such a site needs no writable home
            _marker(site).touch(mode=0o600)
    return site


def start_anew(settings: Settings) -> Renewed:
    """Create a new database or secret key for the site, if either one is missing.

    An existing database or key is kept. Return a record of which of the two had to be created.
    """
    site = Site(settings)
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    old_logs = []
    with closing(site.database), naming_the_database(site):
        if (path := site.database.path) and (not path.exists() or files.is_emptied(path)):
            path.unlink(missing_ok=True)
            old_logs = files.set_aside_logs(path, site.now())
            files.create(path)
        if lacks_database := not migrate.has_tables(site.database):
            _marker(site).unlink(missing_ok=True)
    if lacks_secret := not existing_secret(settings):
        create_secret(settings)
    open_site(settings).database.close()
    return Renewed(lacks_database, lacks_secret, old_logs)


def _marker(site: Site) -> Path:
    """Return the path of an empty file that marks the site's database as having been set up.

    The file is in the site's data folder, `settings.home`. If the file exists and the database has
    no tables, the database was lost and is not simply new.
    """
    digest = hashlib.sha256(str(site.database).encode()).hexdigest()[:12]
    return site.settings.home / f"database-{digest}.used"


def _create_file_unless_lost(site: Site, path: Path) -> None:
    traces = [_marker(site), site.settings.home / SECRET_FILE, *files.logs_of(path)]
    was_used = any(trace.exists() for trace in traces)
    if not path.exists():
        if was_used:
            raise _lost_database()
        files.create(path)


def _lost_database() -> InputError:
    return InputError(
        "It is missing or empty, although this home folder has been used before. Put it back, or "
        "run “inkmatch restore BACKUP”. To begin an empty site instead, run “inkmatch start-anew”."
    )
