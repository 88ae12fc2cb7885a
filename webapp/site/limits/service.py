"""Limits on how often one IP address may do something. They hold across servers."""

import hmac
import ipaddress
import math

from webapp.db.database import Connection
from webapp.site.errors import TooOften
from webapp.site.installation import Site
from webapp.site.limits import store

HOUR = 3600


def spend(
    site: Site,
    connection: Connection,
    what: str,
    ip_address: str,
    limit: int,
    seconds: float = HOUR,
    amount: int = 1,
) -> None:
    """Add `amount` to this IP address's count of `what`, and raise TooOften if it passes `limit`.

    The count starts again `seconds` after it began. A transaction that rolls back counts nothing.
    """
    now = site.now()
    count, until = store.add(connection, _key(site, what, ip_address), now, seconds, amount)
    if count > limit:
        raise TooOften(
            "Too many requests of this kind have come from your address. "
            "Try again in %(minutes)s min.",
            minutes=math.ceil((until - now) / 60),
        )


def count(site: Site, connection: Connection, what: str, ip_address: str) -> int:
    """Return this IP address's present count of `what`, without adding to it."""
    return store.count(connection, _key(site, what, ip_address), site.now())


def forgive(site: Site, connection: Connection, what: str, ip_address: str) -> None:
    """Reset this IP address's count of `what` to zero."""
    store.reset(connection, _key(site, what, ip_address))


def _key(site: Site, what: str, ip_address: str) -> str:
    """Return the counter's key. It holds a digest, so that no IP address is stored."""
    digest = hmac.digest(site.secret.encode(), network_of(ip_address).encode(), "sha256")
    return f"{what}:{digest.hex()[:24]}"


def network_of(ip_address: str) -> str:
    """Reduce an IPv6 address to its /64, since one subscriber can use any address in that."""
    try:
        parsed = ipaddress.IPv6Address(ip_address)
    except ValueError:
        return ip_address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
