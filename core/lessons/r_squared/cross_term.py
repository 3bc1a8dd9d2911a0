"""The decomposition of the total sum of squares for any line through the means, which has a cross term."""

import math
from dataclasses import replace

from ...components.readouts import format_slope
from ...components.sample import CONSTANT_Y, Sample, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_mean_line,
    create_mean_marker,
    create_small_markers,
)
from ...components.squares import create_plot_axes, get_centred_points, get_handle_positions, get_slope_range
from ...framework.axes import create_hidden_axis
from ...framework.controls import Button, Controls, Slider
from ...framework.fields import POINT
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import (
    attach_handle,
    create_labels,
    create_line,
    create_markers,
    create_path,
    create_rectangles,
    create_segments,
)
from ...framework.numbers import FormattedSum, Readout, format_ratio, get_decimals, parenthesize_negative, split_sign
from ...framework.operands import format_operand
from ...framework.palette import EXPLAINED, MUTED, RESIDUAL, TOTAL, YOURS
from ...framework.phrases import join_content
from ...framework.scene import Action, Context, Items, Section
from ...framework.text import ROUNDED_MARK, create_text
from .state import RSquaredState
from .sums import format_decomposition, get_ss_scale

_MAX_RATIO_DECIMALS = 14

_IDENTITY = (
    r'<div class="formulas">$$\class{total}{\underset{\text{[total]}}{\text{[SST]}}}'
    r" = \class{explained}{\underset{\text{[explained]}}{\text{[SSE]}}}"
    r" + \class{residual}{\underset{\text{[residual]}}{\text{[SSR]}}} + \class{yours}{2 \sum (\hat{y} - \bar{y}) e}$$"
    r"$$\class{total}{@tilt_total} = \class{explained}{@tilt_explained} + \class{residual}{@tilt_residual}"
    r" \; @sign \; \class{yours}{@cross}$$"
    + ROUNDED_MARK
    + r'</div><div class="formulas">$$\class{explained}{\underset{\text{[explained]}}{\text{[SSE]}}}'
    r" = b^2 \sum (x - \bar{x})^2$$$$@tilt_b^2 \times @tilt_sxx = \class{explained}{@tilt_product}$$</div>"
)
_RATIOS = (
    r'<div class="formulas">$$\frac{\class{explained}{\text{[SSE] [explained]}}}{\class{total}{\text{[SST] [total]}}}'
    r" = @tilt_share$$"
    r"$$1 - \frac{\class{residual}{\text{[SSR] [residual]}}}{\class{total}{\text{[SST] [total]}}} = @tilt_rest$$</div>"
    '<p class="muted">@comparison</p>'
)


def render_cross_term(context: Context[RSquaredState]) -> Items:
    sample, points, state = get_sample(context), get_centred_points(context), context.state
    slope_range = get_slope_range(sample)
    slope = sample.model.slope if state.your_slope is None else slope_range.clamp_value(state.your_slope)
    ss_explained, ss_residual, cross_term = points.decompose_ss(slope)
    has_cross_term = abs(cross_term) > 1e-12 * get_ss_scale(sample, points.syy)
    divisor = points.syy or math.nan
    ratios = _format_ratios(ss_explained / divisor, 1 - ss_residual / divisor, has_cross_term)
    finest_ratio = max(ratios, key=get_decimals) if points.syy else ratios[0]
    sums, by_product = (
        format_decomposition(sample, finest_ratio, points.syy, value, ss_residual, cross_term)
        for value in (ss_explained, slope * slope * points.sxx)
    )
    (explained, residual, cross), product = sums.terms, by_product.terms[0]
    sign, unsigned_cross = split_sign(cross)
    slider = Slider("your_slope", "Tilted slope", *slope_range, slope, format_slope(sample, slope))
    return {
        "tilt_controls": Controls([slider, Button("untilt", "Best line"), Button("your_slope", "Flat line", 0)]),
        "tilt_plot": _create_scatter(context, slider.readout, slope, cross),
        "tilt_bars": _create_bars(context, sums),
        "tilt_identity": create_text(
            state.sum_names.substitute(_IDENTITY),
            tilt_total=sums.total,
            tilt_explained=explained,
            tilt_residual=residual,
            sign=sign,
            cross=unsigned_cross,
            rounded=sums.mark,
            tilt_b=parenthesize_negative(format_operand(slope, sample.slope_scale, product, 2 * slope * points.sxx)),
            tilt_sxx=format_operand(points.sxx, points.sxx, product, slope * slope),
            tilt_product=product,
        ),
        "tilt_shares": create_text(
            state.sum_names.substitute(_RATIOS),
            tilt_share=ratios[0],
            tilt_rest=ratios[1],
            comparison=_compare_ratios(ratios, has_cross_term),
        ),
    }


