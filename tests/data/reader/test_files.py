"""Workbooks, files that hold no table, and the limits."""

import contextlib
import datetime
import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from core import InputError, read_table
from core.data.reader import Options, read
from tests.data.archives import edit_archive
from tests.data.reader.tables import create_workbook

ROWS = [
    ["Plant growth"],
    [],
    ["day", "height", "mass", 2020],
    [datetime.date(2024, 1, 2), 1.234, "2,5", 1],
    [datetime.date(2024, 1, 3), 2.345, 1.125, None],
    [datetime.date(2024, 1, 4), 3.456, "n/a", 3],
]


@pytest.mark.parametrize("file_format", ["xlsx", "xls", "ods"])
def test_workbooks(file_format):
    data = create_workbook(file_format, {"About": [["Read me"]], "Plants": ROWS, "More": [["a", "b"], [1, 2]]})
    reading = read(data)
    assert (reading.sheets, reading.sheet, reading.header_row) == (("About", "Plants", "More"), "Plants", 3)
    table = reading.table
    assert table["day"].tolist() == list(pd.date_range("2024-01-02", periods=3))
    assert table["height"].tolist() == [1.234, 2.345, 3.456]
    np.testing.assert_array_equal(table["mass"], [2.5, 1.125, np.nan])
    np.testing.assert_array_equal(table["2020"], [1, np.nan, 3])
    assert list(read_table(data, sheet="More")) == ["a", "b"]
    assert read_table(data, types={"height": "text"})["height"][0] == "1.234"
    with pytest.raises(InputError, match="Plants"):
        read(data, Options(sheet="Absent"))


def test_merged_cells_stand_for_all_their_rows():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in [[], ["Lab"], ["mass", "trial"], [None, 1, 2], [10, 3.5, 4], [None, 5.5, 6], [20, 7.5, 9]]:
        book.active.append([None, *row])
    for cells in ("B2:D2", "B3:B4", "C3:D3", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(buffer)
    expected = {"mass": [10, 10, 20], "trial 1": [3.5, 5.5, 7.5], "trial 2": [4, 6, 9]}
    assert read_table(buffer.getvalue()).to_dict("list") == expected


def test_a_table_away_from_the_corner_keeps_the_sheets_row_numbers():
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for reference, cell in {"C5": "x", "D5": "y", "C6": 1, "D6": 2, "C7": 3, "D7": "oops", "D8": 4}.items():
        book.active[reference] = cell
    book.save(buffer)
    reading = read(buffer.getvalue())
    assert (reading.header_row, reading.columns[1].unreadable.examples) == (5, ((7, "oops"),))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "picture"),
        (bytes(range(256)), "not a text file"),
        (b"<!DOCTYPE html>\n<html>1,2</html>", "web page"),
        (b'[{"x": 1, "y": 2}]', "JSON"),
        (create_workbook("xlsx", {"a": ROWS})[:900], "damaged"),
        (create_workbook("xls", {"a": ROWS})[:900], "damaged"),
        (b"x,y\n", "no rows"),
        (b"name,colour\nAnn,red\nBo,blue\n", "holds numbers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_without_a_table_name_the_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_paths(tmp_path):
    (tmp_path / "a.csv").write_text("x,y\n1,2\n")
    assert read_table(str(tmp_path / "a.csv"))["y"].tolist() == [2]
    with pytest.raises(InputError, match="cannot be opened"):
        read_table(tmp_path / "absent.csv")


def test_damaged_text_gives_a_table_or_an_input_error():
    rng = np.random.default_rng(0)
    pieces = [*'\n\n\n,,;\t  ""#-.%', "1", "2.5", "1,234", "x", "NA", "Total", "1/2/2020", "é", "\r", "\n\n"]
    starts = ["", "a,b\n1,2\n3,4\n", "a b\n1 2\n3 4\n", "n;a;b\nq;1;2\n"]
    table_count = 0
    for _ in range(1500):
        text = rng.choice(starts) + "".join(rng.choice(pieces, rng.integers(1, 25)))
        options = Options(header_row=[None, None, 0, 1, 2][rng.integers(5)])
        with contextlib.suppress(InputError):
            table = read(text.encode(), options).table
            assert len(table) and table.columns.is_unique and all(table.columns), text
            table_count += 1
    assert table_count > 300


def test_the_limits_themselves_are_allowed():
    assert len(read_table(b"x,y\n" + b"1,2\n" * 1_000_000)) == 1_000_000
    assert read_table(b",".join([b"x"] * 1000) + b"\n" + b",".join([b"1"] * 1000)).shape == (1, 1000)


def test_empty_columns_do_not_count_towards_the_limit():
    assert read_table(b"".join(row + b"," * 1022 + b"\n" for row in (b"x,y", b"1,2", b"3,5"))).shape == (2, 2)


LIMITED_SCRIPT = """
import re, resource, sys, time
from pathlib import Path
from core import InputError, read_table
read_table(b"x,y\\n" + b"1,2\\n" * 100_000)
used = int(re.search(r"VmData:\\s*(\\d+)", Path("/proc/self/status").read_text())[1]) * 1024
resource.setrlimit(resource.RLIMIT_DATA, (used + 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 15,) * 2)
for path in sys.argv[1:]:
    try:
        print("read", read_table(path).shape)
    except InputError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux resource limits")
def test_oversized_files_are_rejected_within_memory_and_time_limits(tmp_path):
    book, sparse = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(sparse)
    small = {"a": [["x", "y"], [1, 2]]}
    repeat = b'<table:table-row table:number-rows-repeated="900000000">'
    wide = b"x," * 999 + b"x\n" + (b"1," * 999 + b"1\n") * 3
    cases = [
        (b"1" * (100 * 2**20 + 1), "100 MB"),
        (b"x,y\n" + b"1,2\n" * 1_000_001, "1,000,000 rows"),
        (b"x\n" + b"1\n" * 40_000_000, "1,000,000 rows"),
        (b"1," * 1000 + b"1\n", "1,000 columns"),
        (b"1," * 20_000_000, "1,000 columns"),
        (b"x,y\n" + (b"1," * 20_000 + b"1\n") * 500, "1,000 columns"),
        (b"1," * 999 + b"1\n" + b"\n" * 900_000 + b"1," * 999 + b"1\n", "cells"),
        # These are regular at both ends, and would take gigabytes to parse.
        *((wide + end * 2_000_000 + wide[-2001:], "cells") for end in (b"\n", b"\r", b"\r\n")),
        (b"x,y\n" + b"1,2\n" * 3 + b"\n" * 90_000_000 + b"1,2\n", "1,000,000 rows"),
        (sparse.getvalue(), "cells"),
        (edit_archive(sparse.getvalue(), "xl/styles.xml", lambda xml: xml + b" " * 101 * 2**20), "Unpacked"),
        (
            edit_archive(
                create_workbook("ods", small), "content.xml", lambda x: x.replace(b"<table:table-row>", repeat)
            ),
            "cells",
        ),
    ]
    paths = [tmp_path / str(i) for i in range(len(cases))]
    for path, (data, _) in zip(paths, cases, strict=True):
        path.write_bytes(data)
    output = subprocess.check_output(
        [sys.executable, "-c", LIMITED_SCRIPT, *paths], cwd=Path(__file__).parents[3], text=True
    )
    for line, (_, cause) in zip(output.splitlines(), cases, strict=True):
        assert cause in line
