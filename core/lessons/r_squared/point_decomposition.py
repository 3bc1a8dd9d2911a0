"""One selected point: its deviation from ȳ as the sum of an explained part and a residual."""

import math
from dataclasses import replace

import numpy as np

from ...components.editing import move_point
from ...components.readouts import format_points, get_min_digits
from ...components.sample import Sample, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_mean_line,
    create_mean_marker,
    create_small_markers,
)
from ...components.sliders import create_correlation_slider
from ...components.squares import create_plot_axes, get_centred_points
from ...framework.axes import create_hidden_axis
from ...framework.controls import Controls
from ...framework.fields import POINT
from ...framework.figures import Figure, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import attach_handle, create_labels, create_markers, create_path, create_rectangles
from ...framework.numbers import (
    FormattedSum,
    format_count,
    format_number,
    format_sum,
    get_decimals,
    parenthesize_negative,
    split_sign,
)
from ...framework.operands import compute_operand_digits, format_operand
from ...framework.palette import EXPLAINED, RESIDUAL, RULE, TOTAL, YOURS
from ...framework.scene import Action, Context, Items, Section
from ...framework.text import ROUNDED_MARK, create_texts
from .state import RSquaredState

_FORMULAS = {
    "split_sum": r"$$\class{total}{y - \bar{y}} = \class{explained}{b (x - \bar{x})} + \class{residual}{e}$$"
    r"$$\class{total}{@point_total} = \class{explained}{@point_explained} \; @sign \; \class{residual}{@point_size}$$"
    + ROUNDED_MARK,
    "split_total": r'<h3 class="total">The [total]: mean to point @point</h3>'
    r"$$y - \bar{y} = @point_y - @point_mean_y = \class{total}{@point_dy}$$",
    "split_explained": r'<h3 class="explained">The [explained] part: mean to line</h3>'
    r"$$b (x - \bar{x}) = @point_b \times @point_dx = \class{explained}{@point_rise}$$",
    "split_residual": r'<h3 class="residual">The [residual] part: line to point</h3>'
    r"$$e = y - \hat{y} = @point_y_again - @point_fitted = \class{residual}{@point_e}$$",
}


def _get_selected_index(context: Context[RSquaredState]) -> int:
    sample, number = get_sample(context), context.state.point
    if number is not None and number <= sample.n:
        return number - 1
    return sample.point_model.cache.get_or_create("default_point_index", lambda: _find_default_index(sample))


def _find_default_index(sample: Sample) -> int:
    """Return a drawn point whose explained part and residual are both large and positive."""
    model = sample.point_model
    explained = sample.select_drawn(model.x_deviations) * math.copysign(1 / sample.x_scale, model.slope)
    return sample.get_point_index(int(np.minimum(explained, sample.select_drawn(model.errors)).argmax()))


def render_point_decomposition(context: Context[RSquaredState]) -> Items:
    sample, points, index = get_sample(context), get_centred_points(context), _get_selected_index(context)
    slope, scale, mean_y, dx = sample.model.slope, sample.y_scale, sample.centre[1], float(points.dx[index])
    values = float(points.dy[index]), slope * dx, float(sample.model.residuals[index])
    parts = format_sum(*values, scale=scale, min_digits=max(get_min_digits(sample), 2))
    total, (explained, residual) = parts.total, parts.terms
    sign, unsigned_residual = split_sign(residual)
    digits = max(compute_operand_digits(scale, difference) for difference in (total, residual))
    (y,) = format_points(sample, [index], dates_as_days=True)[1]
    if round(y.value, get_decimals(y)) != y.value:  # not as entered, so it needs the digits of an operand
        y = format_number(y.value, scale, digits)
    formulas = create_texts(
        {name: context.state.sum_names.substitute(template) for name, template in _FORMULAS.items()},
        point=format_count(index + 1),
        point_total=total,
        point_explained=explained,
        sign=sign,
        point_size=unsigned_residual,
        rounded=parts.mark,
        point_y=y,
        point_mean_y=parenthesize_negative(format_number(mean_y, scale, digits)),
        point_dy=total,
        point_b=parenthesize_negative(format_operand(slope, sample.slope_scale, explained, dx)),
        point_dx=parenthesize_negative(format_operand(dx, sample.x_scale, explained, slope)),
        point_rise=explained,
        point_y_again=y,
        point_fitted=parenthesize_negative(format_number(mean_y + slope * dx, scale, digits)),
        point_e=residual,
    )
    return {
        "point_slider": Controls([create_correlation_slider(context)]),
        "point_plot": _create_scatter(sample, index, parts),
        "point_parts": _create_bars(context, parts),
        **formulas,
    }


