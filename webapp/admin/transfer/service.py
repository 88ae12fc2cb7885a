"""Imports and exports weapon lists. A preview and the import itself run the same steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from webapp.admin.drafts import store as drafts_store
from webapp.admin.drafts.differences import Differences, compare, empty_roster
from webapp.admin.drafts.impact import is_playable
from webapp.admin.drafts.seen import Seen
from webapp.admin.drafts.service import Workspace, find, keep_draft, load, open_workspace, run_once
from webapp.admin.drafts.store import Upload
from webapp.admin.editing.checks import check_roster_key
from webapp.admin.editing.weapons import may_be_own_main
from webapp.admin.publishing import service as publishing
from webapp.admin.transfer import store
from webapp.admin.transfer.edited_rows import Disagreement, Evidence
from webapp.admin.transfer.listing import Listing, Note
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import GRAPHML, write_graphml, write_roster
from webapp.admin.transfer.lists.layout import ListLayout, read_layout
from webapp.admin.transfer.merging import (
    Options,
    TitlesAs,
    merge,
    offer_of,
    titles_as,
    with_theme,
)
from webapp.core.errors import N_, InputError
from webapp.db.database import Connection
from webapp.game.graph import RosterGraph
from webapp.game.roster import Roster, Weapon
from webapp.game.words import Words
from webapp.rosters import service as rosters
from webapp.rosters import store as rosters_store
from webapp.rosters.pictures import read_picture
from webapp.rosters.service import graph_of
from webapp.sheets.table import MAX_BYTES, Format, too_large
from webapp.site.errors import NotFound
from webapp.site.installation import Site

_EXPORTED_PIXELS = 512 * 512  # a file can hold thousands, so each must be quick to decode


@dataclass(frozen=True)
class Report:
    """What an import would do or has done, as far as the file could be read."""

    layout: ListLayout | None = None
    error: InputError | None = None
    notes: list[Note] = field(default_factory=list)
    conflicts: list[Disagreement] = field(default_factory=list)
    choices: dict[str, str] = field(default_factory=dict)
    changes: Differences | None = None  # None while there is an error or a question
    rows: int = 0
    offer: Words | None = None  # the list's titles as the roster's words
    titles_as: TitlesAs = TitlesAs.COLUMNS
    missing: list[Weapon] = field(default_factory=list)  # in play, and not in the list
    playable: bool = True
    overwritten: Differences | None = None  # edits in an open draft
    revision: int | None = None  # None if nothing was published

    @property
    def questions(self) -> list[Note]:
        """List the rows where only a person can say whether English or Japanese is right."""
        return [conflict.note for conflict in self.conflicts if not conflict.language]


class Unconfirmed(InputError):
    """An import that was not made, because it rests on the guesses or questions in `report`."""

    def __init__(self, report: Report) -> None:
        super().__init__(N_("Nothing was imported, because how to read the list is not certain."))
        self.report = report


@dataclass(frozen=True)
class _Import:
    """A list that has been read, with all that is needed to merge it into a roster."""

    layout: ListLayout
    listing: Listing
    options: Options
    known: list[Roster]
    pictures: dict[str, bytes]
    evidence: Evidence

    def into(self, roster: Roster) -> tuple[Roster, Report]:
        """Merge the list into a roster, and return the result with a report."""
        chosen, offer = self.options, offer_of(self.layout, roster)
        merged = merge(roster, self.listing, self.known, chosen, self.evidence)
        taken = titles_as(self.layout, roster, chosen.titles_as)
        after = with_theme(merged.roster, self.listing, offer if taken is TitlesAs.WORDS else None)
        if merged.own_mains and not may_be_own_main(after):
            raise self.listing.blank(merged.own_mains, "main")
        changes = compare(roster, after) if all(it.language for it in merged.conflicts) else None
        found = merged.notes, merged.conflicts, merged.choices, changes, len(self.listing.entries)
        return after, Report(self.layout, None, *found, offer, taken, merged.missing)


def hold(site: Site, upload: Upload) -> str:
    """Store an upload until its import, where every server can find it, and return its id."""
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
    """Report what importing a file into a roster's draft would do, or why it cannot be done."""
    layout = None
    try:
        layout = read_layout(upload.content, options.corrections, workspace.roster.words)
        return _prepare(site, workspace.key, layout, options).into(workspace.roster)[1]
    except InputError as error:
        return Report(layout, error)


