"""Creates rosters, publishes their drafts, and restores their earlier revisions.

It also sets which rosters players can choose, and which one is the site's default.
"""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from webapp.admin.drafts import store as drafts_store
from webapp.admin.drafts.differences import Differences, compare, empty_roster
from webapp.admin.drafts.impact import is_playable
from webapp.admin.drafts.seen import Seen, changed_meanwhile
from webapp.admin.drafts.service import Workspace, check_names_free, load, run_once, taken_names
from webapp.admin.editing.checks import check_roster_key, checked_name, new_key
from webapp.admin.publishing import store
from webapp.admin.publishing.store import Revision
from webapp.core.errors import InputError
from webapp.core.spelling import tidy
from webapp.db.database import Connection
from webapp.game.deal import DEFAULT_SIZE, can_deal
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster
from webapp.rosters import store as rosters_store
from webapp.rosters.service import graph_of
from webapp.rosters.store import RosterHead
from webapp.site.errors import NotFound
from webapp.site.installation import Site

MAX_NOTE = 200


class Availability(StrEnum):
    DEFAULT = auto()
    OFFERED = auto()
    HIDDEN = auto()


@dataclass(frozen=True)
class RevisionView:
    revisions: list[Revision]  # all of the roster's
    revision: Revision
    changes: Differences  # from the revision before it
    rollback: Differences  # what rolling back to it would change


def create(
    site: Site, idempotency_key: str, name: str, name_ja: str, copy_of: str, note: str
) -> str:
    """Create a roster, and return its key. Players cannot choose it yet.

    It is a copy of the published roster whose key is `copy_of`, or empty if that is blank. `note`
    describes its first revision. Repeating the call with the same `idempotency_key` does not create
    a second roster.
    """
    name, name_ja = checked_name(name, "name"), checked_name(name_ja, "name_ja", required=False)

    def work(connection: Connection) -> str:
        heads = rosters_store.heads(connection)
        key = new_key(name[:30], {head.key for head in heads})
        check_roster_key(key)
        model = load(site, connection, copy_of).published.roster if copy_of else empty_roster(name)
        roster = replace(model, name=name, name_ja=name_ja)
        check_names_free(connection, key, roster)
        rosters_store.add_revision(
            connection, key, roster, note=note, now=site.now(), offered=False
        )
        store.set_hidden(connection, key, bool(roster.weapons))
        return key

    return run_once(site, idempotency_key, work)


def obstacle(head: RosterHead, graph: RosterGraph) -> InputError | None:
    """Return the error that stops a roster from being published, or None if nothing does.

    Only the site's default roster can be stopped. The home page and the Daily deal from it, so it
    must be able to deal a board of the default size. `head` is the roster's summary record, and
    `graph` holds the weapons to be published and their pairs.
    """
    if head.is_default and not can_deal(graph, DEFAULT_SIZE):
        return InputError(
            "The default roster must be able to deal a board of %(size)s cards. "
            "This could not: add weapons that share parts, or make another roster the default.",
            size=DEFAULT_SIZE,
        )
    return None


def add_revision(
    site: Site, connection: Connection, key: str, roster: Roster, note: str, *, offer: bool
) -> None:
    """Publish `roster` as the next revision of the roster `key`, with the comment `note`.

    Players can then choose the roster if `offer` is true or it is the site's default
    roster. In both cases it must also be possible to deal a board from it.

    Raise `InputError` if an existing roster would take another roster's name, or if the
    default roster could no longer deal a board of the default size. A new roster whose
    name is taken is renamed instead.
    """
    graph = RosterGraph(roster)
    head = next((head for head in rosters_store.heads(connection) if head.key == key), None)
    if head and (refusal := obstacle(head, graph)):
        raise refusal
    if head:
        check_names_free(connection, key, roster, head)
    elif taken := taken_names(connection, key, roster):
        # The taken name came from an imported file, and there is no form to ask for another.
        name = f"{roster.name[:37]} ({key})" if "name" in taken else roster.name
        roster = replace(roster, name=name, name_ja="" if "name_ja" in taken else roster.name_ja)
    offered = (offer or bool(head and head.is_default)) and is_playable(graph)
    note = tidy(note)[:MAX_NOTE]
    rosters_store.add_revision(connection, key, roster, note=note, now=site.now(), offered=offered)
    store.set_hidden(connection, key, not (offer or offered))


