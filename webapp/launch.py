"""Installs the project in `.venv` if necessary, and then runs one of its commands.

Usage: `python3 -m webapp.launch [command] [options]`

This module uses only the standard library, since it runs before anything is installed.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
ENVIRONMENT = CHECKOUT / ".venv"


def prepare(extras: str = "") -> Path:
    """Install the project in `.venv`, and return the path of the Python interpreter there.

    `extras` names optional dependency groups to install too, separated by commas. The
    installation is skipped if it was already done with the same `pyproject.toml` and
    `extras`.
    """
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be running this
        sys.exit(f"Inkmatch needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    python = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    recipe = (CHECKOUT / "pyproject.toml").read_bytes() + f"{CHECKOUT}[{extras}]".encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if not (stamp.exists() and python.exists()):
        print("Setting up .venv; the first time takes a minute.", file=sys.stderr, flush=True)
        install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
            project = f".[{extras}]" if extras else "."
            subprocess.run([python, *install, project], cwd=CHECKOUT, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Setting up failed: {error}\nOn Debian and Ubuntu, install python3-venv.")
        stamp.touch()
    return python


def hand_over(python: Path, *arguments: str) -> None:
    """Replace this process with the Python interpreter at the path `python`, run with `arguments`.

    The new program thus receives signals directly and sets the exit status. On Windows it is run as
    a child process instead, and this process exits with the child's status.
    """
    if os.name == "nt":
        # Ctrl+C reaches the program too; `call` would kill it before it had stopped cleanly.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([python, *arguments]))
    os.execv(python, [str(python), *arguments])


if __name__ == "__main__":
    hand_over(prepare(), "-m", "webapp", *sys.argv[1:])
