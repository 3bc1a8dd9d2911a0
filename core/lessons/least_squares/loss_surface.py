"""The sum of squares as a function of height and slope: its contours, its gradient and steepest descent."""

import math
from dataclasses import replace

from ...components.sample import get_sample
from ...components.squares import get_centred_points
from ...framework.axes import Axis, create_axis
from ...framework.controls import Button, Controls
from ...framework.fields import POINT
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import Trace, attach_handle, create_area, create_arrow, create_labels, create_markers
from ...framework.numbers import Readout, format_number, format_sum
from ...framework.palette import EXPLAINED, INK, MUTED, RULE, YOURS
from ...framework.rounding import compute_decimals
from ...framework.scene import Action, Context, Items, Section
from ...framework.text import ROUNDED_MARK, create_text
from .line_controls import (
    create_line_sliders,
    create_range_buttons,
    create_user_squares,
    format_line_slope,
    with_dragged_line,
)
from .state import LeastSquaresState
from .user_line import get_user_line

_CONTOUR_COUNT = 5
_MAX_STEP_HALVINGS = 20

_EXCESS = (
    r'<div class="formulas">$$\class{yours}{S} = \class{residual}{\text{[SSR] ([residual])}}'
    r" + \sum (\hat{y}_{\text{yours}} - \hat{y}_{\text{best}})^2$$"
    r"$$\class{yours}{@bowl_ss} = \class{residual}{@bowl_least} + @bowl_excess$$"
    + ROUNDED_MARK
    + '</div><p class="muted">The last sum is never negative, so no line gets below the bottom. @note</p>'
)
_CENTRED_NOTE = "Where x is a date or lies far from 0, the line’s height h at x̄ stands in for its intercept."


def render_loss_surface(context: Context[LeastSquaresState]) -> Items:
    sample, line = get_sample(context), get_user_line(context)
    sums = format_sum(line.ss, sample.model.ss_residual, line.excess_ss, scale=line.ss_scale)
    best_ss, excess_ss = sums.terms
    buttons = [Button("downhill", "Step downhill"), Button("bottom", "Go to the bottom")]
    return {
        "bowl_controls": Controls([*create_line_sliders(context), *create_range_buttons(context), *buttons]),
        "bowl_line": create_user_squares(context, sums.total, 1.45),
        "bowl": _create_contour_plot(context, sums.total, best_ss),
        "excess": create_text(
            context.state.sum_names.substitute(_EXCESS),
            bowl_ss=sums.total,
            bowl_least=best_ss,
            bowl_excess=excess_ss,
            rounded=sums.mark,
            note=_CENTRED_NOTE if line.is_centred else "",
        ),
    }


def create_coefficient_axes(context: Context[LeastSquaresState]) -> tuple[Axis, Axis]:
    """Return the axes of the height and of the slope."""
    line, is_date = get_user_line(context), get_sample(context).y_variable.is_date
    height_axis = create_axis(f"{line.height_name}, {line.height_symbol}", line.ranges.height[:2], is_date=is_date)
    return height_axis, create_axis("slope, b", line.ranges.slope[:2])


def _create_contour_plot(context: Context[LeastSquaresState], user_ss: Readout, best_ss: Readout) -> Figure:
    sample, line = get_sample(context), get_user_line(context)
    height_gradient, slope_gradient = _compute_scaled_gradient(context)
    # The arrow grows with the gradient, and saturates at `max_length` to stay inside the plot.
    norm = math.hypot(height_gradient, slope_gradient * sample.x_scale)
    max_length = 0.225 * (line.ranges.slope.maximum - line.ranges.slope.minimum) * sample.x_scale
    factor = max_length / (norm + 0.5 * max_length)
    arrow_end = line.height + factor * height_gradient, line.slope + factor * slope_gradient
    marker = create_markers([line.height], [line.slope], YOURS, "your line", size=18)
    marks = [
        *_create_contours(context),
        create_markers([line.best_height], [sample.model.slope], EXPLAINED, "best line", size=12, symbol="diamond"),
        create_arrow((line.height, line.slope), arrow_end, INK, "gradient (uphill)"),
        attach_handle(marker, "bowl", "Dot in the bowl"),
    ]
    user_slope, best_slope = (format_line_slope(sample, line, slope) for slope in (line.slope, sample.model.slope))
    description = (
        t"Rings of equal sum of squares. Your line has slope {user_slope} and sum {user_ss}. "
        t"The bottom has slope {best_slope} and sum {best_ss}."
    )
    # This aspect ratio measures x in standard deviations, as the gradient does, so the arrow is normal to the contours.
    return create_figure("", description, *create_coefficient_axes(context), marks, x_per_y=sample.x_scale)


