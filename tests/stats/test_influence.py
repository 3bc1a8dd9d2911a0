"""`find_decisive_row` against brute-force refits with statsmodels, and its false-alarm rate."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from core import fit
from core.stats import influence
from core.stats.categorical import Categorical
from core.stats.influence import find_decisive_row

DATASET_DIRECTORY = Path(__file__).parents[2] / "core" / "data" / "sets"


def find_row(x, y):
    x, y = np.asarray(x, float), np.asarray(y, float)
    return find_decisive_row(fit(x, y), x, y)


def fit_oracle(x, y):
    return sm.OLS(y, sm.add_constant(x - x.mean())).fit()


def load_columns(name, x_name="x", y_name="y"):
    table = pd.read_csv(DATASET_DIRECTORY / f"{name}.csv")
    return table[x_name].to_numpy(float), table[y_name].to_numpy(float)


def generate_contaminated_sample(kind, seed):
    """Return x, y and the index of the contaminated row."""
    rng = np.random.default_rng(seed)
    n = rng.integers(12, 60)
    x, noise = rng.normal(size=(2, n))
    slope, outlier = {
        "far point": (0, (30, 30)),
        "typing error": (2, (x.min(), 300)),
        "maximum score": (1.5, (15, 100)),
        "leverage near 1": (1.5, (1e9, -1e9)),
    }[kind]
    index = rng.integers(n)
    return np.insert(x, index, outlier[0]), np.insert(slope * x + noise, index, outlier[1]), index


@pytest.mark.parametrize("kind", ["far point", "typing error", "maximum score", "leverage near 1"])
@pytest.mark.parametrize("seed", range(8))
def test_contaminated_row_agrees_with_brute_force(kind, seed):
    x, y, index = generate_contaminated_sample(kind, seed)
    full = fit_oracle(x, y)
    refits = [fit_oracle(np.delete(x, i), np.delete(y, i)) for i in range(len(x))]
    row = find_row(x, y)
    assert row.index == index == np.argmax([abs(refit.params[1] - full.params[1]) for refit in refits])
    assert_allclose([row.slope_without, row.p_without], [refits[index].params[1], refits[index].pvalues[1]], rtol=1e-9)
    assert_allclose(row.p_with, full.pvalues[1], rtol=1e-4 if kind == "leverage near 1" else 1e-9)


def test_points_possible_row_in_five_rows():
    row = find_row([10, 6, 7, 5, 8], [100, 64, 70, 68, 71])
    assert (row.index, row.slope_without) == (0, 1.5)


def test_misplaced_decimal_point_that_flattens_a_weak_slope():
    x, y = [184, 173, 171, 155, 168, 1720, 165, 160], [181, 173, 175, 172, 165, 171, 160, 174]
    row, reduced = find_row(x, y), fit(np.delete(x, 5), np.delete(y, 5))
    assert row.index == 5 and abs(row.slope_without) < 2 * reduced.standard_errors[1]


def test_anscombe_quartet():
    first, second, third, fourth = (find_row(*load_columns(f"anscombe-{number}")) for number in range(1, 5))
    assert first is None and second is None
    assert (third.index, round(third.slope_without, 3)) == (2, 0.345)
    assert (fourth.index, round(fourth.p_with, 4)) == (7, 0.0022)
    assert math.isnan(fourth.slope_without) and math.isnan(fourth.p_without)


@pytest.mark.parametrize(
    "columns",
    [
        ("food", "income", "food"),
        ("penguins", "bill_length", "bill_depth"),
        ("penguins", "flipper_length", "body_mass"),
        ("economy", "year", "gdp"),
        ("stack-loss", "air_flow", "stack_loss"),
        ("pacific", "january", "july"),
    ],
)
def test_ordinary_built_in_data_have_no_decisive_row(columns):
    assert find_row(*load_columns(*columns)) is None


def test_borderline_p_value_is_not_decisive():
    rng = np.random.default_rng(0)
    borderline_count = 0
    for x, noise in rng.normal(size=(100, 2, 20)):
        y = 0.5 * x + noise
        if 0.03 < fit(x, y).p_values[1] < 0.05:
            assert max(fit(np.delete(x, i), np.delete(y, i)).p_values[1] for i in range(20)) > 0.05
            assert find_row(x, y) is None
            borderline_count += 1
    assert borderline_count >= 3


@pytest.mark.parametrize("n", [5, 6, 8, 12, 20, 50, 200])
def test_false_alarm_rate_on_normal_samples(n):
    rng = np.random.default_rng(n)
    alarms = [
        find_row(x, r * x + math.sqrt(1 - r * r) * noise) is not None
        for r in (0, 0.3, 0.6, 0.9, 0.99)
        for x, noise in rng.normal(size=(400, 2, n))
    ]
    print(f"n = {n}: {np.mean(alarms):.2%}")
    assert np.mean(alarms) <= (0.025 if n < 8 else 0.015)


def test_perfect_fits():
    x = np.array([1.0, 2, 3, 4, 5, 100])
    assert find_row(x, 2 * x) is None
    assert find_row(x, np.ones(6)) is None
    row = find_row(x, [2, 4, 6, 8, 10, 0])
    assert (row.index, row.slope_without) == (5, 2) and math.isnan(row.p_without)


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e170, 0), (1e-170, 0), (1, 1e12)])
def test_index_counts_missing_rows_at_any_scale(scale, offset):
    x, y, index = generate_contaminated_sample("far point", 0)
    assert find_row(np.append(np.nan, x) * scale + offset, np.append(0, y) * scale).index == index + 1


def test_unsupported_models_give_none():
    assert find_row([1, 2, 3, 100], [2, 1, 2, 100]) is None
    x, y, _ = generate_contaminated_sample("far point", 0)
    assert find_decisive_row(fit(x, y, degree=2), x, y) is None
    assert find_decisive_row(fit(x, y, intercept=False), x, y) is None


def find_row_in_table(columns, y):
    return find_decisive_row(fit(columns, y), columns, y)


@pytest.mark.parametrize("seed", range(8))
def test_outlier_only_in_combination_agrees_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    a, difference, c, noise = rng.normal(size=(4, 40))
    b, y, codes = a + 0.05 * difference, c + noise, np.arange(40) % 3
    a[7], b[7], y[7], c[0] = 1.5, -1.5, 30, np.nan
    row = find_row_in_table({"c": c, "g": Categorical(codes, ("p", "q", "r")), "a": a, "b": b}, y)
    design = np.column_stack([np.ones(40), c, codes == 1, codes == 2, a, b])
    full, reduced = (sm.OLS(np.delete(y, rows), np.delete(design, rows, axis=0)).fit() for rows in ([0], [0, 7]))
    term = row.term_index
    assert row.index == 7 and term in (4, 5)
    expected = reduced.params[term], full.pvalues[term], reduced.pvalues[term]
    assert_allclose([row.slope_without, row.p_with, row.p_without], expected, rtol=1e-8)


def test_row_that_separates_collinear_columns():
    a, y = np.random.default_rng(0).normal(size=(2, 20))
    row = find_row_in_table({"a": a, "b": a + (np.arange(20) == 4)}, y)
    assert row.index == 4 and math.isnan(row.slope_without)


def test_only_row_of_a_level_is_not_decisive():
    a, noise = np.random.default_rng(0).normal(size=(2, 30))
    codes = np.append(0, 1 + np.arange(29) % 2)
    assert find_row_in_table({"a": a, "g": Categorical(codes, ("p", "q", "r"))}, a + noise + 50 * (codes == 0)) is None


@pytest.mark.parametrize(
    ("n", "numeric_count", "has_groups"),
    [(6, 2, False), (10, 2, False), (10, 5, False), (30, 3, False), (15, 8, False), (30, 1, True), (30, 0, True)],
)
def test_false_alarm_rate_with_several_terms(n, numeric_count, has_groups):
    rng, alarms = np.random.default_rng(n), []
    codes = np.append([1, 1, 2, 2, 2], 3 * (np.arange(n - 5) % 2))  # includes groups of two and three rows
    for effect in np.repeat([0, 0.3, 1, 2], 300):
        x = rng.normal(size=(numeric_count, n)) + rng.normal(size=n)
        columns = {f"x{i}": column for i, column in enumerate(x)}
        y = effect * x.sum(axis=0) + rng.normal(size=n)
        if has_groups:
            columns["g"], y = Categorical(codes, tuple("pqrs")), y + effect * rng.normal(size=4)[codes]
        alarms.append(find_row_in_table(columns, y) is not None)
    print(f"n = {n}, {numeric_count} numeric, groups: {has_groups}: {np.mean(alarms):.2%}")
    assert np.mean(alarms) <= (0.025 if n < 8 else 0.015)


def test_a_million_rows_are_refitted_at_most_once(monkeypatch):
    x = np.random.default_rng(0).normal(size=(5, 1_000_000))
    columns, y = {f"x{i}": column for i, column in enumerate(x[:4])}, x[4]
    refits = []
    monkeypatch.setattr(influence, "fit", lambda *arguments: refits.append(1) or fit(*arguments))
    assert find_row_in_table(columns, y) is None
    assert not refits
    x[0, :5] = 1e4  # five outliers that mask each other
    find_row_in_table(columns, y)
    assert len(refits) == 1
