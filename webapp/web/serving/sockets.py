"""Raises the limit on open files, and sets a TCP timeout for clients that stop reading.

The granian web server has no options for either.
"""

import socket
import sys
from contextlib import suppress
from pathlib import Path

MOST_CONNECTIONS = 16_384  # for each worker
_OTHER_FILES = 128  # database connections, pipes to job workers, modules being imported
_MOST_FILES_ON_MACOS = 10_240  # it reports no hard limit, yet may refuse more than this


def allow_many_connections() -> int:
    """Raise this process's limit of open files, and return how many connections it can hold.

    A connection counts as two files, since its upload may be spooled to a temporary file.
    """
    if sys.platform == "win32":  # sockets do not count as files there
        return MOST_CONNECTIONS
    import resource

    wanted = 2 * MOST_CONNECTIONS + _OTHER_FILES
    soft, hard = (
        wanted if limit == resource.RLIM_INFINITY else min(limit, wanted)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    for limit in hard, min(hard, _MOST_FILES_ON_MACOS):
        if limit > soft:
            with suppress(ValueError, OSError):
                _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, ceiling))
                soft = limit
    return max(1, (soft - _OTHER_FILES) // 2)


def drop_stalled_readers(port: int, seconds: float) -> None:
    """Make Linux close any connection to `port` whose client accepts no data for `seconds`.

    The granian web server would otherwise wait for such a client for ever. The timeout also
    applies to connections that open later. On systems other than Linux, this does nothing.
    """
    if sys.platform != "linux":
        return
    # granian does not expose its sockets, so look for them among the process's open files.
    # Later connections inherit the timeout from the listening socket.
    for entry in list(Path("/proc/self/fd").glob("*")):
        with suppress(OSError):  # most files are not sockets
            found = socket.socket(fileno=int(entry.name))
            try:
                is_tcp = found.family in (socket.AF_INET, socket.AF_INET6)
                if is_tcp and found.getsockname()[1] == port:
                    found.setsockopt(socket.SOL_TCP, socket.TCP_USER_TIMEOUT, int(1000 * seconds))
            finally:
                found.detach()  # it is still granian's, so it must stay open
