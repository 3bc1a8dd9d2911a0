"""Small invented tables, each with one kind of misreading. The results in expected.json are model-labelled."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import read_table
from core.data.reader import read

DIRECTORY = Path(__file__).with_name("classroom")
CASES = json.loads((DIRECTORY / "expected.json").read_text("utf-8"))["files"]


def to_numbers(column):
    return (column - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=1) if column.dtype.kind == "M" else column


@pytest.mark.parametrize("expected", CASES, ids=lambda expected: expected["file"])
def test_classroom_file(expected):
    """Where expected.json accepts a note in place of the numbers, the numbers are still required."""
    path = DIRECTORY / expected["file"]
    if "encoding" in expected:
        assert "Windows-1252" in read(path).notes[0]
    table = read_table(path, encoding=expected.get("encoding"))
    messages = " ".join([*table.attrs.get("notes", ()), *table.attrs.get("questions", {}).values()])
    x, y = to_numbers(table[expected["x"]]), to_numbers(table[expected["y"]])
    is_complete = np.isfinite(x) & np.isfinite(y)
    if "n" in expected:
        assert is_complete.sum() == expected["n"]
    if "slope" in expected:
        assert np.polyfit(x[is_complete], y[is_complete], 1)[0] == pytest.approx(expected["slope"], rel=1e-8)
    if "mentions" in expected:
        assert any(text in messages for text in expected["mentions"])
    assert all(table[name].dtype == "str" for name in expected.get("text_columns", ()))
    assert all(table[name].dtype.kind == "M" for name in expected.get("date_columns", ()))
    assert all(sorted(set(table[name])) == levels for name, levels in expected.get("levels", {}).items())
    assert not (expected.get("no_notes") and messages)
