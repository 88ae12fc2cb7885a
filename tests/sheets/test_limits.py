"""Small files that stand for huge tables are refused by a process with little memory to spare."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.support.cases import FILES
from webapp.core.errors import TooLarge
from webapp.sheets.reading import read_table
from webapp.sheets.writing import write_table

CAPPED = """
import pathlib, resource, sys
from webapp.core.errors import InputError
from webapp.sheets.reading import read_tables

resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    try:
        print(path.name, "read", len(read_tables(path.read_bytes())), sep=":")
    except InputError as error:
        print(path.name, error, sep=":")
"""
SHEET = "xl/worksheets/sheet1.xml"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def edited(file, member, *changes):
    source, out = zipfile.ZipFile(FILES / file), io.BytesIO()
    with source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            content = source.read(name)
            for old, new in changes if name == member else ():
                assert old.encode() in content
                content = content.replace(old.encode(), new.encode(), 1)
            archive.writestr(name, content)
    return out.getvalue()


def xlsx(*changes):
    return edited("hidden-rows.xlsx", SHEET, *changes)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory")
def test_the_limits_refuse_under_a_cap_on_memory(tmp_path):
    repeated = [
        ("<table:table-row>", '<table:table-row table:number-rows-repeated="1000000">'),
        ("<table:table-cell ", '<table:table-cell table:number-columns-repeated="16000" '),
    ]
    entities = [("<worksheet", f'<!DOCTYPE w [<!ENTITY e0 "ha">{LAUGHS}]><worksheet')]
    cases = {
        "far-corner": (xlsx(('r="C7"', 'r="XFD1048576"')), "too many cells"),
        "zip-bomb": (xlsx(("Baller", " " * 2**23)), "once unzipped"),
        "entities": (xlsx(*entities, ("Baller", "&e9;")), "damaged"),
        "ods-repeats": (edited("open-document.ods", "content.xml", *repeated), "too many cells"),
        "cut-xls": ((FILES / "old-excel.xls").read_bytes()[:2000], "damaged"),
        "deep-lists": (b"[" * 5_000_000, "nested"),
        "deep-objects": (b'{"a":' * 400_000, "nested"),
        "many-objects": (b"[" + b"{}," * 1_500_000 + b"{}]", "too many rows"),
        "many-rows": (b"a,b\n" * 1_000_000, "too many rows"),
        "many-columns": (b"a," * 2_500_000, "columns"),
        "open-quote": (b'a,"' + b"b\n" * 2_000_000, "never closed"),
        "large": (b"a" * 6_000_000, "5 MB"),
    }
    for name, (content, _) in cases.items():
        (tmp_path / name).write_bytes(content)
    command = [sys.executable, "-c", CAPPED, tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    said = dict(line.split(":", 1) for line in done.stdout.splitlines())
    assert {name: said[name] for name, (_, words) in cases.items() if words not in said[name]} == {}


@pytest.mark.parametrize(
    "content",
    [
        b"a,b\n" * 200 + b'"never closed',
        b"[" + b'{"a": 1},' * 200 + b"1]",
        b'{"a": 1}\n' * 200 + b"{broken",
        write_table([["a", "b"]] * 200, "xlsx"),
    ],
    ids=["csv", "json", "json lines", "xlsx"],
)
def test_reading_stops_at_the_callers_limit_before_a_later_fault_is_reached(content):
    with pytest.raises(TooLarge, match="too many rows: more than 50"):
        read_table(content, max_rows=50)


@pytest.mark.parametrize("content", [(b"a," * 200 + b"\n") * 40, b"a" + b"\n" * 900 + b"b"])
def test_few_rows_cannot_hide_many_cells_or_blank_lines(content):
    with pytest.raises(TooLarge, match="too many cells: more than 2,500"):
        read_table(content, max_rows=50)


def test_blank_rows_that_a_spreadsheet_saved_below_a_table_do_not_count():
    assert len(read_table(b"a,b\r\n" + b",\r\n" * 100_000, max_rows=50).rows) == 1
