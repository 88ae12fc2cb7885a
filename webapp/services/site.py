"""One installation: its settings, database and clock. Every use case takes it first."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from webapp.core.errors import InputError, WordedError
from webapp.game.graph import RosterGraph
from webapp.services.secret import load_secret
from webapp.settings import Settings
from webapp.store import migrate, rosters
from webapp.store.database import Database

DATABASE_FILE = "inkmatch.db"


class Site:
    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.settings = settings
        self.now = clock  # seconds since 1970, UTC
        self.database = Database(settings.database_url or settings.home / DATABASE_FILE)
        self.secret = ""
        # A revision never changes, so its graph is safe to keep in each process.
        self.graph = lru_cache(maxsize=32)(self._load_graph)

    def _load_graph(self, revision_id: str) -> RosterGraph:
        with self.database.read() as connection:
            return RosterGraph(rosters.load_revision(connection, revision_id))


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
        if check:
            migrate.check_writable(site.database)
    site.secret = load_secret(settings)
    return site


@contextmanager
def naming_the_database(site: Site) -> Iterator[None]:
    """For operators: say which database refused, and what its driver said."""
    try:
        yield
    except WordedError as error:
        site.database.close()
        said = str(error.__cause__ or "").strip().partition("\n")[0]
        raise InputError(
            "Cannot use %(database)s: %(cause)s",
            database=str(site.database),
            cause=f"{error} ({said})" if said else str(error),
        ) from None
