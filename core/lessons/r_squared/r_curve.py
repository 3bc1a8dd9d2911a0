"""R² against r, and r from R² and the sign of the slope."""

import math

from ...components.charts import create_r_curve
from ...components.sample import CONSTANT_Y, get_sample
from ...components.sample_marks import (
    create_decisive_row_marks,
    create_fitted_line,
    create_mean_line,
    create_small_markers,
)
from ...components.sliders import create_correlation_slider
from ...components.squares import create_plot_axes, get_centred_points
from ...framework.controls import Button, Controls
from ...framework.figures import create_figure
from ...framework.layout import create_card, create_column, create_row
from ...framework.numbers import format_ratio
from ...framework.operands import format_ratio_operand
from ...framework.rounding import MINUS
from ...framework.scene import Context, Items, Section
from ...framework.text import create_text
from ...stats.correlation import correlation
from .state import RSquaredState

_SIGNED_ROOT = (
    r'<div class="formulas">$$r = \text{sign}(b) \sqrt{R^2} = @sign \sqrt{@root_of} = @signed_root$$'
    r"$$r = \frac{s_{xy}}{s_x s_y} = @r$$</div>"
    '<p class="muted">The square root alone loses the direction. '
    "The slope’s sign brings it back, for one predictor with an intercept. @hint</p>"
)


def render_r_curve(context: Context[RSquaredState]) -> Items:
    get_centred_points(context)  # raises the InputError that every section shows where there is no line
    sample, slider = get_sample(context), create_correlation_slider(context)
    model, curve = sample.model, create_r_curve(sample)
    r = format_ratio(correlation(sample.x, sample.y), CONSTANT_Y, signed=True)
    root = math.sqrt(model.r_squared)
    signed_root = format_ratio(math.copysign(root, model.slope), CONSTANT_Y, signed=True)
    marks = [
        *create_small_markers(sample),
        create_mean_line(sample),
        create_fitted_line(sample),
        *create_decisive_row_marks(sample),
    ]
    has_handle = any("action" in trace.get("meta", ()) for trace in curve.data)
    flip_button = Button("correlation", "Flip the sign", -slider.value, is_disabled=slider.is_disabled)
    return {
        "curve_controls": Controls([slider, flip_button]),
        "curve": curve,
        "curve_plot": create_figure("", t"The points and their line. r is {r}.", *create_plot_axes(sample), marks),
        "root": create_text(
            _SIGNED_ROOT,
            sign=MINUS if signed_root.text.startswith(MINUS) else "+",
            root_of=format_ratio_operand(model.r_squared, signed_root, 0.5 / root if root > 1e-6 else 0, CONSTANT_Y),
            signed_root=signed_root,
            r=r,
            hint="Drag the dot along the curve." if has_handle else "",
        ),
    }


SECTION = Section(
    "curve",
    render_r_curve,
    create_column(
        "curve_controls",
        create_row(create_card("curve"), create_card("curve_plot"), height=22),
        create_card("root", grow=0),
    ),
    "From r to R², and back",
    "A line with <i>r</i> = 0.5 explains only a quarter, and so does one with <i>r</i> = −0.5. An R² near 0 says that "
    "the line predicts hardly better than <i>ȳ</i>. A strong curve may still be there.",
)
