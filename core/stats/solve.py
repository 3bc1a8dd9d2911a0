"""The least-squares solution in the scaled units of a basis, with values within rounding error set to 0."""

import math
from collections.abc import Sequence
from decimal import Decimal, localcontext
from functools import cached_property

import numpy as np

from .arrays import Floats, dot
from .basis import Basis
from .moments import MAX_ROUNDING_ERROR
from .qr import factorise_basis
from .refinement import EXTENDED_PRECISION, RefinedSolution, refine_solution

# If cancellation would amplify rounding error by more than this factor, refine eagerly.
_MAX_ERROR_AMPLIFICATION = 1e6


class Solution:
    """Weights, residuals and sums of squares for any model."""

    weights: list[float]
    residuals: Floats
    ss_explained: float
    ss_residual: float
    tolerance: float  # the fraction of the norm of y that rounding error in the data can explain

    def __init__(self, basis: Basis) -> None:
        self.basis = basis
        self.n = len(basis.design.y)
        self.norm = math.sqrt(basis.y.ss)
        term_norm_sum = self._solve()
        self.ss_residual = dot(self.residuals, self.residuals)
        threshold = (self.tolerance * self.norm) ** 2
        is_saturated = self.n == len(self.weights) + basis.design.intercept
        if not is_saturated and threshold < self.ss_residual < (term_norm_sum / _MAX_ERROR_AMPLIFICATION) ** 2:
            self.refined = refine_solution(basis, self.weights, self.r_inverse, self.condition, self.residuals)
            self.ss_residual = dot(self.residuals, self.residuals)
            self.weights = self._zero_negligible_weights([float(w) for w in self.refined.weights])
        if is_saturated or self.ss_residual <= threshold:
            self.residuals, self.ss_residual = np.zeros(self.n), 0.0

    def _solve(self) -> float:
        """Set the weights and the attributes derived from them. Return the sum of the norms of the terms of ŷ."""
        basis = self.basis
        self.r_inverse, projected_y = factorise_basis(basis)
        weights = self.r_inverse.dot(projected_y).tolist()
        term_norms = [abs(w) * math.sqrt(ss) for w, ss in zip(weights, basis.ss, strict=True)]
        perturbation = sum(
            max(term_norm, self.norm) * rounding_error
            for term_norm, rounding_error in zip(term_norms, basis.rounding_errors, strict=True)
        )
        self.tolerance = (
            min(basis.y.rounding_error + perturbation / self.norm, MAX_ROUNDING_ERROR) if self.norm else 0.0
        )
        self.residuals = basis.y.deviations - combine_columns(basis.columns, weights)
        self.weights = self._zero_negligible_weights(weights)
        self.ss_explained = dot(projected_y, projected_y) if any(self.weights) else 0.0
        return sum(term_norms)

    def _is_negligible(self, value: float, unit_error: float, column_norm: float) -> bool:
        """Return whether coefficient `value` is within rounding error of 0 and contributes negligibly to ŷ."""
        magnitude = abs(value)
        return (
            magnitude <= self.tolerance * self.norm * unit_error
            and magnitude * column_norm <= MAX_ROUNDING_ERROR * self.norm
        )

    def _zero_negligible_weights(self, weights: list[float]) -> list[float]:
        errors = np.asarray(np.hypot.reduce(self.r_inverse, axis=1, initial=0.0)).tolist()
        checks = zip(weights, errors, self.basis.ss, strict=True)
        return [0.0 if self._is_negligible(w, error, math.sqrt(ss)) else w for w, error, ss in checks]

    def _zero_negligible_coefficients(self, values: Sequence[float]) -> list[float]:
        checks = zip(values, self.unit_errors, self._column_norms, strict=True)
        return [0.0 if self._is_negligible(*check) else check[0] for check in checks]

    @cached_property
    def condition(self) -> float:
        """An estimate of the condition number of the normalised columns; at least 1."""
        return float(np.abs(self.r_inverse.T * np.sqrt(self.basis.ss)).max())

    @cached_property
    def _column_norms(self) -> list[float]:
        """The approximate norm of each scaled column of X."""
        basis, root_n = self.basis, math.sqrt(self.n)
        norms = [
            math.sqrt(ss) + root_n * math.prod([abs(origin)] * term.power)
            for term, ss, origin in zip(basis.design.terms, basis.ss, basis.origins, strict=True)
        ]
        return [root_n, *norms] if basis.design.intercept else norms

    @cached_property
    def covariance_root(self) -> Floats:
        """L with LL' = (X'X)⁻¹. The mean of y and the elements of Q'y are independent, and b is linear in them."""
        basis, term_count = self.basis, len(self.weights)
        if not basis.design.intercept:
            return self.r_inverse
        root = np.zeros((term_count + 1, term_count + 1))
        constant = -np.dot(basis.means, self.r_inverse)
        root[:, 1:] = basis.expand_coefficients(constant, list(self.r_inverse), basis.origins)
        root[0, 0] = 1 / math.sqrt(self.n)
        return root

    @cached_property
    def unit_errors(self) -> list[float]:
        """The standard errors that a residual standard deviation of 1 would give."""
        return [math.hypot(*row) for row in self.covariance_root.tolist()]

    @cached_property
    def quick_coefficients(self) -> list[float]:
        """The coefficients from the current weights, without further refinement."""
        basis = self.basis
        mean_term = math.fsum(w * mean for w, mean in zip(self.weights, basis.means, strict=True))
        constant = basis.y.origin + (basis.y.shift - mean_term)
        return self._zero_negligible_coefficients(basis.expand_coefficients(constant, self.weights, basis.origins))

    @cached_property
    def refined(self) -> RefinedSolution:
        """The solution to about twice the digits of a float."""
        return refine_solution(self.basis, self.weights, self.r_inverse, self.condition)

    @cached_property
    def coefficients(self) -> list[float]:
        """The refined coefficients, expanded in extended precision."""
        design = self.basis.design
        if not self.norm:
            return self.quick_coefficients
        exact = self._expand_refined(dropped=[])
        zeroed = self._zero_negligible_coefficients(exact)
        if zeroed == exact:
            return exact
        if all(map(_is_integral, [design.y, *design.variables])):
            # Integers have no rounding error, so the only tolerance is the error of the refinement.
            thresholds = (2.0**-80 * self.norm * error for error in self.unit_errors)
            return [
                value if abs(value) > threshold else 0.0 for value, threshold in zip(exact, thresholds, strict=True)
            ]
        # Remove a zeroed slope from the intercept too, where an offset would amplify it.
        dropped = [j for j, weight in enumerate(self.weights) if weight == zeroed[j + design.intercept] == 0]
        return self._zero_negligible_coefficients(self._expand_refined(dropped))

    def _expand_refined(self, dropped: list[int]) -> list[float]:
        basis, weights = self.basis, self.refined.weights.copy()
        with localcontext(EXTENDED_PRECISION):
            constant = self.refined.constant + Decimal(basis.y.origin)
            for j in dropped:
                constant += weights[j] * Decimal(basis.means[j])
                weights[j] = Decimal(0)
            return [
                float(value) for value in basis.expand_coefficients(constant, weights, [*map(Decimal, basis.origins)])
            ]

    def compute_leverage(self, columns: list[Floats]) -> Floats:
        """Return x'(X'X)⁻¹x for each of m rows, given one array of shape (m,) per term in `columns`."""
        total = np.full(len(columns[0]), self.basis.design.intercept / self.n)
        for j, weights in enumerate(self.r_inverse.T.tolist(), 1):
            total += combine_columns(columns[:j], weights[:j]) ** 2
        return total


