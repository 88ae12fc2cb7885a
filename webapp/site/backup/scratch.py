"""Hidden temporary folders, in which a backup is written or checked before it is used."""

import errno
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from webapp.db.failures import FULL, Unavailable, cause_of

_PREFIX = ".inkmatch-"
_DRAFT = "draft.db"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Create an empty temporary file for a `with` block, and yield its path.

    The file is in a new hidden folder inside `folder`. Both the file and the hidden folder
    are deleted when the block ends. Only the current system user can read the file.
    """
    remove_abandoned(folder)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=folder) as scratch, _held(Path(scratch)):
        path = Path(scratch, _DRAFT)
        path.touch(mode=0o600)
        yield path


def remove_abandoned(folder: Path) -> None:
    """Delete the temporary folders left in `folder` by backup or restore processes that died."""
    for draft in list(folder.glob(f"{_PREFIX}*/{_DRAFT}")):
        with suppress(sqlite3.Error, OSError):
            with _held(draft.parent):
                pass
            shutil.rmtree(draft.parent)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """Turn a disk-full error in the `with` block into an OSError that names `folder`.

    Otherwise the error would seem to be about the site's database, which may be on another disk.
    """
    try:
        yield
    except (Unavailable, sqlite3.Error, OSError) as error:
        was_reading = getattr(error.__cause__, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_READ
        if was_reading or not (cause_of(error) == FULL or getattr(error, "errno", 0) in _NO_ROOM):
            raise
        raise OSError(errno.ENOSPC, "This folder's disk is full or failing", str(folder)) from None


@contextmanager
def _held(scratch: Path) -> Iterator[None]:
    """Lock the temporary folder `scratch` during a `with` block, to show that it is in use.

    Raise `sqlite3.Error` if the folder is already locked.
    """
    # A SQLite lock works on every system, and is released when its process ends.
    with closing(sqlite3.connect(scratch / "lock", timeout=0, isolation_level=None)) as lock:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        yield
