"""Seeded property tests of the distributions against scipy."""

import math

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats

from core import InputError
from core.stats.distributions import (
    compute_critical_value,
    compute_f_p_value,
    compute_normal_cdf,
    compute_normal_quantile,
    compute_t_density,
    compute_two_sided_p_value,
)

SAMPLE_COUNT = 2000


def generate_df(rng):
    """Return degrees of freedom that are log-uniform on [1, 1e6]; every second one is an integer."""
    df = 10 ** rng.uniform(0, 6, SAMPLE_COUNT)
    df[::2] = df[::2].round()
    return df


def sum_f_tail_series(f, df1, df2):
    """Return a far upper tail as x^a (1 - x)^b ₂F₁(a + b, 1; a + 1; x) / (a B(a, b))."""
    with mpmath.workdps(40):
        a, b = mpmath.mpf(df2) / 2, mpmath.mpf(df1) / 2
        x = a / (a + b * float(f))
        k = np.arange(50_000)
        series = 1 + np.cumprod((float(a + b) + k) / (float(a) + 1 + k) * float(x)).sum()
        return float(x**a * (1 - x) ** b / (a * mpmath.beta(a, b)) * float(series))


@pytest.mark.parametrize("min_exponent", [-2, -20, -300])
def test_t_p_values_agree_with_scipy(min_exponent):
    rng = np.random.default_rng(-min_exponent)
    df = generate_df(rng)
    # scipy squares t, so it is no oracle above 1e154. `fmin` also replaces the NaN that `stdtrit` can return.
    t = np.fmin(np.abs(special.stdtrit(df, 10 ** rng.uniform(min_exponent, 0, SAMPLE_COUNT) / 2)), 1e150)
    expected = 2 * special.stdtr(df, -t)
    actual = list(map(compute_two_sided_p_value, t * rng.choice([-1, 1], SAMPLE_COUNT), df, strict=True))
    assert_allclose(actual, expected, rtol=1e-11, atol=1e-307)
    assert expected[expected > 0].min() < 10.0 ** (min_exponent + 2)


@pytest.mark.parametrize("max_z", [3, 40, 400])
def test_f_p_values_agree_with_scipy(max_z):
    rng = np.random.default_rng(max_z)
    df1, df2 = generate_df(rng), generate_df(rng)
    f = np.exp(rng.uniform(-3, max_z, SAMPLE_COUNT) * np.sqrt(1 / df1 + 1 / df2))
    expected = special.fdtrc(df1, df2, f)
    actual = np.array(list(map(compute_f_p_value, f, df1, df2, strict=True)))
    # scipy can underflow in an intermediate result from about 1e-280 on.
    for i in np.flatnonzero((expected < 1e-250) & (actual > 1e-305)):
        expected[i] = sum_f_tail_series(f[i], df1[i], df2[i])
    assert_allclose(actual, expected, rtol=1e-9, atol=1e-305)


def test_critical_values_agree_with_scipy():
    rng = np.random.default_rng(0)
    levels = np.append(rng.uniform(0.01, 1, SAMPLE_COUNT // 2), 1 - 10 ** rng.uniform(-15, -1, SAMPLE_COUNT // 2))
    df = generate_df(rng)
    assert_allclose(
        list(map(compute_critical_value, levels, df, strict=True)), -special.stdtrit(df, (1 - levels) / 2), rtol=1e-11
    )


@pytest.mark.parametrize("t", [1e-300, 1e-8, 1, 1e8, 1e200, 1e299])
def test_one_degree_of_freedom_is_cauchy(t):
    assert_allclose(compute_two_sided_p_value(t, 1), 2 / math.pi * math.atan(1 / t), rtol=1e-12)


@pytest.mark.parametrize("level", [1e-300, 1e-9, 0.5, 0.95])
def test_cauchy_critical_values(level):
    assert_allclose(compute_critical_value(level, 1), math.tan(level * math.pi / 2), rtol=1e-12)


@pytest.mark.parametrize("df", [1e18, 1e300, math.inf])
def test_infinite_df_gives_the_limiting_distributions(df):
    z = np.linspace(0, 37, 149)
    assert_allclose([compute_two_sided_p_value(value, df) for value in z], 2 * special.ndtr(-z), rtol=1e-11)
    assert_allclose(compute_t_density(z, df), stats.norm.pdf(z), rtol=1e-11)
    assert_allclose(compute_critical_value(0.95, df), special.ndtri(0.975), rtol=1e-14)
    assert_allclose(compute_f_p_value(2.5, 4, df), stats.chi2.sf(10, 4), rtol=1e-12)
    assert_allclose(compute_f_p_value(2.5, df, 4), stats.chi2.cdf(1.6, 4), rtol=1e-12)


@pytest.mark.parametrize("df", [0.5, 1, 2.5, 29, 31, 1e4, 1e6])
def test_t_density_agrees_with_scipy(df):
    t = np.linspace(-30, 30, 121)
    assert_allclose(compute_t_density(t, df), stats.t.pdf(t, df), rtol=1e-9)


def test_normal_functions_agree_with_scipy():
    rng = np.random.default_rng(1)
    z = rng.uniform(-37, 9, (50, 40))
    assert_allclose(compute_normal_cdf(z), special.ndtr(z), rtol=1e-12)
    probabilities = np.array([rng.uniform(size=1000), 10 ** rng.uniform(-300, 0, 1000)])
    assert_allclose(compute_normal_quantile(probabilities), special.ndtri(probabilities), rtol=1e-14)


def test_boundary_arguments():
    assert [compute_two_sided_p_value(t, 5) for t in (0, 1e-320, 1e308, -math.inf)] == [1, 1, 0, 0]
    assert [compute_f_p_value(f, 3, 5) for f in (-1, 0, 1e-320, 1e308, math.inf)] == [1, 1, 1, 0, 0]
    assert_array_equal(compute_t_density(np.array([1e200, math.inf, math.nan]), 5), [0, 0, math.nan])
    assert_array_equal(compute_normal_cdf(np.array([-math.inf, math.inf, math.nan])), [0, 1, math.nan])
    assert_array_equal(compute_normal_quantile(np.array([0, 1, 2, math.nan])), [-math.inf, math.inf, *[math.nan] * 2])
    with pytest.raises(InputError, match="not 95"):
        compute_critical_value(95, 5)


@pytest.mark.parametrize(("value", "df"), [(math.nan, 5), (0.5, math.nan), (0.5, 0), (0.5, -1)])
def test_undefined_arguments_give_nan(value, df):
    assert math.isnan(compute_two_sided_p_value(value, df))
    assert math.isnan(compute_critical_value(value, df))
    assert np.isnan([compute_f_p_value(value, 2, df), compute_f_p_value(value, df, 2)]).all()
    assert np.isnan(compute_t_density(np.array([value]), df)).all()
