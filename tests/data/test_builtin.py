"""Each built-in dataset is complete, and every claim in its caption is true of the data."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from core import InputError
from core.data.builtin import BUILTIN_METADATA, get_builtin_dataset, load
from core.data.conversion import create_dataset
from core.data.dataset import TRANSFORMS, ColumnSelection


def load_default_pair(key):
    metadata = BUILTIN_METADATA[key]
    table = load(key).dropna(subset=[metadata.x, metadata.y])
    x = table[metadata.x]
    return (x.to_numpy().astype("datetime64[D]") if x.dtype.kind == "M" else x.to_numpy()).astype(float), table[
        metadata.y
    ].to_numpy()


def compute_r(key):
    return np.corrcoef(*load_default_pair(key))[0, 1]


def compute_residuals(x, y, degree=1):
    return y - np.polynomial.Polynomial.fit(x, y, degree)(x)


def compute_curvature(x, y):
    """Return the fraction of the line's residual variance that a quadratic term explains."""
    return 1 - compute_residuals(x, y, 2).var() / compute_residuals(x, y).var()


def assert_caption(key, *phrases):
    metadata = BUILTIN_METADATA[key]
    caption = metadata.get_caption(ColumnSelection(metadata.x, metadata.y))
    assert [phrase for phrase in phrases if phrase not in caption] == []


@pytest.mark.parametrize("key", BUILTIN_METADATA)
def test_metadata_match_the_table(key):
    metadata, table = BUILTIN_METADATA[key], load(key)
    assert {metadata.x, metadata.y, metadata.group, *metadata.units, *metadata.predictors} - {""} <= set(table)
    assert table[metadata.x].dtype.kind in "fM" and table[metadata.y].dtype.kind == "f"
    assert not table.attrs
    assert metadata.source and metadata.licence and len(metadata.title) <= 25
    assert len(metadata.get_caption(get_builtin_dataset(key).default_columns)) <= 90


@pytest.mark.parametrize("key", BUILTIN_METADATA)
def test_the_dataset_equals_the_readers_result(key):
    dataset, expected = get_builtin_dataset(key), create_dataset("t", load(key), BUILTIN_METADATA[key].units)
    assert (dataset.row_count, list(dataset.columns)) == (expected.row_count, list(expected.columns))
    for column, expected_column in zip(dataset.columns.values(), expected.columns.values(), strict=True):
        assert (column.kind, column.unit) == (expected_column.kind, expected_column.unit)
        if column.kind == "text":
            np.testing.assert_equal(vars(column.values), vars(expected_column.values))
        else:
            np.testing.assert_array_equal(column.values, expected_column.values, strict=True)


