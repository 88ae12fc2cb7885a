import io

import openpyxl
import pytest

from tests.support.cases import FILES
from webapp.sheets.reading import read_table


@pytest.mark.parametrize("file", ["old-excel.xls", "open-document.ods"])
def test_older_and_open_workbooks_keep_errors_merges_and_hidden_rows(file):
    table = read_table((FILES / file).read_bytes())
    assert table.format == file[-3:]
    assert [row.cell(3) for row in table.rows[:3]] == ["Range", "#N/A", "18"]
    assert [row.cell(2) for row in table.rows[3:5]] == ["Splashdown", "Splashdown"]
    assert [str(remark)[-18:] for remark in table.remarks] == ["the others: row 3."]


def test_a_filtered_sheet_keeps_its_errors_and_says_what_cannot_be_seen():
    book, out = openpyxl.Workbook(), io.BytesIO()
    sheet = book.active
    for row in [("a", "b"), ("#REF!",), ("c", "=1+1"), ("d", None, "#N/A")]:
        sheet.append(row)
    sheet.auto_filter.ref = "A1:B4"
    sheet.auto_filter.add_filter_column(0, ["c"])
    sheet.row_dimensions[4].hidden = True
    book.save(out)
    table = read_table(out.getvalue())
    lines = [",".join(row.cells).rstrip(",") for row in table.rows]
    assert lines == ["a,b", "#REF!", "c", "d,,#N/A"]
    hidden, unsaved = map(str, table.remarks)
    assert hidden.endswith("count like the others: row 4.")
    assert "without a result are blank, in rows: 3." in unsaved
