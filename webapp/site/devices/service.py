"""Links browsers to one player, signs them out, and exports or erases a player's data.

Each change is one database transaction, which first waits for the player's other transactions.

Linking or signing out can change which player a browser belongs to while one of its requests is in
progress. That request must not then write data as the old player. So each change increments a
version number on every device that it affects, and `web/context.py` checks that number before a
request writes.
"""

import hashlib
import hmac
import re
import secrets
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from webapp.db import player_rows
from webapp.db.database import Connection, wait_for_writers
from webapp.site.devices import store
from webapp.site.devices.store import Device, LinkCode
from webapp.site.errors import NotFound
from webapp.site.installation import Site
from webapp.site.limits import service as limits

CODE_SECONDS = 600
CODE_LENGTH = 8  # 39 bits
RECOVERY_LENGTH = 28  # 137 bits
WRONG_GUESSES = 20  # from one IP address in CODE_SECONDS
CHANGES_PER_HOUR = 300  # codes made and players erased from one IP address, as each adds a row
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"  # without 0, O, 1, I, L and U, which are misread


@dataclass(frozen=True)
class Devices:
    """A summary of a player's devices, to be shown on one of them, the current device.

    A recovery link is a URL with which any browser can become this player.

    - `others`: how many devices the player has besides the current one.
    - `recovery_made_at`: when the newest recovery link was made, or None if there is none.
    - `recovery_by_others`: whether one of the other devices made a recovery link.
    - `was_signed_out`: whether another device used "sign out" to unlink the current device
      from its previous player.
    """

    others: int
    recovery_made_at: float | None
    recovery_by_others: bool
    was_signed_out: bool


def new_id() -> str:
    """Make the id of a new device or player."""
    return secrets.token_hex(16)


def look_up(site: Site, device_id: str) -> Device:
    """Load a browser's device record, which says which player the browser belongs to."""
    with site.database.read() as connection:
        return store.load_device(connection, device_id)


def devices_of(site: Site, device: Device) -> Devices:
    """Return a summary of the devices that belong to the same player as `device`.

    The summary includes how many other devices there are, and when the player last made a
    recovery link. That is a URL with which any browser can become this player.
    """
    with site.database.read() as connection:
        links = store.recovery_links(connection, device.player)
        return Devices(
            others=len(set(store.devices_of(connection, device.player)) - {device.id}),
            recovery_made_at=links[-1].created_at if links else None,
            recovery_by_others=any(link.made_by != device.id for link in links),
            was_signed_out=store.was_signed_out(connection, device.id),
        )


# Making a code


def make_code(site: Site, device: Device, ip_address: str) -> str:
    """Create and return a code, such as "K7QM-3XWD", for linking another browser to this player.

    The player is the one who uses `device`. The code works once, and expires after ten minutes.
    """
    code = _random_text(CODE_LENGTH)
    with site.database.write() as connection:
        store.delete_expired_codes(connection, site.now() - CODE_SECONDS)
        _add_code(site, connection, device, ip_address, code, site.now() + CODE_SECONDS)
    return f"{code[:4]}-{code[4:]}"


def make_recovery_code(site: Site, device: Device, ip_address: str) -> str:
    """Create and return the secret code for a new recovery link.

    A recovery link is a URL with which any browser can become the player who uses
    `device`. It never expires and can be used many times. Making a new link cancels that
    player's earlier links.
    """
    code = _random_text(RECOVERY_LENGTH)
    with site.database.write() as connection:
        store.delete_recovery_links(connection, device.player)
        _add_code(site, connection, device, ip_address, code, None)
    return code


