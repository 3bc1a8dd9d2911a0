"""Every kind of column, and input that must be rejected."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from core import InputError, fit
from core.stats.columns import convert_to_floats

DTYPES = ["Int64", "UInt8", "Float32", "float32", "int64[pyarrow]", "object"]
DAYS = ["2024-01-01", "2024-01-02", "2024-01-04", None]
TIMESTAMPS = pd.Series(pd.to_datetime(DAYS))


@pytest.mark.parametrize(
    "y",
    [
        [10, 20, 30, None],
        (10, 20.0, Decimal(30), pd.NA),
        np.array([10, 20, 30, np.nan]),
        np.ma.array([10, 20, 30, 0], mask=[0, 0, 0, 1]),
        pd.DataFrame({"y": [10, 20, 30, None]}),
        pd.array([10, 20, 30, None]),
        pd.Series([10, 20, 30, None], dtype="category"),
        *(pd.Series([10, 20, 30, None], dtype=dtype) for dtype in DTYPES),
    ],
)
def test_missing_value_is_dropped_and_counted(y):
    model = fit(np.arange(1.0, 5), y)
    assert (model.n, model.left_out, model.r, model.slope) == (3, 1, 1, 10)
    assert model.kept.tolist() == [True, True, True, False]


@pytest.mark.parametrize(
    "x",
    [
        *(TIMESTAMPS.dt.as_unit(unit) for unit in ("s", "ms", "us", "ns")),
        TIMESTAMPS.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
        TIMESTAMPS.dt.to_period("D"),
        TIMESTAMPS.astype("timestamp[us][pyarrow]"),
        TIMESTAMPS.dt.date.astype(pd.ArrowDtype(pa.date32())),
        TIMESTAMPS - pd.Timestamp(0),
        TIMESTAMPS.tolist(),
        pd.DatetimeIndex(TIMESTAMPS),
        np.array(DAYS, dtype="M8[D]"),
        [day and dt.date.fromisoformat(day) for day in DAYS],
    ],
)
def test_dates_count_in_days(x):
    assert_array_equal(convert_to_floats(x), [19723, 19724, 19726, np.nan])
    model = fit(x, [1, 3, 7, 9])
    assert model.coefficients.tolist() == [1 - 2 * 19723, 2]
    assert_allclose(model.predict(dt.date(2024, 1, 3)), [5])


def test_times_of_day_and_distant_dates():
    assert convert_to_floats(np.array(["1969-12-31T18", "1000-01-01"], "M8[h]")).tolist() == [-0.25, -354285]


@pytest.mark.parametrize("dtype", ["bool", "boolean", "object", "bool[pyarrow]"])
def test_bools_count_as_0_and_1(dtype):
    assert fit(pd.Series([False, False, True, True], dtype=dtype), [1, 3, 6, 8]).coefficients.tolist() == [
        2,
        5,
    ]


def test_small_integers_do_not_overflow():
    x = np.array([-120, 0, 100, 127], np.int8)
    assert fit(x, x.astype(float) ** 2, degree=2).coefficients.tolist() == [0, 0, 1]


@pytest.mark.parametrize("dtype", ["str", "string", "object", "category", pd.ArrowDtype(pa.string())])
def test_text_is_coded_against_its_first_level(dtype):
    x = pd.Series(["c", "b", "a", "a", "b", "c", None, "gone"], dtype=dtype, name="group")
    y = [9, 4, 1, 3, 6, 11, 0, None]
    model = fit(x, y)
    assert model.names == ["Intercept", "group: b", "group: c"]
    assert model.coefficients.tolist() == [2, 3, 8] and model.left_out == 2
    assert_allclose(model.predict(["c", None, "a"]), [10, np.nan, 2])
    assert fit(x, y, intercept=False).coefficients.tolist() == [2, 5, 10]
    with pytest.raises(InputError, match="no “gone” in “group”"):
        model.predict("gone")


def test_categories_keep_their_order():
    x = pd.Categorical([8, 4, 8, 4], categories=[8, 6, 4])
    assert fit(x, [1, 2, 3, 5]).names == ["Intercept", "x: 4"]


def test_predictions_match_columns_by_name_or_position():
    table = pd.DataFrame({"a": [1, 2, 3, 5], "b": [2, 1, 7, 4]})
    model = fit(table, 1 + 2 * table.a + 3 * table.b)
    for row in ({"b": 20, "other": 0, "a": 10}, [10, 20], [[10, 20]], pd.Series({"b": 20, "a": 10})):
        assert_allclose(model.predict(row), [81])
    assert_allclose(model.predict(table[["b", "a"]]), model.fitted)
    for row in ({"a": 1}, [1, 2, 3], [np.inf, 1]):
        with pytest.raises(InputError, match=r"“[ab]”"):
            model.predict(row)


@pytest.mark.parametrize("wrap", [np.asarray, lambda values: pd.Series(values, copy=False)])
def test_input_is_copied(wrap):
    x, y = np.array([1.0, 2, 3, 4]), np.array([10.0, 12, 11, 13])
    model = fit(wrap(x), wrap(y))
    x[0] = y[1] = 99
    assert model.coefficients.tolist() == [9.5, 0.8]


A, B = np.array([0.1, 0.4, 0.2, 0.9, 0.6, 0.3]), np.array([5.0, 1, 4, 4, 8, 2])


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (np.array([1, np.inf, 3]), np.ones(3), "“x” is infinite in row 2"),
        ([1, 2, 3], [1, 2, -np.inf], "“y” is infinite in row 3"),
        (A, B[:5], "“x” has 6 values but “y” has 5"),
        (A, 1.0, "“y” has 1"),
        (pd.Series(A), pd.Series(B)[::-1], "different row labels"),
        ({"a": pd.Series(A), "b": pd.Series(B, range(1, 7))}, B, "different row labels"),
        ([1, 2, "n/a"], [1, 2, 3], "holds “n/a”"),
        ([1, 2, 3], ["1", "2", "3"], "“y” must hold numbers"),
        ([1, 2, 3j], [1, 2, 3], "must hold numbers"),
        ([1, 2, 10**400], [1, 2, 3], "too large"),
        (2**60 + np.arange(3), [1, 2, 3], "too many digits"),
        ([[1, 2], [3]], [1, 2], "same number of values"),
        (np.ones((2, 2, 2)), [1, 2], "column of values"),
        (A, np.ones((6, 2)), "single column"),
        ({}, B, "at least one column"),
        (list("abcdef"), B, "6 different values"),
        ([f"id{i % 500}" for i in range(1000)], np.ones(1000), "500 different values"),
        ({"a": A, "g": ["u"] * 6}, B, "“g” are equal"),
        ({"a": A, "one": np.ones(6)}, B, "“one” are equal"),
        ({"a": A[:2], "b": B[:2]}, [1, 2], "Too few rows.*“a” and “b”"),
        ({"a": A, "b": B, "copy": A}, B, "columns “a” and “copy” are collinear"),
        ({"a": A, "b": B, "other": A * B, "sum": A + B}, B, "columns “a”, “b” and “sum” are collinear"),
        ({"a": A, "moved": A + 1e12}, B, "columns “a” and “moved” are collinear"),
        ({"a": A * 1e-170, "b": A * 1e170}, B, "columns “a” and “b” are collinear"),
        ({"g": list("uuvvww"), "h": list("ppqqqq")}, B, "“g: v”, “g: w” and “h: q” are collinear"),
    ],
)
def test_invalid_input_error_names_its_cause(x, y, message):
    with pytest.raises(InputError, match=message):
        fit(x, y)


@pytest.mark.parametrize(
    ("x", "degree"), [(A, 0), (A, 1.5), (A, 10**9), ([0.1, 0.3] * 3, 2), ([-1, 1] * 3, 4), ([1, 2, 7] * 2, 3)]
)
def test_invalid_degree_is_rejected(x, degree):
    with pytest.raises(InputError, match="degree"):
        fit(x, B, degree)


def test_categories_above_the_cell_limit_are_rejected():
    with pytest.raises(InputError, match="99 terms × 600,000 rows"):
        fit(pd.Categorical.from_codes(np.arange(600_000) % 100, range(100)), np.zeros(600_000))


def test_overflowing_powers_are_rejected():
    with pytest.raises(InputError, match="too far from 0"):
        fit(1e15 + np.arange(100), np.arange(100), 25)


def test_confidence_level_in_percent_is_rejected():
    with pytest.raises(InputError, match="between 0 and 1"):
        fit(A, B).confidence_band(A, 95)
