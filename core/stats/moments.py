"""Mean, variance and covariance that are accurate under any offset and scale. NaN in gives NaN out."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .arrays import EPS, Floats, dot, get_max_exponent, scale_array, scale_float

# The largest fraction of the norm of y that is ever attributed to rounding error, whatever the offsets.
MAX_ROUNDING_ERROR = 1e-7


class CentredColumn(NamedTuple):
    """A column as 2^exponent × (origin + shift + deviations).

    Under a large offset one float cannot represent the mean accurately, so `shift` holds the error of `origin`.
    `exponent` is 0 unless squares would approach overflow or underflow.
    """

    deviations: Floats
    ss: float
    origin: float
    shift: float
    exponent: int

    @property
    def rounding_error(self) -> float:
        """The perturbation from a few rounding errors in each value, relative to the norm of `deviations`."""
        return 4 * EPS * math.sqrt(1 + len(self.deviations) * self.origin**2 / self.ss) if self.ss else 0.0


@np.errstate(over="ignore", invalid="ignore")
def centre_column(values: Floats, about_mean: bool = True, exponent: int = 0) -> CentredColumn:
    """Centre the non-empty `values` of shape (n,) about their mean, or about 0 if `about_mean` is false.

    `exponent` is the binary exponent by which `values` have already been scaled down.
    """
    n = len(values)
    origin = shift = 0.0
    deviations = values
    if about_mean:
        origin = float(np.add.reduce(values)) / n
        deviations = values - origin
        shift = float(np.add.reduce(deviations)) / n
    ss = dot(deviations, deviations)
    if not 1e-100 < ss + origin * origin < 1e100 and not exponent and (max_exponent := get_max_exponent(values)):
        return centre_column(scale_array(values, -max_exponent), about_mean, max_exponent)
    if n * shift * shift > EPS * EPS * ss:
        deviations -= shift
        ss = dot(deviations, deviations)
    # Values that differ only in their last bit, such as 0.3 and 0.1 + 0.2, are equal.
    ulp = EPS * abs(origin)
    if ss <= n * ulp * ulp and np.ptp(values) <= ulp:
        return CentredColumn(np.zeros(n), 0.0, origin + shift, 0.0, exponent)
    return CentredColumn(deviations, ss, origin, shift, exponent)


def compute_cross_product(x: CentredColumn, y: CentredColumn) -> float:
    """Return Σ(x - x̄)(y - ȳ) in the scaled units of `x` and `y`; exactly 0 if within rounding error of 0."""
    total = dot(x.deviations, y.deviations)
    tolerance = min(x.rounding_error + y.rounding_error, MAX_ROUNDING_ERROR) * math.sqrt(x.ss * y.ss)
    return 0.0 if abs(total) <= tolerance else total


def centre_pair(x: ArrayLike, y: ArrayLike) -> tuple[CentredColumn, CentredColumn]:
    """Centre `x` and `y`, each of shape (n,). Raise `InputError` if their lengths differ."""
    centred_x, centred_y = _centre_array_like(x), _centre_array_like(y)
    if len(centred_x.deviations) != len(centred_y.deviations):
        raise InputError(f"x has {len(centred_x.deviations):,} values but y has {len(centred_y.deviations):,}.")
    return centred_x, centred_y


def _centre_array_like(values: ArrayLike) -> CentredColumn:
    column = np.asarray(values, dtype=np.float64)
    return centre_column(column) if len(column) else CentredColumn(column, math.nan, math.nan, 0.0, 0)


def _divide_by_df(total: float, column: CentredColumn) -> float:
    n = len(column.deviations)
    return total / (n - 1) if n > 1 else math.nan


def mean(values: ArrayLike) -> float:
    """Return Σx / n for `values` of shape (n,); exactly 0 if within rounding error of 0, and NaN for n = 0."""
    column = _centre_array_like(values)
    result = column.origin + column.shift
    if len(column.deviations) * result * result < EPS * EPS * column.ss:
        return 0.0
    return scale_float(result, column.exponent)


def variance(values: ArrayLike) -> float:
    """Return Σ(x - x̄)² / (n - 1) for `values` of shape (n,); NaN for n < 2."""
    column = _centre_array_like(values)
    return scale_float(_divide_by_df(column.ss, column), 2 * column.exponent)


def sd(values: ArrayLike) -> float:
    """Return the standard deviation of `values` of shape (n,), even if their variance overflows or underflows."""
    column = _centre_array_like(values)
    return scale_float(math.sqrt(_divide_by_df(column.ss, column)), column.exponent)


def covariance(x: ArrayLike, y: ArrayLike) -> float:
    """Return Σ(x - x̄)(y - ȳ) / (n - 1) for `x` and `y` of shape (n,); NaN for n < 2.

    Raises:
        InputError: The lengths differ.
    """
    centred_x, centred_y = centre_pair(x, y)
    total = compute_cross_product(centred_x, centred_y)
    return scale_float(_divide_by_df(total, centred_x), centred_x.exponent + centred_y.exponent)
