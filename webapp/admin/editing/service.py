"""Edits to a draft. Each changes only what its author changed, unless someone else did so too."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from webapp.admin.drafts.roster_names import check_names_free
from webapp.admin.drafts.seen import Fields, Seen, changed_meanwhile
from webapp.admin.drafts.service import Workspace, keep_draft, load, once
from webapp.admin.editing import parts, weapons
from webapp.admin.editing.listed_parts import name_today
from webapp.admin.editing.subjects import Subject, WeaponFields
from webapp.admin.editing.ticks import recall_ticks
from webapp.admin.editing.undoing import Undoable, Undoing
from webapp.core.errors import InputError
from webapp.db.database import Connection
from webapp.game.roster import SLOTS, Roster, Slot
from webapp.rosters import service as rosters
from webapp.rosters.pictures import store as pictures_store
from webapp.rosters.pictures.uploads import read_picture
from webapp.site.errors import Conflict
from webapp.site.installation import Site


def hold_picture(site: Site, upload: bytes) -> str:
    """Stored ahead of the edit that names its digest, so that a refusal does not lose it."""
    digest, content = read_picture(upload)
    with site.database.write() as connection:
        pictures_store.add(connection, {digest: content})
    return digest


@dataclass(frozen=True)
class NewPicture:
    digest: str
    replaces: str  # the `mark` of the one that its editor saw


@dataclass(frozen=True)
class Editor:
    """One submitted form, for one roster."""

    site: Site
    key: str
    token: str = ""  # see `once`
    seen: str = ""  # a `Seen`
    listed: str = ""  # see `listed_in`

    def save(self, subject: Subject, typed: Fields) -> None:
        self._edit(lambda workspace: self._merged(workspace, subject, typed))

    def add_weapon(self, typed: Fields) -> str:
        self._check_kept(typed.get("picture"))

        def change(workspace: Workspace) -> tuple[Roster, str]:
            return weapons.save_weapon(workspace.roster, None, self._renamed(workspace, typed))

        return self._make(change)

    def duplicate_weapon(self, weapon: WeaponFields, typed: Fields) -> str:
        """What was typed is saved first."""

        def change(workspace: Workspace) -> tuple[Roster, str]:
            return weapons.duplicate_weapon(self._merged(workspace, weapon, typed), weapon.key)

        return self._make(change)

    def retire_weapon(self, weapon: WeaponFields, typed: Fields, retired: bool) -> None:
        """What was typed is saved too."""

        def change(workspace: Workspace) -> Roster:
            roster = self._merged(workspace, weapon, typed)
            return weapons.set_retired(roster, [weapon.key], retired)

        self._edit(change)

    def set_retired(self, ticks: Mapping[str, str], retired: bool) -> None:
        def change(workspace: Workspace) -> Roster:
            after = weapons.set_retired(workspace.roster, ticks, retired)
            # A bare key will do here, as it always has.
            _check_ticks(workspace, after, "retired", recall_ticks(ticks, workspace))
            return after

        self._edit(change)

    def bulk_edit(self, ticks: Mapping[str, str], field: str, text: str) -> None:
        def change(workspace: Workspace) -> Roster:
            value = self._renamed(workspace, {field: text})[field]
            after = weapons.bulk_edit(workspace.roster, ticks, field, value)
            seen = dict.fromkeys(ticks, Seen()) | recall_ticks(ticks, workspace)
            _check_ticks(workspace, after, field, seen)
            return after

        self._edit(change)

    def set_pictures(self, pictures: Mapping[str, NewPicture]) -> None:
        """By the keys of their weapons."""
        for picture in pictures.values():
            self._check_kept(picture.digest)

        def change(workspace: Workspace) -> Roster:
            digests = {key: picture.digest for key, picture in pictures.items()}
            after = weapons.set_pictures(workspace.roster, digests)
            seen = {key: Seen({"picture": picture.replaces}) for key, picture in pictures.items()}
            _check_ticks(workspace, after, "picture", seen)
            return after

        self._edit(change)

    def merge_parts(self, slot: Slot, key: str, into: str, prefer: parts.Side | None) -> None:
        def change(workspace: Workspace) -> Roster:
            self._expect(parts.at_stake(workspace.roster, slot, key, into if prefer else ""))
            return parts.merge_parts(workspace.roster, slot, key, into, prefer)

        self._edit(change)

    def remove_part(self, slot: Slot, key: str) -> None:
        def change(workspace: Workspace) -> Roster:
            self._expect(parts.at_stake(workspace.roster, slot, key))
            return parts.remove_part(workspace.roster, slot, key)

        self._edit(change)

    def undo(self, what: Undoable, name: str, at_stake: str) -> None:
        """Without `at_stake`, the form must have seen the whole draft as it stands."""

        def change(workspace: Workspace) -> Roster:
            undoing = Undoing(workspace.roster, workspace.published.roster)
            if not at_stake:
                workspace.expect(self.seen)
            elif at_stake != undoing.at_stake(what, name):
                raise changed_meanwhile()
            return undoing.undone(what, name)

        self._edit(change)

    def _merged(self, workspace: Workspace, subject: Subject, typed: Fields) -> Roster:
        now, seen = subject.stored(workspace.roster), subject.recall(self.seen, workspace)
        edits = seen.edits({field: text for field, text in typed.items() if field in now})
        if not edits:
            return workspace.roster
        self._check_kept(edits.get("picture"))
        after = subject.changed(workspace.roster, self._renamed(workspace, edits))
        if seen.clashes(edits, now, subject.stored(after)):
            raise Conflict(
                "Someone else changed this while you were editing. Your input is kept: "
                "compare it with theirs, and save again to replace theirs."
            )
        return after

    def _check_kept(self, digest: str | None) -> None:
        if digest and not rosters.picture(self.site, digest):
            raise InputError("That picture is no longer kept. Choose it again.", field="picture")

    def _renamed(self, workspace: Workspace, typed: Fields) -> Fields:
        """With parts under the names that they have now."""
        named, now = [slot for slot in SLOTS if slot in typed], workspace.roster
        if not (named and (then := rosters.revision(self.site, self.listed.partition(" ")[0]))):
            return typed
        return {**typed, **{s: name_today(typed[s], s, now, then, self.listed) for s in named}}

    def _expect(self, now: Fields) -> None:
        """For an action that takes all these fields away. A post need not say what it saw."""
        seen = Seen.read(self.seen)
        if any(field in seen.stored for field in seen.moved(now)):
            raise changed_meanwhile()

    def _edit(self, change: Callable[[Workspace], Roster]) -> None:
        self._make(lambda workspace: (change(workspace), ""))

    def _make(self, change: Callable[[Workspace], tuple[Roster, str]]) -> str:
        def work(connection: Connection) -> str:
            workspace = load(self.site, connection, self.key)
            roster, result = change(workspace)
            check_names_free(connection, self.key, roster, workspace.roster, workspace.head)
            keep_draft(connection, self.key, roster, workspace.published.roster)
            return result

        return once(self.site, self.token, work)


def _check_ticks(workspace: Workspace, after: Roster, field: str, seen: Mapping[str, Seen]) -> None:
    stale = [
        now.name
        for now, new in zip(workspace.roster.weapons, after.weapons, strict=True)
        if now.key in seen
        and seen[now.key].clashes([field], {field: getattr(now, field)}, vars(new))
    ]
    if stale:
        raise Conflict(
            "Someone else has just changed %(names)s. Check the rows, then apply again.",
            names=", ".join(stale[:5]) + ("…" if stale[5:] else ""),
        )
