"""Which rows of a file are its weapons. Every other row is accounted for in a note."""

import re
from collections import Counter
from collections.abc import Iterator

from webapp.admin.editing.names import splatoon_class
from webapp.admin.transfer.listing import Note
from webapp.admin.transfer.lists.columns import is_title, recognise
from webapp.admin.transfer.lists.layout import REQUIRED, ListLayout
from webapp.core.errors import N_, InputError
from webapp.core.spelling import fold, skeleton
from webapp.sheets.json_tables import GROUP
from webapp.sheets.table import Format, Row, spans
from webapp.sheets.trimming import is_note, is_word, rows_left_out

_OTHER_TITLE = re.compile(
    "(stage|map|mode|rule|gear|abilit(y|ie)|brand|player|team|date|rank|rating|tier|score|point"
    "|cost|damage|range|count|note|ステージ|ルール|ギア(パワー)?|ブランド|プレイヤー|日付|評価)"
    "(s|name|名)?"
)


def weapon_rows(layout: ListLayout) -> tuple[list[Row], list[Note]]:
    notes = []
    if above := layout.header.above(layout.table):
        remark = rows_left_out(above)
        notes.append(Note(remark.template, remark.values))
    pick = _of_json if layout.table.format == Format.JSON else _of_table
    return list(pick(layout, notes)), notes


def _of_json(layout: ListLayout, notes: list[Note]) -> Iterator[Row]:
    titles, rows = layout.header.row.cells, layout.header.body(layout.table)
    group = titles.index(GROUP) if GROUP in titles else None
    with_kits = {row.cell(group) for row in rows if _parts(row, layout)}
    if not with_kits:
        yield from rows  # to be refused, each with its cause
        return
    others = Counter(row.cell(group) for row in rows if row.cell(group) not in with_kits)
    for name, count in others.items():
        template = N_("The list “%(name)s” has no subs or specials and was left out (%(count)s).")
        notes.append(Note(template, {"name": name[:80], "count": count}))
    for row in rows:
        if _parts(row, layout):
            yield row
        elif row.cell(group) in with_kits:
            name = row.cell(layout.header.columns["name"]) or row.filled[0][:80]
            template = N_("“%(name)s” has no sub or special yet and was left out.")
            notes.append(Note(template, {"name": name[:80]}, row.number, doubt=True))


def _of_table(layout: ListLayout, notes: list[Note]) -> Iterator[Row]:
    known: set[str] = set()  # the subs and specials so far
    in_other_table = False
    for block in _blocks(layout):
        parts = {part for row in block for part in _parts(row, layout)}
        follows = bool(known) and not any(_repeats_header(row, layout) for row in block[:2])
        goes_on = in_other_table and not parts & known
        in_other_table = follows and (goes_on or _starts_a_table(block, layout, known))
        values = {"rows": spans(row.number for row in block), "name": block[0].filled[0][:80]}
        if in_other_table:
            template = N_(
                "Rows %(rows)s, from “%(name)s” on, look like another table and were left out. "
                "If they are weapons, delete the blank row above them."
            )
            notes.append(Note(template, values, doubt=True))
            continue
        if follows and len(parts) > 2 and not parts & known:
            template = N_(
                "Rows %(rows)s, from “%(name)s” on, share no sub or special with those above. "
                "They were read as weapons: delete them if they are another table."
            )
            notes.append(Note(template, values, doubt=True))
        for row in block:
            if _is_remark(row, layout):
                template = N_("“%(name)s” is not a weapon, so the row was passed over.")
                notes.append(Note(template, {"name": row.filled[0][:80]}, row.number))
            elif not _repeats_header(row, layout):
                known |= _parts(row, layout)
                yield row


def _blocks(layout: ListLayout) -> list[list[Row]]:
    """The rows below the header, parted at blank rows."""
    blocks: list[list[Row]] = []
    for row in layout.table.rows:
        if row.number > layout.header.row.number:
            if not blocks or blocks[-1][-1].number < row.number - 1:
                blocks.append([])
            blocks[-1].append(row)
    return blocks


def _starts_a_table(block: list[Row], layout: ListLayout, known: set[str]) -> bool:
    """Its first full row holds titles: words that head columns, or words above figures."""
    full = [row for row in block if len(row.filled) > 1]
    if len(full) < 2 or _parts(full[0], layout) & known or _is_remark(full[0], layout):
        return False
    head, *body = full
    if any(_parts(head, layout) & _parts(row, layout) for row in body):
        return False
    for column in (layout.header.columns[field] for field in REQUIRED):
        title = head.cell(column)
        if is_title(title) or _OTHER_TITLE.fullmatch(skeleton(title)):
            return True
        if is_word(title) and all(row.cell(column)[:1].isdigit() for row in body):
            return True
    return False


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


def _parts(row: Row, layout: ListLayout) -> set[str]:
    fields = ("sub", "special", "sub_ja", "special_ja")
    return {fold(row.cell(layout.header.columns.get(field))) for field in fields} - {""}
