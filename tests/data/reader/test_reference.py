"""Public files as their makers saved them, against results worked out in exact arithmetic."""

import json

import numpy as np
import pandas as pd
import pytest

from core import read_table
from core.data.reader import read
from tests.reference import REFERENCE, needs_reference

DIRECTORY = REFERENCE / "untidy"
FILES = json.loads((DIRECTORY / "expected.json").read_text())["files"] if DIRECTORY.is_dir() else []


@needs_reference
@pytest.mark.parametrize("expected", FILES, ids=lambda expected: expected["file"])
def test_untidy_file(expected):
    table = read_table(DIRECTORY / expected["file"], sheet=expected.get("sheet"))
    x, y = table.iloc[:, expected["x_index"]], table.iloc[:, expected["y_index"]]
    for column, name in ((x, expected.get("x")), (y, expected.get("y"))):
        assert name is None or column.name == name
    if x.dtype.kind == "M":
        x = (x - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1)
    is_complete = x.notna() & y.notna()
    assert (len(table), is_complete.sum()) == (expected.get("data_rows", len(table)), expected["n"])
    assert np.polyfit(x[is_complete], y[is_complete], 1)[0] == pytest.approx(expected["slope"], rel=1e-9)


@needs_reference
def test_the_index_sheet_of_a_statistical_release_is_skipped():
    assert read(DIRECTORY / "abs.xlsx").sheet == "Data1"


@needs_reference
def test_textbook_sets_get_no_note():
    paths = list((REFERENCE / "textbook").glob("*.csv"))
    assert paths
    for path in paths:
        table = read_table(path)
        assert (table.attrs, len(table)) == ({}, len(pd.read_csv(path))), path.name
