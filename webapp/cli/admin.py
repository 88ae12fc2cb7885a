"""Commands for whoever maintains the data: `import`, `export` and `password`."""

import sys
from collections.abc import Iterator
from pathlib import PurePath
from typing import BinaryIO

import click

from webapp.admin.access import service as access
from webapp.admin.drafts.differences import Differences, Fate, FieldChange, Value
from webapp.admin.drafts.service import open_workspace
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.admin.transfer.graphml import GRAPHML
from webapp.admin.transfer.listing import Remedy
from webapp.admin.transfer.lists.export import FORMATS
from webapp.admin.transfer.lists.large_exports import read_apart
from webapp.admin.transfer.lists.layout import Corrections, ListLayout
from webapp.admin.transfer.service import ImportReport, Options
from webapp.admin.transfer.theming import TitlesAs
from webapp.core.errors import InputError
from webapp.game.roster import Part
from webapp.game.words import TERMS
from webapp.settings import Settings
from webapp.sheets.delimited import separator_name
from webapp.startup import open_site

LINES_SHOWN = 40  # of the changes; a dry run shows them all
COLUMNS_SHOWN = 8
_REMEDIES = {
    Remedy.SAME: "To read one name as another, add: --same TYPED=MEANT",
    Remedy.MAIN: "To give a new weapon that main, add: --main WEAPON=MAIN",
    Remedy.RENAME: "To rename the part instead, add: --rename OLD=NEW",
}


def _pairs(_context: click.Context, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in text for text in given):
        raise click.BadParameter("write it as THIS=THAT")
    return {left.strip(): right.strip() for left, right in (text.split("=", 1) for text in given)}


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--roster", "key", required=True, metavar="KEY", help="It is made if it is new.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--replace", is_flag=True, help="Retire the weapons that the file lacks.")
@click.option("--encoding", default="", help="Any that Python knows. Detected by default.")
@click.option("--separator", default="", help="A character, or tab. Detected by default.")
@click.option("--sheet", default="", help="The worksheet, or the key above a JSON list.")
@click.option("--header-row", type=click.IntRange(0), help="The row of titles; 0 if there is none.")
@click.option(
    "--column",
    multiple=True,
    callback=_pairs,
    metavar="FIELD=COLUMN",
    help="Which column holds a field, by title or letter: sub=C. Repeatable.",
)
@click.option(
    "--same",
    multiple=True,
    callback=_pairs,
    metavar="TYPED=MEANT",
    help="Read a mistyped name as another. Repeatable.",
)
@click.option(
    "--main",
    multiple=True,
    callback=_pairs,
    metavar="WEAPON=MAIN",
    help="Give a weapon this main. Repeatable.",
)
@click.option(
    "--rename",
    multiple=True,
    callback=_pairs,
    metavar="OLD=NEW",
    help="Rename a part, which keeps its mark and bonus. Repeatable.",
)
@click.option(
    "--titles-as",
    type=click.Choice([choice.value for choice in TitlesAs]),
    help="words: name the roster's cards and parts after the titles. columns: keep its words.",
)
def import_list(
    file: BinaryIO,
    key: str,
    dry_run: bool,
    replace: bool,
    encoding: str,
    separator: str,
    sheet: str,
    header_row: int | None,
    column: dict[str, str],
    same: dict[str, str],
    main: dict[str, str],
    rename: dict[str, str],
    titles_as: str | None,
) -> None:
    """Merge a weapon list (CSV, TSV, xlsx, xls, ods or JSON) into a roster, and publish it."""
    content, pictures = read_apart(file)
    upload = Upload(PurePath(str(getattr(file, "name", "-"))).name, content)
    options = Options(
        Corrections(encoding, separator, sheet, header_row, column),
        replace,
        same,
        titles_as=TitlesAs(titles_as) if titles_as else None,
        mains=main,
        renames=rename,
    )
    site = open_site(Settings.from_environment())
    report = transfer.import_and_publish(
        site, key, upload, options, dry_run=dry_run, apart=pictures
    )
    for line in _lines(report, key, dry_run):
        click.echo(line)


@click.command()
@click.option("--roster", "key", required=True, metavar="KEY")
@click.option(
    "--format",
    type=click.Choice((*FORMATS, GRAPHML), case_sensitive=False),
    default="csv",
    show_default=True,
)
def export(key: str, format: str) -> None:
    """Write a roster's published weapons to standard output. JSON holds its scoring rules too."""
    if format == "xlsx" and sys.stdout.isatty():
        raise InputError("An xlsx workbook is not text. Send it to a file: ... > weapons.xlsx")
    site = open_site(Settings.from_environment())
    click.echo(transfer.export(site, open_workspace(site, key).published.roster, format), nl=False)


