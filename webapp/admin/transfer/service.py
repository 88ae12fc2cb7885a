"""Importing and exporting weapon lists. A preview and the import itself are the same steps."""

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
from webapp.admin.publishing import service as publishing
from webapp.admin.transfer.graphml import GRAPHML, write_graphml
from webapp.admin.transfer.listing import Listing, Note
from webapp.admin.transfer.lists.entries import read_listing
from webapp.admin.transfer.lists.export import write_roster
from webapp.admin.transfer.lists.layout import Corrections, ListLayout, read_layout
from webapp.admin.transfer.merging import Merged, merge
from webapp.admin.transfer.theming import (
    TitlesAs,
    check_guess_agreed,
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
class Options:
    corrections: Corrections = field(default_factory=Corrections)
    retire_missing: bool = False
    same: Mapping[str, str] = field(default_factory=dict)  # a name in the file: what it stands for
    titles_as: TitlesAs | None = None
    mains: Mapping[str, str] = field(default_factory=dict)  # a new weapon: its main
    renames: Mapping[str, str] = field(default_factory=dict)  # a part: its new name


@dataclass(frozen=True)
class Preview:
    """As far as the file could be read. With an error, there are no changes."""

    layout: ListLayout | None = None
    error: InputError | None = None
    notes: list[Note] = field(default_factory=list)
    changes: Differences | None = None
    rows: int = 0
    offer: Words | None = None  # the list's titles as the roster's words
    titles_as: TitlesAs = TitlesAs.COLUMNS
    missing: list[Weapon] = field(default_factory=list)


@dataclass(frozen=True)
class ImportReport:
    layout: ListLayout
    notes: list[Note]
    changes: Differences
    rows: int
    revision: int | None  # None if nothing was published
    playable: bool
    overwritten: Differences | None  # edits in an open draft
    offer: Words | None  # the list's titles as the roster's words, if they were not taken
    left_in_play: int  # weapons that the list lacks, and that were not retired


@dataclass(frozen=True)
class _Import:
    listing: Listing
    options: Options
    known: list[Roster]
    pictures: dict[str, bytes]
    layout: ListLayout

    def into(self, roster: Roster) -> Merged:
        chosen = self.options
        merged = merge(
            roster,
            self.listing,
            self.known,
            retire_missing=chosen.retire_missing,
            same=chosen.same,
            mains=chosen.mains,
            renames=chosen.renames,
        )
        as_words = titles_as(self.layout, roster, self.options.titles_as) is TitlesAs.WORDS
        offer = offer_of(self.layout, roster) if as_words else None
        return replace(merged, roster=with_theme(merged.roster, self.listing, offer))


@dataclass(frozen=True)
class _Plan:
    roster: Roster
    draft: Roster
    missing: list[Weapon]
    notes: list[Note]
    changes: Differences
    playable: bool
    overwritten: Differences | None  # edits in an open draft


def hold(site: Site, upload: Upload) -> str:
    """Keep a file between its preview and its import, where every server can find it."""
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


def preview(site: Site, workspace: Workspace, upload: Upload, options: Options) -> Preview:
    layout = None
    try:
        layout = read_layout(upload.content, options.corrections, workspace.roster.words)
        prepared = _prepare(site, layout, options)
        merged = prepared.into(workspace.roster)
    except InputError as error:
        return Preview(layout, error)
    changes = compare(workspace.roster, merged.roster)
    return Preview(
        layout,
        None,
        merged.notes,
        changes,
        len(prepared.listing.entries),
        offer=offer_of(layout, workspace.roster),
        titles_as=titles_as(layout, workspace.roster, options.titles_as),
        missing=merged.missing,
    )


def import_to_draft(
    site: Site, key: str, idempotency_key: str, seen: Seen, upload: Upload, options: Options
) -> None:
    # Merging a long list is slow, and players' moves wait for the transaction.
    before = open_workspace(site, key)
    layout = read_layout(upload.content, options.corrections, before.roster.words)
    prepared = _prepare(site, layout, options)
    draft = prepared.into(before.roster).roster

    def work(connection: Connection) -> None:
        for workspace in before, load(site, connection, key):
            seen.expect(workspace.whole)
        rosters_store.add_pictures(connection, prepared.pictures)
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
) -> ImportReport:
    """`apart` holds the pictures that were taken out of a large export."""
    check_roster_key(key)
    with site.database.snapshot() as connection:
        planned_on = find(site, connection, key)
    published = planned_on.published.roster if planned_on else empty_roster(key)
    layout = read_layout(upload.content, options.corrections, published.words)
    check_guess_agreed(layout, published, options.titles_as)
    prepared = _prepare(site, layout, options, apart)
    plan, revision = _plan(prepared, key, planned_on), None
    if not dry_run:
        with site.database.write() as connection:
            workspace = find(site, connection, key)
            if (workspace and workspace.version) != (planned_on and planned_on.version):
                plan = _plan(prepared, key, workspace)  # this time nobody can get in between
            if plan.changes or not workspace:
                rosters_store.add_pictures(connection, prepared.pictures)
                offer = not workspace or publishing.wants_offering(workspace)
                note = f"inkmatch import {upload.name}"
                publishing.add_revision(site, connection, key, plan.roster, note, offer=offer)
                keep_draft(connection, key, plan.draft, plan.roster)
                revision = workspace.head.number + 1 if workspace else 1
    rows = len(prepared.listing.entries)
    untaken = None if options.titles_as else offer_of(layout, plan.roster)
    return ImportReport(
        layout,
        plan.notes,
        plan.changes,
        rows,
        revision,
        plan.playable,
        plan.overwritten,
        untaken,
        0 if options.retire_missing else len(plan.missing),
    )


