"""Edits to a draft. Each names the row as its author saw it, and is refused if that has changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from webapp.admin.drafts.service import (
    Workspace,
    expect_unchanged,
    fingerprint,
    keep_draft,
    load,
    once,
)
from webapp.admin.editing import parts, weapons
from webapp.admin.editing.checks import checked_name
from webapp.db.database import Connection
from webapp.game.roster import Part, Roster, Slot
from webapp.rosters.pictures import store as pictures_store
from webapp.rosters.pictures.uploads import read_picture
from webapp.site.errors import Conflict
from webapp.site.installation import Site

PART_FIELDS = ("name", "name_ja", "colour", "glyph", "badge", "monogram", "bonus")


def weapon_rows(roster: Roster) -> dict[str, dict[str, str]]:
    """By key, each weapon as its form shows it."""
    names = {weapon.key: weapon.name for weapon in roster.weapons}
    return {
        weapon.key: {
            "name": weapon.name,
            "name_ja": weapon.name_ja,
            **{slot: part.name for slot, part in roster.card(weapon).parts.items()},
            "weapon_class": weapon.weapon_class,
            "reskin_of": names.get(weapon.reskin_of, ""),
            "retired": "yes" if weapon.retired else "",
        }
        for weapon in roster.weapons
    }


def typed_part(part: Part, typed: Mapping[str, Any]) -> Part:
    given = {field: typed[field] for field in PART_FIELDS if field in typed}
    return replace(part, **given, picture="" if typed.get("remove_picture") else part.picture)


@dataclass(frozen=True)
class Editor:
    """One submitted form, for one roster."""

    site: Site
    key: str
    token: str = ""  # see `once`
    seen: str = ""  # the fingerprint of the row that the form showed

    def save_weapon(self, key: str | None, typed: Mapping[str, str]) -> str:
        def change(roster: Roster) -> tuple[Roster, str]:
            if key is not None:
                weapons.find_weapon(roster, key)
                expect_unchanged(weapon_rows(roster)[key], self.seen)
            return weapons.save_weapon(roster, key, typed)

        return self._make(lambda workspace: change(workspace.roster))

    def duplicate_weapon(self, key: str) -> str:
        return self._make(lambda workspace: weapons.duplicate_weapon(workspace.roster, key))

    def revert_weapon(self, key: str) -> None:
        def change(workspace: Workspace) -> tuple[Roster, str]:
            workspace.expect(self.seen)
            return weapons.revert_weapon(workspace.roster, workspace.published.roster, key), ""

        self._make(change)

    def set_retired(self, keys: list[str], retired: bool) -> None:
        self._edit(lambda roster: weapons.set_retired(roster, keys, retired))

    def bulk_edit(self, seen: Mapping[str, str], field: str, text: str) -> None:
        """`seen` holds the fingerprint of each ticked weapon."""

        def change(roster: Roster) -> Roster:
            rows = weapon_rows(roster)
            stale = [
                row["name"]
                for k, row in rows.items()
                if seen.get(k) not in (None, fingerprint(row))
            ]
            if stale:
                raise Conflict(
                    "Someone else has just changed %(names)s. Check the rows, then apply again.",
                    names=", ".join(stale[:5]),
                )
            return weapons.bulk_edit(roster, seen, field, text)

        self._edit(change)

    def save_part(self, slot: Slot, key: str, typed: Mapping[str, Any], upload: bytes) -> None:
        new_pictures = dict([read_picture(upload)] if upload else [])

        def change(workspace: Workspace) -> tuple[Roster, str]:
            old = parts.find_part(workspace.roster, slot, key)
            expect_unchanged(old, self.seen)
            part = typed_part(old, typed)
            part = replace(part, picture=next(iter(new_pictures), part.picture))
            return parts.save_part(workspace.roster, slot, part), ""

        self._make(change, new_pictures)

    def merge_parts(self, slot: Slot, key: str, into: str) -> None:
        self._edit(lambda roster: parts.merge_parts(roster, slot, key, into))

    def remove_part(self, slot: Slot, key: str) -> None:
        self._edit(lambda roster: parts.remove_part(roster, slot, key))

    def fix_points(self, kind: str, points: int | None) -> None:
        def change(roster: Roster) -> Roster:
            expect_unchanged(roster.fixed_points.get(kind), self.seen)
            return parts.fix_points(roster, kind, points)

        self._edit(change)

    def set_bonus(self, slot: Slot, key: str, bonus: int) -> None:
        def change(roster: Roster) -> Roster:
            part = parts.find_part(roster, slot, key)
            expect_unchanged(part.bonus, self.seen)
            return parts.with_part(roster, slot, replace(part, bonus=bonus))

        self._edit(change)

    def rename(self, name: str, name_ja: str) -> None:
        def change(roster: Roster) -> Roster:
            expect_unchanged((roster.name, roster.name_ja), self.seen)
            japanese = checked_name(name_ja, "name_ja", required=False)
            return replace(roster, name=checked_name(name, "name"), name_ja=japanese)

        self._edit(change)

    def _edit(self, change: Callable[[Roster], Roster]) -> None:
        self._make(lambda workspace: (change(workspace.roster), ""))

    def _make(
        self,
        change: Callable[[Workspace], tuple[Roster, str]],
        new_pictures: Mapping[str, bytes] | None = None,
    ) -> str:
        def work(connection: Connection) -> str:
            workspace = load(self.site, connection, self.key)
            roster, result = change(workspace)
            pictures_store.add(connection, new_pictures or {})
            keep_draft(connection, self.key, roster, workspace.published.roster)
            return result

        return once(self.site, self.token, work)
