"""Pearson's r and its confidence interval. Its t-test is that of the slope in `fit`."""

import math

from numpy.typing import ArrayLike

from .arrays import dot
from .distributions import compute_critical_value, validate_confidence_level
from .moments import centre_pair, compute_cross_product


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Return Pearson's r of `x` and `y`, each of shape (n,); NaN if either is constant.

    A value within rounding error of 0 or ±1 is returned as exactly that.

    Raises:
        InputError: The lengths differ.
    """
    centred_x, centred_y = centre_pair(x, y)
    if not (centred_x.ss > 0 and centred_y.ss > 0):
        return math.nan
    total = compute_cross_product(centred_x, centred_y)
    r = total / math.sqrt(centred_x.ss * centred_y.ss)
    if abs(r) < 0.999:
        return r
    # Near ±1 the residuals give 1 - r² more accurately.
    residuals = centred_y.deviations - total / centred_x.ss * centred_x.deviations
    return math.copysign(math.sqrt(1 - dot(residuals, residuals) / centred_y.ss), r)


def fisher_interval(r: float, n: int, level: float = 0.95) -> tuple[float, float]:
    """Return (low, high) = tanh(atanh(`r`) ± z / √(`n` - 3)); NaN for `n` < 4 and for `r` = ±1.

    Raises:
        InputError: `level` is outside the open interval (0, 1).
    """
    validate_confidence_level(level)
    z = compute_critical_value(level, math.inf)
    if n < 4 or not abs(r) < 1:
        return math.nan, math.nan
    midpoint, half_width = math.atanh(r), z / math.sqrt(n - 3)
    return math.tanh(midpoint - half_width), math.tanh(midpoint + half_width)
