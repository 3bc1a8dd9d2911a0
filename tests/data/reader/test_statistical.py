"""SPSS and Stata files."""

import datetime
import random

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from core import InputError, read_table
from core.data.file import File
from core.data.reader import CellReason, Options, limits, read
from core.data.reader.split import statistical

NAN = float("nan")
TABLE = pd.DataFrame(
    {
        "name": ["Zoë", "NA", "Total", "Di"],
        "sex": [1.0, 2.0, 2.0, 1.0],
        "mass": [1.234, 2.345, 0.1 + 0.2, NAN],
        "score": [3.0, 99.0, 5.0, 4.0],
        "day": [datetime.date(2024, 1, day) for day in (2, 3, 4, 5)],
    }
)
LABELS = {
    "column_labels": {"mass": "Body mass"},
    "variable_value_labels": {"sex": {1: "female", 2: "male"}, "score": {5: "top"}},
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    path = tmp_path_factory.mktemp("statistical") / "file"
    pyreadstat.write_sav(TABLE, path, missing_ranges={"score": [{"lo": 98, "hi": 99}]}, **LABELS)
    sav = path.read_bytes()
    with_code = TABLE.assign(score=pd.Series([3.0, "a", 5.0, 4.0], dtype=object))
    pyreadstat.write_dta(with_code, path, missing_user_values={"score": ["a"]}, **LABELS)
    return {"sav": sav, "dta": path.read_bytes()}


@pytest.mark.parametrize(("file_format", "code"), [("sav", "99"), ("dta", ".a")])
def test_values_labels_and_missing_codes(files, file_format, code):
    reading = read(files[file_format])
    table = reading.table
    assert table["name"].tolist() == TABLE["name"].tolist()
    assert table["sex"].tolist() == ["female", "male", "male", "female"]
    np.testing.assert_array_equal(table["mass"], TABLE["mass"])
    np.testing.assert_array_equal(table["score"], [3, NAN, 5, 4])
    assert table["day"].tolist() == list(pd.date_range("2024-01-02", periods=4))
    assert (reading.columns[2].label, reading.columns[3].value_labels) == ("Body mass", {"5": "top"})
    assert reading.find_rows(CellReason.DECLARED_MISSING).tolist() == [3]
    assert len(reading.notes) == 1 and f"“{code}”" in reading.notes[0]


def test_labels_and_missing_codes_can_be_reversed(files):
    table = read(files["sav"], Options(types={"sex": "number"}).correct_cell(3, 4, "99")).table
    assert (table["sex"].tolist(), table["score"].tolist()) == ([1, 2, 2, 1], [3, 99, 5, 4])


@pytest.mark.parametrize("file_format", ["sav", "dta"])
def test_a_damaged_file_gives_a_table_or_a_message(files, file_format):
    data, rng = bytearray(files[file_format]), random.Random(0)
    assert "cannot be opened" in File("a", bytes(data[:300])).read().problem
    for _ in range(30):
        data[rng.randrange(20, len(data))] = rng.randrange(256)
    file = File("a", bytes(data)).read()
    assert file.reading or file.problem


@pytest.mark.parametrize("script", ["import os; os._exit(139)", "import time; time.sleep(60)", "print('garbage')"])
def test_a_worker_that_crashes_or_hangs_gives_an_input_error(files, monkeypatch, tmp_path, script):
    (tmp_path / "worker.py").write_text(script)
    monkeypatch.setattr(statistical, "WORKER_PATH", tmp_path / "worker.py")
    monkeypatch.setattr(statistical, "TIMEOUT_SECONDS", 0.5)
    with pytest.raises(InputError, match="SPSS file cannot be opened"):
        read(files["sav"])


def test_the_row_limit_applies(files, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="more than 3 rows"):
        read_table(files["dta"])