def publish(
    site: Site, key: str, idempotency_key: str, seen: Seen, note: str, *, offer: bool
) -> None:
    """Publish the draft of the roster `key` as a new revision, with the admin's `note`.

    `seen` records the draft as the admin's page showed it. Raise `Conflict` if the draft has
    changed since, and `InputError` if there is no draft. With `offer`, the roster is also added to
    those that players can choose. A repeated request with the same `idempotency_key` does not
    publish again.
    """

    def work(connection: Connection) -> None:
        workspace = load(site, connection, key)
        seen.expect(workspace.whole)
        if not workspace.has_draft:
            raise InputError("There is nothing to publish.")
        offered = offer or workspace.head.offered
        if offer:
            _expect_standing(workspace.head, seen, Availability.OFFERED)
        elif not is_playable(workspace.graph):
            offered = wants_offering(workspace)  # the form had no checkbox for this
        add_revision(site, connection, key, workspace.roster, note, offer=offered)
        drafts_store.delete(connection, key)

    run_once(site, idempotency_key, work)


def discard(site: Site, key: str, idempotency_key: str, seen: Seen) -> None:
    def work(connection: Connection) -> None:
        seen.expect(load(site, connection, key).whole)
        drafts_store.delete(connection, key)

    run_once(site, idempotency_key, work)


def show_revision(site: Site, workspace: Workspace, number: int) -> RevisionView:
    with site.database.read() as connection:
        revisions = store.revisions_of(connection, workspace.key)
    by_number = {revision.number: revision for revision in revisions}
    if number not in by_number:
        raise NotFound("There is no such revision.")
    roster = graph_of(site, by_number[number].id).roster
    before = empty_roster(roster.name, roster.name_ja)
    if number > 1:
        before = graph_of(site, by_number[number - 1].id).roster
    rollback = compare(workspace.published.roster, roster)
    return RevisionView(revisions, by_number[number], compare(before, roster), rollback)


def roll_back(
    site: Site, key: str, idempotency_key: str, seen: Seen, revision: Revision, note: str
) -> None:
    """Restore the roster `key` to an earlier `revision`, by republishing it as a new one.

    `note` is the admin's comment on the new revision. No revision is deleted. Raise
    `InputError` if the roster has a draft. `seen` records the roster as the admin's page
    showed it, and `Conflict` is raised if it has changed since. A repeated call with the
    same `idempotency_key` does nothing.
    """

    def work(connection: Connection) -> None:
        workspace = load(site, connection, key)
        seen.expect(workspace.whole)
        if workspace.has_draft:
            raise InputError("Publish or discard the draft before rolling back.")
        roster = graph_of(site, revision.id).roster
        add_revision(site, connection, key, roster, note, offer=wants_offering(workspace))

    run_once(site, idempotency_key, work)


def wants_offering(workspace: Workspace) -> bool:
    """Tell whether a roster should be available to players once its next revision is published.

    `workspace` holds the roster's draft and published state. The answer is yes in two cases:

    - The roster is already available.
    - It is unavailable only because no board can be dealt from its present revision, and not
      because an admin has hidden it.
    """
    return workspace.head.offered or not (workspace.head.hidden or is_playable(workspace.published))


def standing_of(head: RosterHead) -> dict[str, Availability]:
    """Return `{"standing": availability}`, which says whether players may choose a roster.

    `head` is the roster's summary record. The availability is `DEFAULT` for the site's
    default roster, `HIDDEN` for one that an admin has hidden, and otherwise `OFFERED`.

    Pass the dict to `Seen.of` to record the availability that an admin's page showed.
    """
    offered = Availability.HIDDEN if head.hidden else Availability.OFFERED
    return {"standing": Availability.DEFAULT if head.is_default else offered}


def set_standing(
    site: Site, key: str, idempotency_key: str, seen: Seen, wanted: Availability
) -> None:
    def work(connection: Connection) -> None:
        workspace = load(site, connection, key)
        head, published = workspace.head, workspace.published
        _expect_standing(head, seen, wanted)
        if wanted is Availability.HIDDEN and head.is_default:
            raise InputError("The default roster is always offered. Choose another default first.")
        if wanted is Availability.OFFERED and not is_playable(published):
            raise InputError("A roster that cannot deal any board cannot be offered to players.")
        if wanted is Availability.DEFAULT:
            if refusal := obstacle(replace(head, is_default=True), published):
                raise refusal
            rosters_store.set_default(connection, key)
        store.set_offered(connection, key, wanted is not Availability.HIDDEN)

    run_once(site, idempotency_key, work)


def _expect_standing(head: RosterHead, seen: Seen, wanted: Availability) -> None:
    """Raise `Conflict` if an admin's form would unhide a roster that another admin has just hidden.

    `head` is the roster's current summary record, and `seen` records whether the roster was hidden
    when the form was shown. `wanted` is what the form asks the roster to be: hidden, offered to
    players, or the site's default.
    """
    now = standing_of(head)
    if head.hidden and seen.clashes(now, now, {"standing": wanted}):
        raise changed_meanwhile()
