"""Commands for whoever maintains the data: `import`, `export` and `password`."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

import click

from webapp.admin.access import service as access
from webapp.admin.drafts.differences import Differences, Fate, FieldChange, Value
from webapp.admin.drafts.service import open_workspace
from webapp.admin.drafts.store import Upload
from webapp.admin.transfer import service as transfer
from webapp.admin.transfer.edited_rows import Language
from webapp.admin.transfer.listing import Note, Remedy
from webapp.admin.transfer.lists.document import read_apart
from webapp.admin.transfer.lists.export import FORMATS, GRAPHML
from webapp.admin.transfer.lists.layout import ListLayout
from webapp.admin.transfer.merging import Options, Report, TitlesAs
from webapp.admin.transfer.service import Unconfirmed
from webapp.core.errors import InputError
from webapp.game.roster import Part
from webapp.game.words import TERMS
from webapp.settings import Settings
from webapp.sheets.decoding import samples
from webapp.sheets.delimited import separator_name
from webapp.sheets.table import column_letter, spans
from webapp.startup import open_site

LINES_SHOWN = 40  # of the changes; a dry run shows them all
COLUMNS_SHOWN = 8
_OTHER_COLUMNS = "To choose columns, add --column FIELD=COLUMN for each. main= reads no main."
_REMEDIES = {
    Remedy.SAME: "To read one name as another, add: --same TYPED=MEANT",
    Remedy.MAIN: "To give a new weapon that main, add: --main WEAPON=MAIN",
    Remedy.RENAME: "To rename the part instead, add: --rename OLD=NEW",
}


def _pairs(_context: click.Context, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in text for text in given):
        raise click.BadParameter("write it as THIS=THAT")
    return {left.strip(): right.strip() for left, right in (text.split("=", 1) for text in given)}


def _pair_option(flag: str, name: str, metavar: str, help: str) -> Callable[[Any], Any]:
    described = f"{help} Repeatable."
    return click.option(flag, name, multiple=True, callback=_pairs, metavar=metavar, help=described)


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--roster", "key", required=True, metavar="KEY", help="It is made if it is new.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@click.option("--replace", "retire_missing", is_flag=True, help="Retire weapons that it lacks.")
@click.option("--encoding", default="", help="Any that Python knows. Detected by default.")
@click.option("--separator", default="", help="A character, or tab. Detected by default.")
@click.option("--sheet", default="", help="The worksheet, or the key above a JSON list.")
@click.option("--header-row", type=click.IntRange(0), help="The row of titles; 0 if there is none.")
@click.option("--skip-rows", default="", help="Rows to leave out, as in 9-11,14; 0 for none.")
@_pair_option("--column", "columns", "FIELD=COLUMN", "A field's column, by title or letter: sub=C.")
@_pair_option("--same", "same", "TYPED=MEANT", "Read a mistyped name as another.")
@_pair_option("--main", "mains", "WEAPON=MAIN", "Give a weapon this main.")
@_pair_option("--rename", "renames", "OLD=NEW", "Rename a part, which keeps its mark and bonus.")
@click.option(
    "--trust",
    type=click.Choice(Language, case_sensitive=False),
    help="The cell that is right wherever a part's English and Japanese names disagree.",
)
@click.option(
    "--titles-as",
    type=click.Choice(TitlesAs, case_sensitive=False),
    help="words: name the roster's cards and parts after the titles. columns: keep its words.",
)
def import_list(file: BinaryIO, key: str, dry_run: bool, **given: Any) -> None:
    """Merge a weapon list (CSV, TSV, xlsx, xls, ods or JSON) into a roster, and publish it.

    The command may have to guess the file's encoding, say, or which column is which. It
    then publishes nothing, and prints the options that confirm its guesses. Run it again
    with those options.
    """
    content, pictures = read_apart(file)
    upload = Upload(Path(str(getattr(file, "name", "-"))).name, content)
    options = Options(**given)
    site = open_site(Settings.from_environment())
    try:
        report = transfer.import_and_publish(
            site, key, upload, options, dry_run=dry_run, apart=pictures
        )
    except Unconfirmed as refusal:
        click.echo("\n".join(_guesses(refusal.report, content)), err=True)
        raise refusal.report.error or refusal from None
    except InputError as error:
        if error.field == "columns":
            click.echo(_OTHER_COLUMNS, err=True)
        raise
    click.echo("\n".join(_outcome(report, options, key, dry_run)))


@click.command()
@click.option("--roster", "key", required=True, metavar="KEY")
@click.option(
    "--format",
    type=click.Choice((*FORMATS, GRAPHML), case_sensitive=False),
    help="By default the one that the output file's name ends in, or else csv.",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write. By default, standard output.",
)
def export(key: str, format: str | None, output: Path) -> None:
    """Export a roster's published weapons. The JSON format includes its scoring rules too."""
    suffix = output.suffix.lower()[1:]
    if suffix in ("xls", "ods") and not format:
        raise InputError("That kind of workbook cannot be written. End the name in .xlsx or .csv.")
    format = format or (suffix if suffix in (*FORMATS, GRAPHML) else "csv")
    if format == "xlsx" and str(output) == "-" and sys.stdout.isatty():
        raise InputError("An xlsx workbook is not text. Add: --output weapons.xlsx")
    site = open_site(Settings.from_environment())
    content = transfer.export(site, open_workspace(site, key).published.roster, format)
    with click.open_file(output, "wb") as file:
        file.write(content)


