"""Iterative refinement of a least-squares solution, to about the accuracy of exact arithmetic.

Each step computes the residuals e and the gradient Z'e to about 93 bits, and solves R'R step = Z'e. The
extra bits come from splitting every factor into slices so short that ordinary matrix products of them do not
round (the error-free splitting of Ozaki, Ogita, Oishi and Rump).
"""

import math
from decimal import Context, Decimal
from typing import NamedTuple

import numpy as np

from .arrays import BLOCK_SIZE, EPS, Floats, dot, scale_array
from .basis import Basis

# Two slices of 20 bits, summed over the 2^13 rows of a block, fill a float's 53 bits.
_SLICE_BITS = 20
_MAX_STEPS = 8

# Sums of refined weights cancel heavily. This precision absorbs the cancellation and is faster than fractions.
EXTENDED_PRECISION = Context(prec=200)

type DoubleDouble = tuple[Floats, Floats]  # the unevaluated sum high + low


class RefinedSolution(NamedTuple):
    """y's scaled deviations from its origin are constant + Σ weight × u^power, plus residuals."""

    constant: Decimal
    weights: list[Decimal]


def refine_solution(
    basis: Basis,
    weights: list[float],
    r_inverse: Floats,
    condition: float,
    residuals: Floats | None = None,
) -> RefinedSolution:
    """Return the refined solution.

    Args:
        basis: The k fitted columns, and y.
        weights: The k initial weights.
        r_inverse: Shape (k, k). R⁻¹ from the QR factorisation of the columns.
        condition: An estimate of the condition number of the columns.
        residuals: Shape (n,). If given, it is overwritten with the refined residuals.
    """
    n, means = len(basis.design.y), np.array(basis.means)
    # The rows of the work matrix are 1, each u^power, and y. The factors high + low combine them into residuals.
    high = np.array([float(means.dot(weights)) - basis.y.shift, *(-w for w in weights), 1.0])
    low = np.zeros(len(high))
    previous_size = math.inf
    for _ in range(_MAX_STEPS):
        total, *products = _compute_gradient(basis, (high, low), residuals)
        constant_step = total / n if basis.design.intercept else 0.0
        projected = (products - means * total).dot(r_inverse)
        step = r_inverse.dot(projected)
        low -= [constant_step - means.dot(step), *step.tolist(), 0.0]
        # A step leaves an error of about its own size × EPS × condition.
        size = math.sqrt(dot(projected, projected) + n * constant_step * constant_step)
        if size * EPS * condition <= 2.0**-93 * math.sqrt(basis.y.ss) or size > previous_size / 2:
            break
        previous_size = size
        high, low = _two_sum(high, low)
    if residuals is not None:
        residuals -= constant_step
        for column, change in zip(basis.columns, step, strict=True):
            residuals -= change * column
    pairs = zip(high[:-1].tolist(), low[:-1].tolist(), strict=True)
    constant, *refined_weights = (
        EXTENDED_PRECISION.subtract(Decimal.from_float(-a), Decimal.from_float(b)) for a, b in pairs
    )
    return RefinedSolution(constant, refined_weights)


