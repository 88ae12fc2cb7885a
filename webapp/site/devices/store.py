"""The database tables and queries for devices (browsers) and the codes that link them.

A browser has no row until one is needed, as when it is linked or signed out.
"""

from typing import NamedTuple

import sqlalchemy as sa

from webapp.db.database import Connection, upsert
from webapp.db.player_rows import holds_player
from webapp.db.schema import metadata

# A browser with no row here is the player that has the browser's own id. So a row is never
# deleted: that would hand a browser which was signed out its old player again.
devices = sa.Table(
    "devices",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),  # from the browser's cookie
    sa.Column("player", sa.Text, nullable=False, index=True),
    sa.Column("version", sa.Integer, nullable=False),  # rises when the player is merged or replaced
    sa.Column("signed_out", sa.Boolean, nullable=False),  # by another browser of its last player
)
link_codes = sa.Table(
    "link_codes",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("player", sa.Text, nullable=False, index=True),
    sa.Column("made_by", sa.Text, nullable=False),  # a device
    sa.Column("used_by", sa.Text),  # a device; null while the code is unused
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("expires_at", sa.Double, index=True),  # null for a recovery link
)
holds_player(devices.c.player, export=("version",))
holds_player(link_codes.c.player, export=("created_at", "expires_at"))


class Device(NamedTuple):
    """A browser's id, the id of the player who uses it, and a version number.

    `version` increases when the browser is assigned to another player, or when its player
    is merged with another.
    """

    id: str
    player: str
    version: int = 0


class LinkCode(NamedTuple):
    """A code that links a browser to a player: a short one-time code, or a lasting recovery link.

    Only a hash of its text is stored.
    """

    digest: str
    player: str
    made_by: str
    used_by: str | None
    created_at: float
    expires_at: float | None


# Built once, since every move runs it.
_BY_ID = sa.select(*devices.c["player", "version"]).where(devices.c.id == sa.bindparam("id"))
_IS_RECOVERY = link_codes.c.expires_at.is_(None)


def load_device(connection: Connection, device_id: str) -> Device:
    row = connection.execute(_BY_ID, {"id": device_id}).first()
    return Device(device_id, *row) if row else Device(device_id, device_id)


def add_device(connection: Connection, device: Device) -> None:
    """Add a row for `device` to the `devices` table, unless it already has one.

    `devices_of` finds only the devices that have a row.
    """
    row = device._asdict() | {"signed_out": False}
    connection.execute(upsert(connection, devices).on_conflict_do_nothing(), row)


def devices_of(connection: Connection, player: str) -> list[str]:
    """List the ids of the browsers that the `devices` database table assigns to this player.

    A browser that has never been linked to another or signed out may have no row there, and is then
    not listed.
    """
    return list(connection.scalars(sa.select(devices.c.id).where(devices.c.player == player)))


def was_signed_out(connection: Connection, device_id: str) -> bool:
    return bool(connection.scalar(sa.select(devices.c.signed_out).where(devices.c.id == device_id)))


def mark_merged(connection: Connection, player: str) -> None:
    """Update all of a player's devices after another player has been merged into this one.

    Each device's version number is raised, so that any request in progress from that device notices
    the change and is run again. Any record that the device was signed out by another device is
    cleared.
    """
    changes = {"version": devices.c.version + 1, "signed_out": False}
    connection.execute(devices.update().where(devices.c.player == player).values(changes))


def replace_player(connection: Connection, device_id: str, player: str, signed_out: bool) -> None:
    """Assign a device to `player`, in place of its current player.

    This increases the device's version number, so that its requests in progress can detect
    the change. Pass `signed_out=True` if another device is signing this one out.
    """
    changes = {"player": player, "version": devices.c.version + 1, "signed_out": signed_out}
    connection.execute(devices.update().where(devices.c.id == device_id).values(changes))


def add_code(connection: Connection, code: LinkCode) -> None:
    connection.execute(link_codes.insert(), code._asdict())


def load_code(connection: Connection, digest: str) -> LinkCode | None:
    row = connection.execute(link_codes.select().where(link_codes.c.digest == digest)).first()
    return LinkCode(*row) if row else None


def mark_used(connection: Connection, digest: str, device_id: str) -> None:
    used = link_codes.update().where(link_codes.c.digest == digest)
    connection.execute(used.values(used_by=device_id))


def recovery_links(connection: Connection, player: str) -> list[LinkCode]:
    """List the player's recovery links, oldest first.

    A recovery link is a lasting URL that links any browser to the player. After a merge there may
    be several.
    """
    query = link_codes.select().where(link_codes.c.player == player, _IS_RECOVERY)
    return [LinkCode(*row) for row in connection.execute(query.order_by(link_codes.c.created_at))]


def delete_recovery_links(connection: Connection, player: str) -> None:
    connection.execute(link_codes.delete().where(link_codes.c.player == player, _IS_RECOVERY))


def delete_codes_of_others(connection: Connection, device: Device) -> None:
    """Delete a player's link codes, except those that `device` created.

    The player is `device.player`. A link code lets another browser join that player. Both
    one-time codes and recovery links are deleted.
    """
    theirs = link_codes.c.player == device.player, link_codes.c.made_by != device.id
    connection.execute(link_codes.delete().where(*theirs))


def delete_expired_codes(connection: Connection, before: float) -> None:
    connection.execute(link_codes.delete().where(link_codes.c.expires_at < before))
