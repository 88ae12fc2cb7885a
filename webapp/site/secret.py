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
    if secret := path.read_text(encoding="utf-8", errors="replace").strip():
        return secret
    raise InputError("%(path)s is empty. Delete it to get a new secret.", path=str(path))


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
