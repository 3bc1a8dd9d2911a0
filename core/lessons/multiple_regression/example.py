"""The generated example, whose true model is known. Links rely on these constants and on the order of the draws."""

import math
from functools import lru_cache

import numpy as np

from ...data.dataset import Variable
from ...data.generator import MAX_POINTS
from ...data.sampling import create_rng
from ...stats.arrays import Floats
from .state import MultipleRegressionState
from .study import Names, Study

TRUE_INTERCEPT = 5.0
TRUE_SLOPES = {"x1": 1.0, "x2": 0.7, "x3": 0.17, "x4": 0.0}
EXAMPLE_DESCRIPTION = "A generated random example: y = 5 + 1 x1 + 0.7 x2 + 0.17 x3 + 0 x4 + noise."
CORRELATED_PAIR = ("x1", "x2")
X_SPAN, Y_SPAN = (-3.0, 3.0), (0.0, 10.0)

_VARIABLES = {name: Variable(name) for name in (*TRUE_SLOPES, "y")}


@lru_cache(maxsize=8)
def _draw_normals(seed: int) -> Floats:
    """Return shape (5, MAX_POINTS), so that a larger sample extends a smaller one."""
    return np.ascontiguousarray(create_rng(seed).standard_normal((MAX_POINTS, 5)).T)


@lru_cache(maxsize=8)
def _create_example(n: int, seed: int, rho: float, sigma: float, predictors: Names) -> Study:
    errors, x1, independent, x3, x4 = _draw_normals(seed)[:, :n]
    columns = {"x1": x1, "x2": rho * x1 + np.sqrt((1 - rho) * (1 + rho)) * independent, "x3": x3, "x4": x4}
    columns["y"] = sum((slope * columns[name] for name, slope in TRUE_SLOPES.items()), TRUE_INTERCEPT + sigma * errors)
    axis_names = tuple(sorted([*dict.fromkeys((*predictors, *CORRELATED_PAIR))][:2]))
    return Study(columns, _VARIABLES, "y", predictors, axis_names, is_example=True)


def get_example(state: MultipleRegressionState, predictors: Names = CORRELATED_PAIR) -> Study:
    return _create_example(state.n, state.seed, state.rho, state.sigma, predictors)


def compute_error_sd(state: MultipleRegressionState) -> float:
    """Return the SD of the errors of the model with x1 and x2: the noise and the term of x3."""
    return math.hypot(state.sigma, TRUE_SLOPES["x3"])
