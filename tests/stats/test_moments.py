"""Moments and r against the standard library, which sums exactly, and against scipy."""

import math
import statistics
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from core import InputError
from core.stats.correlation import correlation, fisher_interval
from core.stats.moments import covariance, mean, sd, variance

X, Y = np.random.default_rng(0).normal(size=(2, 200))


@pytest.mark.parametrize("offset", [0, 1e6, -1e12])
@pytest.mark.parametrize("size", [1e-170, 1, 1e170])
def test_offsets_and_scales(offset, size):
    x, y = (X + offset) * size, (X + Y + offset) / size
    assert_allclose(mean(x), statistics.mean(x.tolist()), 1e-14)
    assert_allclose(sd(x), statistics.stdev(x.tolist()), 1e-14)
    a, b = (np.array([Fraction(value) for value in column]) for column in (x, y))
    exact = float((a @ b - a.sum() * b.sum() / 200) / 199)
    assert_allclose(covariance(x, y), exact, 1e-14)
    assert_allclose(correlation(x, y), exact / statistics.stdev(a) / statistics.stdev(b), 1e-14)


def test_variance_divides_by_n_minus_one():
    assert variance([1, 2, 6]) == 7


@pytest.mark.parametrize("value", [0.1, 0.7, 1e12 + 0.1, 1e308, 0])
@pytest.mark.parametrize("n", [3, 49, 20_001])
def test_constant_column_has_zero_variance(value, n):
    column = np.full(n, value)
    assert mean(column) == value
    assert sd(column) == variance(column) == covariance(column, np.arange(n)) == 0
    assert math.isnan(correlation(column, np.arange(n)))


def test_rounding_error_is_flushed_to_zero():
    assert mean([0.1, 0.2, -0.3]) == 0
    assert covariance([0.1, 0.2, 0.3], [0.7, 0.1, 0.7]) == 0
    assert correlation(X, 0.3 - 0.7 * X) == -1


def test_too_few_or_missing_values_give_nan():
    assert np.isnan([mean([]), sd([]), sd([1]), covariance([1], [2]), mean([1, np.nan]), sd([1, np.inf])]).all()
    with pytest.raises(InputError, match="2 values"):
        covariance([1, 2], [1, 2, 3])


def test_fisher_interval():
    expected = stats.pearsonr(X, X + Y).confidence_interval(0.9)
    assert_allclose(fisher_interval(correlation(X, X + Y), 200, 0.9), expected)
    assert np.isnan([fisher_interval(0.5, 3), fisher_interval(1, 50)]).all()
