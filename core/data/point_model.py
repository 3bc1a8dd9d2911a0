"""The model behind the sliders: y = mean_y + slope * (x - mean_x) + noise * errors."""

import math
from dataclasses import dataclass, field

import numpy as np

from ..errors import InputError
from ..stats.arrays import Floats, Indices
from ..stats.fit import fit
from ..stats.moments import mean, sd
from .cache import LRUCache
from .sampling import create_rng


@dataclass(frozen=True, eq=False)
class PointModel:
    """Points with fixed x and fixed standardised errors. Every array has shape (n,) and must not be mutated."""

    x: Floats
    errors: Floats
    x_deviations: Floats
    """x - mean_x, before a generator shape shifted x."""
    mean_y: float
    sd_x: float
    slope: float
    """The initial slope, before a slider changes it."""
    noise: float
    """The initial SD of the errors, with divisor n - 1."""
    observed_y: Floats | None = None
    """The exact input values, returned for the initial slope and noise. None for generated data."""
    shape_offsets: Floats | None = None
    """The term that a generator shape adds to y."""
    group_codes: Indices | None = None
    """Each point's index into `group_names`."""
    group_names: tuple[str, ...] = ()
    row_indices: Indices | None = None
    """Each point's 0-based table row, or -1 for a point added by an edit. None for generated data."""
    cache: LRUCache = field(default_factory=lambda: LRUCache(16), repr=False)

    @property
    def sd_y(self) -> float:
        """The SD of y at the initial slope and noise, without `shape_offsets`."""
        return math.hypot(self.slope * self.sd_x, self.noise)

    def compute_y(self, slope: float, noise: float) -> Floats:
        """Return y, of shape (n,), for `slope` and `noise`. The result may be `observed_y` itself."""
        if self.observed_y is not None and (slope, noise) == (self.slope, self.noise):
            return self.observed_y
        y = self.x_deviations * slope
        y += self.errors * noise
        if self.shape_offsets is not None:
            y += self.shape_offsets
        y += self.mean_y
        return y


def standardise_values(values: Floats) -> Floats:
    """Return non-constant `values` shifted and scaled to mean 0 and SD 1."""
    return (values - mean(values)) / sd(values)


def compute_exact_errors(x: Floats, errors: Floats) -> Floats:
    """Return `errors` with mean 0 and SD 1, orthogonal to `x`, so that a sample has exactly the requested r.

    Both arrays have shape (n,). The result is all zeros for n <= 2.
    """
    return standardise_values(fit(x, errors).residuals) if len(x) > 2 else np.zeros(len(x))


def create_point_model(
    x: Floats,
    y: Floats,
    group_codes: Indices | None = None,
    group_names: tuple[str, ...] = (),
    row_indices: Indices | None = None,
) -> PointModel:
    """Return the model of finite `x` and `y`, each of shape (n,), with errors from their least-squares residuals.

    A perfect line gets seeded errors, so that noise can still be added. The other arguments are stored unchanged.
    Raises `InputError` if n < 2.
    """
    if len(x) < 2:
        raise InputError("A line needs at least two points with both x and y.")
    slope, noise, errors = 0.0, 0.0, np.zeros(len(x))
    if sd_x := sd(x):
        model = fit(x, y)
        slope = model.slope
        if model.is_perfect or not (noise := sd(model.residuals)):
            errors = compute_exact_errors(x, create_rng(0).standard_normal(len(x)))
        else:
            errors = model.residuals / noise
    return PointModel(
        x=x,
        errors=errors,
        x_deviations=x - mean(x),
        mean_y=mean(y),
        sd_x=sd_x,
        slope=slope,
        noise=noise,
        observed_y=y,
        group_codes=group_codes,
        group_names=group_names,
        row_indices=row_indices,
    )


def compute_correlation(slope: float, noise: float, sd_x: float) -> float:
    """Return the r that `slope`, `noise` and `sd_x` imply, or NaN if y is constant."""
    sd_y = math.hypot(slope * sd_x, noise)
    return slope * sd_x / sd_y if sd_y else math.nan


def compute_slope_and_noise(r: float, sd_y: float = 1.0, sd_x: float = 1.0) -> tuple[float, float]:
    """Return the (slope, noise) that give the correlation `r`, in [-1, 1], at `sd_y` and a positive `sd_x`."""
    return r * sd_y / sd_x, sd_y * math.sqrt((1 - r) * (1 + r))