@click.command()
def password() -> None:
    """Set the admin password, and sign out every admin.

    The command prompts for the password, or reads it from standard input if that is not a terminal.
    """
    site = open_site(Settings.from_environment())
    access.check_changeable(site)
    if sys.stdin.isatty():
        chosen = click.prompt("New admin password", hide_input=True, confirmation_prompt=True)
    else:
        chosen = sys.stdin.readline().rstrip("\r\n")
    access.set_password(site, chosen)
    click.echo("The admin password is set, and everyone is signed out.")
    click.echo(f"Database: {site.database}")


def _guesses(report: Report, content: bytes) -> Iterator[str]:
    """Yield the lines that `inkmatch import` prints when it is unsure how to read a file.

    The lines say what was guessed, such as the encoding, and which command-line options
    confirm the guesses. They also list contradictions for the user to resolve, such as a
    row whose English and Japanese cells name different parts.

    `report` is the import's result, and `content` is the file's bytes.
    """
    layout = report.layout
    assert layout
    yield from _reading(layout, report.rows)
    table, flags = layout.table, []
    if "encoding" in layout.guesses:
        yield f"The encoding {table.encoding} is a guess. Choose the one that reads rightly:"
        yield from (f"  {name:13}{text}" for name, text in samples(content, table.encoding).items())
        flags += ["--encoding", table.encoding]
    if "sheet" in layout.guesses:
        yield f"The sheet is a guess. The file has: {', '.join(layout.sheets)}."
        flags += ["--sheet", table.sheet]
    if "header" in layout.guesses:
        number, first = layout.header.row.number, layout.header.row.filled[0][:30]
        yield f"Row {number}, “{first}”, looks like titles. If it is a card, add: --header-row 0"
        flags += ["--header-row", str(number)]
    if "columns" in layout.guesses:
        yield "The columns are a guess, since their titles are not known. The first cards are:"
        columns = layout.header.columns
        for row in layout.header.body(table)[:3]:
            yield "  " + ", ".join(f"{name} = {row.cell(at)[:30]}" for name, at in columns.items())
        for name, column in columns.items():
            flags += ["--column", f"{name}={column_letter(column)}"]
        flags += ["--titles-as", report.titles_as] * bool(report.offer)
    if "rows" in layout.guesses:
        rows = spans(layout.skipped, limit=500).replace(" ", "")
        yield f"Rows {rows} look like another table. To read them as weapons, add: --skip-rows 0"
        flags += ["--skip-rows", rows]
    if flags:
        quoted = (flag if re.fullmatch(r"[\w=.-]+", flag) else f'"{flag}"' for flag in flags)
        yield f"To confirm, add: {' '.join(quoted)}"
    if report.error and report.error.field == "columns":
        yield _OTHER_COLUMNS
    if report.questions:
        yield from (f"{_place(layout, note)}{note}" for note in report.questions)
        yield "Nothing shows which cell was edited. Make the two agree, or clear the wrong one."
        yield "To go by the English wherever they disagree, add: --trust english (or japanese)"


def _place(layout: ListLayout, note: Note) -> str:
    return f"{'Entry' if layout.table.format == 'json' else 'Row'} {note.row}: " if note.row else ""


def _outcome(report: Report, options: Options, key: str, dry_run: bool) -> Iterator[str]:
    """Yield the lines that `inkmatch import` prints after a successful import or dry run.

    The lines say how the file was read and what changed, or what would change in a dry run.
    They may also suggest more command-line options.

    `report` is the import's result, `options` holds the options that the user gave, and
    `key` is the roster's key.
    """
    layout, changes = report.layout, report.changes
    assert layout and changes is not None
    yield from _reading(layout, report.rows)
    for note in report.notes:
        yield f"{'Warning' if note.doubt else 'Note'}: {_place(layout, note)}{note}"
    if any(note.doubt for note in report.conflicts):
        yield "To read cells that disagree the other way, add: --trust english (or japanese)"
    offered = {note.remedy for note in report.notes if note.suggestion}
    yield from (advice for remedy, advice in _REMEDIES.items() if remedy in offered)
    if (offer := report.offer) and not options.titles_as:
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
    if lacking := 0 if options.retire_missing else len(report.missing):
        yield f"The list lacks {lacking} in play. To retire them, add: --replace"
    if report.overwritten:
        yield "Warning: the import replaces these unpublished edits in the draft:"
        yield from _changes(report.overwritten)
    if not report.playable:
        yield "Warning: this roster cannot deal any board, so it is not offered to players."
    if dry_run:
        yield "Dry run: nothing was changed."
    elif report.revision:
        yield f"Published revision {report.revision} of {key}."
    elif lacking:
        yield f"Nothing changed: {key} has every weapon that the file lists."
    else:
        yield f"Nothing changed: {key} already matches the file."


def _reading(layout: ListLayout, rows: int) -> Iterator[str]:
    table = layout.table
    facts = [table.format.upper(), table.encoding]
    facts += [f"separator {separator_name(table.separator)}"] if table.separator else []
    facts += [f"from “{table.sheet}”"] if table.sheet else []
    count = f"{rows} weapon{'' if rows == 1 else 's'}" if rows else "the file"
    yield f"Read {count}: {', '.join(filter(None, facts))}."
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
