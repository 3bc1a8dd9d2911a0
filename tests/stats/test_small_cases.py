"""Edge cases that other tools get wrong, and the reasons given for undefined values."""

import gc
import math
import weakref

import numpy as np
import pytest
from pytest import approx

from core import InputError, fit
from core.stats import solve

SCALARS = "r r_squared adjusted_r_squared mse ss_total ss_explained ss_residual residual_sd f_value f_p_value"
ARRAYS = "coefficients standard_errors t_values p_values covariance fitted residuals leverage vif"
STATISTICS = f"{SCALARS} {ARRAYS} slope intercept cooks_distance standardised_residuals".split()


@pytest.mark.parametrize("x", [[0.1] * 3, [0.3, 0.1 + 0.2, 0.3], [1e170] * 3, [1e-170] * 3, [0, 0, 0]])
def test_equal_x_give_no_line(x):
    with pytest.raises(InputError, match="all x are equal"):
        fit(x, [0.7, 0.7, 0.7])


@pytest.mark.parametrize("value", [0.1, 0.0, -7e200, 1e-200])
@pytest.mark.parametrize("degree", [1, 2])
def test_equal_y_give_a_flat_line_and_no_r(value, degree):
    model = fit([1, 2, 4, 9, 11, 12], [value] * 6, degree)
    assert model.coefficients.tolist() == [value] + [0] * degree
    assert model.ss_total == model.ss_explained == model.ss_residual == 0
    assert {model.why_undefined(name) for name in ("r", "r_squared", "p_values")} == {"all y are equal"}


def test_two_points():
    model = fit([1, 3], [2, 8])
    assert (model.intercept, model.slope, model.r) == (-1, 3, 1)
    for name in ("standard_errors", "p_values", "adjusted_r_squared", "confidence_band"):
        assert model.why_undefined(name) == "two points always fit exactly"
    assert np.isnan(model.prediction_band([2])).all()


@pytest.mark.parametrize("seed", range(40))
def test_a_perfect_line_has_no_residuals_and_no_test(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(rng.choice([0, 2000]), 3, rng.choice([3, 10, 1000, 20_000])).round(rng.choice([1, 12]))
    slope = rng.normal() * 10.0 ** rng.integers(-3, 4)
    model = fit(x, rng.normal(0, 100) + slope * x)
    assert model.is_perfect and model.r == np.sign(slope) and model.r_squared == 1
    assert not model.residuals.any() and not model.standard_errors.any()
    assert model.why_undefined("t_values") == model.why_undefined("p_values") == "perfect fit, no test"
    through_origin = fit(x, slope * x)
    assert through_origin.intercept == through_origin.coefficients[0] == 0


@pytest.mark.parametrize("n", [3, 60, 10_000])
@pytest.mark.parametrize("offset", [0, 5, 1e5])
def test_orthogonal_sample_has_exactly_zero_correlation(n, offset):
    x, u = np.random.default_rng(n).normal(size=(2, n))
    x -= x.mean()
    u -= u.mean() + x * (x @ u) / (x @ x)
    model = fit(x + offset, u + 2)
    assert model.slope == model.coefficients[1] == model.r == model.ss_explained == 0
    assert model.coefficients[0] == approx(2, rel=1e-14, abs=0)
    assert math.copysign(1, model.r) == 1 and model.p_values[1] == 1


def test_small_values_above_rounding_error_are_preserved():
    x = np.array([-2.0, -1, 0, 1, 2])
    assert fit(x, x * x + 2.0**-40 * x).slope == approx(2.0**-40, rel=1e-3, abs=0)
    assert fit(x, x + 2.0**-40).intercept == 2.0**-40
    assert fit(x, x + 2.0**-40 * x * x).ss_residual == approx(14 * 2.0**-80, rel=1e-12, abs=0)
    assert fit(1e15 + np.arange(4), [10, 12, 11, 13]).r_squared == approx(0.64)
    assert fit([1000, 2000, 3000], [1, 2, 3.1]).slope == approx(0.00105)


def test_values_on_the_line_or_the_axis_are_exactly_zero():
    assert fit([0.1, 0.2, 0.3, 0.4, 0.5], [0.2, 0.1, 0.3, 0.3, 0.6]).residuals[2] == 0
    assert fit([0.1, 0.2, 0.7], [0.3, 0.6, 2.1]).predict(0) == 0


@pytest.mark.parametrize("x", [[], [1], [1, None]])
def test_fewer_than_two_points(x):
    with pytest.raises(InputError, match="at least two points"):
        fit(x, x)


def test_r_squared_through_the_origin_is_uncentred():
    with_intercept, origin = (fit([1, 2, 3, 4], [10, 12, 11, 13], intercept=flag) for flag in (True, False))
    assert with_intercept.is_centred and with_intercept.r_squared == approx(0.64)
    assert not origin.is_centred and origin.r_squared == approx(0.884, abs=5e-4)
    assert origin.r == approx(0.8) and origin.intercept == 0 and origin.names == ["x"]


def test_quadratic_with_large_offset():
    model = fit(range(2000, 2005), [4, 1, 0, 1, 4], degree=2)
    assert model.coefficients.tolist() == [4008004, -4004, 1]
    assert model.r_squared == 1 and model.names == ["Intercept", "x", "x²"]


def test_negative_slope_has_negative_r():
    assert fit([1, 2, 3, 4], [13, 11, 12, 10]).r == approx(-0.8)


def test_cooks_distance_is_undefined_at_leverage_one():
    model = fit([8, 8, 8, 19], [1, 2, 4, 12])
    assert model.leverage[3] == 1
    assert np.isnan(model.cooks_distance).tolist() == [False, False, False, True]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 2])
def test_every_nan_and_nothing_else_has_a_reason(intercept, degree):
    rng = np.random.default_rng(degree)
    reasons = set()
    for _ in range(150):
        x, y = rng.integers(-1, 3, (2, rng.integers(2, 6))) * 0.1
        try:
            model = fit(x, y, degree, intercept)
        except InputError:
            continue
        for name in STATISTICS:
            reasons.add(model.why_undefined(name))
            assert bool(model.why_undefined(name)) == np.isnan(getattr(model, name)).any()
            assert not (np.abs(getattr(model, name)) > 1e10).any()
        assert {type(getattr(model, name)) for name in SCALARS.split()} == {float}
    assert len(reasons) >= 4


@pytest.mark.parametrize("noise", [0, 1e-3, 1])
@pytest.mark.parametrize("degree", [1, 6])
def test_only_coefficients_trigger_refinement(monkeypatch, noise, degree):
    monkeypatch.setattr(solve, "refine_solution", lambda *_: pytest.fail("refine_solution was called"))
    x, u = np.random.default_rng(0).normal(size=(2, 200))
    model = fit(x, 2 + 0.7 * x + noise * u, degree)
    for name in {*STATISTICS, "quick_coefficients"} - {"coefficients"}:
        getattr(model, name)
    model.confidence_band(x), model.coefficient_intervals()


def test_fit_has_no_reference_cycles():
    gc.disable()
    try:
        model = fit([1, 2, 4, 7], [1, 3, 2, 5], degree=2)
        for name in STATISTICS:
            getattr(model, name)
        weak_reference = weakref.ref(model.residuals)
        del model
        assert weak_reference() is None
    finally:
        gc.enable()
