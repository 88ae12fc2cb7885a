"""A roster as the admin works on it: what is published, and the draft that everyone shares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from webapp.admin.drafts import store
from webapp.admin.drafts.differences import Differences, compare, overwritten
from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster
from webapp.rosters import store as rosters_store
from webapp.rosters.service import graph_of
from webapp.rosters.store import RosterHead
from webapp.site.errors import Conflict, NotFound
from webapp.site.installation import Site


@dataclass(frozen=True)
class Workspace:
    head: RosterHead
    published: RosterGraph
    roster: Roster  # the draft, or without one the published roster
    version: str  # changes whenever either does

    @property
    def key(self) -> str:
        return self.head.key

    @property
    def has_draft(self) -> bool:
        return self.roster is not self.published.roster

    @cached_property
    def graph(self) -> RosterGraph:
        return RosterGraph(self.roster) if self.has_draft else self.published

    @cached_property
    def changes(self) -> Differences:
        return compare(self.published.roster, self.roster)

    def overwritten_by(self, changes: Differences) -> Differences:
        """Those of the changes to the draft that would replace an unpublished edit."""
        return overwritten(self.changes, changes)

    def expect(self, version: str) -> None:
        if version != self.version:
            raise Conflict(
                "Someone changed this roster while you were looking. "
                "This is how it stands now: check it and try again."
            )


def open_workspace(site: Site, key: str) -> Workspace:
    with site.database.snapshot() as connection:
        return load(site, connection, key)


def find(site: Site, connection: Connection, key: str) -> Workspace | None:
    head = next((head for head in rosters_store.heads(connection) if head.key == key), None)
    if head is None:
        return None
    published = graph_of(site, head.revision_id)
    if draft := store.load(connection, key):
        return Workspace(head, published, draft.roster, f"{head.revision_id}-{draft.version}")
    return Workspace(head, published, published.roster, head.revision_id)


def load(site: Site, connection: Connection, key: str) -> Workspace:
    if workspace := find(site, connection, key):
        return workspace
    keys = ", ".join(head.key for head in rosters_store.heads(connection))
    raise NotFound("There is no roster “%(key)s”. There are: %(keys)s.", key=key[:60], keys=keys)


def keep_draft(connection: Connection, key: str, draft: Roster, published: Roster) -> None:
    """A draft that differs in nothing is no draft."""
    if compare(published, draft):
        store.save(connection, key, draft)
    else:
        store.delete(connection, key)


def once(site: Site, token: str, work: Callable[[Connection], str | None]) -> str:
    """Do the work in one transaction. A repeat of the token only gets the first result again."""
    with site.database.write() as connection:
        if token and (earlier := store.submitted(connection, token)) is not None:
            return earlier
        result = work(connection) or ""
        if token:
            store.record_submission(connection, token, result, site.now())
        return result
