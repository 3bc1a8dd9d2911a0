"""The confidence band and the prediction band."""

import math

import numpy as np

from ...components.prediction import create_prediction_handle, get_handle_y, get_prediction_x, is_extrapolation
from ...components.readouts import format_x
from ...components.sample import Sample, get_sample
from ...components.sample_marks import create_decisive_row_marks, create_point_markers
from ...framework.axes import Range
from ...framework.controls import Controls
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_row
from ...framework.marks import Trace, create_line, create_path
from ...framework.numbers import Readout, format_date, format_number
from ...framework.palette import EXPLAINED, RESIDUAL, YOURS
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.distributions import compute_critical_value
from ...stats.fit import Fit
from .formulas import get_sd_x
from .marks import create_band
from .sliders import create_level_slider
from .state import InferenceState
from .t_test import compute_interval_scale
from .validity import require_inference

_FORMULAS = r"""
<p>At <i>x</i> = <b class="yours">@at_x</b> the line gives <i>ŷ</i> = <b>@prediction</b>.
<b class="residual">@extrapolation</b></p>
<h3 class="explained">The mean of y here: @mean_low to @mean_high</h3>
$$\hat{y} \; \pm \; t^* s \sqrt{h}$$
$$\text{margin} = @mean_t \times @mean_s \sqrt{@mean_h} = @mean_margin$$
<h3 class="residual">One new y here: @new_low to @new_high</h3>
$$\hat{y} \; \pm \; t^* s \sqrt{1 + h}$$
$$\text{margin} = @new_t \times @new_s \sqrt{@new_h} = @new_margin$$
<h3>@width_note</h3>
$$h = \frac{1}{n} + \frac{(x - \bar{x})^2}{\sum (x_i - \bar{x})^2} = @h$$
"""


def compute_bands(model: Fit, x_span: Range, x: float, level: float) -> tuple[list[Trace], Range, Range]:
    """Return the marks of both bands over `x_span`, and the confidence and prediction intervals at `x`.

    `model` has one numeric predictor, and `level` is a fraction.
    """
    grid = np.append(np.linspace(*x_span, 41), x)
    (mean_low, mean_high), (new_low, new_high) = model.confidence_band(grid, level), model.prediction_band(grid, level)
    marks = [
        create_band(grid[:-1], new_low[:-1], new_high[:-1], RESIDUAL, "prediction band (outer)", 0.14),
        create_band(grid[:-1], mean_low[:-1], mean_high[:-1], EXPLAINED, "confidence band (inner)", 0.3),
    ]
    return marks, (float(mean_low[-1]), float(mean_high[-1])), (float(new_low[-1]), float(new_high[-1]))


def _format_intervals(
    sample: Sample, x: float, level: float, mean_interval: Range, new_interval: Range
) -> dict[str, Readout]:
    """Return the readouts of `_FORMULAS`. The margins come from the formulas, and the intervals from the Fit."""
    model, (mean_x, mean_y) = sample.model, sample.centre
    leverage = 1 / sample.n + ((x - mean_x) / get_sd_x(sample)) ** 2 / (sample.n - 1)
    critical_value, s = compute_critical_value(level, model.df_residual), model.residual_sd
    min_error = s / math.sqrt(sample.n)
    scale = compute_interval_scale(sample.y_scale, min_error)

    def format_response(y: float) -> Readout:
        return format_date(y, min_error or scale) if sample.y_variable.is_date else format_number(y, scale)

    leverage_readout = format_number(leverage, 0.1, min_digits=3)
    t_readout, s_readout = format_number(critical_value, 1, 4), format_number(s, digits=4)
    readouts = {
        "at_x": format_x(sample, x),
        "prediction": format_response(mean_y + model.slope * (x - mean_x)),
        "h": leverage_readout,
    }
    for name, (low, high), factor in (
        ("mean", mean_interval, leverage_readout),
        ("new", new_interval, format_number(1 + leverage, 0.1)),
    ):
        readouts |= {
            f"{name}_low": format_response(low),
            f"{name}_high": format_response(high),
            f"{name}_t": t_readout,
            f"{name}_s": s_readout,
            f"{name}_h": factor,
            f"{name}_margin": format_number(critical_value * s * math.sqrt(factor.value), scale, min_digits=2),
        }
    return readouts


def render_bands(context: Context[InferenceState]) -> Items:
    sample, level = get_sample(context), context.state.confidence_level
    require_inference(sample, "bands", "confidence_band")
    model, x = sample.model, get_prediction_x(context)
    bands, mean_interval, new_interval = compute_bands(model, sample.view[0], x, level)
    marks = [
        *bands,
        *create_point_markers(sample),
        create_line(sample.view[0], sample.centre, model.slope, EXPLAINED, name="fitted line", width=2.5),
        *create_decisive_row_marks(sample),
        create_path([x, x], [get_handle_y(sample), new_interval[0]], YOURS, width=1.5, dash="dot"),
        create_path([x, x], new_interval, RESIDUAL, width=3),
        create_path([x, x], mean_interval, EXPLAINED, width=8),
        *create_prediction_handle(sample, x),
    ]
    readouts = _format_intervals(sample, x, level, mean_interval, new_interval)
    description = (
        t"At x = {readouts['at_x']}, the confidence band runs from {readouts['mean_low']} to {readouts['mean_high']}, "
        t"and the prediction band from {readouts['new_low']} to {readouts['new_high']}."
    )
    return {
        "band_slider": Controls([create_level_slider(context.state)]),
        "bands": create_figure("", description, *sample.create_axes(), marks),
        "band_reading": create_text(
            _FORMULAS,
            extrapolation="Extrapolation." if is_extrapolation(sample, x) else "",
            width_note="A perfect fit leaves them no width"
            if model.is_perfect
            else "Both widen away from the mean of x",
            **readouts,
        ),
    }


SECTION = Section(
    "bands",
    render_bands,
    create_row(create_card(create_row("bands", height=25), grow=1.7), create_card("band_slider", "band_reading")),
    "Two bands, two questions",
    "The confidence band asks where the <b>mean</b> of <i>y</i> lies at each <i>x</i>, and more data make it thin. "
    "The prediction band asks where <b>one new point</b> will fall, so any noise keeps it wide. "
    "<i>t</i>* is the cut-off of <i>t</i> at your level of confidence.",
)
