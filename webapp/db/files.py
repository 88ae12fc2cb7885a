"""A SQLite database as files on the disk."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from webapp.core.errors import InputError

OLDEST_SQLITE = (3, 35)  # for RETURNING


def check_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise InputError(
            "Inkmatch needs SQLite %(needed)s or newer, and this Python has %(found)s. "
            "Use a newer Python or system, or PostgreSQL.",
            needed=".".join(map(str, OLDEST_SQLITE)),
            found=sqlite3.sqlite_version,
        )


def create(path: Path) -> None:
    """The file appears with its header, so one of 0 bytes is never another server's new one."""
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


def is_emptied(path: Path) -> bool:
    """Ask before connecting: SQLite takes such a file for a new database, and deletes its log."""
    return path.is_file() and path.stat().st_size <= 1  # SQLite counts one byte as none


def refuse_if_emptied(path: Path) -> None:
    if is_emptied(path):
        raise InputError(
            "The file is empty: what it held is gone. Bring it back with "
            "“inkmatch restore BACKUP”, or delete the file to start a new site."
        )
