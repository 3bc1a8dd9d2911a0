"""The true curve, the samples drawn from it, and the polynomials fitted to them."""

from functools import lru_cache

import numpy as np
from numpy.polynomial.legendre import legvander

from ...data.sampling import create_rng
from ...stats.arrays import Floats
from ...stats.nested_models import NestedModels
from .state import MAX_DEGREE, SIZE_RANGE, OverfittingState

SAMPLE_COUNT, TEST_POINT_COUNT = 1000, 200
TEST_X = (np.arange(TEST_POINT_COUNT) + 0.5) / TEST_POINT_COUNT * 2 - 1  # evenly spaced, within the training range
X_GRID = -np.cos(np.linspace(0, np.pi, 101))  # denser at the ends, where a high degree oscillates


def compute_true_mean(x: Floats) -> Floats:
    return np.asarray(np.sin(3.5 * x + 0.6) + 0.4 * x)


def _create_design(x: Floats) -> Floats:
    """Return Legendre polynomials, which span the same curves as the powers of `x` and are better conditioned."""
    return np.asarray(legvander(x, MAX_DEGREE), np.float64)


_GRID_DESIGN, _TEST_DESIGN = _create_design(X_GRID), _create_design(TEST_X)
_TEST_MEAN = compute_true_mean(TEST_X)


@lru_cache(maxsize=4)
def generate_errors(seed: int) -> tuple[Floats, Floats]:
    """Return the standardised training and test errors, each of shape (samples, points). Sample 0 is displayed."""
    errors = create_rng(seed).standard_normal((SAMPLE_COUNT, SIZE_RANGE[1] + TEST_POINT_COUNT))
    return errors[:, : SIZE_RANGE[1]], errors[:, SIZE_RANGE[1] :]


@lru_cache(maxsize=32)
def _fit_models(seed: int, n: int, sample_count: int) -> NestedModels:
    x, (training_errors, test_errors) = np.linspace(-1, 1, n), generate_errors(seed)
    training = _create_design(x), compute_true_mean(x), training_errors[:sample_count, :n]
    return NestedModels(*training, _TEST_DESIGN, _TEST_MEAN, test_errors[:sample_count])


def get_models(state: OverfittingState, sample_count: int = SAMPLE_COUNT) -> NestedModels:
    """Return the polynomials of degree 0 to MAX_DEGREE for the first `sample_count` samples."""
    return _fit_models(state.seed, state.n, sample_count)


def compute_coefficients(state: OverfittingState) -> Floats:
    """Return the Legendre coefficients of the displayed fit, of shape (degree + 1,)."""
    return np.asarray(get_models(state, 1).compute_coefficients(state.noise, state.degree + 1)[0])


def evaluate_on_grid(coefficients: Floats) -> Floats:
    """Return the polynomials with Legendre `coefficients`, of shape (..., degree + 1), at X_GRID."""
    return np.asarray(coefficients @ _GRID_DESIGN[:, : coefficients.shape[-1]].T)


def generate_training_points(state: OverfittingState) -> tuple[Floats, Floats]:
    x = np.linspace(-1, 1, state.n)
    return x, compute_true_mean(x) + state.noise * generate_errors(state.seed)[0][0, : state.n]


def generate_test_points(state: OverfittingState) -> tuple[Floats, Floats]:
    return TEST_X, _TEST_MEAN + state.noise * generate_errors(state.seed)[1][0]