def _random_text(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def _add_code(
    site: Site,
    connection: Connection,
    device: Device,
    ip_address: str,
    code: str,
    expires_at: float | None,
) -> None:
    limits.spend(site, connection, "device", ip_address, CHANGES_PER_HOUR)
    store.add_device(connection, device)
    digest = digest_of(site, code)
    store.add_code(
        connection, LinkCode(digest, device.player, device.id, None, site.now(), expires_at)
    )


def read_code(text: str) -> str:
    """Extract a device-linking code from typed or pasted text, as ASCII capitals and digits.

    The text may be the code itself or a URL that ends in it. Lowercase letters and full-width
    characters are accepted.
    """
    last_segment = unicodedata.normalize("NFKC", text).partition("?")[0].strip().rstrip("/")
    return re.sub(r"[^0-9A-Z]", "", last_segment.rpartition("/")[2].upper())


def digest_of(site: Site, text: str) -> str:
    """Return the hash under which the device-linking code in `text` is stored.

    There are two types of code. A short code is typed by hand and soon expires. Its hash
    depends on the site's secret key, because a plain hash could be reversed by trying
    every code. A long code is part of a URL that the player keeps as a backup. It gets a
    plain hash, so that it still works after the secret key has changed.
    """
    code = read_code(text).encode()
    if len(code) == RECOVERY_LENGTH:
        return hashlib.sha256(code).hexdigest()
    return hmac.digest(site.secret.encode(), b"link code " + code, "sha256").hex()


def state_of_code(site: Site, device: Device, digest: str) -> Literal["waiting", "used", "gone"]:
    """Return the status of a short code that links another browser to this device's player.

    `digest` is the code's hash. The status is "waiting" if the code can still be entered, and
    "used" if it has been. It is "gone" if the code is unknown, has expired unused, or belongs to
    another player.
    """
    with site.database.read() as connection:
        code = store.load_code(connection, digest)
    if code is None or code.player != device.player:
        return "gone"
    return "used" if code.used_by else "waiting" if _works(code, site.now()) else "gone"


# Using a code


def check_code(site: Site, device: Device, ip_address: str, text: str) -> LinkCode:
    """Look up the device-linking code that a user typed, `text`, without using it up.

    Return the code's record. Raise `NotFound` if the code is wrong, has expired, or was
    used by another device. A code that `device` itself has used is still accepted. Wrong
    codes count towards a rate limit on `ip_address`.
    """
    with site.database.write() as connection:
        code = _guess(site, connection, device, ip_address, text)
    if code is None:
        raise _no_such_code(text)
    return code


def join(site: Site, device: Device, ip_address: str, text: str, repeatable: bool = False) -> str:
    """Link `device` to the player who made the device-linking code `text`.

    The device's present player is merged into the code's player. If they are already the
    same player, nothing changes and the code is not used up. Return the id of the code's
    player.

    Raise `NotFound` if the code is wrong, expired or already used. With `repeatable`, a
    used code is still accepted from the device that used it. Wrong codes count towards a
    rate limit on `ip_address`.
    """
    with site.database.write() as connection:
        code = _guess(site, connection, device, ip_address, text)
        if code and code.player != device.player:
            wait_for_writers(connection, code.player)
            wait_for_writers(connection, device.player)
            store.add_device(connection, device)
            player_rows.merge(connection, kept=code.player, merged=device.player)
            store.mark_merged(connection, code.player)
            if code.expires_at is not None:
                store.mark_used(connection, code.digest, device.id)
    if code is None or (code.used_by and not repeatable):
        raise _no_such_code(text)
    return code.player


def _guess(
    site: Site, connection: Connection, device: Device, ip_address: str, text: str
) -> LinkCode | None:
    """Return the record of the device-linking code `text`, or None if the code is not valid.

    A code is valid if it is unused and has not expired, or if `device` itself used it.

    Each invalid code counts as a wrong guess by `ip_address`. After `WRONG_GUESSES` of
    them, calls from that address raise `TooOften` for a while, even with a valid code.
    """
    counter = site, connection, "link guess", ip_address, WRONG_GUESSES, CODE_SECONDS
    # The limit is checked before the code is looked up. If a right code were still accepted
    # over the limit, the limit would not stop anyone from guessing.
    limits.spend(*counter)
    code = store.load_code(connection, digest_of(site, text))
    if code is None:
        return None
    used_here = code.used_by == device.id and code.player == device.player
    if not (used_here or _works(code, site.now())):
        return None
    limits.spend(*counter, amount=-1)
    return code


def _works(code: LinkCode, now: float) -> bool:
    return code.used_by is None and (code.expires_at is None or now < code.expires_at)


def _no_such_code(text: str) -> NotFound:
    length = len(read_code(text))
    if length == CODE_LENGTH:
        return NotFound(
            "That code is wrong, used or more than ten minutes old. "
            "Make a new one on your other device.",
            field="code",
        )
    if length > 2 * CODE_LENGTH:
        return NotFound(
            "That recovery link does not work. It is incomplete, or it was replaced or cancelled.",
            field="code",
        )
    return NotFound("A code has eight letters and digits, such as K7QM-3XWD.", field="code")


# Leaving


def sign_out_others(site: Site, device: Device) -> None:
    """Unlink all of the player's devices except `device`.

    Each unlinked device becomes a new player with no history. Any device-linking code or
    URL that it created is cancelled, so that it cannot link itself to the player again.
    """
    with site.database.write() as connection:
        wait_for_writers(connection, device.player)
        store.delete_codes_of_others(connection, device)
        for other in set(store.devices_of(connection, device.player)) - {device.id}:
            store.replace_player(connection, other, new_id(), signed_out=True)


def erase(site: Site, device: Device, ip_address: str) -> None:
    """Delete all the data of the player who uses this device.

    Each device that was linked to that player starts afresh as a separate new player.
    """
    with site.database.write() as connection:
        wait_for_writers(connection, device.player)
        limits.spend(site, connection, "device", ip_address, CHANGES_PER_HOUR)
        store.add_device(connection, device)
        for device_id in store.devices_of(connection, device.player):
            store.replace_player(connection, device_id, new_id(), signed_out=False)
        player_rows.erase(connection, device.player)


def export(site: Site, player: str) -> dict[str, Any]:
    """Return all of a player's database rows by table name, ready for JSON, with ISO 8601 times."""
    with site.database.snapshot() as connection:
        tables = player_rows.export(connection, player)
    for rows in tables.values():
        for row in rows:
            row |= {name: _iso(row[name]) for name in row if name.endswith("_at") and row[name]}
    return {"exported_at": _iso(site.now()), **tables}


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")
