"""Array type aliases and float64 helpers."""

import math

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Booleans = NDArray[np.bool_]

EPS = 2.0**-52
# OpenBLAS starts its thread pool for longer vectors, and those threads then busy-wait.
BLOCK_SIZE = 8192


def dot(a: Floats, b: Floats) -> float:
    """Return Σab for `a` and `b` of shape (n,), on one thread. Blockwise summation also bounds the rounding error."""
    if len(a) <= BLOCK_SIZE:
        return float(a.dot(b))
    end = len(a) - len(a) % BLOCK_SIZE
    block_sums = np.vecdot(a[:end].reshape(-1, BLOCK_SIZE), b[:end].reshape(-1, BLOCK_SIZE))
    return math.fsum(block_sums.tolist()) + float(a[end:].dot(b[end:]))


def get_max_exponent(values: Floats) -> int:
    """Return the smallest e such that every element of the non-empty `values` is below 2^e in magnitude."""
    return math.frexp(max(values.max(), -values.min()))[1]


def scale_float(value: float, exponent: int) -> float:
    """Return `value` × 2^`exponent`: exact within the float64 range, and infinite on overflow."""
    try:
        return math.ldexp(value, exponent)
    except OverflowError:
        return math.copysign(math.inf, value)


def scale_array(values: Floats, exponent: int | NDArray[np.int_]) -> Floats:
    """Apply `scale_float` elementwise. If `exponent` is the int 0, return `values` itself, not a copy."""
    if isinstance(exponent, int) and exponent == 0:
        return values
    with np.errstate(over="ignore"):
        return np.ldexp(values, exponent)


def flush_to_zero(values: Floats, tolerance: float) -> Floats:
    """Set the elements of `values` within `tolerance` of 0 to 0, in place, and return `values`."""
    is_negligible = values <= tolerance
    is_negligible &= values >= -tolerance
    values[is_negligible] = 0.0
    return values
