"""Imports weapon lists from files into rosters, and exports rosters as such lists.

An admin can preview an import first. The preview runs the same code as the real import, so it shows
what the import will do.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from webapp.admin.drafts import store as drafts_store
from webapp.admin.drafts.differences import compare, empty_roster
from webapp.admin.drafts.impact import is_playable
from webapp.admin.drafts.seen import Seen
from webapp.admin.drafts.service import Workspace, find, keep_draft, load, open_workspace, run_once
from webapp.admin.drafts.store import Upload
from webapp.admin.editing.checks import check_roster_key
from webapp.admin.publishing import service as publishing
from webapp.admin.transfer import store
from webapp.admin.transfer.edited_rows import Evidence
from webapp.admin.transfer.listing import Listing, Note
from webapp.admin.transfer.lists.columns import words_offered
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import GRAPHML, write_graphml, write_roster
from webapp.admin.transfer.lists.layout import ListLayout, read_layout
from webapp.admin.transfer.merging import Options, Report, TitlesAs, merge
from webapp.core.errors import N_, InputError
from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster
from webapp.rosters import service as rosters
from webapp.rosters import store as rosters_store
from webapp.rosters.pictures import read_picture
from webapp.rosters.service import graph_of
from webapp.sheets.table import MAX_BYTES, Format, too_large
from webapp.site.errors import NotFound
from webapp.site.installation import Site

_EXPORTED_PIXELS = 512 * 512  # a file can hold thousands, so each must be quick to decode


class Unconfirmed(InputError):
    """The error raised when a weapon list is not imported because it is unclear how to read it.

    Its `report` holds what an admin must confirm or answer first, such as a guess at which column
    is which.
    """

    def __init__(self, report: Report) -> None:
        super().__init__(N_("Nothing was imported, because how to read the list is not certain."))
        self.report = report


class _Import:
    """An uploaded weapon list that has been parsed, and is ready to be merged into a roster.

    It also loads the published rosters and the decisions of earlier imports. These help to
    tell which weapon or part each name in the list means.
    """

    def __init__(
        self, site: Site, key: str, layout: ListLayout, options: Options, apart: Mapping[str, bytes]
    ) -> None:
        self.layout, self.options = layout, options
        self.listing, self.pictures = _with_checked_pictures(site, read_listing(layout), apart)
        with site.database.read() as connection:
            heads = rosters_store.heads(connection)
            self.evidence = Evidence(store.choices(connection), store.past_kits(connection, key))
        self.known = [graph_of(site, head.revision_id).roster for head in heads]

    def into(self, roster: Roster, evidence: Evidence | None = None) -> Report:
        """Merge the uploaded weapon list into `roster`, and return a report with the new roster.

        Nothing is stored. The list's column titles may become the roster's own terms. For
        example, a roster may then say "Animal" in place of "Weapon".

        `evidence` holds past records that help to read a row that contradicts itself. Such
        a row might name one sub in English and a different sub in Japanese. If `evidence`
        is None, the records from the database are used.
        """
        layout, is_blank = self.layout, not (roster.weapons or roster.words.given)
        usual = TitlesAs.WORDS if "columns" in layout.guesses and is_blank else TitlesAs.COLUMNS
        taken = self.options.titles_as or usual
        offer = words_offered(layout.header, roster.words, own_titles=layout.own_titles)
        worded = replace(roster, words=offer) if offer and taken is TitlesAs.WORDS else roster
        report = merge(worded, self.listing, self.known, self.options, evidence or self.evidence)
        changes = None if report.questions else compare(roster, report.roster)
        return replace(report, layout=layout, changes=changes, offer=offer, titles_as=taken)


def hold(site: Site, upload: Upload) -> str:
    """Store an uploaded weapon list until the admin imports it, and return the upload's id.

    It is kept in the database, so that every server can find it.
    """
    if len(upload.content) > MAX_BYTES:
        raise too_large()
    if not upload.content.strip():
        raise InputError("Choose a file or paste a list first.")
    with site.database.write() as connection:
        return drafts_store.add_upload(connection, upload, site.now())


def held(site: Site, upload_id: str) -> Upload:
    with site.database.read() as connection:
        if upload := drafts_store.load_upload(connection, upload_id):
            return upload
    raise NotFound("That file is no longer kept. Upload it again.")


def preview(site: Site, workspace: Workspace, upload: Upload, options: Options) -> Report:
    """Report what importing a file into a roster's draft would do, without storing anything.

    `workspace` holds the draft, and `options` the admin's choices of how to read and merge
    the file. If the file cannot be imported, the `InputError` is returned in the report's
    `error` instead of being raised.
    """
    layout = None
    try:
        layout = read_layout(upload.content, options, workspace.roster.words)
        return _Import(site, workspace.key, layout, options, {}).into(workspace.roster)
    except InputError as error:
        return Report(workspace.roster, layout, error)


def import_to_draft(
    site: Site, key: str, idempotency_key: str, seen: Seen, upload: Upload, options: Options
) -> None:
    """Import an uploaded weapon list into the draft of the roster `key`.

    Call this after the admin has seen the preview. Any guess shown there, such as which
    column is which, counts as confirmed. `options` says how to read and merge the list.
    Repeating the call with the same `idempotency_key` does not import the list twice.

    `seen` holds fingerprints of the roster that the preview used. Raise `Conflict` if the
    roster has changed since then.
    """
    # Merging a long list is slow, and players' moves wait for the transaction.
    before = open_workspace(site, key)
    layout = read_layout(upload.content, options, before.roster.words)
    prepared = _Import(site, key, layout, options, {})
    report = prepared.into(before.roster)

    def work(connection: Connection) -> None:
        for workspace in before, load(site, connection, key):
            seen.expect(workspace.whole)
        if report.questions:
            raise Unconfirmed(report)
        rosters_store.add_pictures(connection, prepared.pictures)
        store.save_choices(connection, report.choices)
        keep_draft(connection, key, report.roster, before.published.roster)

    run_once(site, idempotency_key, work)


def import_and_publish(
    site: Site,
    key: str,
    upload: Upload,
    options: Options,
    *,
    dry_run: bool = False,
    apart: Mapping[str, bytes] | None = None,
) -> Report:
    """Merge an uploaded weapon list into the roster `key`, publish it, and return a report.

    The roster is created if it does not exist. With `dry_run`, nothing is stored. `options`
    says how to read and merge the list. The pictures of a large JSON file are read
    separately, and are passed in `apart` as {hash: bytes}.

    Raise `Unconfirmed` if reading the list needs a guess, such as which column is which.
    """
    check_roster_key(key)
    with site.database.snapshot() as connection:
        planned_on = find(site, connection, key)
    published = planned_on.published.roster if planned_on else empty_roster(key)
    layout = read_layout(upload.content, options, published.words)
    # Saying what to do with a theme's titles confirms their documented order, and no other.
    if options.titles_as and layout.is_in_order:
        layout = replace(layout, guesses=layout.guesses - {"columns", "header"})
    try:
        prepared = _Import(site, key, layout, options, apart or {})
        report, draft = _plan(prepared, key, planned_on)
    except InputError as error:
        if layout.guesses and not isinstance(error, Unconfirmed):  # a wrong guess may be the cause
            raise Unconfirmed(Report(published, layout, error)) from None
        raise
    if dry_run:
        return report
    with site.database.write() as connection:
        workspace = find(site, connection, key)
        if (workspace and workspace.version) != (planned_on and planned_on.version):
            report, draft = _plan(prepared, key, workspace)  # now nobody can get in between
        store.save_choices(connection, report.choices)
        if workspace and not report.changes:
            return report
        rosters_store.add_pictures(connection, prepared.pictures)
        offer = not workspace or publishing.wants_offering(workspace)
        note = f"inkmatch import {upload.name}"
        publishing.add_revision(site, connection, key, report.roster, note, offer=offer)
        keep_draft(connection, key, draft, report.roster)
    return replace(report, revision=workspace.head.number + 1 if workspace else 1)


def _plan(prepared: _Import, key: str, workspace: Workspace | None) -> tuple[Report, Roster]:
    """Work out the result of importing the parsed weapon list `prepared`, without storing it.

    `key` names the roster to import into. `workspace` holds that roster's published revision
    and its draft, or is None if the roster is new.

    Return (report, new draft). The report holds the roster to publish and lists its changes.
    If the import changes anything, it is also merged into the draft, on top of any
    unpublished edits.

    Raise `Unconfirmed` if an admin must first confirm a guess or answer a question.
    """
    before = workspace.published.roster if workspace else empty_roster(key)
    rules, taken = prepared.listing.rules, {roster.name for roster in prepared.known}
    if not workspace and rules and rules.name and rules.name not in taken:
        before = empty_roster(rules.name, rules.name_ja)
    report = prepared.into(before)
    if report.questions or prepared.layout.guesses:
        raise Unconfirmed(report)
    graph = RosterGraph(report.roster)
    if workspace and (refusal := publishing.obstacle(workspace.head, graph)):
        raise refusal
    draft, lost = report.roster, None
    # An open draft stays unpublished. It gets the import too, or publishing it would undo that.
    if workspace and workspace.has_draft and report.changes:
        alike = replace(prepared.evidence, earlier=report.choices)
        draft = prepared.into(workspace.roster, alike).roster
        lost = workspace.overwritten_by(compare(workspace.roster, draft))
    return replace(report, playable=is_playable(graph), overwritten=lost), draft


def export(site: Site, roster: Roster, format: str, *, bom: bool = False) -> bytes:
    if format == GRAPHML:
        return write_graphml(roster)
    parts = (part for by_key in roster.parts.values() for part in by_key.values())
    pictured = [*(part.picture for part in parts), *(weapon.picture for weapon in roster.weapons)]
    digests = [digest for digest in pictured if digest and format == "json"]
    contents = {digest: content for digest in digests if (content := rosters.picture(site, digest))}
    return write_roster(roster, Format(format), contents, bom=bom)


def _with_checked_pictures(
    site: Site, listing: Listing, apart: Mapping[str, bytes]
) -> tuple[Listing, dict[str, bytes]]:
    """Validate the pictures in a JSON roster file that is being imported.

    `listing` is the parsed file. The pictures of a large file are read separately, and are
    passed in `apart` as {hash: bytes}.

    Return (checked listing, pictures to store). The listing drops any missing or unreadable
    picture, and gains a warning about it. The pictures to store are {hash: bytes}.
    """
    if not (rules := listing.rules):
        return listing, {}
    notes, contents, new_pictures = list(listing.notes), {**rules.pictures, **apart}, {}

    @cache
    def kept(given: str) -> str:
        if given.isalnum() and rosters.picture(site, given):
            return given
        try:
            digest, new_pictures[digest] = read_picture(contents.get(given, b""), _EXPORTED_PIXELS)
        except InputError:
            return ""
        return digest

    def checked(given: str, name: str) -> str:
        if given and not kept(given):
            template = N_("The picture of “%(name)s” is missing or unreadable and was left out.")
            notes.append(Note(template, {"name": name}, doubt=True))
        return given and kept(given)

    parts = {
        slot: [replace(part, picture=checked(part.picture, part.name)) for part in given]
        for slot, given in rules.parts.items()
    }
    for entry in listing.entries if rules.words else ():
        given = rules.card_pictures.get(entry.values.get("key", ""), "")
        entry.values["picture"] = checked(given, entry.name)
    return replace(listing, notes=notes, rules=replace(rules, parts=parts)), new_pictures