def import_to_draft(
    site: Site, key: str, idempotency_key: str, seen: Seen, upload: Upload, options: Options
) -> None:
    """Do what the preview showed, guesses included, unless the roster has changed since."""
    # Merging a long list is slow, and players' moves wait for the transaction.
    before = open_workspace(site, key)
    layout = read_layout(upload.content, options.corrections, before.roster.words)
    prepared = _prepare(site, key, layout, options)
    draft, report = prepared.into(before.roster)

    def work(connection: Connection) -> None:
        for workspace in before, load(site, connection, key):
            seen.expect(workspace.whole)
        if report.questions:
            raise Unconfirmed(report)
        rosters_store.add_pictures(connection, prepared.pictures)
        store.save_choices(connection, report.choices)
        keep_draft(connection, key, draft, before.published.roster)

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
    """Merge a file into a roster, which is made if it is new, and publish the result.

    `apart` holds the pictures that were taken out of a large export. Nobody sees a preview, so
    this raises `Unconfirmed` if anything had to be guessed.
    """
    check_roster_key(key)
    with site.database.snapshot() as connection:
        planned_on = find(site, connection, key)
    published = planned_on.published.roster if planned_on else empty_roster(key)
    layout = read_layout(upload.content, options.corrections, published.words)
    # Saying what to do with a theme's titles confirms their documented order, and no other.
    if options.titles_as and layout.is_in_order:
        layout = replace(layout, guesses=layout.guesses - {"columns"})
    try:
        prepared = _prepare(site, key, layout, options, apart)
        roster, draft, report = _plan(prepared, key, planned_on)
    except InputError as error:
        if layout.guesses and not isinstance(error, Unconfirmed):  # a wrong guess may be the cause
            raise Unconfirmed(Report(layout, error)) from None
        raise
    if dry_run:
        return report
    with site.database.write() as connection:
        workspace = find(site, connection, key)
        if (workspace and workspace.version) != (planned_on and planned_on.version):
            roster, draft, report = _plan(prepared, key, workspace)  # now nobody can get in between
        store.save_choices(connection, report.choices)
        if workspace and not report.changes:
            return report
        rosters_store.add_pictures(connection, prepared.pictures)
        offer = not workspace or publishing.wants_offering(workspace)
        note = f"inkmatch import {upload.name}"
        publishing.add_revision(site, connection, key, roster, note, offer=offer)
        keep_draft(connection, key, draft, roster)
    return replace(report, revision=workspace.head.number + 1 if workspace else 1)


def _plan(
    prepared: _Import, key: str, workspace: Workspace | None
) -> tuple[Roster, Roster, Report]:
    """Return the roster to publish, the draft to keep beside it, and the report."""
    before = workspace.published.roster if workspace else empty_roster(key)
    rules, taken = prepared.listing.rules, {roster.name for roster in prepared.known}
    if not workspace and rules and rules.name and rules.name not in taken:
        before = empty_roster(rules.name, rules.name_ja)
    roster, report = prepared.into(before)
    if report.questions or prepared.layout.guesses:
        raise Unconfirmed(report)
    graph = RosterGraph(roster)
    if workspace and (refusal := publishing.obstacle(workspace.head, graph)):
        raise refusal
    draft, lost = roster, None
    # An open draft stays unpublished. It gets the import too, or publishing it would undo that.
    if workspace and workspace.has_draft and report.changes:
        alike = replace(prepared.evidence, earlier=report.choices)
        draft = replace(prepared, evidence=alike).into(workspace.roster)[0]
        lost = workspace.overwritten_by(compare(workspace.roster, draft))
    return roster, draft, replace(report, playable=is_playable(graph), overwritten=lost)


def export(site: Site, roster: Roster, format: str, *, bom: bool = False) -> bytes:
    if format == GRAPHML:
        return write_graphml(roster)
    parts = (part for by_key in roster.parts.values() for part in by_key.values())
    pictured = [*(part.picture for part in parts), *(weapon.picture for weapon in roster.weapons)]
    digests = [digest for digest in pictured if digest and format == "json"]
    contents = {digest: content for digest in digests if (content := rosters.picture(site, digest))}
    return write_roster(roster, Format(format), contents, bom=bom)


def _prepare(
    site: Site,
    key: str,
    layout: ListLayout,
    options: Options,
    apart: Mapping[str, bytes] | None = None,
) -> _Import:
    """Read a list's rows, check its pictures, and load what the site knows about its weapons."""
    listing = read_listing(layout)
    with site.database.read() as connection:
        heads = rosters_store.heads(connection)
        evidence = Evidence(store.choices(connection), store.past_kits(connection, key))
    known = [graph_of(site, head.revision_id).roster for head in heads]
    if not (rules := listing.rules):
        return _Import(layout, listing, options, known, {}, evidence)
    notes, new_pictures = list(listing.notes), {}
    contents = {**rules.pictures, **(apart or {})}

    @cache
    def kept(given: str) -> str:
        """Return a picture's digest on this site, or "" if it fails the checks on an upload."""
        if given.isalnum() and rosters.picture(site, given):
            return given
        try:
            digest, new_pictures[digest] = read_picture(contents.get(given, b""), _EXPORTED_PIXELS)
        except InputError:
            return ""
        return digest

    def checked_picture(given: str, name: str) -> str:
        if given and not kept(given):
            template = N_("The picture of “%(name)s” is missing or unreadable and was left out.")
            notes.append(Note(template, {"name": name}, doubt=True))
        return given and kept(given)

    parts = {
        slot: [replace(part, picture=checked_picture(part.picture, part.name)) for part in given]
        for slot, given in rules.parts.items()
    }
    if theme := rules.theme:
        names = {entry.values.get("key", ""): entry.name for entry in listing.entries}
        checked = {
            key: checked_picture(digest, names[key])
            for key, digest in theme.card_pictures.items()
            if key in names
        }
        theme = replace(theme, card_pictures=checked)
    listing = replace(listing, notes=notes, rules=replace(rules, parts=parts, theme=theme))
    return _Import(layout, listing, options, known, new_pictures, evidence)
