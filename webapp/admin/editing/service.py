"""Saving the admin's forms to a roster's draft, which several admins may edit at once.

A post changes only the fields that its author changed. It is refused if someone else has meanwhile
given one of those fields another value.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import islice

from webapp.admin.drafts import store as drafts_store
from webapp.admin.drafts.seen import Fields, Seen, fingerprint
from webapp.admin.drafts.service import Workspace, check_names_free, keep_draft, load, run_once
from webapp.admin.editing import parts, weapons
from webapp.admin.editing.names import NameIndex
from webapp.admin.editing.subjects import Editable
from webapp.admin.editing.undoing import Undoable, Undoing
from webapp.core.errors import InputError
from webapp.core.spelling import fold, tidy
from webapp.db.database import Connection
from webapp.game.roster import SLOTS, Part, Roster, Slot
from webapp.rosters import service as rosters
from webapp.rosters import store as rosters_store
from webapp.rosters.pictures import read_picture
from webapp.site.errors import Conflict
from webapp.site.installation import Site

_MAX_LISTED = 300  # parts in `listed_in`, which keeps a post within its size limit


class WeaponAction(StrEnum):
    """The buttons of a weapon's form. Each first saves what was typed, and then does its action."""

    SAVE = auto()
    RETIRE = auto()
    RESTORE = auto()
    DUPLICATE = auto()


@dataclass(frozen=True)
class SavedWeapon:
    workspace: Workspace  # after the save
    key: str  # of the weapon, or of its copy
    new_parts: list[Part]


def hold_picture(site: Site, upload: bytes) -> str:
    """Store an uploaded picture and return its digest, so that a refused form does not lose it."""
    digest, content = read_picture(upload)
    with site.database.write() as connection:
        rosters_store.add_pictures(connection, {digest: content})
    return digest


@dataclass(frozen=True)
class Editor:
    """One posted form, with the methods that apply it to a roster's draft."""

    site: Site
    opened: Workspace  # as the request found it; it is read again only if it has changed since
    idempotency_key: str = ""
    seen: Seen = field(default_factory=Seen)
    listed: str = ""  # see `listed_in`

    def save_weapon(self, key: str | None, typed: Fields, action: WeaponAction) -> SavedWeapon:
        """Save a weapon's form to the draft. If `key` is None, add a new weapon.

        Raises `InputError` for a bad value, and `Conflict` if someone else has changed one of
        the same fields.
        """
        with self.site.database.write() as connection:
            workspace = load(self.site, connection, self.opened.key, self.opened)
            if already_saved := drafts_store.submitted(connection, self.idempotency_key):
                return SavedWeapon(workspace, already_saved, [])

            before = workspace.roster
            edits = self.seen.edits(typed) if key else typed
            self._check_picture_exists(edits.get("picture"))
            edits = self._follow_renamed_parts(before, edits)
            after, saved = weapons.save_weapon(before, key, edits)
            if key:
                old, new = weapons.find_weapon(before, key), weapons.find_weapon(after, key)
                self._check_no_clash(edits, vars(old), vars(new))

            if action is WeaponAction.DUPLICATE:
                after, saved = weapons.duplicate_weapon(after, saved)
            elif action is not WeaponAction.SAVE:
                after = weapons.set_retired(after, [saved], action is WeaponAction.RETIRE)

            draft = keep_draft(connection, workspace.key, after, workspace.published.roster)
            drafts_store.record_submission(connection, self.idempotency_key, saved, self.site.now())
        return SavedWeapon(workspace.with_draft(draft), saved, parts.new_parts(before, after))

    def save(self, subject: Editable, typed: Fields) -> None:
        """Save to the draft the posted values, from `typed`, that the admin changed.

        `subject` is what the form edits: a part, a score, or the roster's names or words.
        """

        def change(workspace: Workspace) -> Roster:
            now = subject.stored(workspace.roster)
            edits = self.seen.edits({name: text for name, text in typed.items() if name in now})
            if not edits:
                return workspace.roster
            self._check_picture_exists(edits.get("picture"))
            after = subject.changed(workspace.roster, edits)
            self._check_no_clash(edits, now, subject.stored(after))
            return after

        self.edit(change)

    def set_retired(self, ticks: Mapping[str, Seen], retired: bool) -> None:
        """Retire or restore the selected weapons.

        `ticks` maps the key of each selected weapon to what the page showed of it.
        """

        def change(workspace: Workspace) -> Roster:
            after = weapons.set_retired(workspace.roster, ticks, retired)
            _check_ticks(workspace.roster, after, "retired", ticks)
            return after

        self.edit(change)

    def bulk_edit(self, ticks: Mapping[str, Seen], field: str, text: str) -> None:
        """Set `field` (main, sub, special or class) to `text` on every selected weapon.

        `ticks` maps the key of each selected weapon to what the page showed of it.
        """

        def change(workspace: Workspace) -> Roster:
            value = self._follow_renamed_parts(workspace.roster, {field: text})[field]
            after = weapons.bulk_edit(workspace.roster, ticks, field, value)
            _check_ticks(workspace.roster, after, field, ticks)
            return after

        self.edit(change)

    def set_pictures(self, ticks: Mapping[str, Seen], digests: Mapping[str, str]) -> None:
        """Give the selected weapons new pictures.

        By weapon key, `ticks` holds the `Seen` of each weapon's row, which reveals a stale post,
        and `digests` the new picture's digest.
        """
        for digest in digests.values():
            self._check_picture_exists(digest)

        def change(workspace: Workspace) -> Roster:
            after = weapons.set_pictures(workspace.roster, digests)
            _check_ticks(workspace.roster, after, "picture", ticks)
            return after

        self.edit(change)

    def merge_parts(self, slot: Slot, key: str, into: str, prefer: parts.Side | None) -> None:
        def change(workspace: Workspace) -> Roster:
            self.seen.expect(parts.at_stake(workspace.roster, slot, key, into if prefer else ""))
            return parts.merge_parts(workspace.roster, slot, key, into, prefer)

        self.edit(change)

    def remove_part(self, slot: Slot, key: str) -> None:
        def change(workspace: Workspace) -> Roster:
            self.seen.expect(parts.at_stake(workspace.roster, slot, key))
            return parts.remove_part(workspace.roster, slot, key)

        self.edit(change)

    def undo(self, what: Undoable, name: str) -> None:
        """Take one change out of the draft, or raise `Conflict` if it was edited since being shown.

        `what` is the type of thing that was changed, and `name` says which one.
        """

        def change(workspace: Workspace) -> Roster:
            undoing = Undoing(workspace.roster, workspace.published.roster)
            self.seen.expect(undoing.at_stake(what, name))
            return undoing.undone(what, name)

        self.edit(change)

    def edit(self, change: Callable[[Workspace], Roster]) -> None:
        """Replace the draft with the roster that `change` returns, in one transaction.

        If the same form has been posted before, nothing is done.
        """

        def work(connection: Connection) -> None:
            workspace = load(self.site, connection, self.opened.key, self.opened)
            roster = change(workspace)
            check_names_free(connection, workspace.key, roster, workspace.roster, workspace.head)
            keep_draft(connection, workspace.key, roster, workspace.published.roster)

        run_once(self.site, self.idempotency_key, work)

    def _check_no_clash(self, edits: Fields, now: Fields, after: Fields) -> None:
        if self.seen.clashes(edits, now, after):
            raise Conflict(
                "Someone else changed this while you were editing. Your input is kept: "
                "compare it with theirs, and save again to replace theirs."
            )

    def _check_picture_exists(self, digest: str | None) -> None:
        if digest and not rosters.picture(self.site, digest):
            raise InputError("That picture is no longer kept. Choose it again.", field="picture")

    def _follow_renamed_parts(self, now: Roster, typed: Fields) -> Fields:
        """Return the posted values with the names of any renamed parts brought up to date.

        Someone may have renamed a part since the form was drawn. `now` is the present draft.
        """
        named = [slot for slot in SLOTS if slot in typed]
        if not (named and (then := rosters.revision(self.site, self.listed.partition(" ")[0]))):
            return typed
        return {**typed, **{s: name_today(typed[s], s, now, then, self.listed) for s in named}}