def _compute_gradient(basis: Basis, factors: DoubleDouble, residuals: Floats | None) -> list[float]:
    """Return the dot products of the residuals with 1 and with each u^power."""
    n, factor_count = len(basis.design.y), len(factors[0])
    # Small enough to stay in the cache, and for BLAS to stay on one thread.
    block_size = max(256, min(BLOCK_SIZE, 3 * BLOCK_SIZE // factor_count))
    # No |z| exceeds its column's norm. That bound wastes bits as rows grow, so long columns use their actual maximum.
    columns = zip([*basis.columns, basis.y.deviations], [*basis.ss, basis.y.ss], strict=True)
    bounds = [math.sqrt(ss) if n <= 256 else max(z.max(), -z.min()) for z, ss in columns]
    sizes = [1.0] + [
        _round_up_to_power_of_two(b + abs(m)) for b, m in zip(bounds, [*basis.means, basis.y.shift], strict=True)
    ]
    row_sizes = np.array(sizes)
    # Each factor is split so that its products with its row fall on one grid, common to all rows.
    max_product = _round_up_to_power_of_two(
        max(abs(factor) * size for factor, size in zip(factors[0].tolist(), sizes, strict=True))
    )
    factor_slices = np.zeros((3, 3, factor_count))
    _split_into_slices(*factors, max_product / row_sizes, factor_slices[:, 0])
    factor_slices[1:, 1] = factor_slices[:2, 0]
    factor_slices[2, 1] += factor_slices[2, 0]
    factor_slices[2, 2] = factors[0]

    parts = []
    slices = np.empty((3, factor_count, 0))
    for start in range(0, n, block_size):
        block = slice(start, min(n, start + block_size))
        if slices.shape[2] != block.stop - start:
            slices = np.zeros((3, factor_count, block.stop - start))
            slices[0, 0] = 1.0
            work = np.empty((4, factor_count - 1, block.stop - start))
        _split_into_slices(*_compute_exact_rows(basis, block, work), row_sizes[1:, None], slices[:, 1:])
        rows = slices.reshape(3 * factor_count, -1)
        sums = factor_slices.reshape(3, -1).dot(rows)  # the first two are exact
        high = sums[0] + sums[1]
        low = sums[1] - (high - sums[0])
        low += sums[2]
        if residuals is not None:
            residuals[block] = high + low
        _split_into_slices(high, low, _round_up_to_power_of_two(np.abs(high).max()), sums)
        parts.append(rows.dot(sums.T))
    by_row = np.array(parts).reshape(-1, factor_count, 3).transpose(1, 0, 2).reshape(factor_count, -1)
    return [math.fsum(row) for row in by_row[:-1].tolist()]


def _compute_exact_rows(basis: Basis, block: slice, work: Floats) -> DoubleDouble:
    """Return each u^power, and y minus its origin, for the rows in `block`, in double-double precision."""
    design, values = basis.design, work[3]
    for j, term in enumerate(design.terms):
        values[j] = scale_array(design.variables[term.variable][block], -basis.exponents[j])
    values[-1] = scale_array(design.y[block], -basis.y.exponent)
    high, low = _two_sum(values, -np.array([*basis.origins, basis.y.origin])[:, None], work)
    for j, term in enumerate(design.terms):
        if term.power > 1:
            high[j], low[j] = _multiply_double_doubles((high[j - 1], low[j - 1]), (high[j], low[j]))
    return high, low


def _round_up_to_power_of_two(size: float) -> float:
    """Return the smallest power of two above `size`."""
    return math.ldexp(1.0, math.frexp(size)[1])


def _split_into_slices(high: Floats, low: Floats, size: Floats | float, parts: Floats) -> None:
    """Split `high` + `low` into three `parts`: a multiple of size / 2^20, one of size / 2^40, and the remainder."""
    coarse, fine, remainder = parts[0], parts[1], parts[2]
    # Adding and subtracting a large number rounds to a multiple of that number's ulp.
    rounding_constant = size * (1.5 * 2.0 ** (52 - _SLICE_BITS))
    np.add(high, rounding_constant, out=coarse)
    coarse -= rounding_constant
    np.subtract(high, coarse, out=remainder)
    rounding_constant *= 2.0**-_SLICE_BITS
    np.add(remainder, rounding_constant, out=fine)
    fine -= rounding_constant
    remainder -= fine
    remainder += low


def _two_sum(a: Floats, b: Floats, work: Floats | None = None) -> DoubleDouble:
    """Return `a` + `b` and its rounding error (Knuth), in the first rows of `work`."""
    work = np.empty((3, *a.shape)) if work is None else work
    total = np.add(a, b, out=work[0])
    from_b = np.subtract(total, a, out=work[1])
    error = np.subtract(total, from_b, out=work[2])
    np.subtract(a, error, out=error)
    error += np.subtract(b, from_b, out=from_b)
    return total, error


def _multiply_double_doubles(a: DoubleDouble, b: DoubleDouble) -> DoubleDouble:
    """Return the double-double product of `a` and `b` (Dekker)."""
    product = a[0] * b[0]
    (a1, a2), (b1, b2) = _split_mantissa(a[0]), _split_mantissa(b[0])
    error = (a1 * b1 - product) + a1 * b2 + a2 * b1 + a2 * b2
    return product, error + (a[0] * b[1] + a[1] * b[0])


def _split_mantissa(a: Floats) -> DoubleDouble:
    scaled = a * (2.0**27 + 1)
    high = scaled - (scaled - a)
    return high, a - high
