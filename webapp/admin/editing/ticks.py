"""A ticked row is sent as its weapon's key, a colon, and marks of what a bulk action can change."""

from collections.abc import Mapping
from textwrap import wrap

from webapp.admin.drafts.seen import MARK_LENGTH, Seen, mark
from webapp.admin.drafts.service import Workspace
from webapp.admin.editing.released import weapon_fingerprints
from webapp.game.roster import SLOTS, Weapon

_FIELDS = (*SLOTS, "weapon_class", "retired")


def tick_of(weapon: Weapon) -> str:
    return f"{weapon.key}:{''.join(mark(getattr(weapon, field)) for field in _FIELDS)}"


def recall_ticks(ticks: Mapping[str, str], workspace: Workspace) -> dict[str, Seen]:
    """By key. A tick that tells nothing is left out."""
    full = {key for key, marks in ticks.items() if len(marks) == MARK_LENGTH * len(_FIELDS)}
    seen = {
        key: Seen(dict(zip(_FIELDS, wrap(ticks[key], MARK_LENGTH), strict=False))) for key in full
    }
    if others := ticks.keys() - full:
        for roster in workspace.published.roster, workspace.roster:
            wholes = weapon_fingerprints(roster, others)
            for weapon in roster.weapons:
                if weapon.key in others and wholes[weapon.key] == ticks[weapon.key]:
                    seen[weapon.key] = Seen.of(vars(weapon))
    return seen
