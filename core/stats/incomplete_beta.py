"""The tails of the F distribution, from the regularised incomplete beta function in float64.

The continued fraction is that of DiDonato and Morris (ACM TOMS 708). It takes x and 1 - x separately, so it stays
accurate for large degrees of freedom, where one of them rounds to 1.
"""

import math
from typing import NamedTuple

from .arrays import EPS

# 1e6 degrees of freedom in both numerator and denominator need under 1,000 terms.
_MAX_TERMS = 5000
_LOG_SQRT_TWO_PI = math.log(2 * math.pi) / 2


class FTails(NamedTuple):
    """P(F ≤ f), P(F ≥ f), and the density of log F at log f."""

    lower: float
    upper: float
    density: float


def compute_f_tails(log_f: float, df1: float, df2: float) -> FTails:
    """Return both tails at f = exp(`log_f`). All arguments must be finite, and `df1` and `df2` positive.

    The upper tail is I_x(a, b) with a = df2 / 2, b = df1 / 2 and x = a / (a + bf). The tails are NaN if the continued
    fraction does not converge, which requires both `df1` and `df2` to exceed about 1e9.
    """
    a, b = df2 / 2, df1 / 2
    x_mean, y_mean = a / (a + b), b / (a + b)
    log_x_ratio, log_y_ratio = -_log_mixture(x_mean, y_mean, log_f), -_log_mixture(y_mean, x_mean, -log_f)
    x, y = x_mean * math.exp(log_x_ratio), y_mean * math.exp(log_y_ratio)
    # x^a y^b / B(a, b). Stirling's formula cancels the large terms analytically; lgamma would lose 7 digits at a = 1e6.
    correction = compute_stirling_error(a + b) - compute_stirling_error(a) - compute_stirling_error(b)
    density = math.sqrt(a * y_mean) * math.exp(a * log_x_ratio + b * log_y_ratio + correction - _LOG_SQRT_TWO_PI)
    if (b + 1) * x < (a + 1) * y:
        upper = density / _evaluate_continued_fraction(a, b, x, y)
        return FTails(1 - upper, upper, density)
    lower = density / _evaluate_continued_fraction(b, a, y, x)
    return FTails(lower, 1 - lower, density)


def compute_stirling_error(z: float) -> float:
    """Return log Γ(`z`) minus Stirling's approximation (z - ½) log z - z + log √(2π), for `z` > 0."""
    if z < 15:
        return math.lgamma(z) - ((z - 0.5) * math.log(z) - z + _LOG_SQRT_TWO_PI)
    w = 1 / (z * z)
    return (1 / 12 - w * (1 / 360 - w * (1 / 1260 - w * (1 / 1680 - w / 1188)))) / z


def _log_mixture(p: float, q: float, exponent: float) -> float:
    """Return log(`p` + `q` exp(`exponent`)) for p + q = 1, without overflow or cancellation."""
    if exponent > 700:
        return exponent + math.log(q)
    difference = q * math.expm1(exponent)
    return math.log1p(difference) if difference > -0.5 else math.log(p + q * math.exp(exponent))


def _evaluate_continued_fraction(a: float, b: float, x: float, y: float) -> float:
    """Return x^a y^b / (B(a, b) I_x(a, b)) by Lentz's method, for y = 1 - x and x < (a + 1) / (a + b + 2)."""
    offset = a * y - b * x + 1
    value = c = a * offset / (a + 1)
    d = 0.0
    for m in range(1, _MAX_TERMS):
        divisor = a + 2 * m - 1
        shared_factor = m * (b - m) * x / divisor
        numerator = (a + m - 1) * (a + b + m - 1) * shared_factor * x / divisor
        denominator = m + shared_factor + (a + m) * (offset + m * (1 + y)) / (divisor + 2)
        d = 1 / (denominator + numerator * d)
        c = denominator + numerator / c
        value *= c * d
        if abs(c * d - 1) <= 2 * EPS:
            return value
    return math.nan
