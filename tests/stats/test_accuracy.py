"""Ill-conditioned cases against exact rational arithmetic, and well-conditioned ones against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from core import fit
from tests.stats.exact import count_correct_digits, fit_exactly


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_statsmodels(seed):
    rng = np.random.default_rng(seed)
    count, degree, intercept = rng.integers(1, 4), rng.integers(1, 3), seed % 3 > 0
    n = 20_000 if seed < 3 else rng.integers(12, 200)
    x, new = rng.normal(1, 2, (n, count)), rng.normal(1, 3, (5, count))
    y = x @ rng.normal(size=count) + rng.normal(1, 2, n)

    def build_design_matrix(rows):
        powers = [column**power for column in rows.T for power in range(1, degree + 1)]
        return np.column_stack([np.ones(len(rows))] * intercept + powers)

    model, oracle = fit(x, y, degree, intercept), sm.OLS(y, build_design_matrix(x)).fit()
    influence, predicted = oracle.get_influence(), oracle.get_prediction(build_design_matrix(new))
    expected = {
        "coefficients": oracle.params,
        "quick_coefficients": oracle.params,
        "standard_errors": oracle.bse,
        "t_values": oracle.tvalues,
        "p_values": oracle.pvalues,
        "covariance": oracle.cov_params(),
        "r_squared": oracle.rsquared,
        "adjusted_r_squared": oracle.rsquared_adj,
        "f_value": oracle.fvalue,
        "f_p_value": oracle.f_pvalue,
        "ss_total": oracle.ess + oracle.ssr,
        "ss_explained": oracle.ess,
        "ss_residual": oracle.ssr,
        "mse": oracle.ssr / n,
        "residual_sd": oracle.scale**0.5,
        "df_residual": oracle.df_resid,
        "fitted": oracle.fittedvalues,
        "residuals": oracle.resid,
        "design_matrix": build_design_matrix(x),
        "leverage": influence.hat_matrix_diag,
        "cooks_distance": influence.cooks_distance[0],
        "standardised_residuals": influence.resid_studentized_internal,
        "r": np.corrcoef(x[:, 0] if count * degree == 1 else oracle.fittedvalues, y)[0, 1],
    }
    if intercept:
        expected["vif"] = [variance_inflation_factor(build_design_matrix(x), j + 1) for j in range(count * degree)]
    for name, value in expected.items():
        assert_allclose(getattr(model, name), value, 1e-8, 0 if "p_value" in name else 1e-11, err_msg=name)
    assert_allclose(model.predict(new), predicted.predicted_mean)
    assert_allclose(model.coefficient_intervals(0.9), oracle.conf_int(0.1).T)
    assert_allclose(model.confidence_band(new, 0.9), predicted.conf_int(alpha=0.1).T)
    assert_allclose(model.prediction_band(new, 0.9), predicted.conf_int(obs=True, alpha=0.1).T)


@pytest.mark.parametrize(("formula", "intercept"), [("y ~ g + h + a", True), ("y ~ 0 + g + h + a", False)])
def test_categories_agree_with_statsmodels(formula, intercept):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, 2)), columns=["a", "y"])
    table["g"], table["h"] = rng.choice(list("uvw"), (2, 60))
    model, oracle = fit(table[["g", "h", "a"]], table.y, intercept=intercept), smf.ols(formula, table).fit()
    assert_allclose(model.coefficients, oracle.params)
    assert_allclose(model.p_values, oracle.pvalues)
    assert_allclose(model.predict(table[:5]), oracle.fittedvalues[:5])


def generate_ill_conditioned_cases():
    """Yield (name, x, y, degree, intercept)."""
    rng = np.random.default_rng(1)
    x, other, u = rng.normal(size=(3, 30))
    two_columns = np.column_stack([x, other])
    for degree in (1, 3):
        yield "offset x", x + 1e12, x + u, degree, True
        yield "offset x and y", x + 1e12, x + u - 1e12, degree, True
        yield "tiny noise", x, 1 + x + 1e-11 * u, degree, True
        yield "huge noise", x, 1 + x + 1e8 * u, degree, True
        yield "one far point", np.append(x[1:], 1e3), u, degree, True
        yield "through the origin", x + 100, x + u, degree, False
    for size in (1e-170, 1e170, 1e-305, 1e305):
        yield f"both at {size}", x * size, (x + u) * size, 1, True
        yield f"x at {size}", two_columns * [size, 1], x + u, 1, True
        yield f"y at {size}", x, (x + u) * size, 2, False
    yield "small intercept under an offset", x + 1e9, 3 * (x + 1e9) + 1e-3 * u, 1, True
    yield "degree 12, off centre", rng.uniform(3, 9, 30), u, 12, True
    yield "degree 8, through the origin", rng.uniform(3, 9, 30), u, 8, False
    yield "nearly collinear columns", np.column_stack([x, x + 1e-9 * other]), x + u, 1, True
    yield "mixed scales", two_columns * [1e-9, 1e9] + [1, 1e15], x + u, 2, True


@pytest.mark.parametrize(
    "case", list(generate_ill_conditioned_cases()), ids=lambda case: f"{case[0]}, degree {case[3]}"
)
def test_ill_conditioned_cases_agree_with_exact_arithmetic(case):
    model, exact = fit(*case[1:]), fit_exactly(*case[1:])
    assert count_correct_digits(model.coefficients, exact.coefficients) >= 14.5
    # Only the coefficients are always refined. The rest lose digits as the columns approach collinearity.
    min_digits = 6 if case[0] in ("nearly collinear columns", "degree 8, through the origin") else 9
    assert count_correct_digits(model.standard_errors, exact.standard_errors) >= min_digits
    assert count_correct_digits(model.quick_coefficients, exact.coefficients) >= min_digits - 1
    assert count_correct_digits(model.r_squared, exact.r_squared) >= min_digits
    assert_allclose(model.residuals, exact.residuals, atol=10.0**-min_digits * model.residual_sd)


@pytest.mark.parametrize("seed", range(20))
def test_each_coefficient_of_tiny_noise_is_accurate_or_negligible(seed):
    x, u = np.random.default_rng(seed).standard_t(3, (2, 15))
    model, exact = fit(x + 10, x + 1e-12 * u, 4), fit_exactly(x + 10, x + 1e-12 * u, 4)
    assert model.coefficients[:2].all()
    for power, (actual, expected) in enumerate(zip(model.coefficients, exact.coefficients, strict=True)):
        if actual:
            assert count_correct_digits(actual, expected) >= 11, power
        else:
            # Zero is allowed only within the effect of rounding error in the data, which is far below the noise.
            assert abs(expected) < 0.1 * exact.standard_errors[power], power


def test_many_blocks_agree_with_exact_arithmetic():
    x, u = np.random.default_rng(2).normal(size=(2, 9000))
    arguments = np.sort(x) + 1e6, np.sort(x) + u, 2
    assert count_correct_digits(fit(*arguments).coefficients, fit_exactly(*arguments).coefficients) >= 14.5


def test_integer_data_give_integer_coefficients():
    x = np.arange(21.0)
    assert fit(x, sum(x**power for power in range(7)), 6).coefficients.tolist() == [1] * 7
    # y reaches 1e13 here, which uses up some of the refinement's 28 digits, but no 1 is flushed to zero.
    assert_allclose(fit(x, sum(x**power for power in range(11)), 10).coefficients, 1, 1e-10)
    assert fit(x, x**3, 5).coefficients.tolist() == [0, 0, 0, 1, 0, 0]
    line = fit(x**2 + 1e12, 7 * (x**2 + 1e12) + 1)
    assert (line.intercept, line.slope, line.r) == (1, 7, 1)


@pytest.mark.parametrize("size", [1e-170, 1e170])
def test_dimensionless_statistics_are_scale_invariant(size):
    x, y = np.random.default_rng(3).normal(size=(2, 20))
    unscaled, scaled = fit(x, y), fit(x * size, y * size)
    for name in ("r", "slope", "p_values", "adjusted_r_squared", "f_value", "cooks_distance", "vif"):
        assert_allclose(getattr(scaled, name), getattr(unscaled, name), 1e-11)
    assert_allclose(np.divide(scaled.prediction_band(x * size), size), unscaled.prediction_band(x))
