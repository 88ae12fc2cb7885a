"""From a laid-out table to a list of entries, with every faulty row named."""

import re
from dataclasses import replace

from webapp.admin.editing.checks import MAX_WEAPONS, checked_name, too_many_weapons
from webapp.admin.editing.classes import splatoon_class
from webapp.admin.transfer.listing import Entry, Faults, Listing, Note
from webapp.admin.transfer.lists import statink
from webapp.admin.transfer.lists.document import is_document, read_rules
from webapp.admin.transfer.lists.layout import REQUIRED, ListLayout
from webapp.core.errors import N_, InputError
from webapp.core.spelling import fold
from webapp.sheets.table import Format, Row, column_letter

_YES = {"true", "yes", "y", "1", "x", "retired", "ハイ", "○", "引退"}
_NO = {"", "false", "no", "n", "0", "-", "イイエ"}
_REMARK = re.compile(
    r"#|//|※|(grand |sub)?totals?\b|(notes?|sources?):|(last )?(updated|generated|exported)\b"
    r"|合計|出典|備考|\d+ (weapons|rows)$",
    re.IGNORECASE,
)
_NOTHING = {"#n/a", "#ref!", "#value!", "#name?", "#div/0!"}


def read_listing(layout: ListLayout) -> Listing:
    table, columns = layout.table, layout.header.columns
    if missing := [name for name in REQUIRED if name not in columns]:
        first = layout.header.row if columns else table.rows[0]
        raise InputError(
            "No column was found for: %(missing)s. The titles read were: %(titles)s. "
            "Title the columns name, sub and special, or say which is which.",
            field="columns",
            missing=", ".join(missing),
            titles=", ".join(cell[:30] for cell in first.cells[:12] if cell),
        )
    rows = layout.header.body(table)
    notes = [
        Note(
            N_("The sheet “%(name)s” also looks like a list and was not read."),
            {"name": name},
            doubt=True,
        )
        for name in layout.other_lists
    ]
    listing = Listing(
        [],
        {name: layout.title(column) for name, column in columns.items()},
        is_json=table.format == Format.JSON,
        rules=read_rules(table.document) if is_document(table.document) else None,
    )
    entries, faults = [], []
    for row in rows:
        if not listing.is_json and _is_remark(row, layout):
            text = next(filter(None, row.cells))[:80]
            template = N_("“%(name)s” is not a weapon, so the row was passed over.")
            notes.append(Note(template, {"name": text}, row.number))
        elif surplus := _surplus(row, layout):
            faults.append(surplus)
        else:
            entries.append(Entry(row.number, {n: row.cell(c) for n, c in columns.items()}))
    if len(entries) > MAX_WEAPONS:
        raise too_many_weapons(len(entries))
    if statink.is_statink(layout.header.row.cells):
        entries, left_out = statink.with_names(entries, is_json=listing.is_json)
        notes += left_out
    checked = []
    for entry in entries:
        try:
            checked.append(_checked(entry))
        except InputError as cause:
            faults.append(listing.fault(entry.row, cause))
    if faults:
        raise Faults(sorted(faults, key=lambda fault: int(str(fault.values["row"]))))
    if not checked and not listing.rules:
        raise InputError("The file has column titles but no weapons.")
    return replace(listing, entries=checked, notes=notes)


def _is_remark(row: Row, layout: ListLayout) -> bool:
    """A section title, total or footnote. A weapon that lacks its parts is a fault instead."""
    columns, filled = layout.header.columns, [cell for cell in row.cells if cell]
    parts = [row.cell(columns["sub"]), row.cell(columns["special"])]
    if _REMARK.match(filled[0]) and not (all(parts) and row.cell(columns["name"])):
        return not any(part and not part.isdigit() and part != filled[0] for part in parts)
    if len(filled) > 1 or any(parts):
        return False
    names = (row.cell(columns.get(field)) for field in ("name", "name_ja"))
    return not any(names) or splatoon_class(filled[0]) is not None


def _surplus(row: Row, layout: ListLayout) -> InputError | None:
    """More cells than titles: a separator inside a name has pushed the rest along."""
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


def _checked(entry: Entry) -> Entry:
    values = dict(entry.values)
    for field in ("name", "main", "sub", "special"):
        if field in values and not values[field]:
            values[field] = values.get(f"{field}_ja", "")
    for field, text in values.items():
        values[field] = checked_name(text, field, required=field in REQUIRED)
        if text.lower() in _NOTHING:
            raise InputError("The cell holds the error %(text)s.", field=field, text=text)
    retired = fold(values.get("retired", ""))
    if retired not in _YES | _NO:
        raise InputError("Write yes or no.", field="retired")
    return Entry(entry.row, values | {"retired": "yes" if retired in _YES else ""})
