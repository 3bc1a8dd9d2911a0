"""The shift and stretch of x and y, which the sections "units" and "standardise" share."""

from typing import NamedTuple

from ...components.sample import get_sample
from ...framework.controls import Slider
from ...framework.numbers import Readout, format_number
from ...framework.scene import Context, cache_per_context
from ...stats.products import CentredVariable, DeviationProducts
from .state import TRANSFORM_RANGE, CorrelationState, get_products

_MIN_STRETCH = 1e-9  # smaller magnitudes are floating-point error in a slider's 0


class AxisTransform(NamedTuple):
    """Maps v to mean + `stretch` × (v - mean) + `shift`."""

    stretch: float
    shift: float  # in the units of the data


class TransformedPoints(NamedTuple):
    products: DeviationProducts  # of values centred on 0, so that a large offset causes no loss of precision
    mean_x: float
    mean_y: float


def get_transforms(context: Context[CorrelationState]) -> tuple[AxisTransform, AxisTransform]:
    """Return the transforms of x and y.

    Generated x and y have equal SDs, so y is doubled by default. Otherwise standardising would not change the slope.
    """
    sample, state = get_sample(context), context.state
    stretch_y = state.stretch_y if state.stretch_y is not None else 1.0 if sample.dataset else 2.0
    stretch_x, stretch_y = (value if abs(value) > _MIN_STRETCH else 0.0 for value in (state.stretch_x, stretch_y))
    shift_x, shift_y = state.shift_x * sample.x_scale, state.shift_y * sample.y_scale
    return AxisTransform(stretch_x, shift_x), AxisTransform(stretch_y, shift_y)


@cache_per_context
def get_transformed_points(context: Context[CorrelationState]) -> TransformedPoints:
    original, (x_transform, y_transform) = get_products(context), get_transforms(context)
    x = CentredVariable(original.x.deviations * x_transform.stretch)
    y = CentredVariable(original.y.deviations * y_transform.stretch)
    mean_x, mean_y = original.x.mean + x_transform.shift, original.y.mean + y_transform.shift
    return TransformedPoints(DeviationProducts(x, y), mean_x, mean_y)


def _create_slider(action: str, label: str, value: float, readout: Readout) -> Slider:
    return Slider(action, label, TRANSFORM_RANGE.minimum, TRANSFORM_RANGE.maximum, 0.02, value, readout)


def create_stretch_sliders(context: Context[CorrelationState]) -> tuple[Slider, Slider]:
    x, y = get_transforms(context)
    return (
        _create_slider("stretch_x", "Stretch x", x.stretch, format_number(x.stretch, 1)),
        _create_slider("stretch_y", "Stretch y", y.stretch, format_number(y.stretch, 1)),
    )


def create_shift_sliders(context: Context[CorrelationState]) -> tuple[Slider, Slider]:
    sample, state, (x, y) = get_sample(context), context.state, get_transforms(context)
    return (
        _create_slider("shift_x", "Shift x", state.shift_x, format_number(x.shift, sample.x_scale)),
        _create_slider("shift_y", "Shift y", state.shift_y, format_number(y.shift, sample.y_scale)),
    )
