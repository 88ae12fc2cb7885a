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
    """Which submit button an admin pressed on the form that edits a weapon.

    Every button saves what was typed. All but `SAVE` then also retire, restore or duplicate the
    weapon.
    """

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
    """Convert and store a picture uploaded with an admin's form, and return its hash.

    The picture is stored before the form is saved, and the form refers to it by that hash.
    So if the form is rejected for an error in another field, the admin need not upload the
    picture again.
    """
    digest, content = read_picture(upload)
    with site.database.write() as connection:
        rosters_store.add_pictures(connection, {digest: content})
    return digest


@dataclass(frozen=True)
class Editor:
    """Applies an admin's submitted form to a roster's draft, and saves the draft.

    One is made for each submission. It holds what is needed to notice that the form was sent twice,
    or that another admin has changed the same fields since the form was shown.
    """

    site: Site
    opened: Workspace  # as the request found it; it is read again only if it has changed since
    idempotency_key: str = ""
    seen: Seen = field(default_factory=Seen)
    listed: str = ""  # see `listed_in`

    def save_weapon(self, key: str | None, typed: Fields, action: WeaponAction) -> SavedWeapon:
        """Save the values posted in a weapon's form, `typed`, to the draft.

        `key` is the weapon's key, or None to add a new weapon. `action` says whether to also
        retire, restore or duplicate the weapon. Return the updated draft, the key of the saved
        weapon or its copy, and any parts that were created.

        Raises `InputError` for a bad value, and `Conflict` if someone else has changed one of the
        same fields.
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
        """Save an admin's form to the draft, changing only the fields that the admin edited.

        `typed` maps field names to the posted values. `subject` is what the form edits: a part, the
        points of one kind of pair, or the roster's names or words.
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
        """Retire the selected weapons in the draft, or restore them if `retired` is False.

        A retired weapon is not dealt. `ticks` is {weapon key: `Seen`} for the selected
        weapons. Each `Seen` records how the admin's page showed that weapon.

        Raise `Conflict` if this would overwrite a change that another admin has made since
        the page was shown.
        """

        def change(workspace: Workspace) -> Roster:
            after = weapons.set_retired(workspace.roster, ticks, retired)
            _check_ticks(workspace.roster, after, "retired", ticks)
            return after

        self.edit(change)

    def bulk_edit(self, ticks: Mapping[str, Seen], field: str, text: str) -> None:
        """Set `field` (main, sub, special or class) to `text` on every selected weapon.

        `ticks` is {weapon key: `Seen`} for the selected weapons. Each `Seen` records how the
        admin's page showed that weapon.

        Raise `Conflict` if this would overwrite a change that another admin has made since
        the page was shown.
        """

        def change(workspace: Workspace) -> Roster:
            value = self._follow_renamed_parts(workspace.roster, {field: text})[field]
            after = weapons.bulk_edit(workspace.roster, ticks, field, value)
            _check_ticks(workspace.roster, after, field, ticks)
            return after

        self.edit(change)

    def set_pictures(self, ticks: Mapping[str, Seen], digests: Mapping[str, str]) -> None:
        """Set new pictures on several weapons in the roster's draft.

        `digests` is {weapon key: hash of the uploaded picture}. `ticks` is {weapon key:
        `Seen`}, where each `Seen` records how the admin's page showed that weapon.

        Raise `Conflict` if this would overwrite a picture that another admin has set since
        the page was shown.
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
        """Put one item of the draft back as it is in the published roster.

        `what` says whether the item is a weapon, a part, the points for a kind of pair, or a
        setting. `name` identifies the item, for example by a weapon's key. Raise `Conflict` if the
        item has been edited since the admin's page showed it.
        """

        def change(workspace: Workspace) -> Roster:
            undoing = Undoing(workspace.roster, workspace.published.roster)
            self.seen.expect(undoing.at_stake(what, name))
            return undoing.undone(what, name)

        self.edit(change)

    def edit(self, change: Callable[[Workspace], Roster]) -> None:
        """Apply an edit to the roster's draft, in one transaction.

        `change` is a function that makes the edit. It is given a `Workspace`, which holds the
        roster's published revision and its draft as they currently are in the database. It returns
        the roster to save as the new draft.

        If the browser has resent a form that was already saved, nothing is done.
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
        """Return the submitted form values, `typed`, with any renamed part under its new name.

        A form refers to a weapon's main, sub and special by name, and another admin may have
        renamed one since the form was rendered. `now` is the roster's current draft.
        """
        named = [slot for slot in SLOTS if slot in typed]
        if not (named and (then := rosters.revision(self.site, self.listed.partition(" ")[0]))):
            return typed
        return {**typed, **{s: name_today(typed[s], s, now, then, self.listed) for s in named}}


def _check_ticks(before: Roster, after: Roster, field: str, ticks: Mapping[str, Seen]) -> None:
    """Raise `Conflict` if an edit to several weapons would overwrite another admin's change.

    `field` names the field that the edit sets. `before` is the roster before the edit,
    and `after` is the roster after it. `ticks` is {weapon key: `Seen`} for the weapons
    that the admin selected. Each `Seen` records how the admin's page showed that weapon.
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
    """Return a short text that records what the parts in a draft are called right now.

    The text goes in a hidden form field, because forms refer to parts by name. If another
    admin renames a part while the form is open, `name_today` uses the text to find the
    part by its old name.

    `workspace` holds the draft and the published roster.
    """
    # To stay short, the text holds only the published revision's id and the draft's differences
    # from it: the hashed names of each part that was added, renamed or removed.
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
    """Return the current name of a part that may have been renamed while a form was open.

    `text` is the name that the form submitted, and `now` is the current draft. The other
    arguments say what the parts were called when the form was opened. `then` is the
    revision that was published at that time, and `listed` is what `listed_in` returned.

    If a part is called `text` now, return `text`. Otherwise find the part that was called
    `text` when the form was opened, and return its current name. If there was no such
    part, return `text`. Raise `Conflict` if that part is no longer in the draft.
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
