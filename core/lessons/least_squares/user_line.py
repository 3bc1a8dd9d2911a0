"""The user's line: its coefficients, their ranges, and its residuals."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ...components.sample import Sample, get_sample
from ...components.squares import get_centred_points, get_handle_positions, get_slope_range
from ...framework.controls import SliderRange, create_slider_range
from ...framework.scene import Context, cache_per_context
from ...stats.arrays import EPS, Floats, dot
from .state import LeastSquaresState

_TIGHT_RATIO = 4  # SD of y over RMS residual. Above it, a slider's pixels are too coarse to get within 1% of the best
_MAX_EXTRA_DIGITS = 8


class CoefficientRanges(NamedTuple):
    height: SliderRange
    slope: SliderRange

    def contains_line(self, height: float, slope: float) -> bool:
        return self.height.clamp_value(height) == height and self.slope.clamp_value(slope) == slope


@dataclass(frozen=True, kw_only=True)
class UserLine:
    """A line as its `height` at x = `pivot`, and its `slope`.

    The pivot is 0 where the data lie near it, so that the height is the intercept. For distant x, intercept and slope
    are almost collinear and the contours of the loss degenerate, so the pivot is x̄. The same holds for dates.
    """

    is_centred: bool  # the pivot is x̄
    pivot: float
    pivot_distance: float  # x̄ - pivot
    height: float
    slope: float
    offset: float  # ŷ - ȳ at x̄
    best_height: float
    full_ranges: CoefficientRanges
    ranges: CoefficientRanges  # of the sliders and the loss surface: `full_ranges`, unless narrowed
    is_tight: bool  # the data need narrowed ranges
    extra_digits: int  # beyond three, for coefficients
    residuals: Floats
    ss: float
    excess_ss: float  # `ss` minus its minimum
    is_best: bool  # `excess_ss` is floating-point error
    ss_scale: float  # the scale at which to format `ss`
    sum_e: float
    sum_xe: float  # Σ(x - pivot)e
    sum_xx: float  # Σ(x - pivot)²

    @property
    def height_name(self) -> str:
        return "height at x̄" if self.is_centred else "intercept"

    @property
    def height_symbol(self) -> str:
        return "h" if self.is_centred else "a"

    @property
    def is_narrowed(self) -> bool:
        return self.ranges is not self.full_ranges

    def predict_y(self, x: float) -> float:
        return self.height + self.slope * (x - self.pivot)


def _count_extra_digits(sample: Sample, rms_residual: float) -> int:
    """Return the digits beyond three at which coefficients resolve residuals of size `rms_residual`."""
    if not rms_residual:
        return 0
    return min(max(1 + math.floor(math.log10(sample.y_scale / rms_residual / _TIGHT_RATIO)), 0), _MAX_EXTRA_DIGITS)


def _refine_step(slider_range: SliderRange, extra_digits: int) -> SliderRange:
    return slider_range._replace(step=10.0 ** (round(math.log10(slider_range.step)) - extra_digits))


def _compute_height_range(sample: Sample, pivot: float, best_height: float) -> SliderRange:
    (left, right), (bottom, top) = get_handle_positions(sample), sample.view[1]
    centre = (bottom + top) / 2
    leverage = max(1.0, abs(2 * pivot - left - right) / (right - left))  # above 1 for a pivot outside the handles
    return create_slider_range(centre, max(leverage * (top - centre), 1.15 * abs(best_height - centre)), sample.y_scale)


def compute_narrowed_ranges(
    context: Context[LeastSquaresState], anchor: tuple[float, ...], pivot_distance: float, limits: CoefficientRanges
) -> CoefficientRanges | None:
    """Return ranges within `limits` that hold every line at least as good as `anchor`, a value of the field `fine`.

    They depend on the anchor's own residuals, so they do not reveal the best line. Returns None where the ranges would
    be empty or too narrow for float64.
    """
    sample, sxx = get_sample(context), get_centred_points(context).sxx
    height, slope, rms_residual = anchor
    if not max(10.0**-_MAX_EXTRA_DIGITS * sample.y_scale, 1e-12 * abs(height)) <= rms_residual <= sample.y_scale:
        return None
    if not limits.contains_line(height, slope):
        return None
    factor = 10.0 ** -_count_extra_digits(sample, rms_residual)
    height_radius = 2 * rms_residual * math.sqrt(1 + sample.n * pivot_distance**2 / sxx)
    slope_radius = 2 * rms_residual * math.sqrt(sample.n / sxx)
    unclamped = (
        create_slider_range(height, height_radius, factor * sample.y_scale),
        create_slider_range(slope, slope_radius, factor * sample.slope_scale),
    )
    heights, slopes = (
        SliderRange(limit.clamp_value(minimum), limit.clamp_value(maximum), min(step, limit.step))
        for (minimum, maximum, step), limit in zip(unclamped, limits, strict=True)
    )
    is_valid = heights.minimum < heights.maximum and slopes.minimum < slopes.maximum
    return CoefficientRanges(heights, slopes) if is_valid else None


@cache_per_context
def get_user_line(context: Context[LeastSquaresState]) -> UserLine:
    """Raises InputError if the sample has no line."""
    sample, points, state = get_sample(context), get_centred_points(context), context.state
    model, (mean_x, mean_y) = sample.model, sample.centre
    # For generated data the population mean decides, since the sample mean changes during a drag of Sample size.
    is_centred = sample.x_variable.is_date or abs(mean_x if sample.dataset else state.mean_x) > 2 * sample.x_scale
    pivot = mean_x if is_centred else 0.0
    pivot_distance = mean_x - pivot
    best_height = mean_y - model.slope * pivot_distance

    heights, slopes = _compute_height_range(sample, pivot, best_height), get_slope_range(sample)
    default_height = heights.snap_value(sample.original.mean_y + 0.6 * sample.y_scale)
    height = default_height if state.your_height is None else heights.clamp_value(state.your_height)
    slope = slopes.clamp_value(state.your_slope)

    best_rms = math.sqrt(model.mse)
    is_tight, extra_digits = _TIGHT_RATIO * best_rms <= sample.y_scale, _count_extra_digits(sample, best_rms)
    ranges = full_ranges = CoefficientRanges(_refine_step(heights, extra_digits), _refine_step(slopes, extra_digits))
    if is_tight and state.fine:
        narrowed = compute_narrowed_ranges(context, state.fine, pivot_distance, full_ranges)
        if narrowed and narrowed.contains_line(height, slope) and narrowed.contains_line(best_height, model.slope):
            ranges, extra_digits = narrowed, max(extra_digits, _count_extra_digits(sample, state.fine[2]))

    offset = height - mean_y + slope * pivot_distance
    if abs(offset) <= 4 * EPS * (abs(height) + abs(mean_y)):
        offset = 0.0  # no float64 height is closer to the means
    residuals = points.compute_residuals(slope, offset)
    ss, sum_e = dot(residuals, residuals), float(residuals.sum())
    excess_ss = points.compute_excess_ss(slope - model.slope, offset)
    is_best = excess_ss <= 1e-12 * model.ss_residual + 1e-24 * sample.ss_scale
    return UserLine(
        is_centred=is_centred,
        pivot=pivot,
        pivot_distance=pivot_distance,
        height=height,
        slope=slope,
        offset=offset,
        best_height=best_height,
        full_ranges=full_ranges,
        ranges=ranges,
        is_tight=is_tight,
        extra_digits=extra_digits,
        residuals=residuals,
        ss=ss,
        excess_ss=excess_ss,
        is_best=is_best,
        ss_scale=sample.ss_scale if is_best and model.is_perfect else min(sample.ss_scale, ss),
        sum_e=sum_e,
        sum_xe=dot(points.dx, residuals) + pivot_distance * sum_e,
        sum_xx=points.sxx + sample.n * pivot_distance**2,
    )
