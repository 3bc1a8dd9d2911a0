"""The normal, t and F distributions.

Degrees of freedom may be fractional or infinite. The result is NaN for a NaN argument and for degrees of freedom
that are not positive.
"""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np

from ..errors import InputError
from .arrays import Floats
from .incomplete_beta import compute_f_tails, compute_stirling_error

# From here on, more degrees of freedom change no float64 result.
_MAX_DF = 1e24
_MAX_NEWTON_STEPS = 50
_STANDARD_NORMAL = NormalDist()


def compute_two_sided_p_value(t: float, df: float) -> float:
    """Return P(|T| ≥ |`t`|) for Student's T with `df` degrees of freedom."""
    if math.isnan(t) or not df > 0:
        return math.nan
    if t == 0 or math.isinf(t):
        return float(t == 0)
    # T² has the F(1, df) distribution. The logarithm avoids overflow in t².
    return compute_f_tails(2 * math.log(abs(t)), 1.0, min(float(df), _MAX_DF)).upper


def compute_f_p_value(f: float, df1: float, df2: float) -> float:
    """Return P(F ≥ `f`) for `df1` numerator and `df2` denominator degrees of freedom; NaN if both are infinite."""
    if math.isnan(f) or not (df1 > 0 and df2 > 0) or min(df1, df2) == math.inf:
        return math.nan
    if f <= 0 or math.isinf(f):
        return float(f <= 0)
    return compute_f_tails(math.log(f), min(float(df1), _MAX_DF), min(float(df2), _MAX_DF)).upper


@lru_cache(maxsize=1024)
def compute_critical_value(level: float, df: float) -> float:
    """Return t* such that P(|T| ≤ t*) = `level` for Student's T with `df` degrees of freedom.

    Raises:
        InputError: `level` is outside the open interval (0, 1).
    """
    if math.isnan(level):
        return math.nan
    validate_confidence_level(level)
    if not df > 0:
        return math.nan
    level, df = float(level), min(float(df), _MAX_DF)
    use_upper_tail = level > 0.5
    target = 1 - level if use_upper_tail else level
    z = -_STANDARD_NORMAL.inv_cdf(target / 2) if use_upper_tail else level * math.sqrt(math.pi / 2)
    log_f = 2 * math.log(z) + 2 * math.log1p((z * z + 1) / (4 * df))
    # Newton's method on the logarithm of the smaller tail. That is concave in log t², so any start converges.
    for _ in range(_MAX_NEWTON_STEPS):
        tails = compute_f_tails(log_f, 1.0, df)
        probability = tails.upper if use_upper_tail else tails.lower
        step = math.log(probability / target) * probability / tails.density
        log_f += step if use_upper_tail else -step
        if abs(step) < 1e-8:  # Convergence is quadratic, so the remaining error is about 1e-16.
            break
    try:
        return math.exp(log_f / 2)
    except OverflowError:
        return math.inf


def validate_confidence_level(level: float) -> None:
    """Raise `InputError` unless 0 < `level` < 1."""
    if not 0 < level < 1:
        raise InputError(f"The confidence level must lie between 0 and 1, such as 0.95, not {level}.")


def compute_t_density(t: Floats, df: float) -> Floats:
    """Return the density of Student's T with `df` degrees of freedom at each element of `t`, in the same shape."""
    if not df > 0:
        return np.full(np.shape(t), math.nan)
    df = min(df, _MAX_DF)
    # log(Γ((df + 1) / 2) / (Γ(df / 2) √(df / 2))), in a form that does not cancel for large df.
    log_gamma_ratio = (
        df / 2 * math.log1p(1 / df) - 0.5 + compute_stirling_error((df + 1) / 2) - compute_stirling_error(df / 2)
    )
    with np.errstate(over="ignore"):
        log_kernel = -(df + 1) / 2 * np.log1p(np.square(t) / df)
    return np.asarray(np.exp(log_kernel + log_gamma_ratio) / math.sqrt(2 * math.pi))


def compute_normal_cdf(z: Floats) -> Floats:
    """Return P(Z ≤ z) for the standard normal Z at each element of `z`, in the same shape."""
    arguments = (np.ravel(z) * -math.sqrt(0.5)).tolist()
    return (np.fromiter(map(math.erfc, arguments), np.float64, len(arguments)) / 2).reshape(np.shape(z))


def compute_normal_quantile(probabilities: Floats) -> Floats:
    """Return the standard normal quantiles of `probabilities`, in the same shape: ∓inf at 0 and 1, NaN beyond."""
    probabilities = np.asarray(probabilities, dtype=np.float64)
    quantiles = np.where(probabilities == 0, -math.inf, np.where(probabilities == 1, math.inf, math.nan))
    is_interior = (probabilities > 0) & (probabilities < 1)
    quantiles[is_interior] = np.fromiter(map(_STANDARD_NORMAL.inv_cdf, probabilities[is_interior].tolist()), np.float64)
    return quantiles
