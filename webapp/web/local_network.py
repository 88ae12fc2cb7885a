"""Makes links to this site that a phone on the same network can open.

When the site is viewed on the computer that serves it, its URLs contain `localhost`, which would
not work on a phone. The computer's network address is used instead.
"""

import os
import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from flask import request

from webapp import paths

# Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    *("docker", "br-", "bridge", "podman", "lxc", "lxd", "veth", "virbr", "vbox", "virtualbox"),
    *("vmnet", "vmware", "tun", "tap", "utun", "wg", "tailscale", "zt"),
)


class PhoneLink(NamedTuple):
    url: str
    reachable: bool = True
    command: str = ""  # opens the site to the local network, if that is what is missing


def link_for_phones(url: str) -> PhoneLink:
    """Turn a full URL of this site into a link that a phone on the same network can open.

    For example, `http://localhost:8000/` might become `http://192.168.1.5:8000/`. Only
    `localhost` and equivalents such as `127.0.0.1` are replaced. Other URLs are kept.

    In two cases a `localhost` URL is kept too, and the result's `reachable` is False:

    - The server does not listen on all network interfaces. The result's `command` is then a
      shell command that starts a server that does.
    - This computer has no network address.
    """
    parts = urlsplit(url)
    if not _is_this_computer(parts.hostname or ""):
        return PhoneLink(url)
    # The server reports the address that it listens on, such as 0.0.0.0.
    listens_on, port = request.environ["SERVER_NAME"], request.environ["SERVER_PORT"]
    if listens_on not in ("0.0.0.0", "::"):
        return PhoneLink(url, False, f"{_program()} serve --host 0.0.0.0 --port {port}")
    if not (address := own_address()):
        return PhoneLink(url, False)
    netloc = f"{address}:{parts.port}" if parts.port else address
    return PhoneLink(parts._replace(netloc=netloc).geturl())


def own_address() -> str | None:
    """Return this computer's IPv4 address on the local network, or None if it has none.

    If there are several, choose the one that a phone is most likely to reach. It is read from the
    network interfaces, without sending any network traffic.
    """
    running = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        if not ((parsed := IPv4Address(entry.address)).is_loopback or parsed.is_link_local)
    ]
    return min(found)[-1] if found else None


def _program() -> str:
    """Return the shell command that runs Inkmatch on this computer.

    It is `inkmatch` if the package is installed. Otherwise it is `python3 -m
    webapp.launch`, with `py` in place of `python3` on Windows.
    """
    if paths.IS_INSTALLED:
        return "inkmatch"
    return f"{'py' if os.name == 'nt' else 'python3'} -m webapp.launch"


def _is_this_computer(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
