"""The `inkmatch serve` command, which runs the site with the granian web server.

It first checks that the port is free, and creates or upgrades the database.
"""

import errno
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from contextlib import closing, suppress
from typing import Any

import click

from webapp.admin.access import service as access
from webapp.core.errors import InputError
from webapp.db.failures import Unavailable
from webapp.settings import Settings
from webapp.site.backup.scratch import remove_abandoned
from webapp.site.installation import Site
from webapp.startup import open_site
from webapp.web.serving.gateway import SILENCE_WAITS, Gateway
from webapp.web.serving.sockets import allow_many_connections


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1, 64), default=1, show_default=True)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the game, first creating or upgrading the database."""
    from granian.constants import HTTPModes, Interfaces
    from granian.http import HTTP1Settings
    from granian.log import LogLevels
    from granian.server import Server

    address = _free_address(host, port)
    site = open_site(Settings.from_environment(), check=True)
    remove_abandoned(site.settings.home)
    setup_token = access.setup_token(site)
    site.database.close()  # a connection must not be carried into a forked worker
    server = Server(
        "webapp.app:create_app",
        address=address,
        port=port,
        interface=Interfaces.ASGINL,  # see `web/serving/gateway.py`
        websockets=False,
        # Left to detect HTTP/2, granian would wait for ever for a connection's first bytes.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=1000 * SILENCE_WAITS * site.settings.wait_seconds,
            max_buffer_size=128 * 1024,  # what a stalled connection can hold in each direction
        ),
        workers=workers,
        backlog=4096,
        backpressure=allow_many_connections(),  # counts open connections, idle ones too
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.warning,
    )
    shown = "localhost" if address in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host

    if sys.platform != "win32":
        # granian would take a closed terminal's SIGHUP as an order to reload. `nohup` ignores it.
        is_ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    server.on_shutdown(lambda: _leave_one_file(site))

    url = f"http://{shown}:{port}/"
    lines = [f"Inkmatch is at {url}  (Ctrl+C stops it)"]
    if setup_token:
        lines.append(f"Choose an admin password at {url}admin/setup/{setup_token}")
    lines.append(f"Database: {site.database}")
    if not (site.database.path or site.settings.secret_key):
        lines.append("If several hosts share it, give them all the same INKMATCH_SECRET_KEY.")
    announcer = threading.Thread(target=_announce, args=(address, port, lines), daemon=True)
    server.on_startup(announcer.start)
    server.serve(target_loader=_load_app, wrap_loader=False)


def _announce(address: str, port: int, lines: list[str]) -> None:
    """Wait until the server accepts connections on `port`, and then print its start-up message.

    `lines` is the message. It includes the site's URL, which should work as soon as it is shown.
    """
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        with suppress(OSError), socket.socket(family) as probe:
            probe.connect((address, port))
            break
        time.sleep(0.02)
    click.echo("\n".join(lines))


def _load_app() -> Any:
    """Build the ASGI app inside a worker process."""
    from webapp.app import create_app

    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the main process decides, and stops us
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    site = open_site(Settings.from_environment())
    gateway = Gateway(create_app(site), site.settings.wait_seconds, allow_many_connections())
    gc.freeze()  # spares every full collection the walk through modules and tables
    return gateway


def _exit_with_parent() -> None:
    """Wait for the server's main process to die, and then end this worker process.

    Otherwise the workers would keep the port in use after a `kill -9` of the main process.
    """
    if parent := multiprocessing.parent_process():  # without the GIL, workers are threads
        parent.join()
        os._exit(1)


def _leave_one_file(site: Site) -> None:
    """Merge SQLite's write-ahead log into the main database file, and close the database.

    This runs when the server shuts down, so that copying that one file makes a complete
    backup. If the log cannot be merged, print a warning.
    """
    with closing(site.database):
        try:
            if site.database.checkpoint():
                return
            cause = "Another program is using it."
        except Unavailable as failure:
            cause = str(failure)
    click.echo(f"Warning: recent changes are still in {site.database}-wal. {cause}", err=True)


def _free_address(host: str, port: int) -> str:
    """Return the IP address that `host` resolves to. Raise InputError if `port` is not free there.

    The granian web server shares a port with any other process that allows it, so without this
    check a second copy of the site would start unnoticed.
    """
    try:
        family, kind, _, _, place = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as probe:
            if os.name == "posix":  # elsewhere this option takes over a port in use
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(place)
        if sys.platform == "linux":
            # Held until exit, for two copies that start before either listens.
            claim = click.get_current_context().with_resource(socket.socket(socket.AF_UNIX))
            claim.bind(f"\0inkmatch {place[0]} {port}")
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                "Port %(port)s is in use. Stop what holds it, or run: serve --port %(other)s",
                port=port,
                other=port + 1,
            ) from None
        cause = getattr(error, "strerror", None) or "not a host name"
        raise InputError(
            "Cannot listen on %(host)s, port %(port)s: %(cause)s.",
            host=host,
            port=port,
            cause=cause,
        ) from None
    return str(place[0])
