"""Loads rosters and saves their drafts for the admin pages.

A roster has at most one draft, which all admins share. A `Workspace` holds a roster's
published revision together with its draft.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from webapp.admin.drafts import store
from webapp.admin.drafts.differences import Differences, compare, overwritten
from webapp.admin.drafts.seen import Fields
from webapp.admin.drafts.store import RosterDraft
from webapp.core.errors import InputError
from webapp.core.spelling import fold
from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster
from webapp.rosters import store as rosters_store
from webapp.rosters.service import graph_of
from webapp.rosters.store import RosterHead
from webapp.site.errors import NotFound
from webapp.site.installation import Site


@dataclass(frozen=True)
class Workspace:
    head: RosterHead
    published: RosterGraph
    draft: RosterDraft | None

    @property
    def key(self) -> str:
        return self.head.key

    @property
    def has_draft(self) -> bool:
        return self.draft is not None

    @property
    def roster(self) -> Roster:
        """Return the draft's roster, or the published one if there is no draft."""
        return self.draft.roster if self.draft else self.published.roster

    @property
    def version(self) -> str:
        """Return a string that changes whenever this roster is edited or published."""
        return self.head.revision_id + (f"-{self.draft.version}" if self.draft else "")

    @property
    def whole(self) -> Fields:
        """Return `{"roster": self.version}`, which changes when the roster is edited or published.

        An admin page puts a fingerprint of this dict in its form (see `Seen`). When the form is
        posted, a different fingerprint means that the roster changed after the page was shown.
        """
        return {"roster": self.version}

    @cached_property
    def graph(self) -> RosterGraph:
        return RosterGraph(self.roster) if self.has_draft else self.published

    @cached_property
    def changes(self) -> Differences:
        return compare(self.published.roster, self.roster)

    def overwritten_by(self, changes: Differences) -> Differences:
        """Return those of the proposed `changes` that would overwrite unpublished edits.

        The unpublished edits are the ways in which this roster's draft differs from its
        published revision.
        """
        return overwritten(self.changes, changes)

    def with_draft(self, draft: RosterDraft | None) -> "Workspace":
        return Workspace(self.head, self.published, draft)


def open_workspace(site: Site, key: str, known: Workspace | None = None) -> Workspace:
    """Read the roster `key` and its draft, or raise `NotFound`.

    Unlike `load`, this opens its own database transaction.

    To save parsing the draft again, pass the result of an earlier call as `known`. The
    draft in `known` is reused if nobody has edited it since.
    """
    with site.database.snapshot() as connection:
        return load(site, connection, key, known)


def find(
    site: Site, connection: Connection, key: str, known: Workspace | None = None
) -> Workspace | None:
    """Read the roster `key` and its draft, or return None if there is no such roster.

    `known` is the result of an earlier read. Its draft is reused, to save parsing, if nobody has
    edited the draft since.
    """
    head = next((head for head in rosters_store.heads(connection) if head.key == key), None)
    if head is None:
        return None
    draft = known.draft if known else None
    if draft is None or draft.version != store.version_of(connection, key):
        draft = store.load(connection, key)
    return Workspace(head, graph_of(site, head.revision_id), draft)


def load(site: Site, connection: Connection, key: str, known: Workspace | None = None) -> Workspace:
    """Read the roster `key` and its draft, or raise `NotFound`.

    `known` is the result of an earlier read. A large draft is slow to parse, so the draft in
    `known` is reused if nobody has edited it since.
    """
    if workspace := find(site, connection, key, known):
        return workspace
    keys = ", ".join(head.key for head in rosters_store.heads(connection))
    raise NotFound("There is no roster “%(key)s”. There are: %(keys)s.", key=key[:60], keys=keys)


def keep_draft(
    connection: Connection, key: str, draft: Roster, published: Roster
) -> RosterDraft | None:
    """Save `draft` as the draft of the roster `key`, and return the stored draft.

    If `draft` does not differ from the `published` roster, there is nothing to keep. Any stored
    draft is then deleted, and None is returned.
    """
    if compare(published, draft):
        return store.save(connection, key, draft)
    store.delete(connection, key)
    return None


def run_once(site: Site, idempotency_key: str, work: Callable[[Connection], str | None]) -> str:
    """Call `work(connection)` in a write transaction, at most once per submission of a form.

    Return the text that `work` returns, or "" if it returns None.

    `idempotency_key` identifies the submission. If the same key was already processed, as
    after a double click, return the earlier result without calling `work`. With an empty
    key, `work` is always called.
    """
    with site.database.write() as connection:
        if (earlier := store.submitted(connection, idempotency_key)) is not None:
            return earlier
        result = work(connection) or ""
        store.record_submission(connection, idempotency_key, result, site.now())
        return result


# Players choose a roster by name, so no two rosters may share one.
_NAME_FIELDS = ("name", "name_ja")


class HasNames(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def name_ja(self) -> str: ...


def taken_names(connection: Connection, key: str, roster: HasNames, *held: HasNames) -> list[str]:
    """Find which of `roster`'s names are already used by another roster or its draft.

    Return a list of field names: "name" if the English name is taken, and "name_ja" if the
    Japanese name is. `key` is the key of `roster`.

    `held` are earlier versions of `roster`, such as the published one. A name that appears
    in one of them never counts as taken, so a roster can always keep its name.
    """
    new = [
        field for field in _NAME_FIELDS if fold(getattr(roster, field)) not in _folded(*held) | {""}
    ]
    if not new:
        return []
    heads = [head for head in rosters_store.heads(connection) if head.key != key]
    drafts = [draft.roster for head in heads if (draft := store.load(connection, head.key))]
    return [field for field in new if fold(getattr(roster, field)) in _folded(*heads, *drafts)]


def check_names_free(connection: Connection, key: str, roster: HasNames, *held: HasNames) -> None:
    """Raise `InputError` if `roster`'s English or Japanese name is used by another roster.

    Names in other rosters' drafts count as used too. `key` is the key of `roster`.

    `held` are earlier versions of `roster`, such as the published one. A name that appears
    in one of them is always allowed.
    """
    for field in taken_names(connection, key, roster, *held):
        name = getattr(roster, field)
        raise InputError("Another roster is already called “%(name)s”.", field=field, name=name)


def _folded(*rosters: HasNames) -> set[str]:
    return {fold(getattr(roster, field)) for roster in rosters for field in _NAME_FIELDS}
