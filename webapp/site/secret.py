"""The secret that signs cookies."""

import os
import secrets
import tempfile
from pathlib import Path

from webapp.core.errors import InputError
from webapp.settings import Settings

SECRET_FILE = "secret"


def load_secret(settings: Settings) -> str:
    """The configured secret, or one that is generated once and kept in the home folder."""
    if settings.secret_key:
        return settings.secret_key
    path = settings.home / SECRET_FILE
    if not path.exists():
        write_secret(path, secrets.token_hex(32), replace=False)
    if secret := generated_secret(settings):
        return secret
    raise InputError(
        "%(path)s is empty. Put the old file back or run “inkmatch restore BACKUP”. "
        "If you delete it, a new secret is made, and players will not find their games.",
        path=str(path),
    )


def generated_secret(settings: Settings) -> str:
    """What the home folder holds. Empty if that is nothing, or if a secret is configured."""
    path = settings.home / SECRET_FILE
    if settings.secret_key or not path.exists():
        return ""
    return path.read_text(encoding="utf-8", errors="replace").strip()


def write_secret(path: Path, secret: str, *, replace: bool) -> None:
    """The file appears whole or not at all, so servers that start together agree on it."""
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
