"""A handle on the x axis that selects where to predict."""

from dataclasses import dataclass, replace

from ..framework.axes import round_to_axis
from ..framework.fields import ANY_NUMBER
from ..framework.marks import Trace, attach_handle, create_labels, create_markers
from ..framework.palette import YOURS
from ..framework.scene import Context
from ..framework.state import declare_field
from .sample import Sample, get_sample
from .state import SampleState


@dataclass(frozen=True, kw_only=True)
class PredictionState(SampleState):
    at: float | None = declare_field(ANY_NUMBER, None, is_cosmetic=True)  # None: 70% along the x axis


def get_prediction_x(context: Context[PredictionState]) -> float:
    low, high = span = get_sample(context).view[0]
    x = round_to_axis(low + 0.7 * (high - low), span, 2) if context.state.at is None else context.state.at
    return min(max(x, low), high)


def set_prediction_x[S: PredictionState](context: Context[S], point: tuple[float, ...]) -> S:
    """The action "predict", which takes a POINT."""
    return replace(context.state, at=round_to_axis(point[1], get_sample(context).view[0]))


def is_extrapolation(sample: Sample, x: float) -> bool:
    return not sample.x_extent[0] <= x <= sample.x_extent[1]


def get_handle_y(sample: Sample) -> float:
    bottom, top = sample.view[1]
    return bottom + 0.03 * (top - bottom)


def create_prediction_handle(sample: Sample, x: float) -> list[Trace]:
    y = get_handle_y(sample)
    marker = create_markers([x], [y], YOURS, size=17, symbol="triangle-up")
    return [
        create_labels([x], [y], ["  predict"], YOURS, "middle right", 14),
        attach_handle(marker, "predict", "The x to predict at", "x"),
    ]
