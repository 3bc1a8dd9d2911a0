"""Explore's one section."""

import math

import numpy as np

from ...components.charts import create_equation, create_r_curve, create_sums_bar
from ...components.prediction import create_prediction_handle, get_handle_y, get_prediction_x, is_extrapolation
from ...components.readouts import (
    format_fit,
    format_line,
    format_slope,
    format_sums_of_squares,
    format_x,
    format_y,
    get_estimate_digits,
)
from ...components.sample import CONSTANT_X, Sample, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_group_lines,
    create_point_markers,
    create_true_line,
    describe_scatter,
    fit_groups,
)
from ...components.sliders import (
    create_correlation_slider,
    create_noise_slider,
    create_size_slider,
    create_slope_slider,
)
from ...components.sum_names import SumNames
from ...components.units import describe_difference
from ...framework.axes import create_hidden_axis
from ...framework.controls import Button, Choice, Control, Controls, create_options
from ...framework.figures import Figure, Surface, create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.marks import Trace, attach_handle, create_line, create_markers, create_path, create_segments
from ...framework.numbers import (
    FormattedSum,
    Readout,
    format_count,
    format_number,
    format_ratio,
    format_undefined,
    remove_sign,
)
from ...framework.operands import format_operand
from ...framework.palette import MUTED, RESIDUAL, YOURS
from ...framework.phrases import Content, get_plain_text
from ...framework.rounding import parse_number
from ...framework.scene import Context, Item, Items, Section
from ...framework.text import ROUNDED_MARK, Text, create_text
from .residuals import create_residual_plot
from .state import TOOLS, ExploreState

_SLIDERS = (create_correlation_slider, create_noise_slider, create_slope_slider, create_size_slider)
_SUMS = (
    '<p class="sum long"><span class="total"><small>[SST] [total]</small>@ss_total</span> = '
    '<span class="explained"><small>[SSE] [explained]</small>@ss_explained</span> + '
    f'<span class="residual"><small>[SSR] [residual]</small>@ss_residual</span></p>{ROUNDED_MARK}'
)
_MAX_SUM_DIGITS = 8  # three such numbers fit the card on a phone
_SLOPED_LINE = "<p>Where @x_name is @step, the line’s @y_name is <b>@change</b>: a link, not proof of cause.</p>"
_FLAT_LINE = "<p>The fitted line is <b>flat</b>: it predicts the same @y_name at every @x_name.</p>"
_PREDICTION = (
    '<p>At <i>x</i> = <b class="yours">@predict_x</b> the line predicts <b class="yours">@prediction</b>. '
    '<b class="residual">@extrapolation</b></p>'
)


def render_stage(context: Context[ExploreState]) -> Items:
    sample, names = get_sample(context), context.state.sum_names
    items: dict[str, Item] = {
        "sliders": Controls([create_slider(context) for create_slider in _SLIDERS]),
        "tools": _create_tools(context),
        "equation": create_equation(sample),
        "scatter": _create_scatter(context),
    }
    if not sample.has_line:
        total, undefined = format_number(float(np.var(sample.y - sample.y[0]) * sample.n)), format_undefined(CONSTANT_X)
        hidden_axis = create_hidden_axis((0, 1))
        empty_figure = create_figure("", f"Nothing to draw: {CONSTANT_X}.", hidden_axis, hidden_axis, [])
        return items | {
            "interpretation": create_text(f"<p>There is no line, since <b>{CONSTANT_X}</b>.</p>"),
            "sums": _create_sums(names, FormattedSum(total, [undefined, undefined], False)),
            **dict.fromkeys(("bar", "residuals", "curve"), empty_figure),
        }
    sums = format_sums_of_squares(sample, max_digits=_MAX_SUM_DIGITS)
    return items | {
        "interpretation": _create_interpretation(context),
        "sums": _create_sums(names, sums),
        "bar": create_sums_bar(sample, names, sums),
        "residuals": create_residual_plot(sample),
        "curve": create_r_curve(sample),
    }


def _create_tools(context: Context[ExploreState]) -> Controls:
    sample, state = get_sample(context), context.state
    tools: list[Control] = []
    if sample.is_editable:
        tools.append(Choice("tool", "Points", create_options(TOOLS.items()), state.tool, is_segmented=True))
    pin = Button("pin", "Pin", is_pressed=bool(state.pinned), is_disabled=not sample.has_line)
    return Controls([*tools, pin, Button("fit_axes", "Fit axes")])


