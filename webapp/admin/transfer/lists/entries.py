"""Picks out the rows of a sheet that are weapons and checks them, naming every faulty row."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from webapp.admin.editing.checks import MAX_WEAPONS, checked_name, too_many_weapons
from webapp.admin.editing.names import splatoon_class
from webapp.admin.transfer.listing import Entry, Faults, Listing, Note
from webapp.admin.transfer.lists import statink
from webapp.admin.transfer.lists.columns import REQUIRED, is_title, recognise
from webapp.admin.transfer.lists.document import is_document, read_rules
from webapp.admin.transfer.lists.layout import ListLayout, parts_in
from webapp.core.errors import N_, InputError
from webapp.core.spelling import fold
from webapp.sheets.headers import Header
from webapp.sheets.json_tables import GROUP
from webapp.sheets.table import Format, Row, column_letter, is_error
from webapp.sheets.trimming import is_note, is_word, rows_left_out

_YES = {"true", "yes", "y", "1", "x", "retired", "ハイ", "○", "引退"}
_NO = {"", "false", "no", "n", "0", "-", "イイエ"}
_NO_KIT = N_("“%(name)s” has no sub or special yet and was left out.")
_NO_KITS = N_("The list “%(name)s” has no subs or specials and was left out (%(count)s).")
_DITTO = re.compile(r"""["”“„〃々]|''|同上""")


def read_listing(layout: ListLayout) -> Listing:
    """Read and check the weapons in an imported sheet, and return them with notes for the admin.

    `layout` holds the sheet, and says which column holds which field. If rows are bad, raise
    `Faults`, one exception that lists all their errors.
    """
    table, columns = layout.table, layout.header.columns
    if missing := [name for name in REQUIRED if name not in columns]:
        first = layout.header.row if columns else table.rows[0]
        template = N_(
            "No column was found for: %(missing)s. The titles read were: %(titles)s. "
            "Title the columns name, sub and special, or say which is which."
        )
        if missing == ["sub", "special"]:
            template = N_(
                "The list has no subs or specials, so no two cards could pair. The titles read "
                "were: %(titles)s. If two of those columns hold them, say which is which."
            )
        titles = ", ".join(cell[:30] for cell in first.filled[:12])
        raise InputError(template, field="columns", missing=", ".join(missing), titles=titles)
    for field, column in columns.items():
        if field not in layout.settled and (twin := layout.header.twin(table, column)):
            raise InputError(twin.template, field="columns", **twin.values)
    rows, notes = _weapon_rows(layout)
    notes += [Note(remark.template, remark.values, doubt=True) for remark in table.remarks]
    listing = Listing(
        [],
        {name: layout.title(column) for name, column in columns.items()},
        is_json=table.format == Format.JSON,
        rules=read_rules(table.document) if is_document(table.document) else None,
    )
    entries, faults = [], []
    for row in rows:
        if surplus := _surplus(row, layout):
            faults.append((row.number, surplus))
        else:
            entries.append(Entry(row.number, {n: row.cell(c) for n, c in columns.items()}))
    if len(entries) > MAX_WEAPONS:
        raise too_many_weapons(len(entries))
    if statink.is_statink(layout.header.row.cells):
        statink.put_names(entries, is_json=listing.is_json)
    names = {fold(entry.name) for entry in entries}
    blanks = defaultdict(list)
    for entry in entries:
        try:
            _check(entry, names, dittos=not listing.is_json)
        except InputError as cause:
            faults.append((entry.row, listing.fault(entry.row, cause)))
        for field in REQUIRED:
            if not (entry.values[field] or entry.values.get(f"{field}_ja")):
                blanks[field].append(entry.row)
    faults += [(numbers[0], listing.blank(numbers, field)) for field, numbers in blanks.items()]
    if faults:
        raise Faults([fault for _row, fault in sorted(faults, key=lambda item: item[0])])
    if not entries and not listing.rules:
        raise InputError("The file has column titles but no weapons.")
    return replace(listing, entries=entries, notes=notes)


def _surplus(row: Row, layout: ListLayout) -> InputError | None:
    """Return an error if a CSV row has text beyond the last column title, or else None.

    The usual cause is a name that contains a comma but is not in quotation marks. `layout`
    describes the imported file, including its format and its row of column titles.
    """
    width = len(layout.header.row.cells)
    if layout.table.format != Format.CSV or not width or not any(row.cells[width:]):
        return None
    return InputError(
        "Row %(row)s, column %(column)s: this cell has no title above it. "
        "If a name holds “%(separator)s”, put the name in quotation marks.",
        row=row.number,
        column=column_letter(next(i for i in range(width, len(row.cells)) if row.cells[i])),
        separator=layout.table.separator,
    )


