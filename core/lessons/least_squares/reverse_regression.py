"""The regression of y on x beside that of x on y."""

import math

from ...components.readouts import get_min_digits
from ...components.sample import CONSTANT_Y, get_sample
from ...components.sample_marks import create_decisive_row_marks, create_fitted_line, create_small_markers
from ...components.sliders import create_correlation_slider
from ...components.squares import create_plot_axes, format_subset_name, get_centred_points, select_square_indices
from ...framework.controls import Controls
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_line, create_path, create_segments
from ...framework.numbers import format_number, format_ratio
from ...framework.operands import compute_operand_digits
from ...framework.palette import EXPLAINED, RESIDUAL, RULE
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.fit import fit
from .state import LeastSquaresState

_SLOPES = (
    r'<div class="formulas">$$\class{explained}{b_{y \text{ on } x}} = @y_on_x$$$$b_{x \text{ on } y} = @x_on_y$$'
    r"$$\class{explained}{b_{y \text{ on } x}} \times b_{x \text{ on } y} = @product$$$$r^2 = @r_squared$$</div>"
    '<p class="muted">The slope of <i>x</i> on <i>y</i> is run over rise. The two lines are the same only if the '
    "product is 1, that is, at <i>r</i>&nbsp;=&nbsp;±1.</p>"
)


def render_reverse_regression(context: Context[LeastSquaresState]) -> Items:
    sample, points = get_sample(context), get_centred_points(context)
    model, (mean_x, mean_y), (bottom, top) = sample.model, sample.centre, sample.view[1]
    indices = select_square_indices(sample)
    x, y = sample.x[indices], sample.y[indices]
    markers = create_small_markers(sample)
    vertical_name = format_subset_name(sample, "upright gaps")
    forward_marks = [create_segments(x, y, model.residuals[indices], RESIDUAL, vertical_name), *markers]
    reverse_marks, reverse_slope = markers, math.nan
    if points.syy:
        reverse_model = fit(sample.y, sample.x)
        reverse_slope, end_y = reverse_model.slope, [2 * bottom - top, 2 * top - bottom]
        end_x = [mean_x + reverse_slope * (end - mean_y) for end in end_y]
        horizontal_name = format_subset_name(sample, "level gaps")
        forward_marks.append(create_path(end_x, end_y, RULE, "x on y", 2, "dash"))
        reverse_marks = [
            create_segments(x, y, reverse_model.residuals[indices], RESIDUAL, horizontal_name, is_horizontal=True),
            *markers,
            create_line(sample.view[0], sample.centre, model.slope, RULE, name="y on x", width=2),
            create_path(end_x, end_y, EXPLAINED, "x on y", 3.5, "dash"),
        ]
    forward_marks += [create_fitted_line(sample, "y on x"), *create_decisive_row_marks(sample)]

    product = format_ratio(model.slope * reverse_slope, CONSTANT_Y)
    forward, reverse = (
        format_number(
            slope, scale, compute_operand_digits(scale, product, other), CONSTANT_Y, True, get_min_digits(sample)
        )
        for slope, scale, other in (
            (model.slope, sample.slope_scale, reverse_slope),
            (reverse_slope, 1 / sample.slope_scale, model.slope),
        )
    )
    r_squared, axes = format_ratio(model.r_squared, CONSTANT_Y), create_plot_axes(sample)
    return {
        "two_slider": Controls([create_correlation_slider(context)]),
        "y_on_x": create_figure("Predict y", t"The slope of y on x is {forward}.", *axes, forward_marks),
        "x_on_y": create_figure("Predict x", t"The slope of x on y is {reverse}.", *axes, reverse_marks),
        "two_slopes": create_text(_SLOPES, y_on_x=forward, x_on_y=reverse, product=product, r_squared=r_squared),
    }


SECTION = Section(
    "two_lines",
    render_reverse_regression,
    create_column(
        "two_slider",
        create_row(create_card("y_on_x"), create_card("x_on_y"), height=23),
        create_card("two_slopes", grow=0),
    ),
    "Swap x and y: is it the same line?",
    "To predict <i>y</i>, make the upright gaps small. To predict <i>x</i>, make the level gaps small. "
    "Both lines pass through the means, and they open like scissors as the correlation weakens.",
)