def _check_ticks(before: Roster, after: Roster, field: str, ticks: Mapping[str, Seen]) -> None:
    """Raise `Conflict` if a bulk edit would overwrite someone else's change to `field`.

    `before` and `after` are the roster without and with the edit. `ticks` maps the key of each
    selected weapon to what the page showed of it.
    """
    stale = [
        now.name
        for now, new in zip(before.weapons, after.weapons, strict=True)
        if now.key in ticks
        and ticks[now.key].clashes([field], {field: getattr(now, field)}, vars(new))
    ]
    if stale:
        raise Conflict(
            "Someone else has just changed %(names)s. Check the rows, then apply again.",
            names=", ".join(stale[:5]) + ("…" if stale[5:] else ""),
        )


def listed_in(workspace: Workspace) -> str:
    """Return a text, for a hidden form field, that records the present names of the draft's parts.

    With this, a name picked from the form's list still means that part after someone renames it. To
    keep the text short, it holds the published revision's id, followed by the hashed names of only
    those parts that the draft adds, renames or removes.
    """
    draft, published = workspace.roster.parts, workspace.published.roster.parts
    words = (
        f"{slot}.{key}.{_hashed_names(part)}"
        for slot in reversed(SLOTS)
        for key in {**published[slot], **draft[slot]}
        if (part := draft[slot].get(key)) != (old := published[slot].get(key))
        and _hashed_names(part) != _hashed_names(old)
    )
    return " ".join([workspace.head.revision_id, *islice(words, _MAX_LISTED)])


def name_today(text: str, slot: Slot, now: Roster, then: Roster, listed: str) -> str:
    """Return the present name of the part that was called `text` when a form was drawn.

    `now` is the present draft. `listed` is the form's record of names, from `listed_in`, and `then`
    is the published revision that it refers to. Returns `text` itself if a part has that name now,
    or none had it then. Raises `Conflict` if the part has since been merged or removed.
    """
    if not (name := tidy(text)) or NameIndex(now.parts[slot].values()).exact(name):
        return text
    known = {key: _hashed_names(part) for key, part in then.parts[slot].items()}
    words = (word.split(".", 2) for word in listed.split() if word.count(".") >= 2)
    known |= {key: hashes for of, key, hashes in words if of == slot}
    wanted = fingerprint(fold(name))
    key = next((key for key, hashes in known.items() if wanted in hashes.split(".")), None)
    if key is None:
        return text
    if key not in now.parts[slot]:
        raise Conflict(
            "Someone else has just merged or removed “%(name)s”. "
            "Choose another part, or save again to make it anew.",
            name=name,
        )
    return now.parts[slot][key].name


def _hashed_names(part: Part | None) -> str:
    return f"{fingerprint(fold(part.name))}.{fingerprint(fold(part.name_ja))}" if part else ""
