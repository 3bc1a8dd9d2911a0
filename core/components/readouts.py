"""A Sample's statistics and values as readouts, formatted the same way on every page."""

import math
from typing import NamedTuple

import numpy as np

from ..data.dataset import Variable
from ..framework.numbers import (
    FormattedSum,
    Readout,
    format_date,
    format_number,
    format_observations,
    format_ratio,
    format_sum,
    format_undefined,
    get_decimals,
    split_sign,
)
from ..framework.phrases import Cell
from ..framework.rounding import compute_decimals
from ..stats.arrays import Floats, Indices
from ..stats.fit import Fit
from .sample import CONSTANT_X, Sample

_MAX_ENTERED_DIGITS = 14  # a column that needs more was computed
_MIN_RELATIVE_NOISE = 1e-9  # of the SD of y: less is the floating-point error of a perfect fit


class LineDigits(NamedTuple):
    """Significant digits of `Sample.slope_scale` and `Sample.y_scale`."""

    slope: int
    intercept: int


def get_min_digits(sample: Sample) -> int:
    """Return the significant digits that a statistic keeps when it is small against its scale.

    Real data get three, since students copy their results. Other samples keep their decimals constant during a drag.
    """
    return 3 if sample.kind == "real" else 1


def format_slope(sample: Sample, slope: float, reason: str = "", digits: int = 3) -> Readout:
    return format_number(slope, sample.slope_scale, digits, reason, signed=True, min_digits=get_min_digits(sample))


def _convert_to_digits(decimals: int, scale: float) -> int:
    """Return the significant digits, at least 3, that give a number of magnitude `scale` `decimals` decimals."""
    return max(3, decimals - compute_decimals(scale, 1) + 1)


def get_estimate_digits(sample: Sample) -> LineDigits:
    """Return digits that reach the second digit of a dataset's standard errors. No slider or edit changes them."""
    original = sample.original

    def compute_digits() -> LineDigits:
        n = len(original.x)
        if n < 3 or not original.sd_x or original.noise <= _MIN_RELATIVE_NOISE * sample.y_scale:
            return LineDigits(3, 3)
        slope_error = original.noise / original.sd_x / math.sqrt(n - 2)
        intercept_error = slope_error * math.hypot(original.x.mean(), original.sd_x * math.sqrt(1 - 1 / n))
        return LineDigits(
            _convert_to_digits(compute_decimals(slope_error, 2), sample.slope_scale),
            _convert_to_digits(compute_decimals(intercept_error, 2), sample.y_scale),
        )

    return original.cache.get_or_create("estimate_digits", compute_digits) if sample.dataset else LineDigits(3, 3)


def _get_equation_digits(sample: Sample) -> LineDigits:
    """Return digits at which each rounded coefficient moves ŷ by at most half its last digit, anywhere in the view."""
    max_x, max_y = (max(map(abs, span)) for span in sample.view)
    decimals = get_decimals(format_number(max_y, sample.y_scale))
    slope_digits = _convert_to_digits(decimals + math.ceil(math.log10(max_x)), sample.slope_scale)
    estimate_digits = get_estimate_digits(sample)
    return LineDigits(
        max(slope_digits, estimate_digits.slope),
        max(_convert_to_digits(decimals, sample.y_scale), estimate_digits.intercept),
    )


def format_line(sample: Sample, intercept: float, slope: float, extra_digits: int = 0) -> tuple[Readout, str, Readout]:
    """Return the slope, the operator and the unsigned intercept of "ŷ = b x + a"."""
    # Far from x = 0, the rounding error of the slope shifts the whole line, so the slope needs more digits.
    offset = max(map(abs, sample.view[0])) / sample.x_scale
    digits = LineDigits(3 + extra_digits + min(int(math.log10(max(offset / 10, 1))), 9), 3 + extra_digits)
    if sample.dataset and not sample.is_constructed:  # Anscombe's lines agree to three digits only
        digits = LineDigits(*map(max, digits, _get_equation_digits(sample), strict=True))
    intercept_readout = format_number(intercept, sample.y_scale, digits.intercept, min_digits=get_min_digits(sample))
    return format_slope(sample, slope, digits=digits.slope), *split_sign(intercept_readout)


