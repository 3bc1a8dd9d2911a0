"""The sliders, handles and squares of the user's line, which three sections show."""

import math
from dataclasses import replace

from ...components.readouts import format_slope, format_y
from ...components.sample import Sample, get_sample
from ...components.sample_marks import create_decisive_row_marks
from ...components.squares import create_square_figure, create_squares, get_handle_positions
from ...framework.controls import Button, Control, Slider
from ...framework.fields import POINT
from ...framework.figures import Figure
from ...framework.marks import Trace, attach_handle, create_line, create_markers
from ...framework.numbers import Readout, format_number
from ...framework.palette import YOURS
from ...framework.scene import Action, Context
from .state import LeastSquaresState
from .user_line import CoefficientRanges, UserLine, compute_narrowed_ranges, get_user_line


def format_height(sample: Sample, line: UserLine, height: float) -> Readout:
    """Format a `height` with the digits of the slider of `line`."""
    if sample.y_variable.is_date:
        return format_y(sample, height)
    return format_number(height, sample.y_scale, 3 + line.extra_digits)


def format_line_slope(sample: Sample, line: UserLine, slope: float) -> Readout:
    """Format a `slope` with the digits of the slider of `line`."""
    return format_slope(sample, slope, digits=3 + line.extra_digits)


def create_line_sliders(context: Context[LeastSquaresState]) -> list[Control]:
    sample, line = get_sample(context), get_user_line(context)
    height, slope = format_height(sample, line, line.height), format_line_slope(sample, line, line.slope)
    hint = "per day from 1970" if sample.x_variable.is_date else ""
    return [
        Slider("your_height", f"Your {line.height_name}", *line.ranges.height, line.height, height),
        Slider("your_slope", "Your slope", *line.ranges.slope, line.slope, slope, hint),
    ]


def create_range_buttons(context: Context[LeastSquaresState]) -> list[Control]:
    """Return the buttons that narrow and restore the sliders' ranges, for tight data only."""
    line = get_user_line(context)
    if not line.is_tight:
        return []
    return [
        Button("narrow_ranges", "Finer sliders", is_disabled=not _find_anchor(context)),
        Button("restore_ranges", "Full range", is_disabled=not line.is_narrowed),
    ]


def _find_anchor(context: Context[LeastSquaresState]) -> tuple[float, ...]:
    """Return the value of `fine` for the current line, or () if it would not narrow the ranges appreciably."""
    line = get_user_line(context)
    rms_residual = 1.05 * math.sqrt(line.ss / get_sample(context).n)  # the factor covers its rounding below
    anchor = line.height, line.slope, float(f"{rms_residual:.2g}")
    narrowed, current = compute_narrowed_ranges(context, anchor, line.pivot_distance, line.full_ranges), line.ranges
    if narrowed and narrowed.slope.maximum - narrowed.slope.minimum < 0.8 * (
        current.slope.maximum - current.slope.minimum
    ):
        return anchor
    return ()


def _narrow_ranges(context: Context[LeastSquaresState], _: None) -> LeastSquaresState:
    return replace(context.state, fine=_find_anchor(context) or context.state.fine)


def create_line_marks(context: Context[LeastSquaresState]) -> list[Trace]:
    """Return the user's line and its two handles."""
    sample, line = get_sample(context), get_user_line(context)
    marks = [create_line(sample.view[0], (line.pivot, line.height), line.slope, YOURS, name="your line", width=3.5)]
    for side, x in zip(("left", "right"), get_handle_positions(sample), strict=True):
        marker = create_markers([x], [line.predict_y(x)], YOURS, size=19)
        marks.append(attach_handle(marker, f"{side}_end", f"{side.capitalize()} end of your line", "y"))
    return marks


def create_user_squares(context: Context[LeastSquaresState], ss: Readout, aspect_ratio: float) -> Figure:
    """Return the user's line with its squared residuals, whose sum is `ss`."""
    sample, line = get_sample(context), get_user_line(context)
    marks = [
        *create_squares(sample, sample.y, line.residuals, YOURS, "squared residuals", aspect_ratio),
        *create_decisive_row_marks(sample),
        *create_line_marks(context),
    ]
    description = t"Your line and its squared residuals, which add up to {ss}."
    return create_square_figure(sample, description, marks, aspect_ratio)


def with_dragged_line(
    state: LeastSquaresState, ranges: CoefficientRanges, height: float, slope: float
) -> LeastSquaresState:
    """Return `state` with that line, rounded finely enough to keep a handle under the pointer, yet short in a link."""
    return replace(state, your_height=ranges.height.snap_value(height, 2), your_slope=ranges.slope.snap_value(slope, 2))


def _create_handle_action(handle_index: int) -> Action[LeastSquaresState]:
    def move_handle(context: Context[LeastSquaresState], point: tuple[float, ...]) -> LeastSquaresState:
        line, positions = get_user_line(context), get_handle_positions(get_sample(context))
        moved_x, fixed_x = positions[handle_index], positions[1 - handle_index]
        slope = line.full_ranges.slope.clamp_value((point[2] - line.predict_y(fixed_x)) / (moved_x - fixed_x))
        height = line.predict_y(fixed_x) + slope * (line.pivot - fixed_x)
        # A handle spans the full ranges, so the sliders must too.
        return with_dragged_line(replace(context.state, fine=()), line.full_ranges, height, slope)

    return Action(move_handle, POINT)


ACTIONS: dict[str, Action[LeastSquaresState]] = {
    "left_end": _create_handle_action(0),
    "right_end": _create_handle_action(1),
    "narrow_ranges": Action(_narrow_ranges),
    "restore_ranges": Action(lambda context, _: replace(context.state, fine=())),
}
