"""Correlation, Noise, Slope and Sample size: linked sliders that any lesson on a Sample can show."""

import math
from dataclasses import replace

from ..data.generator import MAX_POINTS
from ..data.point_model import compute_slope_and_noise
from ..errors import InputError
from ..framework.controls import Slider, SliderRange, create_slider_range
from ..framework.fields import ANY_NUMBER, NumberField, validate_field
from ..framework.numbers import format_count, format_number, format_ratio
from ..framework.scene import Action, Context
from .readouts import get_estimate_digits, get_min_digits
from .sample import CONSTANT_X, CONSTANT_Y, Sample, get_sample
from .state import SAMPLE_SIZE_FIELD, SampleState


def with_correlation[S: SampleState](state: S, r: float, sd_y: float = 1.0) -> S:
    """Return `state` with the slope and noise that give generated data the correlation `r`. For presets."""
    slope, noise = compute_slope_and_noise(r, sd_y)
    return replace(state, slope=slope, noise=noise)


def _get_reach(context: Context[SampleState]) -> float:
    sample = get_sample(context)
    return max(context.state.reach, sample.compute_reach(sample.slope, sample.noise))


def _get_range(context: Context[SampleState], scale: float) -> SliderRange:
    return create_slider_range(0, _get_reach(context) * scale, scale)


def _get_hint(sample: Sample) -> str:
    if not sample.has_linear_mean:
        return "of the cloud"
    return "of the population" if sample.kind == "random" else ""


def _is_noise_fixed(sample: Sample) -> bool:
    return sample.n == 2 or not sample.has_line


def create_correlation_slider(context: Context[SampleState]) -> Slider:
    sample = get_sample(context)
    r, hint = sample.correlation, _get_hint(sample)
    if math.isnan(r) and not sample.has_linear_mean:  # the cloud has no spread, and only the shape remains
        r, hint = sample.model.r, "of these points"
    readout = format_ratio(r, CONSTANT_Y if sample.has_line else CONSTANT_X, decimals=2)
    value = 0 if math.isnan(r) else r
    return Slider("correlation", "Correlation", -1, 1, 0.01, value, readout, hint, _is_noise_fixed(sample))


def create_noise_slider(context: Context[SampleState]) -> Slider:
    sample = get_sample(context)
    _, maximum, step = _get_range(context, sample.y_scale)
    readout = format_number(sample.noise, sample.y_scale, min_digits=get_min_digits(sample))
    hint = "not s: divides by n − 1" if sample.dataset else _get_hint(sample)
    return Slider("noise", "Noise", 0, maximum, step, sample.noise, readout, hint, _is_noise_fixed(sample))


def create_slope_slider(context: Context[SampleState]) -> Slider:
    sample = get_sample(context)
    slope = sample.slope if sample.has_line else math.nan
    digits = get_estimate_digits(sample).slope
    readout = format_number(slope, sample.slope_scale, digits, CONSTANT_X, min_digits=get_min_digits(sample))
    slider_range = _get_range(context, sample.slope_scale)
    return Slider("slope", "Slope", *slider_range, sample.slope, readout, _get_hint(sample), not sample.has_line)


def create_size_slider(context: Context[SampleState]) -> Slider:
    sample = get_sample(context)
    n, is_fixed = sample.n, sample.kind not in ("exact", "random")
    hint = "set by the data" if is_fixed else ""
    return Slider("n", "Sample size", 2, max(n, MAX_POINTS), 1, n, format_count(n), hint, is_fixed, is_logarithmic=True)


def _validate_slider_value(slider: Slider, value: float) -> float:
    if slider.is_disabled:
        raise InputError(f"These points leave the slider “{slider.label}” nothing to change.")
    return validate_field(slider.label, NumberField(slider.minimum, slider.maximum), value)


def set_correlation[S: SampleState](context: Context[S], r: float) -> S:
    """Return the state with correlation `r` and the same SD of y. Raises InputError if the points fix r."""
    sample = get_sample(context)
    r, sd_x = _validate_slider_value(create_correlation_slider(context), r), sample.point_model.sd_x
    # With no slope and no noise there is no spread to preserve, so the data's own is restored.
    sd_y = math.hypot(sample.slope * sd_x, sample.noise) or sample.y_scale
    slope, noise = (float(f"{value:.15g}") for value in compute_slope_and_noise(r, sd_y, sd_x))
    # Slope and Noise follow, and their sliders lengthen if they pass the end, so that each thumb shows its value.
    reach = max(_get_reach(context), sample.compute_reach(slope, noise))
    return replace(context.state, slope=slope, noise=noise, reach=reach)


def _set_noise[S: SampleState](context: Context[S], noise: float) -> S:
    noise = _validate_slider_value(create_noise_slider(context), noise)
    return replace(context.state, noise=noise, reach=_get_reach(context))


def _set_slope[S: SampleState](context: Context[S], slope: float) -> S:
    slope = _validate_slider_value(create_slope_slider(context), slope)
    return replace(context.state, slope=slope, reach=_get_reach(context))


def _set_size[S: SampleState](context: Context[S], n: int) -> S:
    if create_size_slider(context).is_disabled:
        raise InputError("The sample size is set by the data.")
    x_span, y_span = get_sample(context).view
    return replace(context.state, n=n, view=(*x_span, *y_span))


def create_slider_actions[S: SampleState]() -> dict[str, Action[S]]:
    return {
        "correlation": Action(set_correlation, ANY_NUMBER),
        "noise": Action(_set_noise, ANY_NUMBER),
        "slope": Action(_set_slope, ANY_NUMBER),
        "n": Action(_set_size, SAMPLE_SIZE_FIELD),
    }