def format_correlation(model: Fit) -> tuple[Readout, Readout]:
    """Return r and R²."""
    reason = model.why_undefined("r") if math.isnan(model.r) else ""
    return format_ratio(model.r, reason, signed=True), format_ratio(model.r_squared, reason)


def format_fit(sample: Sample) -> dict[str, Cell]:
    """Return the slots slope, sign, intercept, r and r_squared, which are undefined where there is no line."""
    if not sample.has_line:
        return dict.fromkeys(("slope", "intercept", "r", "r_squared"), format_undefined(CONSTANT_X)) | {"sign": "+"}
    slope, sign, intercept = format_line(sample, sample.model.intercept, sample.model.slope)
    r, r_squared = format_correlation(sample.model)
    return {"slope": slope, "sign": sign, "intercept": intercept, "r": r, "r_squared": r_squared}


def format_sums_of_squares(sample: Sample, digits: int = 3, max_digits: int = 7) -> FormattedSum:
    """Return the total sum of squares, with the explained and residual sums as its terms."""
    model = sample.model
    sums = model.ss_total, model.ss_explained, model.ss_residual
    return format_sum(*sums, scale=sample.ss_scale, digits=digits, max_digits=max_digits)


def format_value(value: float, variable: Variable, scale: float) -> Readout:
    """Format a computed `value` of `variable`, as a date where it is one."""
    return format_date(value, scale) if variable.is_date else format_number(value, scale)


def format_x(sample: Sample, x: float) -> Readout:
    return format_value(x, sample.x_variable, sample.x_scale)


def format_y(sample: Sample, y: float) -> Readout:
    return format_value(y, sample.y_variable, sample.y_scale)


def _get_entered_flags(sample: Sample) -> tuple[bool, bool]:
    """Return whether x and whether y holds the values of a user's table."""
    if sample.dataset is None:
        return False, False
    is_y_observed = sample.y is sample.point_model.observed_y
    return sample.selection.x_as == "none", sample.selection.y_as == "none" and is_y_observed


def _count_entered_digits(values: Floats, scale: float) -> int:
    """Return the digits of `scale`, at least 3, that show all `values` in full, or 3 if they were computed."""
    max_decimals = compute_decimals(float(np.abs(values).max()), _MAX_ENTERED_DIGITS)
    for decimals in range(compute_decimals(scale), max_decimals + 1):
        if np.allclose(values.round(decimals), values, rtol=1e-15, atol=0):
            return _convert_to_digits(decimals, scale)
    return 3


def get_entered_digits(sample: Sample) -> tuple[int, int]:
    """Return the digits of `x_scale` and `y_scale` that give a mean or a deviation the decimals of the entered data."""
    cache, (is_x_entered, is_y_entered) = sample.point_model.cache, _get_entered_flags(sample)

    def get_digits(key: str, values: Floats, scale: float) -> int:
        return cache.get_or_create(key, lambda: _count_entered_digits(values, scale))

    return (
        get_digits("x_digits", sample.x, sample.x_scale) if is_x_entered else 3,
        get_digits("y_digits", sample.y, sample.y_scale) if is_y_entered else 3,
    )


def format_points(
    sample: Sample, indices: Indices | list[int], dates_as_days: bool = False
) -> tuple[list[Readout], list[Readout]]:
    """Return the x and y of the points at `indices`. Values from a user's table read as entered."""

    def format_column(values: Floats, variable: Variable, scale: float, is_entered: bool) -> list[Readout]:
        if variable.is_date and not dates_as_days:
            seconds = np.round(values * 86_400)
            span = math.inf if not (seconds % 86_400).any() else 0 if (seconds % 60).any() else 1
            return [format_date(value, span if is_entered else scale) for value in values.tolist()]
        if is_entered:
            return format_observations(values.tolist(), scale)
        return [format_number(value, scale) for value in values.tolist()]

    is_x_entered, is_y_entered = _get_entered_flags(sample)
    return (
        format_column(sample.x[indices], sample.x_variable, sample.x_scale, is_x_entered),
        format_column(sample.y[indices], sample.y_variable, sample.y_scale, is_y_entered),
    )