def _create_scatter(sample: Sample, index: int, parts: FormattedSum) -> Figure:
    explained, residual = parts.terms
    (left, right), x, y, mean_y = sample.view[0], sample.x[index], sample.y[index], sample.centre[1]
    bar_spacing, fitted = 0.016 * (right - left), mean_y + explained.value
    markers = create_small_markers(sample, is_faint=True)
    marker = create_markers([x], [y], YOURS, "chosen point: drag it" if sample.is_editable else "chosen point", size=17)
    marks = [
        *(attach_handle(trace, "choose", "Points to choose from", "") for trace in markers),
        create_mean_line(sample),
        create_fitted_line(sample, "line"),
        create_mean_marker(sample),
        *create_decisive_row_marks(sample),
        # The bars are side by side, since parts of opposite sign would overlap.
        create_path([x - bar_spacing, x + bar_spacing], [y, y], RULE, width=1.5),
        create_path([x - bar_spacing] * 2, [mean_y, y], TOTAL, width=6),
        create_path([x] * 2, [mean_y, fitted], EXPLAINED, width=6),
        create_path([x + bar_spacing] * 2, [fitted, y], RESIDUAL, width=6),
        attach_handle(marker, "drag_point", "The chosen point") if sample.is_editable else marker,
    ]
    description = (
        t"Point {format_count(index + 1)} lies {parts.total} from the mean of y: "
        t"{explained} is explained, and {residual} is residual."
    )
    return create_figure("", description, *create_plot_axes(sample), marks)


def _create_bars(context: Context[RSquaredState], parts: FormattedSum) -> Figure:
    """Return the three bars of the scatter plot, enlarged and labelled."""
    names, total, (explained, residual) = context.state.sum_names, parts.total, parts.terms
    levels = 0, explained.value, total.value
    low, high = min(levels), max(levels)
    axis_length = max(high - low, get_sample(context).y_scale)
    mean_y, fitted_y, point_y = ((level - (low + high) / 2) / axis_length for level in levels)
    marks = [
        create_path([-1, 3], [mean_y, mean_y], TOTAL, width=2, dash="dash"),
        create_path([0, 2], [point_y, point_y], YOURS, width=2, dash="dot"),
        create_path([1, 2], [fitted_y, fitted_y], EXPLAINED, width=2),
    ]
    bars = (
        (names.total_word, total, mean_y, point_y, TOTAL),
        (names.explained_word, explained, mean_y, fitted_y, EXPLAINED),
        (names.residual_word, residual, fitted_y, point_y, RESIDUAL),
    )
    for x, (name, readout, start, end, colour) in enumerate(bars):
        marks.append(create_rectangles(x - 0.22, start, x + 0.22, end, colour, opacity=0.9))
        marks.append(create_labels([x] * 2, [-0.58, -0.66], [name, readout], colour, size=16))
    description = t"The total is {total}: {explained} explained and {residual} residual."
    axes = create_hidden_axis((-0.5, 2.5)), create_hidden_axis((-0.71, 0.56))
    return create_figure("Its parts, enlarged", description, *axes, marks)


def _select_point(context: Context[RSquaredState], point: tuple[float, ...]) -> RSquaredState:
    return replace(context.state, point=get_sample(context).get_point_index(int(point[0])) + 1)


def _move_selected_point(context: Context[RSquaredState], point: tuple[float, ...]) -> RSquaredState:
    index = _get_selected_index(context)
    return replace(move_point(context, (index, *point[1:])), point=index + 1)


ACTIONS = {"choose": Action(_select_point, POINT), "drag_point": Action(_move_selected_point, POINT)}
SECTION = Section(
    "one_point",
    render_point_decomposition,
    create_row(
        create_card("point_slider", "point_plot", grow=1.6),
        create_card("point_parts", grow=0.65),
        create_column(*map(create_card, _FORMULAS)),
        height=25,
    ),
    "Where the squares come from: one point",
    "A point’s distance from the mean has two parts: what the line explains, and the residual. Square each of the "
    "three for every point, and you have the pictures above. Click any point to choose it.",
)
