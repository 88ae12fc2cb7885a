"""Backing up while serving, and the way back."""

import secrets
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp.core.errors import InputError, WordedError
from webapp.db import migrate
from webapp.db.failures import DAMAGED
from webapp.site.backup import store
from webapp.site.installation import Site, naming_the_database
from webapp.site.secret import SECRET_FILE, load_secret, write_secret


@dataclass(frozen=True)
class Restored:
    kept: Path  # what the database held before
    secret_changed: bool


def back_up(site: Site, target: Path) -> None:
    target = target.resolve()
    if not target.parent.is_dir():
        raise InputError("There is no folder %(folder)s.", folder=str(target.parent))
    is_empty = target.is_file() and target.stat().st_size == 0
    if target == site.database.path or (
        target.exists() and not is_empty and not store.is_backup(target)
    ):
        raise InputError(
            "%(path)s exists and is not an earlier backup. Choose another name.", path=str(target)
        )
    with site.database.snapshot() as connection:
        store.write_backup(connection, target, _generated_secret(site))


def restore(site: Site, source: Path) -> Restored:
    """`site` need not have opened: a damaged database is the usual reason to restore."""
    home = site.settings.home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    site.secret = load_secret(site.settings)
    moment = datetime.fromtimestamp(site.now(), UTC).strftime("%Y%m%d-%H%M%S")
    kept = home / f"before-restore-{moment}-{secrets.token_hex(2)}.db"
    with ExitStack() as stack:
        try:
            saved, secret = stack.enter_context(store.open_backup(source, home))
        except WordedError as error:
            raise InputError(
                "Cannot restore from %(path)s: %(cause)s", path=str(source), cause=error
            ) from None
        with naming_the_database(site):
            was_set_aside = _prepare_or_set_aside(site, kept)
            # After setting a file aside there is only a fresh database, not worth keeping.
            keep_at = None if was_set_aside else kept
            store.restore_rows(saved, site.database, keep_at, _generated_secret(site))
    changed = bool(secret) and not site.settings.secret_key and secret != site.secret
    if changed:
        write_secret(home / SECRET_FILE, secret, replace=True)
    return Restored(kept, changed)


def _prepare_or_set_aside(site: Site, kept: Path) -> bool:
    try:
        migrate.check_integrity(site.database)
        migrate.prepare(site.database, site.now())
    except WordedError as error:
        unreadable = isinstance(error, migrate.NewerSchema) or error.template == DAMAGED
        if not (unreadable and site.database.path):
            raise
        site.database.close()
        store.set_aside(site.database.path, kept)
        migrate.prepare(site.database, site.now())
        return True
    return False


def _generated_secret(site: Site) -> str:
    """A secret that the operator configured is theirs to keep, and stays out of the file."""
    return "" if site.settings.secret_key else site.secret
