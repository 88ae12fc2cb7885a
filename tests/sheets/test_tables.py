import csv
import datetime
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.core.errors import InputError, TooLarge
from webapp.core.spelling import tidy
from webapp.sheets.decoding import ENCODINGS, samples
from webapp.sheets.headers import by_names, find_header
from webapp.sheets.reading import read_table, read_tables
from webapp.sheets.trimming import with_names_first
from webapp.sheets.writing import write_table

ROWS = [("ブキ", "サブ"), ("14式竹筒銃・甲", "カーリングボム"), ("N-ZAP '85", "Suction Bomb")]
seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)


def cells(source, **options):
    return [row.cells for row in read_table(source, **options).rows]


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp932", "euc_jp"]
)
def test_encoding_and_separator_are_detected(codec, separator):
    table = read_table("\r\n".join(separator.join(row) for row in ROWS).encode(codec))
    assert [row.cells for row in table.rows] == ROWS
    assert table.separator == separator


def test_western_text_is_not_taken_for_japanese():
    assert cells("Pokémon,Player’s\nCrème,Über".encode("cp1252"))[0] == ("Pokémon", "Player’s")


@pytest.mark.parametrize("name", ["Teë Nôfä-Doçdédä", "Madoka 🦑", "晶盾经掣", "Рова Солеса"])
def test_utf8_is_read_as_utf8_however_little_it_looks_like_prose(name):
    beside_english = f"name,sub\n{name},Point Sensor\nSlosher,Torpedo"
    beside_figures = "\n".join(f"{word},{seat}" for seat, word in enumerate(name.split() * 2))
    for text in name, beside_english, beside_figures:
        table = read_table(text.encode())
        assert (table.encoding, table.remarks) == ("UTF-8", ())
        assert table.rows == read_table(text).rows


def test_utf8_that_is_mostly_symbols_is_read_rightly_or_is_on_offer():
    name = "Mado 👨‍💻 ✅"
    assert cells(f"name,sub\n{name},Point Sensor\nSlosher,Torpedo".encode())[1][0] == name
    table = read_table(name.encode())
    assert samples(name.encode(), table.encoding)["UTF-8"] == name
    assert cells(name.encode(), encoding="UTF-8") == [(name,)]


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["name,sub\nSlosher,Torpedo", "Рова,1\nСолеса,2"])
def test_utf16_without_a_mark_is_not_taken_for_the_utf8_that_it_also_is(text, codec):
    assert cells(text.encode(codec)) == cells(text)


@pytest.mark.parametrize(
    "text",
    [
        'a,b,c\n"x,1,2\ny,3,4\n",5,6',
        'a,b,c\nx,",2\ny,",4',
        'a, b, c\nx, 1, "\ny, 3, "',
        'a\tb\tc\nx\t"\t"\ny\t1\t2',
        'a\n"x\ny"\nz',
    ],
)
def test_stray_quotes_that_swallow_cells_are_refused_by_row(text):
    with pytest.raises(InputError, match=r"Row 2 has .*quotation mark"):
        read_table(text)


def test_real_line_breaks_and_quotes_inside_cells_are_kept():
    text = 'a,b,c\n"Big" Mop,12" pipe,"one\ntwo, three, four"'
    assert cells(text)[1] == ('"Big" Mop', '12" pipe', "one two, three, four")


def test_every_encoding_on_offer_reads_its_own_text():
    assert len(ENCODINGS) == 11
    for name in (*ENCODINGS, "koi8-r", "cp437", "iso8859-2"):
        assert cells("a,b".encode(name), encoding=name) == [("a", "b")]


def test_a_damaged_byte_in_utf8_is_reported_with_its_line():
    damaged = "ブキ,サブ\nわかば".encode() + b"\xff,x"
    with pytest.raises(InputError, match="Line 2 is not valid UTF-8"):
        read_table(damaged, encoding="utf8")
    with pytest.raises(InputError, match="as UTF-8, it fails at line 2"):
        read_table(damaged)


@pytest.mark.parametrize(
    ("name", "codec", "text"),
    [("Shift_JIS", "cp932", "①髙"), ("latin1", "cp1252", "it’s"), ("koi8-r", "koi8_r", "Кот")],
)
def test_a_named_encoding_is_used(name, codec, text):
    assert cells(text.encode(codec), encoding=name) == [(tidy(text),)]


