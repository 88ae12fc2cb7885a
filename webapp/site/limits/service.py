"""Rate limits on how often one IP address may perform an action.

The counters are kept in the database, so all of the site's servers share them.
"""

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
    """Record that an IP address did an action, and raise `TooOften` if it is over `limit`.

    `what` names the action, such as "link guess". Each address has one counter for each
    action, and this call adds `amount` to it. A counter goes back to zero `seconds` after
    the call that started it.

    If the transaction on `connection` rolls back, the addition is undone.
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
    """Return how many uses of the action named `what` now count against this IP address."""
    return store.count(connection, _key(site, what, ip_address), site.now())


def forgive(site: Site, connection: Connection, what: str, ip_address: str) -> None:
    """Reset to zero this IP address's count of uses of the action named `what`."""
    store.reset(connection, _key(site, what, ip_address))


def _key(site: Site, what: str, ip_address: str) -> str:
    """Return the database key of the counter for the action `what` and this IP address.

    The key holds a hash of the address, so that no IP address is stored.
    """
    digest = hmac.digest(site.secret.encode(), network_of(ip_address).encode(), "sha256")
    return f"{what}:{digest.hex()[:24]}"


def network_of(ip_address: str) -> str:
    """Return a string that is the same for all IP addresses that should share a rate limit.

    An IPv4 address is returned unchanged. An IPv6 address is reduced to its first 64 bits,
    because one household can use any address that starts with those bits.
    """
    try:
        parsed = ipaddress.IPv6Address(ip_address)
    except ValueError:
        return ip_address
    return str(parsed.ipv4_mapped or int(parsed) >> 64)
