"""Two cross-sections of the loss surface. Where both have zero gradient, the normal equations hold."""

from dataclasses import replace

import numpy as np

from ...components.readouts import get_min_digits
from ...components.sample import Sample, get_sample
from ...components.sample_marks import create_mean_marker, create_small_markers
from ...components.squares import create_plot_axes, get_centred_points
from ...framework.axes import Axis, create_axis, create_ticks
from ...framework.controls import Button, Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_line, create_markers, create_path, create_segments
from ...framework.numbers import Readout, format_number, remove_sign
from ...framework.palette import INK, TOTAL, YOURS
from ...framework.phrases import Content
from ...framework.scene import Action, Context, Items, Section
from ...framework.text import Text, create_table_text, create_text
from ...stats.arrays import dot
from .line_controls import create_line_marks, create_line_sliders, format_height
from .loss_surface import create_coefficient_axes
from .state import LeastSquaresState
from .user_line import UserLine, get_user_line

_GRADIENT = (
    r'<div class="formulas">$$\frac{\partial S}{\partial [a]} = {-2} \sum e = \class{yours}{@gradient_a}$$'
    r"$$\frac{\partial S}{\partial b} = {-2} \sum [x] e = \class{yours}{@gradient_b}$$</div>"
    '<p class="muted">Zero gradient marks a stationary point, not an inflection. '
    "The bowl has just one, its minimum, since it curves upwards in every direction.</p>"
)
_TABLE_HEADER = ("", '<span class="yours">Your line</span>', '<span class="explained">Best line</span>')


def render_normal_equations(context: Context[LeastSquaresState]) -> Items:
    sample, line = get_sample(context), get_user_line(context)
    height_gradient, slope_gradient = _format_residual_sums(sample, -2 * line.sum_e, -2 * line.sum_xe)
    x_latex, x_text = (r"(x - \bar{x})", "(x − x̄)") if line.is_centred else ("x", "x")
    height, slope = _solve_each_equation(sample, line)
    # A solution beyond the end of its slider would be clamped, and the sum would not become 0.
    buttons = [
        Button("level_height", "Make Σe = 0", is_disabled=not line.full_ranges.contains_line(height, line.slope)),
        Button(
            "level_slope", f"Make Σ{x_text}e = 0", is_disabled=not line.full_ranges.contains_line(line.height, slope)
        ),
        Button("bottom", "Make both 0"),
    ]
    template = _GRADIENT.replace("[x]", x_latex).replace("[a]", line.height_symbol)
    height_axis, slope_axis = create_coefficient_axes(context)
    return {
        "bottom_controls": Controls([*create_line_sliders(context), *buttons]),
        "bottom_line": _create_line_plot(context),
        "height_cut": _create_cross_section(
            context, line.height_symbol, height_axis, line.height, height_gradient, sample.n
        ),
        "slope_cut": _create_cross_section(context, "b", slope_axis, line.slope, slope_gradient, line.sum_xx),
        "gradient": create_text(template, gradient_a=height_gradient, gradient_b=slope_gradient),
        "normal": _create_table(context, x_text),
    }


def _format_residual_sums(sample: Sample, sum_e: float, sum_xe: float) -> tuple[Readout, Readout]:
    """Format Σe and Σxe, or multiples of them."""
    scale, min_digits = sample.n * sample.y_scale, max(get_min_digits(sample), 2)
    return (
        format_number(sum_e, scale, signed=True, min_digits=min_digits),
        format_number(sum_xe, scale * sample.x_scale, signed=True, min_digits=min_digits),
    )


def _create_line_plot(context: Context[LeastSquaresState]) -> Figure:
    sample, line = get_sample(context), get_user_line(context)
    x, y, residuals = map(sample.select_drawn, (sample.x, sample.y, line.residuals))
    marks = [
        create_segments(x, y, residuals, YOURS),
        *create_small_markers(sample, is_faint=True),
        *create_line_marks(context),
        create_mean_marker(sample),
    ]
    description: Content = "Your line passes through the means."
    if abs(line.offset) > 1e-12 * sample.y_scale:
        distance = remove_sign(format_number(line.offset, sample.y_scale, min_digits=2))
        description = t"At x̄, your line is {distance} {'above' if line.offset > 0 else 'below'} the means."
    return create_figure("", description, *create_plot_axes(sample), marks)