@pytest.mark.parametrize("name", ["klingon", "zlib", "punycode", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InputError, match="There is no encoding"):
        read_table(b"a,b", encoding=name)


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    table = read_table('sep=;\nMy list, 2026\n\na;"two\nlines"\n;\n b ;\u3000c\n')
    assert [(row.number, row.cells) for row in table.rows] == [
        (1, ("My list, 2026",)),
        (3, ("a", "two lines")),
        (5, ("b", "c")),
    ]


def test_a_list_of_names_is_one_column_and_a_typed_grid_splits_on_request():
    assert cells("Player 1\nPlayer 2, again\nPlayer 3")[1] == ("Player 2, again",)
    assert cells("1  2\n 3 4", spaces=True) == [("1", "2"), ("3", "4")]
    assert cells("| a | b |\n|---|:-:|\n| 1 | 2 |") == [("a", "b"), ("1", "2")]


def test_code_fences_and_colour_codes_are_not_data():
    assert cells("```csv\r\na,\x1b[32mb\x1b[0m\r\n```\r\n") == [("a", "b")]
    assert cells('```json\n[{"a": 1}]\n```') == [("a",), ("1",)]


def test_an_open_quote_does_not_swallow_the_rest():
    with pytest.raises(InputError, match="Row 2 has a quotation mark"):
        read_table('a,b\n"c,d\ne,f\n')


def test_the_header_is_found_below_titles():
    table = read_table("Name list,\nNo,ＰＬＡＹＥＲ_name\n1,A\nNo,ＰＬＡＹＥＲ_name\n2,B")
    header = find_header(table, by_names({"name": ["player name"]}))
    assert [row.cell(header.columns["name"]) for row in header.body(table)] == ["A", "B"]
    assert find_header(table, by_names({"seat": ["seat"]})) is None


@pytest.mark.parametrize(
    "text",
    [
        '[{"a": {"b": 1}}, {"a": {"b": "x"}}]',
        '{"count": 2, "items": [{"a": {"b": 1}}, {"a": {"b": "x"}}]}',
        '{"a": {"b": 1}}\n{"a": {"b": "x"}}\n',
        '// mine\n[{"a": {"b": 1}}, /* new */ {"a": {"b": "x",}},]',
    ],
)
def test_json_entries_become_rows(text):
    assert cells(text) == [("a.b",), ("1",), ("x",)]


def test_a_repeated_json_key_loses_no_entry():
    with pytest.raises(InputError, match="“x” is given twice, with different values"):
        cells('{"x": {"a": 1}, "x": {"a": 2}}')
    assert cells('{"x": {"a": 1}, "x": {"a": 1}}')[1:] == [("x", "1")]


def test_a_workbook_gives_each_sheet_and_fills_merged_cells_down():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("List")
    for row in [(), ("a", 52.0), ("b", None), ("c", None)]:
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    (table,) = read_tables(saved(book))
    assert table.sheet == "List"
    assert [(row.number, row.cell(1)) for row in table.rows] == [(2, "52"), (3, "52"), (4, "")]


def workbook(**values):
    book = openpyxl.Workbook()
    for place, value in values.items():
        book.active[place] = value
    return saved(book)


def test_a_workbook_keeps_each_cell_in_its_place_as_plain_text():
    data = workbook(B3="a_x000D_", C3=0, D3=1.5, E3=datetime.datetime(2026, 1, 2), B5=False)
    assert [(row.number, row.cells) for row in read_table(data).rows] == [
        (3, ("", "a", "0", "1.5", "2026-01-02")),
        (5, ("", "False", "", "", "")),
    ]


def zipped(content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: b"a" * (5 * 2**20 + 1), TooLarge, "5 MB"),
        (lambda: zipped(b" " * 6 * 2**20), TooLarge, "once unzipped"),
        (lambda: zipped(b"x"), InputError, "not an xlsx"),
        (lambda: workbook(XFD1048576=1), TooLarge, "columns"),
        (lambda: workbook(A1=1, XFD1048576=1), TooLarge, "too many cells"),
        (lambda: workbook(A1=1, E1000000=1), TooLarge, "too many cells"),
        (lambda: b"[" * 100_000, TooLarge, "nested"),
        (lambda: b'{"a":' * 600_000, TooLarge, "nested"),
        (lambda: b"[" * 30 + b"]" * 30, TooLarge, "nested"),
        (lambda: b"a\n" * 20_101, TooLarge, "too many rows"),
        (lambda: b"a," * 300, TooLarge, "columns"),
        (lambda: b"\x89PNG\r\n\x1a\n", InputError, "binary"),
        (lambda: bytes(range(256)) * 4, InputError, "binary"),
        (lambda: b"name,sub\n" * 9 + b"a\0b,c", InputError, "Line 10 holds a control"),
        (lambda: b"\xd0\xcf\x11\xe0abc", InputError, "damaged"),
        (lambda: b'[{"a": 1}\n{"a"', InputError, "line 2"),
        (lambda: b"<html><table><tr><td>a,b", InputError, "HTML"),
        (lambda: b" \n,,\n", InputError, "empty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(make, error, words):
    with pytest.raises(error, match=words):
        read_table(make())


def test_formulas_are_written_as_text():
    risky = ["=1+1", "+1", "-1", "@x"]
    assert write_table([[*risky, -1]]) == b"'=1+1,'+1,'-1,'@x,-1\n"
    sheet = openpyxl.load_workbook(io.BytesIO(write_table([risky], "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in risky]


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
@settings(seeded, max_examples=25)
@given(st.lists(st.text("'=+-@\",;|aブ <>&", min_size=1).map(tidy).filter(bool), min_size=1))
def test_written_text_comes_back_unchanged(format, texts):
    rows = [("id", "text"), *(("1", text) for text in texts)]
    assert cells(write_table(rows, format, bom=True)) == rows


def read_or_refuse(source):
    try:
        tables = read_tables(source)
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert all(any(row.cells) for table in tables for row in table.rows)


@seeded
@given(st.binary() | st.text('ab,;\t"\r\n[]{}:|=\\/*ブ\0'))
def test_any_bytes_are_read_or_clearly_refused(source):
    read_or_refuse(source)


@seeded
@given(
    st.recursive(
        st.none() | st.booleans() | st.floats() | st.text(max_size=3),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(max_size=2), inner),
        max_leaves=12,
    )
)
def test_any_json_is_read_or_clearly_refused(document):
    read_or_refuse(json.dumps(document))


@seeded
@given(st.integers(0, 4000), st.binary(min_size=1, max_size=4))
def test_a_damaged_workbook_is_read_or_clearly_refused(position, noise):
    data = write_table(ROWS, "xlsx")
    read_or_refuse(data[:position] + noise + data[position + len(noise) :])


@settings(seeded, max_examples=300)
@given(
    st.data(),
    st.integers(2, 4),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932", "cp1252", "koi8-r", "gbk"]),
)
def test_any_table_reads_back_whole_or_is_refused(data, width, separator, quoting, end, codec):
    letters = "ab1 ,;\t|\"'\n" + "éブ漢я’".encode(codec, "ignore").decode(codec)
    row = st.lists(st.text(letters, max_size=6), min_size=width, max_size=width)
    rows = [["name", "sub", "special", "note"][:width], *data.draw(st.lists(row, max_size=5))]
    out = io.StringIO()
    csv.writer(out, delimiter=separator, quoting=quoting, lineterminator=end).writerows(rows)
    tidied = [tuple(map(tidy, row)) for row in rows]
    try:
        # In a text this short, only these two are detected without fail.
        marked = codec in ("utf-16", "utf-32")
        read = cells(out.getvalue().encode(codec), encoding="" if marked else codec)
    except InputError as error:
        assert "quotation mark" in str(error)
        assert any("\n" in cell or cell == "\t" for row in rows for cell in row)
    else:
        assert read == [row for row in tidied if any(row)]


def test_a_word_among_the_first_numbers_does_not_cost_the_rows_their_names():
    rows = [["Hand", "Spades"], ["North", "n/a"], ["East", "2"], ["South", "3"]]
    assert with_names_first(rows, lambda cell: not cell.isdigit()) == (rows, [])
