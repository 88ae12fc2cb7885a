"""The first release's forms carried one fingerprint for a whole row. Such posts still work.

These must not follow new fields, or no fingerprint that was handed out would match.
"""

import hashlib
from collections.abc import Container

from webapp.admin.drafts.seen import fingerprint
from webapp.game.roster import Part, Roster

_PART_FIELDS = "key name name_ja colour glyph badge monogram picture bonus"


def weapon_fingerprints(roster: Roster, keys: Container[str]) -> dict[str, str]:
    names = {weapon.key: weapon.name for weapon in roster.weapons}
    return {
        weapon.key: fingerprint(
            {
                "name": weapon.name,
                "name_ja": weapon.name_ja,
                **{str(slot): part.name for slot, part in roster.card(weapon).parts.items()},
                "weapon_class": weapon.weapon_class,
                "reskin_of": names.get(weapon.reskin_of, ""),
                "retired": "yes" if weapon.retired else "",
            }
        )
        for weapon in roster.weapons
        if weapon.key in keys
    }


def part_fingerprint(part: Part) -> str:
    fields = ", ".join(f"{name}={getattr(part, name)!r}" for name in _PART_FIELDS.split())
    return hashlib.sha256(f"Part({fields})".encode()).hexdigest()[:12]
