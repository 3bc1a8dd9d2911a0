"""Conversions from and to pandas."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from core.data.builtin import load
from core.data.conversion import convert_to_dataframe, create_dataset
from core.data.dataset import ColumnSelection
from core.stats.categorical import MAX_LEVELS, Categorical

MIXED = pd.DataFrame({"flag": [True, False, True], "n": [1, 2, 5], "t": ["a", "b", None]})


@pytest.mark.parametrize(
    ("key", "expected"), {"penguins": "9a55f5", "co2": "c89498", "food": "5bfbc3", "states": "3ba0d6"}.items()
)
def test_fingerprints_equal_the_released_values(key, expected):
    assert create_dataset("t", load(key)).fingerprint == expected


def test_booleans_are_numbers_with_named_levels():
    dataset = create_dataset("t", MIXED)
    assert (dataset.fingerprint, dataset.numeric_names) == ("b1ff4a", ("flag", "n"))
    assert dataset.get_numbers("flag").tolist() == [1, 0, 1]
    assert dataset.get_points(ColumnSelection("flag", "n", group="flag")).point_model.group_names == ("False", "True")


def test_missing_values_of_each_dtype():
    columns = {
        "nullable": pd.array([1, None], "Int64"),
        "infinite": [1, np.inf],
        "zoned": pd.to_datetime(["1970-01-02 02:00+02:00", None]),
        "text": ["a", None],
        "empty": pd.array([None, None], "str"),
    }
    dataset = create_dataset("t", pd.DataFrame(columns))
    for name in ("nullable", "infinite", "zoned"):
        np.testing.assert_equal(dataset.get_numbers(name), [1, np.nan])
    assert dataset.get_categorical("text").codes.tolist() == [0, -1]
    assert dataset.get_categorical("empty").codes.tolist() == [-1, -1]


def test_the_maximum_date_can_be_a_level():
    dates = np.array(["2024-01-01", "9999-12-31T23:59:59.999999"], "datetime64[us]")
    assert create_dataset("t", pd.DataFrame({"end": dates})).groupable_names == ("end",)


@pytest.mark.parametrize("convert", [float, str])
@pytest.mark.parametrize("level_count", [MAX_LEVELS, MAX_LEVELS + 1])
def test_the_level_limit_applies_to_every_row(convert, level_count):
    values = [convert(value) for value in [0] * 20_000 + list(range(level_count))]
    categorical = create_dataset("t", pd.DataFrame({"a": values})).get_categorical("a")
    assert (categorical is None) == (level_count > MAX_LEVELS)


def test_distinct_text_is_not_copied():
    dataframe = pd.DataFrame({"name": pd.Series(range(200_000)).astype("str"), "x": 1.0})
    tracemalloc.start()
    try:
        dataset = create_dataset("t", dataframe)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < 60 * len(dataframe)  # A Python string per row would exceed this.
    assert (dataset.columns["name"].size_bytes, dataset.groupable_names) == (0, ())
    assert np.shares_memory(dataset.get_numbers("x"), dataframe["x"].to_numpy())


def test_a_table_converts_to_a_dataframe():
    dates = np.array(["2024-01-02", "NaT"], "datetime64[ms]")
    table = {"x": np.array([1.5, np.nan]), "g": Categorical(np.array([1, -1]), ("a", "b")), "date": dates}
    expected = pd.DataFrame({"x": [1.5, np.nan], "g": ["b", None], "date": dates})
    pd.testing.assert_frame_equal(convert_to_dataframe(table), expected)