def _create_scatter(context: Context[ExploreState]) -> Figure:
    sample, state = get_sample(context), context.state
    x, y = sample.select_drawn(sample.x), sample.select_drawn(sample.y)
    marks = create_point_markers(sample, x, y)
    if sample.is_editable and state.tool != "add":
        for trace in marks:
            label = f"Points {get_plain_text(trace['name'])}".strip()
            attach_handle(trace, state.tool, label, "xy" if state.tool == "move" else "", delete="delete", add="add")
    description: Content = "All points share one x."
    if sample.has_line:
        marks = [
            create_segments(x, y, sample.select_drawn(sample.model.residuals), RESIDUAL, "residuals"),
            *marks,
            *create_group_lines(fit_groups(sample)),
            *create_true_line(sample, state),
            *_create_pinned_line(sample, state.pinned),
            create_fitted_line(sample),
            *create_decisive_row_marks(sample),
            *_create_prediction_marks(context),
        ]
        slots = format_fit(sample)
        description = t"{describe_scatter(sample)} The fitted line has slope {slots['slope']}, and r is {slots['r']}."
    surface = Surface("add", "position") if state.tool == "add" and sample.is_editable else None
    return create_figure("", description, *sample.create_axes(), marks, surface=surface)


def _create_pinned_line(sample: Sample, pinned: tuple[float, ...]) -> list[Trace]:
    if not pinned:
        return []
    intercept, slope, r = (*pinned, math.nan)[:3]
    b, sign, a = format_line(sample, intercept, slope)
    name = t"pinned: ŷ = {b} x {sign} {a}"
    if not math.isnan(r):
        name += t", r = {format_ratio(r)}, R² = {format_ratio(r * r)}"
    return [create_line(sample.view[0], (0, intercept), slope, MUTED, name=name, width=2.5, dash="dot")]


def _compute_prediction(context: Context[ExploreState]) -> tuple[float, float]:
    sample, x = get_sample(context), get_prediction_x(context)
    return x, sample.centre[1] + sample.model.slope * (x - sample.centre[0])


def _create_prediction_marks(context: Context[ExploreState]) -> list[Trace]:
    sample, (x, y) = get_sample(context), _compute_prediction(context)
    left, right = sample.view[0]
    return [
        create_path([x, x, 2 * left - right], [get_handle_y(sample), y, y], YOURS, width=1.5, dash="dot"),
        create_markers([x], [y], YOURS, size=11, symbol="diamond"),
        *create_prediction_handle(sample, x),
    ]


def _create_sums(names: SumNames, sums: FormattedSum) -> Text:
    explained, residual = sums.terms
    template = names.substitute(_SUMS)
    return create_text(template, ss_total=sums.total, ss_explained=explained, ss_residual=residual, rounded=sums.mark)


def _format_prediction_x(sample: Sample, x: float, prediction: Readout) -> Readout:
    """Format `x`, with more digits where its rounding would change a dataset's `prediction`."""
    readout = format_x(sample, x)
    if not sample.dataset or sample.x_variable.is_date or sample.y_variable.is_date:
        return readout
    is_exact = math.isclose(parse_number(readout.text), x, rel_tol=1e-15)
    return readout if is_exact else format_operand(x, sample.x_scale, prediction, sample.model.slope)


def _create_interpretation(context: Context[ExploreState]) -> Text:
    """Return claims about the fitted line, which hold whatever the shape of the points."""
    sample, (x, y) = get_sample(context), _compute_prediction(context)
    (x_name, y_name), prediction = sample.abbreviate_names(), format_y(sample, y)
    slots: dict[str, Content] = {
        "x_name": x_name,
        "y_name": y_name,
        "predict_x": _format_prediction_x(sample, x, prediction),
        "prediction": prediction,
        "extrapolation": "Extrapolation: there are no data out here." if is_extrapolation(sample, x) else "",
    }
    slope = format_slope(sample, sample.model.slope, digits=get_estimate_digits(sample).slope)
    if not parse_number(slope.text):
        return create_text(_FLAT_LINE + _PREDICTION, **slots)
    step = describe_difference(format_count(1), sample.x_variable.unit)
    change = describe_difference(remove_sign(slope), "days" if sample.y_variable.is_date else sample.y_variable.unit)
    return create_text(
        _SLOPED_LINE + _PREDICTION,
        step="1 day later" if sample.x_variable.is_date else t"{step} higher",
        change=t"{change} {'lower' if slope.value < 0 else 'higher'}",
        **slots,
    )


_RIGHT_COLUMN = create_column(
    create_card("sums", create_row("bar", height=3.4), grow=0),
    create_row(create_card("residuals", grow=1.15), create_card("curve")),
    create_card("interpretation", height=5),
)
SECTION = Section(
    "stage",
    render_stage,
    create_column("sliders", create_row(create_card("equation", "scatter", grow=1.15), _RIGHT_COLUMN)),
)
