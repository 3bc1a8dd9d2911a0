"""Seeded samples. Share links depend on these exact random streams and constants."""

from functools import lru_cache

import numpy as np

from ..stats.arrays import Floats
from ..stats.distributions import compute_normal_cdf
from .point_model import PointModel, compute_exact_errors, compute_slope_and_noise, standardise_values
from .sampling import create_rng

MAX_POINTS = 10_000
SHAPES = {"line": "Line", "curve": "Curve", "fan": "Fan", "outlier": "Outlier", "groups": "Two groups"}
DEFAULT_SLOPE, DEFAULT_NOISE = compute_slope_and_noise(0.7)
OUTLIER_OFFSET = (5.0, -4.0)  # (x, y), from the means
GROUP_OFFSET = (1.5, -1.3)  # (x, y), added to group B and subtracted from group A


@lru_cache(maxsize=32)
def _generate_normal_pairs(seed: int) -> Floats:
    """Return shape (2, MAX_POINTS) for every n, so that a smaller sample is a prefix of a larger one."""
    return np.ascontiguousarray(create_rng(seed).standard_normal((MAX_POINTS, 2)).T)


@lru_cache(maxsize=64)
def generate_points(n: int, seed: int, shape: str, is_exact: bool, mean_x: float, mean_y: float) -> PointModel:
    """Return `n` points, 2 to `MAX_POINTS`, around (`mean_x`, `mean_y`). `shape` is a key of `SHAPES`.

    x and the errors have SD 1 and are uncorrelated: in the sample if `is_exact`, otherwise in the population.
    The result is cached and shared between callers.
    """
    z, errors = _generate_normal_pairs(seed)[:, :n]
    if shape in ("curve", "fan"):
        z = (compute_normal_cdf(z) - 0.5) * np.sqrt(12)  # Uniform, so that both ends of the x range have points.
    if shape == "curve" and is_exact:
        half = z[: n // 2]
        z = np.append(np.column_stack([half, -half]), [0.0] * (n % 2))  # Symmetric, so that z² adds no slope.
    if shape == "fan":
        errors = errors * (2 + z) / np.sqrt(5)  # E[(2 + z)²] = 5
    if is_exact:
        z = standardise_values(z)
        errors = compute_exact_errors(z, errors)

    x, shape_offsets, group_codes = z + mean_x, None, None
    if shape == "curve":
        shape_offsets = z * z - 1
    elif shape == "outlier":
        z, errors, shape_offsets = z.copy(), errors.copy(), np.zeros(n)
        z[0], errors[0], x[0], shape_offsets[0] = 0.0, 0.0, mean_x + OUTLIER_OFFSET[0], OUTLIER_OFFSET[1]
    elif shape == "groups":
        group_codes = np.arange(n) % 2
        signs = 2.0 * group_codes - 1
        x, shape_offsets = x + GROUP_OFFSET[0] * signs, GROUP_OFFSET[1] * signs
    return PointModel(
        x=x,
        errors=errors,
        x_deviations=z,
        mean_y=mean_y,
        sd_x=1.0,
        slope=DEFAULT_SLOPE,
        noise=DEFAULT_NOISE,
        shape_offsets=shape_offsets,
        group_codes=group_codes,
        group_names=("A", "B") if shape == "groups" else (),
    )
