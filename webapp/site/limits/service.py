"""Limits on how often one address may do something. They hold across servers."""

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
    address: str,
    limit: int,
    seconds: float = HOUR,
    amount: int = 1,
) -> None:
    """Count `amount` more of `what`, or refuse it. A transaction that rolls back counts nothing."""
    now = site.now()
    count, until = store.add(connection, _key(site, what, address), now, seconds, amount)
    if count > limit:
        raise TooOften(
            "Too many requests of this kind have come from your address. "
            "Try again in %(minutes)s min.",
            minutes=math.ceil((until - now) / 60),
        )


def forgive(site: Site, connection: Connection, what: str, address: str) -> None:
    store.reset(connection, _key(site, what, address))


def _key(site: Site, what: str, address: str) -> str:
    """A digest, so that the database holds no visitor's address."""
    digest = hmac.digest(site.secret.encode(), _network(address).encode(), "sha256")
    return f"{what}:{digest.hex()[:24]}"


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