def _create_cross_section(
    context: Context[LeastSquaresState], symbol: str, axis: Axis, value: float, gradient: Readout, curvature: float
) -> Figure:
    """Return S against the coefficient `symbol`, with its tangent at `value`. `curvature` is half of S''."""
    sample, line = get_sample(context), get_user_line(context)
    height_span = line.ranges.height.maximum - line.ranges.height.minimum
    axis_length = max(sample.model.ss_residual + sample.n * (0.3 * height_span) ** 2, 1.15 * line.ss)
    grid = np.linspace(axis["range"][0], axis["range"][1], 61)
    changes, point = grid - value, (value, line.ss / axis_length)
    marks = [
        create_path(grid, (line.ss + changes * (gradient.value + curvature * changes)) / axis_length, TOTAL, width=2.5),
        create_line(axis["range"], point, gradient.value / axis_length, INK, name="tangent", width=2, dash="dot"),
        create_markers([point[0]], [point[1]], YOURS, size=13),
    ]
    description = t"The sum of squares as {symbol} alone changes. Its gradient at your line is {gradient}."
    ss_axis = create_axis("S", (-0.03, 1.0), create_ticks(0))
    return create_figure(f"Change only {symbol}", description, axis, ss_axis, marks)


def _create_table(context: Context[LeastSquaresState], x_text: str) -> Text:
    sample, line = get_sample(context), get_user_line(context)
    residuals, (mean_x, mean_y) = sample.model.residuals, sample.centre
    sum_e = float(residuals.sum())
    sum_xe = dot(get_centred_points(context).dx, residuals) + line.pivot_distance * sum_e
    user_sums, best_sums = (
        _format_residual_sums(sample, line.sum_e, line.sum_xe),
        _format_residual_sums(sample, sum_e, sum_xe),
    )
    mean, user_height, best_height = (
        format_height(sample, line, y) for y in (mean_y, mean_y + line.offset, float(sample.model.predict(mean_x)[0]))
    )
    rows: list[list[Content]] = [
        ["Σe", user_sums[0], best_sums[0]],
        [f"Σ{x_text}e", user_sums[1], best_sums[1]],
        [t"ŷ at x̄ (ȳ is {mean})", user_height, best_height],
    ]
    return create_table_text("normal", _TABLE_HEADER, rows)


def _solve_each_equation(sample: Sample, line: UserLine) -> tuple[float, float]:
    """Return the height that gives Σe = 0 at the slope of `line`, and the slope that gives Σxe = 0 at its height."""
    return sample.centre[1] - line.slope * line.pivot_distance, line.slope + line.sum_xe / line.sum_xx


def _solve_for_height(context: Context[LeastSquaresState], _: None) -> LeastSquaresState:
    line = get_user_line(context)
    if not line.offset:  # recomputing the height would only add floating-point error to the link
        return context.state
    height = _solve_each_equation(get_sample(context), line)[0]
    return replace(context.state, your_height=line.full_ranges.height.clamp_value(height))


def _solve_for_slope(context: Context[LeastSquaresState], _: None) -> LeastSquaresState:
    line = get_user_line(context)
    slope = _solve_each_equation(get_sample(context), line)[1]
    return replace(context.state, your_slope=line.full_ranges.slope.clamp_value(slope))


ACTIONS = {"level_height": Action(_solve_for_height), "level_slope": Action(_solve_for_slope)}
SECTION = Section(
    "bottom",
    render_normal_equations,
    create_column(
        "bottom_controls",
        create_row(
            create_card("bottom_line", grow=1.5), create_card("height_cut"), create_card("slope_cut"), height=22
        ),
        create_row(create_card("normal", grow=1.5), create_card("gradient", grow=2.1), grow=0),
    ),
    "At the bottom, the ground is level",
    "Cut through the bowl at your line. Both cuts are level only where Σ<i>e</i> = 0 and Σ<i>xe</i> = 0: the "
    "<b>normal equations</b>, with <i>e</i> for a residual. The first alone puts the line through the means.",
)
