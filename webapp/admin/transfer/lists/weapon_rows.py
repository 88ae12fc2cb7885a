"""Which rows of a file are its weapons. Every other row is accounted for in a note."""

from collections import Counter
from collections.abc import Iterator

from webapp.admin.editing.names import splatoon_class
from webapp.admin.transfer.listing import Note
from webapp.admin.transfer.lists.columns import is_title, recognise
from webapp.admin.transfer.lists.layout import REQUIRED, ListLayout, parts_in
from webapp.core.errors import N_, InputError
from webapp.sheets.json_tables import GROUP
from webapp.sheets.table import Format, Row
from webapp.sheets.trimming import is_note, is_word, rows_left_out


def weapon_rows(layout: ListLayout) -> tuple[list[Row], list[Note]]:
    notes, rows = [], [row for row in layout.table.rows if row.number > layout.header.row.number]
    if left_out := [*layout.header.above(layout.table), *layout.skipped]:
        remark = rows_left_out(left_out)
        notes.append(Note(remark.template, remark.values))
    pick = _of_json if layout.table.format == Format.JSON else _of_table
    return list(
        pick([row for row in rows if row.number not in layout.skipped], layout, notes)
    ), notes


def _of_json(rows: list[Row], layout: ListLayout, notes: list[Note]) -> Iterator[Row]:
    titles = layout.header.row.cells
    group = titles.index(GROUP) if GROUP in titles else None
    with_kits = {row.cell(group) for row in rows if parts_in(row, layout.header)}
    if not with_kits:
        yield from rows  # to be refused, each with its cause
        return
    others = Counter(row.cell(group) for row in rows if row.cell(group) not in with_kits)
    for name, count in others.items():
        template = N_("The list “%(name)s” has no subs or specials and was left out (%(count)s).")
        notes.append(Note(template, {"name": name[:80], "count": count}))
    for row in rows:
        if parts_in(row, layout.header):
            yield row
        elif row.cell(group) in with_kits:
            name = row.cell(layout.header.columns["name"]) or row.filled[0][:80]
            template = N_("“%(name)s” has no sub or special yet and was left out.")
            notes.append(Note(template, {"name": name[:80]}, row.number, doubt=True))


def _of_table(rows: list[Row], layout: ListLayout, notes: list[Note]) -> Iterator[Row]:
    for row in rows:
        if _is_remark(row, layout):
            template = N_("“%(name)s” is not a weapon, so the row was passed over.")
            notes.append(Note(template, {"name": row.filled[0][:80]}, row.number))
        elif not _repeats_header(row, layout):
            yield row


def _repeats_header(row: Row, layout: ListLayout) -> bool:
    """In any spelling. Below titles in another order, the rows would be misread."""
    header = layout.header
    if row.cells == header.row.cells:
        return True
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
    """A section title, total or footnote. A weapon that lacks its parts is a fault instead."""
    columns, filled = layout.header.columns, row.filled
    parts = [row.cell(columns["sub"]), row.cell(columns["special"])]
    if is_note(filled[0]) and not (all(parts) and row.cell(columns["name"])):
        return not any(is_word(part) and part != filled[0] for part in parts)
    if len(filled) > 1 or any(parts):
        return False
    names = (row.cell(columns.get(field)) for field in ("name", "name_ja"))
    return not any(names) or splatoon_class(filled[0]) is not None