def _plan(prepared: _Import, key: str, workspace: Workspace | None) -> _Plan:
    before = workspace.published.roster if workspace else empty_roster(key)
    rules, taken = prepared.listing.rules, {roster.name for roster in prepared.known}
    if not workspace and rules and rules.name and rules.name not in taken:
        before = empty_roster(rules.name, rules.name_ja)
    merged = prepared.into(before)
    graph = RosterGraph(merged.roster)
    if workspace and (refusal := publishing.obstacle(workspace.head, graph)):
        raise refusal
    # An open draft stays unpublished. It gets the import too, or publishing it would undo that.
    draft = prepared.into(workspace.roster) if workspace and workspace.has_draft else merged
    changes = compare(before, merged.roster)
    lost = None
    if workspace and changes:  # with nothing to publish, the draft is left alone
        lost = workspace.overwritten_by(compare(workspace.roster, draft.roster))
    return _Plan(
        merged.roster, draft.roster, merged.missing, merged.notes, changes, is_playable(graph), lost
    )


def export(site: Site, roster: Roster, format: str, *, bom: bool = False) -> bytes:
    if format == GRAPHML:
        return write_graphml(roster)
    parts = (part for by_key in roster.parts.values() for part in by_key.values())
    pictured = [*(part.picture for part in parts), *(weapon.picture for weapon in roster.weapons)]
    digests = [digest for digest in pictured if digest and format == "json"]
    contents = {digest: content for digest in digests if (content := rosters.picture(site, digest))}
    return write_roster(roster, Format(format), contents, bom=bom)


def _prepare(
    site: Site, layout: ListLayout, options: Options, apart: Mapping[str, bytes] | None = None
) -> _Import:
    with site.database.read() as connection:
        heads = rosters_store.heads(connection)
    known = [graph_of(site, head.revision_id).roster for head in heads]
    listing = read_listing(layout)
    if not (rules := listing.rules):
        return _Import(listing, options, known, {}, layout)
    notes, new_pictures = list(listing.notes), {}
    contents = {**rules.pictures, **(apart or {})}

    @cache
    def kept(given: str) -> str:
        """A picture that this site does not have is checked like an upload."""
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
    return _Import(listing, options, known, new_pictures, layout)