def test_portable_modules_do_not_import_pandas():
    code = """
import sys
from core.data import builtin, edits, generator, packed, table
for key in builtin.BUILTIN_METADATA:
    dataset = builtin.get_builtin_dataset(key)
    dataset.get_points(dataset.default_columns)
assert not {"pandas", "pyarrow", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize("key", BUILTIN_METADATA)
def test_the_finding_appears_only_for_the_untransformed_default_pair(key):
    metadata, dataset = BUILTIN_METADATA[key], get_builtin_dataset(key)
    names, groups = dataset.numeric_names, ("", *dataset.groupable_names)
    for selection in itertools.starmap(
        ColumnSelection, itertools.product(names, names, TRANSFORMS, TRANSFORMS, groups)
    ):
        is_default = selection[:4] == (metadata.x, metadata.y, "none", "none")
        expected = f"{metadata.description} {metadata.finding}".strip() if is_default else metadata.description
        assert metadata.get_caption(selection) == expected


def test_penguins_caption_does_not_reveal_the_reversal():
    table, metadata = load("penguins"), BUILTIN_METADATA["penguins"]
    assert (metadata.description, metadata.finding) == (f"{len(table)} Antarctic penguins of three species.", "")
    within = [part["bill_length"].corr(part["bill_depth"]) for _, part in table.groupby("species")]
    assert compute_r("penguins") < 0 < min(within) and len(within) == 3


def test_food_claims():
    x, y = load_default_pair("food")
    assert_caption("food", f"{len(x)} Belgian households", "strong link", "spread grows with income")
    assert compute_r("food") > 0.9
    low, middle, high = (part.std() for part in np.array_split(compute_residuals(x, y)[np.argsort(x)], 3))
    assert low < middle < high and high > 2 * low


def test_states_claims():
    assert_caption("states", "US states and DC", "more people finished high school, fewer are poor")
    states = set(load("states")["state"])
    assert len(states) == 51 and "District of Columbia" in states
    assert compute_r("states") < -0.7


def test_pacific_claims():
    x, y = load_default_pair("pacific")
    assert_caption("pacific", f"{x.min():.0f} to {x.max():.0f}", "weak trend", "large yearly swings")
    assert 0 < compute_r("pacific") < 0.4
    assert np.abs(np.diff(y)).mean() > 20 * np.polyfit(x, y, 1)[0]


def test_economy_claims():
    x, y = load_default_pair("economy")
    assert_caption("economy", "by quarter", f"{int(x.min())} to {int(x.max())}", "r is high", "curves until", "log")
    assert set(np.diff(x)) == {0.25}
    assert np.corrcoef(x, np.log(y))[0, 1] > compute_r("economy") > 0.95
    # The variance that a quadratic term explains, as a fraction of the total, falls by over 90% after the log.
    raw, logged = (compute_curvature(x, v) * compute_residuals(x, v).var() / v.var() for v in (y, np.log(y)))
    assert compute_curvature(x, y) > 0.8 and logged < raw / 10


def test_co2_claims():
    (x, y), dates = load_default_pair("co2"), load("co2")["date"].dt
    assert_caption("co2", "Weekly", f"{dates.year.min()} to {dates.year.max()}", "a bend and the seasons")
    assert np.median(np.diff(x)) == 7 and not (np.diff(x) % 7).any()
    assert compute_curvature(x, y) > 0.3
    residuals = compute_residuals(x, y)
    monthly_means = np.array([residuals[dates.month == month].mean() for month in dates.month.unique()])
    assert monthly_means.var() > 0.4 * residuals.var()


def test_stack_loss_claims():
    assert_caption("stack-loss", f"{len(load('stack-loss'))} days", "More ammonia escapes when the air flow is higher")
    assert compute_r("stack-loss") > 0.9


@pytest.mark.parametrize("key", [f"anscombe-{number}" for number in "1234"])
def test_anscombe_sets_share_their_line_and_r(key):
    x, y = load_default_pair(key)
    assert_caption(key, "One of four", f"{len(x)} points", "Same line and r")
    assert np.polyfit(x, y, 1) == pytest.approx([0.5, 3], abs=0.003)
    assert compute_r(key) == pytest.approx(0.816, abs=0.001)


def test_anscombe_patterns():
    assert_caption("anscombe-1", "plain scatter")
    x, y = load_default_pair("anscombe-1")
    assert compute_curvature(x, y) < 0.1 and stats.shapiro(compute_residuals(x, y)).pvalue > 0.2

    assert_caption("anscombe-2", "smooth curve")
    assert compute_curvature(*load_default_pair("anscombe-2")) > 0.9999

    assert_caption("anscombe-3", "one outlier")
    x, y = load_default_pair("anscombe-3")
    outlier = np.abs(compute_residuals(x, y)).argmax()
    assert np.corrcoef(np.delete(x, outlier), np.delete(y, outlier))[0, 1] > 0.9999

    assert_caption("anscombe-4", "one point sets")
    assert sorted(np.unique_counts(load_default_pair("anscombe-4")[0]).counts) == [1, 10]


def test_mutating_a_loaded_table_does_not_affect_other_callers():
    table = load("anscombe-1")
    table.loc[0, "x"] = -1
    assert load("anscombe-1")["x"][0] == 10


@pytest.mark.parametrize("function", [load, get_builtin_dataset])
def test_an_unknown_key_raises(function):
    with pytest.raises(InputError, match="“absent”"):
        function("absent")
