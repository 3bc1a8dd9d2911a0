"""Download tables."""

import numpy as np

from core.data.dataset import Variable
from core.data.table import convert_to_table_column, create_table, escape_csv_name


def test_duplicate_names_get_a_suffix():
    table = create_table((name, np.full(1, index)) for index, name in enumerate(["x", "x_", "x", "y"]))
    assert {name: column[0] for name, column in table.items()} == {"x": 0, "x_": 1, "x__": 2, "y": 3}


def test_days_become_timestamps():
    days = np.array([1.5, -1 / 86_400, np.nan])
    timestamps = convert_to_table_column(days, Variable("t", is_date=True))
    assert timestamps.astype(str).tolist() == ["1970-01-02T12:00:00.000", "1969-12-31T23:59:59.000", "NaT"]
    assert convert_to_table_column(days, Variable("t")) is days


def test_formula_names_are_escaped():
    assert [escape_csv_name(name) for name in ("=1", "a;+1", "a-b")] == ["'=1", "a;'+1", "a-b"]
