"""Writes a roster in the columns of the seed files."""

from collections.abc import Mapping
from typing import Any

from webapp.admin.transfer.lists.columns import SEED_HEADER
from webapp.admin.transfer.lists.document import write_document
from webapp.game.roster import Card, Roster
from webapp.sheets.table import Format
from webapp.sheets.writing import MEDIA_TYPES, write_table

FORMATS = tuple(MEDIA_TYPES)


def write_roster(
    roster: Roster,
    format: Format,
    pictures: Mapping[str, bytes] | None = None,
    *,
    bom: bool = False,
) -> bytes:
    """A table holds the weapons in play. JSON holds everything."""
    if format == Format.JSON:
        weapons: list[dict[str, Any]] = [
            dict(zip(SEED_HEADER, _row(roster.card(weapon)), strict=True))
            | ({"retired": True} if weapon.retired else {})
            for weapon in roster.weapons
        ]
        return write_document(roster, weapons, pictures or {})
    return write_table([SEED_HEADER, *map(_row, roster.cards.values())], format, bom=bom)


def _row(card: Card) -> tuple[str, ...]:
    weapon = card.weapon
    parts = (name for part in card.parts.values() for name in (part.name, part.name_ja))
    return weapon.key, weapon.name, weapon.name_ja, weapon.weapon_class, *parts, weapon.reskin_of
