"""CSV output round-trips every number and escapes spreadsheet formulas."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from core import read_table
from core.data.builtin import BUILTIN_METADATA, load
from core.data.download import csv_name, to_csv

RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    "values",
    [
        [1.234, -2.345, 999.999],
        [0.001, 1.234, np.nan],
        [20240101.0 + day for day in range(20)],
        [5e-324, 1.7976931348623157e308, -0.1, 1e22],
        [1990.0, 2000.0, 2010.0],
        RNG.normal(size=500) * 10.0 ** RNG.integers(-20, 20, 500),
    ],
)
@pytest.mark.parametrize("name", ["y", "2020", "=1+1", 'a, "b"', "é", "# y", "NA", "kg"])
def test_numbers_round_trip_exactly(values, name):
    table = pd.DataFrame({name: values, "7": np.arange(len(values)), "8": "2,5"})
    data = to_csv(table)
    for parsed in (read_table(data), pd.read_csv(io.BytesIO(data))):
        np.testing.assert_array_equal(parsed[csv_name(name)], values)


@pytest.mark.parametrize("key", BUILTIN_METADATA)
def test_builtin_datasets_round_trip(key):
    pd.testing.assert_frame_equal(read_table(to_csv(load(key))), load(key), check_exact=True)


def test_times_round_trip():
    table = pd.DataFrame({"at": pd.to_datetime(["2024-01-02 03:04:05.25", None]), "y": [1.0, 2.0]})
    assert read_table(to_csv(table))["at"].tolist() == table["at"].tolist()


def test_formulas_stay_text_and_negative_numbers_stay_numbers():
    cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "a;=1", "plain"]
    text = to_csv(pd.DataFrame({"=name": cells, "y": -1.5})).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text)))
    assert [row[0] for row in rows] == [
        *("'=name", "'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "' =1", "'\t'=1", "a;'=1", "plain")
    ]
    assert text.count(",-1.5\n") == len(cells)
