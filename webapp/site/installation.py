"""One installation of Inkmatch: its settings, database, clock and secret."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from webapp.core.errors import InputError, WordedError
from webapp.db.database import Database
from webapp.settings import Settings

DATABASE_FILE = "inkmatch.db"


class Site:
    """The first argument of every service function. `startup.open_site` makes one ready to use."""

    features: Sequence[Any]  # the game's, set by `open_site`; see `webapp/features.py`

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.settings = settings
        self.now = clock  # seconds since 1970, UTC
        place = settings.database_url or settings.home / DATABASE_FILE
        self.database = Database(place, settings.wait_seconds)
        self.secret = ""


@contextmanager
def naming_the_database(site: Site) -> Iterator[None]:
    """Reword an error in the block for the operator, adding the database's name and the cause."""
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
