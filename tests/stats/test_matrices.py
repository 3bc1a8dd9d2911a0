"""Eigenvalues against 120-digit arithmetic, and the leave-one-out error against refits."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

from core import fit
from core.stats.matrices import compute_gram_eigenvalues, compute_leave_one_out_mse


@pytest.mark.parametrize("seed", range(20))
def test_small_eigenvalues_are_accurate_for_badly_scaled_columns(seed):
    rng = np.random.default_rng(seed)
    column_count = 30 if seed == 0 else rng.integers(2, 9)
    matrix = rng.normal(rng.choice([0, 100]), 1, (40, column_count)) * 10 ** rng.uniform(-15, 15, column_count)
    with mpmath.workdps(120):
        exact = mpmath.matrix(matrix.tolist())
        expected = sorted(map(float, mpmath.eigsy(exact.T * exact, eigvals_only=True)), reverse=True)
    assert_allclose(compute_gram_eigenvalues(matrix), expected, rtol=1e-11)


def test_leave_one_out_mse_agrees_with_refits():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(15, 2)), rng.normal(size=15)
    errors = [y[i] - fit(np.delete(x, i, axis=0), np.delete(y, i)).predict(x[i]) for i in range(15)]
    assert_allclose(compute_leave_one_out_mse(fit(x, y)), np.mean(np.square(errors)))
    assert np.isnan(compute_leave_one_out_mse(fit([8, 8, 8, 19], [1, 2, 4, 12])))
