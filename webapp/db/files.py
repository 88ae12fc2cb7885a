"""Creates, copies and renames SQLite database files. A crash leaves none half written."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from webapp.core.errors import InputError

OLDEST_SQLITE = (3, 35)  # for RETURNING


def check_version() -> None:
    """Raise InputError if this Python's SQLite is too old."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise InputError(
            "Inkmatch needs SQLite %(needed)s or newer, and this Python has %(found)s. "
            "Use a newer Python or system, or PostgreSQL.",
            needed=".".join(map(str, OLDEST_SQLITE)),
            found=sqlite3.sqlite_version,
        )


def create(path: Path) -> None:
    """Create a SQLite database with no tables at `path`, unless a file is already there.

    The file appears at `path` with its SQLite header already written. A new database is
    therefore never 0 bytes long, so `is_emptied` can treat that size as lost data.
    """
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)  # it will hold secret links
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
        try:
            path.hardlink_to(draft)
        except OSError:  # another server was first, or this file system has no links
            if not path.exists():
                draft.replace(path)


def copy(source: Path, target: Path) -> None:
    """Copy the SQLite database at `source` to `target`. The database may be in use.

    `target` is never left half written, because the copy is made in a temporary file and
    then renamed. Do not run two calls for the same `source` at once: they would use the same
    temporary file.
    """
    draft = source.with_name(f".{source.name}.copying")
    # An interrupted call may have left this file behind.
    _delete(draft)
    draft.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")  # so that it is a single file
        rename(draft, target)
    finally:
        _delete(draft)


def rename(draft: Path, target: Path) -> None:
    """Rename the fully written file `draft` to `target`, in a way that survives a power cut."""
    draft.replace(target)
    sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """Flush a folder's entries to disk with fsync, on the systems that allow it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def logs_of(path: Path) -> list[Path]:
    """Return the paths of the "-wal", "-shm" and "-journal" files of the database at `path`.

    SQLite keeps these log files beside a database. They need not exist.
    """
    return [Path(f"{path}{suffix}") for suffix in ("-wal", "-shm", "-journal")]


def set_aside_logs(path: Path, now: float) -> list[Path]:
    """Rename the journal files left by a removed SQLite database, and return their new paths.

    SQLite would apply them to any new database at `path`, and so damage it. The time `now` goes
    into the new names.
    """
    Path(f"{path}-shm").unlink(missing_ok=True)  # only an index of the log
    left = [log for log in logs_of(path) if log.exists()]
    return [log.replace(f"{log}.{int(now)}.old") for log in left]


def is_emptied(path: Path) -> bool:
    """Return whether the database file exists but is empty, which means that its data was lost.

    Call this before connecting, because SQLite treats an empty file as a new database and deletes
    the write-ahead log beside it.
    """
    return path.is_file() and path.stat().st_size <= 1  # SQLite counts one byte as none


def refuse_if_emptied(path: Path) -> None:
    if is_emptied(path):
        raise InputError(
            "The file is empty: what it held is gone. Bring it back with “inkmatch restore "
            "BACKUP”. To begin an empty site instead, run “inkmatch start-anew”."
        )


def _delete(path: Path) -> None:
    for file in path, *logs_of(path):
        file.unlink(missing_ok=True)
