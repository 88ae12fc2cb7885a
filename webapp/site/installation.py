"""One installation of Inkmatch: its settings, database, clock and secret."""

import os
import secrets
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from webapp.core.errors import InputError, WordedError
from webapp.db.database import Database
from webapp.db.files import sync_folder
from webapp.settings import Settings

DATABASE_FILE = "inkmatch.db"

SECRET_FILE = "secret"


class Site:
    """One installation's settings, database, clock and secret key.

    It is the first argument of every service function. `startup.open_site` makes one ready to use.
    """

    features: Sequence[Any]  # the game's, set by `open_site`; see `webapp/features.py`

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.settings = settings
        self.now = clock  # seconds since 1970, UTC
        place = settings.database_url or settings.home / DATABASE_FILE
        self.database = Database(place, settings.wait_seconds)
        self.secret = ""


@contextmanager
def naming_the_database(site: Site) -> Iterator[None]:
    """Add the database's name to any `WordedError` raised in the `with` block.

    A `WordedError` is an error whose message is written for people. When one is raised, close
    the database and raise an `InputError` that reads "Cannot use <database>: <message>".
    In every other case the database stays open, and errors pass through unchanged.
    """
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


def existing_secret(settings: Settings) -> str:
    """Return the site's secret key, or "" if it has none yet.

    A key given in the settings is preferred. Otherwise the key that the site generated for itself
    is read from its file in the folder `settings.home`.
    """
    return settings.secret_key or generated_secret(settings)


def generated_secret(settings: Settings) -> str:
    """Read the secret key that the site generated for itself, from its file in `settings.home`.

    Return "" if there is no such file, or if the `secret_key` setting supplies a key instead.
    """
    path = settings.home / SECRET_FILE
    if settings.secret_key or not path.exists():
        return ""
    return path.read_text(encoding="utf-8", errors="replace").strip()


def create_secret(settings: Settings) -> str:
    """Generate the site's secret key, save it in the folder `settings.home`, and return it.

    If another server has just saved a key there, keep that key and return it instead.
    """
    path = settings.home / SECRET_FILE
    is_emptied = path.exists() and not generated_secret(settings)
    write_secret(path, secrets.token_hex(32), replace=is_emptied)
    return generated_secret(settings)


def write_secret(path: Path, secret: str, *, replace: bool) -> None:
    """Write `secret` to `path` atomically. An existing file is kept unless `replace` is true."""
    handle, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(secret)
            file.flush()
            os.fsync(handle)
        if not replace:
            try:
                path.hardlink_to(draft)
            except OSError:  # another server was first, or this file system has no links
                replace = not path.exists()
        if replace:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)
