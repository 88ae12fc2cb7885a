"""The secret that signs cookies: a setting, or else a file in the home folder."""

import os
import secrets
import tempfile
from pathlib import Path

from webapp.db.files import sync_folder
from webapp.settings import Settings

SECRET_FILE = "secret"


def existing_secret(settings: Settings) -> str:
    """Return the configured secret, else the generated one, else an empty string."""
    return settings.secret_key or generated_secret(settings)


def generated_secret(settings: Settings) -> str:
    """Return the secret in the home folder, or "" if there is none or a setting overrides it."""
    path = settings.home / SECRET_FILE
    if settings.secret_key or not path.exists():
        return ""
    return path.read_text(encoding="utf-8", errors="replace").strip()


def create_secret(settings: Settings) -> str:
    """Generate a secret in the home folder and return it, or another server's if that was first."""
    path = settings.home / SECRET_FILE
    is_emptied = path.exists() and not generated_secret(settings)
    write_secret(path, secrets.token_hex(32), replace=is_emptied)
    return generated_secret(settings)


def write_secret(path: Path, secret: str, *, replace: bool) -> None:
    """Write the file atomically. Unless `replace` is true, keep a file that is already there."""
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