@click.command()
def password() -> None:
    """Set the admin password, and sign everyone out. A script may pipe it in."""
    site = open_site(Settings.from_environment())
    access.check_changeable(site)
    if sys.stdin.isatty():
        chosen = click.prompt("New admin password", hide_input=True, confirmation_prompt=True)
    else:
        chosen = sys.stdin.readline().rstrip("\r\n")
    access.set_password(site, chosen)
    click.echo("The admin password is set, and everyone is signed out.")
    click.echo(f"Database: {site.database}")


def _lines(report: ImportReport, key: str, dry_run: bool) -> Iterator[str]:
    yield from _reading(report.layout, report.rows)
    changes, unit = report.changes, "Entry" if report.layout.table.format == "json" else "Row"
    for note in report.notes:
        place = f"{unit} {note.row}: " if note.row else ""
        yield f"{'Warning' if note.doubt else 'Note'}: {place}{note}"
    offered = {note.remedy for note in report.notes if note.suggestion}
    yield from (advice for remedy, advice in _REMEDIES.items() if remedy in offered)
    if offer := report.offer:
        words = ", ".join(
            f"{term} = {offer.english(term)}" for term in TERMS if offer.english(term)
        )
        yield f"To use the titles as the roster's words ({words}), add: --titles-as words"
    lines = list(_changes(changes))
    yield from lines if dry_run else lines[:LINES_SHOWN]
    if not dry_run and len(lines) > LINES_SHOWN:
        yield f"  and {len(lines) - LINES_SHOWN} more, listed in the roster's history"
    counts = [f"{changes.count(it)} {it}" for it in (Fate.ADDED, Fate.CHANGED, Fate.RETIRED)]
    if restored := changes.count(Fate.RESTORED):
        counts.append(f"{restored} restored")
    yield f"Weapons: {', '.join(counts)}."
    if report.left_in_play:
        yield f"The list lacks {report.left_in_play} in play. To retire them, add: --replace"
    if report.overwritten:
        yield "Warning: the import replaces these unpublished edits in the draft:"
        yield from _changes(report.overwritten)
    if not report.playable:
        yield "Warning: this roster cannot deal any board, so it is not offered to players."
    if dry_run:
        yield "Dry run: nothing was changed."
    elif report.revision:
        yield f"Published revision {report.revision} of {key}."
    elif report.left_in_play:
        yield f"Nothing changed: {key} has every weapon that the file lists."
    else:
        yield f"Nothing changed: {key} already matches the file."


def _reading(layout: ListLayout, rows: int) -> Iterator[str]:
    table = layout.table
    facts = [table.format.upper(), table.encoding]
    facts += [f"separator {separator_name(table.separator)}"] if table.separator else []
    facts += [f"from “{table.sheet}”"] if table.sheet else []
    yield f"Read {rows} weapon{'' if rows == 1 else 's'}: {', '.join(filter(None, facts))}."
    columns = sorted(layout.header.columns.items(), key=lambda item: item[1])
    yield "Columns: " + ", ".join(f"{name} = {layout.title(column)}" for name, column in columns)
    used = layout.header.columns.values()
    filled = (c for c in range(table.width) if any(row.cell(c) for row in table.rows))
    if unused := [layout.title(column) for column in filled if column not in used]:
        more = f" and {len(unused) - COLUMNS_SHOWN} more" if unused[COLUMNS_SHOWN:] else ""
        yield f"Columns not read: {', '.join(unused[:COLUMNS_SHOWN])}{more}"


def _changes(changes: Differences) -> Iterator[str]:
    for own in changes.names:
        yield f"  {_field(own).replace('word_', 'word for ', 1)}"
    for change in (*changes.weapons, *changes.parts):
        details = "; ".join(map(_field, change.fields))
        words = filter(None, (change.action, change.slot, change.item.name))
        yield f"  {' '.join(words)}" + (f" ({details})" if details else "")
    for points in changes.points:
        before, after = points.before or "formula", points.after or "formula"
        yield f"  points for {points.field}: {before} -> {after}"


def _field(change: FieldChange) -> str:
    def text(value: Value) -> str:
        return value.name if isinstance(value, Part) else "none" if value == "" else str(value)

    before = "" if change.before is None else f"{text(change.before)} -> "
    return f"{change.field}: {before}{text(change.after)}"


COMMANDS: list[click.Command] = [import_list, export, password]
