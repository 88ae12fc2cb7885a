"""Backing up a site, which may be running, and restoring it."""

import secrets
from contextlib import ExitStack, closing
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp.core.errors import InputError, WordedError
from webapp.db import files, migrate
from webapp.db.database import Database
from webapp.db.failures import DAMAGED
from webapp.site.backup import store
from webapp.site.backup.scratch import scratch_file, writing_in
from webapp.site.installation import (
    SECRET_FILE,
    Site,
    generated_secret,
    naming_the_database,
    write_secret,
)


@dataclass(frozen=True)
class Saved:
    """The result of making a backup.

    `rows` counts the rows saved from each database table. `kept` is the new path of an earlier
    backup that was renamed instead of overwritten, if any. `lacks_secret` says that the site's key
    for signing cookies was not found, and so is not in the backup.
    """

    rows: dict[str, int]  # by table
    kept: Path | None  # an earlier backup of that name, if it seems to be another site's
    lacks_secret: bool


@dataclass(frozen=True)
class Restored:
    """The outcome of restoring a site from a backup.

    It holds the number of rows in each database table, where the replaced data was saved, and
    whether the site's secret key was replaced by the backup's.
    """

    rows: dict[str, int]
    kept: Path | None  # what the database held before, unless there was no site
    secret_changed: bool
    old_logs: list[Path]  # what remained of a removed SQLite database, under its new names


def back_up(site: Site, target: Path) -> Saved:
    """Write a backup of the site's database to the file `target`, and return a summary of it.

    The backup includes the secret key for signing cookies if the site generated that key.
    A key given in the settings is left out.

    The database is only read, so `site` can be a plain `Site(settings)`. There is no need
    to call `open_site` first.
    """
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
    """Replace the site's data with the backup in the file `source`, and return a summary.

    If the backup holds a secret key for signing cookies, that is restored too, unless the
    site's settings specify a key. The old data and key are first saved in the site's home
    folder, as `before-restore-<time>.db`.

    This works even if the site's database is damaged or missing. `open_site` refuses such
    a database, so create `site` with `Site(settings)` instead.
    """
    home = site.settings.home
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    secret = generated_secret(site.settings)
    kept = home / f"before-restore-{_stamp(site)}.db"
    old_logs = []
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
            keep_at = kept if must_keep else None
            if (path := site.database.path) and not path.exists():
                # Built apart, so that a restore that is killed leaves no empty site to go live.
                with writing_in(path.parent), scratch_file(path.parent) as draft:
                    with closing(Database(draft)) as new:
                        store.restore_rows(rows, new, keep_at, secret)
                    old_logs = files.set_aside_logs(path, site.now())
                    files.rename(draft, path)
            else:
                store.restore_rows(rows, site.database, keep_at, secret)
    changed = bool(saved.secret) and not site.settings.secret_key and saved.secret != secret
    if changed:
        with writing_in(home):
            write_secret(home / SECRET_FILE, saved.secret, replace=True)
    return Restored(saved.rows, kept if was_set_aside or must_keep else None, changed, old_logs)


def _has_site(site: Site) -> bool:
    if path := site.database.path:
        if not path.exists():
            return False
        files.refuse_if_emptied(path)
    return migrate.has_tables(site.database)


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
    """Check that a backup may be written to `target`, and describe any backup already there.

    Return that backup's row counts and secret key, or None if the file is missing or empty.

    Raise InputError if the folder does not exist, or if `target` is some other file, such
    as the site's own database. Also raise it if SQLite journal files exist for that path,
    since a restore would apply them to the backup.
    """
    if not target.parent.is_dir():
        raise InputError("There is no folder %(folder)s.", folder=str(target.parent))
    own = site.database.path and site.database.path.resolve()
    is_own_file = own and target in (own, *files.logs_of(own))
    # A restore would apply another database's log to the backup.
    if not (is_own_file or any(log.exists() for log in files.logs_of(target))):
        if not target.exists() or (target.is_file() and target.stat().st_size == 0):
            return None
        if earlier := store.summary_of(target):
            return earlier
    raise InputError(
        "%(path)s is taken, and is not an earlier backup. Choose another name.", path=str(target)
    )


def _is_another_site(earlier: store.Summary, new: store.Summary) -> bool:
    """Return whether the existing backup `earlier` seems to be of a different site from `new`.

    It seems so if the two backups hold different secret keys, or if `earlier` has games and `new`
    has none. Overwriting `earlier` with `new` would then probably destroy the other site's only
    backup.
    """
    has_lost_all = bool(earlier.rows.get("games")) and not new.rows.get("games")
    return has_lost_all or earlier.secret != new.secret


def _stamp(site: Site) -> str:
    return f"{datetime.fromtimestamp(site.now(), UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def _set_aside_if_unreadable(site: Site, kept: Path) -> bool:
    """Rename the site's SQLite file if it is empty, damaged or from a newer release.

    `kept` is the path that it is moved to. Return whether it was moved.
    """
    path = site.database.path
    if not (path and path.exists() and (files.is_emptied(path) or _is_unreadable(site))):
        return False
    site.database.close()
    store.set_aside(path, kept)
    return True


def _is_unreadable(site: Site) -> bool:
    try:
        migrate.check_integrity(site.database)
        migrate.has_tables(site.database)
    except WordedError as error:
        if isinstance(error, migrate.NewerSchema) or error.template == DAMAGED:
            return True
        raise
    return False