def _check(entry: Entry, names: set[str], *, dittos: bool) -> None:
    """Tidy one row of an imported weapon list, and raise `InputError` if a cell is invalid.

    `entry` is the row. It is changed in place.

    If `dittos` is true, a cell that means "same as above" is invalid. Examples are 〃 and
    the word "ditto". `names` holds the names of all the list's weapons, in lower case.
    If one of those weapons is really called "ditto", that word is allowed.
    """
    values = entry.values
    for field in ("name", "main", "sub", "special"):
        if field in values and not values[field]:
            values[field] = values.get(f"{field}_ja", "")
    for field, text in values.items():
        values[field] = checked_name(text, field, required=False)
        if is_error(text):
            raise InputError("The cell holds the error %(text)s.", field=field, text=text)
        if dittos and (_DITTO.fullmatch(text) or (fold(text) == "ditto" and "ditto" not in names)):
            raise InputError(
                "“%(text)s” is a ditto. Write out what it stands for.", field=field, text=text
            )
    retired = fold(values.get("retired", ""))
    if retired not in _YES | _NO:
        raise InputError("Write yes or no.", field="retired")
    values["retired"] = "yes" if retired in _YES else ""


def _weapon_rows(layout: ListLayout) -> tuple[list[Row], list[Note]]:
    """Return the rows of an imported sheet that describe weapons, and notes on the rows left out.

    `layout` holds the sheet and says where its header is. The rows left out include titles, remarks
    and repeats of the header.
    """
    table, header = layout.table, layout.header
    rows = [row for row in header.body(table) if row.number not in layout.skipped]
    left_out, notes = {*header.above(table), *layout.skipped}, list[Note]()
    if table.format == Format.JSON:
        rows, notes = _with_kits(rows, header)
    else:
        left_out |= {row.number for row in rows if _is_remark(row, layout)}
        rows = [row for row in rows if not (row.number in left_out or _repeats_header(row, layout))]
    if left_out:
        notes.append(Note(**vars(rows_left_out(left_out))))
    return rows, notes


def _with_kits(rows: list[Row], header: Header) -> tuple[list[Row], list[Note]]:
    """Pick out the rows of an imported JSON file that describe weapons.

    Return those rows, and notes that tell the admin what was left out.

    A row is a weapon if it has a sub or a special. If the file comes from the Splatoon
    website stat.ink, the row must have both. If no row is a weapon, all the rows are
    returned, so that the caller can report what is wrong with them.
    """
    titles = header.row.cells
    needed = all if statink.is_statink(titles) else any
    kept = [row for row in rows if needed(parts_in(row, header))]
    if not kept:
        return rows, []  # to be refused, each with its cause
    group = titles.index(GROUP) if GROUP in titles else None
    lists = {row.cell(group) for row in kept}
    others = Counter(row.cell(group) for row in rows if row.cell(group) not in lists)
    notes = [Note(_NO_KITS, {"name": name[:80], "count": count}) for name, count in others.items()]
    for row in rows:
        if row.cell(group) in lists and not needed(parts_in(row, header)):
            name = row.cell(header.columns["name"]) or row.filled[0]
            notes.append(Note(_NO_KIT, {"name": name[:80]}, row.number, doubt=True))
    return kept, notes


def _repeats_header(row: Row, layout: ListLayout) -> bool:
    """Say whether a row in the middle of an imported weapon list is a repeat of its header row.

    `layout` describes the list's structure, including its header. Raise `InputError` if the row
    repeats the column titles in a different order.
    """
    header = layout.header
    if not any(is_title(row.cell(header.columns[slot])) for slot in ("sub", "special")):
        return False
    found = recognise(row.cells)
    if not set(REQUIRED) <= set(found):
        return False
    if any(header.columns.get(field, column) != column for field, column in found.items()):
        raise InputError(
            "Row %(row)s starts another list, with its columns in another order. "
            "Put them in one order, or import the lists one at a time.",
            row=row.number,
        )
    return True


def _is_remark(row: Row, layout: ListLayout) -> bool:
    """Return whether a spreadsheet row is a section title, total or footnote.

    The import skips such rows. A weapon with missing cells is not a remark, and is
    reported as an error instead. `layout` says which columns hold the name, sub and
    special.
    """
    columns, filled = layout.header.columns, row.filled
    parts = [row.cell(columns["sub"]), row.cell(columns["special"])]
    if is_note(filled[0]) and not (all(parts) and row.cell(columns["name"])):
        return not any(is_word(part) and part != filled[0] for part in parts)
    if len(filled) > 1 or any(parts):
        return False
    names = (row.cell(columns.get(field)) for field in ("name", "name_ja"))
    return not any(names) or splatoon_class(filled[0]) is not None
