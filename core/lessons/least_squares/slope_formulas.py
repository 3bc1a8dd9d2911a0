"""The least-squares slope by three formulas, and the intercept from the means."""

import math

from ...components.readouts import format_slope, get_min_digits
from ...components.sample import CONSTANT_Y, Sample, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_mean_marker,
    create_small_markers,
)
from ...components.sliders import create_correlation_slider
from ...components.squares import create_plot_axes, get_centred_points
from ...framework.controls import Controls
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import create_labels, create_line, create_path
from ...framework.numbers import format_number, format_ratio, parenthesize_negative
from ...framework.operands import format_operand, format_ratio_operand
from ...framework.palette import INK, MUTED
from ...framework.phrases import Cell
from ...framework.scene import Context, Items, Section
from ...framework.text import create_texts
from ...stats.correlation import correlation
from ...stats.moments import covariance, sd, variance
from .state import LeastSquaresState

_FORMULAS = {
    "by_sums": r"<h3>From the deviations</h3>$$b = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sum (x - \bar{x})^2}"
    r" = \frac{@sxy}{@sxx} = \class{explained}{@b_sums}$$",
    "by_covariance": r"<h3>From the covariance</h3>$$b = \frac{s_{xy}}{s_x^2} = \frac{@covariance}{@variance_x}"
    r" = \class{explained}{@b_covariance}$$",
    "by_r": r"<h3>From the correlation</h3>$$b = r \frac{s_y}{s_x} = @r \times \frac{@sd_y}{@sd_x}"
    r" = \class{explained}{@b_r}$$",
    "by_means": r"<h3>Then the means give the intercept</h3>"
    r'<div class="formulas chain">$$a = \bar{y} - b \bar{x}$$$${} = @mean_y - @b_size \times @mean_x$$'
    r"$${} = \class{explained}{@a_means}$$</div>",
}


def render_slope_formulas(context: Context[LeastSquaresState]) -> Items:
    sample, points = get_sample(context), get_centred_points(context)
    x_scale, y_scale, slope = sample.x_scale, sample.y_scale, sample.model.slope
    r, sd_x, sd_y = correlation(sample.x, sample.y), sd(sample.x), sd(sample.y)
    covariance_xy, variance_x = covariance(sample.x, sample.y), variance(sample.x)
    by_sums = format_slope(sample, points.sxy / points.sxx)
    by_covariance = format_slope(sample, covariance_xy / variance_x)
    by_r = format_slope(sample, r * sd_y / sd_x, CONSTANT_Y)
    formulas = create_texts(
        _FORMULAS,
        sxy=format_operand(points.sxy, sample.n * x_scale * y_scale, by_sums, 1 / points.sxx, signed=True),
        sxx=format_operand(points.sxx, sample.n * x_scale * x_scale, by_sums, slope / points.sxx),
        b_sums=by_sums,
        covariance=format_operand(covariance_xy, x_scale * y_scale, by_covariance, 1 / variance_x, signed=True),
        variance_x=format_operand(variance_x, x_scale * x_scale, by_covariance, slope / variance_x),
        b_covariance=by_covariance,
        r=parenthesize_negative(format_ratio_operand(r, by_r, sd_y / sd_x, CONSTANT_Y)),
        sd_y=format_operand(sd_y, y_scale, by_r, r / sd_x),
        sd_x=format_operand(sd_x, x_scale, by_r, slope / sd_x),
        b_r=by_r,
        **_format_intercept_formula(sample),
    )
    return {
        "ways_slider": Controls([create_correlation_slider(context)]),
        "ways_plot": _create_plot(sample, r, sd_x, sd_y),
        **formulas,
    }


def _format_intercept_formula(sample: Sample) -> dict[str, Cell]:
    """Return the slots of a = ȳ - b x̄. The subtraction cancels digits, so the operands may need many."""
    (mean_x, mean_y), slope = sample.centre, sample.model.slope
    intercept = format_number(mean_y - slope * mean_x, sample.y_scale, signed=True, min_digits=get_min_digits(sample))
    return {
        "mean_y": format_operand(mean_y, sample.y_scale, intercept),
        "b_size": parenthesize_negative(format_operand(slope, sample.slope_scale, intercept, mean_x)),
        "mean_x": parenthesize_negative(format_operand(mean_x, sample.x_scale, intercept, slope)),
        "a_means": intercept,
    }


def _create_plot(sample: Sample, r: float, sd_x: float, sd_y: float) -> Figure:
    """Return the line with a slope triangle whose base is one standard deviation of x."""
    (mean_x, mean_y), slope = sample.centre, sample.model.slope
    corner_x, rise = mean_x + sd_x, slope * sd_x
    label_side = "bottom" if slope >= 0 else "top"  # away from the line, which would strike through the text
    marks = create_small_markers(sample, is_faint=True)
    if sd_y:
        sd_slope = math.copysign(sd_y / sd_x, slope)
        marks.append(
            create_line(sample.view[0], sample.centre, sd_slope, MUTED, name="if r were ±1", width=2, dash="dash")
        )
    marks += [
        create_fitted_line(sample, "best line"),
        *create_decisive_row_marks(sample),
        create_path([mean_x, corner_x, corner_x], [mean_y, mean_y, mean_y + rise], INK, width=3),
        create_mean_marker(sample),
        create_labels([mean_x + sd_x / 2], [mean_y], ["1 SD of x"], INK, f"{label_side} center", 16),
    ]
    if sd_y:
        marks.append(
            create_labels(
                [corner_x], [mean_y + 0.7 * rise], [t"{format_ratio(r)} SD of y"], INK, f"{label_side} right", 16
            )
        )
    description = t"Over one standard deviation of x, the best line changes by {format_number(rise, sample.y_scale)}."
    return create_figure("", description, *create_plot_axes(sample), marks)


SECTION = Section(
    "three_ways",
    render_slope_formulas,
    create_row(
        create_card("ways_slider", "ways_plot", grow=1.45), create_column(*map(create_card, _FORMULAS)), height=27
    ),
    "One slope, three ways",
    "Solving the normal equations gives the slope. Go one standard deviation (SD) along <i>x</i>, and the best "
    "line changes by <i>r</i> standard deviations of <i>y</i>, provided that <i>y</i> varies at all.",
)
