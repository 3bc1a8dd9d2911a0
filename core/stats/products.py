"""Deviations from the means and their products: the intermediate results of Pearson's r."""

import math
from functools import cached_property

import numpy as np

from ..errors import InputError
from .arrays import Floats, dot, scale_array
from .moments import centre_column, covariance, mean, sd


class CentredVariable:
    """The deviations and moments of `values` of shape (n,), n ≥ 2. `variance` and `sd` divide by n - 1.

    Raises:
        InputError: Squares would overflow or underflow.
    """

    def __init__(self, values: Floats) -> None:
        self.values, self.mean, self.sd = values, mean(values), sd(values)
        if self.sd and not 1e-140 < self.sd < 1e140:
            raise InputError("These values are too large or too small to square. Rescale them and upload them again.")
        centred = centre_column(values)
        self.deviations = scale_array(centred.deviations, centred.exponent)
        self.ss = dot(self.deviations, self.deviations)
        self.variance = self.ss / (len(values) - 1)

    @cached_property
    def z_scores(self) -> Floats:
        """`deviations` / `sd`; all 0 for a constant column."""
        return self.deviations / (self.sd or 1.0)


class DeviationProducts:
    """Each point's (x - x̄)(y - ȳ), and r by three formulas. r is NaN if `undefined_reason` is not empty."""

    def __init__(self, x: CentredVariable, y: CentredVariable) -> None:
        self.x, self.y, self.n = x, y, len(x.values)
        self.covariance = covariance(x.values, y.values)
        self.undefined_reason = "all x are equal" if not x.sd else "all y are equal" if not y.sd else ""

    @cached_property
    def values(self) -> Floats:
        """The products, of shape (n,)."""
        return self.x.deviations * self.y.deviations

    @cached_property
    def positive_total(self) -> float:
        return float(np.maximum(self.values, 0).sum())

    @cached_property
    def negative_total(self) -> float:
        return float(np.minimum(self.values, 0).sum())

    @cached_property
    def total(self) -> float:
        return self._zero_if_uncorrelated(float(self.values.sum()))

    @cached_property
    def z_total(self) -> float:
        return math.nan if self.undefined_reason else self._zero_if_uncorrelated(dot(self.x.z_scores, self.y.z_scores))

    def _zero_if_uncorrelated(self, total: float) -> float:
        return total if self.covariance else 0.0

    @property
    def slope(self) -> float:
        return self.covariance / self.x.variance if self.x.sd else math.nan

    @property
    def r(self) -> float:
        return self._compute_clipped_ratio(self.covariance, self.x.sd * self.y.sd)

    @property
    def r_from_sums(self) -> float:
        return self._compute_clipped_ratio(self.total, math.sqrt(self.x.ss) * math.sqrt(self.y.ss))

    @property
    def r_from_z(self) -> float:
        return self._compute_clipped_ratio(self.z_total, self.n - 1)

    def _compute_clipped_ratio(self, numerator: float, denominator: float) -> float:
        return math.nan if self.undefined_reason else min(max(numerator / denominator, -1.0), 1.0)