def _create_contours(context: Context[LeastSquaresState]) -> list[Trace]:
    sample, line, points = get_sample(context), get_user_line(context), get_centred_points(context)
    best_ss, best_slope = sample.model.ss_residual, sample.model.slope
    spacing = (line.ranges.height.maximum - line.ranges.height.minimum) / 2 / (_CONTOUR_COUNT + 1)
    contours, label_positions, labels = [], [], []
    for index in range(_CONTOUR_COUNT):
        excess_ss = sample.n * ((index + 1) * spacing) ** 2
        level = round(best_ss + excess_ss, compute_decimals(excess_ss, 2))
        slope_changes, offsets = points.compute_contour(max(level - best_ss, 0))
        heights = line.best_height + offsets - line.pivot_distance * slope_changes
        name = "" if index else "equal S"
        contours.append(create_area(heights, best_slope + slope_changes, RULE, name, opacity=0.11, outline_width=1.2))
        # Labels alternate between the two sides, so that long ones do not overlap.
        label_positions.append(heights[len(heights) // 2 if index % 2 else 0])
        labels.append(format_number(level, excess_ss, 2))
    return [*contours, create_labels(label_positions, [best_slope] * _CONTOUR_COUNT, labels, MUTED, size=13)]


def _compute_scaled_gradient(context: Context[LeastSquaresState]) -> tuple[float, float]:
    """Return the gradient over 2n, with x in standard deviations, as a change of height and a change of slope."""
    sample, line = get_sample(context), get_user_line(context)
    return -line.sum_e / sample.n, -line.sum_xe / sample.n / sample.x_scale**2


def _descend_gradient(context: Context[LeastSquaresState], _: None) -> LeastSquaresState:
    """Take one step of steepest descent with exact line search, halved where clamping would increase the sum."""
    line, points = get_user_line(context), get_centred_points(context)
    height_gradient, slope_gradient = _compute_scaled_gradient(context)
    curvature = points.compute_excess_ss(slope_gradient, height_gradient + line.pivot_distance * slope_gradient)
    step = (height_gradient * line.sum_e + slope_gradient * line.sum_xe) / curvature if curvature else 0.0
    for _attempt in range(_MAX_STEP_HALVINGS):
        height = line.ranges.height.clamp_value(line.height + step * height_gradient)
        slope = line.ranges.slope.clamp_value(line.slope + step * slope_gradient)
        slope_change = slope - get_sample(context).model.slope
        offset = height - line.best_height + line.pivot_distance * slope_change
        if points.compute_excess_ss(slope_change, offset) < line.excess_ss:
            return replace(context.state, your_height=height, your_slope=slope)
        step /= 2
    return context.state


def _move_to_minimum(context: Context[LeastSquaresState], _: None) -> LeastSquaresState:
    height, slope = get_user_line(context).best_height, get_sample(context).model.slope
    return replace(context.state, your_height=height, your_slope=slope)


def _move_marker(context: Context[LeastSquaresState], point: tuple[float, ...]) -> LeastSquaresState:
    return with_dragged_line(context.state, get_user_line(context).ranges, point[1], point[2])


ACTIONS = {
    "bowl": Action(_move_marker, POINT),
    "downhill": Action(_descend_gradient),
    "bottom": Action(_move_to_minimum),
}
SECTION = Section(
    "bowl",
    render_loss_surface,
    create_column(
        "bowl_controls",
        create_row(create_card("bowl_line"), create_card("bowl", grow=1.2), height=25),
        create_card("excess", grow=0),
    ),
    "Every line is a place in a bowl",
    "Each intercept <i>a</i> and slope <i>b</i> give one sum of squares, <i>S</i>. Seen from above, the sums make "
    "a bowl. Drag the dot: the arrow is the gradient, which points straight uphill.",
)