class LineSolution(Solution):
    """The solution for one column, where QR reduces to a division. Uses Python floats to reduce overhead."""

    def _solve(self) -> float:
        basis = self.basis
        x, y, ss = basis.columns[0], basis.y.deviations, basis.ss[0]
        self._x_norm = math.sqrt(ss)
        self.r_inverse = np.array([[1 / self._x_norm]])
        self.tolerance = min(basis.y.rounding_error + basis.rounding_errors[0], MAX_ROUNDING_ERROR)
        slope = dot(x, y) / ss
        if abs(slope) * self._x_norm <= self.tolerance * self.norm:
            slope = 0.0
        self.weights = [slope]
        self.residuals = x * -slope
        self.residuals += y
        self.ss_explained = slope * slope * ss
        self.condition = 1.0
        return self.norm

    @cached_property
    def unit_errors(self) -> list[float]:
        basis = self.basis
        if not basis.design.intercept:
            return [1 / self._x_norm]
        return [math.hypot(self.n**-0.5, (basis.origins[0] + basis.means[0]) / self._x_norm), 1 / self._x_norm]

    @cached_property
    def quick_coefficients(self) -> list[float]:
        basis, slope = self.basis, self.weights[0]
        if not basis.design.intercept:
            return [slope]
        offset_term = slope * basis.origins[0]
        intercept = (basis.y.origin - offset_term) + (basis.y.shift - slope * basis.means[0])
        root_n = math.sqrt(self.n)
        if abs(offset_term) > _MAX_ERROR_AMPLIFICATION * max(abs(intercept), self.norm / root_n):
            return self.coefficients
        return [0.0 if self._is_negligible(intercept, self.unit_errors[0], root_n) else intercept, slope]


def solve_least_squares(basis: Basis) -> Solution:
    """Return the least-squares solution for `basis`. Raise `InputError` if its columns are collinear."""
    return LineSolution(basis) if len(basis.columns) == 1 else Solution(basis)


def combine_columns(columns: list[Floats], weights: list[float]) -> Floats:
    """Return Σ weight × column as a new array, for equally many `columns` of shape (n,) and `weights`."""
    total = columns[0] * weights[0]
    for j in range(1, len(columns)):
        total += columns[j] * weights[j]
    return total


def _is_integral(values: Floats) -> bool:
    return bool((values == np.rint(values)).all() and np.abs(values).max() < 2.0**53)
