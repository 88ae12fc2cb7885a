"""Backing up while serving, and the way back."""

import secrets
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp.core.errors import InputError, WordedError
from webapp.db import files, migrate
from webapp.db.failures import DAMAGED
from webapp.site.backup import store
from webapp.site.backup.scratch import writing_in
from webapp.site.installation import Site, naming_the_database
from webapp.site.secret import SECRET_FILE, generated_secret, write_secret


@dataclass(frozen=True)
class Saved:
    rows: dict[str, int]  # by table
    kept: Path | None  # an earlier backup of that name, if it seems to be another site's
    lacks_secret: bool


@dataclass(frozen=True)
class Restored:
    rows: dict[str, int]
    kept: Path | None  # what the database held before, unless there was no site
    secret_changed: bool


def back_up(site: Site, target: Path) -> Saved:
    """`site` need not have opened: a backup creates, seeds and upgrades nothing."""
    _require_site(site)
    target = target.resolve()
    earlier = _earlier_backup(site, target)
    secret, kept = generated_secret(site.settings), None
    with (
        naming_the_database(site),
        site.database.snapshot() as connection,
        store.drafted(connection, target, secret) as new,
    ):
        if earlier and _is_another_site(earlier, new):
            kept = target.replace(target.with_stem(f"{target.stem}-before-{_stamp(site)}"))
    return Saved(new.rows, kept, lacks_secret=not (secret or site.settings.secret_key))


def restore(site: Site, source: Path) -> Restored:
    """`site` need not have opened: a damaged database is the usual reason to restore."""
    home = site.settings.home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    secret = generated_secret(site.settings)
    kept = home / f"before-restore-{_stamp(site)}.db"
    with ExitStack() as stack:
        try:
            rows, saved = stack.enter_context(store.open_backup(source, home))
        except WordedError as error:
            raise InputError(
                "Cannot restore from %(path)s: %(cause)s", path=str(source), cause=error
            ) from None
        with naming_the_database(site):
            was_set_aside = _set_aside_if_unreadable(site, kept)
            must_keep = not was_set_aside and (_has_site(site) or bool(secret))
            if site.database.path and not site.database.path.exists():
                files.create(site.database.path)
            migrate.prepare(site.database, site.now())
            store.restore_rows(rows, site.database, kept if must_keep else None, secret)
    changed = bool(saved.secret) and not site.settings.secret_key and saved.secret != secret
    if changed:
        with writing_in(home):
            write_secret(home / SECRET_FILE, saved.secret, replace=True)
    return Restored(saved.rows, kept if was_set_aside or must_keep else None, changed)


def _has_site(site: Site) -> bool:
    if path := site.database.path:
        if not path.exists():
            return False
        files.refuse_if_emptied(path)
    with site.database.snapshot() as connection:
        return bool(migrate.schema_of(connection))


def _require_site(site: Site) -> None:
    with naming_the_database(site):
        if _has_site(site):
            return
    raise InputError(
        "There is no site at %(database)s, so nothing was backed up. "
        "Set INKMATCH_HOME, and INKMATCH_DATABASE_URL if you use it, as for the server.",
        database=str(site.database),
    )


def _earlier_backup(site: Site, target: Path) -> store.Summary | None:
    """Refuses a target that is anything else, or that cannot be written."""
    if not target.parent.is_dir():
        raise InputError("There is no folder %(folder)s.", folder=str(target.parent))
    if not (site.database.path and target in store.files_of(site.database.path.resolve())):
        if not target.exists() or (target.is_file() and target.stat().st_size == 0):
            return None
        if earlier := store.summary_of(target):
            return earlier
    raise InputError(
        "%(path)s is taken, and is not an earlier backup. Choose another name.", path=str(target)
    )


def _is_another_site(earlier: store.Summary, new: store.Summary) -> bool:
    has_lost_all = bool(earlier.rows.get("games")) and not new.rows.get("games")
    return has_lost_all or earlier.secret != new.secret


def _stamp(site: Site) -> str:
    return f"{datetime.fromtimestamp(site.now(), UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def _set_aside_if_unreadable(site: Site, kept: Path) -> bool:
    path = site.database.path
    if not (path and path.exists() and (files.is_emptied(path) or _is_unreadable(site))):
        return False
    site.database.close()
    store.set_aside(path, kept)
    return True


def _is_unreadable(site: Site) -> bool:
    try:
        migrate.check_integrity(site.database)
        with site.database.snapshot() as connection:
            migrate.schema_of(connection)
    except WordedError as error:
        if isinstance(error, migrate.NewerSchema) or error.template == DAMAGED:
            return True
        raise
    return False
