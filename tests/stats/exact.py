"""Least squares in exact rational arithmetic: the oracle for ill-conditioned cases."""

import math
from fractions import Fraction
from types import SimpleNamespace

import numpy as np


def fit_exactly(x, y, degree=1, intercept=True):
    """Solve the normal equations by Gauss-Jordan elimination on the floats as given."""
    y = np.array([Fraction(value) for value in np.asarray(y, float).tolist()])
    n = len(y)
    columns = [[Fraction(1)] * n] * intercept + [
        [Fraction(value) ** power for value in column]
        for column in np.asarray(x, float).reshape(n, -1).T.tolist()
        for power in range(1, degree + 1)
    ]
    design, count = np.array(columns).T, len(columns)
    augmented = np.hstack([design.T @ design, np.eye(count, dtype=int).astype(object)])
    for i in range(count):
        augmented[i] = augmented[i] / augmented[i, i]
        for j in set(range(count)) - {i}:
            augmented[j] = augmented[j] - augmented[j, i] * augmented[i]
    inverse = augmented[:, count:]
    coefficients = inverse @ (design.T @ y)
    residuals = y - design @ coefficients
    ss_residual = residuals @ residuals
    ss_total = y @ y - intercept * y.sum() ** 2 / n
    return SimpleNamespace(
        coefficients=coefficients,
        standard_errors=[compute_sqrt(ss_residual / (n - count) * value) for value in inverse.diagonal()],
        residuals=residuals.astype(float),
        r_squared=1 - ss_residual / ss_total,
    )


def compute_sqrt(value):
    """Return the square root of a fraction, to far more digits than a float has."""
    return Fraction(math.isqrt(value.numerator * value.denominator << 256), value.denominator << 128)


def count_correct_digits(computed, expected):
    """Return the minimum number of correct digits, as NIST defines it: -log10 of the relative error, at most 15."""
    pairs = zip(np.atleast_1d(computed).tolist(), map(Fraction, np.atleast_1d(expected).tolist()), strict=True)
    max_error = max(abs(Fraction(a) - b) / (abs(b) or 1) for a, b in pairs)
    return -math.log10(max(max_error, 1e-15))