def _format_ratios(by_explained: float, by_residual: float, has_cross_term: bool) -> list[Readout]:
    """Format the two versions of R². With a cross term they differ, and get the decimals to show it."""
    values, decimals = (by_explained, by_residual), 3
    if has_cross_term and not math.isnan(by_explained):
        while decimals < _MAX_RATIO_DECIMALS and abs(by_explained - by_residual) < 10.0**-decimals:
            decimals += 1
    return [format_ratio(value, CONSTANT_Y, decimals, signed=True) for value in values]


def _compare_ratios(ratios: list[Readout], has_cross_term: bool) -> str:
    if math.isnan(ratios[0].value):
        return "There is nothing to explain, so neither share exists."
    if not has_cross_term:
        return "The cross term is 0, so these two agree."
    is_outside = any(not -1e-12 <= ratio.value <= 1 + 1e-12 for ratio in ratios)
    return "The cross term makes these two disagree" + (
        ", and they do not both lie between 0 and 1." if is_outside else "."
    )


def _create_scatter(context: Context[RSquaredState], slope_readout: Readout, slope: float, cross: Readout) -> Figure:
    sample = get_sample(context)
    x, y, residuals = map(
        sample.select_drawn, (sample.x, sample.y, get_centred_points(context).compute_residuals(slope))
    )
    handle_x = _get_handle_x(sample)
    handle = create_markers([handle_x], [sample.centre[1] + slope * (handle_x - sample.centre[0])], YOURS, size=19)
    marks = [
        create_segments(x, y, residuals, RESIDUAL),
        *create_small_markers(sample),
        create_mean_line(sample),
        create_fitted_line(sample, "best line"),
        create_line(sample.view[0], sample.centre, slope, YOURS, name="tilted line", width=2.5),
        create_mean_marker(sample),
        *create_decisive_row_marks(sample),
        attach_handle(handle, "turn", "End of the tilted line", "y"),
    ]
    description = t"A line through the means with slope {slope_readout}. Its cross term is {cross}."
    return create_figure("", description, *create_plot_axes(sample), marks)


def _create_bars(context: Context[RSquaredState], sums: FormattedSum) -> Figure:
    """Return a waterfall chart: each term starts where the previous one ends, and the last ends at the total."""
    readouts = sums.total, *sums.terms
    total, explained, residual, cross = (readout.value for readout in readouts)
    subtotal = explained + residual
    axis_length = max(2 * get_sample(context).ss_scale, total, subtotal)
    bars = (
        ("[SST] [total]", 0.0, total, TOTAL),
        ("[SSE] [explained]", 0.0, explained, EXPLAINED),
        ("[SSR] [residual]", explained, subtotal, RESIDUAL),
        ("cross term", subtotal, subtotal + cross, YOURS),
    )
    marks, labels = [create_path([total / axis_length] * 2, [-3.5, 0.1], MUTED, width=1.5, dash="dash")], []
    for index, ((name, start, end, colour), readout) in enumerate(zip(bars, readouts, strict=True)):
        labels.append(t"{context.state.sum_names.substitute(name)} {readout}")
        marks += [
            create_rectangles(
                start / axis_length, -index - 0.42, end / axis_length, -index + 0.05, colour, opacity=0.9
            ),
            create_labels([-0.02], [-index + 0.26], labels[-1:], colour, "middle right", 16),
        ]
    axes = create_hidden_axis((-0.005, 1.005)), create_hidden_axis((-3.55, 0.5))
    return create_figure("", t"{join_content(', ', labels)}.", *axes, marks)


def _get_handle_x(sample: Sample) -> float:
    """Return the right handle position, or the left one if x̄ is too near the right to control the slope."""
    left, right = get_handle_positions(sample)
    return right if right - sample.centre[0] > 0.3 * (right - left) else left


def _rotate_line(context: Context[RSquaredState], point: tuple[float, ...]) -> RSquaredState:
    sample = get_sample(context)
    slope = (point[2] - sample.centre[1]) / (_get_handle_x(sample) - sample.centre[0])
    return replace(context.state, your_slope=get_slope_range(sample).snap_value(slope))


ACTIONS: dict[str, Action[RSquaredState]] = {
    "turn": Action(_rotate_line, POINT),
    "untilt": Action(lambda context, _: replace(context.state, your_slope=None)),
}
SECTION = Section(
    "tilt",
    render_cross_term,
    create_column(
        "tilt_controls",
        create_row(create_card("tilt_plot", grow=1.3), create_card("tilt_bars"), height=22),
        create_row(create_card("tilt_identity", grow=1.3), create_card("tilt_shares"), grow=0),
    ),
    "Why the squares add up",
    "Squaring two parts gives a third, the cross term. Over all the points it cancels for the best line. "
    "Tilt the line about the means and it appears, except when the line is flat and explains nothing.",
)
