"""The equation of the line, the bar of the sums of squares, and the curve of R² against r."""

import math

import numpy as np

from ..framework.axes import create_axis, create_hidden_axis, create_ticks
from ..framework.fields import POINT
from ..framework.figures import Figure, create_figure
from ..framework.marks import attach_handle, create_area, create_labels, create_markers, create_path
from ..framework.numbers import FormattedSum, format_count, format_percent, format_ratio
from ..framework.palette import EXPLAINED, INK, PAPER, RESIDUAL, RULE, TOTAL, YOURS
from ..framework.scene import Action
from ..framework.text import Text, create_text
from .readouts import format_correlation, format_fit
from .sample import CONSTANT_Y, Sample
from .sample_marks import has_true_line
from .sliders import set_correlation
from .state import SampleState
from .sum_names import SumNames

_R_GRID = np.linspace(-1, 1, 41)
_PARABOLA = create_path(_R_GRID, _R_GRID * _R_GRID, TOTAL, width=2)
_MAX_LABEL_WIDTH = 330  # characters × font size that fit above the parabola
_EQUATION = (
    '<p class="headline"><span class="explained"><i>ŷ</i> = @slope <i>x</i> @sign @intercept</span>'
    "<span><i>r</i> = @r</span>{rho}<span><i>R</i>² = @r_squared</span><span><i>n</i> = @n</span>{date_note}</p>"
)


def create_equation(sample: Sample) -> Text:
    """Return the fitted line, r, R² and n, and ρ for a random sample."""
    slots = format_fit(sample) | {"n": format_count(sample.n)}
    if has_true_line(sample):
        template = _EQUATION.format(rho='<span class="truth"><i>ρ</i> = @rho</span>', date_note="")
        return create_text(template, rho=format_ratio(sample.correlation, CONSTANT_Y, signed=True), **slots)
    variables = (("x", sample.x_variable), ("y", sample.y_variable))
    date_axes = " and ".join(letter for letter, variable in variables if variable.is_date)
    date_note = f'<small class="muted">{date_axes} in days since 1970</small>' if date_axes else ""
    return create_text(_EQUATION.format(rho="", date_note=date_note), **slots)


def create_sums_bar(sample: Sample, names: SumNames, sums: FormattedSum) -> Figure:
    """Return the total sum of squares as a bar, divided into its explained and residual parts."""
    model = sample.model
    # The axis holds the total at the maximum of Noise. Beyond that the bar fills it, and the parts keep their ratio.
    axis_length = max(2.75 * sample.ss_scale, model.ss_total)
    end = model.ss_total / axis_length if 0 < axis_length < math.inf else 1.0
    r_squared = 0.0 if math.isnan(model.r_squared) else model.r_squared
    boundary = end * r_squared
    marks = [
        create_area([0, 1, 1, 0], [0, 0, 1, 1], RULE, opacity=0.14),
        create_area([0, boundary, boundary, 0], [0, 0, 1, 1], EXPLAINED, opacity=1),
        create_area([boundary, end, end, boundary], [0, 0, 1, 1], RESIDUAL, opacity=1),
        create_path([boundary, boundary], [0, 1], PAPER, width=2),
        create_path([0, 0, end, end], [1.12, 1.26, 1.26, 1.12], TOTAL, width=2),
    ]
    for low, high, fraction in ((0, boundary, r_squared), (boundary, end, 1 - r_squared)):
        if high - low > 0.08:
            marks.append(create_labels([(low + high) / 2], [0.5], [format_percent(fraction)], PAPER, size=16))
    explained, residual = sums.terms
    description = (
        t"{names.total} {sums.total} ({names.total_word}) is {names.explained} {explained} ({names.explained_word}) "
        t"plus {names.residual} {residual} ({names.residual_word})."
    )
    axes = create_hidden_axis((-0.003, 1.003)), create_hidden_axis((-0.02, 1.34))
    return create_figure("", description, *axes, marks)


def create_r_curve(sample: Sample) -> Figure:
    """Return R² against r, with a marker at the sample's r. A lesson that shows it needs the action "curve"."""
    model = sample.model
    r, r_squared = format_correlation(model)
    marks = [_PARABOLA]
    if not math.isnan(model.r):
        marker = create_markers([model.r], [model.r_squared], YOURS, size=15)
        if sample.n > 2 and sample.kind != "random" and sample.has_linear_mean:
            attach_handle(marker, "curve", "Dot on the curve of R² against r", "x")
        label_size = min(15, _MAX_LABEL_WIDTH // (len(r.text) + len(r_squared.text) + 6))
        marks += [
            create_path([model.r, model.r, -1.1], [0, model.r_squared, model.r_squared], RULE, width=1.5, dash="dot"),
            create_markers([-model.r], [model.r_squared], TOTAL, size=8, symbol="circle-open"),
            marker,
            create_labels([0], [1.22], [t"({r})² = {r_squared}"], INK, size=label_size),
        ]
    x_axis = create_axis("r", (-1.1, 1.1), create_ticks(-1, -0.5, 0, 0.5, 1))
    y_axis = create_axis("R²", (-0.06, 1.32), create_ticks(0, 0.5, 1))  # the label lies above R² = 1
    return create_figure("R² = r²", t"At r = {r}, R² is {r_squared}.", x_axis, y_axis, marks)


def create_curve_action[S: SampleState]() -> Action[S]:
    return Action(lambda context, point: set_correlation(context, round(min(max(point[1], -1.0), 1.0), 3)), POINT)
