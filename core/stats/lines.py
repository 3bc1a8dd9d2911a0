"""Residuals and sums of squares of an arbitrary line, and the contours of its loss surface."""

import math
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from .arrays import Floats, dot, scale_array, scale_float
from .moments import centre_pair, compute_cross_product


class CentredPoints(NamedTuple):
    """Points as deviations from their means, each of shape (n,). A line is a slope and an `offset`: ŷ - ȳ at x̄."""

    dx: Floats
    dy: Floats
    sxx: float  # Σ(x - x̄)²
    sxy: float
    syy: float

    def compute_residuals(self, slope: float, offset: float = 0.0) -> Floats:
        """Return y - ŷ, of shape (n,), for the line with `slope` and `offset`."""
        return self.dy - (slope * self.dx + offset)

    def decompose_ss(self, slope: float) -> tuple[float, float, float]:
        """Return Σ(ŷ - ȳ)², Σe² and 2Σ(ŷ - ȳ)e for the line with `slope` through the means. They sum to `syy`."""
        explained = slope * self.dx
        residuals = self.dy - explained
        return dot(explained, explained), dot(residuals, residuals), 2 * dot(explained, residuals)

    def compute_excess_ss(self, slope_change: float, offset: float) -> float:
        """Return Σe² minus its minimum, for the line with `offset` and the least-squares slope + `slope_change`."""
        return len(self.dx) * offset * offset + self.sxx * slope_change * slope_change

    def compute_contour(self, excess_ss: float, vertex_count: int = 73) -> tuple[Floats, Floats]:
        """Return the slope changes and offsets, each of shape (vertex_count,), on the ellipse of `excess_ss`."""
        angles = np.linspace(0, 2 * math.pi, vertex_count)
        return math.sqrt(excess_ss / self.sxx) * np.sin(angles), math.sqrt(excess_ss / len(self.dx)) * np.cos(angles)


def centre_points(x: Floats, y: Floats) -> CentredPoints:
    """Centre `x` and `y`, each of shape (n,).

    Raises:
        InputError: The lengths differ, or squares would overflow or underflow.
    """
    centred_x, centred_y = centre_pair(x, y)
    if max(abs(centred_x.exponent), abs(centred_y.exponent)) > 240:
        raise InputError("These values are too large or too small to square. Give them in other units.")
    return CentredPoints(
        scale_array(centred_x.deviations, centred_x.exponent),
        scale_array(centred_y.deviations, centred_y.exponent),
        scale_float(centred_x.ss, 2 * centred_x.exponent),
        scale_float(compute_cross_product(centred_x, centred_y), centred_x.exponent + centred_y.exponent),
        scale_float(centred_y.ss, 2 * centred_y.exponent),
    )
