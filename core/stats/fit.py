"""`fit`, the one least-squares fit behind every page, and its result."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from .arrays import EPS, Booleans, Floats, flush_to_zero, scale_array, scale_float
from .basis import create_basis
from .correlation import correlation
from .design import create_design
from .distributions import (
    compute_critical_value,
    compute_f_p_value,
    compute_two_sided_p_value,
    validate_confidence_level,
)
from .moments import centre_column, sd
from .solve import Solution, combine_columns, solve_least_squares

_INTERVAL_METHODS = {"coefficient_intervals", "confidence_band", "prediction_band"}
_DEFINED_FOR_CONSTANT_Y = {"standard_errors", "covariance", "residual_sd", *_INTERVAL_METHODS}
_ROW_DIAGNOSTICS = {"standardised_residuals", "cooks_distance"}


def fit(x: Any, y: Any, degree: int = 1, intercept: bool = True) -> Fit:
    """Fit `y` to `x` by least squares. Rows with a missing value are left out.

    Args:
        x: Shape (n,) or (n, k): a list, array, Series, DataFrame or dict of numbers, bools, dates or categories.
        y: Shape (n,). The numeric response.
        degree: The highest power of each numeric column, from 1 to 30.
        intercept: Whether the model has a constant term.

    Raises:
        InputError: The input is invalid, or the solution is not unique.
    """
    return Fit(solve_least_squares(create_basis(create_design(x, y, degree, bool(intercept)))))


class Fit:
    """A fitted model. Statistics are computed when first read; an undefined one is NaN.

    Arrays over coefficients follow `names`. Arrays over rows cover the kept rows only.
    """

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._basis = basis = solution.basis
        self._exponent = basis.y.exponent
        self.n: int = solution.n
        """The number of rows fitted."""
        self.kept: Booleans = basis.design.kept
        """For each row given, whether it was fitted."""
        self.left_out: int = len(self.kept) - self.n
        """The number of rows with a missing value."""
        self.is_centred: bool = basis.design.intercept
        """False without an intercept: sums of squares and R² are then about 0, not about ȳ."""
        self.df_model: int = len(basis.columns)
        """The number of coefficients other than the intercept."""
        self.df_residual: int = self.n - self.df_model - self.is_centred
        """n minus the number of coefficients."""
        self.is_perfect: bool = solution.ss_residual == 0
        """Whether every residual is 0."""
        self._sd = math.sqrt(solution.ss_residual / self.df_residual) if self.df_residual else math.nan

    def __repr__(self) -> str:
        pairs = ", ".join(f"{name}={b:.6g}" for name, b in zip(self.names, self.coefficients, strict=True))
        return f"Fit({pairs}; n={self.n}, R²={self.r_squared:.4g})"

    def why_undefined(self, name: str) -> str:
        """Return why the statistic `name` is or contains NaN or infinity, or "" if it is finite.

        Raises:
            AttributeError: `name` is not a member of `Fit`.
        """
        value = np.asarray(self.standard_errors if name in _INTERVAL_METHODS else getattr(self, name))
        if value.dtype.kind != "f" or np.isfinite(value).all():
            return ""
        if np.isinf(value).any():
            return "too large to compute"
        if name == "slope":
            return "more than one slope"
        if not self._basis.y.ss > 0 and name not in _DEFINED_FOR_CONSTANT_Y:
            return "all y are equal"
        if name == "r":  # Without an intercept, a constant column still gives a fit.
            if not sd(self.fitted + self.residuals):
                return "all y are equal"
            return "all x are equal" if self.df_model == 1 else "all fitted values are equal"
        if not self.df_residual:
            return "two points always fit exactly" if self.n == 2 else "as many coefficients as points"
        if name in _ROW_DIAGNOSTICS:
            return "perfect fit, no residuals" if self.is_perfect else "one point alone sets part of the fit"
        return "perfect fit, no test"

    # Coefficients

    @cached_property
    def names(self) -> list[str]:
        """One per coefficient: "Intercept", then such as "speed", "speed²" or "species: Gentoo"."""
        return ["Intercept"] * self.is_centred + [term.name for term in self._basis.design.terms]

    @cached_property
    def coefficients(self) -> Floats:
        """b, intercept first, refined to the result of exact arithmetic. Slower than `quick_coefficients`."""
        return self._basis.convert_to_user_units(self._solution.coefficients)

    @cached_property
    def quick_coefficients(self) -> Floats:
        """b without iterative refinement."""
        return self._basis.convert_to_user_units(self._solution.quick_coefficients)

    @property
    def slope(self) -> float:
        """The unrefined slope of a model with one term."""
        return float(self.quick_coefficients[-1]) if self.df_model == 1 else math.nan

    @property
    def intercept(self) -> float:
        """The unrefined intercept; 0 for a fit through the origin."""
        return float(self.quick_coefficients[0]) if self.is_centred else 0.0

    @cached_property
    def standard_errors(self) -> Floats:
        """The square roots of the diagonal of `covariance`."""
        return self._basis.convert_to_user_units([self._sd * error for error in self._solution.unit_errors])

    @cached_property
    def covariance(self) -> Floats:
        """s²(X'X)⁻¹, the covariance matrix of the coefficients."""
        root = self._sd * self._solution.covariance_root
        exponents = np.array(self._basis.get_unit_exponents())
        return scale_array(root @ root.T, exponents + exponents[:, None])

    @cached_property
    def t_values(self) -> Floats:
        """Each coefficient over its standard error."""
        residual_sd = self._sd or math.nan
        pairs = zip(self._solution.quick_coefficients, self._solution.unit_errors, strict=True)
        return np.array([b / (residual_sd * error) for b, error in pairs])

    @cached_property
    def p_values(self) -> Floats:
        """The probability of a t at least this far from 0, were the true coefficient 0."""
        return np.array([compute_two_sided_p_value(t, self.df_residual) for t in self.t_values.tolist()])

    def coefficient_intervals(self, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return (low, high): each unrefined coefficient ± t × its standard error.

        Raises:
            InputError: `level` is outside the open interval (0, 1).
        """
        half_width = self._compute_critical_value(level) * self.standard_errors
        return self.quick_coefficients - half_width, self.quick_coefficients + half_width

    # Sums of squares

    @property
    def ss_total(self) -> float:
        """Σ(y - ȳ)², or Σy² without an intercept."""
        return scale_float(self._basis.y.ss, 2 * self._exponent)

    @property
    def ss_explained(self) -> float:
        """Σ(ŷ - ȳ)², or Σŷ² without an intercept: b²Σ(x - x̄)² for a line, and |Q'y|² in general."""
        return scale_float(self._solution.ss_explained, 2 * self._exponent)

    @property
    def ss_residual(self) -> float:
        """Σe², summed from the residuals."""
        return scale_float(self._solution.ss_residual, 2 * self._exponent)

    @property
    def mse(self) -> float:
        """Σe² / n."""
        return scale_float(self._solution.ss_residual / self.n, 2 * self._exponent)

    @property
    def residual_sd(self) -> float:
        """s = √(Σe² / df_residual), the residual standard error."""
        return scale_float(self._sd, self._exponent)

    @property
    def r_squared(self) -> float:
        """The explained fraction of `ss_total`."""
        explained, residual, total = self._solution.ss_explained, self._solution.ss_residual, self._basis.y.ss
        if not total:
            return math.nan
        # The smaller part has the smaller absolute error, and makes 0 and 1 exact.
        return explained / total if explained < residual else 1 - residual / total

    @property
    def adjusted_r_squared(self) -> float:
        """1 - s² / (ss_total / (n - 1)), with n for n - 1 without an intercept."""
        total = self._basis.y.ss
        return 1 - self._sd**2 * (self.n - self.is_centred) / total if total else math.nan

    @cached_property
    def r(self) -> float:
        """Pearson's signed r of x and y for one term; Cor(y, ŷ) for several."""
        is_line = self.df_model == 1
        if not self.is_centred:
            return correlation(self._basis.columns[0] if is_line else self.fitted, self._basis.design.y)
        root = math.sqrt(self.r_squared)
        return -root if is_line and self._solution.weights[0] < 0 else root

    @property
    def f_value(self) -> float:
        """(ss_explained / df_model) / s², which tests all coefficients but the intercept at once."""
        return self._solution.ss_explained / self.df_model / self._sd**2 if self._sd else math.nan

    @property
    def f_p_value(self) -> float:
        """The probability of an F at least this large, were all those coefficients 0."""
        return compute_f_p_value(self.f_value, self.df_model, self.df_residual)

    # Rows

    @cached_property
    def fitted(self) -> Floats:
        """ŷ = Xb."""
        if self.is_perfect:
            return self._basis.design.y.copy()
        return self._predict(self._basis.columns)

    @cached_property
    def residuals(self) -> Floats:
        """e = y - ŷ, taken from the centred columns so that offsets cost no digits."""
        solution = self._solution
        tolerance = min(solution.tolerance * solution.norm / math.sqrt(self.n), 1e-12 * self._sd)
        return scale_array(flush_to_zero(solution.residuals, tolerance), self._exponent)

    @cached_property
    def design_matrix(self) -> Floats:
        """The uncentred X, of shape (n, coefficients): a column of ones, then the raw terms."""
        design = self._basis.design
        with np.errstate(over="ignore"):
            columns = [design.variables[term.variable] ** term.power for term in design.terms]
        return np.column_stack([np.ones(self.n)] * self.is_centred + columns)

    @cached_property
    def leverage(self) -> Floats:
        """h, the diagonal of X(X'X)⁻¹X'. It is 1 for a point that the fit must pass through."""
        if not self.df_residual:
            return np.ones(self.n)
        values = self._solution.compute_leverage(self._basis.columns)
        values[values > 1 - 64 * EPS * self.df_model * self._solution.condition] = 1.0
        return values

    @cached_property
    def standardised_residuals(self) -> Floats:
        """e / (s √(1 - h))."""
        error_scale = self._sd * np.sqrt(1 - self.leverage)
        return scale_array(self.residuals, -self._exponent) / np.where(error_scale > 0, error_scale, np.nan)

    @cached_property
    def cooks_distance(self) -> Floats:
        """Σ(ŷ - ŷ without the row)² / (s² × the number of coefficients), for each row."""
        coefficient_count = self.n - self.df_residual
        return self.standardised_residuals**2 * self.leverage / (coefficient_count * (1 - self.leverage))

    @cached_property
    def vif(self) -> Floats:
        """1 / (1 - R²) of each term on the other terms. The intercept has no entry."""
        basis = self._basis
        errors = self._solution.unit_errors[self.is_centred :]
        inflation = []
        for term, exponent, error in zip(basis.design.terms, basis.exponents, errors, strict=True):
            raw = scale_array(basis.design.variables[term.variable], -exponent) ** term.power
            column = centre_column(raw, self.is_centred)
            root = scale_float(error * math.sqrt(column.ss), column.exponent)
            inflation.append(max(1.0, root * root))
        return np.array(inflation)

    # New rows

    def predict(self, x: Any) -> Floats:
        """Return ŷ of shape (m,) for the m rows of `x`, in any form that `fit` accepts. A scalar is one row.

        Raises:
            InputError: A predictor is absent from `x`, or has an infinite value or an unknown level.
        """
        return self._predict(self._transform_rows(x))

    def confidence_band(self, x: Any, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return (low, high) = ŷ ± t s √h, each of shape (m,), for the mean of y at the m rows of `x`.

        Raises:
            InputError: As for `predict`, or `level` is outside the open interval (0, 1).
        """
        return self._compute_band(x, level, 0.0)

    def prediction_band(self, x: Any, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return (low, high) = ŷ ± t s √(1 + h), each of shape (m,), for one new y at the m rows of `x`.

        Raises:
            InputError: As for `predict`, or `level` is outside the open interval (0, 1).
        """
        return self._compute_band(x, level, 1.0)

    def _transform_rows(self, x: Any) -> list[Floats]:
        return self._basis.transform_variables(self._basis.design.extract_variables(x))

    def _predict(self, columns: list[Floats]) -> Floats:
        values = combine_columns(columns, self._solution.weights)
        if self.is_centred:
            y = self._basis.y
            values += y.origin + y.shift
            flush_to_zero(values, 4 * EPS * (abs(y.origin) + math.sqrt(y.ss / self.n)))
        return scale_array(values, self._exponent)

    def _compute_band(self, x: Any, level: float, observation_variance: float) -> tuple[Floats, Floats]:
        columns = self._transform_rows(x)
        error_scale = np.sqrt(observation_variance + self._solution.compute_leverage(columns))
        predicted, half_width = (
            self._predict(columns),
            self._compute_critical_value(level) * self.residual_sd * error_scale,
        )
        return predicted - half_width, predicted + half_width

    def _compute_critical_value(self, level: float) -> float:
        validate_confidence_level(level)
        return compute_critical_value(float(level), self.df_residual)
